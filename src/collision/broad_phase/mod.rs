//! The broad phase: finds the pairs of boxes whose AABBs overlap, and the boxes that a query may meet.
//!
//! It predicts nothing. On every pass it lists the AABBs of the boxes that are awake, with a [`Group`] for each layer class,
//! and compares the groups whose layers match. A group gets a grid only if it is searched, and that grid lasts one pass.
//! The boxes that are asleep have [grids that are kept](StaticBoxes), and queries have [an index of their own](QueryIndex).
//!
//! Classes, grids and sleep change how long a pass takes, and never its events.

// Each module uses only those above it.
mod cast;

mod layer_classes;

mod ranks;

mod entries;

mod layout;

mod grid;

mod group;

mod search;

mod proxy_block;

mod proxies;

mod gather;

mod static_boxes;

mod joins;

mod lazy;

mod query_index;

#[cfg(test)]
mod validate;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::dispatch;

pub(super) use cast::{AabbCast, QueryCandidate};
pub(super) use joins::BroadPhaseScratch;
pub(crate) use joins::MAX_CONTACTS;
pub(super) use proxies::PairTest;
pub(super) use ranks::Ranks;

use self::gather::Selection;
use self::group::Group;
use self::proxies::Proxies;
use self::query_index::QueryIndex;
use self::static_boxes::StaticBoxes;
use super::BoxId;
use super::body::Body;
use super::lanes::level;
use super::pairs::PairKey;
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

    /// Indexed by slot.
    pub fn pair_tests(&self) -> &[PairTest] {
        &self.proxies.pair_tests
    }

    /// False if every candidate pair is sure to be a hit.
    pub fn needs_narrow_phase(&self) -> bool {
        self.proxies.tested_further > 0
    }

    /// Commits the bodies that were created or edited. It shows `visit` each that has more than another shape or pose, as it
    /// was and as it is. If ranks change, so do the last pass's `contacts`.
    pub fn update_bodies(
        &mut self,
        store: &mut Store,
        contacts: &mut [PairKey],
        mut visit: impl FnMut(BoxId, Option<&Body>, &Body),
    ) {
        if store.edited().is_empty() {
            return;
        }
        let proxies = Arc::make_mut(&mut self.proxies);
        if proxies.ranks.has_many_gaps() {
            proxies.ranks.close_gaps([contacts, &mut self.static_boxes.pairs]);
        }
        proxies.make_room(store);
        store.commit_bodies(|id, before, body| {
            let redefined = before.is_none_or(|before| !body.differs_only_in_form(before));
            proxies.update(id, before.is_none(), redefined, body);
            if redefined {
                visit(id, before, body);
            }
        });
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
        let mut max_fraction = 1.0;
        let any_has_woken = self.static_boxes.has_any_woken(store);
        for group in self.static_groups(cast) {
            search(group, cast, &mut max_fraction, &mut |slot, exact_aabb| {
                let is_current = !any_has_woken || store.is_static(slot);
                if is_current { visit(QueryCandidate { id: store.id(slot), exact_aabb }) } else { 1.0 }
            });
        }
        let is_up_to_date = self.present.is_up_to_date();
        self.present.visit_groups(store, &self.proxies, Selection::Present, cast.masks, |group| {
            search(group, cast, &mut max_fraction, &mut |slot, exact_aabb| {
                visit(QueryCandidate { id: store.id(slot), exact_aabb: exact_aabb.filter(|_| is_up_to_date) })
            });
        });
    }

    /// Visits, maybe more than once, the slot of each box that the cast may meet, as the last pass saw the boxes.
    pub fn query_tested(&self, store: &Store, cast: AabbCast, visit: &mut dyn FnMut(u32)) {
        self.query_static(cast, visit);
        self.tested.visit_groups(store, &self.proxies, Selection::Tested, cast.masks, |group| {
            search_whole_move(group, cast, visit);
        });
    }

    /// The same for the boxes that are asleep, and some that have woken.
    pub fn query_static(&self, cast: AabbCast, visit: &mut dyn FnMut(u32)) {
        for group in self.static_groups(cast) {
            search_whole_move(group, cast, visit);
        }
    }

    fn static_groups(&self, cast: AabbCast) -> impl Iterator<Item = &Group> {
        self.static_boxes.groups.iter().filter(move |group| cast.masks.interacts(group.masks))
    }
}

fn search_whole_move(group: &Group, cast: AabbCast, visit: &mut dyn FnMut(u32)) {
    search(group, cast, &mut 1.0, &mut |slot, _| {
        visit(slot);
        1.0
    });
}

fn search(
    group: &Group,
    cast: AabbCast,
    max_fraction: &mut f32,
    visit: &mut dyn FnMut(u32, Option<crate::geometry::Bounds>) -> f32,
) {
    let mut strip = cast.strip();
    dispatch!(level(), simd => group.query(simd, cast, max_fraction, #[inline(always)] |entry, max_fraction| {
        if strip.may_meet(entry.aabb) {
            let fraction = visit(entry.key.slot(), (group.is_uniform && entry.key.is_exact()).then_some(entry.aabb));
            if fraction < *max_fraction {
                *max_fraction = fraction;
                strip.aabb = cast.between(0.0, fraction);
            }
        }
    }));
}
