//! The boxes: as they are now, and as the last pass saw them.
//!
//! A box is split by how often its parts change. Its [`Slot`] changes on most ticks, and its [`Body`] only now and then,
//! so clones of the manager share their bodies until one is edited.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::{Body, RecentTraits};
use super::contact::Tested;
use super::lists::push;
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

/// Half a cache line, which is all of a box that moving it touches.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Slot {
    serial: u32,
    /// The passes since it was last set, up to [`PASSES_AWAKE`].
    idle: u8,
    departure: Departure,
    change: Change,
    presence: Presence,
    tested: Move,
    pivot: Vec2,
}

/// Where the next pass will sweep a box from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Departure {
    /// Where the last pass tested it.
    Tested,
    /// Nowhere, since it has not been in play ever since then.
    None,
    /// Where it is, to which it was teleported.
    Pivot,
    /// A place in [`Store::departures`].
    Listed,
}

/// What has become of its body since the last pass.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    None,
    Created,
    Edited,
}

/// What its body would say, so that a move need not read that.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Presence {
    /// In play, and with no offset.
    Centred,
    InPlay,
    OutOfPlay,
}

impl Presence {
    fn of(body: &Body) -> Self {
        match body.in_play() {
            true if body.offset == Vec2::ZERO => Self::Centred,
            true => Self::InPlay,
            false => Self::OutOfPlay,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    slots: Vec<Slot>,
    bodies: Arc<Vec<Body>>,
    /// The slots that were set lately. A pass looks at no other.
    awake: Vec<u32>,
    /// The slots that were created or edited since the last pass, and the bodies that it saw in the latter.
    edited: Vec<u32>,
    earlier: FxHashMap<u32, Body>,
    departures: FxHashMap<u32, Vec2>,
    recent_traits: RecentTraits,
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
        let serial = Some(self.created).filter(|&serial| serial != VACANT).ok_or(Error::OutOfIds)?;
        self.created += 1;
        let (pivot, mut body, bodies) = (def.at, Body::new(def), Arc::make_mut(&mut self.bodies));
        body.share_traits(&mut self.recent_traits);
        let (departure, change, presence) = (Departure::None, Change::Created, Presence::of(&body));
        let state = Slot { serial, idle: PASSES_AWAKE, departure, change, presence, tested: Move::none(pivot), pivot };
        let slot = if let Some(slot) = self.vacant.pop() {
            let index = slot as usize;
            (self.slots[index], bodies[index]) = (Slot { idle: self.slots[index].idle, ..state }, body);
            slot
        } else {
            push(&mut self.slots, state);
            push(bodies, body);
            self.slots.len() as u32 - 1
        };
        self.edited.push(slot);
        self.wake(slot);
        Ok(BoxId { serial, slot })
    }

    /// The body of a box that exists, or was destroyed so lately that its exits may still be read.
    #[inline]
    pub fn readable(&self, id: BoxId) -> Result<&Body, Error> {
        let known = self.slots.get(id.slot as usize).is_some_and(|slot| slot.serial == id.serial);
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
        BoxId { serial: self.slots[slot as usize].serial, slot }
    }

    #[inline]
    pub fn body(&self, slot: u32) -> &Body {
        &self.bodies[slot as usize]
    }

    #[inline]
    pub fn pivot(&self, slot: u32) -> Vec2 {
        self.slots[slot as usize].pivot
    }

    /// The centre.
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
    pub fn tested(&self, slot: u32) -> Option<Tested<'_>> {
        let body = if self.is_edited(slot) { self.earlier.get(&slot)? } else { self.body(slot) };
        Some(Tested { id: self.id(slot), body, step: self.step(slot) })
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

    /// Moves a box's centre if nothing about that is out of the ordinary, and says whether it did.
    #[inline(always)]
    pub fn move_quickly(&mut self, id: BoxId, centre: Vec2) -> bool {
        let Some(state) = self.slots.get_mut(id.slot as usize) else { return false };
        let is_steady = (state.departure == Departure::Tested) & (state.presence == Presence::Centred);
        let is_usual =
            (state.serial == id.serial) & is_steady & (state.idle < PASSES_AWAKE) && check_point(centre).is_ok();
        if is_usual && state.pivot != centre {
            (state.pivot, state.idle) = (centre, 0);
        }
        is_usual
    }

    pub fn move_to(&mut self, slot: u32, at: Vec2) {
        let Slot { pivot, departure, .. } = self.slots[slot as usize];
        // Games set every position on every tick, and a box that stands still should get to sleep.
        if at != pivot {
            if departure == Departure::Pivot {
                self.arrive_from(slot, pivot);
            }
            self.slots[slot as usize].pivot = at;
            self.wake(slot);
        }
    }

    pub fn teleport(&mut self, slot: u32, at: Vec2) {
        let state = &mut self.slots[slot as usize];
        state.pivot = at;
        if state.departure != Departure::None {
            state.departure = Departure::Pivot;
        }
        self.wake(slot);
    }

    /// Has the next pass sweep the box from there, as if the last had tested it.
    pub fn arrive_from(&mut self, slot: u32, from: Vec2) {
        self.slots[slot as usize].departure = Departure::Listed;
        self.departures.insert(slot, from);
    }

    /// Where the next pass will sweep the box from, if it does.
    pub fn departure(&self, slot: u32) -> Option<Vec2> {
        self.slots[slot as usize].departure(slot, &self.departures)
    }

    pub fn edit(&mut self, slot: u32, change: impl FnOnce(&mut Body)) {
        let (state, body) = (&mut self.slots[slot as usize], &mut Arc::make_mut(&mut self.bodies)[slot as usize]);
        if state.change == Change::None {
            state.change = Change::Edited;
            self.edited.push(slot);
            self.earlier.insert(slot, body.clone());
        }
        change(body);
        if !body.enabled || body.destroyed {
            state.departure = Departure::None;
        }
        state.presence = Presence::of(body);
        self.wake(slot);
    }

    #[inline]
    fn wake(&mut self, slot: u32) {
        if std::mem::take(&mut self.slots[slot as usize].idle) == PASSES_AWAKE {
            push(&mut self.awake, slot);
        }
    }

    pub fn wake_all(&mut self) {
        self.slots().for_each(|slot| self.wake(slot));
    }

    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    pub fn is_asleep(&self, slot: u32) -> bool {
        self.slots[slot as usize].idle == PASSES_AWAKE
    }

    /// The boxes that have been created, moved or edited since the last pass.
    pub fn set_since_pass(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().copied().filter(|&slot| self.slots[slot as usize].idle == 0)
    }

    /// Those that had been for the last pass, and some that have been since.
    pub fn set_for_pass(&self) -> impl Iterator<Item = u32> {
        self.awake.iter().copied().filter(|&slot| self.was_set_for_pass(slot))
    }

    pub fn was_set_for_pass(&self, slot: u32) -> bool {
        self.slots.get(slot as usize).is_some_and(|state| state.idle <= 1)
    }

    /// The boxes that have been created or edited since the last pass. Those created are in order.
    pub fn edited(&self) -> impl Iterator<Item = u32> {
        self.edited.iter().copied()
    }

    #[inline]
    pub fn is_edited(&self, slot: u32) -> bool {
        self.slots[slot as usize].change != Change::None
    }

    /// Most boxes are new, as when a level has been loaded.
    pub fn is_filling_up(&self) -> bool {
        self.edited.len() > self.earlier.len() + self.slots.len() / 2
    }

    pub fn is_new(&self, slot: u32) -> bool {
        self.slots[slot as usize].change == Change::Created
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
            let bodies = Arc::make_mut(&mut self.bodies);
            for slot in self.leaving.drain(..) {
                forget(BoxId { serial: std::mem::replace(&mut self.slots[slot as usize].serial, VACANT), slot });
                bodies[slot as usize].drop_traits();
                self.vacant.push(slot);
            }
        }
    }

