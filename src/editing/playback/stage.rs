//! A replay whose boxes are known by their keys, and what the user can do to it from outside.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::collision::{BoxId, CollisionManager, Tick};
use crate::editing::document::Change;
use crate::geometry::Vec2;
use crate::level::{BoxKey, Level};
use crate::replay::Replay;

/// Something that the user did to a run, which counts from the next tick.
#[derive(Clone, Debug)]
pub enum Intervention {
    Edit(Arc<Change>),
    Steer(BoxKey, Vec2),
    /// The pointer has taken hold of these boxes, or let go of them.
    Hold(Arc<[BoxKey]>, bool),
}

/// In the order of their ticks.
#[derive(Clone, Debug, Default)]
pub struct Interventions(pub(super) Vec<(Tick, Intervention)>);

impl Interventions {
    pub fn on(&self, tick: Tick) -> impl Iterator<Item = &Intervention> {
        let first = self.0.partition_point(|&(at, _)| at < tick);
        self.0[first..].iter().take_while(move |&&(at, _)| at == tick).map(|(_, intervention)| intervention)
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
    /// By the ordinals of the ids. The first `listed` are the level's, and so in order.
    keys: Arc<Vec<BoxKey>>,
    listed: usize,
    /// Boxes added since, which may have a key that was removed before.
    added: BTreeMap<BoxKey, BoxId>,
}

impl Stage {
    pub fn new(level: &Level) -> Self {
        let keys = Arc::new(level.boxes.iter().map(|item| item.key).collect());
        Self { replay: Replay::of_valid(level), keys, listed: level.boxes.len(), added: BTreeMap::new() }
    }

    pub fn manager(&self) -> &CollisionManager {
        self.replay.manager()
    }

    pub fn tick(&self) -> Option<Tick> {
        self.manager().tick()
    }

    pub fn next_tick(&self) -> Tick {
        self.replay.next_tick()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = BoxId> + Clone {
        self.replay.ids()
    }

    pub fn id(&self, key: BoxKey) -> Option<BoxId> {
        let listed = || self.replay.id_at(self.keys[..self.listed].binary_search(&key).ok()?);
        self.added.get(&key).copied().or_else(listed)
    }

    /// The id of a key, without a search, if that is the key's place in creation order.
    pub fn id_if_at(&self, ordinal: usize, key: BoxKey) -> Option<BoxId> {
        self.replay.id_at(ordinal).filter(|_| self.keys[ordinal] == key && !self.added.contains_key(&key))
    }

    pub fn key(&self, id: BoxId) -> BoxKey {
        self.keys[id.ordinal()]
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
            Intervention::Steer(key, velocity) => {
                self.id(*key).into_iter().for_each(|id| self.replay.steer(id, *velocity))
            }
            Intervention::Hold(keys, held) => {
                for &key in keys.iter() {
                    self.id(key).into_iter().for_each(|id| self.replay.hold(id, *held));
                }
            }
        }
    }

    pub(super) fn edit(&mut self, change: &Change) {
        if let Some(settings) = &change.settings {
            self.replay.adopt(&settings.after);
        }
        for (&key, delta) in &change.boxes {
            // A box that its script has destroyed, or carried to the end of the range, takes the edit on Reset.
            let _ = match (self.id(key), &delta.before, &delta.after) {
                (Some(id), Some(before), Some(after)) => self.replay.amend(id, before, after),
                (Some(id), Some(_), None) => self.replay.remove(id),
                (_, None, Some(after)) => self.replay.add(after).map(|id| {
                    Arc::make_mut(&mut self.keys).push(key);
                    self.added.insert(key, id);
                }),
                _ => Ok(()),
            };
        }
    }
}
