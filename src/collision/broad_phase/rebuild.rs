//! When and how the tiers are rebuilt, and their pairs found.

use std::sync::Arc;

use super::columns::bits;
use super::grid_set::{BuildScratch, Directions, GridItems, GridSet, PairSink};
use super::lookahead::Lookahead;
use super::pair_keys::{self, PairKey};
use super::proxy::{PairTest, Proxy};
use super::{BroadPhase, MAX_CONTACTS, RebuildCosts, Tier};
use crate::collision::layers::Masks;
use crate::collision::lists::reserve;
use crate::collision::store::Store;
use crate::geometry::{Bounds, Touching};

/// Above [`MAX_CONTACTS`], since fat bounds overlap more than their boxes do, and a search may find a pair twice.
const MAX_PAIRS: usize = 2 * MAX_CONTACTS;

/// Buffers that one pass leaves to the next.
#[derive(Debug, Default)]
pub(in crate::collision) struct BroadPhaseScratch {
    build: BuildScratch,
    found: Vec<(u32, u32)>,
    uncached_pairs: Vec<PairKey>,
    spare: Vec<PairKey>,
}

impl BroadPhase {
    /// Rebuilds the static tier, the cached tier or both, if they are due. What `spare` holds is lost.
    pub(super) fn rebuild_if_due(
        &mut self,
        store: &Store,
        contacts: &[PairKey],
        scratch: &mut BroadPhaseScratch,
        spare: &mut Vec<PairKey>,
    ) {
        // An uncached box may be counted as cached too, which only makes a rebuild a little early.
        let moving = self.cached_slots.len() + self.uncached_slots.len();
        let proxies = &mut self.proxies;
        self.uncached_slots.retain(|&slot| {
            let proxy = &mut proxies[slot as usize];
            proxy.is_uncached = proxy.is_in_play();
            proxy.is_uncached
        });
        let cached = self.cached_slots.len();
        let uncached = self.uncached_slots.len();
        let sleeping = cached.saturating_sub(store.awake().len());
        if 8 * sleeping > moving {
            self.costs.sleeping_boxes += sleeping;
        }
        self.costs.uncached_boxes += uncached;

        let static_is_due = self.costs.ranks_changed || self.costs.sleeping_boxes >= self.ids.len().max(1);
        if static_is_due {
            self.rebuild_static(store, contacts, &mut scratch.build);
        }
        if static_is_due || self.costs.uncached_boxes > cached || uncached > max_uncached(cached) {
            self.refit_fat_bounds(store, scratch, spare);
        }
    }

    /// Allocates at once what a scene with so many contacts will come to need.
    pub fn reserve(&mut self, contacts: usize, scratch: &mut BroadPhaseScratch, candidate_pairs: &mut Vec<PairKey>) {
        let pairs = 5 * contacts / 2 + self.cached_slots.len() / 2 + 1024;
        reserve(&mut self.cached_pairs, pairs);
        reserve(candidate_pairs, pairs);
        reserve(&mut scratch.uncached_pairs, pairs / 4);
        reserve(&mut scratch.spare, pairs / 4);
        reserve(&mut scratch.found, 1024);
        self.uncached_grids.reserve(max_uncached(self.cached_slots.len()));
    }

    /// Makes every sleeping box static, and every other box uncached.
    fn rebuild_static(&mut self, store: &Store, contacts: &[PairKey], build: &mut BuildScratch) {
        self.uncached_slots.clear();
        // No box is cached after this, so that list's memory is free to borrow.
        let mut static_slots = std::mem::take(&mut self.cached_slots);
        static_slots.clear();
        self.max_static_test = PairTest::None;
        for (slot, proxy) in (0..).zip(&mut self.proxies).filter(|(_, proxy)| proxy.is_in_play()) {
            let rank = proxy.rank as usize;
            proxy.fat_bounds = Bounds::NOWHERE;
            proxy.is_uncached = !store.is_asleep(slot);
            self.pair_tests[rank] = proxy.pair_test;
            if proxy.is_uncached {
                self.tiers[rank] = Tier::Uncached;
                self.uncached_slots.push(slot);
            } else {
                self.tiers[rank] = Tier::Static;
                self.max_static_test = self.max_static_test.max(proxy.pair_test);
                static_slots.push(slot);
            }
        }
        // Grids that a snapshot shares are not worth copying, only to be overwritten.
        if Arc::get_mut(&mut self.static_grids).is_none() {
            self.static_grids = Arc::default();
        }
        let items =
            TierItems { slots: &static_slots, proxies: &self.proxies, aabbs: Some(&self.aabbs), masks: &self.masks };
        Arc::make_mut(&mut self.static_grids).rebuild(&items, &self.layer_classes, build);

        if static_slots.len() > 2 * self.uncached_slots.len() {
            // The other tiers would keep the memory of a whole level that has fallen asleep.
            *build = BuildScratch::default();
            self.cached_grids = GridSet::default();
            self.uncached_grids = GridSet::default();
            self.uncached_grids.reserve(max_uncached(self.uncached_slots.len()));
        } else {
            static_slots.clear();
            self.cached_slots = static_slots;
        }
        self.static_pairs.clear();
        self.static_pairs.extend(contacts.iter().filter(|pair| both_static(pair, &self.tiers)));
        self.costs.sleeping_boxes = 0;
        self.costs.ranks_changed = false;
    }

