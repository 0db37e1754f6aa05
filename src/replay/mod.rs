//! Running a level, tick by tick, on a manager.

mod amend;
mod crop;
mod exam;
mod halt;
mod nearest;
mod performer;
mod recording;
mod runner;
mod start;
mod study;
mod testing;
mod verdict;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use halt::{Halt, Watcher};
pub(crate) use nearest::NearestPair;
use performer::Performer;
use runner::Runner;
pub(crate) use study::{Closeness, Outcome, Study};
pub(crate) use testing::Report;
pub use testing::{TestError, test_level};
pub(crate) use verdict::{Verdict, blessed, verdicts};

use crate::character::Actor;
use crate::collision::{BoxId, CollisionManager, Events, Tick};
use crate::declared::InvalidData;
use crate::level::{ItemKey, Level, LevelActor, LevelBox};
use start::Underway;

/// A level being run. A clone is a snapshot that runs on by itself.
///
/// ```
/// use hitscope::{Level, Replay, Tick};
///
/// let level = Level::from_ron(r#"Level(version: 1, layers: ["body"], boxes: [
///     (name: "mover", at: (0, 0), shape: Rect(10, 10), dst: ["body"], script: [(0, Velocity(5, 0))]),
///     (name: "wall", at: (30, 0), shape: Rect(10, 10), src: ["body"]),
/// ])"#)?;
///
/// let mut replay = Replay::new(&level)?;
/// while replay.step().is_empty() {}
/// assert_eq!(replay.manager().tick(), Some(Tick(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    manager: CollisionManager,
    /// One for each box and actor, in creation order.
    runners: Vec<Runner>,
    /// Every box ever created, at its id's ordinal.
    boxes: Arc<Vec<Created>>,
    /// How many runners and boxes the level began with. Those are in the order of their keys.
    listed: (usize, usize),
    /// The ordinals of the boxes that the editor has added since.
    added: BTreeMap<ItemKey, usize>,
    /// What tick 0 takes up.
    underway: Option<Arc<Underway>>,
    /// The level's `touching_hits`, and the ticks on which that flips, in order.
    touching: (bool, Arc<[Tick]>),
}

#[derive(Clone, Copy, Debug)]
struct Created {
    id: BoxId,
    key: ItemKey,
    runner: usize,
}

impl Replay {
    /// The level before its first tick.
    pub fn new(level: &Level) -> Result<Self, InvalidData> {
        level.validate().map(|()| Self::of_valid(level))
    }

    /// Runs the next tick: reactions to the last one's hits, motion, scripts, and then the manager's pass.
    ///
    /// It goes on past the level's [`ticks`](crate::Settings::ticks) if asked to.
    pub fn step(&mut self) -> Events {
        self.prepare_tick();
        self.pass()
    }

    /// The manager as the last tick left it. Destroyed boxes keep their names there, and can be explained.
    pub fn manager(&self) -> &CollisionManager {
        &self.manager
    }

    /// The id of the box with this name.
    pub fn box_id(&self, name: &str) -> Option<BoxId> {
        self.ids().find(|&id| self.manager.name(id) == Ok(name))
    }

    /// The actor with this name, unless it has been destroyed.
    pub fn actor(&self, name: &str) -> Option<&Actor> {
        self.actors().find(|actor| actor.name() == name)
    }

    pub(crate) fn of_valid(level: &Level) -> Self {
        let (manager, runners, boxes, listed, added, underway, touching) = Default::default();
        let mut replay = Self { manager, runners, boxes, listed, added, underway, touching };
        replay.manager.keep_destroyed();
        replay.adopt(&level.settings);
        level.boxes.iter().for_each(|item| replay.add_box(item));
        level.actors.iter().for_each(|item| replay.add_actor(item));
        let underway = Underway::of(level, &replay).map(Arc::new);
        Self { listed: (replay.runners.len(), replay.boxes.len()), underway, ..replay }
    }

    fn add_box(&mut self, item: &LevelBox) {
        let Ok(id) = self.manager.create_box(item.def.clone()) else { return };
        Arc::make_mut(&mut self.boxes).push(Created { id, key: item.key, runner: self.runners.len() });
        self.runners.push(Runner::new(item.key, Performer::Box { id, frozen_steps: 0 }, &item.role, self.next_tick()));
    }

