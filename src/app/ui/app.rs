//! One frame of the window: input, views, requests, time, and the canvas painted last so that it is never behind.

use std::collections::BTreeMap;
use std::time::Duration;

use egui::{Context, Event, Ui, ViewportCommand};

use super::dialogs::Dialogs;
use super::keys::Keyboard;
use super::project::FileTree;
use super::textures::Textures;
use super::view::View;
use super::workspace::Workspace;
use super::{menus, theme};
use crate::app::editor::command::Command;
use crate::app::editor::document::DocumentId;
use crate::app::editor::tab::FrameInput;
use crate::app::editor::{Editor, Request};
use crate::geometry::Vec2;
use crate::support::text::printable;

pub const PREFERENCES_KEY: &str = "preferences";
pub const OPEN_FILES_KEY: &str = "open files";

pub struct App {
    pub editor: Editor,
    pub workspaces: BTreeMap<DocumentId, Workspace>,
    files: FileTree,
    textures: Textures,
    keyboard: Keyboard,
    dialogs: Dialogs,
    title: String,
    /// When the last frame began, if the level was running then.
    running_since: Option<f64>,
}

impl App {
    pub fn new(ctx: &Context, editor: Editor) -> Self {
        theme::install(ctx);
        Self {
            editor,
            workspaces: BTreeMap::new(),
            files: FileTree::default(),
            textures: Textures::default(),
            keyboard: Keyboard::default(),
            dialogs: Dialogs::default(),
            title: String::new(),
            running_since: None,
        }
    }

    pub fn with_system_dialogs(mut self) -> Self {
        self.dialogs.tries_the_system = true;
        self
    }

    fn window_requests(&mut self, ctx: &Context) -> Vec<Request> {
        let mut requests = Vec::new();
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            let paths = dropped.iter().map(|file| file.path().to_owned()).collect();
            requests.extend([Request::CloseDialog, Request::Drop(paths)]);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.editor.has_quit() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            requests.push(Request::Command(Command::Quit));
        }
        // Some file systems, such as those of a network, tell of no changes.
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.editor.project.look_again();
        }
        requests
    }

    fn let_time_pass(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        let arrows = self.keyboard.arrows;
        let shown = |editor: &Editor| {
            let tab = editor.tab();
            (tab.document, tab.scene.revision, tab.log_rows.numbers.len(), editor.is_working(), editor.dialog.clone())
        };
        let before = shown(&self.editor);
        self.editor.update(FrameInput {
            seconds: self.running_since.map_or(0.0, |since| now - since),
            arrows,
            jumps: self.keyboard.jumps,
            digit: self.keyboard.digit,
            is_holding: ctx.input(|input| input.pointer.any_down()) || arrows != Vec2::ZERO,
        });
        let tab = self.editor.tab();
        self.running_since = (tab.playback.is_running() && !tab.playback.is_following()).then_some(now);
        if self.running_since.is_some() || tab.is_receiving() || shown(&self.editor) != before {
            ctx.request_repaint();
        } else if self.editor.is_working() {
            ctx.request_repaint_after(Duration::from_millis(60));
        } else if let Some(wait) = self.editor.backup_due_in() {
            ctx.request_repaint_after(wait);
        }
    }

    fn update_window(&mut self, ctx: &Context) {
        let document = self.editor.document();
        let mark = if document.has_unsaved_edits() { "*" } else { "" };
        let title = format!("{mark}{} - Hitscope", printable(&document.title()));
        if title != self.title {
            self.title = title;
            ctx.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        if self.editor.has_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        theme::follow(ui, self.editor.preferences.appearance);
        let ctx = &ui.ctx().clone();
        let mut asked = self.keyboard.read(ctx, &self.editor);
        asked.append(&mut self.window_requests(ctx));
        if !asked.is_empty() {
            // A field that is being typed in hands over its text first, so that Save has it.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }

        let view = &mut View::new(&self.editor, &self.textures);
        menus::show(ui, view);
        let painter = self.workspaces.entry(view.tab.document).or_default().show(ui, view, &mut self.files);
        self.dialogs.show(ctx, frame, view);

        for request in std::mem::take(&mut view.requests).into_iter().chain(asked) {
            ctx.request_repaint();
            self.editor.handle(request);
        }
        self.let_time_pass(ctx);

        self.textures.follow(ctx, &self.editor);
        self.workspaces.retain(|&id, _| self.editor.tabs().iter().any(|tab| tab.document == id));
        let workspace = self.workspaces.entry(self.editor.tab().document).or_default();
        for effect in std::mem::take(&mut self.editor.tab_mut().effects) {
            workspace.carry_out(ctx, effect, &mut self.files);
        }
        workspace.canvas.paint(&painter, &View::new(&self.editor, &self.textures));
        self.editor.tab_mut().viewpoint = Some(workspace.canvas.camera.viewpoint());
        self.update_window(ctx);
        self.keyboard.end_frame(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.editor.preferences);
        eframe::set_value(storage, OPEN_FILES_KEY, &self.editor.open_files());
    }
}
