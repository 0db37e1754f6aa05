//! Running a copy of the document: stepping, seeking, and taking edits on the way. It never changes the document.

mod drive;
mod filter;
mod log;
mod run;
mod seek;
mod stage;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use drive::{DEFAULT_STEERING_SPEED, Drive, steered_box};
pub use filter::{Filter, Filtered, Sieve};
pub use log::{MOST_ROWS, Row};
pub use run::{Run, TRAIL_TICKS, TickStats};
use seek::Goal;
use stage::Intervention;
pub use stage::{Interventions, Stage};

use super::document::{Change, Happenings, Successors};
use crate::collision::Tick;
use crate::geometry::Vec2;
use crate::job::{Job, JobError};
use crate::level::{ItemKey, Level};

/// How long a frame may wait for ticks. A longer seek goes to the background, and a slower level runs late.
const PATIENCE: Duration = Duration::from_millis(25);
/// After a stall, a run catches up on at most this many seconds.
const LONGEST_CATCH_UP: f64 = 0.25;

/// How the user likes a run to go.
#[derive(Clone, Debug, PartialEq)]
pub struct Pace {
    pub speed: f32,
    pub looping: bool,
    /// The ticks to loop over, if not all.
    pub range: Option<RangeInclusive<Tick>>,
    pub pause_on_hit: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, looping: false, range: None, pause_on_hit: false }
    }
}

/// What has changed in the stage shown.
#[derive(Debug, Default, PartialEq)]
pub enum News {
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
    pub pace: Pace,
    state: State,
    running: bool,
    /// The ticks that are due, and the fraction of the next.
    owed_ticks: f64,
    seeking: Option<Job<Run>>,
    /// Where the last seek was bound, if that was known beforehand.
    sought: Option<Tick>,
    /// The tick to run the document to afresh, because it was edited while paused. It stays until that is done.
    replay_to: Option<Tick>,
    last_replay_was_quick: bool,
    held: Arc<[ItemKey]>,
    steering: Option<(ItemKey, Vec2)>,
    /// The last that was steered. It outlives its run, so that it can still be kept after a Reset.
    drive: Drive,
    news: News,
}

impl Playback {
    pub fn new(level: &Level, pace: Pace) -> Self {
        Self {
            pace,
            state: State::Start(start_of(level)),
            running: false,
            owed_ticks: 0.0,
            seeking: None,
            sought: None,
            replay_to: None,
            last_replay_was_quick: false,
            held: Arc::default(),
            steering: None,
            drive: Drive::default(),
            news: News::All,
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
        self.seeking.as_ref().map(Job::progress)
    }

    /// No seek or replay is under way or waiting.
    pub fn is_settled(&self) -> bool {
        self.seeking.is_none() && self.replay_to.is_none()
    }

    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }

    pub fn drive(&self) -> &Drive {
        &self.drive
    }

    pub fn steering(&self) -> Interventions {
        self.run().map(|run| run.interventions().steering()).unwrap_or_default()
    }

    /// The run took an edit on some tick, so a fresh one would go differently.
    pub fn was_edited_on_the_way(&self) -> bool {
        self.run()
            .is_some_and(|run| run.interventions().0.iter().any(|(_, done)| matches!(done, Intervention::Edit(_))))
    }

    pub fn is_at_end(&self, level: &Level) -> bool {
        self.tick() >= last_tick(level)
    }

    pub fn play(&mut self, level: &Level) {
        if self.is_at_end(level) && self.loop_range(level).is_none() {
            self.reset(level);
        }
        (self.running, self.owed_ticks) = (last_tick(level).is_some(), 1.0);
    }

    pub fn pause(&mut self) {
        self.steer(None);
        self.hold(&[]);
        self.running = false;
    }

    pub fn reset(&mut self, level: &Level) {
        let fresh = Self::new(level, self.pace.clone());
        *self = Self { drive: std::mem::take(&mut self.drive), ..fresh };
    }

    /// Gives up the drive, and ends the run that it was part of.
    pub fn take_drive(&mut self, level: &Level) -> Drive {
        self.reset(level);
        std::mem::take(&mut self.drive)
    }

    pub fn seek(&mut self, level: &Arc<Level>, tick: Tick) {
        self.pause();
        self.go_to(level, tick);
    }

    /// Forwards by one, or back by one as far as the start.
    pub fn step(&mut self, level: &Arc<Level>, forwards: bool) {
        let now = self.replay_to.or(self.seeking.as_ref().and(self.sought)).or(self.tick());
        match if forwards { Some(now.map_or(Tick(0), Tick::next)) } else { now.and_then(Tick::previous) } {
            Some(tick) => self.seek(level, tick),
            None => self.reset(level),
        }
    }