    /// An edit of its character may have left no room for its layers, and then it is left out.
    fn add_actor(&mut self, item: &LevelActor) {
        let Ok(actor) = Actor::spawn_valid(&mut self.manager, &item.character, &item.def) else { return };
        let part = |(index, id)| Created {
            id,
            key: ItemKey::Actor(item.key.number(), Some(index)),
            runner: self.runners.len(),
        };
        Arc::make_mut(&mut self.boxes).extend(actor.boxes().enumerate().map(part));
        self.runners.push(Runner::new(item.key, Performer::Actor(actor.into()), &item.role, self.next_tick()));
    }

    /// All of a step but the pass.
    pub(crate) fn prepare_tick(&mut self) {
        let tick = self.next_tick();
        for hit in self.manager.events().hits() {
            self.runners[self.boxes[hit.from().ordinal()].runner].landed_a_hit = true;
            self.runners[self.boxes[hit.to().ordinal()].runner].was_hit = true;
        }
        self.set_touching(tick);
        let manager = &mut self.manager;
        if let Some(underway) = self.underway.take() {
            underway.resume(manager);
        }
        self.runners.iter_mut().for_each(|runner| runner.react(manager));
        if tick > Tick(0) {
            self.runners.iter_mut().for_each(|runner| runner.advance(manager));
        }
        self.runners.iter_mut().for_each(|runner| runner.follow_script(tick, manager));
    }

    fn set_touching(&mut self, tick: Tick) {
        let (at_first, flips) = &self.touching;
        self.manager.set_touching_hits(at_first ^ (flips.partition_point(|&flip| flip <= tick) % 2 == 1));
    }

    pub(crate) fn pass(&mut self) -> Events {
        self.manager.process_collide()
    }

    /// About how many bytes a clone takes, erring high.
    pub(crate) fn footprint(&self) -> usize {
        self.manager.footprint() + size_of_val(&self.runners[..]) + self.actors().count() * 2 * size_of::<Actor>()
    }

    pub(crate) fn next_tick(&self) -> Tick {
        self.manager.tick().map_or(Tick(0), Tick::next)
    }

    /// Every box ever created, in order: first those of the level, as listed.
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = BoxId> + Clone {
        self.boxes.iter().map(|created| created.id)
    }

    /// The boxes at these places in creation order.
    pub(crate) fn ids_at(&self, ordinals: &[usize]) -> Vec<BoxId> {
        ordinals.iter().filter_map(|&ordinal| self.boxes.get(ordinal)).map(|created| created.id).collect()
    }

    pub(crate) fn key(&self, id: BoxId) -> ItemKey {
        self.boxes[id.ordinal()].key
    }

    pub(crate) fn id(&self, key: ItemKey) -> Option<BoxId> {
        self.created(key).map(|created| created.id)
    }

    /// [`Self::id`], without a search if the box has this ordinal.
    pub(crate) fn id_near(&self, ordinal: usize, key: ItemKey) -> Option<BoxId> {
        let guess = self.boxes.get(ordinal).filter(|created| created.key == key && self.added.is_empty());
        guess.map(|created| created.id).or_else(|| self.id(key))
    }

    pub(crate) fn actor_of(&self, key: ItemKey) -> Option<&Actor> {
        self.runners[self.runner_index(key)?].performer.actor()
    }

    /// The actor that a box is part of.
    fn actor_with(&self, id: BoxId) -> Option<&Actor> {
        self.runners[self.boxes.get(id.ordinal())?.runner].performer.actor()
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.runners.iter().filter_map(|runner| runner.performer.actor())
    }

    fn created(&self, key: ItemKey) -> Option<&Created> {
        let listed = || self.boxes[..self.listed.1].binary_search_by_key(&key, |created| created.key).ok();
        self.added.get(&key).copied().or_else(listed).and_then(|ordinal| self.boxes.get(ordinal))
    }

    fn runner_index(&self, key: ItemKey) -> Option<usize> {
        let listed = || self.runners[..self.listed.0].binary_search_by_key(&key, |runner| runner.key).ok();
        self.created(key).map(|created| created.runner).or_else(listed)
    }
}
