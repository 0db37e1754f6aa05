//! The best few pairs, each at its best single tick.

use std::collections::{BTreeMap, BTreeSet};

use super::{BoxPair, RankedPair};
use crate::collision::CollisionManager;
use crate::replay::Approach;
use crate::replay::approach::Rank;

pub(super) struct Leaders {
    entries: BTreeSet<RankedPair>,
    /// The same, by pair.
    ranks: BTreeMap<BoxPair, Rank>,
    /// How many are kept.
    capacity: usize,
    /// Only what comes before this is of interest.
    limit: Option<RankedPair>,
}

impl Leaders {
    pub fn new(capacity: usize, limit: Option<RankedPair>) -> Self {
        Self { entries: BTreeSet::new(), ranks: BTreeMap::new(), capacity, limit }
    }

    /// The best first.
    pub fn entries(&self) -> impl Iterator<Item = RankedPair> {
        self.entries.iter().copied()
    }

    pub fn has_room_for(&self, entry: RankedPair) -> bool {
        let worst = self.entries.last().filter(|_| self.entries.len() >= self.capacity);
        worst.or(self.limit.as_ref()).is_none_or(|&worst| entry < worst)
    }

    /// Takes in the pair as the last pass saw it, if it is good enough.
    pub fn offer(&mut self, manager: &CollisionManager, pair: BoxPair) {
        let Ok(why) = manager.explain(pair.0, pair.1) else { return };
        let rank = Approach::of(&why).rank();
        if !self.has_room_for((rank, pair)) || self.ranks.get(&pair).is_some_and(|&known| known <= rank) {
            return;
        }
        if let Some(known) = self.ranks.insert(pair, rank) {
            self.entries.remove(&(known, pair));
        }
        self.entries.insert((rank, pair));
        if self.entries.len() > self.capacity
            && let Some((_, worst)) = self.entries.pop_last()
        {
            self.ranks.remove(&worst);
        }
    }
}
