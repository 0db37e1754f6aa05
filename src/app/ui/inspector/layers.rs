//! The level's layers, with a column for those that the boxes are on and one for those that they hit.

use egui::{Align, Button, Color32, Layout, Popup, PopupCloseBehavior, RichText, Ui, vec2};

use super::form::{Boxes, REMOVE_WIDTH, add_button};
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::app::editor::document::Edit;
use crate::app::editor::project::Symbol;
use crate::app::ui::fields::{self, Number, Text};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme::{self, ROW_HEIGHT};
use crate::app::ui::view::View;
use crate::app::ui::widgets;
use crate::collision::{BoxDef, Color, Layers};

const COLUMN_WIDTH: f32 = 62.0;
const SWATCH_WIDTH: f32 = 16.0;

struct Column {
    heading: &'static str,
    verb: &'static str,
    tip: &'static str,
    read: fn(&BoxDef) -> Layers,
    write: fn(&mut BoxDef) -> &mut Layers,
}

const COLUMNS: [Column; 2] = [
    Column {
        heading: "is on (src)",
        verb: "is on",
        tip: "The layers that the box is on. Boxes that hit one of them can hit it.",
        read: |def| def.src,
        write: |def| &mut def.src,
    },
    Column {
        heading: "hits (dst)",
        verb: "hits",
        tip: "The layers that the box hits. It attacks every box that is on one of them.",
        read: |def| def.dst,
        write: |def| &mut def.dst,
    },
];

pub fn show(ui: &mut Ui, view: &mut View, boxes: Option<Boxes>, renamed: Option<usize>) {
    let layers = &view.settings().layers;
    ui.spacing_mut().item_spacing.y = 2.0;
    let after_name = if boxes.is_some() { 2.0 * (COLUMN_WIDTH + ui.spacing().item_spacing.x) } else { REMOVE_WIDTH };
    let name_width = ui.available_width() - SWATCH_WIDTH - ui.spacing().item_spacing.x - after_name;
    if layers.is_empty() && view.preview().is_some() {
        widgets::hint(ui, "The first box that you draw brings one.");
    } else if layers.is_empty() {
        widgets::hint(ui, "A box needs a layer to be on, or one to hit. Add the first.");
    } else if boxes.is_some() {
        ui.horizontal(|ui| {
            ui.add_space(ui.available_width() - after_name + ui.spacing().item_spacing.x);
            for column in &COLUMNS {
                let heading = egui::Label::new(RichText::new(column.heading).small()).extend();
                ui.add_sized([COLUMN_WIDTH, ROW_HEIGHT], heading).on_hover_text(column.tip);
            }
        });
    }
    for (index, layer) in layers.iter().enumerate() {
        let row = ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                swatch(ui, view, index);
                let name = format!("Name of layer {}", index + 1);
                let field = Text::new(&name, name_width).takes_focus(renamed == Some(index));
                if let Some(name) = field.show(ui, layer.name.as_str()) {
                    view.rename(Symbol::Layer(layer.name.clone()), &name);
                }
                // Beside a box's checkboxes, a cross would seem to take only that box off the layer.
                if let Some(boxes) = boxes {
                    for column in &COLUMNS {
                        checkbox(ui, view, boxes, index, column);
                    }
                } else if Icon::Cross.clicked(ui, &format!("Remove the layer {}", layer.name)) {
                    remove(view, index);
                }
            })
        });
        if renamed == Some(index) {
            row.response.scroll_to_me(None);
        }
    }
    view.offer(ui, Command::AddLayer, |ui| add_button(ui, "Add layer", "Add layer"));
}

fn remove(view: &mut View, index: usize) {
    // A layer's default colour goes by its index, so the layers that move up are given theirs explicitly.
    let colors: Vec<_> = (0..view.settings().layers.len())
        .map(|index| rgb(theme::layer_color(&view.settings().layers, index)))
        .collect();
    view.edit_settings("Remove layer", move |settings| {
        for (layer, color) in settings.layers.iter_mut().zip(colors).skip(index + 1) {
            layer.color = Some(color);
        }
    });
    view.send(Request::Edit("Remove layer", Edit::RemoveLayer(index)));
}

fn rgb(color: Color32) -> Color {
    Color::rgb(color.r(), color.g(), color.b())
}

fn swatch(ui: &mut Ui, view: &mut View, index: usize) {
    let layers = &view.settings().layers;
    let name = &layers[index].name;
    let current = theme::layer_color(layers, index);
    let mut picked = current;
    let button = color_button(ui, current, SWATCH_WIDTH, &format!("Colour of {name}"));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.horizontal(|ui| {
            for (number, color) in (1..).zip(crate::app::palette::LAYERS.map(theme::color32)) {
                if color_button(ui, color, 24.0, &format!("Colour {number}")).clicked() {
                    picked = color;
                }
            }
        });
        ui.horizontal(|ui| {
            for (part, (name, prefix)) in [("Red", "R "), ("Green", "G "), ("Blue", "B ")].into_iter().enumerate() {
                if let Some(value) = Number::new(name, 54.0).prefix(prefix).whole(ui, u32::from(current[part])) {
                    picked[part] = value.try_into().unwrap_or(u8::MAX);
                }
            }
        });
        if ui.button("Find uses…").clicked() {
            view.send(Request::FindUses(Symbol::Layer(name.clone()), None));
            ui.close();
        }
    });
    if picked != current {
        let color = Some(rgb(picked));
        view.edit_settings("Layer colour", move |settings| {
            if let Some(layer) = settings.layers.get_mut(index) {
                layer.color = color;
            }
        });
    }
}

fn color_button(ui: &mut Ui, color: Color32, size: f32, name: &str) -> egui::Response {
    let scope = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = size;
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        ui.add(Button::new("").fill(color).min_size(vec2(size, size)))
    });
    scope.inner.accessible_name(name).on_hover_text(name)
}

fn checkbox(ui: &mut Ui, view: &mut View, boxes: Boxes, index: usize, column: &Column) {
    let name = format!("{} {}", column.verb, view.settings().layers[index].name);
    ui.allocate_ui_with_layout(vec2(COLUMN_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(COLUMN_WIDTH);
        ui.add_space((COLUMN_WIDTH - ui.spacing().icon_width) / 2.0);
        if let Some(on) = fields::flag(ui, &name, "", &name, boxes.show(|item| (column.read)(item.def).has(index))) {
            let write = column.write;
            let layer = Layers::only(index);
            view.edit_selected("Tick layer", move |item| {
                let layers = write(&mut item.def);
                *layers = if on { *layers | layer } else { *layers & !layer };
            });
        }
    });
}
