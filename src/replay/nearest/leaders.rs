//! The best few pairs, each at its best single tick.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Pair};
use crate::collision::CollisionManager;
use crate::replay::Closeness;
use crate::replay::study::Rank;

pub(super) struct Leaders {
    entries: BTreeSet<Entry>,
    /// The same, by pair.
    ranks: BTreeMap<Pair, Rank>,
    /// How many are kept.
    room: usize,
    /// Only what comes before this is of interest.
    limit: Option<Entry>,
}

impl Leaders {
    pub fn new(room: usize, limit: Option<Entry>) -> Self {
        Self { entries: BTreeSet::new(), ranks: BTreeMap::new(), room, limit }
    }

    /// The best first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied()
    }

    pub fn has_room_for(&self, entry: Entry) -> bool {
        let worst = self.entries.last().filter(|_| self.entries.len() >= self.room);
        worst.or(self.limit.as_ref()).is_none_or(|&worst| entry < worst)
    }

    /// Takes in the pair as the last pass saw it, if it is good enough.
    pub fn offer(&mut self, manager: &CollisionManager, pair: Pair) {
        let Ok(why) = manager.explain(pair.0, pair.1) else { return };
        let rank = Closeness::of(&why).rank();
        if !self.has_room_for((rank, pair)) || self.ranks.get(&pair).is_some_and(|&known| known <= rank) {
            return;
        }
        if let Some(known) = self.ranks.insert(pair, rank) {
            self.entries.remove(&(known, pair));
        }
        self.entries.insert((rank, pair));
        if self.entries.len() > self.room
            && let Some((_, worst)) = self.entries.pop_last()
        {
            self.ranks.remove(&worst);
        }
    }
}