    /// Makes every uncached box cached, gives all cached boxes new fat bounds, and finds their pairs.
    #[inline(never)]
    fn refit_fat_bounds(&mut self, store: &Store, scratch: &mut BroadPhaseScratch, spare: &mut Vec<PairKey>) {
        let passes = self.costs.passes_since_refit;
        if passes > 0 && !self.cached_slots.is_empty() {
            let false_pairs = self.costs.false_pairs as f32 / passes as f32 / self.cached_slots.len() as f32;
            self.lookahead = self.lookahead.balanced(false_pairs, passes);
        }
        self.costs = RebuildCosts { sleeping_boxes: self.costs.sleeping_boxes, ..RebuildCosts::default() };
        self.list_all_moving_as_cached();

        let proxies = &mut self.proxies[..];
        let tiers = &mut self.tiers[..];
        let mut max_test = PairTest::None;
        for &slot in &self.cached_slots {
            let proxy = &mut proxies[slot as usize];
            let step = store.step(slot);
            let rank = proxy.rank as usize;
            proxy.fat_bounds = self.lookahead.fat_bounds(self.aabbs[rank], step.to - step.from);
            proxy.is_uncached = false;
            tiers[rank] = Tier::Cached;
            self.pair_tests[rank] = proxy.pair_test;
            max_test = max_test.max(proxy.pair_test);
        }
        self.max_moving_test = max_test;
        let items = TierItems { slots: &self.cached_slots, proxies, aabbs: None, masks: &self.masks };
        self.cached_grids.rebuild(&items, &self.layer_classes, &mut scratch.build);

        self.static_pairs.retain(|pair| both_static(pair, tiers));
        self.cached_pairs.clear();
        let mut collector = PairCollector { masks: &self.masks, tiers, tier: None, pairs: &mut self.cached_pairs };
        self.cached_grids.pairs(&mut scratch.found, &mut collector);
        collector.tier = Some(Tier::Static);
        self.cached_grids.pairs_with(&self.static_grids, &mut scratch.found, &mut collector);
        if self.cached_pairs.len() > MAX_PAIRS {
            self.uncache_all();
        }
        pair_keys::sort(&mut self.cached_pairs, spare, self.ids.len());
        pair_keys::merge(&mut self.cached_pairs, &self.static_pairs);
    }

    fn list_all_moving_as_cached(&mut self) {
        let proxies = &self.proxies[..];
        let is_moving = |proxy: &Proxy| proxy.is_uncached || proxy.fat_bounds != Bounds::NOWHERE;
        if 4 * (self.cached_slots.len() + self.uncached_slots.len()) > proxies.len() {
            // With the slots in order, the refit reads memory in order too.
            self.cached_slots.clear();
            self.cached_slots.extend((0..).zip(proxies).filter(|(_, proxy)| is_moving(proxy)).map(|(slot, _)| slot));
        } else {
            self.cached_slots.retain(|&slot| is_moving(&proxies[slot as usize]) && !proxies[slot as usize].is_uncached);
            self.cached_slots.extend_from_slice(&self.uncached_slots);
        }
        self.uncached_slots.clear();
    }

    /// For when the fat bounds make too many pairs to cache, though the AABBs themselves may not.
    fn uncache_all(&mut self) {
        self.cached_pairs.clear();
        self.cached_grids = GridSet::default();
        self.lookahead = Lookahead::default();
        self.uncached_slots.append(&mut self.cached_slots);
        for &slot in &self.uncached_slots {
            let proxy = &mut self.proxies[slot as usize];
            proxy.fat_bounds = Bounds::NOWHERE;
            proxy.is_uncached = true;
        }
    }

