//! The spatial index: which boxes are near each other, and which are near a query.
//!
//! A box is *awake* from when it is set until it *settles*. Awake boxes are indexed anew on every pass. Resting ones are
//! indexed once and only ever looked up, so they cost a pass nothing. A box that wakes stays in the resting index, where
//! it is passed over, until the next settling.

mod grid;
mod groups;

use std::sync::{Arc, OnceLock};

use groups::{Groups, Item};

use super::layers::Masks;
use super::store::Store;
use super::{Layers, Tested};
use crate::geometry::{Bounds, DVec2, Placed, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    is_awake: Vec<bool>,
    /// Each with whether the last pass found it unchanged.
    awake: Vec<(u32, bool)>,
    resting: Arc<Groups>,
    /// The layers of the resting boxes that are swept.
    resting_swept: Masks,
    /// The work spent on unchanged boxes since the last settling. Settling is due when it would have cost as much.
    wasted: usize,
    /// The awake boxes, as they lay when a query first needed them.
    queried: OnceLock<Arc<Groups>>,
    /// The boxes set since then, which every query tests.
    set_since_queried: Vec<u32>,
}

/// Buffers that one search for pairs leaves to the next.
#[derive(Debug, Default)]
pub(super) struct SearchBuffers {
    items: Vec<Item>,
    awake: Groups,
}

impl Index {
    /// To be called whenever a box is created or set.
    #[inline]
    pub fn wake(&mut self, slot: u32) {
        if slot as usize == self.is_awake.len() {
            self.is_awake.push(false);
        }
        if !std::mem::replace(&mut self.is_awake[slot as usize], true) {
            self.awake.push((slot, false));
        }
        if self.queried.get().is_some() {
            self.set_since_queried.push(slot);
            // The square root balances longer queries against more frequent indexing, when sets and queries alternate.
            if self.set_since_queried.len() > 16 + 2 * self.awake.len().isqrt() {
                self.queried.take();
                self.set_since_queried.clear();
            }
        }
    }

    #[inline]
    pub fn is_resting(&self, slot: u32) -> bool {
        !self.is_awake[slot as usize]
    }

    /// Opens a pass: every awake box's move becomes the tested one.
    pub fn commit_moves(&mut self, store: &mut Store) {
        for (slot, unchanged) in &mut self.awake {
            *unchanged = !store.commit_move(*slot);
            self.wasted += usize::from(*unchanged);
        }
    }

    /// The boxes that were moved or edited for the pass under way.
    pub fn changed(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().filter(|(_, unchanged)| !unchanged).map(|&(slot, _)| slot)
    }

    /// Closes a pass: lets the boxes that it found unchanged rest, if that is worth indexing all resting boxes again.
    pub fn settle(&mut self, store: &Store) {
        if self.wasted == 0 || self.wasted < self.is_awake.len() {
            return;
        }
        self.wasted = 0;
        self.awake.retain(|&(slot, unchanged)| {
            self.is_awake[slot as usize] = !unchanged;
            !unchanged
        });
        let items = items_now(store, store.slots().filter(|&slot| self.is_resting(slot)));
        self.resting_swept = swept_masks(store, items.iter().map(|item| item.slot), Masks::default());
        self.resting = Arc::new(Groups::of(&items));
    }

    /// Visits once each two boxes in play, not both resting, that may have been in contact on the last pass.
    /// With `all_swept`, also those that would have been had they been swept.
    pub fn pairs(&self, store: &Store, all_swept: bool, buffers: &mut SearchBuffers, mut visit: impl FnMut(u32, u32)) {
        let awake = || self.awake.iter().map(|&(slot, _)| slot);
        let swept = swept_masks(store, awake(), self.resting_swept);
        let item = |tested: Tested| {
            // A box that is not swept itself still slides along its move when the other is.
            let slides = (all_swept || tested.body.masks.interacts(swept)) || tested.body.swept;
            let moves = slides && tested.travel() != DVec2::ZERO;
            let bounds = if moves { tested.path() } else { search_bounds(&tested.placed()) };
            Item { slot: tested.id.slot, bounds, masks: tested.body.masks }
        };
        buffers.items.clear();
        buffers.items.extend(awake().filter_map(|slot| store.tested(slot)).filter(|t| t.body.in_play()).map(item));
        buffers.awake.rebuild(&buffers.items);
        buffers.awake.pairs(&mut visit);
        buffers.awake.pairs_with(&self.resting, |awake, resting| {
            if self.is_resting(resting) {
                visit(awake, resting);
            }
        });
    }

    /// Visits, maybe more than once, each box in play on one of `layers` that `bounds` may meet on their move `by`,
    /// as the boxes are now. `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn search(&self, store: &Store, bounds: Bounds, by: Vec2, layers: Layers, mut visit: impl FnMut(u32) -> f32) {
        let masks = Masks { src: Layers::NONE, dst: layers };
        let mut wanted = 1.0;
        let mut offer = |slot: u32| {
            let body = store.body(slot);
            if body.in_play() && masks.hits(body.masks) {
                wanted = visit(slot);
            }
            wanted
        };
        let index_awake = || Arc::new(Groups::of(&items_now(store, self.awake.iter().map(|&(slot, _)| slot))));
        self.resting.search(bounds, by, masks, &mut offer);
        self.queried.get_or_init(index_awake).search(bounds, by, masks, &mut offer);
        let region = bounds.along(by);
        for &slot in &self.set_since_queried {
            if masks.hits(store.body(slot).masks) && store.placed(slot).bounds().meets(region) {
                offer(slot);
            }
        }
    }
}

fn items_now(store: &Store, slots: impl Iterator<Item = u32>) -> Vec<Item> {
    let item = |slot| Item { slot, bounds: search_bounds(&store.placed(slot)), masks: store.body(slot).masks };
    slots.filter(|&slot| store.body(slot).in_play()).map(item).collect()
}

fn swept_masks(store: &Store, slots: impl Iterator<Item = u32>, start: Masks) -> Masks {
    slots.map(|slot| store.body(slot)).filter(|body| body.swept).fold(start, |all, body| all.union(body.masks))
}

#[inline]
fn search_bounds(placed: &Placed) -> Bounds {
    placed.upright().unwrap_or_else(|| placed.bounds().padded())
}