    /// Goes to the next or previous hit that passes the sieve, and stays where it is if there is none.
    pub fn seek_hit(&mut self, level: &Arc<Level>, mut sieve: Sieve, forwards: bool) {
        self.pause();
        let (now, Some(last)) = (self.tick(), last_tick(level)) else { return };
        let run = self.begin(level);
        if forwards {
            self.pursue(
                Goal::NextHit {
                    sieve,
                    from: now.map_or(Tick(0), Tick::next),
                    last,
                    otherwise: now.unwrap_or_default(),
                },
                None,
            );
        } else if let Some(tick) = run.find_hit(0..now.unwrap_or_default().0, &mut sieve, false) {
            self.go_to(level, tick);
        }
    }

    /// Shows the edits at once. In a run they count from the next tick; while paused, the level is replayed with them.
    pub fn take_edits(&mut self, level: &Level, Happenings { changes, restaged }: Happenings) {
        if changes.is_empty() && !restaged {
            return;
        }
        // A first preview also forgets the moves of the tick that it repeats.
        let is_preview = !matches!(self.state, State::Begun { preview: None, .. });
        let is_local =
            is_preview && !restaged && self.news == News::None && changes.iter().all(Change::only_alters_boxes);
        self.news = if is_local { News::Boxes(changes.iter().flat_map(Change::keys).collect()) } else { News::All };
        let interrupted = self.seeking.take().map(|_| self.sought);
        // The log knows layers by their places, which a removal shifts.
        let shifts_layers =
            changes.iter().flat_map(|change| &change.settings).any(|s| s.after.layers.len() < s.before.layers.len());
        let replays = !self.running || restaged || shifts_layers || interrupted.is_some() || self.replay_to.is_some();
        match (&self.state, restaged) {
            (State::Start(_), true) => self.state = State::Start(start_of(level)),
            (_, true) => {}
            (_, false) => self.preview(&changes),
        }
        if let State::Begun { run, .. } = &mut self.state {
            if replays {
                self.replay_to = self.replay_to.or(interrupted.flatten()).or(run.tick()).or(Some(Tick(0)));
            } else {
                changes.into_iter().for_each(|change| run.intervene(Intervention::Edit(Arc::new(change))));
            }
        }
    }

    /// Carries the steering over a reload. What was done to a box that is gone is forgotten.
    pub fn follow_reload(&mut self, level: &Level, successors: &Successors) {
        self.drive.follow(successors);
        self.steering = self.steering.and_then(|(key, velocity)| Some((successors.of(key)?, velocity)));
        if let State::Begun { run, preview } = &mut self.state {
            run.interventions.follow(successors);
            // The old run knows none of the new boxes, so their start is shown until the replay arrives.
            *preview = Some(start_of(level));
        }
    }

    fn preview(&mut self, changes: &[Change]) {
        let shown = match &mut self.state {
            State::Start(stage) => stage,
            State::Begun { run, preview } => preview.get_or_insert_with(|| Box::new(run.shown().stage.clone())),
        };
        changes.iter().for_each(|change| shown.edit(change));
        shown.replay.preview();
    }

    /// Tells which boxes the pointer holds, so that they do not run out from under it.
    pub fn hold(&mut self, keys: &[ItemKey]) {
        if *self.held != *keys && self.takes_interventions() {
            let released = std::mem::replace(&mut self.held, keys.into());
            self.intervene(Intervention::Hold(released, false));
            self.intervene(Intervention::Hold(self.held.clone(), true));
        }
    }

    /// Tells which box the arrow keys steer, and how; `None` when no key is down.
    pub fn steer(&mut self, steering: Option<(ItemKey, Vec2)>) {
        if self.steering == steering || !self.takes_interventions() {
            return;
        }
        let stopped = std::mem::replace(&mut self.steering, steering).map(|(key, _)| (key, Vec2::ZERO));
        stopped
            .into_iter()
            .chain(steering)
            .for_each(|(key, velocity)| self.intervene(Intervention::Steer(key, velocity)));
        self.drive = Drive::of(&self.steering());
    }

    /// Lets `seconds` pass. With a `stop`, the run pauses on the first new hit that passes it.
    /// If a replay in the background has failed, the run is reset.
    pub fn update(
        &mut self,
        level: &Arc<Level>,
        seconds: f64,
        mid_gesture: bool,
        stop: Option<&mut Sieve>,
    ) -> Result<(), JobError> {
        match Job::finish(&mut self.seeking) {
            Some(Ok(run)) => self.arrive(run),
            Some(Err(error)) => {
                self.reset(level);
                return Err(error);
            }
            None => {}
        }
        // A slow replay waits for the gesture's end, or it would be started anew on every frame.
        if self.seeking.is_none()
            && (self.last_replay_was_quick || !mid_gesture)
            && let Some(tick) = self.replay_to
        {
            self.go_to(level, tick);
        }
        if self.running && self.is_settled() {
            let rate = f64::from(level.settings.tick_rate) * f64::from(self.pace.speed);
            self.owed_ticks = (self.owed_ticks + seconds * rate).min(1.0 + LONGEST_CATCH_UP * rate);
            self.run_owed_ticks(level, stop);
        }
        Ok(())
    }

