//! A replay as the editor sees it: with a key for each box, and open to what the user does to it from outside.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::app::editor::document::{LevelChange, Successors};
use crate::app::editor::items::{ItemKey, KeyedLevel};
use crate::app::live::{Capture, Mirror};
use crate::character::Actor;
use crate::collision::{BoxId, CollisionManager, Events, Explanation, Tick};
use crate::geometry::Transform;
use crate::level::{Action, Group, Level};
use crate::live::protocol::{Pass, Serial};
use crate::replay::Replay;

/// Something that the user did to a run, which counts from the next tick.
#[derive(Clone, Debug)]
pub enum Intervention {
    Edit(Arc<LevelChange>),
    /// A velocity, or a walker's input.
    Steer(ItemKey, Action),
    /// The pointer has taken hold of these boxes, or let go of them.
    Hold(Arc<[ItemKey]>, bool),
}

/// All that a run takes from outside its level.
#[derive(Clone, Debug, Default)]
pub struct Interventions {
    /// In the order of their ticks.
    pub(super) by_user: Vec<(Tick, Intervention)>,
    pub(super) by_game: Option<Arc<Capture>>,
}

impl Interventions {
    /// With the source's capture, if it is a live game.
    pub fn for_source(self, source: &dyn TickSource) -> Self {
        Self { by_game: source.capture().cloned(), ..self }
    }

    pub fn on(&self, tick: Tick) -> impl Iterator<Item = &Intervention> {
        let first = self.by_user.partition_point(|&(at, _)| at < tick);
        self.by_user[first..].iter().take_while(move |&&(at, _)| at == tick).map(|(_, intervention)| intervention)
    }

    fn game_pass(&self, tick: Tick) -> Option<&Pass> {
        self.by_game.as_ref()?.pass(tick)
    }

    /// Keeps only the steering, under the keys that its boxes have after a reload.
    pub(super) fn follow(&mut self, successors: &Successors) {
        let followed = |(tick, intervention): &(Tick, Intervention)| match *intervention {
            Intervention::Steer(key, ref action) => {
                Some((*tick, Intervention::Steer(successors.of(key)?, action.clone())))
            }
            _ => None,
        };
        self.by_user = self.by_user.iter().filter_map(followed).collect();
    }

    /// The steering alone. Edits are in the document, and a fresh run has them from its start.
    pub fn steering(&self) -> Self {
        let steering = self.by_user.iter().filter(|(_, intervention)| matches!(intervention, Intervention::Steer(..)));
        Self { by_user: steering.cloned().collect(), by_game: None }
    }
}

/// What a playback plays. It may grow longer while it is played.
pub trait TickSource {
    /// The state before the first tick.
    fn start(&self) -> Stage;
    fn ticks(&self) -> u32;
    /// Ticks per second.
    fn tick_rate(&self) -> u32;
    /// For a live game.
    fn capture(&self) -> Option<&Arc<Capture>>;

    fn last_tick(&self) -> Option<Tick> {
        Tick(self.ticks()).previous()
    }
}

impl TickSource for KeyedLevel {
    fn start(&self) -> Stage {
        if let Some(capture) = &self.capture {
            return Stage::of_game(self, capture);
        }
        let boxes = self.keyed_boxes().iter().map(|(key, _)| key);
        let listed: Vec<_> = boxes.chain(self.keyed_actors().iter().map(|(key, _)| key)).collect();
        let keys = Keys { listed: listed.len(), of_items: listed, added: BTreeMap::new() };
        Stage { replay: Replay::of_valid(self), keys: keys.into(), mirror: None }
    }

    fn ticks(&self) -> u32 {
        self.settings.ticks
    }

    fn tick_rate(&self) -> u32 {
        self.settings.tick_rate
    }

    fn capture(&self) -> Option<&Arc<Capture>> {
        self.capture.as_ref()
    }
}

#[derive(Clone, Debug, Default)]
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
    /// For a live game.
    pub mirror: Option<Mirror>,
}

impl std::ops::Deref for Stage {
    type Target = Replay;

    fn deref(&self) -> &Replay {
        &self.replay
    }
}

impl Stage {
    /// It has every box that the level lists from the start, so that any pair can be followed through the whole run.
    fn of_game(level: &KeyedLevel, capture: &Capture) -> Self {
        let replay = Replay::of_valid(&Level::default());
        let mut stage = Self { replay, keys: Arc::default(), mirror: Some(Mirror::default()) };
        stage.follow_game(|mirror, manager| {
            for (key, item) in level.keyed_boxes().iter() {
                mirror.reserve(manager, key.number() as Serial, &item.def);
            }
            mirror.begin(manager, &capture.start);
        });
        stage
    }

