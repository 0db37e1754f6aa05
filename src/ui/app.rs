//! One frame of the window: input, views, requests, time, and the canvas painted last so that it is never behind.

use std::collections::BTreeMap;
use std::time::Duration;

use egui::{Context, Panel, Ui, ViewportCommand};

use super::dialogs::Dialogs;
use super::keys::Keyboard;
use super::textures::Textures;
use super::view::View;
use super::workspace::Workspace;
use super::{menus, tabs, theme};
use crate::editing::command::Command;
use crate::editing::{Departure, Desk, Moment, Request};
use crate::text::printable;

pub const PREFERENCES_KEY: &str = "preferences";

pub struct App {
    pub desk: Desk,
    /// For each tab, by its id.
    pub workspaces: BTreeMap<u64, Workspace>,
    textures: Textures,
    keyboard: Keyboard,
    dialogs: Dialogs,
    title: String,
    /// When the last frame began, if the level was running then.
    running_since: Option<f64>,
}

impl App {
    pub fn new(ctx: &Context, desk: Desk) -> Self {
        theme::install(ctx);
        let waker = ctx.clone();
        desk.wake_on_changes(move || waker.request_repaint());
        let (workspaces, textures, keyboard, dialogs, title, running_since) = Default::default();
        Self { desk, workspaces, textures, keyboard, dialogs, title, running_since }
    }

    pub fn with_system_dialogs(mut self) -> Self {
        self.dialogs.tries_the_system = true;
        self
    }

    fn window_requests(&self, ctx: &Context) -> Vec<Request> {
        let mut requests = Vec::new();
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            requests.extend([Request::CloseDialog, Request::Depart(Departure::Open(path))]);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.desk.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            requests.push(Request::Command(Command::Quit));
        }
        requests
    }

    fn let_time_pass(&mut self, ctx: &Context, middle_of_canvas: crate::geometry::Vec2) {
        let (now, pointer_down) = ctx.input(|input| (input.time, input.pointer.any_down()));
        let (arrows, seconds) = (self.keyboard.arrows, self.running_since.map_or(0.0, |since| now - since));
        let shown =
            |desk: &Desk| (desk.editor().scene.revision, desk.is_working(), desk.editor().log_rows.numbers.len());
        let before = shown(&self.desk);
        self.desk.update(Moment {
            seconds,
            arrows,
            is_holding: pointer_down || arrows != Default::default(),
            middle_of_canvas,
        });
        self.running_since = self.desk.editor().playback.is_running().then_some(now);
        if self.running_since.is_some() || shown(&self.desk) != before {
            ctx.request_repaint();
        } else if self.desk.is_working() {
            ctx.request_repaint_after(Duration::from_millis(60));
        } else if let Some(wait) = self.desk.backup_due_in() {
            ctx.request_repaint_after(wait);
        }
    }

    fn update_window(&mut self, ctx: &Context) {
        let document = &self.desk.editor().document;
        let title = format!(
            "{}{} - Hitscope",
            if document.has_unsaved_edits() { "*" } else { "" },
            printable(&document.title())
        );
        if title != self.title {
            self.title = title;
            ctx.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        if self.desk.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        theme::follow(ui, self.desk.editor().preferences.appearance);
        let ctx = &ui.ctx().clone();
        let mut asked = self.keyboard.read(ctx, &self.desk);
        asked.append(&mut self.window_requests(ctx));
        if !asked.is_empty() {
            // A field that is being typed in hands over its text first, so that Save has it.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }

        let view =
            &mut View { desk: &self.desk, editor: self.desk.editor(), textures: &self.textures, requests: Vec::new() };
        Panel::top("menus").frame(theme::panel_frame(8, 4)).show(ui, |ui| menus::show(ui, view));
        let workspace = self.workspaces.entry(view.editor.id).or_default();
        if self.desk.tabs().len() > 1 {
            Panel::top("tabs").frame(theme::panel_frame(8, 3)).show(ui, |ui| tabs::show(ui, view));
        }
        let painter = workspace.show(ui, view);
        let middle_of_canvas = workspace.canvas.camera.in_sight().center();
        self.dialogs.show(ctx, frame, view);

        let requests: Vec<_> = std::mem::take(&mut view.requests).into_iter().chain(asked).collect();
        if !requests.is_empty() {
            ctx.request_repaint();
        }
        requests.into_iter().for_each(|request| self.desk.handle(request));
        self.let_time_pass(ctx, middle_of_canvas);

        self.textures.follow(ctx, &self.desk);
        self.workspaces.retain(|&id, _| self.desk.tabs().iter().any(|tab| tab.id == id));
        let workspace = self.workspaces.entry(self.desk.editor().id).or_default();
        self.desk.editor_mut().take_effects().into_iter().for_each(|effect| workspace.carry_out(ctx, effect));
        workspace.canvas.paint(&painter, self.desk.editor(), &self.textures);
        self.update_window(ctx);
        self.keyboard.end_frame(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.desk.editor().preferences);
    }
}
