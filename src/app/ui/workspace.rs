//! The panels of one tab, and how they are laid out.

use egui::{CentralPanel, Context, Frame, Painter, Panel, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::character::clips::Clips;
use super::character::frames::Frames;
use super::character::meter;
use super::dock::Dock;
use super::inspector::Inspector;
use super::outliner::Outliner;
use super::project::{FileTree, broken};
use super::tracks::Tracks;
use super::view::View;
use super::widgets::confined;
use super::{fields, live, theme, transport, why};
use crate::app::editor::Request;
use crate::app::editor::tab::answers::Questions;
use crate::app::editor::tab::effect::Effect;

/// The default widths of the side panels, which leave the canvas over half of a window of 1366 by 768.
struct SideWidths {
    lists: f32,
    /// Also the inspector's minimum, which its widest row sets.
    inspector: f32,
}

const LEVEL_WIDTHS: SideWidths = SideWidths { lists: 220.0, inspector: 286.0 };
/// A character has a taller timeline, and no script rows in its inspector.
const CHARACTER_WIDTHS: SideWidths = SideWidths { lists: MIN_LISTS_WIDTH, inspector: 250.0 };
const MIN_LISTS_WIDTH: f32 = 200.0;
/// The share of the window's width to which a side panel can be dragged.
const MAX_SIDE_SHARE: f32 = 0.3;
const MIN_WHY_HEIGHT: f32 = 120.0;

#[derive(Default)]
pub struct Workspace {
    pub canvas: Canvas,
    outliner: Outliner,
    clips: Clips,
    frames: Frames,
    inspector: Inspector,
    tracks: Tracks,
    dock: Dock,
}

impl Workspace {
    /// Lays out the panels around the canvas, and gives the canvas's painter.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, files: &mut FileTree) -> Painter {
        if view.editor.preferences.shows_panels {
            self.side_panels(ui, view, files);
        }
        let topic = if view.editor.preferences.shows_panels { self.dock.show(ui, view) } else { None };
        if view.tab.answers.questions.topic != topic {
            view.send(Request::Ask(Questions { topic, ..view.tab.answers.questions }));
        }
        let preview = view.preview();
        if let Some((preview, fight)) = preview.and_then(|preview| Some((preview, preview.fight.as_ref()?))) {
            Panel::bottom("frame meter")
                .frame(theme::panel_frame(8, 3))
                .show(ui, |ui| meter::show(ui, view, preview, fight));
        }
        if view.tab.shows_tracks {
            Panel::bottom("tracks").frame(theme::panel_frame(8, 3)).show(ui, |ui| self.tracks.show(ui, view));
        }
        Panel::bottom(("transport", preview.is_some())).frame(theme::panel_frame(8, 3)).show(ui, |ui| {
            let Some(preview) = preview else { return transport::row_with_timeline(ui, view) };
            ui.horizontal_top(|ui| {
                transport::block(ui, view);
                ui.vertical(|ui| self.frames.show(ui, view, &preview.edited));
            });
        });
        if !view.editor.broken_references().is_empty() {
            Panel::top("broken references").frame(theme::panel_frame(10, 4)).show(ui, |ui| broken::show(ui, view));
        }
        live::show(ui, view);
        CentralPanel::no_frame().show(ui, |ui| self.canvas.interact(ui, view)).inner
    }

    fn side_panels(&mut self, ui: &mut Ui, view: &mut View, files: &mut FileTree) {
        let is_character = view.preview().is_some();
        let widths = if is_character { CHARACTER_WIDTHS } else { LEVEL_WIDTHS };
        let max_width = ui.available_width() * MAX_SIDE_SHARE;
        let sized = |panel: Panel, default: f32, min: f32| {
            panel.default_size(default).size_range(min..=max_width.max(min)).frame(Frame::new().fill(theme::panel()))
        };
        let left = sized(Panel::left(("list and why", is_character)), widths.lists, MIN_LISTS_WIDTH);
        left.show(ui, |ui| self.lists_and_why(ui, view, files));
        let right = sized(Panel::right(("inspector", is_character)), widths.inspector, widths.inspector);
        right.show(ui, |ui| confined(ui, |ui| self.inspector.show(ui, view)));
    }

    fn lists_and_why(&mut self, ui: &mut Ui, view: &mut View, files: &mut FileTree) {
        let height = ui.available_height();
        let frame = theme::panel_frame(8, 6);
        let why = Panel::bottom("why").resizable(true).frame(frame);
        let why = why.default_size(height * 0.54).size_range(MIN_WHY_HEIGHT..=(height * 0.62).max(MIN_WHY_HEIGHT));
        why.show(ui, |ui| confined(ui, |ui| why::show(ui, view)));
        CentralPanel::no_frame().frame(frame).show(ui, |ui| confined(ui, |ui| self.lists(ui, view, files)));
    }

    /// The document's boxes or clips. In a project, a pair of tabs switches between those and the file tree.
    fn lists(&mut self, ui: &mut Ui, view: &mut View, files: &mut FileTree) {
        let catalog = view.editor.project.catalog();
        if catalog.is_some() {
            let contents = if view.preview().is_some() { "Clips" } else { "Boxes" };
            ui.horizontal(|ui| {
                ui.selectable_value(&mut files.is_shown, true, "Files");
                ui.selectable_value(&mut files.is_shown, false, contents);
            });
        }
        match (catalog.filter(|_| files.is_shown), view.preview()) {
            (Some(catalog), _) => files.show(ui, view, catalog),
            (None, Some(preview)) => self.clips.show(ui, view, &preview.edited),
            (None, None) => self.outliner.show(ui, view),
        }
    }

    pub fn carry_out(&mut self, ctx: &Context, effect: Effect, files: &mut FileTree) {
        ctx.request_repaint();
        if matches!(effect, Effect::Rename(_) | Effect::RenameClip) {
            files.is_shown = false;
        }
        match effect {
            Effect::ShowFiles => files.is_shown = true,
            Effect::ShowChanges => Dock::open_changes(ctx),
            Effect::Look(viewpoint) => self.canvas.look(viewpoint),
            Effect::Frame(bounds) => self.canvas.frame(bounds),
            Effect::FitAgain(bounds) => self.canvas.reframe(bounds),
            Effect::KeepInSight(bounds) => self.canvas.keep_in_sight(bounds),
            Effect::Follow(point) => self.canvas.follow(point),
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
