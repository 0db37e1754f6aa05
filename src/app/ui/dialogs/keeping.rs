//! The questions that stand between the user and losing work.

use std::time::Duration;

use egui::{Label, Ui};

use super::{answer, buttons};
use crate::app::editor::command::Command;
use crate::app::editor::{AfterSave, Request};
use crate::app::ui::view::View;
use crate::support::text::{count, printable, printable_path};

pub fn unsaved(ui: &mut Ui, view: &mut View, then: AfterSave) {
    ui.heading(format!("Save the changes to {}?", printable(&view.document.title())));
    ui.weak("They are lost otherwise.");
    match buttons(ui, &["Save", "Cancel", "Don't save"]) {
        Some(0) => answer(view, Some(Request::SaveAndThen(then))),
        Some(1) => answer(view, None),
        Some(_) => answer(view, Some(Request::DiscardAndThen(then))),
        None => {}
    }
}

pub fn changed_on_disk(ui: &mut Ui, view: &mut View, then: Option<AfterSave>) {
    ui.heading(format!("{} has changed on disk", printable(&view.document.title())));
    ui.weak("What is open here is not in the file. If you load the file, Undo brings it back.");
    match buttons(ui, &["Load the file", "Decide later", "Save mine as…", "Overwrite the file"]) {
        Some(0) => answer(view, Some(Request::Reload)),
        Some(1) => answer(view, None),
        Some(2) => answer(view, Some(Request::Command(Command::SaveAs))),
        Some(_) => answer(view, Some(Request::Overwrite(then))),
        None => {}
    }
}

pub fn recovery(ui: &mut Ui, view: &mut View) {
    ui.heading("Recover unsaved work?");
    ui.weak("Hitscope ended before these were saved. Recovering opens them, and changes no file.");
    ui.add_space(4.0);
    for backup in view.editor.backups_on_offer() {
        let untitled = if backup.is_character() { "A new character" } else { "An untitled level" };
        let name = backup.location.path.as_deref().map_or(untitled.into(), printable_path);
        let age = view.editor.host.date().duration_since(backup.written).unwrap_or_default();
        ui.add(Label::new(format!("{name}, from {}", ago(age))).wrap());
    }
    match buttons(ui, &["Recover", "Not now", "Discard"]) {
        Some(0) => view.send(Request::Recover),
        Some(1) => answer(view, None),
        Some(_) => view.send(Request::DiscardBackups),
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
