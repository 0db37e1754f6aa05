//! The boxes: as they are now, and as the last pass saw them.
//!
//! A box is split by how often its parts change: its lane of a [`Block`] on most ticks, its [`Form`] with each frame of an
//! animation, and its [`Body`] only now and then. Clones of the manager share the forms and the bodies until one is edited.
//!
//! A pass looks only at the blocks in which some box is awake. The slot of a destroyed box is reused once its exits have
//! been reported.

mod edits;
mod moves;
mod shared_list;

use rustc_hash::FxHashMap;

pub(super) use self::edits::Change;
pub(super) use self::moves::Activity;

use self::edits::Edit;
use self::shared_list::SharedList;
use super::block::{Block, VACANT, flag};
use super::body::{Body, RecentProps};
use super::form::Form;
use super::lanes::{block_of, lane_of};
use super::lists::push;
use super::{BoxDef, BoxId, Error, PoseChange};
use crate::geometry::{Placed, Shape, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    blocks: Vec<Block>,
    forms: SharedList<Form>,
    bodies: SharedList<Body>,
    /// The blocks in which some box is awake.
    awake: Vec<u32>,
    /// How many boxes in play are asleep.
    sleepers: usize,
    edits: Vec<Edit>,
    /// For each slot, its place among the edits, if it has one.
    edit_places: Vec<u32>,
    // What the last pass saw of the boxes that have been edited since.
    earlier_forms: Vec<Form>,
    earlier_bodies: Vec<Body>,
    sweep_starts: FxHashMap<u32, Vec2>,
    /// The slots whose form has a pose change.
    reposed: Vec<u32>,
    /// Pose changes that the next pass takes in place of those that it would work out.
    given_pose_changes: FxHashMap<u32, PoseChange>,
    /// The slots that have [`flag::FRESH_SWING`].
    fresh_swings: Vec<u32>,
    recent_props: RecentProps,
    /// The slots of boxes destroyed before the last pass. They stay readable until the next, for the sake of their exits.
    leaving: Vec<u32>,
    vacant: Vec<u32>,
    /// How many boxes have ever been created, which is the next serial.
    pub created: u32,
    /// Destroyed boxes stay readable for good, but for spawned ones. That suits a level, whose boxes are counted.
    pub keeps_destroyed: bool,
}

impl Store {
    pub fn create(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        def.check()?;
        let id @ BoxId { serial, slot } = self.coming_id(0)?;
        self.created += 1;
        let at = def.at;
        let (mut body, form) = Body::new(def);
        body.share_props(&mut self.recent_props);
        let is_new_slot = self.vacant.pop().is_none();
        if is_new_slot {
            self.add_slot(slot);
        }
        self.list_as_created(slot);

        let block = &mut self.blocks[block_of(slot)];
        block.serials[lane_of(slot)] = serial;
        block.flags.change(slot, flag::OTHER_START | flag::HAS_OFFSET, flag::UNSWEPT);
        block.pivots.set(slot, at);
        block.to.set(slot, at);
        block.from.set(slot, at);
        block.note_body(slot, &body);

        if is_new_slot {
            push(self.forms.edit(), form);
            push(self.bodies.edit(), body);
        } else {
            self.forms.edit()[slot as usize] = form;
            self.bodies.edit()[slot as usize] = body;
        }
        Ok(id)
    }

    fn add_slot(&mut self, slot: u32) {
        push(&mut self.edit_places, 0);
        if block_of(slot) == self.blocks.len() {
            push(&mut self.blocks, Block::default());
        }
    }

    /// The id that [`create`](Self::create) will issue after so many other boxes, unless a pass comes between.
    #[inline]
    pub fn coming_id(&self, others: u32) -> Result<BoxId, Error> {
        let serial = self.created.saturating_add(others);
        if serial == VACANT {
            return Err(Error::OutOfIds);
        }
        let reused = self.vacant.iter().rev().nth(others as usize).copied();
        let slot = reused.unwrap_or_else(|| (self.bodies.len() + others as usize - self.vacant.len()) as u32);
        Ok(BoxId { serial, slot })
    }

