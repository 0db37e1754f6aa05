//! A replay as the editor sees it: with a key for each box, and open to what the user does to it from outside.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::app::editor::document::{LevelChange, Successors};
use crate::app::editor::items::{ItemKey, KeyedLevel};
use crate::character::Actor;
use crate::collision::{BoxId, Tick};
use crate::geometry::Vec2;
use crate::replay::Replay;

/// Something that the user did to a run, which counts from the next tick.
#[derive(Clone, Debug)]
pub enum Intervention {
    Edit(Arc<LevelChange>),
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
        let steering = self.0.iter().filter(|(_, intervention)| matches!(intervention, Intervention::Steer(..)));
        Self(steering.cloned().collect())
    }
}

/// What a playback plays. It may grow longer while it is played.
pub trait TickSource {
    /// The state before the first tick.
    fn start(&self) -> Stage;
    fn ticks(&self) -> u32;
    /// Ticks per second.
    fn tick_rate(&self) -> u32;

    fn last_tick(&self) -> Option<Tick> {
        Tick(self.ticks()).previous()
    }
}

impl TickSource for KeyedLevel {
    fn start(&self) -> Stage {
        let boxes = self.keyed_boxes().iter().map(|(key, _)| key);
        let listed: Vec<_> = boxes.chain(self.keyed_actors().iter().map(|(key, _)| key)).collect();
        let keys = Keys { listed: listed.len(), of_items: listed, added: BTreeMap::new() };
        Stage { replay: Replay::of_valid(self), keys: keys.into() }
    }

    fn ticks(&self) -> u32 {
        self.settings.ticks
    }

    fn tick_rate(&self) -> u32 {
        self.settings.tick_rate
    }
}

#[derive(Clone, Debug)]
struct Keys {
    /// For each of the replay's items, in its order.
    of_items: Vec<ItemKey>,
    /// How many the level began with. Those keys rise.
    listed: usize,
    /// The places of the boxes that have been added since.
    added: BTreeMap<ItemKey, usize>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) replay: Replay,
    keys: Arc<Keys>,
}

impl std::ops::Deref for Stage {
    type Target = Replay;

    fn deref(&self) -> &Replay {
        &self.replay
    }
}

impl Stage {
    pub fn tick(&self) -> Option<Tick> {
        self.manager().tick()
    }

    pub fn name(&self, id: BoxId) -> &str {
        self.manager().name(id).unwrap_or_default()
    }

    pub fn key(&self, id: BoxId) -> ItemKey {
        let (item, part) = self.replay.item_of(id);
        self.keys.of_items[item].with_part(Some(part))
    }

    /// `None` for a whole actor.
    pub fn id(&self, key: ItemKey) -> Option<BoxId> {
        self.replay.box_of(self.item(key).filter(|_| !key.is_actor())?, key.part().unwrap_or(0))
    }

    /// [`Self::id`], without a search if it is a level's box at this place.
    pub fn id_near(&self, place: usize, key: ItemKey) -> Option<BoxId> {
        let is_there = self.keys.added.is_empty() && !key.is_actor() && self.keys.of_items.get(place) == Some(&key);
        if is_there { self.replay.box_of(place, 0) } else { self.id(key) }
    }

    /// For the key of an actor or of one of its boxes, unless it has been destroyed.
    pub fn actor_of(&self, key: ItemKey) -> Option<&Actor> {
        self.replay.actor_at(self.item(key)?)
    }

    fn item(&self, key: ItemKey) -> Option<usize> {
        let listed = || self.keys.of_items[..self.keys.listed].binary_search(&key.whole()).ok();
        self.keys.added.get(&key).copied().or_else(listed)
    }

    /// All of the next tick but its pass.
    pub(super) fn prepare_tick(&mut self, interventions: &Interventions) {
        for intervention in interventions.on(self.next_tick()) {
            self.apply(intervention);
        }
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
                if let Some(item) = self.item(*key) {
                    self.replay.steer(item, *velocity);
                }
            }
            Intervention::Hold(keys, is_held) => {
                for &key in keys.iter() {
                    if let Some(item) = self.item(key) {
                        self.replay.hold(item, *is_held);
                    }
                }
            }
        }
    }

    pub(super) fn edit(&mut self, change: &LevelChange) {
        if let Some(delta) = &change.settings {
            self.replay.adopt(&delta.after);
        }
        for (key, before, after) in change.boxes.iter() {
            match (self.item(key).zip(before), after) {
                (Some((item, before)), Some(after)) => self.replay.amend_box(item, before, after),
                (Some((item, _)), None) => self.replay.remove_box(item),
                (None, Some(after)) if before.is_none() => {
                    let keys = Arc::make_mut(&mut self.keys);
                    keys.added.insert(key, keys.of_items.len());
                    keys.of_items.push(key);
                    self.replay.add_box(after);
                }
                (None, _) => {}
            }
        }
        for (key, before, after) in change.actors.iter() {
            if let (Some(item), Some(before), Some(after)) = (self.item(key), before, after) {
                self.replay.amend_actor(item, before, after);
            }
        }
    }
}
