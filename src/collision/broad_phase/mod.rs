//! The broad phase: finds the pairs of boxes whose AABBs overlap, and the boxes that a query may meet.
//!
//! Each box has a [`Proxy`]. A box in play is in one of three tiers, and each tier has its own [`GridSet`].
//!
//! - *Static* boxes are asleep: they have not been set for some passes. Their grids are only searched, and the contacts
//!   among them are kept, so they cost a pass nothing.
//! - *Cached* boxes have *fat bounds*, which hold their AABB for some ticks of their present move. The pairs whose fat
//!   bounds overlap are cached in a sorted list, so most passes search for nothing and only test that list.
//! - *Uncached* boxes are new or edited, or have left their fat bounds. Their grids are rebuilt and searched on every pass.
//!
//! A pass calls, in this order:
//!
//! 1. [`update_bodies`](BroadPhase::update_bodies), which refreshes the proxies of new and edited boxes.
//! 2. [`update_moves`](BroadPhase::update_moves), which computes AABBs and finds the boxes that have become uncached.
//! 3. [`find_pairs`](BroadPhase::find_pairs), which rebuilds any tier that is due, tests the cached pairs, and merges
//!    in the pairs of the uncached boxes.
//!
//! No grid is ever updated in place. A box that leaves a tier keeps its entry there, and searches skip it. A tier is
//! rebuilt whole once putting that off has cost as much as the rebuild would. Tiers and fat bounds change how long a
//! pass takes, and never its events.
//!
//! A box is known by its *rank*: its place in creation order, with few gaps. Unlike slots, ranks sort as events do, so a
//! sorted list of [`PairKey`]s is already in event order.

// Each module uses only those above it.
mod cast;

mod layer_classes;

mod proxy;

mod lookahead;

mod columns;

mod grid;

mod grid_set;

mod pair_keys;

mod rebuild;

mod dirty_boxes;

#[cfg(test)]
mod validate;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

pub(super) use cast::{AabbCast, QueryCandidate};
pub(super) use dirty_boxes::DirtyBoxes;
pub(super) use pair_keys::PairKey;
pub(super) use proxy::PairTest;
pub(super) use rebuild::BroadPhaseScratch;

use self::grid_set::GridSet;
use self::layer_classes::LayerClasses;
use self::lookahead::Lookahead;
use self::proxy::Proxy;
use super::BoxId;
use super::layers::Masks;
use super::lists::{prefetch, resize};
use super::store::Store;
use crate::geometry::{Bounds, Touching};

/// A pass gives up on more candidate pairs than this, rather than take all the memory there is.
pub(crate) const MAX_CONTACTS: usize = 5_000_000;

/// The AABBs of the boxes as the last pass saw them, and the pairs among those.
#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    /// Indexed by slot.
    proxies: Vec<Proxy>,

    // These five lists are indexed by rank.
    ids: Vec<BoxId>,
    tiers: Vec<Tier>,
    pair_tests: Vec<PairTest>,
    aabbs: Vec<Bounds>,
    masks: Vec<Masks>,
    /// How many ranks belong to boxes that have been destroyed.
    dead_ranks: usize,

    /// No static box needs a fuller test than this.
    max_static_test: PairTest,
    /// No cached or uncached box needs a fuller test than this.
    max_moving_test: PairTest,
    layer_classes: LayerClasses,

    static_grids: Arc<GridSet>,
    /// The contacts between two static boxes, sorted.
    static_pairs: Vec<PairKey>,

    cached_grids: GridSet,
    /// It may still list boxes that have become uncached.
    cached_slots: Vec<u32>,
    /// The static pairs, and the pairs of a cached box that overlap by its fat bounds, sorted.
    cached_pairs: Vec<PairKey>,

    uncached_grids: GridSet,
    uncached_slots: Vec<u32>,

    lookahead: Lookahead,
    costs: RebuildCosts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tier {
    Static,
    Cached,
    Uncached,
    OutOfPlay,
}

/// What putting off the rebuilds has cost so far.
#[derive(Clone, Copy, Debug, Default)]
struct RebuildCosts {
    /// Sleeping boxes that are not yet static, summed over the passes since the static tier was rebuilt.
    sleeping_boxes: usize,
    /// Uncached boxes, summed over the passes since the fat bounds were refitted.
    uncached_boxes: usize,
    /// Cached pairs whose AABBs did not overlap, summed over the same passes.
    false_pairs: usize,
    passes_since_refit: u32,
    /// The boxes have new ranks, so that no tier can be used until it is rebuilt.
    ranks_changed: bool,
}

impl BroadPhase {
    /// The id of each rank.
    pub fn ids(&self) -> &[BoxId] {
        &self.ids
    }