    /// The flags of the slot, if it has the id's serial.
    #[inline(always)]
    fn flags_of(&self, id: BoxId) -> Option<u32> {
        let block = self.blocks.get(block_of(id.slot))?;
        (block.serials[lane_of(id.slot)] == id.serial).then(|| block.flags.get(id.slot))
    }

    /// The body of a box that exists, or was destroyed so lately that its exits may still be read.
    #[inline]
    pub fn readable(&self, id: BoxId) -> Result<&Body, Error> {
        let is_known = self.flags_of(id).is_some() && id.serial != VACANT;
        if is_known { Ok(self.body(id.slot)) } else { Err(Error::NoSuchBox(id)) }
    }

    #[inline(always)]
    pub fn is_alive(&self, id: BoxId) -> bool {
        self.flags_of(id).is_some_and(|flags| flags & flag::DEAD == 0)
    }

    #[inline(always)]
    pub fn has_any(&self, slot: u32, flags: u32) -> bool {
        self.block(slot).flags.has_any(slot, flags)
    }

    #[inline(always)]
    pub fn check_alive(&self, id: BoxId) -> Result<(), Error> {
        if self.is_alive(id) { Ok(()) } else { Err(Error::NoSuchBox(id)) }
    }

    #[inline(always)]
    pub fn alive(&self, id: BoxId) -> Result<&Body, Error> {
        self.check_alive(id).map(|()| self.body(id.slot))
    }

    pub fn slots(&self) -> std::ops::Range<u32> {
        0..self.bodies.len() as u32
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline(always)]
    pub fn block(&self, slot: u32) -> &Block {
        &self.blocks[block_of(slot)]
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BoxId {
        BoxId { serial: self.block(slot).serials[lane_of(slot)], slot }
    }

    #[inline]
    pub fn body(&self, slot: u32) -> &Body {
        &self.bodies[slot as usize]
    }

    #[inline]
    pub fn form(&self, slot: u32) -> &Form {
        &self.forms[slot as usize]
    }

    #[inline]
    pub fn alive_form(&self, id: BoxId) -> Result<&Form, Error> {
        self.check_alive(id).map(|()| self.form(id.slot))
    }

    #[inline]
    pub fn pivot(&self, slot: u32) -> Vec2 {
        self.block(slot).pivots.get(slot)
    }

    /// The box's centre.
    #[inline]
    pub fn position(&self, slot: u32) -> Vec2 {
        self.pivot(slot) + self.form(slot).offset
    }

    #[inline]
    pub fn placed(&self, slot: u32) -> Placed {
        self.form(slot).placed(self.pivot(slot))
    }

    /// The slots that later boxes will reuse, in the order that decides which gets which: those that are vacant, those that
    /// the next pass will free, and those that the pass after it will.
    pub fn free_lists(&self) -> [Vec<u32>; 3] {
        let destroyed = self.edited().filter(|&slot| self.body(slot).destroyed).collect();
        [self.vacant.clone(), self.leaving.clone(), destroyed]
    }

    /// Frees the slots of boxes whose exits have been reported, and gives their ids to `forget`.
    pub fn release(&mut self, mut forget: impl FnMut(BoxId)) {
        if !self.leaving.is_empty() {
            let bodies = self.bodies.edit();
            let forms = self.forms.edit();
            for slot in self.leaving.drain(..) {
                let serial = std::mem::replace(&mut self.blocks[block_of(slot)].serials[lane_of(slot)], VACANT);
                forget(BoxId { serial, slot });
                bodies[slot as usize].drop_props();
                // This frees a polygon, and fetches the form for the box that will take the slot.
                forms[slot as usize].shape = Shape::Rect(0.0, 0.0);
                self.vacant.push(slot);
            }
        }
    }
}
