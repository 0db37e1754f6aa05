//! The questions that stand between the user and losing work.

use std::path::Path;
use std::time::Duration;

use egui::{Label, Ui};

use super::{answer, buttons};
use crate::editing::command::Command;
use crate::editing::{Departure, Request, Salvage};
use crate::text::{count, printable, printable_path};
use crate::ui::view::View;

pub fn unsaved(ui: &mut Ui, view: &mut View, departure: &Departure) {
    ui.heading(format!("Save the changes to {}?", printable(&view.editor.document.title())));
    ui.weak("They are lost otherwise.");
    match buttons(ui, &["Save", "Cancel", "Don't save"]) {
        Some(0) => answer(view, Some(Request::SaveAndDepart(departure.clone()))),
        Some(1) => answer(view, None),
        Some(_) => answer(view, Some(Request::DiscardAndDepart(departure.clone()))),
        None => {}
    }
}

pub fn changed_on_disk(ui: &mut Ui, view: &mut View, then: Option<&Departure>) {
    ui.heading(format!("{} has changed on disk", printable(&view.editor.document.title())));
    ui.weak("What is open here is not in the file. If you load the file, Undo brings it back.");
    match buttons(ui, &["Load the file", "Decide later", "Save mine as…", "Overwrite the file"]) {
        Some(0) => answer(view, Some(Request::Reload)),
        Some(1) => answer(view, None),
        Some(2) => answer(view, Some(Request::Command(Command::SaveAs))),
        Some(_) => answer(view, Some(Request::Overwrite(then.cloned()))),
        None => {}
    }
}

pub fn broken_reference(ui: &mut Ui, view: &mut View, cause: &str, path: &Path, then: Option<&Departure>) {
    ui.heading("The level uses what its characters no longer have");
    ui.add(Label::new(printable(cause)).wrap());
    ui.weak("A file like that would not open. Undo brings back whatever is removed.");
    match buttons(ui, &["Remove such uses and save", "Cancel"]) {
        Some(0) => answer(view, Some(Request::MendAndSave(path.into(), then.cloned()))),
        Some(_) => answer(view, None),
        None => {}
    }
}

pub fn recovery(ui: &mut Ui, view: &mut View) {
    ui.heading("Recover unsaved work?");
    ui.weak("Hitscope ended before these were saved. Recovering opens them, and changes no file.");
    ui.add_space(4.0);
    for backup in view.desk.backups_on_offer() {
        let untitled = if backup.is_character() { "A new character" } else { "An untitled level" };
        let name = backup.home.path.as_deref().map_or(untitled.into(), printable_path);
        ui.add(Label::new(format!("{name}, from {}", ago(backup.written.elapsed().unwrap_or_default()))).wrap());
    }
    match buttons(ui, &["Recover", "Not now", "Discard"]) {
        Some(0) => view.send(Request::Salvage(Salvage::Recover)),
        Some(1) => answer(view, None),
        Some(_) => view.send(Request::Salvage(Salvage::Discard)),
        None => {}
    }
}

fn ago(time: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let largest = units.into_iter().find(|&(seconds, _)| time.as_secs() >= seconds);
    largest.map_or("a moment ago".into(), |(seconds, unit)| {
        format!("{} ago", count((time.as_secs() / seconds) as usize, unit))
    })
}
