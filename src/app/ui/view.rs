//! What every view is given.

use egui::{Button, Response, Ui};

use super::icons::Icon;
use super::keys;
use super::textures::Textures;
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::command::Command;
use crate::app::editor::document::{Document, Edit};
use crate::app::editor::items::{Item, ItemKey, Items};
use crate::app::editor::project::Symbol;
use crate::app::editor::tab::preview::CharacterPreview;
use crate::app::editor::tab::{Tab, tools};
use crate::app::editor::{Editor, Request};
use crate::level::{LevelBox, Settings};

/// The editor to read, and the requests to hand it once the views have run.
pub struct View<'a> {
    pub editor: &'a Editor,
    /// The active one, with its document and what it lists.
    pub tab: &'a Tab,
    pub document: &'a Document,
    pub items: &'a Items,
    pub textures: &'a Textures,
    pub requests: Vec<Request>,
}

impl<'a> View<'a> {
    pub fn new(editor: &'a Editor, textures: &'a Textures) -> Self {
        Self {
            editor,
            tab: editor.tab(),
            document: editor.document(),
            items: editor.items(),
            textures,
            requests: Vec::new(),
        }
    }

    pub fn send(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// For a character.
    pub fn preview(&self) -> Option<&'a CharacterPreview> {
        self.tab.preview.as_ref()
    }

    pub fn tool_context(&self) -> tools::Context<'a> {
        self.tab.tool_context(self.editor.preferences.snapping)
    }

    pub fn settings(&self) -> &'a Settings {
        &self.items.level().settings
    }

    pub fn name(&self, key: ItemKey) -> &'a str {
        self.items.get(key).map_or("(deleted)", |item| &item.def.name)
    }

    pub fn selected(&self) -> impl Iterator<Item = Item<'a>> + Clone + use<'a> {
        self.items.selected(self.tab.selection())
    }

    /// What the inspector shows of the selection: the boxes that the document owns, or else a level's actors.
    pub fn inspected(&self) -> Vec<Item<'a>> {
        let (boxes, actors): (Vec<_>, Vec<_>) = self.selected().partition(|item| self.items.owns_box(item.key));
        if boxes.is_empty() && self.preview().is_none() { actors } else { boxes }
    }

    /// Gives a box or an actor a name that was typed for it.
    pub fn rename_item(&mut self, key: ItemKey, typed: &str) {
        let symbol = if self.preview().is_some() { Symbol::CharacterBox } else { Symbol::Item };
        self.rename(symbol(self.document.path().unwrap_or("".as_ref()).into(), self.name(key).into()), typed);
    }

    pub fn rename_clip(&mut self, old: &str, typed: &str) {
        self.rename(Symbol::Clip(self.document.path().unwrap_or("".as_ref()).into(), old.into()), typed);
    }

    pub fn rename(&mut self, symbol: Symbol, typed: &str) {
        if symbol.name() != typed.trim() {
            self.send(Request::Rename(symbol, typed.trim().into()));
        }
    }

    pub fn edit_character(&mut self, label: &'static str, change: impl FnOnce(&mut EditedCharacter) + 'static) {
        self.send(Request::EditCharacter(label, Box::new(change)));
    }

    pub fn edit_box(&mut self, label: &'static str, key: ItemKey, change: impl Fn(&mut LevelBox) + 'static) {
        self.send(Request::Edit(label, Edit::boxes([key], change)));
    }

    pub fn edit_selected(&mut self, label: &'static str, change: impl Fn(&mut LevelBox) + 'static) {
        self.send(Request::Edit(label, Edit::boxes(self.inspected().iter().map(|item| item.key), change)));
    }

    pub fn edit_settings(&mut self, label: &'static str, change: impl FnOnce(&mut Settings) + 'static) {
        self.send(Request::Edit(label, Edit::settings(change)));
    }

    /// A command as an icon, with its label and keys as the tooltip.
    pub fn icon_button(&mut self, ui: &mut Ui, command: Command, icon: Icon) -> Response {
        let on = self.editor.is_on(command);
        self.offer(ui, command, |ui| icon.button(ui, command.label(), on))
    }

    /// A command under a shorter or a more telling name than its own.
    pub fn button(&mut self, ui: &mut Ui, command: Command, text: &str) -> Response {
        let on = self.editor.is_on(command);
        self.offer(ui, command, |ui| ui.add(on.map_or_else(|| Button::new(text), |on| Button::selectable(on, text))))
    }

    pub fn offer(&mut self, ui: &mut Ui, command: Command, widget: impl FnOnce(&mut Ui) -> Response) -> Response {
        let response = ui.add_enabled(self.editor.can(command), widget);
        if response.clicked() {
            self.send(Request::Command(command));
        }
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(command.label());
                ui.weak(keys::text(ui.ctx(), command));
            });
        };
        response.on_hover_ui(tip).on_disabled_hover_ui(tip)
    }
}
