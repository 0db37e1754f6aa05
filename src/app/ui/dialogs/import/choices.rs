//! The tables in which the user says what to take from a map or a sprite.

use egui::{Rect, Ui, pos2};

use crate::app::editor::importing::Importing;
use crate::app::import::{BoxRole, Choices, LayerChoice, MapOptions, Options, SpriteOptions};
use crate::app::ui::widgets::{self, Rows, Table};
use crate::app::ui::{fields, theme};
use crate::format::Content;
use crate::support::text::{count, grouped};

const MAP: Table<6> =
    Table([("", 0.06), ("Layer", 0.33), ("Holds", 0.23), ("Solid", 0.1), ("Merge", 0.12), ("Boxes", 0.16)]);
const SPRITE: Table<4> = Table([("", 0.06), ("Boxes from", 0.44), ("", 0.14), ("They are", 0.36)]);

pub fn show(ui: &mut Ui, importing: &Importing, previewed: usize, offered: &Choices, options: &mut Options) {
    match offered {
        Choices::Map(layers) => map(ui, importing, previewed, layers, &mut options.map),
        Choices::Sprite { slices, layers } => {
            if importing.preview.as_ref().is_some_and(|preview| !preview.in_the_way.is_empty()) || options.fresh {
                let tip = "Make the character anew, instead of keeping the boxes that were tuned here.";
                toggle(ui, "Start afresh, and drop what was tuned", tip, &mut options.fresh);
            }
            sprite(ui, slices, layers, &mut options.sprite);
        }
        Choices::None => {}
    }
}

fn toggle(ui: &mut Ui, text: &str, tip: &str, on: &mut bool) {
    *on = fields::flag(ui, text, text, tip, *on).unwrap_or(*on);
}

/// Places a widget in one column of a row.
fn in_column<const N: usize, T>(
    ui: &mut Ui,
    table: &Table<N>,
    row: Rect,
    column: usize,
    widget: impl FnOnce(&mut Ui) -> T,
) -> T {
    let [left, right] = table.span(row, column);
    let rect = Rect::from_min_max(pos2(left, row.top()), pos2(right, row.bottom()));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    widget(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout)))
}

/// A checkbox for whether a list has this name.
fn member(ui: &mut Ui, verb: &str, tip: &str, name: &String, list: &mut Vec<String>) {
    match fields::flag(ui, &format!("{verb} {name}"), "", tip, list.contains(name)) {
        Some(true) => list.push(name.clone()),
        Some(false) => list.retain(|other| other != name),
        None => {}
    }
}

fn map(ui: &mut Ui, importing: &Importing, previewed: usize, layers: &[LayerChoice], options: &mut MapOptions) {
    let tip = "Drag it over the level, or run the level and steer it with the arrow keys.";
    toggle(ui, "Add a probe box that hits every layer", tip, &mut options.probe);
    let mut taken = options.only.clone().unwrap_or_else(|| layers.iter().map(|layer| layer.name.clone()).collect());
    let drawn = match importing.preview.as_ref().and_then(|preview| preview.import.files.get(previewed)?.content()) {
        Some(Content::Level(level)) => &level.settings.layers[..],
        _ => &[],
    };
    ui.add_space(4.0);
    let heading = MAP.heading(ui).rect.translate(egui::vec2(0.0, -2.0));
    let all = |ui: &mut Ui| {
        fields::flag(ui, "Take every layer", "", "Take all layers, or none.", taken.len() == layers.len())
    };
    if let Some(all) = in_column(ui, &MAP, heading, 0, all) {
        taken = layers.iter().filter(|_| all).map(|layer| layer.name.clone()).collect();
    }
    Rows { salt: "layers to import", count: layers.len(), reveal: None }.show(ui, |ui, index, row| {
        let LayerChoice { name, cells, objects, can_be_made_solid, .. } = &layers[index];
        in_column(ui, &MAP, row, 0, |ui| member(ui, "Take", "Import this layer.", name, &mut taken));
        let is_taken = taken.contains(name);
        widgets::cell(ui, row, MAP.span(row, 1), name, if is_taken { theme::text() } else { theme::weak() });
        let holds = if *cells > 0 { count(*cells, "cell") } else { count(*objects, "object") };
        widgets::cell(ui, row, MAP.span(row, 2), &holds, theme::weak());
        if !is_taken {
            return;
        }
        if *can_be_made_solid {
            let tip = "Make every tile a box that fills its cell, whatever collision shape it has.";
            in_column(ui, &MAP, row, 3, |ui| member(ui, "Solid", tip, name, &mut options.solid));
        }
        let tip =
            "Join neighbouring rectangles into few that cover the same area. Good for walls, and wrong for coins.";
        in_column(ui, &MAP, row, 4, |ui| member(ui, "Merge", tip, name, &mut options.merge));
        if let Some(preview) = &importing.preview {
            let boxes = preview.boxes_on_layer.get(name).copied().unwrap_or(0);
            let [left, _] = MAP.span(row, 5);
            if let Some(index) = drawn.iter().position(|layer| layer.name == *name) {
                ui.painter().circle_filled(pos2(left + 4.0, row.center().y), 4.0, theme::layer_color(drawn, index));
            }
            let color = if boxes > 0 { theme::text() } else { theme::weak() };
            widgets::cell(ui, row, [left + 13.0, row.right()], &grouped(boxes), color);
        }
    });
    options.only = Some(taken).filter(|taken| taken.len() < layers.len());
}

