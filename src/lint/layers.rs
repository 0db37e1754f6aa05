//! Boxes and layers that can take part in no hit.

use super::users::Users;
use super::{Kind, Problem};
use crate::level::Level;
use crate::text::{count, printable};

pub(super) fn unused(layer: &str) -> Problem {
    let message = format!("The layer {layer:?} is not used. Put a box on it, or remove it.");
    Problem { kind: Kind::UnusedLayer, message, boxes: Vec::new(), tick: None }
}

/// The layers past the first `own` come from characters, and are not the level's to remove.
pub(super) fn check(level: &Level, own: usize) -> Vec<Problem> {
    let (on, hitting) =
        (Users::new(level, |item| item.layers_ever()[0]), Users::new(level, |item| item.layers_ever()[1]));
    let mut problems = Vec::new();
    for (layer, declared) in level.settings.layers.iter().enumerate().filter(|&(layer, _)| !on.has_any(layer)) {
        let boxes: Vec<_> =
            (0..level.boxes.len()).filter(|&index| level.boxes[index].layers_ever()[1].has(layer)).collect();
        let name = &declared.name;
        let nobody = |who: &str| format!("{who} the layer {name:?}, and no box is on it. Add it to the src of a box.");
        let message = match boxes[..] {
            [] => {
                problems.extend((layer < own).then(|| unused(name)));
                continue;
            }
            [only] => nobody(&format!("{} hits", printable(&level.boxes[only].def.name))),
            _ => nobody(&format!("{} hit", count(boxes.len(), "box"))),
        };
        problems.push(Problem { kind: Kind::NobodyOnLayer, message, boxes, tick: None });
    }
    for (index, item) in level.boxes.iter().enumerate() {
        let (def, [src, dst]) = (&item.def, item.layers_ever());
        if on.partner(index, dst).or(hitting.partner(index, src)).is_some() {
            continue;
        }
        let remedy = match (src | dst).is_empty() {
            true => "Give it a layer to be on (src) or to hit (dst).",
            false => "Match its layers to another box's.",
        };
        let message = format!("{} can hit nothing and be hit by nothing. {remedy}", printable(&def.name));
        problems.push(Problem { kind: Kind::InertBox, message, boxes: vec![index], tick: None });
    }
    problems
}
