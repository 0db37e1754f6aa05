//! The bar along the top: the menus, the tools and the document's name.

use egui::{Align, Atom, Button, Label, Layout, MenuBar, RichText, Ui, vec2};

use super::fields::Number;
use super::icons::Icon;
use super::view::View;
use super::{keys, theme};
use crate::editing::command::{Command, MENUS, TOOLS};
use crate::editing::samples::SAMPLES;
use crate::editing::{Departure, Request};
use crate::text::printable;

pub fn show(ui: &mut Ui, view: &mut View) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for (title, groups) in MENUS {
            if title == "Help" {
                ui.menu_button("Samples", |ui| samples(ui, view));
            }
            if title != "Character" || view.editor.document.rig().is_some() {
                ui.menu_button(title, |ui| menu(ui, view, groups));
            }
        }
        divider(ui);
        for (command, icon) in
            TOOLS.into_iter().zip([Icon::Pointer, Icon::Rectangle, Icon::Circle, Icon::Capsule, Icon::Polygon])
        {
            view.icon_button(ui, command, icon);
        }
        divider(ui);
        snapping(ui, view);
        divider(ui);
        view.icon_button(ui, Command::FrameAll, Icon::FrameAll);
        view.icon_button(ui, Command::FrameSelection, Icon::FrameSelection);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| document_name(ui, view));
    });
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(18.0).shrink(3.0));
}

pub fn menu(ui: &mut Ui, view: &mut View, groups: &[&[Command]]) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            item(ui, view, command);
            if command == Command::Open {
                recent_files(ui, view);
            }
        }
    }
}

/// What a right click on a box offers.
pub fn for_selection(ui: &mut Ui, view: &mut View) {
    use Command::*;
    let own: &[Command] = match view.editor.document.rig() {
        Some(_) => &[CopyToNextFrame, CopyToAllFrames, FitToPixels],
        None => &[Rename, ToggleEnabled, ToggleHidden, ToggleLocked, EditCharacter],
    };
    menu(ui, view, &[&[Cut, Copy, Paste, Duplicate, Delete], own, &[FrameSelection]]);
}

/// Leaves room before a label for a tick.
fn gutter() -> Atom<'static> {
    egui::AtomExt::atom_size("", vec2(16.0, 0.0))
}

fn item(ui: &mut Ui, view: &mut View, command: Command) {
    let step = match command {
        Command::Undo => view.editor.document.undo_label(),
        Command::Redo => view.editor.document.redo_label(),
        _ => None,
    };
    let label = step.map_or(command.label().into(), |step| format!("{} {}", command.label(), step.to_lowercase()));
    let button = Button::new((gutter(), &label)).shortcut_text(keys::text(ui.ctx(), command));
    let response = ui.add_enabled(view.editor.can(command), button).accessible_name(label);
    if view.editor.is_on(command) == Some(true) {
        Icon::Check.paint(ui.painter(), response.rect.left_center() + vec2(10.0, 0.0), theme::text());
    }
    if response.clicked() {
        view.send(Request::Command(command));
    }
}

fn recent_files(ui: &mut Ui, view: &mut View) {
    let files = &view.editor.preferences.recent_files;
    ui.add_enabled_ui(!files.is_empty(), |ui| {
        ui.menu_button((gutter(), "Open recent"), |ui| {
            for path in files {
                let [name, folder] = [path.file_name(), path.parent().map(AsRef::as_ref)]
                    .map(|part| printable(&part.unwrap_or_default().to_string_lossy()).into_owned());
                if ui.add(Button::new(&name).shortcut_text(folder)).accessible_name(name).clicked() {
                    view.send(Request::Depart(Departure::Open(path.clone())));
                }
            }
        })
    });
}

fn samples(ui: &mut Ui, view: &mut View) {
    for (index, sample) in SAMPLES.iter().enumerate() {
        if ui.button(sample.title).clicked() {
            view.send(Request::Depart(Departure::Sample(index)));
        }
    }
}

fn snapping(ui: &mut Ui, view: &mut View) {
    let tip = keys::in_words(ui.ctx(), "Hold Ctrl while dragging to suspend snapping.");
    ui.weak("Snap to ").on_hover_text(tip);
    view.button(ui, Command::SnapToPixels, "pixels");
    view.button(ui, Command::SnapToBoxes, "boxes");
    view.button(ui, Command::SnapToGrid, "grid");
    let size = u32::from(view.editor.preferences.snapping.grid_size);
    if let Some(size) = Number::new("Grid size", 52.0).suffix(" px").at_least(1.0).whole(ui, size) {
        view.send(Request::SetGridSize(size.try_into().unwrap_or(u16::MAX)));
    }
}

fn document_name(ui: &mut Ui, view: &View) {
    let document = &view.editor.document;
    if document.has_unsaved_edits() {
        ui.label(RichText::new("• unsaved").color(theme::miss()));
        ui.add_space(6.0);
    }
    let place = document.path().map_or("Not saved to a file yet".into(), |path| path.display().to_string());
    ui.add(Label::new(RichText::new(printable(&document.title())).weak()).truncate()).on_hover_text(printable(&place));
}
