//! The panels of one tab, and how they are laid out.

use egui::{CentralPanel, Context, Frame, Painter, Panel, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::character::clips::Clips;
use super::character::frames::Frames;
use super::dock::Dock;
use super::inspector::Inspector;
use super::outliner::Outliner;
use super::view::View;
use super::widgets::confined;
use super::{character, fields, theme, timeline, transport, why};
use crate::editing::Effect;

#[derive(Default)]
pub struct Workspace {
    pub canvas: Canvas,
    outliner: Outliner,
    clips: Clips,
    frames: Frames,
    inspector: Inspector,
    dock: Dock,
}

impl Workspace {
    /// Gives the painter of the canvas.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) -> Painter {
        let draft = view.editor.document.rig().map(|rig| &rig.draft);
        if view.editor.preferences.shows_panels {
            self.sides(ui, view);
            self.dock.show(ui, view);
        }
        Panel::bottom(("transport", draft.is_some())).frame(theme::panel_frame(10, 6)).show(ui, |ui| {
            transport::show(ui, view);
            match draft {
                Some(draft) => self.frames.show(ui, view, draft),
                None => timeline::show(ui, view),
            }
        });
        if draft.is_some() {
            Panel::top("character tools").frame(theme::panel_frame(10, 4)).show(ui, |ui| character::tools(ui, view));
        }
        CentralPanel::no_frame().show(ui, |ui| self.canvas.interact(ui, view)).inner
    }

    fn sides(&mut self, ui: &mut Ui, view: &mut View) {
        let (width, draft) = (ui.available_width(), view.editor.document.rig().map(|rig| &rig.draft));
        let side = |panel: Panel, size, least: f32, share: f32| {
            panel
                .default_size(size)
                .size_range(least..=(width * share).max(least))
                .frame(Frame::new().fill(theme::panel()))
        };
        side(Panel::left("list and why"), 250.0, 200.0, 0.23).show(ui, |ui| {
            let height = ui.available_height();
            let why = Panel::bottom("why")
                .resizable(true)
                .default_size(height * 0.56)
                .size_range(120.0..=(height * 0.62).max(120.0));
            why.frame(theme::panel_frame(10, 8)).show(ui, |ui| confined(ui, |ui| why::show(ui, view)));
            CentralPanel::no_frame().frame(theme::panel_frame(10, 8)).show(ui, |ui| {
                confined(ui, |ui| match draft {
                    Some(draft) => self.clips.show(ui, view, draft),
                    None => self.outliner.show(ui, view),
                });
            });
        });
        side(Panel::right("inspector"), 290.0, 290.0, 0.27)
            .show(ui, |ui| confined(ui, |ui| self.inspector.show(ui, view)));
    }

    pub fn carry_out(&mut self, ctx: &Context, effect: Effect) {
        ctx.request_repaint();
        match effect {
            Effect::Frame(bounds) => self.canvas.frame(bounds),
            Effect::Zoom(factor) => self.canvas.zoom(factor),
            Effect::Copy(text) => ctx.copy_text(text),
            Effect::RequestPaste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Effect::Rename(key) => self.outliner.rename(key),
            Effect::RenameLayer(index) => self.inspector.rename_layer(index),
            Effect::RenameClip => self.clips.rename(),
            Effect::DropTyping => fields::drop_typing(ctx),
            Effect::Notice { text, is_warning } => self.canvas.notify(ctx, text, is_warning),
        }
    }
}
