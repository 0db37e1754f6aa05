//! The boxes that are asleep. Their grids are only searched, and the contacts among them are kept, so they cost a pass nothing.
//!
//! A box that wakes keeps its entry, which searches skip.

use std::sync::Arc;

use super::gather::{Selection, gather};
use super::grid::BuildScratch;
use super::group::Group;
use super::layout::Searchers;
use super::proxies::Proxies;
use super::ranks::Ranks;
use crate::collision::pairs::PairKey;
use crate::collision::store::{Activity, Store};

/// A rebuild waits until idle boxes have cost this many times as many visits as it has boxes.
const PATIENCE: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct StaticBoxes {
    pub groups: Arc<Vec<Group>>,
    /// The contacts between two static boxes, sorted.
    pub pairs: Vec<PairKey>,
    /// How many boxes have an entry.
    entered: usize,
    /// How many of those were still asleep on the last pass.
    sleepers: usize,
    /// The boxes that a rebuild would have spared a pass, summed over the passes since the last.
    waste: usize,
}

impl StaticBoxes {
    /// If not, no entry needs skipping.
    #[inline]
    pub fn has_any_woken(&self, store: &Store) -> bool {
        store.sleepers() < self.entered
    }

    /// Drops the pairs of boxes that have woken, and says whether a rebuild is due.
    pub fn update(&mut self, store: &Store, ranks: &Ranks, Activity { awake, idle }: Activity) -> bool {
        if store.sleepers() < self.sleepers {
            self.sleepers = store.sleepers();
            self.pairs.retain(|&pair| is_static(pair, store, ranks));
        }
        if 8 * idle > awake {
            self.waste += idle;
        }
        if 2 * self.sleepers < self.entered {
            self.waste += self.entered - self.sleepers;
        }
        self.waste > PATIENCE * self.sleepers + awake
    }

    /// Puts every idle box to sleep. `contacts` are the last pass's.
    pub fn rebuild(&mut self, store: &mut Store, proxies: &Proxies, contacts: &[PairKey]) {
        store.put_idle_boxes_to_sleep();
        let mut scratch = BuildScratch::default();
        let mut groups = Vec::new();
        for &class in proxies.classes.in_use() {
            let mut group = Group::default();
            gather(store, proxies, Selection::Static, class, &mut group);
            if group.list.len() > 0 {
                group.index(Searchers::default(), &mut scratch);
                group.keep_only_grids();
                groups.push(group);
            }
        }
        let pairs = contacts.iter().copied().filter(|&pair| is_static(pair, store, &proxies.ranks)).collect();
        *self = Self { groups: groups.into(), pairs, entered: store.sleepers(), sleepers: store.sleepers(), waste: 0 };
    }
}

fn is_static(pair: PairKey, store: &Store, ranks: &Ranks) -> bool {
    ranks.slots(pair).into_iter().all(|slot| store.is_static(slot))
}
