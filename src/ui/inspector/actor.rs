//! What only an actor has.

use std::path::Path;

use egui::Ui;

use super::form::{Boxes, facing, point, row};
use crate::collision::Layers;
use crate::editing::Request;
use crate::editing::command::Command;
use crate::editing::document::Edit;
use crate::level::LevelActor;
use crate::text::printable;
use crate::ui::fields::{self, Number, Shown, Text};
use crate::ui::view::View;

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    let document = &view.editor.document;
    let actors: Vec<_> = boxes.iter().filter_map(|item| document.actor(item.key)).collect();
    let Some(&first) = actors.first() else { return };
    let edit = |view: &mut View, label, change: Box<dyn Fn(&mut LevelActor)>| {
        view.send(Request::Edit(label, Edit::actors(actors.iter().map(|actor| actor.key), change)));
    };
    let is_one_character = actors.iter().all(|actor| actor.path == first.path);
    let of_all = |field: fn(&LevelActor) -> bool| Shown {
        value: field(first),
        mixed: actors.iter().any(|actor| field(actor) != field(first)),
    };

    row(ui, "Character", &printable(&first.path), |ui, _| {
        let name = Path::new(&first.path).file_name().unwrap_or_default().to_string_lossy();
        view.button(ui, Command::EditCharacter, &format!("Edit {}", printable(&name)));
    });
    super::character::sheet_warning(ui, view, &first.character);
    row(ui, "Position", "Where its pivot starts.", |ui, width| {
        if let Some(set) =
            point(ui, "Position", width, [boxes.show(|item| item.def.at.x), boxes.show(|item| item.def.at.y)])
        {
            view.edit_selected("Position", move |item| item.def.at = set(item.def.at));
        }
    });
    row(ui, "Facing", "A character is authored facing right.", |ui, _| {
        if let Some(facing) = facing(ui, "Face", of_all(|actor| actor.def.facing == crate::character::Facing::Left)) {
            edit(view, "Facing", Box::new(move |actor| actor.def.facing = facing));
        }
    });
    row(ui, "Scale", "Of its sprite, its boxes and its frames' velocities.", |ui, width| {
        let shown =
            Shown { value: first.def.scale, mixed: actors.iter().any(|actor| actor.def.scale != first.def.scale) };
        if let Some(scale) = Number::new("Scale", width).at_least(0.01).speed(0.01).float(ui, shown) {
            edit(view, "Scale", Box::new(move |actor| actor.def.scale = scale));
        }
    });
    row(
        ui,
        "Owner",
        "Boxes with the same owner never hit each other. Without one, the actor owns its boxes.",
        |ui, width| {
            if let Some(name) = Text::new("Owner", width)
                .hint("itself")
                .show(ui, boxes.show(|item| item.def.owner.as_deref().unwrap_or_default()))
            {
                view.edit_selected("Owner", move |item| {
                    item.def.owner = Some(name.trim().to_owned()).filter(|name| !name.is_empty())
                });
            }
        },
    );
    if !is_one_character {
        return;
    }
    row(ui, "Starts with", "The clip that it plays from tick 0.", |ui, width| {
        let current = first.def.clip.as_deref().unwrap_or(&first.character.clips[0].name);
        if let Some(clip) = fields::name_choice(ui, "First clip", width, first.character.clip_names(), current) {
            edit(view, "First clip", Box::new(move |actor| actor.def.clip = Some(clip.clone())));
        }
    });
    let in_level = view.settings().layer_names(Layers::ALL);
    for (layer, used) in
        first.character.layers.iter().map(|layer| &layer.name).zip(first.def.layer_names(&first.character))
    {
        let tip =
            "The level's layer that this actor uses for this layer of its character. That is how two teams share one.";
        row(ui, &format!("Layer {}", printable(layer)), tip, |ui, width| {
            let choices = [layer.as_str()].into_iter().chain(in_level.clone().filter(|name| name != layer));
            if let Some(name) = fields::name_choice(ui, &format!("Layer for {layer}"), width, choices, used) {
                let layer = layer.clone();
                edit(
                    view,
                    "Rename layer",
                    Box::new(move |actor| {
                        actor.def.rename_layers.insert(layer.clone(), name.clone());
                        actor.def.rename_layers.retain(|from, to| from != to);
                    }),
                );
            }
        });
    }
}
