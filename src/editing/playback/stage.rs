//! A replay, and what the user can do to it from outside.

use std::sync::Arc;

use crate::collision::{BoxId, Tick};
use crate::editing::document::{Change, Successors};
use crate::geometry::Vec2;
use crate::level::{ItemKey, Level};
use crate::replay::Replay;

/// Something that the user did to a run, which counts from the next tick.
#[derive(Clone, Debug)]
pub enum Intervention {
    Edit(Arc<Change>),
    Steer(ItemKey, Vec2),
    /// The pointer has taken hold of these boxes, or let go of them.
    Hold(Arc<[ItemKey]>, bool),
}

/// In the order of their ticks.
#[derive(Clone, Debug, Default)]
pub struct Interventions(pub(super) Vec<(Tick, Intervention)>);

impl Interventions {
    pub fn on(&self, tick: Tick) -> impl Iterator<Item = &Intervention> {
        let first = self.0.partition_point(|&(at, _)| at < tick);
        self.0[first..].iter().take_while(move |&&(at, _)| at == tick).map(|(_, intervention)| intervention)
    }

    /// Keeps only the steering, under the keys that its boxes have after a reload.
    pub(super) fn follow(&mut self, successors: &Successors) {
        let followed = |(tick, intervention): &(Tick, Intervention)| match *intervention {
            Intervention::Steer(key, velocity) => Some((*tick, Intervention::Steer(successors.of(key)?, velocity))),
            _ => None,
        };
        self.0 = self.0.iter().filter_map(followed).collect();
    }

    /// The steering alone. Edits are in the document, and a fresh run has them from its start.
    pub fn steering(&self) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(_, intervention)| matches!(intervention, Intervention::Steer(..)))
                .cloned()
                .collect(),
        )
    }
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) replay: Replay,
}

impl std::ops::Deref for Stage {
    type Target = Replay;

    fn deref(&self) -> &Replay {
        &self.replay
    }
}

impl Stage {
    pub fn new(level: &Level) -> Self {
        Self { replay: Replay::of_valid(level) }
    }

    pub fn tick(&self) -> Option<Tick> {
        self.manager().tick()
    }

    pub fn name(&self, id: BoxId) -> &str {
        self.manager().name(id).unwrap_or_default()
    }

    /// All of the next tick but its pass.
    pub(super) fn prepare_tick(&mut self, interventions: &Interventions) {
        interventions.on(self.next_tick()).for_each(|intervention| self.apply(intervention));
        self.replay.prepare_tick();
    }

    pub fn step(&mut self, interventions: &Interventions) {
        self.prepare_tick(interventions);
        self.replay.pass();
    }

    fn apply(&mut self, intervention: &Intervention) {
        match intervention {
            Intervention::Edit(change) => self.edit(change),
            Intervention::Steer(key, velocity) => self.replay.steer(*key, *velocity),
            Intervention::Hold(keys, held) => keys.iter().for_each(|&key| self.replay.hold(key, *held)),
        }
    }

    pub(super) fn edit(&mut self, change: &Change) {
        change.settings.iter().for_each(|delta| self.replay.adopt(&delta.after));
        change.boxes.0.values().for_each(|delta| self.replay.amend_box(delta.before.as_ref(), delta.after.as_ref()));
        for (before, after) in
            change.actors.0.values().filter_map(|delta| delta.before.as_ref().zip(delta.after.as_ref()))
        {
            self.replay.amend_actor(before, after);
        }
    }
}
