//! The nearest misses of one tick, by branch and bound: each attacker searches a hierarchy of the receivers.

use super::leaders::Leaders;
use super::{RankedPair, Sides};
use crate::collision::{BoxId, Bvh, BvhVolume, CollisionManager, TestedBox, Tick};
use crate::replay::Outcome;
use crate::replay::approach::Rank;

/// Offers `leaders` every unwatched miss of the manager's last pass that they may have room for. It may leave out a pair
/// that is nearer on one of the `rivals`, which are other ticks of the run.
pub(super) fn search(
    manager: &CollisionManager,
    rivals: [Option<&CollisionManager>; 2],
    sides: &Sides,
    leaders: &mut Leaders,
) {
    let describe = |&id: &BoxId| {
        let tested = manager.tested(id)?;
        Some((
            BoxStatus::of(tested),
            BvhVolume::of(tested).compared_with(tested, rivals.map(|rival| rival?.tested(id))),
        ))
    };
    let attackers: Vec<_> = sides.attackers.iter().filter_map(describe).collect();
    let receivers: Vec<_> = sides.receivers.iter().filter_map(describe).collect();
    let tick = manager.tick().unwrap_or_default();
    for status in [BoxStatus::InPlay, BoxStatus::Disabled, BoxStatus::Nowhere] {
        let mut alike: Vec<_> = receivers.iter().filter(|(its, _)| *its == status).map(|&(_, one)| one).collect();
        let Some(bvh) = Bvh::new(&mut alike) else { continue };
        let mut queue = Vec::new();
        for (own, attacker) in &attackers {
            let query = AttackerSearch { manager, sides, attacker, statuses: [*own, status], tick };
            queue.push((query.bound(&bvh.volume), query));
        }
        // The most promising attackers go first, and leave the others nothing to search.
        queue.sort_unstable_by_key(|&(bound, _)| bound);
        for (bound, query) in queue {
            query.descend(&bvh, bound, leaders);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum BoxStatus {
    InPlay,
    Disabled,
    /// Destroyed, or not placed.
    Nowhere,
}

impl BoxStatus {
    fn of(tested: TestedBox) -> Self {
        match (tested.has_place(), tested.is_enabled()) {
            (true, true) => Self::InPlay,
            (true, false) => Self::Disabled,
            (false, _) => Self::Nowhere,
        }
    }
}

/// One attacker's search among receivers of one status.
struct AttackerSearch<'a> {
    manager: &'a CollisionManager,
    sides: &'a Sides,
    attacker: &'a BvhVolume<'a>,
    /// The attacker's and the receivers'.
    statuses: [BoxStatus; 2],
    tick: Tick,
}

impl AttackerSearch<'_> {
    /// `bound` is that of the node.
    fn descend(&self, node: &Bvh, bound: RankedPair, leaders: &mut Leaders) {
        if !leaders.has_room_for(bound) || self.attacker.is_nearer_on_another_tick(&node.volume) {
            return;
        }
        let Some(halves) = &node.halves else {
            if !self.sides.watched.contains(&bound.1) {
                leaders.offer(self.manager, bound.1);
            }
            return;
        };
        let mut halves = halves.each_ref().map(|half| (self.bound(&half.volume), half));
        halves.sort_unstable_by_key(|&(bound, _)| bound);
        for (bound, half) in halves {
            self.descend(half, bound, leaders);
        }
    }

    /// No miss of the attacker at one of the receivers comes before this.
    fn bound(&self, receivers: &BvhVolume) -> RankedPair {
        let Self { attacker, statuses, tick, .. } = *self;
        let have_places = !statuses.contains(&BoxStatus::Nowhere);
        let are_apart = have_places && !attacker.may_meet(receivers);
        let layers_differ = !attacker.may_hit(receivers);
        let [own, theirs] = statuses.map(|status| status != BoxStatus::InPlay);
        let faults = [own, theirs, attacker.has_owner_of(receivers), layers_differ, are_apart];
        let gap = match (have_places, are_apart) {
            (false, _) => f32::INFINITY,
            (true, true) => attacker.least_gap(receivers),
            (true, false) => 0.0,
        };
        let rank = Rank {
            outcome: Outcome::Miss,
            faults: faults.into_iter().filter(|&fault| fault).count().max(1),
            layers_unrelated: layers_differ && !receivers.may_hit(attacker),
            gap_bits: gap.to_bits(),
            tick,
        };
        (rank, (attacker.first, receivers.first))
    }
}
