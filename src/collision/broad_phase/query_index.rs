//! Lets queries find the boxes that are awake. It costs nothing until a query asks, and then only for the layers asked for.
//!
//! The first query on a class lists its boxes, and queries test the whole list until that has cost as much as a grid would.
//! Boxes that are set after they were listed go on a further, short list. When that grows long, all is dropped.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::entry::{Entry, Key};
use super::gather::{Selection, gather};
use super::grid::BuildScratch;
use super::group::Group;
use super::layer_classes::CLASSES;
use super::layout::{FEW, Searchers};
use super::lazy::Lazy;
use super::proxies::Proxies;
use super::proxy_block::CLASS;
use crate::collision::block::flag;
use crate::collision::lanes::{LANES, block_of};
use crate::collision::layers::Masks;
use crate::collision::store::Store;

/// Building a grid costs about as much as so many tests of its whole list.
const SCANS_PER_BUILD: usize = 32;
/// The part for the boxes that their proxies do not describe, since they were edited or redirected.
const EDITED: usize = CLASSES;

#[derive(Debug, Default)]
pub(super) struct QueryIndex {
    /// One for each class, and [`EDITED`].
    parts: Lazy<Vec<Part>>,
    /// The boxes that were set after they had been listed.
    outdated: Group,
}

#[derive(Debug, Default)]
struct Part {
    listed: Lazy<Group>,
    scans: AtomicUsize,
    indexed: Lazy<(Group, BuildScratch)>,
}

impl Clone for QueryIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl QueryIndex {
    #[inline]
    pub fn clear(&mut self) {
        self.parts.clear();
        self.outdated.clear(Masks::NONE, false);
    }

    /// If not, [`note_set`](Self::note_set) has nothing to do.
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.parts.get().is_some()
    }

    /// If so, every entry is where its box is.
    #[inline]
    pub fn is_up_to_date(&self) -> bool {
        self.outdated.list.len() == 0
    }

    /// To be called whenever a box has been created or set.
    pub fn note_set(&mut self, slot: u32, store: &Store, proxies: &Proxies) {
        let Some(parts) = self.parts.get() else { return };
        let is_listed = || {
            let class = proxies.blocks[block_of(slot)].flags.get(slot) & CLASS;
            parts.get(class as usize).is_some_and(|part| part.listed.get().is_some())
        };
        if store.has_any(slot, flag::ASLEEP) || !store.has_any(slot, flag::EDITED | flag::REDIRECTED) && !is_listed() {
            return;
        }
        add(&mut self.outdated, slot, store);
        self.outdated.list.pad();
        // The square root balances longer queries against more frequent listing, when sets and queries alternate.
        if self.outdated.list.len() > 16 + 8 * (LANES * store.awake().len()).isqrt() {
            self.clear();
        }
    }

    /// Adds the groups that may have a selected box whose layers match these masks.
    #[inline(always)]
    pub fn add_groups<'a>(
        &'a self,
        store: &Store,
        proxies: &Proxies,
        selection: Selection,
        masks: Masks,
        groups: &mut impl Extend<&'a Group>,
    ) {
        let parts = self.parts.get_or_fill(|parts| {
            parts.resize_with(EDITED + 1, Part::default);
            for part in parts {
                part.clear();
            }
        });
        let mut add = |group: &'a Group| {
            if group.list.len() > 0 && masks.interacts(group.masks) {
                groups.extend([group]);
            }
        };
        for class in proxies.classes.in_use().iter().filter(|class| masks.interacts(class.masks)) {
            add(parts[class.index].group(|group| gather(store, proxies, selection, *class, group)));
        }
        if selection == Selection::Present {
            add(parts[EDITED].group(|group| gather_edited(store, group)));
            add(&self.outdated);
        }
    }
}

impl Part {
    fn clear(&mut self) {
        self.listed.clear();
        self.indexed.clear();
        self.scans = AtomicUsize::new(0);
    }

    #[inline(always)]
    fn group(&self, gather: impl Fn(&mut Group)) -> &Group {
        if let Some((group, _)) = self.indexed.get() {
            return group;
        }
        let listed = self.listed.get_or_fill(&gather);
        if listed.list.len() <= 2 * FEW || self.scans.fetch_add(1, Ordering::Relaxed) < SCANS_PER_BUILD {
            return listed;
        }
        let (group, _) = self.indexed.get_or_fill(|(group, scratch)| {
            gather(group);
            group.index(Searchers::default(), scratch);
        });
        group
    }
}

fn gather_edited(store: &Store, group: &mut Group) {
    group.clear(Masks::NONE, false);
    for slot in store.edited().chain(store.redirected()) {
        add(group, slot, store);
    }
    group.list.pad();
}

fn add(group: &mut Group, slot: u32, store: &Store) {
    group.masks = group.masks.union(store.body(slot).masks);
    group.list.push(Entry { aabb: store.swept_bounds(slot), key: Key(slot | Key::LOOSE) });
}
