//! The fields of what is selected, or of the level or the character when nothing is.

mod action_kinds;
mod actions;
mod actor;
mod backdrops;
mod box_actions;
mod character;
mod data;
mod fight;
mod form;
mod frame;
mod geometry;
mod layers;
mod level;
mod live;
mod motion;
mod optional_rules;
mod picture;
mod rules;
mod scroll;
mod spawns;
mod walker;

use egui::Ui;
#[cfg(test)]
pub(super) use form::was_used_id;
use form::{Boxes, Fold, foldable, optional_section, row, section};

use super::fields::{self, Text};
use super::view::View;
use super::widgets;
use crate::app::analysis::fight::Move;
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::command::Command;
use crate::app::editor::items::Item;
use crate::app::editor::tab::preview::CharacterPreview;
use crate::app::editor::tab::scene::Presence;
use crate::support::text::{count, printable};

pub use data::written as written_value;

const MOTION: &str = "Motion and script";

/// The words at the top of the inspector for one kind of selection.
struct Heading {
    title: &'static str,
    checkbox: &'static str,
    checkbox_tip: &'static str,
}

const LEVEL_BOX: Heading = Heading {
    title: "Box",
    checkbox: "Enabled",
    checkbox_tip: "A disabled box neither hits nor is hit. A script can enable it.",
};
const ACTOR: Heading = Heading {
    title: "Actor",
    checkbox: "Enabled",
    checkbox_tip: "A disabled actor still moves and plays, and its boxes neither hit nor are hit.",
};
const CHARACTER_BOX: Heading = Heading {
    title: "Box",
    checkbox: "Placed",
    checkbox_tip: "Whether the box is in play during the selected frames.",
};

#[derive(Default)]
pub struct Inspector {
    /// A layer whose name is to take the focus.
    renamed_layer: Option<usize>,
}

impl Inspector {
    pub fn rename_layer(&mut self, index: usize) {
        self.renamed_layer = Some(index);
    }

    /// Each kind of subject has a scroll position of its own. Its sections come in the order of how often they change.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        if view.document.is_live() {
            return scroll::area(ui, "game", |ui| live::show(ui, view));
        }
        let selected = view.inspected();
        let renamed_layer = self.renamed_layer.take();
        match (Boxes::new(&selected), view.preview()) {
            (Some(boxes), Some(preview)) => {
                scroll::area(ui, "character boxes", |ui| {
                    character_boxes(ui, view, boxes, &preview.edited, renamed_layer)
                });
            }
            (Some(actors), None) if actors.first().key.is_actor() => {
                scroll::area(ui, "actors", |ui| level_actors(ui, view, actors));
            }
            (Some(boxes), None) => scroll::area(ui, "boxes", |ui| level_boxes(ui, view, boxes, renamed_layer)),
            (None, Some(preview)) => {
                scroll::area(ui, "character", |ui| whole_character(ui, view, preview, renamed_layer))
            }
            (None, None) => scroll::area(ui, "level", |ui| whole_level(ui, view, renamed_layer)),
        }
    }
}

fn level_boxes(ui: &mut Ui, view: &mut View, boxes: Boxes, renamed_layer: Option<usize>) {
    heading(ui, view, boxes, &LEVEL_BOX, state_now(view, boxes));
    layers_section(ui, view, Some(boxes), renamed_layer);
    section(ui, MOTION, Some(boxes), |ui| actions::script(ui, view, boxes));
    optional_section(ui, "Data", boxes, |item| !item.def.data.is_empty(), |ui| data::show(ui, view, boxes));
    section(ui, "Shape", Some(boxes), |ui| geometry::show(ui, view, boxes));
    optional_section(ui, "Hit rules", boxes, rules::has_any, |ui| rules::show(ui, view, boxes));
    responses(ui, view, boxes);
    note(ui, view, boxes);
}

fn level_actors(ui: &mut Ui, view: &mut View, actors: Boxes) {
    heading(ui, view, actors, &ACTOR, state_now(view, actors));
    actor::character_link(ui, view, actors);
    section(ui, "Layers", Some(actors), |ui| actor::layers(ui, view, actors));
    section(ui, MOTION, Some(actors), |ui| actions::script(ui, view, actors));
    section(ui, "Start", Some(actors), |ui| actor::start(ui, view, actors));
    responses(ui, view, actors);
    note(ui, view, actors);
}

fn responses(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    let has_any = |item: Item| !item.role.on_hit.is_empty() || !item.role.on_collide.is_empty();
    optional_section(ui, "On a hit", boxes, has_any, |ui| actions::reactions(ui, view, boxes));
}

fn character_boxes(ui: &mut Ui, view: &mut View, boxes: Boxes, edited: &EditedCharacter, renamed_layer: Option<usize>) {
    let frames = frames_title(edited).to_lowercase();
    let remark = if boxes.iter().any(|item| item.def.enabled) {
        format!("Its shape is set for {frames} only. Its layers and hit rules are the same in every frame.")
    } else {
        format!("It is not in {frames}. Tick Placed to put it there, with the shape below.")
    };
    heading(ui, view, boxes, &CHARACTER_BOX, Some(remark));
    ui.horizontal_wrapped(|ui| {
        view.button(ui, Command::CopyToNextFrame, "Copy to next frame");
        view.button(ui, Command::FitToPixels, "Fit to pixels");
        view.button(ui, Command::CopyToAllFrames, "Copy to all frames");
        view.button(ui, Command::CopyToAllClips, "To all clips");
    });
    row(ui, "Kind", fight::KIND_TIP, |ui, width| fight::kind(ui, view, boxes, width));
    layers_section(ui, view, Some(boxes), renamed_layer);
    section(ui, "Data", Some(boxes), |ui| data::show(ui, view, boxes));
    data::frame_overrides(ui, view, boxes, edited);
    section(ui, "Shape", Some(boxes), |ui| geometry::show(ui, view, boxes));
    section(ui, "Hit rules", Some(boxes), |ui| rules::show(ui, view, boxes));
    note(ui, view, boxes);
}

