//! The values that boxes carry for the game.

use std::collections::BTreeSet;

use egui::Ui;

use super::form::{Boxes, REMOVE_WIDTH, add_button, share, tooltip_over};
use crate::collision::{Data, Value};
use crate::fresh_names::FreshNames;
use crate::ui::fields::{Shown, Text};
use crate::ui::icons::Icon;
use crate::ui::view::View;

const TIP: &str =
    "For your game to read: true, false, a whole number, a fraction such as 1.0, or text. Quotes make anything text.";

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    if let Some(change) = table(ui, "Add value", &boxes.iter().map(|item| &item.def.data).collect::<Vec<_>>()) {
        view.edit_selected("Data", move |item| change(&mut item.def.data));
    }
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
            let old = key.to_owned();
            if let Some(wanted) =
                Text::new(&format!("Key {key}"), width).takes_focus(added.as_deref() == Some(key)).show(ui, key)
            {
                let (old, new) = (
                    old.clone(),
                    FreshNames::among(keys.iter().copied().filter(|&other| other != key)).like(wanted.trim()),
                );
                edit = Some(Box::new(move |data| {
                    let value = data.remove(&old);
                    data.extend(value.map(|value| (new.clone(), value)));
                }));
            }
            let value = maps.first().and_then(|data| data.get(key));
            let mixed = maps.iter().any(|data| data.get(key) != value);
            let text = value.map(written).unwrap_or_default();
            if let Some(typed) =
                Text::new(&format!("Value of {key}"), width).show(ui, Shown { value: text.as_str(), mixed })
            {
                let old = old.clone();
                edit = Some(Box::new(move |data| drop(data.insert(old.clone(), parsed(&typed)))));
            }
            if Icon::Cross.clicked(ui, &format!("Remove {key}")) {
                edit = Some(Box::new(move |data| drop(data.remove(&old))));
            }
        });
        tooltip_over(&row.response, TIP);
    }
    if add_button(ui, add, add).on_hover_text(TIP).clicked() {
        let key = FreshNames::among(keys.iter().copied()).like("damage");
        ui.data_mut(|data| data.insert_temp(added_id, key.clone()));
        edit = Some(Box::new(move |data| drop(data.insert(key.clone(), Value::Int(1)))));
    }
    edit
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
    let fraction = || text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float);
    let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let plain = || text.parse().map(Value::Bool).ok().or_else(|| text.parse().map(Value::Int).ok()).or_else(fraction);
    unquoted.map(Value::from).or_else(plain).unwrap_or_else(|| text.into())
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
