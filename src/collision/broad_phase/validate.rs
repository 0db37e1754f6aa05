//! The invariants of the broad phase and of the store's blocks, for tests.

use std::collections::BTreeSet;

use super::entry::{Entry, Key};
use super::gather::{Selection, gather};
use super::grid::Grid;
use super::group::Group;
use super::proxy_block::CLASS;
use super::short_masks::ShortMasks;
use super::{BroadPhase, BroadPhaseScratch, joins};
use crate::collision::block::flag;
use crate::collision::lanes::block_of;
use crate::collision::pairs::PairDiff;
use crate::collision::store::Store;
use crate::geometry::{Bounds, Touching};

impl BroadPhase {
    /// Panics unless it agrees with the store. It must follow a pass at once, and takes quadratic time.
    pub fn validate(&self, store: &Store, touching: Touching) {
        validate_sleep(store);
        assert!(self.ranks().ids.is_sorted_by(|a, b| a < b), "ranks are in creation order");
        assert_eq!(self.proxies.full_tests, store.slots().filter(|&slot| self.pair_tests().get(slot).is_full).count());
        for slot in store.slots() {
            self.validate_proxy(slot, store);
        }
        for grid in self.static_boxes.groups.iter().flat_map(Group::grids) {
            grid.validate();
        }
        for &pair in &self.static_boxes.pairs {
            assert!(self.ranks().slots(pair).iter().all(|&slot| store.is_static(slot)), "a static pair has woken");
        }
        self.validate_search(store, touching);
    }

    fn validate_proxy(&self, slot: u32, store: &Store) {
        let id = store.id(slot);
        let body = store.body(slot);
        let class = self.proxies.blocks[block_of(slot)].flags.get(slot) & CLASS;
        assert_eq!(store.has_any(slot, flag::OUT_OF_PLAY), !body.in_play(), "{id}");
        assert_eq!(class == CLASS, !body.in_play(), "{id}");
        if !body.in_play() {
            return;
        }
        let class = self.proxies.classes.in_use().iter().find(|known| known.index == class as usize).unwrap();
        let masks = if class.is_uniform { body.masks } else { body.masks.union(class.masks) };
        assert_eq!(class.masks, masks, "{id} is in the wrong class");
        assert!(
            class.is_uniform || self.proxies.masks.get(slot) == ShortMasks::new(body.masks),
            "{id} has other masks"
        );
        assert_eq!(self.ranks().ids[self.ranks().by_slot()[slot as usize] as usize], id);

        let test = self.pair_tests().get(slot);
        let is_plain = store.placed(slot).upright().is_some() && !body.is_swept();
        assert!(is_plain || test.is_full, "{id} would skip the narrow phase");
        for other in
            store.slots().filter(|&other| store.body(other).in_play() && store.body(other).props().owner.is_some())
        {
            assert_eq!(self.proxies.have_one_owner([slot, other]), body.has_owner_of(store.body(other)), "{id}");
        }
        assert_eq!(test.has_rules.then_some(test.entity), body.repeat().map(|_| body.entity(id)), "{id}");
    }

    /// Every box in play has an entry that holds it, and the search finds just the pairs of those that a double loop does.
    fn validate_search(&self, store: &Store, touching: Touching) {
        let mut entries: Vec<Entry> = Vec::new();
        for grid in self.static_boxes.groups.iter().flat_map(Group::grids) {
            entries.extend(grid.first_entries().filter(|entry| store.is_static(entry.key.slot())));
        }
        for &class in self.proxies.classes.in_use() {
            let mut group = Group::default();
            gather(store, &self.proxies, Selection::Tested, class, &mut group);
            entries.extend((0..group.list.len()).map(|at| group.list.all().get(at)));
        }
        entries.sort_by_key(|entry| entry.key.slot());
        let in_play = Vec::from_iter(store.slots().filter(|&slot| store.body(slot).in_play()));
        assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.key.slot())), in_play, "each box has one entry");

        let mut wanted = BTreeSet::new();
        for &Entry { aabb, key } in &entries {
            let from = key.slot();
            let placed = store.placed(from);
            assert!(aabb.union(placed.bounds()) == aabb, "{} is outside its AABB", store.id(from));
            assert!(!key.is_exact() || placed.upright() == Some(aabb), "{} is not just its AABB", store.id(from));
            for other in entries.iter().filter(|other| touching.admits_overlap(aabb, other.aabb)) {
                let to = other.key.slot();
                let is_searched = from != to && !(store.is_static(from) && store.is_static(to));
                if is_searched && store.body(from).masks.hits(store.body(to).masks) {
                    wanted.insert(self.ranks().pair_key(from, to));
                }
            }
        }
        let mut found = Vec::new();
        let scratch = &mut BroadPhaseScratch::default();
        joins::find_pairs(store, &self.proxies, &self.static_boxes, touching, scratch, &mut found);
        PairDiff::default().sort(&mut found);
        assert!(found == Vec::from_iter(wanted), "the search finds other pairs");
    }
}

fn validate_sleep(store: &Store) {
    let awake = (0..).zip(store.blocks()).filter(|(_, block)| !block.is_asleep()).map(|(index, _)| index);
    let mut listed = store.awake().to_vec();
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter(awake), "each block that is awake is listed once");
    let sleepers = Vec::from_iter(store.slots().filter(|&slot| store.is_static(slot)));
    assert_eq!(store.sleepers(), sleepers.len());
    for slot in sleepers {
        let step = store.block(slot).step(slot);
        assert!([step.from, step.to] == [store.pivot(slot); 2], "{} moves in its sleep", store.id(slot));
    }
}

impl Grid {
    /// Panics unless the cells hold all entries, and every corner of an entry leads to it.
    pub(super) fn validate(&self) {
        assert_eq!(self.starts.len(), self.layout.cells as usize + 1);
        assert!(self.starts.is_sorted() && self.starts[0] == 0, "the cells are in order");
        assert_eq!(self.starts.last().copied(), Some(self.entries.len() as u32));
        let entries = self.entries.all();
        for Entry { aabb, key } in self.first_entries() {
            for corner in aabb.corners() {
                let mut is_found = false;
                self.ranges_around(Bounds::between(corner, corner), |mut range, _| {
                    is_found |= range.any(|at| entries.key(at).slot() == key.slot());
                });
                assert!(is_found, "slot {} is not in its cells", key.slot());
            }
        }
    }

    /// One for each box.
    fn first_entries(&self) -> impl Iterator<Item = Entry> {
        let entries = (0..self.entries.len()).map(|at| self.entries.all().get(at));
        entries.filter(|entry| entry.key.0 & Key::CONTINUED == 0)
    }
}
