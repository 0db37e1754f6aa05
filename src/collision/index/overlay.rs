//! The boxes that the index would not find, since they were set after the last pass. Queries need them.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use super::groups::{Groups, Items, Workshop};
use super::{Found, Index, Probe};
use crate::collision::layers::Masks;
use crate::collision::store::Store;
use crate::geometry::Bounds;

/// Some boxes, indexed on their own.
#[derive(Debug)]
struct Loose(Groups);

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
    fn of(boxes: impl Iterator<Item = (u32, Bounds, Masks)>, index: &Index) -> Self {
        let mut groups = Groups::default();
        groups.rebuild(&boxes.collect::<Vec<_>>(), &index.census, &mut Workshop::default());
        Self(groups)
    }

    /// As [`Index::search`], by slot.
    fn search(&self, probe: Probe, visit: &mut dyn FnMut(u32) -> f32) {
        dispatch!(Level::new(), simd => self.0.search(simd, probe, &mut 1.0, #[inline(always)] |slot, _, wanted| *wanted = visit(slot)));
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::collision) struct Overlay {
    /// As they lay when a query first needed them, and whether any box at all has been set.
    indexed: OnceLock<(Arc<Loose>, bool)>,
    /// Those set since then, which every query tests.
    latest: Vec<(u32, Bounds, Masks)>,
}

impl Overlay {
    pub fn clear(&mut self) {
        self.indexed.take();
        self.latest.clear();
    }

    #[inline(always)]
    pub fn is_in_use(&mut self) -> bool {
        self.indexed.get_mut().is_some()
    }

    /// To be called whenever a box has been created or set while it is in use.
    pub fn note(&mut self, slot: u32, index: &Index, store: &Store) {
        let Some(indexed) = self.indexed.get_mut() else { return };
        indexed.1 = true;
        self.latest.extend(uncovered(slot, index, store));
        // The square root balances longer queries against more frequent indexing, when sets and queries alternate.
        if self.latest.len() > 16 + 4 * store.awake().len().isqrt() {
            self.clear();
        }
    }

    /// As [`Index::search`], for the boxes as they are now.
    #[inline]
    pub fn search(&self, index: &Index, store: &Store, probe: Probe, visit: &mut dyn FnMut(Found) -> f32) {
        let (loose, any_is_set) = self.indexed.get_or_init(|| {
            let boxes = store.set_since_pass().filter_map(|slot| uncovered(slot, index, store));
            (Loose::of(boxes, index).into(), store.set_since_pass().next().is_some())
        });
        index.search(probe, !any_is_set, visit);
        if *any_is_set {
            let visit = &mut |slot| visit(Found { id: store.id(slot), certain: None });
            loose.search(probe, visit);
            let region = probe.bounds.along(probe.by);
            self.latest.iter().filter(|(_, bounds, _)| bounds.meets(region)).for_each(|&(slot, ..)| _ = visit(slot));
        }
    }
}

fn uncovered(slot: u32, index: &Index, store: &Store) -> Option<(u32, Bounds, Masks)> {
    let (body, bounds) = (store.body(slot), store.placed(slot).bounds());
    (body.in_play() && (store.is_edited(slot) || !index.covers(slot, bounds))).then_some((slot, bounds, body.masks))
}
