//! What each command does. The menus, the keys and the palette all go by one table, with a row for each command.

mod row;

mod table;

use row::Action;
pub use row::Scope;

use super::Editor;
use super::command::{Command, Keys};

impl Command {
    pub fn label(self) -> &'static str {
        table::row(self).label
    }

    /// Its shortcuts, the one to show first.
    pub fn keys(self) -> impl Iterator<Item = Keys> {
        table::row(self).keys.split_whitespace().map(|keys| Keys {
            ctrl: keys.contains("Ctrl+"),
            shift: keys.contains("Shift+"),
            key: keys.rsplit('+').next().unwrap_or(keys),
        })
    }

    /// It is done again while its key is held.
    pub fn repeats(self) -> bool {
        table::row(self).repeats
    }
}

impl Editor {
    /// The command is for the kind of document that is active.
    pub fn is_in_scope(&self, command: Command) -> bool {
        match table::row(command).scope {
            Scope::Any => true,
            Scope::Editable => !self.document().is_live(),
            Scope::Level => self.document().as_level().is_some() && !self.document().is_live(),
            Scope::Boxes => self.document().as_level().is_some(),
            Scope::Game => self.document().is_live(),
            Scope::Character => self.document().as_character().is_some(),
        }
    }

    /// A menu shows the commands for a live game only in its tab.
    pub fn is_listed(&self, command: Command) -> bool {
        table::row(command).scope != Scope::Game || self.document().is_live()
    }

    pub fn can(&self, command: Command) -> bool {
        self.is_in_scope(command) && (table::row(command).is_enabled)(self)
    }

    /// For a command that is a switch, whether it is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        table::row(command).is_on.map(|is_on| is_on(self))
    }

    pub(super) fn perform(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        let row = table::row(command);
        if !row.leaves_gesture {
            self.in_tab(|tab, document| {
                tab.cancel_gesture(document);
                tab.commit(document);
            });
        }
        match row.action {
            Action::Editor(action) => action(self),
            Action::Tab(action) => self.in_tab(action),
            Action::Character(action) => self.in_tab(|tab, document| {
                let boxes = tab.selected_boxes();
                tab.edit_character(document, row.label, |edited| action(edited, &boxes));
            }),
        }
        if !row.leaves_gesture {
            self.in_tab(|tab, document| tab.commit(document));
        }
    }
}

#[test]
fn no_two_commands_share_keys_or_a_label() {
    let mut keys = std::collections::BTreeSet::new();
    let mut labels = std::collections::BTreeSet::new();
    for command in Command::all() {
        assert!(labels.insert(command.label()) && command.keys().all(|each| keys.insert(each)), "{command:?}");
    }
}
