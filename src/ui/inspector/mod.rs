//! The fields of the selected boxes, or of the level when none is.

mod actions;
mod data;
mod form;
mod geometry;
mod layers;
mod level;
mod rules;

use egui::{ScrollArea, Ui};
use form::{Boxes, row, section};

use super::fields::{self, Text};
use super::view::View;
use super::{theme, widgets};
use crate::editing::scene::Presence;
use crate::text::count;

#[derive(Default)]
pub struct Inspector {
    /// A layer whose name is to take the focus.
    renamed_layer: Option<usize>,
}

impl Inspector {
    pub fn rename_layer(&mut self, index: usize) {
        self.renamed_layer = Some(index);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let selected: Vec<_> = view.editor.document.selected().collect();
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            theme::panel(10, 8).show(ui, |ui| match Boxes::new(&selected) {
                Some(boxes) => self.boxes(ui, view, boxes),
                None => {
                    widgets::header(ui, "Level", |ui| drop(ui.weak("select a box to edit it")));
                    level::show(ui, view);
                    section(ui, "Layers", None, |ui| layers::show(ui, view, None, self.renamed_layer.take()));
                }
            });
        });
    }

    fn boxes(&mut self, ui: &mut Ui, view: &mut View, boxes: Boxes) {
        let title = if boxes.count() == 1 { "Box".into() } else { count(boxes.count(), "box") };
        widgets::header(ui, &title, |ui| {
            let tip = "A disabled box neither hits nor is hit. A script can enable it.";
            if let Some(on) = fields::flag(ui, "Enabled", "Enabled", tip, boxes.show(|item| item.def.enabled)) {
                view.edit_selected("Enable or disable", move |item| item.def.enabled = on);
            }
        });
        if let Some(now) = state_now(view, boxes) {
            widgets::hint(ui, &now);
        }
        if boxes.count() == 1 {
            row(ui, "Name", "Unique in the level. The log and the explanations use it.", |ui, width| {
                if let Some(name) =
                    boxes.scope(ui, |ui| Text::new("Name", width).show(ui, boxes.show(|item| item.def.name.as_str())))
                {
                    view.edit_selected("Rename", move |item| item.def.name = name.trim().into());
                }
            });
        }
        let renamed_layer = self.renamed_layer.take();
        section(ui, "Layers", Some(boxes), |ui| layers::show(ui, view, Some(boxes), renamed_layer));
        section(ui, "Shape", Some(boxes), |ui| geometry::show(ui, view, boxes));
        section(ui, "Hit rules", Some(boxes), |ui| rules::show(ui, view, boxes));
        section(ui, "Script", Some(boxes), |ui| actions::script(ui, view, boxes));
        section(ui, "Reactions", Some(boxes), |ui| actions::reactions(ui, view, boxes));
        section(ui, "Data", Some(boxes), |ui| data::show(ui, view, boxes));
        section(ui, "Note", Some(boxes), |ui| {
            let field = Text::new("Note", ui.available_width()).multiline().hint("Anything worth remembering");
            if let Some(note) = field.show(ui, boxes.show(|item| item.note.as_str())) {
                view.edit_selected("Note", move |item| item.note.clone_from(&note));
            }
        });
    }
}

/// In a run the canvas shows a later tick than the fields do, so this says where the box has got to.
fn state_now(view: &View, boxes: Boxes) -> Option<String> {
    let tick = view.editor.playback.tick()?;
    let shown = boxes.iter().next().filter(|_| boxes.count() == 1).and_then(|item| view.editor.scene.get(item.key));
    let Some(shown) = shown else { return Some("The fields show how they start.".into()) };
    let state = match shown.presence {
        Presence::Destroyed => "destroyed".into(),
        Presence::Disabled => "disabled".into(),
        _ => format!("at {:.0}, {:.0}", shown.placed.at.x, shown.placed.at.y),
    };
    Some(format!("The fields show how it starts.\nOn tick {tick} it is {state}."))
}
