//! Running a level, tick by tick, on a manager.

mod runner;
mod study;

use runner::Runner;
pub(crate) use study::{Closeness, Outcome, Study};

use crate::collision::{BoxDef, BoxId, CollisionManager, Error, Events, Tick};
use crate::geometry::Vec2;
use crate::level::{Level, LevelBox, LevelError, Settings};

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
    /// One for each box ever created, at its id's ordinal.
    runners: Vec<Runner>,
}

impl Replay {
    /// The level before its first tick.
    pub fn new(level: &Level) -> Result<Self, LevelError> {
        level.validate().map(|()| Self::of_valid(level))
    }

    /// Runs the next tick: reactions to the last one's hits, motion, scripts, and then the manager's pass.
    ///
    /// It goes on past the level's [`ticks`](Settings::ticks) if asked to.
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

    pub(crate) fn of_valid(level: &Level) -> Self {
        let mut replay = Self { manager: CollisionManager::new(), runners: Vec::with_capacity(level.boxes.len()) };
        replay.manager.keep_destroyed();
        replay.adopt(&level.settings);
        for item in &level.boxes {
            replay.add(item).expect("the level is valid");
        }
        replay
    }

    /// All of a step but the pass.
    pub(crate) fn prepare_tick(&mut self) {
        let tick = self.next_tick();
        for hit in self.manager.events().hits() {
            self.runners[hit.from().ordinal()].landed_a_hit = true;
            self.runners[hit.to().ordinal()].was_hit = true;
        }
        let manager = &mut self.manager;
        self.runners.iter_mut().for_each(|runner| runner.react(manager));
        if tick > Tick(0) {
            self.runners.iter_mut().for_each(|runner| runner.advance(manager));
        }
        self.runners.iter_mut().for_each(|runner| runner.follow_script(tick, manager));
    }

    pub(crate) fn pass(&mut self) -> Events {
        self.manager.process_collide()
    }

    /// About how many bytes a clone takes, erring high.
    pub(crate) fn footprint(&self) -> usize {
        self.manager.footprint() + size_of_val(&self.runners[..])
    }

    pub(crate) fn next_tick(&self) -> Tick {
        self.manager.tick().map_or(Tick(0), Tick::next)
    }

    /// Every box ever created, in order: first those of the level, as listed.
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = BoxId> + Clone {
        self.runners.iter().map(|runner| runner.id)
    }

    pub(crate) fn id_at(&self, ordinal: usize) -> Option<BoxId> {
        self.runners.get(ordinal).map(|runner| runner.id)
    }
}

/// What the editor does to a run from outside, between two ticks.
impl Replay {
    pub(crate) fn adopt(&mut self, settings: &Settings) {
        self.manager.set_touching_hits(settings.touching_hits);
        self.manager.rename_layers(settings.layers.iter().map(|layer| layer.name.clone()).collect());
    }

    pub(crate) fn add(&mut self, item: &LevelBox) -> Result<BoxId, Error> {
        let id = self.manager.create_box(item.def.clone())?;
        self.runners.push(Runner::new(id, item, self.next_tick()));
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: BoxId) -> Result<(), Error> {
        self.manager.destroy_box(id)
    }

    /// Carries an edit of the level's box over to the running one, which keeps what its script has done to it.
    pub(crate) fn amend(&mut self, id: BoxId, before: &LevelBox, after: &LevelBox) -> Result<(), Error> {
        let live = self.manager.def(id)?;
        let at = if live.at == before.def.at { after.def.at } else { live.at + (after.def.at - before.def.at) };
        let enabled = if before.def.enabled == after.def.enabled { live.enabled } else { after.def.enabled };
        self.manager.teleport(id, at)?;
        self.manager.set_def(id, BoxDef { at, enabled, ..after.def.clone() })?;
        let next = self.next_tick();
        self.runners[id.ordinal()].learn(after, next);
        Ok(())
    }

    /// Sets the velocity as the last tick's script could have, and takes it out of the script's hands from here on.
    pub(crate) fn steer(&mut self, id: BoxId, velocity: Vec2) {
        self.runners[id.ordinal()].steer(velocity);
    }

    /// A held box does not move by its velocity.
    pub(crate) fn hold(&mut self, id: BoxId, held: bool) {
        self.runners[id.ordinal()].held = held;
    }

    /// See [`CollisionManager::preview`].
    pub(crate) fn preview(&mut self) {
        self.manager.preview();
    }
}