    fn run_owed_ticks(&mut self, level: &Arc<Level>, mut stop: Option<&mut Sieve>) {
        let started = Instant::now();
        // The allowance keeps sixty sixtieths from coming to just under one.
        while self.running && self.seeking.is_none() && self.owed_ticks > 1.0 - 1e-6 {
            self.owed_ticks -= 1.0;
            self.advance(level);
            if let (Some(run), Some(Tick(now)), Some(sieve)) = (self.run(), self.tick(), stop.as_deref_mut())
                && run.find_hit(now..now + 1, sieve, true).is_some()
            {
                self.pause();
            }
            if (self.is_at_end(level) && !self.pace.looping) || self.shown().check_load().is_err() {
                self.pause();
            }
            if started.elapsed() > PATIENCE {
                break;
            }
        }
    }

    /// One tick on, or round the loop.
    fn advance(&mut self, level: &Arc<Level>) {
        if let Some(range) = self
            .loop_range(level)
            .filter(|range| !self.tick().is_some_and(|t| (*range.start()..*range.end()).contains(&t)))
        {
            self.steer(None);
            self.hold(&[]);
            // Edits made on the way round are to hold for the whole of the next.
            self.replay_to = self.was_edited_on_the_way().then_some(*range.start());
            return self.go_to(level, *range.start());
        }
        if self.is_at_end(level) {
            if !self.pace.looping || last_tick(level).is_none() {
                return self.pause();
            }
            let owed_ticks = self.owed_ticks;
            self.reset(level);
            (self.running, self.owed_ticks) = (true, owed_ticks);
        }
        self.begin(level).step();
        self.drop_preview();
    }

    fn loop_range(&self, level: &Level) -> Option<RangeInclusive<Tick>> {
        let (range, last) = (self.pace.range.as_ref().filter(|_| self.pace.looping)?, last_tick(level)?);
        Some(last.min(*range.start())..=last.min(*range.end()))
    }

    fn go_to(&mut self, level: &Arc<Level>, tick: Tick) {
        let Some(tick) = last_tick(level).map(|last| last.min(tick)) else { return self.reset(level) };
        let afresh = self.replay_to.as_mut().map(|goal| *goal = tick).map(|()| (level.clone(), self.steering()));
        self.begin(level);
        self.pursue(Goal::Tick(tick), afresh);
    }

    /// Takes the run to the goal, or a fresh run of this level: at once if that is quick, and else in the background.
    fn pursue(&mut self, mut goal: Goal, afresh: Option<(Arc<Level>, Interventions)>) {
        let State::Begun { run: current, .. } = &mut self.state else { return };
        self.sought = if let Goal::Tick(tick) = goal { Some(tick) } else { None };
        let started = Instant::now();
        let mut fresh = afresh.map(|(level, steering)| Run::new(&level, steering));
        let run = fresh.as_mut().unwrap_or(current);
        let mut arrived = goal.approach(run);
        while !arrived && started.elapsed() < PATIENCE {
            arrived = goal.approach(run);
        }
        self.last_replay_was_quick = started.elapsed() < PATIENCE;
        (self.seeking, self.news) = (None, News::All);
        match (arrived, fresh) {
            (true, Some(run)) => self.arrive(run),
            (true, None) => self.drop_preview(),
            (false, fresh) => {
                let mut run = fresh.unwrap_or_else(|| Run::clone(current));
                self.seeking = Some(Job::start(move |progress| {
                    while !goal.approach(&mut run) {
                        progress.report(run.tick().unwrap_or_default().0, goal.furthest().0)?;
                    }
                    Some(run)
                }));
            }
        }
    }

    fn arrive(&mut self, run: Run) {
        self.state = State::Begun { run: Box::new(run), preview: None };
        (self.replay_to, self.news) = (None, News::All);
    }

    fn drop_preview(&mut self) {
        if let State::Begun { preview, .. } = &mut self.state {
            *preview = None;
        }
        self.news = News::All;
    }

    fn begin(&mut self, level: &Level) -> &mut Run {
        if let State::Start(start) = &self.state {
            let run = Box::new(Run::new(level, Interventions::default()));
            self.state = State::Begun { run, preview: Some(start.clone()) };
        }
        match &mut self.state {
            State::Begun { run, .. } => run,
            State::Start(_) => unreachable!("it has just begun"),
        }
    }

    fn takes_interventions(&self) -> bool {
        self.running && self.run().is_some() && self.is_settled()
    }

    fn intervene(&mut self, intervention: Intervention) {
        if let State::Begun { run, .. } = &mut self.state {
            run.intervene(intervention);
        }
    }
}

fn start_of(level: &Level) -> Box<Stage> {
    let mut stage = Box::new(Stage::new(level));
    stage.replay.preview();
    stage
}

fn last_tick(level: &Level) -> Option<Tick> {
    Tick(level.settings.ticks).previous()
}
