//! Characters, and actors that do not fit their level.

use std::collections::HashSet;

use super::{Kind, Problem};
use crate::character::Character;
use crate::collision::Layers;
use crate::level::Level;
use crate::text::printable;

pub(super) fn check(level: &Level) -> Vec<Problem> {
    let (mut problems, mut paths, mut first_box) = (Vec::new(), HashSet::new(), level.boxes.len());
    for (index, actor) in level.actors.iter().enumerate() {
        let boxes = first_box..first_box + actor.character.boxes.len();
        first_box = boxes.end;
        let mut add =
            |kind, message| problems.push(Problem { kind, message, boxes: boxes.clone().collect(), tick: None });
        // A file that loads has none, but an edit of an open character can make one.
        if let Err(error) = actor.check(index).and(actor.check_references(index, &level.settings)) {
            add(Kind::BrokenReference, error.message);
        }
        let (own, theirs) = (level.settings.tick_rate, actor.character.tick_rate);
        if own != theirs && paths.insert(&actor.path) {
            let cause =
                format!("{} is timed for {theirs} ticks a second, and the level runs at {own}", printable(&actor.path));
            add(Kind::TickRate, format!("{cause}. Give both the same tick_rate."));
        }
    }
    problems
}

pub(crate) fn check_character(character: &Character) -> Vec<Problem> {
    let frames = character.clips.iter().flat_map(|clip| &clip.frames);
    let placed: HashSet<_> = frames.flat_map(|frame| &frame.boxes).map(|item| item.index).collect();
    let of_boxes = character.boxes.iter().enumerate().filter_map(|(index, item)| {
        let name = printable(&item.def.name);
        let (kind, message) = match (item.def.src | item.def.dst).is_empty() {
            true => (Kind::InertBox, format!("{name} can hit nothing and be hit by nothing. Give it a layer.")),
            false if !placed.contains(&index) => {
                (Kind::UnplacedBox, format!("No frame places {name}. Place it, or remove it."))
            }
            false => return None,
        };
        Some(Problem { kind, message, boxes: vec![index], tick: None })
    });
    let used: Layers = character.boxes.iter().map(|item| item.def.src | item.def.dst).collect();
    let unused =
        character.layers.iter().enumerate().filter(|&(index, _)| !used.has(index) && !character.boxes.is_empty());
    of_boxes.chain(unused.map(|(_, layer)| super::layers::unused(&layer.name))).collect()
}
