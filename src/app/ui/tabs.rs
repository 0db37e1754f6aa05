//! The row of open documents.

use egui::{Align, Layout, Rect, ScrollArea, Ui, vec2};

use super::icons::Icon;
use super::theme;
use super::view::View;
use crate::app::editor::command::Command;
use crate::app::editor::document::DocumentId;
use crate::app::editor::{Editor, Request};
use crate::support::text::printable;

const HEIGHT: f32 = 24.0;
const GAP: f32 = 6.0;
const UNSAVED_MARK: &str = " •";

/// A single document outside a project needs no tab.
pub fn are_shown(editor: &Editor) -> bool {
    editor.tabs().len() > 1 || editor.project.catalog().is_some()
}

/// The width of all tabs together. It counts an unsaved mark on each, so that an edit does not change it.
pub fn width(ui: &Ui, editor: &Editor) -> f32 {
    const PADDING_AND_CLOSE_BUTTON: f32 = 40.0;
    let mut width = 0.0;
    for tab in editor.tabs() {
        let title = format!("{}{UNSAVED_MARK}", printable(&editor.project[tab.document].title()));
        let text = ui.painter().layout_no_wrap(title, theme::body(), theme::text());
        width += text.size().x + PADDING_AND_CLOSE_BUTTON + GAP;
    }
    width
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let active = view.tab.document;
    let id = ui.scope_id().with("active tab");
    let last_active = ui.data(|data| data.get_temp::<DocumentId>(id));
    ui.data_mut(|data| data.insert_temp(id, active));
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        let size = vec2(ui.available_width(), HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for each in view.editor.tabs() {
                let rect = tab(ui, view, each.document);
                if each.document == active && last_active != Some(active) {
                    ui.scroll_to_rect(rect, None);
                }
                ui.add_space(GAP);
            }
        });
    });
}

/// Gives the rectangle of the tab with its close button.
fn tab(ui: &mut Ui, view: &mut View, id: DocumentId) -> Rect {
    let document = &view.editor.project[id];
    let title = printable(&document.title()).into_owned();
    let mark = if document.has_unsaved_edits() { UNSAVED_MARK } else { "" };
    let label = ui.selectable_label(id == view.tab.document, format!("{title}{mark}"));
    let label = label.accessible_name(format!("Tab {title}"));
    if label.clicked() {
        view.send(Request::Activate(id));
    }
    if Icon::Cross.clicked(ui, &format!("Close {title}")) || label.middle_clicked() {
        view.requests.extend([Request::Activate(id), Request::Command(Command::CloseTab)]);
    }
    label.rect.with_max_x(ui.cursor().left())
}
