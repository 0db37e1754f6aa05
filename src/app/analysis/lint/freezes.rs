//! Hitstop that never ends: a frozen box stays in contact, so it hits again, so it freezes again.

use super::problem::{Kind, Problem};
use super::users::LayerUsers;
use crate::collision::{Layers, Repeat};
use crate::level::{Action, Level, LevelBox};
use crate::support::text::printable;

pub(super) fn check(level: &Level) -> Vec<Problem> {
    let always_hits = |item: &LevelBox| !ends_contact(&item.role.on_hit) && item.def.effective_repeat().is_none();
    // A frozen attack's cooldown stands still, so `Every(1)` can only keep the box that it hits frozen.
    let every_tick = |item: &LevelBox| !ends_contact(&item.role.on_hit) && item.def.repeat == Some(Repeat::Every(1));
    let attackers =
        LayerUsers::new(level, |item| if always_hits(item) || every_tick(item) { item.def.dst } else { Layers::NONE });
    let victims =
        LayerUsers::new(level, |item| if ends_contact(&item.role.on_collide) { Layers::NONE } else { item.def.src });

    let mut problems = Vec::new();
    let mut add = |message, boxes| problems.push(Problem { kind: Kind::EndlessFreeze, message, boxes, tick: None });
    let name = |index: usize| printable(&level.boxes[index].def.name);
    for (index, item) in level.boxes.iter().enumerate() {
        if freezes(&item.role.on_hit) && always_hits(item) && victims.partner(index, item.def.dst).is_some() {
            let cause = format!("{} freezes itself when it hits, and it hits on every tick", name(index));
            add(format!("{cause}, so it never moves again. Set its repeat to Once or Every(n)."), vec![index]);
        } else if freezes(&item.role.on_collide)
            && !ends_contact(&item.role.on_collide)
            && let Some(attacker) = attackers.partner(index, item.def.src)
        {
            let cause =
                format!("{} freezes itself when it is hit, and {} hits on every tick", name(index), name(attacker));
            add(format!("{cause}. Set the repeat of {} to Once or Every(n).", name(attacker)), vec![attacker, index]);
        }
    }
    problems
}

/// The last `Freeze` replaces any before it.
fn freezes(reaction: &[Action]) -> bool {
    reaction.iter().rfind(|action| matches!(action, Action::Freeze(_))).is_some_and(|last| *last != Action::Freeze(0))
}

fn ends_contact(reaction: &[Action]) -> bool {
    reaction.iter().any(|action| {
        matches!(
            action,
            Action::Destroy
                | Action::Disable
                | Action::DisableBox(_)
                | Action::Play(_)
                | Action::Teleport(_)
                | Action::MoveTo(_)
        )
    })
}