fn whole_level(ui: &mut Ui, view: &mut View, renamed_layer: Option<usize>) {
    widgets::header(ui, "Level", selection_hint);
    layers_section(ui, view, None, renamed_layer);
    if !view.settings().backdrops.is_empty() {
        section(ui, "Backdrops", None, |ui| backdrops::show(ui, view));
    }
    section(ui, "Settings", None, |ui| level::show(ui, view));
}

fn whole_character(ui: &mut Ui, view: &mut View, preview: &CharacterPreview, renamed_layer: Option<usize>) {
    let edited = &preview.edited;
    if let Some(shown) = Move::of(&edited.character, edited.clip()) {
        foldable(ui, "Move", Fold::OpenAtFirst, None, |ui| fight::numbers(ui, view, edited, &shown));
        ui.separator();
    }
    widgets::header(ui, &frames_title(edited), selection_hint);
    character::sheet_warning(ui, view, &edited.character);
    frame::show(ui, view, edited);
    fight::add_window(ui, view, &edited.character);
    spawns::of_frame(ui, view, edited);
    layers_section(ui, view, None, renamed_layer);
    section(ui, "Dummy", None, |ui| character::dummy(ui, view, preview));
    section(ui, "Clip", None, |ui| frame::clip(ui, view, edited));
    if edited.character.sheet.is_some() {
        section(ui, "Picture", None, |ui| picture::show(ui, view, edited));
    }
    section(ui, "Reactions to hits", None, |ui| fight::reactions(ui, view, &edited.character));
    section(ui, "Character", None, |ui| character::show(ui, view, &edited.character));
}

fn selection_hint(ui: &mut Ui) {
    ui.add(egui::Label::new(egui::RichText::new("select a box to edit it").weak()).truncate());
}

fn frames_title(edited: &EditedCharacter) -> String {
    match edited.cursor.frames().into_inner() {
        (first, last) if first == last => format!("Frame {first}"),
        (first, last) => format!("Frames {first} to {last}"),
    }
}

/// The title with its checkbox, a remark, and the name of a single box or actor.
fn heading(ui: &mut Ui, view: &mut View, boxes: Boxes, words: &Heading, remark: Option<String>) {
    let is_single = boxes.count() == 1;
    let title = if is_single { words.title.into() } else { count(boxes.count(), &words.title.to_lowercase()) };
    widgets::header(ui, &title, |ui| {
        let enabled = boxes.show(|item| item.def.enabled);
        if let Some(on) = fields::flag(ui, words.checkbox, words.checkbox, words.checkbox_tip, enabled) {
            view.edit_selected("Enable or disable", move |item| item.def.enabled = on);
        }
    });
    if let Some(remark) = remark {
        widgets::hint(ui, &remark);
    }
    if is_single {
        let item = boxes.first();
        row(ui, "Name", "Unique in its file. The log and the explanations use it.", |ui, width| {
            if let Some(name) = boxes.scope(ui, |ui| Text::new("Name", width).show(ui, item.def.name.as_str())) {
                view.rename_item(item.key, &name);
            }
        });
    }
}

fn layers_section(ui: &mut Ui, view: &mut View, boxes: Option<Boxes>, renamed_layer: Option<usize>) {
    // A new layer's name field must be in sight to take the focus.
    let fold = if renamed_layer.is_some() { Fold::OpenNow } else { Fold::OpenAtFirst };
    ui.separator();
    foldable(ui, "Layers", fold, boxes, |ui| layers::show(ui, view, boxes, renamed_layer));
}

fn note(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    optional_section(
        ui,
        "Note",
        boxes,
        |item| !item.role.note.is_empty(),
        |ui| {
            let field = Text::new("Note", ui.available_width()).multiline().hint("Anything worth remembering");
            if let Some(note) = field.show(ui, boxes.show(|item| item.role.note.as_str())) {
                view.edit_selected("Note", move |item| item.role.note.clone_from(&note));
            }
        },
    );
}

/// In a run the canvas shows a later tick than the fields do, so this says where the item has got to.
fn state_now(view: &View, boxes: Boxes) -> Option<String> {
    let tick = view.tab.playback.tick()?;
    let shown = boxes.iter().next().filter(|_| boxes.count() == 1).and_then(|item| view.tab.scene.get(item.key));
    let Some(shown) = shown else { return Some("The fields show how they start.".into()) };
    let state = match (shown.presence, view.tab.playback.shown().actor_of(shown.key)) {
        (Presence::Destroyed, _) => "destroyed".into(),
        (Presence::Disabled, _) if boxes.first().role.template => {
            return Some("The fields show how each copy starts.".into());
        }
        (Presence::Disabled, _) => "disabled".into(),
        (_, Some(actor)) => {
            format!("on frame {} of {}", actor.frame_index(), printable(&actor.clip().title()))
        }
        _ => format!("at {:.0}, {:.0}", shown.placed.at.x, shown.placed.at.y),
    };
    Some(format!("The fields show how it starts.\nOn tick {tick} it is {state}."))
}
