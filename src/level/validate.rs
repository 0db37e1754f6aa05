//! What a level must keep to, beyond its types.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::{Action, Level, LevelBox, Settings};
use crate::collision::{Layers, Value};
use crate::geometry::{GeometryError, Shape, check_number, check_point};

const FASTEST_TICK_RATE: u32 = 10_000;

/// Something in a level that cannot be run. It displays the item's name, the cause and the offending value.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelError {
    pub(crate) place: Place,
    pub(crate) message: String,
}

/// Where in a file the cause stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    /// The index of the box; `None` for the level's own fields.
    pub item: Option<usize>,
    pub field: &'static str,
}

impl LevelError {
    pub(crate) fn in_settings(field: &'static str, cause: impl fmt::Display) -> Self {
        Self { place: Place { item: None, field }, message: cause.to_string() }
    }

    pub(crate) fn in_box(index: usize, name: &str, field: &'static str, cause: impl fmt::Display) -> Self {
        Self { place: Place { item: Some(index), field }, message: format!("box {name:?}: {cause}") }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for LevelError {}

impl Level {
    /// Checks that the level can be run and saved. Loading, saving and replaying all do so themselves.
    pub fn validate(&self) -> Result<(), LevelError> {
        check_settings(&self.settings)?;
        self.boxes.iter().enumerate().try_for_each(|(index, item)| check_box(index, item, &self.settings))?;
        self.check_names_and_attacks()
    }

    /// The rules that hold between boxes.
    pub(crate) fn check_names_and_attacks(&self) -> Result<(), LevelError> {
        let mut names = HashSet::with_capacity(self.boxes.len());
        let mut attacks = HashMap::new();
        for (index, LevelBox { def, .. }) in self.boxes.iter().enumerate() {
            if !names.insert(&def.name) {
                return Err(LevelError::in_box(
                    index,
                    &def.name,
                    "name",
                    "another box has this name; names must be unique",
                ));
            }
            let Some(attack) = &def.attack else { continue };
            let first = *attacks.entry(attack).or_insert(def);
            let differing = if first.max_targets != def.max_targets {
                Some(("max_targets", [def, first].map(|def| or_not_set(def.max_targets))))
            } else if first.effective_repeat() != def.effective_repeat() {
                Some(("repeat", [def, first].map(|def| or_not_set(def.effective_repeat()))))
            } else {
                None
            };
            if let Some((field, [own, theirs])) = differing {
                let cause = format!("{field} is {own} here and {theirs} for {:?}", first.name);
                let cause = format!("{cause}, but the boxes of attack {attack:?} must agree on it");
                return Err(LevelError::in_box(index, &def.name, field, cause));
            }
        }
        Ok(())
    }
}

fn or_not_set(value: Option<impl fmt::Debug>) -> String {
    value.map_or_else(|| "not set".into(), |value| format!("{value:?}"))
}

pub(crate) fn check_settings(settings: &Settings) -> Result<(), LevelError> {
    let refuse = |field, cause: String| Err(LevelError::in_settings(field, cause));
    let Settings { tick_rate, layers, .. } = settings;
    if !(1..=FASTEST_TICK_RATE).contains(tick_rate) {
        return refuse("tick_rate", format!("tick_rate is {tick_rate}, but must be from 1 to {FASTEST_TICK_RATE}"));
    }
    if let Some(Err(error)) = settings.field.map(Shape::check_size) {
        return refuse("field", format!("the field's {error}"));
    }
    if layers.len() > Layers::MOST {
        return refuse("layers", format!("there are {} layers, and 64 is the limit", layers.len()));
    }
    for (index, layer) in layers.iter().enumerate() {
        if layer.name.is_empty() {
            return refuse("layers", "a layer's name cannot be empty".into());
        }
        if layers[..index].iter().any(|earlier| earlier.name == layer.name) {
            return refuse("layers", format!("there are two layers named {:?}", layer.name));
        }
    }
    Ok(())
}

pub(crate) fn check_box(index: usize, item: &LevelBox, settings: &Settings) -> Result<(), LevelError> {
    let def = &item.def;
    let refuse = |field, cause: String| Err(LevelError::in_box(index, &def.name, field, cause));
    let within = |field: &'static str, checked: Result<(), GeometryError>| {
        checked.or_else(|error| refuse(field, format!("in `{field}`, {error}")))
    };
    if def.name.is_empty() {
        return refuse("name", "a box's name cannot be empty".into());
    }
    within("at", check_point(def.at))?;
    within("shape", def.shape.check())?;
    within("angle", check_number("the angle", def.angle))?;
    within("steer", item.steer.map_or(Ok(()), |speed| check_number("the speed", speed)))?;
    within("script", item.script.iter().try_for_each(|(_, action)| check_action(action)))?;
    within("on_collide", item.on_collide.iter().try_for_each(check_action))?;
    within("on_hit", item.on_hit.iter().try_for_each(check_action))?;
    if let Err(error) = def.check() {
        return refuse(if def.max_targets == Some(0) { "max_targets" } else { "repeat" }, error.to_string());
    }
    for (field, layers) in [("src", def.src), ("dst", def.dst)] {
        if let Some(bit) = layers.indices().find(|&bit| bit >= settings.layers.len()) {
            return refuse(field, format!("`{field}` has bit {bit} set, and the level declares no such layer"));
        }
    }
    for (key, value) in &def.data {
        if let Value::Float(number) = value
            && !number.is_finite()
        {
            return refuse("data", format!("in `data`, {key:?} is {number}, but must be finite"));
        }
    }
    Ok(())
}

fn check_action(action: &Action) -> Result<(), GeometryError> {
    match *action {
        Action::Velocity(point) | Action::MoveTo(point) | Action::Teleport(point) => check_point(point),
        _ => Ok(()),
    }
}
