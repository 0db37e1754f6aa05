//! The row of open documents, which shows once there is more than one.

use egui::{ScrollArea, Ui};

use super::icons::Icon;
use super::view::View;
use crate::editing::Request;
use crate::editing::command::Command;
use crate::text::printable;

pub fn show(ui: &mut Ui, view: &mut View) {
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, tab) in view.desk.tabs().iter().enumerate() {
                let (title, is_active) = (printable(&tab.document.title()).into_owned(), tab.id == view.editor.id);
                ui.spacing_mut().item_spacing.x = 0.0;
                let mark = if tab.document.has_unsaved_edits() { " •" } else { "" };
                if ui
                    .selectable_label(is_active, format!("{title}{mark}"))
                    .accessible_name(format!("Tab {title}"))
                    .clicked()
                {
                    view.send(Request::Activate(index));
                }
                if Icon::Cross.clicked(ui, &format!("Close {title}")) {
                    view.requests.extend([Request::Activate(index), Request::Command(Command::CloseTab)]);
                }
                ui.add_space(10.0);
            }
        });
    });
}
