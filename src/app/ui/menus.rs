//! The bar along the top: the menus, the tools, and the tabs or the document's name.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Atom, Button, Label, Layout, MenuBar, Panel, PopupCloseBehavior, RichText, Ui, vec2};

use super::fields::Number;
use super::icons::Icon;
use super::view::View;
use super::{keys, tabs, theme};
use crate::app::editor::Request;
use crate::app::editor::command::{Command, MENUS, TOOLS};
use crate::app::editor::samples::SAMPLES;
use crate::support::text::{printable, printable_path};

/// The room for the menus and tools. It is the same for levels and characters, so that the tabs after it stay put.
const MENUS_AND_TOOLS_WIDTH: f32 = 924.0;
/// The menus that the bar has no room for, each with the item that it follows.
const SUBMENUS: [(Command, &str); 2] = [(Command::SaveAll, "Export"), (Command::Delete, "Arrange")];
const BAR_HEIGHT: f32 = 24.0;
const DIVIDER_WIDTH: f32 = 12.0;
const TOOL_ICONS: [Icon; 7] =
    [Icon::Pointer, Icon::Rectangle, Icon::Circle, Icon::Capsule, Icon::Polygon, Icon::Motion, Icon::Ruler];

/// The tabs share the bar while they fit in it, and otherwise get a row below it.
pub fn show(ui: &mut Ui, view: &mut View) {
    let has_tabs = tabs::are_shown(view.editor);
    let tabs_in_bar = has_tabs && tabs::width(ui, view.editor) <= ui.available_width() - MENUS_AND_TOOLS_WIDTH;
    let frame = theme::panel_frame(8, 3);
    Panel::top("menus").frame(frame).show(ui, |ui| {
        // The bar starts out as high as its icons, or each widget would be centred on a different line.
        ui.spacing_mut().interact_size.y = BAR_HEIGHT;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            menu_buttons(ui, view);
            tools(ui, view);
            if tabs_in_bar {
                ui.add_space((MENUS_AND_TOOLS_WIDTH - DIVIDER_WIDTH - ui.cursor().left()).max(0.0));
                divider(ui);
                tabs::show(ui, view);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(opening) = view.editor.openings.first() {
                    ui.add(Label::new(format!("Opening {}…", printable(&opening.title))).truncate());
                } else if !tabs_in_bar {
                    document_name(ui, view);
                }
            });
        });
    });
    if has_tabs && !tabs_in_bar {
        Panel::top("tabs").frame(frame).show(ui, |ui| tabs::show(ui, view));
    }
}

fn menu_buttons(ui: &mut Ui, view: &mut View) {
    for (title, groups) in MENUS {
        let commands = groups.concat();
        if commands.contains(&Command::Shortcuts) {
            ui.menu_button("Samples", |ui| samples(ui, view));
        }
        let is_nested = SUBMENUS.iter().any(|&(_, nested)| nested == title);
        if !is_nested && is_in_scope(view, groups) {
            ui.menu_button(title, |ui| menu(ui, view, groups));
        }
    }
}

fn is_in_scope(view: &View, groups: &[&[Command]]) -> bool {
    groups.concat().into_iter().any(|command| view.editor.is_in_scope(command))
}

fn submenus_after(ui: &mut Ui, view: &mut View, command: Command) {
    for (title, groups) in MENUS {
        if SUBMENUS.contains(&(command, title)) && is_in_scope(view, groups) {
            ui.menu_button((gutter(), title), |ui| menu(ui, view, groups));
        }
    }
}