    /// The test that each rank's pairs need.
    pub fn pair_tests(&self) -> &[PairTest] {
        &self.pair_tests
    }

    /// False if every candidate pair is sure to be a hit.
    pub fn needs_narrow_phase(&self) -> bool {
        self.max_static_test.max(self.max_moving_test) != PairTest::None
    }

    pub fn pair_key(&self, from: BoxId, to: BoxId) -> PairKey {
        PairKey::new(self.proxies[from.slot as usize].rank, self.proxies[to.slot as usize].rank)
    }

    /// If so, a pass for which no box was set has nothing to update.
    pub fn is_all_static(&self) -> bool {
        self.cached_slots.is_empty() && self.uncached_slots.is_empty()
    }

    /// Refreshes the proxies of the boxes that were created or edited. If ranks change, so do the last pass's `contacts`.
    pub fn update_bodies(&mut self, store: &mut Store, contacts: &mut [PairKey]) {
        if self.dead_ranks > self.ids.len() / 3 + 64 {
            self.compact_ranks(store, contacts);
        }
        resize(&mut self.proxies, store.slots().len(), Proxy::VACANT);
        let mut more_layers_are_swept = false;
        for slot in store.edited() {
            more_layers_are_swept |= self.layer_classes.add(store.body(slot));
        }
        self.layer_classes.recount_if_due(store);
        self.rank_new_boxes(store);
        self.dead_ranks += store.edited().filter(|&slot| store.body(slot).destroyed).count();
        if more_layers_are_swept {
            store.wake_all();
            for slot in store.slots() {
                if !store.body(slot).destroyed {
                    self.refresh_proxy(slot, store);
                }
            }
        }
        for slot in store.edited() {
            self.refresh_proxy(slot, store);
        }
    }

    /// Commits the store's moves, and computes the AABB of each box that is awake.
    #[inline(never)]
    pub fn update_moves(&mut self, store: &mut Store) {
        prefetch(&self.aabbs, store.awake().len());
        let proxies = &mut self.proxies[..];
        let aabbs = &mut self.aabbs[..];
        let uncached_slots = &mut self.uncached_slots;
        store.commit_moves(
            #[inline(always)]
            |bodies, slot, step| {
                let proxy = &mut proxies[slot as usize];
                let aabb = proxy.aabb(step, || &bodies[slot as usize]);
                // A box that has been destroyed may have lost its rank.
                if proxy.is_in_play() {
                    aabbs[proxy.rank as usize] = aabb;
                    if !proxy.fat_bounds.holds(aabb) && !proxy.is_uncached {
                        proxy.is_uncached = true;
                        uncached_slots.push(slot);
                    }
                }
            },
        );
    }

    /// Fills `candidate_pairs`, in order, with the pairs whose AABBs overlap. `contacts` are the last pass's.
    pub fn find_pairs(
        &mut self,
        store: &Store,
        touching: Touching,
        contacts: &[PairKey],
        scratch: &mut BroadPhaseScratch,
        candidate_pairs: &mut Vec<PairKey>,
    ) {
        self.rebuild_if_due(store, contacts, scratch, candidate_pairs);
        self.test_cached_pairs(touching, candidate_pairs);
        self.costs.passes_since_refit += 1;
        self.costs.false_pairs += self.cached_pairs.len() - candidate_pairs.len();
        self.add_uncached_pairs(touching, scratch, candidate_pairs);
    }

    /// All that [`find_pairs`](Self::find_pairs) comes to when [every box is static](Self::is_all_static).
    pub fn test_cached_pairs(&self, touching: Touching, candidate_pairs: &mut Vec<PairKey>) {
        candidate_pairs.clear();
        pair_keys::overlapping(&self.cached_pairs, &self.aabbs, touching, candidate_pairs);
    }

