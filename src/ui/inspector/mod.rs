//! The fields of what is selected, or of the level or the character when nothing is.

mod actions;
mod actor;
mod box_actions;
mod character;
mod data;
mod form;
mod frame;
mod geometry;
mod layers;
mod level;
mod rules;

use egui::{ScrollArea, Ui};
use form::{Boxes, row, section};

use super::fields::{self, Text};
use super::view::View;
use super::{theme, widgets};
use crate::editing::rig::{Draft, Rig};
use crate::editing::scene::Presence;
use crate::level::ItemKey;
use crate::text::count;

pub use data::written as written_value;

#[derive(Default)]
pub struct Inspector {
    /// A layer whose name is to take the focus.
    renamed_layer: Option<usize>,
    /// The first of those last shown.
    shown: Option<ItemKey>,
}

impl Inspector {
    pub fn rename_layer(&mut self, index: usize) {
        self.renamed_layer = Some(index);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let (selected, rig, renamed_layer) = (view.inspected(), view.editor.document.rig(), self.renamed_layer.take());
        let (mut area, first) =
            (ScrollArea::vertical().id_salt("inspector").auto_shrink(false), selected.first().map(|item| item.key));
        if std::mem::replace(&mut self.shown, first) != first {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show(ui, |ui| {
            theme::panel_frame(10, 8).show(ui, |ui| match (Boxes::new(&selected), rig) {
                (Some(boxes), Some(rig)) => character_boxes(ui, view, boxes, &rig.draft, renamed_layer),
                (Some(actors), None) if selected[0].key.is_actor() => level_actors(ui, view, actors),
                (Some(boxes), None) => level_boxes(ui, view, boxes, renamed_layer),
                (None, _) => {
                    if let Some(rig) = rig {
                        whole_character(ui, view, rig)
                    } else {
                        level::show(ui, view)
                    }
                    section(ui, "Layers", None, |ui| layers::show(ui, view, None, renamed_layer));
                }
            });
            widgets::follow_focus(ui);
        });
    }
}

fn level_boxes(ui: &mut Ui, view: &mut View, boxes: Boxes, renamed_layer: Option<usize>) {
    let switch = ("Enabled", "A disabled box neither hits nor is hit. A script can enable it.");
    heading(ui, view, boxes, ["Box", "box"], switch, state_now(view, boxes));
    shape_and_rules(ui, view, boxes, renamed_layer);
    behaviour(ui, view, boxes);
    section(ui, "Data", Some(boxes), |ui| data::show(ui, view, boxes));
    note(ui, view, boxes);
}

fn level_actors(ui: &mut Ui, view: &mut View, actors: Boxes) {
    let switch = ("Enabled", "A disabled actor still moves and plays, and its boxes neither hit nor are hit.");
    heading(ui, view, actors, ["Actor", "actor"], switch, state_now(view, actors));
    actors.scope(ui, |ui| actor::show(ui, view, actors));
    behaviour(ui, view, actors);
    note(ui, view, actors);
}

fn character_boxes(ui: &mut Ui, view: &mut View, boxes: Boxes, draft: &Draft, renamed_layer: Option<usize>) {
    let (frames, switch) =
        (frames_title(draft).to_lowercase(), "Whether the box is in play during the selected frames.");
    let about = match boxes.iter().any(|item| item.def.enabled) {
        true => format!("Its shape is set for {frames} only. Its layers and hit rules are the same in every frame."),
        false => format!("It is not in {frames}. Tick Placed to put it there, with the shape below."),
    };
    heading(ui, view, boxes, ["Box", "box"], ("Placed", switch), Some(about));
    shape_and_rules(ui, view, boxes, renamed_layer);
    section(ui, "Data", Some(boxes), |ui| data::show(ui, view, boxes));
    let indices: Vec<_> = boxes.iter().filter_map(|item| item.key.part()).collect();
    let placings =
        draft.selected_frames().iter().flat_map(|frame| &frame.boxes).filter(|item| indices.contains(&item.index));
    let maps: Vec<_> = placings.map(|item| &item.data).collect();
    if !maps.is_empty() {
        section(ui, "Data in these frames only", Some(boxes), |ui| {
            let Some(change) = data::table(ui, "Add override", &maps) else { return };
            frame::edit_frames(view, "Data", move |frame| {
                frame
                    .boxes
                    .iter_mut()
                    .filter(|item| indices.contains(&item.index))
                    .for_each(|item| change(&mut item.data));
            });
        });
    }
    note(ui, view, boxes);
}

fn whole_character(ui: &mut Ui, view: &mut View, rig: &Rig) {
    let draft = &rig.draft;
    widgets::header(ui, &frames_title(draft), |ui| drop(ui.weak("select a box to edit it")));
    character::sheet_warning(ui, view, &draft.character);
    frame::show(ui, view, draft);
    section(ui, "Clip", None, |ui| frame::clip(ui, view, draft));
    section(ui, "Dummy", None, |ui| character::dummy(ui, view, rig));
    section(ui, "Character", None, |ui| character::show(ui, view, &draft.character));
}

fn frames_title(draft: &Draft) -> String {
    match draft.cursor.frames().into_inner() {
        (first, last) if first == last => format!("Frame {first}"),
        (first, last) => format!("Frames {first} to {last}"),
    }
}

/// The title for one and the noun for several, the switch with its tooltip, a remark, and the name.
fn heading(
    ui: &mut Ui,
    view: &mut View,
    boxes: Boxes,
    [title, noun]: [&str; 2],
    (switch, tip): (&str, &str),
    remark: Option<String>,
) {
    widgets::header(ui, &if boxes.count() == 1 { title.into() } else { count(boxes.count(), noun) }, |ui| {
        if let Some(on) = fields::flag(ui, switch, switch, tip, boxes.show(|item| item.def.enabled)) {
            view.edit_selected("Enable or disable", move |item| item.def.enabled = on);
        }
    });
    remark.into_iter().for_each(|remark| widgets::hint(ui, &remark));
    if boxes.count() == 1 {
        row(ui, "Name", "Unique in its file. The log and the explanations use it.", |ui, width| {
            if let Some(name) =
                boxes.scope(ui, |ui| Text::new("Name", width).show(ui, boxes.show(|item| item.def.name.as_str())))
            {
                view.edit_selected("Rename", move |item| item.def.name = name.trim().into());
            }
        });
    }
}

fn shape_and_rules(ui: &mut Ui, view: &mut View, boxes: Boxes, renamed_layer: Option<usize>) {
    section(ui, "Layers", Some(boxes), |ui| layers::show(ui, view, Some(boxes), renamed_layer));
    section(ui, "Shape", Some(boxes), |ui| geometry::show(ui, view, boxes));
    section(ui, "Hit rules", Some(boxes), |ui| rules::show(ui, view, boxes));
}

fn behaviour(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    section(ui, "Script", Some(boxes), |ui| actions::script(ui, view, boxes));
    section(ui, "Reactions", Some(boxes), |ui| actions::reactions(ui, view, boxes));
}

fn note(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    section(ui, "Note", Some(boxes), |ui| {
        let field = Text::new("Note", ui.available_width()).multiline().hint("Anything worth remembering");
        if let Some(note) = field.show(ui, boxes.show(|item| item.role.note.as_str())) {
            view.edit_selected("Note", move |item| item.role.note.clone_from(&note));
        }
    });
}

/// In a run the canvas shows a later tick than the fields do, so this says where the item has got to.
fn state_now(view: &View, boxes: Boxes) -> Option<String> {
    let tick = view.editor.playback.tick()?;
    let shown = boxes.iter().next().filter(|_| boxes.count() == 1).and_then(|item| view.editor.scene.get(item.key));
    let Some(shown) = shown else { return Some("The fields show how they start.".into()) };
    let state = match (shown.presence, view.editor.playback.shown().actor_of(shown.key)) {
        (Presence::Destroyed, _) => "destroyed".into(),
        (Presence::Disabled, _) => "disabled".into(),
        (_, Some(actor)) => {
            format!("on frame {} of {}", actor.frame_index(), crate::text::printable(&actor.clip().name))
        }
        _ => format!("at {:.0}, {:.0}", shown.placed.at.x, shown.placed.at.y),
    };
    Some(format!("The fields show how it starts.\nOn tick {tick} it is {state}."))
}
