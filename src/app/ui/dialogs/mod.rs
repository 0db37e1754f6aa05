//! The dialogs that the editor asks for.

mod cells;
mod chooser;
mod duplicate;
mod help;
mod import;
mod keeping;
mod move_frames;
mod palette;
mod sheet;
mod uses;

use std::time::Duration;

use chooser::Chooser;
use egui::{Align, Context, Id, Key, Label, Layout, Modal, RichText, Ui};
use palette::Palette;

use super::canvas::BackdropLayer;
use super::theme;
use super::view::View;
use crate::app::editor::motion::Pattern;
use crate::app::editor::{Dialog, FilePurpose, Request};
use crate::format::FileError;

/// The least room above and below a dialog.
const WINDOW_MARGIN: f32 = 14.0;

#[derive(Default)]
pub struct Dialogs {
    /// Whether to try the system's file dialog before the built-in one.
    pub tries_the_system: bool,
    chooser: Option<Chooser>,
    palette: Option<Palette>,
    /// What is typed in the dialog of uses.
    new_name: Option<String>,
    sheet: Option<sheet::SheetChoices>,
    picker: Option<cells::Picker>,
    clip_search: Option<move_frames::ClipSearch>,
    pattern: Option<Pattern>,
    /// Which of an import's levels or clips is previewed.
    previewed: usize,
    previewed_backdrops: BackdropLayer,
}

impl Dialogs {
    pub fn show(&mut self, ctx: &Context, frame: &eframe::Frame, view: &mut View) {
        let dialog = view.editor.dialog.as_ref();
        self.chooser.take_if(|_| !matches!(dialog, Some(Dialog::ChooseFile(_))));
        self.palette.take_if(|_| dialog != Some(&Dialog::Palette));
        self.sheet.take_if(|_| !matches!(dialog, Some(Dialog::Sheet(_))));
        self.picker.take_if(|_| !matches!(dialog, Some(Dialog::MakeClips | Dialog::PickCell)));
        self.clip_search.take_if(|_| dialog != Some(&Dialog::MoveFrames));
        self.new_name.take_if(|_| dialog != Some(&Dialog::Uses));
        self.pattern.take_if(|_| !matches!(dialog, Some(Dialog::Duplicate)));
        match dialog {
            None => {
                self.previewed = 0;
                self.previewed_backdrops = BackdropLayer::default();
            }
            Some(Dialog::Import) => modal_below(import::top(ctx), ctx, view, "import", 980.0, |ui, view| {
                import::show(ui, view, &mut self.previewed, &mut self.previewed_backdrops)
            }),
            Some(Dialog::Sheet(path)) => {
                modal(ctx, view, "sheet", 620.0, |ui, view| sheet::show(ui, view, path, &mut self.sheet))
            }
            Some(Dialog::MakeClips | Dialog::PickCell) => {
                modal(ctx, view, "cells", f32::INFINITY, |ui, view| cells::show(ui, view, &mut self.picker))
            }
            Some(Dialog::MoveFrames) => modal(ctx, view, "move frames", 380.0, |ui, view| {
                self.clip_search.get_or_insert_default().show(ui, view)
            }),
            Some(Dialog::Duplicate) => modal(ctx, view, "duplicate", 430.0, |ui, view| {
                duplicate::show(ui, view, self.pattern.get_or_insert(Pattern::GRID))
            }),
            Some(Dialog::Unsaved(then)) => {
                modal(ctx, view, "unsaved", 400.0, |ui, view| keeping::unsaved(ui, view, *then))
            }
            Some(Dialog::ChangedOnDisk(then)) => {
                modal(ctx, view, "changed", 540.0, |ui, view| keeping::changed_on_disk(ui, view, *then))
            }
            Some(Dialog::Uses) => modal(ctx, view, "uses", 720.0, |ui, view| uses::show(ui, view, &mut self.new_name)),
            Some(Dialog::Renaming) => modal(ctx, view, "renaming", 300.0, |ui, _| _ = ui.heading("Renaming…")),
            Some(Dialog::Recovery) => modal(ctx, view, "recovery", 540.0, keeping::recovery),
            Some(Dialog::Error(title, error)) => {
                modal(ctx, view, "error", 700.0, |ui, view| refusal(ui, view, title, error))
            }
            Some(Dialog::RenameNotUndone(error)) => {
                modal(ctx, view, "not undone", 700.0, |ui, view| uses::not_undone(ui, view, error))
            }
            Some(Dialog::Shortcuts) => modal(ctx, view, "shortcuts", 1100.0, help::show),
            Some(Dialog::Palette) => {
                modal(ctx, view, "palette", 460.0, |ui, view| self.palette.get_or_insert_default().show(ui, view))
            }
            Some(Dialog::ChooseFile(purpose)) => self.choose_file(ctx, frame, view, purpose),
        }
    }

