//! Hitstop that never ends: a frozen box stays in contact, so it hits again, so it freezes again.

use super::users::Users;
use super::{Kind, Problem};
use crate::collision::{Layers, Repeat};
use crate::level::{Action, Level, LevelBox};
use crate::text::printable;

pub(super) fn check(level: &Level) -> Vec<Problem> {
    let relentless = |item: &LevelBox| !ends_contact(&item.role.on_hit) && item.def.effective_repeat().is_none();
    // A frozen attack's cooldown stands still, so `Every(1)` is only relentless for the box that it hits.
    let every_tick = |item: &LevelBox| !ends_contact(&item.role.on_hit) && item.def.repeat == Some(Repeat::Every(1));
    let attackers =
        Users::new(level, |item| if relentless(item) || every_tick(item) { item.def.dst } else { Layers::NONE });
    let victims =
        Users::new(level, |item| if ends_contact(&item.role.on_collide) { Layers::NONE } else { item.def.src });

    let name = |index: usize| printable(&level.boxes[index].def.name);
    let problem = |(index, item): (usize, &LevelBox)| {
        let (message, boxes) =
            if freezes(&item.role.on_hit) && relentless(item) && victims.partner(index, item.def.dst).is_some() {
                let cause = format!("{} freezes itself when it hits, and it hits on every tick", name(index));
                (format!("{cause}, so it never moves again. Set its repeat to Once or Every(n)."), vec![index])
            } else if freezes(&item.role.on_collide) && !ends_contact(&item.role.on_collide) {
                let attacker = attackers.partner(index, item.def.src)?;
                let cause =
                    format!("{} freezes itself when it is hit, and {} hits on every tick", name(index), name(attacker));
                (format!("{cause}. Set the repeat of {} to Once or Every(n).", name(attacker)), vec![attacker, index])
            } else {
                return None;
            };
        Some(Problem { kind: Kind::EndlessFreeze, message, boxes, tick: None })
    };
    level.boxes.iter().enumerate().filter_map(problem).collect()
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
