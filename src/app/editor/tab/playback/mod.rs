//! Running a copy of the document: stepping, seeking, and taking edits on the way. It never changes the document.

mod options;

mod stage;

mod steering;

mod log;

mod filter;

mod run;

mod goal;

mod intervening;

mod seeking;

mod following;

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

pub use filter::{CompiledFilter, Filter, FilteredRows};
pub use log::{MAX_ROWS, Row};
pub use options::{PlaybackOptions, SPEEDS};
pub use run::{Run, TRAIL_TICKS, TickStats};
use stage::Intervention;
pub use stage::{Interventions, Stage, TickSource};
pub use steering::{DEFAULT_STEERING_SPEED, RecordedSteering};

use crate::app::editor::items::ItemKey;
use crate::app::host::{Host, Task, TaskError};
use crate::collision::Tick;
use crate::level::Action;

/// How long a frame may wait for ticks. A longer seek goes to the background, and a slower level runs late.
const FRAME_BUDGET: Duration = Duration::from_millis(25);
/// After a stall, a run catches up on at most this many seconds.
const LONGEST_CATCH_UP: f64 = 0.25;

/// What has changed in the stage shown.
#[derive(Debug, Default, PartialEq)]
pub enum SceneInvalidation {
    #[default]
    None,
    /// These boxes of the level, which were there before and still are, and any contacts.
    Boxes(Vec<ItemKey>),
    All,
}

enum State {
    /// Nothing has run, and the stage has the boxes as they are in the document.
    Start(Box<Stage>),
    /// The preview has the edits that the tick shown does not have yet.
    Begun { run: Box<Run>, preview: Option<Box<Stage>> },
}

pub struct Playback {
    pub options: PlaybackOptions,
    host: Arc<dyn Host>,
    state: State,
    running: bool,
    /// It is running, and shows a live game's latest tick.
    follows: bool,
    /// The ticks that are due, and the fraction of the next.
    owed_ticks: f64,
    seeking: Option<Task<Run>>,
    /// Where the last seek was bound, if that was known beforehand.
    sought: Option<Tick>,
    /// The tick to run the document to afresh, because it was edited while paused. It stays until that is done.
    replay_to: Option<Tick>,
    last_replay_was_quick: bool,
    held: Arc<[ItemKey]>,
    /// The `Velocity` or the `Walk` that the arrow keys are giving.
    steering: Option<(ItemKey, Action)>,
    /// The last that was steered. It outlives its run, so that it can still be kept after a Reset.
    drive: RecordedSteering,
    invalidation: SceneInvalidation,
}

impl Playback {
    pub fn new(source: &dyn TickSource, options: PlaybackOptions, host: Arc<dyn Host>) -> Self {
        Self {
            host,
            options,
            state: State::Start(start_of(source)),
            running: false,
            follows: false,
            owed_ticks: 0.0,
            seeking: None,
            sought: None,
            replay_to: None,
            last_replay_was_quick: false,
            held: Arc::default(),
            steering: None,
            drive: RecordedSteering::default(),
            invalidation: SceneInvalidation::All,
        }
    }

