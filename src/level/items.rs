//! The boxes and the actors of a level.

use std::sync::Arc;

use super::{Action, Settings};
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, Layers, Tick};
use crate::geometry::{Placed, Vec2};

/// Tells an item from the others of its level through renames and edits. Those of a file are numbered as listed, and
/// new ones take higher numbers, so keys rise with creation order.
///
/// That holds only for a level that was read from a file or is kept by the editor. One that a program has put together
/// can have equal keys in any order, since its items may be new, cloned, reordered or taken from other levels. So what the
/// public API reaches must find items by name or by place in creation order, never by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ItemKey {
    Box(usize),
    /// An actor, or its box of this index.
    Actor(usize, Option<usize>),
}

impl ItemKey {
    pub fn number(self) -> usize {
        let (Self::Box(number) | Self::Actor(number, _)) = self;
        number
    }

    /// For an actor's box, its index in the character.
    pub fn part(self) -> Option<usize> {
        if let Self::Actor(_, part) = self { part } else { None }
    }

    /// For an actor's box, the actor.
    pub fn whole(self) -> Self {
        if let Self::Actor(number, _) = self { Self::Actor(number, None) } else { self }
    }

    pub fn is_actor(self) -> bool {
        matches!(self, Self::Actor(_, None))
    }
}

/// What a box or an actor of a level does, and how the editor treats it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// Free text.
    pub note: String,
    /// What it does on which tick. The entries of one tick run in the order given.
    pub script: Vec<(Tick, Action)>,
    /// What it does on the tick after it was hit.
    pub on_collide: Vec<Action>,
    /// What it does on the tick after it landed a hit.
    pub on_hit: Vec<Action>,
    /// The pixels a tick at which the arrow keys steer it while the editor runs the level.
    pub steer: Option<f32>,
    /// The editor does not draw it. It still collides.
    pub hidden: bool,
    /// The editor's canvas does not select or move it.
    pub locked: bool,
}

impl Role {
    /// Every action, with the field that it is in.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (&'static str, &Action)> {
        let script = self.script.iter().map(|(_, action)| ("script", action));
        script
            .chain(self.on_collide.iter().map(|action| ("on_collide", action)))
            .chain(self.on_hit.iter().map(|action| ("on_hit", action)))
    }

    pub(crate) fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.script.iter_mut().map(|(_, action)| action).chain(&mut self.on_collide).chain(&mut self.on_hit)
    }
}

/// A box of a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelBox {
    /// The box as it starts. Its name is unique in the level.
    pub def: BoxDef,
    /// What it does.
    pub role: Role,
    pub(crate) key: ItemKey,
}

/// A character placed in a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelActor {
    /// The actor as it starts. Its name is unique in the level.
    pub def: ActorDef,
    /// The character's file, relative to the level's.
    pub path: String,
    /// What that file holds.
    pub character: Arc<Character>,
    /// What it does.
    pub role: Role,
    pub(crate) key: ItemKey,
}

impl LevelBox {
    pub(crate) const PROBE: &str = "probe";

    /// A box to try a level with: it hits every layer, and the arrow keys steer it.
    pub(crate) fn probe(name: String, at: Vec2, settings: &Settings) -> Self {
        let every_layer = (0..settings.layers.len()).map(Layers::only).collect();
        let mut probe = Self::new(BoxDef::rect(16.0, 16.0).named(name).at(at.x, at.y).dst(every_layer));
        probe.role.steer = Some(3.0);
        probe
    }

    /// The box, doing nothing.
    pub fn new(def: BoxDef) -> Self {
        Self { def, role: Role::default(), key: ItemKey::Box(0) }
    }

    /// The layers that it is on and those that it hits, at the start or after any of its actions.
    pub(crate) fn layers_ever(&self) -> [Layers; 2] {
        self.role.actions().fold([self.def.src, self.def.dst], |[src, dst], (_, action)| match *action {
            Action::Src(more) => [src | more, dst],
            Action::Dst(more) => [src, dst | more],
            _ => [src, dst],
        })
    }

    /// Sets its position, and the shape and angle that it has on this tick, which its script may have given it.
    pub(crate) fn place_on(&mut self, now: Tick, placed: Placed) {
        let (mut shape, mut angle) = (&mut self.def.shape, &mut self.def.angle);
        let mut past: Vec<_> = self.role.script.iter_mut().filter(|(tick, _)| *tick <= now).collect();
        past.sort_by_key(|(tick, _)| *tick);
        for (_, action) in past {
            match action {
                Action::Shape(scripted) => shape = scripted,
                Action::Angle(scripted) => angle = scripted,
                _ => {}
            }
        }
        (self.def.at, *shape, *angle) = (placed.at, placed.shape, placed.angle);
    }

    pub(crate) fn map_layers(&mut self, map: impl Fn(Layers) -> Layers) {
        let in_actions = self.role.actions_mut().filter_map(Action::layers_mut);
        [&mut self.def.src, &mut self.def.dst].into_iter().chain(in_actions).for_each(|layers| *layers = map(*layers));
    }
}

impl LevelActor {
    /// The actor, doing nothing but play its clip.
    pub fn new(def: ActorDef, path: impl Into<String>, character: Arc<Character>) -> Self {
        Self { def, path: path.into(), character, role: Role::default(), key: ItemKey::Actor(0, None) }
    }
}

/// Leaves out the key, which is no part of what a file says.
impl PartialEq for LevelBox {
    fn eq(&self, other: &Self) -> bool {
        self.def == other.def && self.role == other.role
    }
}

/// Compares what the level's file says, and so neither the key nor what the character's file holds.
impl PartialEq for LevelActor {
    fn eq(&self, other: &Self) -> bool {
        self.def == other.def && self.path == other.path && self.role == other.role
    }
}
