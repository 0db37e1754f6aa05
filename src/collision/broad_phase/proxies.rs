//! What the broad phase keeps of each body. Only an edit changes it, and never a move.

use super::layer_classes::LayerClasses;
use super::owners::{OwnerNumber, Owners};
use super::proxy_block::{CLASS, LOOSE, MAY_BE_SWEPT, ProxyBlock, SWINGS};
use super::ranks::Ranks;
use crate::collision::BoxId;
use crate::collision::body::Body;
use crate::collision::form::Form;
use crate::collision::lanes::{block_of, flag_if};
use crate::collision::layers::Masks;
use crate::collision::lists::resize;
use crate::collision::store::{Change, Store};

#[derive(Clone, Debug, Default)]
pub(super) struct Proxies {
    pub blocks: Vec<ProxyBlock>,
    /// For each block, a bit for each class that it has, or has had.
    pub block_classes: Vec<u16>,
    pub classes: LayerClasses,
    pub ranks: Ranks,
    // These three are indexed by slot.
    pub masks: Vec<Masks>,
    pub pair_tests: Vec<PairTest>,
    owner_numbers: Vec<OwnerNumber>,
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
    pub squad: u32,
}

impl Proxies {
    pub fn make_room(&mut self, store: &Store) {
        resize(&mut self.blocks, store.blocks().len(), ProxyBlock::default());
        resize(&mut self.block_classes, store.blocks().len(), 0);
        resize(&mut self.masks, store.slots().len(), Masks::NONE);
        resize(&mut self.owner_numbers, store.slots().len(), 0);
        resize(&mut self.pair_tests, store.slots().len(), PairTest::default());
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
        let [first, second] = slots.map(|slot| self.owner_numbers[slot as usize]);
        (first == second) & (first != 0)
    }

    #[inline]
    fn number_owner(&mut self, slot: u32, body: &Body) {
        self.owner_numbers[slot as usize] = body.props().owner.as_ref().map_or(0, |name| self.owners.number(name));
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
            self.classes.choose_anew(store, |classes| {
                for (slot, body) in bodies() {
                    let class = classes.admit(body.masks) as u32;
                    self.blocks[block_of(slot)].flags.change(slot, CLASS, class);
                    self.block_classes[block_of(slot)] |= 1 << class;
                }
            });
        }
    }

    #[inline(always)]
    fn redefine(&mut self, id: BoxId, body: &Body) {
        let slot = id.slot;
        let flags = &mut self.blocks[block_of(slot)].flags;
        // The exits of a box that has left play still count for its squad.
        let mut test = PairTest { is_full: false, has_rules: body.repeat().is_some(), squad: body.squad(id) };
        if body.in_play() {
            let props = body.props();
            let class = self.classes.admit(body.masks) as u32;
            let motion = flag_if(self.classes.may_be_swept(body), MAY_BE_SWEPT) | flag_if(props.swing, SWINGS);
            flags.change(slot, CLASS | MAY_BE_SWEPT | SWINGS, class | motion);
            self.block_classes[block_of(slot)] |= 1 << class;
            self.masks[slot as usize] = body.masks;
            test.is_full = flags.has_any(slot, LOOSE | MAY_BE_SWEPT) || props.source.is_some();
        } else {
            flags.change(slot, u32::MAX, CLASS);
        }
        let before = std::mem::replace(&mut self.pair_tests[slot as usize], test);
        self.full_tests += usize::from(test.is_full);
        self.full_tests -= usize::from(before.is_full);
        self.has_rules |= test.has_rules;
    }
}
