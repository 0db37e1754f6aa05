//! The boxes: as they are now, and as the last pass saw them.
//!
//! A box is split by how often its parts change. Its [`Slot`] changes on most ticks, its [`Body`] now and then, and its
//! [`Traits`] hardly ever, so those are shared between clones of the manager.

use std::sync::Arc;

use super::layers::Masks;
use super::{BoxDef, BoxId, Data, Error, Repeat, Tested, Value};
use crate::geometry::{Placed, Shape, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Traits {
    pub name: String,
    pub owner: Option<String>,
    pub attack: Option<Arc<str>>,
    pub target: Option<Arc<str>>,
    pub repeat: Option<Repeat>,
    pub max_targets: Option<u32>,
    pub priority: i32,
    pub data: Data,
    /// For an actor's box, the first box of that actor. Its attack and target names hold only among those boxes.
    pub actor: Option<BoxId>,
}

impl Traits {
    fn bytes(&self) -> usize {
        // A map's node has room for 11 entries and is at least half full.
        let nodes = self.data.len().div_ceil(5) * 12 * size_of::<(String, Value)>();
        let values = self.data.values().map(|value| if let Value::Text(text) = value { text.capacity() } else { 0 });
        let names = [&self.name].into_iter().chain(&self.owner).chain(self.data.keys()).map(String::capacity);
        let parties = self.attack.iter().chain(&self.target).map(|name| 24 + name.len());
        16 + size_of::<Self>() + nodes + values.chain(names).chain(parties).sum::<usize>()
    }
}

static PLAIN: Traits = Traits {
    name: String::new(),
    owner: None,
    attack: None,
    target: None,
    repeat: None,
    max_targets: None,
    priority: 0,
    data: Data::new(),
    actor: None,
};

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub shape: Shape,
    pub angle: f32,
    /// From the point that moves to the centre. It is zero but for an actor's box, which moves with the actor's pivot.
    pub offset: Vec2,
    /// False for an actor's box that the current frame leaves out.
    pub is_placed: bool,
    pub masks: Masks,
    pub enabled: bool,
    pub swept: bool,
    pub destroyed: bool,
    pub tag: u64,
    /// `None` for the defaults, so that a nameless bullet allocates nothing.
    traits: Option<Arc<Traits>>,
}

impl Body {
    pub fn new(def: BoxDef) -> Self {
        let BoxDef {
            name,
            shape,
            angle,
            src,
            dst,
            enabled,
            swept,
            owner,
            repeat,
            max_targets,
            priority,
            data,
            tag,
            ..
        } = def;
        let (attack, target) = (def.attack.map(Arc::from), def.target.map(Arc::from));
        let traits = Traits { name, owner, attack, target, repeat, max_targets, priority, data, actor: None };
        let traits = (traits != PLAIN).then(|| Arc::new(traits));
        let (offset, masks) = (Vec2::ZERO, Masks { src, dst });
        Self { shape, angle, offset, is_placed: true, masks, enabled, swept, destroyed: false, tag, traits }
    }

    /// An actor's box stays one.
    pub fn redefine(&mut self, def: BoxDef) {
        let actor = self.traits().actor;
        *self = Self { offset: self.offset, is_placed: self.is_placed, ..Self::new(def) };
        actor.into_iter().for_each(|actor| self.traits_mut().actor = Some(actor));
    }

    pub fn def(&self, at: Vec2) -> BoxDef {
        let Self { angle, masks: Masks { src, dst }, enabled, swept, tag, .. } = *self;
        let Traits { name, owner, attack, target, repeat, max_targets, priority, data, .. } = self.traits().clone();
        let (shape, [attack, target]) =
            (self.shape.clone(), [attack, target].map(|name| name.as_deref().map(Into::into)));
        BoxDef {
            name,
            at,
            shape,
            angle,
            src,
            dst,
            enabled,
            swept,
            owner,
            attack,
            target,
            repeat,
            max_targets,
            priority,
            data,
            tag,
        }
    }

