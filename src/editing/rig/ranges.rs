//! At which distances a clip reaches the dummy.

use std::ops::RangeInclusive;

use super::{DUMMY, SUBJECT};
use crate::collision::{Tested, Tick};
use crate::geometry::{DVec2, Touching};
use crate::level::{ItemKey, Level};
use crate::replay::Replay;

/// On this tick, this box meets a dummy that stands anywhere in the range: measured from pivot to pivot, as both began.
#[derive(Clone, Debug, PartialEq)]
pub struct HitRange {
    pub tick: Tick,
    pub attacker: ItemKey,
    pub distances: RangeInclusive<f32>,
}

/// For the last tick of a rig's level. Hit rules are left aside, since each distance would have a history of its own.
pub fn hit_ranges(replay: &Replay, level: &Level) -> Vec<HitRange> {
    let ([subject, dummy], Some(tick)) = (&level.actors[..], replay.manager().tick()) else { return Vec::new() };
    let in_play = |actor: ItemKey| {
        let tested = replay
            .ids()
            .filter(move |&id| replay.key(id).whole() == actor)
            .filter_map(|id| Some((id, replay.manager().tested(id)?)));
        tested.filter(|(_, tested)| tested.is_placed())
    };
    let now = dummy.def.at.x - subject.def.at.x;
    let pairs = in_play(SUBJECT).flat_map(|attacker| in_play(DUMMY).map(move |(_, receiver)| (attacker, receiver)));
    let range = |((id, attacker), receiver): ((_, Tested), Tested)| {
        let [nearer, further] =
            shifts_that_meet(attacker, receiver).filter(|_| attacker.dst().intersects(receiver.src()))?;
        Some(HitRange { tick, attacker: replay.key(id), distances: now + nearer..=now + further })
    };
    pairs.filter_map(range).collect()
}

/// The least and the most that the receiver can be shifted along x and meet the attacker.
fn shifts_that_meet(attacker: Tested, receiver: Tested) -> Option<[f32; 2]> {
    let (from, to) = (attacker.placed(), receiver.placed());
    let far = f64::from(from.bounds().union(to.bounds()).size().x) + 1.0;
    // It slides in from one side and then from the other, until they touch.
    let first_touch = |side: f64| {
        let beyond = crate::geometry::Placed { at: to.at - DVec2::new(side * far, 0.0).narrow(), ..to.clone() };
        let sweep = beyond.sweep(DVec2::new(-2.0 * side * far, 0.0), &from, Touching::Hits)?;
        Some(((side * far * (1.0 - 2.0 * sweep.fraction) * 100.0).round() / 100.0) as f32)
    };
    let swept =
        if attacker.is_swept() || receiver.is_swept() { (receiver.travel() - attacker.travel()).x as f32 } else { 0.0 };
    Some([first_touch(-1.0)? + swept.min(0.0), first_touch(1.0)? + swept.max(0.0)])
}
