//! The boxes that the index would not find, since they were set after the last pass. Queries need them.

use std::sync::{Arc, OnceLock};

use super::Index;
use super::groups::{Groups, Items, Workshop};
use crate::collision::layers::Masks;
use crate::collision::store::Store;
use crate::geometry::{Bounds, Vec2};

/// Some boxes, indexed on their own.
#[derive(Debug)]
pub(in crate::collision) struct Loose(Groups);

impl Items for Vec<(u32, Bounds, Masks)> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&self, item: usize) -> (u32, Bounds) {
        (self[item].0, self[item].1)
    }

    fn masks(&self, item: usize) -> Masks {
        self[item].2
    }
}

impl Loose {
    /// Each is a slot, with its bounds and masks.
    pub fn of(boxes: impl Iterator<Item = (u32, Bounds, Masks)>, index: &Index) -> Self {
        let mut groups = Groups::default();
        groups.rebuild(&boxes.collect::<Vec<_>>(), &index.census, &mut Workshop::default());
        Self(groups)
    }

    /// As [`Index::search`].
    pub fn search(&self, bounds: Bounds, by: Vec2, masks: Masks, visit: &mut dyn FnMut(u32) -> f32) {
        self.0.search(bounds, by, masks, visit);
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::collision) struct Overlay {
    /// As they lay when a query first needed them.
    indexed: OnceLock<Arc<Loose>>,
    /// Those set since then, which every query tests.
    latest: Vec<(u32, Bounds, Masks)>,
}

impl Overlay {
    pub fn clear(&mut self) {
        self.indexed.take();
        self.latest.clear();
    }

    /// To be called whenever a box has been created or set.
    #[inline(always)]
    pub fn note(&mut self, slot: u32, index: &Index, store: &Store) {
        if self.indexed.get_mut().is_some() {
            self.add(slot, index, store);
        }
    }

    #[inline(never)]
    fn add(&mut self, slot: u32, index: &Index, store: &Store) {
        self.latest.extend(uncovered(slot, index, store));
        // The square root balances longer queries against more frequent indexing, when sets and queries alternate.
        if self.latest.len() > 16 + 4 * store.awake().len().isqrt() {
            self.clear();
        }
    }

    /// As [`Index::search`].
    pub fn search(
        &self,
        index: &Index,
        store: &Store,
        bounds: Bounds,
        by: Vec2,
        masks: Masks,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        let find = || Loose::of(store.set_since_pass().filter_map(|slot| uncovered(slot, index, store)), index).into();
        self.indexed.get_or_init(find).search(bounds, by, masks, visit);
        if !self.latest.is_empty() {
            let region = bounds.along(by);
            self.latest.iter().filter(|(_, bounds, _)| bounds.meets(region)).for_each(|&(slot, ..)| _ = visit(slot));
        }
    }
}

fn uncovered(slot: u32, index: &Index, store: &Store) -> Option<(u32, Bounds, Masks)> {
    let (body, bounds) = (store.body(slot), store.placed(slot).bounds());
    (body.in_play() && (store.is_edited(slot) || !index.covers(slot, bounds))).then_some((slot, bounds, body.masks))
}
