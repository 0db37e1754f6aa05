//! The script that has one box do what it did in the game.

use super::naming::Naming;
use crate::collision::{BoxDef, BoxId, BoxState, Move, Party, Tick};
use crate::geometry::{Vec2, check_point};
use crate::level::{Action, LevelBox};

/// What a pass was told of a box.
pub struct Given<'a> {
    pub state: Option<&'a BoxState>,
    pub step: Option<Move>,
    pub is_frozen: bool,
}

/// The box as it is declared, and as a replay of its script so far leaves it.
pub struct Track<'a> {
    id: BoxId,
    item: LevelBox,
    state: &'a BoxState,
    def: BoxDef,
    at: Vec2,
    velocity: Vec2,
    /// The last tick that it was frozen on, and the entry of the script that froze it.
    frozen: Option<(Tick, usize)>,
}

impl<'a> Track<'a> {
    pub fn begin(id: BoxId, tick: Tick, state: &'a BoxState, at: Vec2, naming: &Naming) -> Self {
        let def = naming.def(id, state);
        let item = LevelBox::new(BoxDef { at, ..def.clone() });
        let mut track = Self { id, item, state, def, at, velocity: Vec2::ZERO, frozen: None };
        let is_late = tick > Tick(0);
        track.add_if(state.offset() != Vec2::ZERO, Tick(0), Action::Offset(state.offset()));
        track.add_if(is_late || !state.is_placed(), Tick(0), Action::Vanish);
        track.add_if(is_late && state.is_placed(), tick, Action::Appear);
        track.add_if(state.is_destroyed(), tick, Action::Destroy);
        track
    }

    /// For every tick after its first.
    pub fn follow(&mut self, tick: Tick, given: Given<'a>, naming: &Naming) {
        let state = given.state.unwrap_or(self.state);
        let def = given.state.map(|state| naming.def(self.id, state));
        if given.is_frozen {
            self.freeze(tick);
        }
        if !state.is_destroyed() {
            let is_swept = self.def.enabled
                && self.state.is_placed()
                && def.as_ref().is_none_or(|def| def.enabled)
                && state.is_placed();
            let step = given.step.unwrap_or(Move::none(self.at));
            self.travel(tick, if is_swept { step } else { Move { from: self.at, ..step } }, given.is_frozen);
        }
        if let Some(def) = def {
            self.change(tick, state, def);
        }
    }

    /// A box skips the steps after the tick on which its script freezes it.
    pub fn freeze(&mut self, tick: Tick) {
        let (before, script) = (Tick(tick.0 - 1), &mut self.item.role.script);
        let entry = self.frozen.filter(|&(last, _)| last == before).map_or(script.len(), |(_, entry)| entry);
        match script.get_mut(entry) {
            Some((_, Action::Freeze(ticks))) => *ticks += 1,
            _ => script.push((before, Action::Freeze(1))),
        }
        self.frozen = Some((tick, entry));
    }

    pub fn rearm(&mut self, tick: Tick) {
        self.item.role.script.push((tick, Action::Rearm));
    }

    pub fn attack(&self) -> Party {
        let [attack, _] = self.state.parties(self.id);
        attack
    }

    pub fn is_destroyed(&self) -> bool {
        self.state.is_destroyed()
    }

    pub fn into_box(mut self) -> LevelBox {
        self.item.role.script.sort_by_key(|&(tick, _)| tick);
        self.item
    }

    /// A velocity is shorter than a place for every tick, and follows a box that is dragged, but must add up exactly.
    fn travel(&mut self, tick: Tick, Move { from, to }: Move, is_frozen: bool) {
        let (at, velocity) = (std::mem::replace(&mut self.at, to), to - from);
        if from != at {
            self.item.role.script.push((tick, Action::Teleport(from)));
            self.add_if(to != from, tick, Action::MoveTo(to));
        } else if is_frozen {
            self.add_if(to != from, tick, Action::MoveTo(to));
        } else if at + self.velocity != to {
            let adds_up = at + velocity == to && check_point(velocity).is_ok();
            self.add_if(adds_up, Tick(tick.0 - 1), Action::Velocity(velocity));
            self.add_if(!adds_up, tick, Action::MoveTo(to));
            self.velocity = if adds_up { velocity } else { self.velocity };
        }
    }

    fn change(&mut self, tick: Tick, state: &'a BoxState, def: BoxDef) {
        self.item.role.script.extend(Action::between(&self.def, &def).map(|action| (tick, action)));
        self.add_if(state.offset() != self.state.offset(), tick, Action::Offset(state.offset()));
        self.add_if(def.enabled != self.def.enabled, tick, if def.enabled { Action::Resume } else { Action::Disable });
        self.add_if(
            state.is_placed() != self.state.is_placed(),
            tick,
            if state.is_placed() { Action::Appear } else { Action::Vanish },
        );
        self.add_if(state.is_destroyed(), tick, Action::Destroy);
        (self.state, self.def) = (state, def);
    }

    fn add_if(&mut self, is_needed: bool, tick: Tick, action: Action) {
        self.item.role.script.extend(is_needed.then_some((tick, action)));
    }
}