    /// Visits, maybe more than once, each box that the cast may meet. `visit` returns how much of the cast's move, from 0
    /// to 1, is still of interest. Unless they are wanted `as_tested`, boxes may be anywhere in their fat bounds.
    pub fn query(&self, cast: AabbCast, as_tested: bool, visit: &mut dyn FnMut(QueryCandidate) -> f32) {
        dispatch!(Level::new(), simd => {
            let mut max_fraction = 1.0;
            let mut strip = cast.strip();
            for (tier, grids) in self.grids_by_tier() {
                grids.query(simd, cast, &mut max_fraction, #[inline(always)] |rank, layers_match, max_fraction| {
                    let rank = rank as usize;
                    let aabb = self.aabbs[rank];
                    if !as_tested || strip.may_meet(aabb) {
                        let is_exact = as_tested
                            && layers_match
                            && self.tiers[rank] == tier
                            && self.pair_tests[rank] != PairTest::Full;
                        let fraction = visit(QueryCandidate { id: self.ids[rank], exact_aabb: is_exact.then_some(aabb) });
                        if fraction < *max_fraction {
                            *max_fraction = fraction;
                            strip.aabb = cast.between(0.0, fraction);
                        }
                    }
                });
            }
        });
    }

    #[inline(always)]
    fn grids_by_tier(&self) -> [(Tier, &GridSet); 3] {
        [
            (Tier::Static, &*self.static_grids),
            (Tier::Cached, &self.cached_grids),
            (Tier::Uncached, &self.uncached_grids),
        ]
    }

    /// Whether queries still find a box that has been moved to this AABB since the last pass.
    fn fat_bounds_hold(&self, slot: u32, aabb: Bounds) -> bool {
        self.proxies.get(slot as usize).is_some_and(|proxy| !proxy.is_uncached && proxy.fat_bounds.holds(aabb))
    }

    fn rank_new_boxes(&mut self, store: &Store) {
        let created = || store.edited().filter(|&slot| store.is_new(slot));
        let first_rank = self.ids.len();
        let ranks = first_rank + created().count();
        resize(&mut self.ids, ranks, BoxId { serial: 0, slot: 0 });
        resize(&mut self.tiers, ranks, Tier::OutOfPlay);
        resize(&mut self.pair_tests, ranks, PairTest::Full);
        resize(&mut self.aabbs, ranks, Bounds::NOWHERE);
        resize(&mut self.masks, ranks, Masks::NONE);
        for (rank, slot) in (first_rank..).zip(created()) {
            self.ids[rank] = store.id(slot);
            self.proxies[slot as usize].rank = rank as u32;
        }
    }

    fn refresh_proxy(&mut self, slot: u32, store: &Store) {
        let proxy = &mut self.proxies[slot as usize];
        proxy.refresh(store.body(slot), &self.layer_classes);
        let rank = proxy.rank as usize;
        self.masks[rank] = store.body(slot).masks;
        // An edited box's cached pairs were made for its old body, so they need the full test.
        self.pair_tests[rank] = if store.is_new(slot) { proxy.pair_test } else { PairTest::Full };
        if proxy.is_in_play() {
            self.max_moving_test = self.max_moving_test.max(self.pair_tests[rank]);
        } else {
            self.tiers[rank] = Tier::OutOfPlay;
            self.aabbs[rank] = Bounds::NOWHERE;
        }
    }

    /// Renumbers the ranks without those of destroyed boxes.
    fn compact_ranks(&mut self, store: &Store, contacts: &mut [PairKey]) {
        // A box that was destroyed for this very pass still has its exits to come.
        let stays = |&id: &BoxId| store.readable(id).is_ok_and(|body| !body.destroyed || store.is_edited(id.slot));
        for (rank, id) in (0..).zip(self.ids.iter().filter(|id| stays(id))) {
            self.proxies[id.slot as usize].rank = rank;
        }
        for pair in contacts {
            *pair = self.pair_key(self.ids[pair.from()], self.ids[pair.to()]);
        }
        let mut kept = 0;
        for rank in 0..self.ids.len() {
            if stays(&self.ids[rank]) {
                self.ids[kept] = self.ids[rank];
                self.aabbs[kept] = self.aabbs[rank];
                self.masks[kept] = self.masks[rank];
                kept += 1;
            }
        }
        self.ids.truncate(kept);
        self.aabbs.truncate(kept);
        self.masks.truncate(kept);
        // The rebuild sets these two afresh for every box in play.
        self.tiers.clear();
        self.pair_tests.clear();
        self.dead_ranks = 0;
        self.costs.ranks_changed = true;
    }
}

#[cfg(any(test, feature = "cli"))]
impl BroadPhase {
    /// Visits, maybe more than once, each static box that the cast may meet.
    pub fn query_static(&self, cast: AabbCast, visit: &mut dyn FnMut(BoxId)) {
        dispatch!(Level::new(), simd => self.static_grids.query(simd, cast, &mut 1.0, #[inline(always)] |rank, _, _| {
            if self.tiers[rank as usize] == Tier::Static {
                visit(self.ids[rank as usize]);
            }
        }));
    }

    /// The slots of the cached and uncached boxes, and maybe of some that have left play.
    pub fn moving_slots(&self) -> impl Iterator<Item = u32> {
        let cached = self.cached_slots.iter().filter(|&&slot| !self.proxies[slot as usize].is_uncached);
        cached.chain(&self.uncached_slots).copied()
    }
}