    /// Makes every body that was set the tested one, and shows `note` each with what it was before.
    pub fn commit_bodies(&mut self, mut note: impl FnMut(Option<&Body>, &Body)) {
        let is_filling_up = self.is_filling_up();
        for slot in self.edited.drain(..) {
            let body = &self.bodies[slot as usize];
            self.slots[slot as usize].change = Change::None;
            note(self.earlier.remove(&slot).as_ref(), body);
            if body.destroyed && !self.keeps_destroyed {
                self.leaving.push(slot);
            }
        }
        // Loading a level is not going to be repeated on every tick.
        if is_filling_up {
            self.edited.shrink_to((self.slots.len() / 8).max(4096));
        }
    }

    /// Makes the move of every box that is awake the tested one, and shows it to `follow`.
    #[inline]
    pub fn commit_moves(&mut self, mut follow: impl FnMut(&[Body], u32, Move)) {
        let (slots, bodies, mut any_asleep) = (&mut self.slots[..], &self.bodies[..], false);
        for &slot in &self.awake {
            let state = &mut slots[slot as usize];
            let mut step = Move { from: state.tested.to, to: state.pivot };
            if (state.departure != Departure::Tested) | (state.presence == Presence::OutOfPlay) {
                let in_play = state.presence != Presence::OutOfPlay;
                step.from = state.departure(slot, &self.departures).filter(|_| in_play).unwrap_or(step.to);
                state.departure = if in_play { Departure::Tested } else { Departure::None };
            }
            (state.tested, state.idle) = (step, state.idle + 1);
            any_asleep |= state.idle == PASSES_AWAKE;
            follow(bodies, slot, step);
        }
        self.departures.clear();
        if any_asleep {
            self.awake.retain(|&slot| slots[slot as usize].idle < PASSES_AWAKE);
        }
    }
}

impl Slot {
    #[inline(never)]
    fn departure(&self, slot: u32, listed: &FxHashMap<u32, Vec2>) -> Option<Vec2> {
        match self.departure {
            Departure::Tested => Some(self.tested.to),
            Departure::None => None,
            Departure::Pivot => Some(self.pivot),
            Departure::Listed => listed.get(&slot).copied(),
        }
    }
}