    fn choose_file(&mut self, ctx: &Context, frame: &eframe::Frame, view: &mut View, purpose: &FilePurpose) {
        let chooser = self.chooser.get_or_insert_with(|| Chooser::new(view.editor, purpose.clone()));
        if self.tries_the_system {
            let asked = view.editor.host.now();
            let chosen = chooser.ask_the_system(frame);
            // Where the system has no dialog the answer is the same as for Cancel, only quicker than any hand.
            self.tries_the_system = chosen.is_some() || view.editor.host.now() - asked > Duration::from_millis(400);
            if self.tries_the_system {
                return answer(view, chosen);
            }
        }
        modal(ctx, view, "file", 560.0, |ui, view| chooser.show(ui, view));
    }
}

/// One of infinite width is given the whole window.
fn modal(ctx: &Context, view: &mut View, name: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut View)) {
    let top = if width.is_finite() { usual_top(ctx) } else { WINDOW_MARGIN };
    modal_below(top, ctx, view, name, width, contents);
}

fn usual_top(ctx: &Context) -> f32 {
    ctx.content_rect().height() * 0.12
}

/// It hangs from its top, so that it stands still while its contents grow and shrink.
fn modal_below(
    top: f32,
    ctx: &Context,
    view: &mut View,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui, &mut View),
) {
    let id = Id::unique(name);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(16);
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        contents(ui, view);
    });
    if shown.should_close() {
        view.send(Request::CloseDialog);
    }
}

/// Closes the dialog, and then makes the request, which may open another.
fn answer(view: &mut View, request: Option<Request>) {
    view.requests.extend([Request::CloseDialog].into_iter().chain(request));
}

/// A row of buttons from the right. The first is what Enter presses, unless another has the focus.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    buttons_if(ui, labels, true)
}

fn buttons_if(ui: &mut Ui, labels: &[&str], first_is_enabled: bool) -> Option<usize> {
    ui.add_space(10.0);
    let entered = ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let row =
        ui.allocate_ui_with_layout([ui.available_width(), 26.0].into(), Layout::right_to_left(Align::Center), |ui| {
            let mut clicked = |(index, label): &(usize, &&str)| {
                let button = egui::Button::new(**label).min_size([0.0, 26.0].into());
                if *index == 0 {
                    ui.add_enabled(first_is_enabled, button.fill(theme::selected_fill()))
                } else {
                    ui.add(button)
                }
                .clicked()
            };
            labels.iter().enumerate().filter(|each| clicked(each)).map(|(index, _)| index).min()
        });
    row.inner.or((entered && first_is_enabled).then_some(0))
}

fn refusal(ui: &mut Ui, view: &mut View, title: &str, error: &FileError) {
    ui.heading(title);
    ui.add_space(4.0);
    ui.add(Label::new(error.headline()).wrap().selectable(true));
    if let Some(excerpt) = error.excerpt() {
        egui::Frame::new().fill(theme::field()).corner_radius(3).inner_margin(8).show(ui, |ui| {
            egui::ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| ui.add(Label::new(RichText::new(excerpt).monospace()).extend()));
        });
    }
    ui.weak("What is open is as it was.");
    if buttons(ui, &["Close"]).is_some() {
        answer(view, None);
    }
}
