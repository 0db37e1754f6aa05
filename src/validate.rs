//! The checks that levels and characters share.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::collision::{BoxDef, Data, Layers, Value};
use crate::geometry::{GeometryError, Placed, check_number, check_point};
use crate::layer::{Layer, layer_names};
use crate::support::limits;
use crate::support::text::suggestion;

const FASTEST_TICK_RATE: u32 = 10_000;

/// Something in a level or a character that cannot be run. It displays the item, the cause and the offending value.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidData {
    /// The lists that lead to the item, outermost first, each with the index in it.
    pub(crate) path: Vec<(&'static str, usize)>,
    pub(crate) field: &'static str,
    /// The name in that field that refers to nothing, if that is the cause.
    pub(crate) unknown_name: Option<String>,
    pub(crate) message: String,
}

pub(crate) type Checked<T = ()> = Result<T, InvalidData>;

impl InvalidData {
    pub(crate) fn new(field: &'static str, cause: impl fmt::Display) -> Self {
        Self { path: Vec::new(), field, unknown_name: None, message: cause.to_string() }
    }

    pub(crate) fn unknown_name(field: &'static str, name: &str, cause: impl fmt::Display) -> Self {
        Self { unknown_name: Some(name.into()), ..Self::new(field, cause) }
    }

    /// As seen from the holder of the list that the item is in.
    pub(crate) fn within(mut self, list: &'static str, index: usize, item: impl fmt::Display) -> Self {
        self.path.insert(0, (list, index));
        Self { message: format!("{item}: {}", self.message), ..self }
    }

    pub(crate) fn in_box(self, index: usize, name: &str) -> Self {
        self.within("boxes", index, format_args!("box {name:?}"))
    }
}

impl fmt::Display for InvalidData {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for InvalidData {}

pub(crate) fn refuse<T>(field: &'static str, cause: impl fmt::Display) -> Checked<T> {
    Err(InvalidData::new(field, cause))
}

pub(crate) fn in_field(field: &'static str, checked: Result<(), GeometryError>) -> Checked {
    checked.or_else(|error| refuse(field, format!("in `{field}`, {error}")))
}

pub(crate) fn check_tick_rate(rate: u32) -> Checked {
    match rate {
        1..=FASTEST_TICK_RATE => Ok(()),
        _ => refuse("tick_rate", format!("tick_rate is {rate}, but must be from 1 to {FASTEST_TICK_RATE}")),
    }
}

/// That a field has or is at most so many of what it is named after.
pub(crate) fn check_count(field: &'static str, found: usize, most: usize) -> Checked {
    limits::check(field, found, most).or_else(|cause| refuse(field, cause))
}

pub(crate) fn check_layers(layers: &[Layer]) -> Checked {
    check_count("layers", layers.len(), Layers::MAX_COUNT)?;
    if layers.iter().any(|layer| layer.name.is_empty()) {
        return refuse("layers", "a layer's name cannot be empty");
    }
    let twice = first_repeat(layer_names(layers, Layers::ALL));
    twice.map_or(Ok(()), |index| refuse("layers", format!("there are two layers named {:?}", layers[index].name)))
}

pub(crate) fn undeclared_layer<'a>(
    field: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> InvalidData {
    let cause = format!("the layer {name:?} is not declared in `layers`.{}", suggestion(name, known));
    InvalidData::unknown_name(field, name, cause)
}

pub(crate) fn check_name(name: &str) -> Checked {
    if name.is_empty() { refuse("name", "a name cannot be empty") } else { Ok(()) }
}

/// The index of the first name that is the same as one before it.
pub(crate) fn first_repeat<T: Eq + std::hash::Hash>(mut names: impl Iterator<Item = T>) -> Option<usize> {
    let mut seen = HashSet::with_capacity(names.size_hint().0);
    names.position(|name| !seen.insert(name))
}

pub(crate) fn name_is_taken() -> InvalidData {
    InvalidData::new("name", "another has this name; names must be unique")
}

pub(crate) fn check_placed(placed: &Placed) -> Checked {
    in_field("at", check_point(placed.at))?;
    in_field("shape", placed.shape.check())?;
    in_field("angle", check_number("the angle", placed.angle))
}

pub(crate) fn check_data(data: &Data) -> Checked {
    match data.iter().find(|(_, value)| matches!(value, Value::Float(number) if !number.is_finite())) {
        Some((key, Value::Float(number))) => {
            refuse("data", format!("in `data`, {key:?} is {number}, but must be finite"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_def(def: &BoxDef, layers: &[Layer]) -> Checked {
    check_name(&def.name)?;
    check_placed(&def.placed())?;
    for (field, value) in def.rule_fields() {
        in_field(field, value.check_range())?;
    }
    def.check().or_else(|error| refuse(if def.max_targets == Some(0) { "max_targets" } else { "repeat" }, error))?;
    let in_rules = def.rule_fields().map(|(field, value)| (field, value.layers()));
    for (field, used) in [("src", def.src), ("dst", def.dst)].into_iter().chain(in_rules) {
        if let Some(bit) = used.indices().find(|&bit| bit >= layers.len()) {
            return refuse(field, format!("`{field}` has bit {bit} set, and no such layer is declared"));
        }
    }
    check_data(&def.data)
}

/// The rules that hold between the boxes of one file.
pub(crate) fn check_names_and_attacks<'a>(defs: impl Iterator<Item = &'a BoxDef> + Clone) -> Checked {
    if let Some(index) = first_repeat(defs.clone().map(|def| &def.name)) {
        return Err(name_is_taken().in_box(index, defs.map(|def| &*def.name).nth(index).unwrap_or_default()));
    }
    let mut attacks = HashMap::new();
    for (index, def, attack) in defs.enumerate().filter_map(|(index, def)| Some((index, def, def.attack.as_ref()?))) {
        let first = *attacks.entry(attack).or_insert(def);
        let (field, [own, theirs]) = if first.max_targets != def.max_targets {
            ("max_targets", [def, first].map(|def| or_not_set(def.max_targets)))
        } else if first.effective_repeat() != def.effective_repeat() {
            ("repeat", [def, first].map(|def| or_not_set(def.effective_repeat())))
        } else {
            continue;
        };
        let cause = format!("{field} is {own} here and {theirs} for {:?}", first.name);
        let cause = format!("{cause}, but the boxes of attack {attack:?} must agree on it");
        return Err(InvalidData::new(field, cause).in_box(index, &def.name));
    }
    Ok(())
}

fn or_not_set(value: Option<impl fmt::Debug>) -> String {
    value.map_or_else(|| "not set".into(), |value| format!("{value:?}"))
}