    /// Rebuilds the uncached tier, and merges its overlapping pairs into `candidate_pairs`.
    #[inline(never)]
    pub(super) fn add_uncached_pairs(
        &mut self,
        touching: Touching,
        scratch: &mut BroadPhaseScratch,
        candidate_pairs: &mut Vec<PairKey>,
    ) {
        let BroadPhaseScratch { build, found, uncached_pairs, spare } = scratch;
        for &slot in &self.uncached_slots {
            self.tiers[self.proxies[slot as usize].rank as usize] = Tier::Uncached;
        }
        let slots = &self.uncached_slots;
        let items = TierItems { slots, proxies: &self.proxies, aabbs: Some(&self.aabbs), masks: &self.masks };
        self.uncached_grids.rebuild(&items, &self.layer_classes, build);

        spare.clear();
        let mut collector = PairCollector { masks: &self.masks, tiers: &self.tiers, tier: None, pairs: spare };
        self.uncached_grids.pairs(found, &mut collector);
        for (tier, grids) in [(Tier::Static, &*self.static_grids), (Tier::Cached, &self.cached_grids)] {
            collector.tier = Some(tier);
            self.uncached_grids.pairs_with(grids, found, &mut collector);
        }
        if spare.len() > MAX_PAIRS {
            // The pass will give up, and needs only to see how many there are.
            std::mem::swap(candidate_pairs, spare);
            return;
        }
        uncached_pairs.clear();
        pair_keys::overlapping(spare, &self.aabbs, touching, uncached_pairs);
        pair_keys::sort(uncached_pairs, spare, self.masks.len());
        pair_keys::merge(candidate_pairs, uncached_pairs);
    }
}

/// With more uncached boxes than this beside so many cached ones, a refit is cheaper than their searches.
fn max_uncached(cached: usize) -> usize {
    cached / 4 + 8
}

fn both_static(pair: &PairKey, tiers: &[Tier]) -> bool {
    tiers[pair.from()] == Tier::Static && tiers[pair.to()] == Tier::Static
}

/// The boxes of a tier, keyed by rank.
struct TierItems<'a> {
    slots: &'a [u32],
    proxies: &'a [Proxy],
    /// `None` to enter each box by its fat bounds.
    aabbs: Option<&'a [Bounds]>,
    masks: &'a [Masks],
}

impl GridItems for TierItems<'_> {
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn entry(&self, item: usize) -> (u32, Bounds) {
        let Proxy { rank, fat_bounds, .. } = self.proxies[self.slots[item] as usize];
        (rank, self.aabbs.map_or(fat_bounds, |aabbs| aabbs[rank as usize]))
    }

    #[inline(always)]
    fn masks(&self, item: usize) -> Masks {
        self.masks[self.proxies[self.slots[item] as usize].rank as usize]
    }
}

/// Makes a [`PairKey`] for each direction in which the layers of two overlapping entries match.
struct PairCollector<'a> {
    masks: &'a [Masks],
    tiers: &'a [Tier],
    /// The tier being searched, if some of its entries may be of boxes that have left it.
    tier: Option<Tier>,
    pairs: &'a mut Vec<PairKey>,
}

impl PairSink for PairCollector<'_> {
    fn is_full(&self) -> bool {
        self.pairs.len() > MAX_PAIRS
    }

    fn take(&mut self, found: &mut Vec<(u32, u32)>, directions: Option<Directions>) {
        found.retain(|&(a, b)| a != b && self.tier.is_none_or(|tier| self.tiers[b as usize] == tier));
        let masks = |rank: u32| self.masks[rank as usize];
        if let Some(Directions { forwards, backwards }) = directions {
            if forwards {
                self.pairs.extend(found.iter().map(|&(a, b)| PairKey::new(a, b)));
            }
            if backwards {
                self.pairs.extend(found.iter().map(|&(a, b)| PairKey::new(b, a)));
            }
        } else {
            for batch in found.chunks(32) {
                // Two bits for each pair, forwards and backwards, leave no branch to mispredict.
                let mut hits = 0;
                for &(a, b) in batch.iter().rev() {
                    let forwards = u64::from(masks(a).hits(masks(b)));
                    let backwards = u64::from(masks(b).hits(masks(a)));
                    hits = hits << 2 | (backwards << 1 | forwards);
                }
                self.pairs.extend(bits(hits).map(|bit| {
                    let (a, b) = batch[bit / 2];
                    std::hint::select_unpredictable(bit % 2 == 0, PairKey::new(a, b), PairKey::new(b, a))
                }));
            }
        }
        found.clear();
    }
}
