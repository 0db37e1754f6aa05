//! One frame of the window: input, views, requests, time, and the canvas painted last so that it is never behind.

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Panel, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::dialogs::Dialogs;
use super::dock::Dock;
use super::inspector::Inspector;
use super::keys::Keyboard;
use super::outliner::Outliner;
use super::view::View;
use super::widgets::confined;
use super::{menus, theme, transport, why};
use crate::editing::command::Command;
use crate::editing::{Departure, Editor, Effect, Moment, Request};
use crate::text::printable;

pub const PREFERENCES_KEY: &str = "preferences";

pub struct App {
    pub(super) editor: Editor,
    pub(super) canvas: Canvas,
    keyboard: Keyboard,
    outliner: Outliner,
    inspector: Inspector,
    dock: Dock,
    dialogs: Dialogs,
    title: String,
    /// When the last frame began, if the level was running then.
    running_since: Option<f64>,
    quitting: bool,
}

impl App {
    pub fn new(ctx: &Context, editor: Editor) -> Self {
        theme::install(ctx);
        let (canvas, keyboard, outliner, inspector, dock, dialogs, title) = Default::default();
        let mut app = Self {
            editor,
            canvas,
            keyboard,
            outliner,
            inspector,
            dock,
            dialogs,
            title,
            running_since: None,
            quitting: false,
        };
        app.carry_out_effects(ctx);
        app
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
        if ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            requests.push(Request::Command(Command::Quit));
        }
        requests
    }

    fn carry_out_effects(&mut self, ctx: &Context) {
        for effect in self.editor.take_effects() {
            ctx.request_repaint();
            match effect {
                Effect::Opened => {
                    (self.canvas, self.outliner, self.inspector) = Default::default();
                    self.dock.forget_document();
                }
                Effect::Frame(bounds) => self.canvas.frame(bounds),
                Effect::Zoom(factor) => self.canvas.zoom(factor),
                Effect::Copy(text) => ctx.copy_text(text),
                Effect::RequestPaste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Effect::Rename(key) => self.outliner.rename(key),
                Effect::RenameLayer(index) => self.inspector.rename_layer(index),
                Effect::Notice { text, is_warning } => self.canvas.notify(ctx, text, is_warning),
                Effect::Quit => {
                    self.quitting = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
    }

    fn let_time_pass(&mut self, ctx: &Context) {
        let (now, pointer_down) = ctx.input(|input| (input.time, input.pointer.any_down()));
        let (arrows, seconds) = (self.keyboard.arrows, self.running_since.map_or(0.0, |since| now - since));
        let shown = |editor: &Editor| (editor.playback.revision(), editor.is_working(), editor.log_rows.numbers.len());
        let before = shown(&self.editor);
        self.editor.update(Moment { seconds, arrows, is_holding: pointer_down || arrows != Default::default() });
        self.running_since = self.editor.playback.is_running().then_some(now);
        if self.running_since.is_some() || shown(&self.editor) != before {
            ctx.request_repaint();
        } else if self.editor.is_working() {
            ctx.request_repaint_after(Duration::from_millis(60));
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let document = &self.editor.document;
        let title = format!(
            "{}{} - Hitscope",
            if document.has_unsaved_edits() { "*" } else { "" },
            printable(&document.title())
        );
        if title != self.title {
            self.title = title;
            ctx.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let mut asked = self.keyboard.read(ctx, &self.editor);
        asked.append(&mut self.window_requests(ctx));
        if !asked.is_empty() {
            // A field that is being typed in hands over its text first, so that Save has it.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }

        let view = &mut View { editor: &self.editor, requests: Vec::new() };
        Panel::top("menus").frame(theme::panel(8, 4)).show(ui, |ui| menus::show(ui, view));
        let width = ui.available_width();
        let side = |panel: Panel, size, least: f32, share: f32| {
            panel
                .default_size(size)
                .size_range(least..=(width * share).max(least))
                .frame(Frame::new().fill(theme::PANEL))
        };
        side(Panel::left("boxes and why"), 290.0, 200.0, 0.23).show(ui, |ui| {
            let height = ui.available_height();
            let why = Panel::bottom("why")
                .resizable(true)
                .default_size(height * 0.64)
                .size_range(120.0..=(height - 130.0).max(120.0));
            why.frame(theme::panel(10, 8)).show(ui, |ui| confined(ui, |ui| why::show(ui, view)));
            CentralPanel::no_frame()
                .frame(theme::panel(10, 8))
                .show(ui, |ui| confined(ui, |ui| self.outliner.show(ui, view)));
        });
        side(Panel::right("inspector"), 300.0, 290.0, 0.27)
            .show(ui, |ui| confined(ui, |ui| self.inspector.show(ui, view)));
        let height = ui.available_height();
        let dock = Panel::bottom("dock")
            .resizable(true)
            .default_size(height * 0.23)
            .size_range(110.0..=(height * 0.7).max(110.0));
        dock.frame(theme::panel(10, 6)).show(ui, |ui| confined(ui, |ui| self.dock.show(ui, view)));
        Panel::bottom("transport").frame(theme::panel(10, 6)).show(ui, |ui| transport::show(ui, view));
        let painter = CentralPanel::no_frame().show(ui, |ui| self.canvas.interact(ui, view)).inner;
        self.dialogs.show(ctx, frame, view);

        let requests: Vec<_> = std::mem::take(&mut view.requests).into_iter().chain(asked).collect();
        if !requests.is_empty() {
            ctx.request_repaint();
        }
        requests.into_iter().for_each(|request| self.editor.handle(request));
        self.let_time_pass(ctx);
        self.carry_out_effects(ctx);
        self.canvas.paint(&painter, &self.editor);
        self.update_title(ctx);
        self.keyboard.end_frame(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.editor.preferences);
    }
}