    pub fn traits(&self) -> &Traits {
        self.traits.as_deref().unwrap_or(&PLAIN)
    }

    pub fn traits_mut(&mut self) -> &mut Traits {
        Arc::make_mut(self.traits.get_or_insert_with(|| Arc::new(PLAIN.clone())))
    }

    pub fn in_play(&self) -> bool {
        self.enabled && self.is_placed && !self.destroyed
    }

    pub fn placed(&self, pivot: Vec2) -> Placed {
        Placed { shape: self.shape.clone(), at: pivot + self.offset, angle: self.angle }
    }

    /// About how many bytes it holds on the heap, erring high, and as if it shared none.
    pub fn heap_bytes(&self) -> usize {
        let corners = if let Shape::Polygon(points) = &self.shape { 16 + size_of_val(&points[..]) } else { 0 };
        corners + self.traits.as_deref().map_or(0, Traits::bytes)
    }
}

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

#[derive(Clone, Debug, Default)]
struct Slot {
    serial: u32,
    next: Move,
    tested: Move,
    /// It was in play on the last tick and has been since, so `next` counts as a move.
    continuous: bool,
    /// It has been set since the last pass.
    changed: bool,
    /// Its place in [`Store::earlier`], if its body has been set since the last pass.
    earlier: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    slots: Vec<Slot>,
    bodies: Vec<Body>,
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
        let serial = Some(self.created).filter(|&serial| serial != VACANT).ok_or(Error::OutOfIds)?;
        self.created += 1;
        let earlier = Some(self.earlier.len() as u32);
        let state = Slot { serial, next: Move::none(def.at), changed: true, earlier, ..Slot::default() };
        let slot = if let Some(slot) = self.vacant.pop() {
            (self.slots[slot as usize], self.bodies[slot as usize]) = (state, Body::new(def));
            slot
        } else {
            self.slots.push(state);
            self.bodies.push(Body::new(def));
            self.slots.len() as u32 - 1
        };
        self.earlier.push((slot, None));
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
        let body = state.earlier.map_or(Some(self.body(slot)), |index| self.earlier[index as usize].1.as_ref())?;
        Some(Tested { id: self.id(slot), body, step: state.tested })
    }

    #[inline]
    pub fn move_to(&mut self, slot: u32, at: Vec2) {
        let state = &mut self.slots[slot as usize];
        (state.next.to, state.changed) = (at, true);
    }

    pub fn teleport(&mut self, slot: u32, at: Vec2) {
        let state = &mut self.slots[slot as usize];
        (state.next, state.changed) = (Move::none(at), true);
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
        let (state, body) = (&mut self.slots[slot as usize], &mut self.bodies[slot as usize]);
        state.earlier.get_or_insert_with(|| {
            self.earlier.push((slot, Some(body.clone())));
            self.earlier.len() as u32 - 1
        });
        change(body);
        state.continuous &= body.enabled && !body.destroyed;
        state.changed = true;
    }

    /// Frees the slots of boxes whose exits have been reported, and gives their ids to `forget`.
    pub fn release(&mut self, mut forget: impl FnMut(BoxId)) {
        for slot in self.leaving.drain(..) {
            forget(BoxId { serial: std::mem::replace(&mut self.slots[slot as usize].serial, VACANT), slot });
            self.bodies[slot as usize].traits = None;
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

    /// Makes the box's move the tested one, and tells whether the box was set at all since the last pass.
    #[inline]
    pub fn commit_move(&mut self, slot: u32) -> bool {
        let state = &mut self.slots[slot as usize];
        let standing = Move::none(state.next.to);
        let in_play = self.bodies[slot as usize].in_play();
        state.tested = if state.continuous && in_play { state.next } else { standing };
        state.next = standing;
        state.continuous = in_play;
        std::mem::take(&mut state.changed)
    }
}
