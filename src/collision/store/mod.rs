//! The boxes: as they are now, and as the last pass saw them.
//!
//! A box is split by how often its parts change. Its lane of a [`Block`] changes on most ticks, and its [`Body`] only now
//! and then, so clones of the manager share their bodies until one is edited.
//!
//! A pass looks only at the blocks in which some box is awake. The slot of a destroyed box is reused once its exits have
//! been reported.

mod moves;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::moves::Activity;
use super::block::{Block, VACANT, flag};
use super::body::{Body, RecentProps};
use super::contact::TestedBox;
use super::lanes::{block_of, lane_of};
use super::lists::push;
use super::{BoxDef, BoxId, Error, Pose, PoseChange};
use crate::geometry::{Placed, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    blocks: Vec<Block>,
    bodies: Arc<Vec<Body>>,
    /// The blocks in which some box is awake.
    awake: Vec<u32>,
    /// How many boxes in play are asleep.
    sleepers: usize,
    /// The slots that were created or edited since the last pass.
    edited: Vec<u32>,
    /// For each of those that is not new, and in their order, the body that the last pass saw.
    earlier: Vec<Body>,
    /// For each slot, its place in that list, if it has one.
    earlier_places: Vec<u32>,
    sweep_starts: FxHashMap<u32, Vec2>,
    /// The slots whose body has a pose change.
    reposed: Vec<u32>,
    /// Pose changes that the next pass takes in place of those that it would work out.
    given_pose_changes: FxHashMap<u32, PoseChange>,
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
        self.edited.push(slot);
        if block_of(slot) == self.blocks.len() {
            push(&mut self.blocks, Block::default());
        }
        let at = def.at;
        let mut body = Body::new(def);
        body.share_props(&mut self.recent_props);

        let block = self.touch(slot);
        block.serials[lane_of(slot)] = serial;
        block.flags.change(slot, flag::OTHER_START, flag::UNSWEPT | flag::CREATED | flag::EDITED);
        block.pivots.set(slot, at);
        block.to.set(slot, at);
        block.from.set(slot, at);
        block.note_body(slot, &body);

        let bodies = Arc::make_mut(&mut self.bodies);
        if self.vacant.pop().is_some() {
            bodies[slot as usize] = body;
        } else {
            push(bodies, body);
            push(&mut self.earlier_places, 0);
        }
        Ok(id)
    }

    /// The id that [`create`](Self::create) will issue after so many other boxes, unless a pass comes between.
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
    pub fn flags_of(&self, id: BoxId) -> Option<u32> {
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
    pub fn pivot(&self, slot: u32) -> Vec2 {
        self.block(slot).pivots.get(slot)
    }

    /// The box's centre.
    #[inline]
    pub fn position(&self, slot: u32) -> Vec2 {
        self.pivot(slot) + self.body(slot).offset
    }

    #[inline]
    pub fn placed(&self, slot: u32) -> Placed {
        self.body(slot).placed(self.pivot(slot))
    }

    /// The box as the last pass saw it, unless it is newer than that.
    #[inline]
    pub fn tested(&self, slot: u32) -> Option<TestedBox<'_>> {
        let block = self.block(slot);
        if block.flags.has_any(slot, flag::CREATED) {
            return None;
        }
        let earlier = || &self.earlier[self.earlier_places[slot as usize] as usize];
        let body = if block.flags.has_any(slot, flag::EDITED) { earlier() } else { self.body(slot) };
        Some(TestedBox::new(self.id(slot), body, block.step(slot)))
    }

    /// As [`tested`](Self::tested), during a pass, when no body has been set since.
    #[inline]
    pub fn just_tested(&self, id: BoxId) -> TestedBox<'_> {
        TestedBox::new(id, self.body(id.slot), self.block(id.slot).step(id.slot))
    }

    /// Has the next pass take this as the box's pose change, if the box has been edited by then.
    pub fn give_pose_change(&mut self, slot: u32, change: PoseChange) {
        self.given_pose_changes.insert(slot, change);
    }

    pub fn given_pose_change(&self, slot: u32) -> Option<PoseChange> {
        self.given_pose_changes.get(&slot).copied()
    }

    /// The pose that the next pass will swing the box from, if it does.
    pub fn swing_start(&self, slot: u32) -> Option<Pose> {
        self.tested(slot).filter(|_| !self.has_any(slot, flag::OTHER_START)).map(|tested| tested.body.pose())
    }

    /// The boxes whose pose the last pass found changed.
    pub fn reposed(&self) -> impl Iterator<Item = TestedBox<'_>> {
        self.reposed.iter().filter_map(|&slot| self.tested(slot))
    }

    #[inline(always)]
    pub fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        self.touch(slot);
        let block = &mut self.blocks[block_of(slot)];
        let body = &mut Arc::make_mut(&mut self.bodies)[slot as usize];
        if !block.flags.has_any(slot, flag::EDITED) {
            block.flags.change(slot, 0, flag::EDITED);
            self.earlier_places[slot as usize] = self.earlier.len() as u32;
            self.edited.push(slot);
            // Unlike a push, this makes the clone in place.
            self.earlier.extend_from_slice(std::slice::from_ref(body));
        }
        change(body);
        block.note_body(slot, body);
    }

    /// The boxes that have been created or edited since the last pass. Those created are in order.
    pub fn edited(&self) -> &[u32] {
        &self.edited
    }

    /// Most boxes are new, as when a level has been loaded.
    pub fn is_filling_up(&self) -> bool {
        self.edited.len() > self.earlier.len() + self.bodies.len() / 2
    }

    /// The slots that later boxes will reuse, in the order that decides which gets which: those that are vacant, those that
    /// the next pass will free, and those that the pass after it will.
    pub fn free_lists(&self) -> [Vec<u32>; 3] {
        let destroyed = self.edited.iter().copied().filter(|&slot| self.body(slot).destroyed).collect();
        [self.vacant.clone(), self.leaving.clone(), destroyed]
    }

    /// Frees the slots of boxes whose exits have been reported, and gives their ids to `forget`.
    pub fn release(&mut self, mut forget: impl FnMut(BoxId)) {
        if !self.leaving.is_empty() {
            let bodies = Arc::make_mut(&mut self.bodies);
            for slot in self.leaving.drain(..) {
                let serial = std::mem::replace(&mut self.blocks[block_of(slot)].serials[lane_of(slot)], VACANT);
                forget(BoxId { serial, slot });
                bodies[slot as usize].drop_props();
                self.vacant.push(slot);
            }
        }
    }

    /// Makes every body that was set the tested one, and shows `visit` each as it was and as it is. Committing the
    /// moves must follow.
    #[inline]
    pub fn commit_bodies(&mut self, mut visit: impl FnMut(BoxId, Option<&Body>, &Body)) {
        let is_filling_up = self.is_filling_up();
        let bodies = &mut Arc::make_mut(&mut self.bodies)[..];
        let mut earlier = self.earlier.iter();
        for &slot in &self.edited {
            let body = &mut bodies[slot as usize];
            let block = &self.blocks[block_of(slot)];
            let before = if block.flags.has_any(slot, flag::CREATED) { None } else { earlier.next() };
            visit(BoxId { serial: block.serials[lane_of(slot)], slot }, before, body);
            if body.destroyed && (!self.keeps_destroyed || body.props().family.is_some()) {
                self.leaving.push(slot);
            }
            let swings_on = before.filter(|_| !block.flags.has_any(slot, flag::OTHER_START));
            let worked_out = || Some(PoseChange::between(swings_on?.pose(), body.pose(), body.props().swing));
            let change = self.given_pose_changes.get(&slot).copied().or_else(worked_out);
            if let Some(change) = change.filter(|change| !change.is_none() && body.in_play()) {
                body.pose_change = change;
                self.reposed.push(slot);
            }
        }
        self.edited.clear();
        self.earlier.clear();
        // Loading a level is not going to be repeated on every tick.
        if is_filling_up {
            self.edited.shrink_to((self.bodies.len() / 8).max(4096));
        }
    }

    /// A pose change holds for one pass. This comes before [`commit_bodies`](Self::commit_bodies).
    pub fn end_pose_changes(&mut self) {
        if !self.reposed.is_empty() {
            let bodies = Arc::make_mut(&mut self.bodies);
            for slot in self.reposed.drain(..) {
                bodies[slot as usize].pose_change = PoseChange::default();
            }
        }
    }

    pub fn forget_given_pose_changes(&mut self) {
        self.given_pose_changes.clear();
    }
}
