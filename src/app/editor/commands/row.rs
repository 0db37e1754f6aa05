//! What there is to say of one command, and how it is carried out.

use crate::app::editor::Editor;
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::document::Document;
use crate::app::editor::tab::Tab;

/// The kind of document that a command is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Any,
    /// A level or a character, and not a live game.
    Editable,
    Level,
    Character,
    /// A level or a live game.
    Boxes,
    Game,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Editor(fn(&mut Editor)),
    Tab(fn(&mut Tab, &mut Document)),
    /// An undo step under the command's label. It is given the indices of the selected boxes.
    Character(fn(&mut EditedCharacter, &[usize])),
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub label: &'static str,
    /// Its shortcuts, set off by spaces, the one to show first.
    pub keys: &'static str,
    pub scope: Scope,
    pub is_enabled: fn(&Editor) -> bool,
    /// For a command that is a switch.
    pub is_on: Option<fn(&Editor) -> bool>,
    /// It may come in the middle of a gesture. Any other command cancels that first.
    pub leaves_gesture: bool,
    /// It is done again while its key is held.
    pub repeats: bool,
    pub action: Action,
}

pub(super) fn editor(label: &'static str, keys: &'static str, action: fn(&mut Editor)) -> Row {
    Row::new(label, keys, Action::Editor(action))
}

pub(super) fn tab(label: &'static str, keys: &'static str, action: fn(&mut Tab, &mut Document)) -> Row {
    Row::new(label, keys, Action::Tab(action))
}

pub(super) fn character(label: &'static str, keys: &'static str, action: fn(&mut EditedCharacter, &[usize])) -> Row {
    Row::new(label, keys, Action::Character(action)).only_in(Scope::Character)
}

impl Row {
    fn new(label: &'static str, keys: &'static str, action: Action) -> Self {
        Self {
            label,
            keys,
            scope: Scope::Any,
            is_enabled: |_| true,
            is_on: None,
            leaves_gesture: false,
            repeats: false,
            action,
        }
    }

    pub fn only_in(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub fn when(self, is_enabled: fn(&Editor) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn on_if(self, is_on: fn(&Editor) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn leaves_gesture(self) -> Self {
        Self { leaves_gesture: true, ..self }
    }

    pub fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }
}
