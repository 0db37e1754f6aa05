//! The boxes: as they are now, and as the last pass saw them.
//!
//! A box is split by how often its parts change. Its [`Slot`] changes on most ticks, and its [`Body`] only now and then,
//! so clones of the manager share their bodies until one is edited.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::body::Body;
use super::contact::Tested;
use super::{BoxDef, BoxId, Error};
use crate::geometry::{Placed, Vec2, check_point};

/// A move within one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    pub from: Vec2,
    pub to: Vec2,
}

impl Move {
    pub fn none(at: Vec2) -> Self {
        Self { from: at, to: at }
    }
}

/// The serial of a slot that holds no box.
const VACANT: u32 = u32::MAX;

/// After this many passes without being set, a box falls asleep. It is more than 1 so that a pause is not taken for it.
const PASSES_AWAKE: u8 = 5;

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    next: Move,
    tested: Move,
    /// Its place in [`Store::earlier`], counted from 1, if its body has been set since the last pass.
    earlier: Option<NonZeroU32>,
    /// The passes since it was last set, up to [`PASSES_AWAKE`].
    idle: u8,
    /// It was in play on the last tick and has been since, so `next` counts as a move.
    continuous: bool,
    /// What its body would say, so that a move need not read that: it is in play, and it exists and has no offset.
    in_play: bool,
    is_simple: bool,
}

impl Slot {
    fn follow(&mut self, body: &Body) {
        (self.in_play, self.is_simple) = (body.in_play(), !body.destroyed && body.offset == Vec2::ZERO);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    serials: Vec<u32>,
    slots: Vec<Slot>,
    bodies: Arc<Vec<Body>>,
    /// The slots that were set lately. A pass looks at no other.
    awake: Vec<u32>,
    /// The bodies that were set since the last pass, as it saw them; `None` for a box that it did not see.
    earlier: Vec<(u32, Option<Body>)>,
    /// Destroyed before the last pass. They stay readable until the next, for the sake of their exits.
    leaving: Vec<u32>,
    vacant: Vec<u32>,
    pub created: u32,
    /// Destroyed boxes stay readable for good, which suits a level, whose boxes are counted.
    pub keeps_destroyed: bool,
}

impl Store {
    pub fn create(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        def.check()?;
        let slot = self.vacant.last().copied().unwrap_or(self.slots.len() as u32);
        let serial = Some(self.created).filter(|&serial| serial != VACANT).ok_or(Error::OutOfIds)?;
        self.created += 1;
        self.earlier.push((slot, None));
        let earlier = NonZeroU32::new(self.earlier.len() as u32);
        let (mut state, body) =
            (Slot { next: Move::none(def.at), earlier, idle: PASSES_AWAKE, ..Slot::default() }, Body::new(def));
        state.follow(&body);
        if self.vacant.pop().is_some() {
            let index = slot as usize;
            state.idle = self.slots[index].idle;
            (self.serials[index], self.slots[index], Arc::make_mut(&mut self.bodies)[index]) = (serial, state, body);
        } else {
            self.serials.push(serial);
            self.slots.push(state);
            Arc::make_mut(&mut self.bodies).push(body);
        }
        self.wake(slot);
        Ok(BoxId { serial, slot })
    }

    /// The body of a box that exists, or was destroyed so lately that its exits may still be read.
    #[inline]
    pub fn readable(&self, id: BoxId) -> Result<&Body, Error> {
        let known = self.serials.get(id.slot as usize) == Some(&id.serial);
        if known { Ok(self.body(id.slot)) } else { Err(Error::NoSuchBox(id)) }
    }

    #[inline]
    pub fn alive(&self, id: BoxId) -> Result<&Body, Error> {
        self.readable(id).and_then(|body| if body.destroyed { Err(Error::NoSuchBox(id)) } else { Ok(body) })
    }

    pub fn slots(&self) -> std::ops::Range<u32> {
        0..self.slots.len() as u32
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BoxId {
        BoxId { serial: self.serials[slot as usize], slot }
    }

    #[inline]
    pub fn body(&self, slot: u32) -> &Body {
        &self.bodies[slot as usize]
    }

    #[inline]
    pub fn pivot(&self, slot: u32) -> Vec2 {
        self.slots[slot as usize].next.to
    }

    /// The centre.
    #[inline]
    pub fn position(&self, slot: u32) -> Vec2 {
        self.pivot(slot) + self.body(slot).offset
    }

    pub fn placed(&self, slot: u32) -> Placed {
        self.body(slot).placed(self.pivot(slot))
    }

    /// The box as the last pass saw it, unless it is newer than that.
    #[inline]
    pub fn tested(&self, slot: u32) -> Option<Tested<'_>> {
        let state = &self.slots[slot as usize];
        let body =
            state.earlier.map_or(Some(self.body(slot)), |index| self.earlier[index.get() as usize - 1].1.as_ref())?;
        Some(Tested { id: self.id(slot), body, step: state.tested })
    }

    /// The same during a pass, when no body has been set since.
    #[inline]
    pub fn just_tested(&self, id: BoxId) -> Tested<'_> {
        Tested { id, body: self.body(id.slot), step: self.step(id.slot) }
    }

