//! The values that boxes carry for the game.

use std::collections::BTreeSet;

use egui::Ui;

use super::form::{Boxes, REMOVE_WIDTH, add_button, share, tooltip_over};
use crate::collision::Value;
use crate::editing::document::FreshNames;
use crate::ui::fields::{Shown, Text};
use crate::ui::icons::Icon;
use crate::ui::view::View;

const TIP: &str =
    "For your game to read: true, false, a whole number, a fraction such as 1.0, or text. Quotes make anything text.";

pub fn show(ui: &mut Ui, view: &mut View, boxes: Boxes) {
    let keys: BTreeSet<&str> = boxes.iter().flat_map(|item| item.def.data.keys()).map(String::as_str).collect();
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
                view.edit_selected("Data", move |item| {
                    let value = item.def.data.remove(&old);
                    item.def.data.extend(value.map(|value| (new.clone(), value)));
                });
            }
            let Shown { value, mixed } = boxes.show(|item| item.def.data.get(key));
            let text = value.map(written).unwrap_or_default();
            if let Some(typed) =
                Text::new(&format!("Value of {key}"), width).show(ui, Shown { value: text.as_str(), mixed })
            {
                let old = old.clone();
                view.edit_selected("Data", move |item| drop(item.def.data.insert(old.clone(), parsed(&typed))));
            }
            if Icon::Cross.clicked(ui, &format!("Remove {key}")) {
                view.edit_selected("Data", move |item| drop(item.def.data.remove(&old)));
            }
        });
        tooltip_over(&row.response, TIP);
    }
    if add_button(ui, "Add value", "Add value").on_hover_text(TIP).clicked() {
        let key = FreshNames::among(keys.iter().copied()).like("damage");
        ui.data_mut(|data| data.insert_temp(added_id, key.clone()));
        view.edit_selected("Data", move |item| drop(item.def.data.insert(key.clone(), Value::Int(1))));
    }
}

fn written(value: &Value) -> String {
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
