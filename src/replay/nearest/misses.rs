//! The nearest misses of one tick, by branch and bound: each attacker searches a hierarchy of the receivers.

use super::leaders::Leaders;
use super::{Entry, Sides};
use crate::collision::{BoxId, Bvh, CollisionManager, Group, Tested, Tick};
use crate::replay::Outcome;
use crate::replay::study::Rank;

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
        Some((Standing::of(tested), Group::of(tested).compared_with(tested, rivals.map(|rival| rival?.tested(id)))))
    };
    let attackers: Vec<_> = sides.attackers.iter().filter_map(describe).collect();
    let receivers: Vec<_> = sides.receivers.iter().filter_map(describe).collect();
    let tick = manager.tick().unwrap_or_default();
    for standing in [Standing::InPlay, Standing::Disabled, Standing::Nowhere] {
        let mut alike: Vec<_> = receivers.iter().filter(|(its, _)| *its == standing).map(|&(_, one)| one).collect();
        let Some(bvh) = Bvh::new(&mut alike) else { continue };
        let mut queue = Vec::new();
        for (own, attacker) in &attackers {
            let query = Query { manager, sides, attacker, standings: [*own, standing], tick };
            queue.push((query.bound(&bvh.group), query));
        }
        // The most promising attackers go first, and leave the others nothing to search.
        queue.sort_unstable_by_key(|&(bound, _)| bound);
        for (bound, query) in queue {
            query.descend(&bvh, bound, leaders);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    InPlay,
    Disabled,
    /// Destroyed, or not placed.
    Nowhere,
}

impl Standing {
    fn of(tested: Tested) -> Self {
        match (tested.has_place(), tested.is_enabled()) {
            (true, true) => Self::InPlay,
            (true, false) => Self::Disabled,
            (false, _) => Self::Nowhere,
        }
    }
}

/// One attacker's search among receivers of one standing.
struct Query<'a> {
    manager: &'a CollisionManager,
    sides: &'a Sides,
    attacker: &'a Group<'a>,
    /// The attacker's and the receivers'.
    standings: [Standing; 2],
    tick: Tick,
}

impl Query<'_> {
    /// `bound` is that of the node.
    fn descend(&self, node: &Bvh, bound: Entry, leaders: &mut Leaders) {
        if !leaders.has_room_for(bound) || self.attacker.is_nearer_on_another_tick(&node.group) {
            return;
        }
        let Some(halves) = &node.halves else {
            if !self.sides.watched.contains(&bound.1) {
                leaders.offer(self.manager, bound.1);
            }
            return;
        };
        let mut halves = halves.each_ref().map(|half| (self.bound(&half.group), half));
        halves.sort_unstable_by_key(|&(bound, _)| bound);
        for (bound, half) in halves {
            self.descend(half, bound, leaders);
        }
    }

    /// No miss of the attacker at one of the receivers comes before this.
    fn bound(&self, receivers: &Group) -> Entry {
        let Self { attacker, standings, tick, .. } = *self;
        let have_places = !standings.contains(&Standing::Nowhere);
        let are_apart = have_places && !attacker.may_meet(receivers);
        let layers_differ = !attacker.may_hit(receivers);
        let [own, theirs] = standings.map(|standing| standing != Standing::InPlay);
        let faults = [own, theirs, attacker.has_owner_of(receivers), layers_differ, are_apart];
        let gap = match (have_places, are_apart) {
            (false, _) => f32::INFINITY,
            (true, true) => attacker.least_gap(receivers),
            (true, false) => 0.0,
        };
        let rank = Rank {
            outcome: Outcome::Miss,
            faults: faults.into_iter().filter(|&fault| fault).count().max(1),
            strangers: layers_differ && !receivers.may_hit(attacker),
            gap_bits: gap.to_bits(),
            tick,
        };
        (rank, (attacker.first, receivers.first))
    }
}