    pub fn shown(&self) -> &Stage {
        match &self.state {
            State::Start(stage) | State::Begun { preview: Some(stage), .. } => stage,
            State::Begun { run, .. } => &run.shown().stage,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        if let State::Begun { run, .. } = &self.state { Some(run) } else { None }
    }

    /// `None` before the first.
    pub fn tick(&self) -> Option<Tick> {
        self.run()?.tick()
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// How far a replay in the background has come.
    pub fn progress(&self) -> Option<f32> {
        self.seeking.as_ref().map(Task::progress)
    }

    /// No seek or replay is under way or waiting.
    pub fn is_settled(&self) -> bool {
        self.seeking.is_none() && self.replay_to.is_none()
    }

    pub fn take_invalidation(&mut self) -> SceneInvalidation {
        std::mem::take(&mut self.invalidation)
    }

    pub fn drive(&self) -> &RecordedSteering {
        &self.drive
    }

    pub fn steering(&self) -> Interventions {
        self.run().map(|run| run.interventions().steering()).unwrap_or_default()
    }

    /// The run took an edit on some tick, so a fresh one would go differently.
    pub fn was_edited_on_the_way(&self) -> bool {
        self.run().is_some_and(|run| {
            run.interventions().by_user.iter().any(|(_, done)| matches!(done, Intervention::Edit(_)))
        })
    }

    pub fn is_at_end(&self, source: &dyn TickSource) -> bool {
        self.tick() >= source.last_tick()
    }

    pub fn play(&mut self, source: &dyn TickSource) {
        if self.is_at_end(source) && self.loop_range(source).is_none() {
            if source.capture().is_some() {
                return self.go_live();
            }
            self.reset(source);
        }
        self.running = source.last_tick().is_some();
        self.owed_ticks = 1.0;
    }

    pub fn play_or_pause(&mut self, source: &dyn TickSource) {
        if self.running { self.pause() } else { self.play(source) }
    }

    pub fn loop_from_here(&mut self, source: &dyn TickSource) {
        self.options.loop_from(self.tick().unwrap_or_default(), source.last_tick().unwrap_or_default());
    }

    pub fn loop_to_here(&mut self) {
        self.options.loop_to(self.tick().unwrap_or_default());
    }

    pub fn pause(&mut self) {
        self.steer(None);
        self.hold(&[]);
        self.running = false;
        self.follows = false;
    }

    pub fn reset(&mut self, source: &dyn TickSource) {
        let fresh = Self::new(source, self.options.clone(), self.host.clone());
        *self = Self { drive: std::mem::take(&mut self.drive), ..fresh };
    }

    /// Gives up the drive, and ends the run that it was part of.
    pub fn take_drive(&mut self, source: &dyn TickSource) -> RecordedSteering {
        self.reset(source);
        std::mem::take(&mut self.drive)
    }

    /// Lets `seconds` pass. With a `stop`, the run pauses on the first new hit that passes it.
    /// If a replay in the background has failed, the run is reset.
    pub fn update(
        &mut self,
        source: &dyn TickSource,
        seconds: f64,
        mid_gesture: bool,
        stop: Option<&mut CompiledFilter>,
    ) -> Result<(), TaskError> {
        match Task::finish(&mut self.seeking) {
            Some(Ok(run)) => self.arrive(run),
            Some(Err(error)) => {
                self.reset(source);
                return Err(error);
            }
            None => {}
        }
        // A slow replay waits for the gesture's end, or it would be started anew on every frame.
        if self.seeking.is_none()
            && (self.last_replay_was_quick || !mid_gesture)
            && let Some(tick) = self.replay_to
        {
            self.go_to(source, tick);
        }
        if self.follows {
            self.catch_up_with_game(source, stop);
        } else if self.running && self.is_settled() {
            let rate = f64::from(source.tick_rate()) * f64::from(self.options.speed);
            self.owed_ticks = (self.owed_ticks + seconds * rate).min(1.0 + LONGEST_CATCH_UP * rate);
            self.run_owed_ticks(source, stop);
        }
        Ok(())
    }

    fn run_owed_ticks(&mut self, source: &dyn TickSource, mut stop: Option<&mut CompiledFilter>) {
        let started = self.host.now();
        // The allowance keeps sixty sixtieths from coming to just under one.
        while self.running && self.seeking.is_none() && self.owed_ticks > 1.0 - 1e-6 {
            self.owed_ticks -= 1.0;
            self.advance(source);
            if self.has_reason_to_stop(stop.as_deref_mut()) {
                self.pause();
            } else if self.is_at_end(source) && !self.options.looping {
                return if source.capture().is_some() { self.go_live() } else { self.pause() };
            }
            if self.host.now() - started > FRAME_BUDGET {
                break;
            }
        }
    }

    /// The tick shown has a new hit that passes `stop`, or too many contacts.
    fn has_reason_to_stop(&self, stop: Option<&mut CompiledFilter>) -> bool {
        let has_hit = |filter| {
            let now = self.run().zip(self.tick());
            now.is_some_and(|(run, Tick(now))| run.find_hit(now..now + 1, filter, true).is_some())
        };
        stop.is_some_and(has_hit) || self.shown().check_load().is_err()
    }

    /// One tick on, or round the loop.
    fn advance(&mut self, source: &dyn TickSource) {
        if let Some(range) = self
            .loop_range(source)
            .filter(|range| !self.tick().is_some_and(|t| (*range.start()..*range.end()).contains(&t)))
        {
            self.steer(None);
            self.hold(&[]);
            // Edits made on the way round are to hold for the whole of the next.
            self.replay_to = self.was_edited_on_the_way().then_some(*range.start());
            return self.go_to(source, *range.start());
        }
        if self.is_at_end(source) {
            if !self.options.looping || source.last_tick().is_none() {
                return self.pause();
            }
            let owed_ticks = self.owed_ticks;
            self.reset(source);
            self.running = true;
            self.owed_ticks = owed_ticks;
        }
        let clock = self.host.clone();
        self.begin(source).step(&*clock);
        self.drop_preview();
    }

    fn loop_range(&self, source: &dyn TickSource) -> Option<RangeInclusive<Tick>> {
        let range = self.options.range.as_ref().filter(|_| self.options.looping)?;
        let last = source.last_tick()?;
        Some(last.min(*range.start())..=last.min(*range.end()))
    }

    fn drop_preview(&mut self) {
        if let State::Begun { preview, .. } = &mut self.state {
            *preview = None;
        }
        self.invalidation = SceneInvalidation::All;
    }

    fn begin(&mut self, source: &dyn TickSource) -> &mut Run {
        if let State::Start(start) = &self.state {
            let run = Box::new(Run::new(source.start(), Interventions::default().for_source(source)));
            self.state = State::Begun { run, preview: Some(start.clone()) };
        }
        match &mut self.state {
            State::Begun { run, .. } => run,
            State::Start(_) => unreachable!("it has just begun"),
        }
    }
}

fn start_of(source: &dyn TickSource) -> Box<Stage> {
    let mut stage = Box::new(source.start());
    stage.replay.preview();
    stage
}
