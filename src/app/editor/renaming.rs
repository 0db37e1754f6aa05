//! Finding the uses of a name, renaming it, and undoing that.

use std::time::Duration;

use super::Editor;
use super::command::Command;
use super::document::{Document, DocumentId, Edit};
use super::project::{Direction, RENAME_LABEL, Symbol, Uses};
use super::request::Dialog;
use crate::app::host::Task;
use crate::support::text::count;

/// A search for a name that was typed in a tab shows its dialog only after this long, since most need none.
const QUIET_SEARCH: Duration = Duration::from_millis(300);

/// What [`Dialog::Uses`] is about.
pub struct Search {
    pub symbol: Symbol,
    /// The name to offer.
    pub new_name: String,
    /// The document in which that name was typed.
    pub typed_in: Option<DocumentId>,
    pub uses: Option<Uses>,
    task: Option<Task<Uses>>,
    began: Duration,
    /// Commands such as Save that came before it was known whether the new name needs a question.
    waiting: Vec<Command>,
}

impl Search {
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(Task::progress)
    }
}

impl Editor {
    /// The selected box, or else a character's clip, or else the file.
    pub fn symbol_at_hand(&self) -> Option<Symbol> {
        let file = self.document().path()?.to_owned();
        let selected = self.tab().selection().first().filter(|_| self.tab().selection().len() == 1);
        let item = selected.and_then(|&key| self.items().get(key));
        Some(match (item, self.tab().edited_character()) {
            (Some(item), Some(_)) if self.items().owns_box(item.key) => {
                Symbol::CharacterBox(file, item.def.name.clone())
            }
            (_, Some(edited)) => Symbol::Clip(file, edited.clip().name.clone()),
            (Some(item), None) => match self.items().actor(item.key).zip(item.key.part()) {
                Some((actor, index)) => {
                    Symbol::CharacterBox((&actor.path).into(), actor.character.boxes[index].def.name.clone())
                }
                None => Symbol::Item(file, item.def.name.clone()),
            },
            (None, None) => Symbol::File(file),
        })
    }

    pub(super) fn find_uses(&mut self, symbol: Symbol, new_name: Option<String>) {
        self.start_search(symbol, new_name, None);
        self.dialog = Some(Dialog::Uses);
    }

    /// Outside a project only open levels can use the name, and those follow by themselves.
    pub(super) fn rename(&mut self, symbol: Symbol, new_name: String) {
        let is_shared = !matches!(symbol, Symbol::Item(..)) && self.document().path().is_some();
        if is_shared && self.project.catalog().is_some() {
            self.start_search(symbol, Some(new_name), Some(self.tab().document));
        } else {
            self.rename_in_tab(&symbol, new_name);
        }
    }

    fn start_search(&mut self, symbol: Symbol, new_name: Option<String>, typed_in: Option<DocumentId>) {
        self.search = Some(Search {
            task: Some(self.project.find_uses(symbol.clone())),
            new_name: new_name.unwrap_or_else(|| symbol.name()),
            symbol,
            typed_in,
            uses: None,
            began: self.host.now(),
            waiting: Vec::new(),
        });
    }

    /// A command waits for a name that has just been typed.
    pub(super) fn perform_after_search(&mut self, command: Command) {
        match self.search.as_mut().filter(|search| search.typed_in.is_some() && search.uses.is_none()) {
            Some(search) => search.waiting.push(command),
            None => self.perform(command),
        }
    }

    pub(super) fn follow_search(&mut self) {
        let Some(search) = &mut self.search else { return };
        match Task::finish(&mut search.task) {
            Some(Ok(uses)) => search.uses = Some(uses),
            Some(Err(error)) => {
                self.search = None;
                self.dialog = Some(Dialog::Error("The search failed", error.into()));
                return;
            }
            None => {}
        }
        let own =
            self.project.documents().find(|document| Some(document.id()) == search.typed_in).and_then(Document::path);
        let is_local = |uses: &Uses| {
            own.is_some() && uses.unreadable.is_empty() && uses.files.iter().all(|(file, _)| Some(&**file) == own)
        };
        if search.uses.as_ref().is_some_and(is_local) {
            let new_name = search.new_name.clone();
            let waiting = std::mem::take(&mut search.waiting);
            self.rename_here(new_name);
            for command in waiting {
                self.perform(command);
            }
        } else if self.dialog.is_none() && (search.uses.is_some() || self.host.now() > search.began + QUIET_SEARCH) {
            self.dialog = Some(Dialog::Uses);
        }
    }