    /// The move that the last pass tested.
    #[inline]
    pub fn step(&self, slot: u32) -> Move {
        self.slots[slot as usize].tested
    }

    /// The point that has to move for the box's centre to be there.
    #[inline]
    pub fn pivot_for(&self, id: BoxId, centre: Vec2) -> Result<Vec2, Error> {
        let is_simple =
            self.serials.get(id.slot as usize) == Some(&id.serial) && self.slots[id.slot as usize].is_simple;
        let pivot = if is_simple { centre } else { centre - self.alive(id)?.offset };
        Ok(check_point(pivot).map(|()| pivot)?)
    }

    #[inline]
    pub fn move_to(&mut self, slot: u32, at: Vec2) {
        // Games set every position on every tick, and a box that stands still should get to sleep.
        if std::mem::replace(&mut self.slots[slot as usize].next.to, at) != at {
            self.wake(slot);
        }
    }

    #[inline]
    pub fn teleport(&mut self, slot: u32, at: Vec2) {
        self.slots[slot as usize].next = Move::none(at);
        self.wake(slot);
    }

    #[inline]
    fn wake(&mut self, slot: u32) {
        if std::mem::take(&mut self.slots[slot as usize].idle) == PASSES_AWAKE {
            self.awake.push(slot);
        }
    }

    pub fn wake_all(&mut self) {
        self.slots().for_each(|slot| self.wake(slot));
    }

    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// The boxes that have been created, moved or edited since the last pass.
    pub fn set_since_pass(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().copied().filter(|&slot| self.slots[slot as usize].idle == 0)
    }

    /// Those that had been for the last pass, and some that have been since.
    pub fn set_for_pass(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().copied().filter(|&slot| self.slots[slot as usize].idle <= 1)
    }

    /// In order.
    pub fn created_since_pass(&self) -> impl Iterator<Item = u32> {
        self.earlier.iter().filter(|(_, before)| before.is_none()).map(|&(slot, _)| slot)
    }

    pub fn was_tested(&self, slot: u32) -> bool {
        self.tested(slot).is_some()
    }

    pub fn is_asleep(&self, slot: u32) -> bool {
        self.slots[slot as usize].idle == PASSES_AWAKE
    }

    pub fn is_edited(&self, slot: u32) -> bool {
        self.slots[slot as usize].earlier.is_some()
    }

    /// Has the next pass sweep the box from there, as if the last had tested it.
    pub fn arrive_from(&mut self, slot: u32, from: Vec2) {
        let state = &mut self.slots[slot as usize];
        (state.next.from, state.continuous) = (from, true);
    }

    /// Where the next pass will sweep the box from, if it does.
    pub fn departure(&self, slot: u32) -> Option<Vec2> {
        let state = &self.slots[slot as usize];
        state.continuous.then_some(state.next.from)
    }

    /// The boxes that have been created or edited since the last pass.
    pub fn edited(&self) -> impl Iterator<Item = u32> {
        self.earlier.iter().map(|&(slot, _)| slot)
    }

    pub fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        let (state, body) = (&mut self.slots[slot as usize], &mut Arc::make_mut(&mut self.bodies)[slot as usize]);
        if state.earlier.is_none() {
            self.earlier.push((slot, Some(body.clone())));
            state.earlier = NonZeroU32::new(self.earlier.len() as u32);
        }
        change(body);
        state.continuous &= body.enabled && !body.destroyed;
        state.follow(body);
        self.wake(slot);
    }

    /// Frees the slots of boxes whose exits have been reported, and gives their ids to `forget`.
    pub fn release(&mut self, mut forget: impl FnMut(BoxId)) {
        for slot in self.leaving.drain(..) {
            forget(BoxId { serial: std::mem::replace(&mut self.serials[slot as usize], VACANT), slot });
            Arc::make_mut(&mut self.bodies)[slot as usize].drop_traits();
            self.vacant.push(slot);
        }
    }

    /// Makes every body that was set the tested one, and shows `note` each with what it was before.
    pub fn commit_bodies(&mut self, mut note: impl FnMut(Option<&Body>, &Body)) {
        for (slot, before) in self.earlier.drain(..) {
            let body = &self.bodies[slot as usize];
            self.slots[slot as usize].earlier = None;
            note(before.as_ref(), body);
            if body.destroyed && !self.keeps_destroyed {
                self.leaving.push(slot);
            }
        }
    }

    /// Makes the move of every box that is awake the tested one, and shows it to `follow`.
    #[inline]
    pub fn commit_moves(&mut self, mut follow: impl FnMut(&[Body], u32, Move)) {
        let (slots, bodies) = (&mut self.slots[..], &self.bodies[..]);
        let mut any_asleep = false;
        for &slot in &self.awake {
            let state = &mut slots[slot as usize];
            let standing = Move::none(state.next.to);
            let step = if state.continuous && state.in_play { state.next } else { standing };
            (state.tested, state.next, state.continuous) = (step, standing, state.in_play);
            state.idle += 1;
            any_asleep |= state.idle == PASSES_AWAKE;
            follow(bodies, slot, step);
        }
        if any_asleep {
            self.awake.retain(|&slot| slots[slot as usize].idle < PASSES_AWAKE);
        }
    }
}