    fn follow_game(&mut self, follow: impl FnOnce(&mut Mirror, &mut CollisionManager)) {
        let Some(mirror) = &mut self.mirror else { return };
        let known = mirror.boxes().len();
        self.replay.mirror(|manager| {
            follow(mirror, manager);
            mirror.boxes()[known..].iter().map(|&(_, id)| id).collect()
        });
        for &(serial, _) in &mirror.boxes()[known..] {
            let keys = Arc::make_mut(&mut self.keys);
            keys.of_items.push(ItemKey::Box(serial as usize));
            keys.listed += 1;
        }
    }

    pub fn tick(&self) -> Option<Tick> {
        self.manager().tick()
    }

    pub fn name(&self, id: BoxId) -> &str {
        self.manager().name(id).unwrap_or_default()
    }

    /// The name of a copy of the box, or with the number 0 its own.
    pub fn name_of_copy(&self, id: BoxId, number: u32) -> Cow<'_, str> {
        let name = self.name(id);
        if number == 0 {
            return name.into();
        }
        let of_actor = self.replay.actor_name_at(self.replay.item_of(id).0);
        let (whole, part) = name.split_at_checked(of_actor.map_or(name.len(), str::len)).unwrap_or((name, ""));
        format!("{whole}#{number}{part}").into()
    }

    /// For a copy, the key of its original.
    pub fn key(&self, id: BoxId) -> ItemKey {
        let (item, part) = self.replay.item_of(id);
        self.keys.of_items[item].with_part(Some(part))
    }

    /// For a place among the replay's items.
    pub fn key_of_item(&self, item: usize) -> ItemKey {
        self.keys.of_items[item]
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

    pub fn is_alive(&self, key: ItemKey) -> bool {
        self.actor_of(key).is_some() || self.id(key).is_some_and(|id| self.manager().contains(id))
    }

    /// What the place of the item or its actor is measured from.
    pub fn frame(&self, key: ItemKey) -> Transform {
        self.item(key).map_or(Transform::IDENTITY, |item| self.replay.frame_of(item))
    }

    /// Its position and angle, as its script counts them.
    pub fn local(&self, key: ItemKey) -> Transform {
        self.item(key).map_or(Transform::IDENTITY, |item| self.replay.local_of(item))
    }

    /// What a child of it is measured from.
    pub fn transform(&self, key: ItemKey) -> Transform {
        self.item(key).map_or(Transform::IDENTITY, |item| self.replay.transform_of(item, key.part()))
    }

    /// Whether a run may make copies of the box.
    pub fn has_copies(&self, id: BoxId) -> bool {
        let actor = self.replay.actor_at(self.replay.item_of(id).0);
        self.is_template(id) || actor.is_some_and(|actor| actor.character().spawns().next().is_some())
    }

    /// The boxes, with their copies.
    pub fn group(ids: impl IntoIterator<Item = BoxId>) -> Group {
        let boxes: BTreeSet<_> = ids.into_iter().map(BoxId::ordinal).collect();
        Group { boxes: boxes.into_iter().collect(), copy: None, owner: None, has_copies: true }
    }

    /// Why one box did or did not hit the other on the last tick. Of copies, it takes those that came nearest.
    pub fn explain(&self, from: BoxId, to: BoxId) -> Option<Explanation> {
        if !self.has_copies(from) && !self.has_copies(to) {
            return self.manager().explain(from, to).ok();
        }
        let nearest = self.nearest_now(&[Self::group([from]), Self::group([to])], None)?;
        self.manager().explain(nearest.from, nearest.to).ok()
    }

    fn item(&self, key: ItemKey) -> Option<usize> {
        let listed = || self.keys.of_items[..self.keys.listed].binary_search(&key.whole()).ok();
        self.keys.added.get(&key).copied().or_else(listed)
    }

    /// All of the next tick but its pass.
    pub(super) fn prepare_tick(&mut self, interventions: &Interventions) {
        if let Some(pass) = interventions.game_pass(self.next_tick()) {
            return self.follow_game(|mirror, manager| mirror.prepare(manager, pass));
        }
        for intervention in interventions.on(self.next_tick()) {
            self.apply(intervention);
        }
        self.replay.prepare_tick();
    }

    pub(super) fn pass(&mut self, interventions: &Interventions) -> Events {
        let of_game = interventions.game_pass(self.next_tick());
        let events = self.replay.pass();
        if let Some((mirror, pass)) = self.mirror.as_mut().zip(of_game) {
            mirror.check(self.replay.manager(), pass);
        }
        events
    }

    pub fn step(&mut self, interventions: &Interventions) {
        self.prepare_tick(interventions);
        self.pass(interventions);
    }

    fn apply(&mut self, intervention: &Intervention) {
        match intervention {
            Intervention::Edit(change) => self.edit(change),
            Intervention::Steer(key, action) => {
                if let Some(item) = self.item(*key) {
                    self.replay.steer(item, action);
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