    /// Only in the document where the name was typed.
    pub(super) fn rename_here(&mut self, new_name: String) {
        self.dialog.take_if(|dialog| *dialog == Dialog::Uses);
        let Some(Search { symbol, typed_in: Some(id), .. }) = self.search.take() else { return };
        if self.tabs.iter().any(|tab| tab.document == id) {
            self.activate(id);
            self.rename_in_tab(&symbol, new_name);
        }
    }

    fn rename_in_tab(&mut self, symbol: &Symbol, new: String) {
        let old = symbol.name();
        self.in_tab(|tab, document| match symbol {
            Symbol::Layer(_) => {
                let edit = Edit::settings(move |settings| {
                    if let Some(layer) = settings.layers.iter_mut().find(|layer| layer.name == old) {
                        layer.name = new;
                    }
                });
                tab.edit(document, "Rename layer", edit);
            }
            Symbol::Clip(..) => tab.edit_character(document, "Rename clip", |edited| edited.rename_clip(&old, new)),
            Symbol::CharacterBox(..) | Symbol::Item(..) => {
                let named = tab.items(document).iter().find(|item| item.def.name == old).map(|item| item.key);
                tab.edit(document, "Rename", Edit::boxes(named, move |item| item.def.name.clone_from(&new)));
            }
            Symbol::File(_) => {}
        });
    }

    /// It is a change to the files, so open documents are saved first.
    pub(super) fn rename_everywhere(&mut self, new_name: String) {
        let Some(Search { symbol, uses: Some(uses), .. }) = self.search.take() else { return };
        self.dialog = None;
        if uses.unreadable.is_empty() && self.save_all() {
            self.project.start_rename(symbol, new_name);
            self.dialog = Some(Dialog::Renaming);
        }
    }

    pub(super) fn follow_rename(&mut self) {
        let Some((direction, written)) = self.project.finish_rename() else { return };
        let done = if direction == Direction::Undo { "Took the rename back in" } else { "Renamed in" };
        self.dialog = None;
        match written {
            Ok(files) => self.tab_mut().inform(format!("{done} {}.", count(files, "file"))),
            Err(error) if direction == Direction::Undo => self.dialog = Some(Dialog::RenameNotUndone(error)),
            Err(error) => self.dialog = Some(Dialog::Error("Nothing was renamed", error)),
        }
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        let is_rename = self.project.undoes_rename(self.tab().document);
        if is_rename { Some(RENAME_LABEL) } else { self.document().next_undo().map(|(label, _)| label) }
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        let is_rename = self.project.redoes_rename(self.tab().document);
        if is_rename { Some(RENAME_LABEL) } else { self.document().next_redo().map(|(label, _)| label) }
    }

    /// In the middle of a gesture, taking that back is what was asked for.
    pub(super) fn undo(&mut self) {
        if self.in_tab(|tab, document| tab.cancel_gesture(document)) {
            return;
        }
        self.in_tab(|tab, document| tab.commit(document));
        if self.project.undoes_rename(self.tab().document) {
            self.turn_rename(Direction::Undo, "The rename cannot be undone yet");
        } else {
            self.in_tab(|tab, document| tab.go_through_history(document, Document::undo));
        }
    }

    pub(super) fn redo(&mut self) {
        if self.project.redoes_rename(self.tab().document) {
            self.turn_rename(Direction::Redo, "The rename cannot be redone yet");
        } else {
            self.in_tab(|tab, document| tab.go_through_history(document, Document::redo));
        }
    }

    fn turn_rename(&mut self, direction: Direction, refusal: &'static str) {
        self.dialog = Some(match self.project.turn_rename(direction) {
            Ok(()) => Dialog::Renaming,
            Err(error) => Dialog::Error(refusal, error),
        });
    }
}
