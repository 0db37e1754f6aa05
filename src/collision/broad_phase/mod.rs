//! The broad phase: finds the pairs of boxes whose AABBs overlap, and the boxes that a query may meet.
//!
//! It predicts nothing. On every pass it lists the AABBs of the boxes that are awake, with a [`Group`] for each layer class,
//! and compares the groups whose layers match. A group gets a grid only if it is searched, and that grid lasts one pass.
//! The boxes that are asleep have [grids that are kept](StaticBoxes), and queries have [an index of their own](QueryIndex).
//!
//! Classes, grids and sleep change how long a pass takes, and never its events.

// Each module uses only those above it.

// Values.
mod cast;

mod layer_classes;

mod short_masks;

mod ranks;

// Lists and grids of AABBs, and searching them.
mod entry;

mod entries;

mod layout;

mod grid;

mod group;

mod search;

mod list_search;

mod grid_search;

mod query;

// What it keeps of the boxes.
mod sparse_table;

mod owners;

mod proxy_block;

mod proxies;

// The pairs of a pass, and the index for queries.
mod gather;

mod static_boxes;

mod collector;

mod joins;

mod lazy;

mod query_index;

#[cfg(test)]
mod validate;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use arrayvec::ArrayVec;

pub(super) use cast::{AabbCast, QueryCandidate};
pub(crate) use collector::MAX_CONTACTS;
pub(super) use joins::BroadPhaseScratch;
pub(super) use proxies::PairTest;
pub(super) use ranks::Ranks;
pub(super) use sparse_table::SparseTable;

use self::entry::Entry;
use self::gather::Selection;
use self::group::Group;
use self::layer_classes::CLASSES;
use self::proxies::Proxies;
use self::query::query;
use self::query_index::QueryIndex;
use self::static_boxes::StaticBoxes;
use super::pairs::{PairKey, retain_unpredictably};
use super::store::Store;
use crate::geometry::Touching;

#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    /// Clones share them until a box is edited.
    proxies: Arc<Proxies>,
    static_boxes: StaticBoxes,
    /// For queries on the boxes as they are now.
    present: QueryIndex,
    /// For those on the boxes as the last pass saw them.
    tested: QueryIndex,
}

impl BroadPhase {
    pub fn ranks(&self) -> &Ranks {
        &self.proxies.ranks
    }

    pub fn pair_tests(&self) -> &SparseTable<PairTest> {
        &self.proxies.pair_tests
    }

    /// False if every candidate pair is sure to be a contact.
    pub fn needs_full_tests(&self) -> bool {
        self.proxies.full_tests > 0
    }

    /// False if no attacker has hit rules.
    pub fn may_have_rules(&self) -> bool {
        self.proxies.has_rules
    }

    /// Takes in the boxes that were created or edited. If ranks change, so do the last pass's `contacts`.
    pub fn update_proxies(&mut self, store: &Store, contacts: &mut [PairKey]) {
        if store.edited().len() == 0 {
            return;
        }
        let proxies = Arc::make_mut(&mut self.proxies);
        if proxies.ranks.has_many_gaps() {
            proxies.ranks.close_gaps([contacts, &mut self.static_boxes.pairs]);
        }
        proxies.make_room(store);
        for (slot, form, change) in store.changes() {
            proxies.update(store, slot, form, change);
        }
        proxies.finish_updates(store);
    }

    /// Commits the moves, and fills `pairs` with those whose AABBs overlap, in any order and with some repeats.
    /// `contacts` are the last pass's.
    pub fn find_pairs(
        &mut self,
        store: &mut Store,
        touching: Touching,
        contacts: &[PairKey],
        scratch: &mut BroadPhaseScratch,
        pairs: &mut Vec<PairKey>,
    ) {
        self.present.clear();
        self.tested.clear();
        let activity = store.commit_moves();
        if self.static_boxes.update(store, &self.proxies.ranks, activity) {
            self.static_boxes.rebuild(store, &self.proxies, contacts);
            if activity.idle > 2 * (activity.awake - activity.idle) {
                // It would keep the memory of a whole level that has fallen asleep.
                *scratch = BroadPhaseScratch::default();
            }
        }
        pairs.clone_from(&self.static_boxes.pairs);
        joins::find_pairs(store, &self.proxies, &self.static_boxes, touching, scratch, pairs);
    }

    pub fn drop_pairs_of_one_owner(&self, pairs: &mut Vec<PairKey>) {
        if self.proxies.has_owners() {
            retain_unpredictably(pairs, |pair| !self.proxies.have_one_owner(self.proxies.ranks.slots(pair)));
        }
    }

    /// If not, [`note_set`](Self::note_set) has nothing to do.
    #[inline(always)]
    pub fn is_queried(&self) -> bool {
        self.present.is_in_use()
    }

    /// To be called whenever a box has been created or set.
    #[inline]
    pub fn note_set(&mut self, slot: u32, store: &Store) {
        if self.is_queried() {
            self.present.note_set(slot, store, &self.proxies);
        }
    }

    /// Visits, maybe more than once, each box that the cast may meet, as the boxes are now. `visit` returns how much of the
    /// cast's move, from 0 to 1, is still of interest.
    pub fn query(&self, store: &Store, cast: AabbCast, visit: &mut dyn FnMut(QueryCandidate) -> f32) {
        let mut groups = self.static_groups(cast);
        let static_groups = groups.len();
        self.present.add_groups(store, &self.proxies, Selection::Present, cast.masks, &mut groups);
        let any_has_woken = self.static_boxes.has_any_woken(store);
        let is_up_to_date = self.present.is_up_to_date();
        query(
            &groups,
            cast,
            #[inline(always)]
            |index, Entry { aabb, key }| {
                let is_static = index < static_groups;
                if is_static && any_has_woken && !store.is_static(key.slot()) {
                    return 1.0;
                }
                let is_exact = key.is_exact() && groups[index].is_uniform && (is_static || is_up_to_date);
                visit(QueryCandidate { id: store.id(key.slot()), exact_aabb: is_exact.then_some(aabb) })
            },
        );
    }

    /// Visits, maybe more than once, the slot of each box that the cast may meet, as the last pass saw the boxes.
    pub fn query_tested(&self, store: &Store, cast: AabbCast, visit: &mut dyn FnMut(u32)) {
        let mut groups = self.static_groups(cast);
        self.tested.add_groups(store, &self.proxies, Selection::Tested, cast.masks, &mut groups);
        query_slots(&groups, cast, visit);
    }

    /// The same for the boxes that are asleep, and some that have woken.
    #[cfg(any(test, feature = "cli"))]
    pub fn query_static(&self, cast: AabbCast, visit: &mut dyn FnMut(u32)) {
        query_slots(&self.static_groups(cast), cast, visit);
    }

    /// To be called when boxes have woken without being set.
    pub fn forget_queries(&mut self) {
        self.present.clear();
    }

    /// It has room for those of a [`QueryIndex`] too.
    #[inline(always)]
    fn static_groups(&self, cast: AabbCast) -> ArrayVec<&Group, { 2 * CLASSES + 2 }> {
        let mut groups = ArrayVec::new();
        groups.extend(self.static_boxes.groups.iter().filter(|group| cast.masks.interacts(group.masks)));
        groups
    }
}

fn query_slots(groups: &[&Group], cast: AabbCast, visit: &mut dyn FnMut(u32)) {
    query(groups, cast, |_, entry| {
        visit(entry.key.slot());
        1.0
    });
}
