//! What every view is given.

use egui::{Button, Response, Ui};

use super::icons::Icon;
use super::keys;
use crate::editing::command::Command;
use crate::editing::document::Edit;
use crate::editing::{Editor, Request};
use crate::level::{BoxKey, LevelBox, Settings};

/// The editor to read, and the requests to hand it once the views have run.
pub struct View<'a> {
    pub editor: &'a Editor,
    pub requests: Vec<Request>,
}

impl<'a> View<'a> {
    pub fn send(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn settings(&self) -> &'a Settings {
        &self.editor.document.level().settings
    }

    pub fn name(&self, key: BoxKey) -> &'a str {
        self.editor.document.get(key).map_or("(deleted)", |item| &item.def.name)
    }

    pub fn edit_box(&mut self, label: &'static str, key: BoxKey, change: impl Fn(&mut LevelBox) + 'static) {
        self.send(Request::Edit(label, Edit::boxes([key], change)));
    }

    pub fn edit_selected(&mut self, label: &'static str, change: impl Fn(&mut LevelBox) + 'static) {
        self.send(Request::Edit(label, Edit::boxes(self.editor.document.selection().iter().copied(), change)));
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
