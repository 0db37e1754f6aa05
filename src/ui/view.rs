//! What every view is given.

use egui::{Button, Response, Ui};

use super::icons::Icon;
use super::keys;
use super::textures::Textures;
use crate::editing::command::Command;
use crate::editing::document::Edit;
use crate::editing::rig::Draft;
use crate::editing::{Desk, Editor, Request};
use crate::level::{ItemKey, LevelBox, Settings};

/// The editor to read, and the requests to hand it once the views have run.
pub struct View<'a> {
    pub desk: &'a Desk,
    /// The active tab.
    pub editor: &'a Editor,
    pub textures: &'a Textures,
    pub requests: Vec<Request>,
}

impl<'a> View<'a> {
    pub fn send(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn settings(&self) -> &'a Settings {
        &self.editor.document.level().settings
    }

    pub fn name(&self, key: ItemKey) -> &'a str {
        self.editor.document.get(key).map_or("(deleted)", |item| &item.def.name)
    }

    /// What the inspector shows of the selection: the boxes that the document owns, or else a level's actors.
    pub fn inspected(&self) -> Vec<&'a LevelBox> {
        let document = &self.editor.document;
        let (boxes, actors): (Vec<_>, Vec<_>) = document.selected().partition(|item| document.owns_box(item.key));
        if boxes.is_empty() && document.rig().is_none() { actors } else { boxes }
    }

    pub fn edit_draft(&mut self, label: &'static str, change: impl FnOnce(&mut Draft) + 'static) {
        self.send(Request::Edit(label, Edit::draft(change)));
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
