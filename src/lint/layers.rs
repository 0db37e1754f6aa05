//! Boxes and layers that can take part in no hit.

use super::{Kind, Problem};
use crate::collision::{BoxDef, Layers};
use crate::level::Level;
use crate::text::{count, printable};

/// Boxes of one side never hit each other.
#[derive(Clone, Copy, PartialEq)]
enum Side<'a> {
    Owner(&'a str),
    Alone(usize),
}

impl<'a> Side<'a> {
    fn of(index: usize, def: &'a BoxDef) -> Self {
        def.owner.as_deref().map_or(Self::Alone(index), Self::Owner)
    }
}

/// Which sides use a layer in one way.
#[derive(Clone, Copy, PartialEq)]
enum Users<'a> {
    None,
    One(Side<'a>),
    Several,
}

fn users(level: &Level, layers: fn(&BoxDef) -> Layers) -> [Users<'_>; Layers::MOST] {
    let mut users = [Users::None; Layers::MOST];
    for (index, item) in level.boxes.iter().enumerate() {
        let own = Users::One(Side::of(index, &item.def));
        for layer in layers(&item.def).indices() {
            users[layer] = if users[layer] == Users::None || users[layer] == own { own } else { Users::Several };
        }
    }
    users
}

pub(super) fn check(level: &Level) -> Vec<Problem> {
    let (on, hitting) = (users(level, |def| def.src), users(level, |def| def.dst));
    let mut problems = Vec::new();
    for (layer, declared) in level.settings.layers.iter().enumerate().filter(|&(layer, _)| on[layer] == Users::None) {
        let boxes: Vec<_> = (0..level.boxes.len()).filter(|&index| level.boxes[index].def.dst.has(layer)).collect();
        let name = &declared.name;
        let nobody = |who: &str| format!("{who} the layer {name:?}, and no box is on it. Add it to the src of a box.");
        let (kind, message) = match boxes[..] {
            [] => (Kind::UnusedLayer, format!("The layer {name:?} is not used. Put a box on it, or remove it.")),
            [only] => (Kind::NobodyOnLayer, nobody(&format!("{} hits", printable(&level.boxes[only].def.name)))),
            _ => (Kind::NobodyOnLayer, nobody(&format!("{} hit", count(boxes.len(), "box")))),
        };
        problems.push(Problem { kind, message, boxes, tick: None });
    }
    for (index, def) in level.boxes.iter().map(|item| &item.def).enumerate() {
        let by_others = |users: Users| users != Users::None && users != Users::One(Side::of(index, def));
        if def.dst.indices().any(|layer| by_others(on[layer]))
            || def.src.indices().any(|layer| by_others(hitting[layer]))
        {
            continue;
        }
        let remedy = match (def.src | def.dst).is_empty() {
            true => "Give it a layer to be on (src) or to hit (dst).",
            false => "No box that it may meet is on its dst or hits its src; change its layers or theirs.",
        };
        let message = format!("{} can hit nothing and be hit by nothing. {remedy}", printable(&def.name));
        problems.push(Problem { kind: Kind::InertBox, message, boxes: vec![index], tick: None });
    }
    problems
}
