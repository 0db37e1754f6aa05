//! What the broad phase keeps of each body. Only an edit changes it, and never a move.

use super::layer_classes::LayerClasses;
use super::owners::{OwnerNumber, Owners};
use super::proxy_block::{CLASS, FULL_TEST, LOOSE, MAY_BE_SWEPT, OFF_CENTRE, ProxyBlock, SWINGS};
use super::ranks::Ranks;
use super::short_masks::ShortMasks;
use super::sparse_table::SparseTable;
use crate::collision::BoxId;
use crate::collision::body::Body;
use crate::collision::form::Form;
use crate::collision::lanes::{block_of, flag_if};
use crate::collision::lists::resize;
use crate::collision::store::{Change, Store};

#[derive(Clone, Debug, Default)]
pub(super) struct Proxies {
    pub blocks: Vec<ProxyBlock>,
    /// For each block, a bit for each class that it has, or has had.
    pub block_classes: Vec<u16>,
    pub classes: LayerClasses,
    pub ranks: Ranks,
    /// Those of the boxes whose class is not uniform.
    pub masks: SparseTable<ShortMasks>,
    pub pair_tests: SparseTable<PairTest>,
    owner_numbers: SparseTable<OwnerNumber>,
    owners: Owners,
    /// How many of the pair tests are full.
    pub full_tests: usize,
    /// Some box has, or has had, hit rules.
    pub has_rules: bool,
    /// More layers are swept than some proxies know of.
    are_sweeps_outdated: bool,
}

/// What the narrow phase has left to do for the pairs of a box, once their AABBs overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::collision) struct PairTest {
    /// Its shape, its sweep or its source decide whether it is in contact.
    pub is_full: bool,
    /// The hit rules may block its contacts.
    pub has_rules: bool,
    /// If it has rules.
    pub entity: u32,
}

impl Proxies {
    pub fn make_room(&mut self, store: &Store) {
        resize(&mut self.blocks, store.blocks().len(), ProxyBlock::default());
        resize(&mut self.block_classes, store.blocks().len(), 0);
    }

    /// Takes in a box that was created or edited.
    #[inline(always)]
    pub fn update(&mut self, store: &Store, slot: u32, form: &Form, change: Change) {
        let block = &mut self.blocks[block_of(slot)];
        let flags = block.flags.get(slot);
        if !matches!(change, Change::Form) {
            self.update_body(store, slot, change);
        } else if flags & CLASS != CLASS {
            block.set_form(slot, form);
            if block.flags.get(slot) & LOOSE != flags & LOOSE {
                self.update_body(store, slot, change);
            }
        }
    }

    #[inline(never)]
    fn update_body(&mut self, store: &Store, slot: u32, change: Change) {
        let id = store.id(slot);
        let body = store.body(slot);
        if body.in_play() {
            self.blocks[block_of(slot)].set_form(slot, store.form(slot));
        }
        match change {
            Change::Created => {
                self.ranks.add(id);
                self.number_owner(slot, body);
            }
            Change::Body(before) if !std::ptr::eq(before.props(), body.props()) => self.number_owner(slot, body),
            Change::Body(_) | Change::Form => {}
        }
        self.are_sweeps_outdated |= self.classes.note_sweep(body);
        self.redefine(id, body);
    }

    pub fn has_owners(&self) -> bool {
        self.owners.len() > 0
    }

    #[inline(always)]
    pub fn have_one_owner(&self, slots: [u32; 2]) -> bool {
        let [first, second] = slots.map(|slot| self.owner_numbers.get(slot));
        (first == second) & (first != 0)
    }

    #[inline]
    fn number_owner(&mut self, slot: u32, body: &Body) {
        self.owner_numbers.set(slot, body.props().owner.as_ref().map_or(0, |name| self.owners.number(name)));
    }

    /// To be called after the updates of a pass.
    pub fn finish_updates(&mut self, store: &Store) {
        let bodies = || store.slots().map(|slot| (slot, store.body(slot))).filter(|(_, body)| body.in_play());
        if std::mem::take(&mut self.are_sweeps_outdated) {
            for (slot, body) in bodies() {
                self.redefine(store.id(slot), body);
            }
        }
        // Most names are then those of boxes that are gone.
        if self.owners.len() > 2 * store.slots().len() + 64 {
            self.owners = Owners::default();
            for slot in store.slots() {
                self.number_owner(slot, store.body(slot));
            }
        }
        if self.classes.is_outdated(store) {
            self.block_classes.fill(0);
            self.classes.choose_anew(store);
            for (slot, body) in bodies() {
                self.redefine(store.id(slot), body);
            }
            self.classes.forget_uncommon();
        }
    }

    #[inline(always)]
    fn redefine(&mut self, id: BoxId, body: &Body) {
        let slot = id.slot;
        let flags = &mut self.blocks[block_of(slot)].flags;
        // The tables by slot are only written, since reading one would wait for memory.
        self.full_tests -= usize::from(flags.has_any(slot, FULL_TEST));
        if body.in_play() {
            let class = self.classes.admit(body.masks);
            let may_be_swept = self.classes.may_be_swept(body);
            let is_full = flags.has_any(slot, LOOSE) || may_be_swept || body.props().source.is_some();
            let traits =
                flag_if(may_be_swept, MAY_BE_SWEPT) | flag_if(body.props().swing, SWINGS) | flag_if(is_full, FULL_TEST);
            flags.change(slot, !(LOOSE | OFF_CENTRE), class.index as u32 | traits);
            self.block_classes[block_of(slot)] |= 1 << class.index;
            if !class.is_uniform {
                self.masks.set(slot, ShortMasks::new(body.masks));
            }
        } else {
            flags.change(slot, u32::MAX, CLASS);
        }
        // The exits of a box that has left play still count for its entity.
        let has_rules = body.repeat().is_some();
        let entity = if has_rules { body.entity(id) } else { 0 };
        let test = PairTest { is_full: flags.has_any(slot, FULL_TEST), has_rules, entity };
        self.pair_tests.set(slot, test);
        self.full_tests += usize::from(test.is_full);
        self.has_rules |= test.has_rules;
    }
}
