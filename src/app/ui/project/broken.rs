//! The bar over a level that names what does not exist, with the buttons that repair it.

use egui::{Align, Label, Layout, RichText, Sense, Ui};

use crate::app::editor::document::{BrokenReference, Edit, Missing, Repair};
use crate::app::editor::{FilePurpose, Request};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::support::text::{count, printable, shortened};

const MAX_SHOWN: usize = 3;

pub fn show(ui: &mut Ui, view: &mut View) {
    let references = view.editor.broken_references();
    for (index, reference) in references.iter().take(MAX_SHOWN).enumerate() {
        ui.horizontal(|ui| {
            Icon::Warning.show(ui, theme::miss());
            ui.push_id(index, |ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| row(ui, view, reference)));
        });
    }
    if references.len() > MAX_SHOWN {
        ui.weak(format!("And {}.", count(references.len() - MAX_SHOWN, "more broken reference")));
    }
}

/// From the right.
fn row(ui: &mut Ui, view: &mut View, reference: &BrokenReference) {
    let repair = |how| Request::Edit("Repair", Edit::Repair(reference.missing.clone(), how));
    let removal = match reference.missing {
        Missing::Character(_) => "Remove its actors",
        _ => "Remove its uses",
    };
    if ui.button(removal).clicked() {
        view.send(repair(Repair::Remove));
    }
    if let Missing::Layer(_) = reference.missing
        && ui.button("Declare it").clicked()
    {
        view.send(repair(Repair::Declare));
    }
    if let Missing::Character(path) = &reference.missing {
        if ui.button("Choose a file…").clicked() {
            view.send(Request::ChooseFile(FilePurpose::Replacement(path.clone())));
        }
    } else if reference.choices.len() > usize::from(reference.suggestion.is_some()) {
        ui.menu_button("Use…", |ui| {
            egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for name in &reference.choices {
                    if ui.button(printable(name)).clicked() {
                        view.send(repair(Repair::Use(name.clone())));
                    }
                }
            });
        });
    }
    if let Some(name) = &reference.suggestion
        && ui.button(format!("Use “{}”", shortened(&printable(name), 24))).clicked()
    {
        view.send(repair(Repair::Use(name.clone())));
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let message = Label::new(RichText::new(printable(&reference.message)).color(theme::miss()));
        if ui.add(message.truncate().sense(Sense::click())).clicked() {
            view.requests.extend([Request::Select(reference.items.iter().copied().collect()), Request::Reveal]);
        }
    });
}