fn tools(ui: &mut Ui, view: &mut View) {
    divider(ui);
    // A character's bar is full without the last two, which are in the menu.
    let shown = if view.preview().is_some() { TOOLS.len() - 2 } else { TOOLS.len() };
    for (command, icon) in TOOLS.into_iter().zip(TOOL_ICONS).take(shown) {
        view.icon_button(ui, command, icon);
    }
    if view.preview().is_some() {
        ui.spacing_mut().button_padding.x = 4.0;
        for (command, kind) in [
            (Command::DrawHurtBoxes, "hurt"),
            (Command::DrawAttacks, "attack"),
            (Command::DrawGuards, "guard"),
            (Command::DrawPushBoxes, "push"),
        ] {
            view.button(ui, command, kind).accessible_name(format!("{kind} box"));
        }
    }
    divider(ui);
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Snap").config(stays_open).ui(ui, |ui| snapping(ui, view));
    view.icon_button(ui, Command::FrameAll, Icon::FrameAll);
    view.icon_button(ui, Command::FrameSelection, Icon::FrameSelection);
    if view.editor.is_in_scope(Command::Play) {
        divider(ui);
        view.icon_button(ui, Command::ToggleTracks, Icon::Tracks);
        view.offer(ui, Command::Play, |ui| {
            Icon::Gamepad.painted_on(ui.add(Icon::beside("Play")), ui).accessible_name("Play it")
        });
    }
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(DIVIDER_WIDTH).shrink(3.0));
}

pub fn menu(ui: &mut Ui, view: &mut View, groups: &[&[Command]]) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group.iter().filter(|&&command| view.editor.is_listed(command)) {
            item(ui, view, command);
            if command == Command::OpenFolder {
                recent_files(ui, view);
            } else if group.len() > 2 {
                submenus_after(ui, view, command);
            }
        }
    }
}

/// What a right click on a box offers.
pub fn for_selection(ui: &mut Ui, view: &mut View) {
    use Command::*;
    let own: &[Command] = match view.preview() {
        Some(_) => &[CopyToNextFrame, CopyToAllFrames, FitToPixels],
        None => &[Rename, ToggleEnabled, ToggleHidden, ToggleLocked, EditCharacter],
    };
    menu(ui, view, &[&[Cut, Copy, Paste, Duplicate, Delete], own, &[FindUses, FrameSelection]]);
}

/// The room before a menu item's label for its check mark.
fn gutter() -> Atom<'static> {
    egui::AtomExt::atom_size("", vec2(16.0, 0.0))
}

fn item(ui: &mut Ui, view: &mut View, command: Command) {
    let step = match command {
        Command::Undo => view.editor.undo_label(),
        Command::Redo => view.editor.redo_label(),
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
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
                let folder = path.parent().map(printable_path).unwrap_or_default();
                if ui.add(Button::new(&name).shortcut_text(folder)).accessible_name(name).clicked() {
                    view.send(Request::Open(path.clone()));
                }
            }
        })
    });
}

fn samples(ui: &mut Ui, view: &mut View) {
    for (index, sample) in SAMPLES.iter().enumerate() {
        if ui.button(sample.title).clicked() {
            view.send(Request::OpenSample(index));
        }
    }
}

fn snapping(ui: &mut Ui, view: &mut View) {
    ui.set_max_width(230.0);
    menu(ui, view, &[&[Command::SnapToPixels, Command::SnapToBoxes, Command::SnapToGrid]]);
    ui.separator();
    ui.horizontal(|ui| {
        // A menu's style leaves fields without a frame.
        ui.reset_style();
        ui.label("Grid size");
        let size = u32::from(view.editor.preferences.snapping.grid_size);
        if let Some(size) = Number::new("Grid size", 72.0).suffix(" px").at_least(1.0).whole(ui, size) {
            view.send(Request::SetGridSize(size.try_into().unwrap_or(u16::MAX)));
        }
    });
    ui.weak(keys::in_words(ui.ctx(), "Ctrl-drag does not snap."));
}

fn document_name(ui: &mut Ui, view: &View) {
    let document = view.document;
    if document.has_unsaved_edits() {
        ui.label(RichText::new("• unsaved").color(theme::miss()));
        ui.add_space(6.0);
    }
    let place = document.path().map_or("Not saved to a file yet".into(), |path| path.display().to_string());
    ui.add(Label::new(RichText::new(printable(&document.title())).weak()).truncate()).on_hover_text(printable(&place));
}
