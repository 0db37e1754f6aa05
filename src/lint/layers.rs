//! Boxes and layers that can take part in no hit.

use super::users::Users;
use super::{Kind, Problem};
use crate::level::Level;
use crate::text::{count, printable};

pub(super) fn check(level: &Level) -> Vec<Problem> {
    let (on, hitting) = (Users::new(level, |item| item.def.src), Users::new(level, |item| item.def.dst));
    let mut problems = Vec::new();
    for (layer, declared) in level.settings.layers.iter().enumerate().filter(|&(layer, _)| !on.has_any(layer)) {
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
        if on.partner(index, def.dst).or(hitting.partner(index, def.src)).is_some() {
            continue;
        }
        let remedy = match (def.src | def.dst).is_empty() {
            true => "Give it a layer to be on (src) or to hit (dst).",
            false => "Match its layers to another box's.",
        };
        let message = format!("{} can hit nothing and be hit by nothing. {remedy}", printable(&def.name));
        problems.push(Problem { kind: Kind::InertBox, message, boxes: vec![index], tick: None });
    }
    problems
}
