//! The values that boxes carry for the game.

use std::collections::BTreeSet;

use egui::Ui;

use super::form::{Boxes, REMOVE_WIDTH, add_button, section, share, tooltip_over};
use super::frame::edit_frames;
use crate::app::editor::animation::EditedCharacter;
use crate::app::ui::fields::{Shown, Text};
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::collision::{Data, Value};
use crate::support::fresh_names::FreshNames;

const TIP: &str =
    "For your game to read: true, false, a whole number, a fraction such as 1.0, or text. Quotes make anything text.";

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    let maps: Vec<_> = boxes.iter().map(|item| &item.def.data).collect();
    if let Some(change) = table(ui, "Add value", &maps) {
        view.edit_selected("Data", move |item| change(&mut item.def.data));
    }
}

/// The section for the values that a character's boxes have in the selected frames only, if they are placed there.
pub fn frame_overrides(ui: &mut Ui, view: &mut View, boxes: Boxes, edited: &EditedCharacter) {
    let indices: Vec<_> = boxes.iter().filter_map(|item| item.key.part()).collect();
    let placed = edited.selected_frames().iter().flat_map(|frame| &frame.boxes);
    let maps: Vec<_> = placed.filter(|item| indices.contains(&item.index)).map(|item| &item.data).collect();
    if maps.is_empty() {
        return;
    }
    section(ui, "Data in these frames only", Some(boxes), |ui| {
        let Some(change) = table(ui, "Add override", &maps) else { return };
        edit_frames(view, "Data", move |frame| {
            for item in &mut frame.boxes {
                if indices.contains(&item.index) {
                    change(&mut item.data);
                }
            }
        });
    });
}

type DataEdit = Box<dyn Fn(&mut Data)>;

/// Shows several maps as one, and gives what to do to each when something is set.
pub fn table(ui: &mut Ui, add: &str, maps: &[&Data]) -> Option<DataEdit> {
    let mut edit: Option<DataEdit> = None;
    let keys: BTreeSet<&str> = maps.iter().flat_map(|data| data.keys()).map(String::as_str).collect();
    let width = share(ui, ui.available_width() - REMOVE_WIDTH, 2);
    let added_id = ui.scope_id().with("added key");
    let added = ui.data_mut(|data| data.remove_temp::<String>(added_id));
    for &key in &keys {
        let row = ui.horizontal(|ui| {
            let is_new = added.as_deref() == Some(key);
            if let Some(typed) = Text::new(&format!("Key {key}"), width).takes_focus(is_new).show(ui, key) {
                let other_keys = keys.iter().copied().filter(|&other| other != key);
                edit = Some(rename(key.into(), FreshNames::among(other_keys).like(typed.trim())));
            }
            let value = maps.first().and_then(|data| data.get(key));
            let text = value.map(written).unwrap_or_default();
            let shown = Shown { value: text.as_str(), mixed: maps.iter().any(|data| data.get(key) != value) };
            if let Some(typed) = Text::new(&format!("Value of {key}"), width).show(ui, shown) {
                edit = Some(insert(key.into(), parsed(&typed)));
            }
            if Icon::Cross.clicked(ui, &format!("Remove {key}")) {
                edit = Some(remove(key.into()));
            }
        });
        tooltip_over(&row.response, TIP);
    }
    if add_button(ui, add, add).on_hover_text(TIP).clicked() {
        let key = FreshNames::among(keys.iter().copied()).like("damage");
        ui.data_mut(|data| data.insert_temp(added_id, key.clone()));
        edit = Some(insert(key, Value::Int(1)));
    }
    edit
}

fn insert(key: String, value: Value) -> DataEdit {
    Box::new(move |data| {
        data.insert(key.clone(), value.clone());
    })
}

fn remove(key: String) -> DataEdit {
    Box::new(move |data| {
        data.remove(&key);
    })
}

fn rename(old: String, new: String) -> DataEdit {
    Box::new(move |data| {
        if let Some(value) = data.remove(&old) {
            data.insert(new.clone(), value);
        }
    })
}

pub fn written(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Float(value) => format!("{value:?}"),
        Value::Text(text) if parsed(text) == *value => text.clone(),
        Value::Text(text) => format!("\"{text}\""),
    }
}

fn parsed(typed: &str) -> Value {
    let text = typed.trim();
    if let Some(unquoted) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return unquoted.into();
    }
    if let Ok(flag) = text.parse() {
        return Value::Bool(flag);
    }
    if let Ok(whole) = text.parse() {
        return Value::Int(whole);
    }
    match text.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Value::Float(number),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_value_reads_back_as_itself() {
        let texts = ["ice", "3", "true", "inf", " padded ", "\"quoted\"", ""].map(Value::from);
        for value in [true.into(), Value::Int(i64::MIN), 1.0.into(), 1e300.into()].into_iter().chain(texts) {
            assert_eq!(parsed(&written(&value)), value);
        }
    }
}