fn sprite(ui: &mut Ui, slices: &[String], layers: &[String], options: &mut SpriteOptions) {
    if !slices.is_empty() {
        ui.horizontal(|ui| {
            ui.label("Slices:");
            ui.radio_value(&mut options.keyed_only, false, "On until the next key")
                .on_hover_text("Until the next key, as in Aseprite.");
            ui.radio_value(&mut options.keyed_only, true, "Keyed frames only")
                .on_hover_text("A slice is a box only where it has a key.");
        });
    }
    if slices.is_empty() && layers.is_empty() {
        return widgets::hint(ui, "The sprite has no slices. Draw its boxes once it is imported.");
    }
    ui.add_space(4.0);
    SPRITE.heading(ui);
    Rows { salt: "boxes to import", count: slices.len() + layers.len(), reveal: None }.show(ui, |ui, index, row| {
        let is_slice = index < slices.len();
        let name = if is_slice { &slices[index] } else { &layers[index - slices.len()] };
        // `Some(None)` leaves the name out of the import, and `None` leaves its role to be guessed.
        let chosen = options.roles.iter().rfind(|(other, _)| other == name).map(|&(_, role)| role);
        let is_taken = chosen != Some(None) && (is_slice || options.box_layers.contains(name));
        let tip = if is_slice {
            "Make this slice a box."
        } else {
            "Take the rectangles painted on this layer as boxes, and leave them out of the pictures."
        };
        let checkbox = |ui: &mut Ui| fields::flag(ui, &format!("Boxes from {name}"), "", tip, is_taken);
        match in_column(ui, &SPRITE, row, 0, checkbox) {
            Some(take) if is_slice => take_slice(options, name, take),
            Some(take) => take_layer(options, slices, name, take),
            None => {}
        }
        widgets::cell(ui, row, SPRITE.span(row, 1), name, if is_taken { theme::text() } else { theme::weak() });
        widgets::cell(ui, row, SPRITE.span(row, 2), if is_slice { "slice" } else { "layer" }, theme::weak());
        if is_taken && let Some(role) = in_column(ui, &SPRITE, row, 3, |ui| role(ui, name, chosen.flatten())) {
            options.roles.retain(|(other, _)| other != name);
            if role.is_some() {
                options.roles.push((name.clone(), role));
            }
        }
    });
}

fn take_slice(options: &mut SpriteOptions, name: &str, take: bool) {
    options.roles.retain(|(other, _)| other != name);
    if !take {
        options.roles.push((name.into(), None));
    }
}

fn take_layer(options: &mut SpriteOptions, slices: &[String], name: &str, take: bool) {
    options.box_layers.retain(|other| other != name);
    options.roles.retain(|(other, _)| other != name);
    if take {
        options.box_layers.push(name.into());
    } else {
        // The roles of a layer group's members are dropped with the group.
        options.roles.retain(|(other, _)| slices.contains(other) || options.box_layers.contains(other));
    }
}

/// A drop-down list of roles, in which `None` is the role guessed from the name.
fn role(ui: &mut Ui, name: &str, chosen: Option<BoxRole>) -> Option<Option<BoxRole>> {
    const ROLES: [Option<BoxRole>; 3] = [None, Some(BoxRole::Attack), Some(BoxRole::Hurt)];
    let guess =
        if BoxRole::suggested_by(name) == Some(BoxRole::Attack) { "Attack (guessed)" } else { "Hurt (guessed)" };
    let shown = ROLES.iter().position(|&role| role == chosen).unwrap_or(0);
    fields::choice(ui, &format!("Role of {name}"), ui.available_width() - 8.0, &[guess, "Attack", "Hurt"], shown)
        .map(|index| ROLES[index])
}
