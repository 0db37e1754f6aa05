//! The broad phase's invariants, for tests.

use super::grid_set::GridSet;
use super::{BroadPhase, PairKey, Tier};
use crate::collision::store::Store;
use crate::geometry::{Bounds, Touching};

impl BroadPhase {
    /// Panics unless it agrees with the store. It must follow a pass at once, and takes quadratic time.
    pub fn validate(&self, store: &Store, touching: Touching) {
        let ranks = self.ids.len();
        assert_eq!([self.tiers.len(), self.pair_tests.len(), self.aabbs.len(), self.masks.len()], [ranks; 4]);
        assert!(self.ids.is_sorted_by(|a, b| a < b), "ranks are in creation order");
        assert!(self.cached_pairs.is_sorted_by(|a, b| a < b), "cached pairs are sorted, without repeats");
        assert_eq!(self.ids.iter().filter(|&&id| store.alive(id).is_err()).count(), self.dead_ranks);
        for slot in store.slots() {
            self.validate_proxy(slot, store);
        }
        self.validate_cached_pairs(touching);
    }

    fn validate_proxy(&self, slot: u32, store: &Store) {
        let id = store.id(slot);
        let body = store.body(slot);
        let proxy = &self.proxies[slot as usize];
        assert_eq!(proxy.is_in_play(), body.in_play(), "{id}");
        assert!(self.moving_slots().filter(|&moving| moving == slot).count() <= 1, "{id} is listed twice");
        if !body.in_play() {
            return;
        }
        let rank = proxy.rank as usize;
        let aabb = self.aabbs[rank];
        let tier = self.tiers[rank];
        assert_eq!(self.ids[rank], id);
        assert_eq!(self.masks[rank], body.masks, "{id}");
        assert!(aabb.holds(store.placed(slot).bounds()), "{id} is outside its AABB");
        assert!(self.pair_tests[rank] >= proxy.pair_test, "{id} is not tested fully enough");
        assert_eq!(proxy.is_uncached, tier == Tier::Uncached, "{id}");
        assert_eq!(self.uncached_slots.contains(&slot), tier == Tier::Uncached, "{id}");

        let has_entry = |grids: &GridSet, bounds: Bounds| grids.entries().any(|entry| entry == (proxy.rank, bounds));
        match tier {
            Tier::Static => {
                assert!(store.is_asleep(slot), "{id} is static and awake");
                assert!(has_entry(&self.static_grids, aabb), "{id} is not in the static grids");
            }
            Tier::Cached => {
                assert!(self.cached_slots.contains(&slot), "{id} is not listed as cached");
                assert!(proxy.fat_bounds.holds(aabb), "{id} has left its fat bounds");
                assert!(has_entry(&self.cached_grids, proxy.fat_bounds), "{id} is not in the cached grids");
            }
            Tier::Uncached => assert!(has_entry(&self.uncached_grids, aabb), "{id} is not in the uncached grids"),
            Tier::OutOfPlay => panic!("{id} is in play, and in no tier"),
        }
        let max_test = if tier == Tier::Static { self.max_static_test } else { self.max_moving_test };
        assert!(self.pair_tests[rank] <= max_test, "{id} would skip the narrow phase");
    }

    /// No pass searches for the pairs of a cached box with a cached or static one, so the cache must have them all.
    fn validate_cached_pairs(&self, touching: Touching) {
        for from in 0..self.ids.len() {
            for to in 0..self.ids.len() {
                let tiers = [self.tiers[from], self.tiers[to]];
                let must_be_cached = from != to
                    && matches!(tiers, [Tier::Cached, Tier::Cached | Tier::Static] | [Tier::Static, Tier::Cached])
                    && self.masks[from].hits(self.masks[to])
                    && touching.admits_overlap(self.aabbs[from], self.aabbs[to]);
                if must_be_cached {
                    let is_cached = self.cached_pairs.binary_search(&PairKey::new(from as u32, to as u32)).is_ok();
                    assert!(is_cached, "the pair of {} and {} is not cached", self.ids[from], self.ids[to]);
                }
            }
        }
    }
}
