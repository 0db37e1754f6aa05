//! Going to a tick or a hit: at once if that is quick, and else in the background.

use super::filter::CompiledFilter;
use super::goal::Goal;
use super::run::Run;
use super::stage::TickSource;
use super::{FRAME_BUDGET, Playback, SceneInvalidation, State};
use crate::app::host::Task;
use crate::collision::Tick;

impl Playback {
    pub fn seek(&mut self, source: &dyn TickSource, tick: Tick) {
        self.pause();
        self.go_to(source, tick);
    }

    /// Forwards by one, or back by one as far as the start.
    pub fn step(&mut self, source: &dyn TickSource, forwards: bool) {
        let now = self.replay_to.or(self.seeking.as_ref().and(self.sought)).or(self.tick());
        match if forwards { Some(now.map_or(Tick(0), Tick::next)) } else { now.and_then(Tick::previous) } {
            Some(tick) => self.seek(source, tick),
            None => self.reset(source),
        }
    }

    /// Goes to the next or previous hit that passes the filter, and stays where it is if there is none.
    pub fn seek_hit(&mut self, source: &dyn TickSource, mut filter: CompiledFilter, forwards: bool) {
        self.pause();
        let Some(last) = source.last_tick() else { return };
        let now = self.tick();
        let run = self.begin(source);
        if forwards {
            let from = now.map_or(Tick(0), Tick::next);
            self.pursue(Goal::NextHit { filter, from, last, otherwise: now.unwrap_or_default() }, None);
        } else if let Some(tick) = run.find_hit(0..now.unwrap_or_default().0, &mut filter, false) {
            self.go_to(source, tick);
        }
    }

    pub(super) fn go_to(&mut self, source: &dyn TickSource, tick: Tick) {
        let Some(tick) = source.last_tick().map(|last| last.min(tick)) else { return self.reset(source) };
        self.replay_to = self.replay_to.map(|_| tick);
        let afresh = self.replay_to.map(|_| source);
        self.begin(source);
        self.pursue(Goal::Tick(tick), afresh);
    }

    /// Takes the run to the goal, or a fresh run of this source: at once if that is quick, and else in the background.
    fn pursue(&mut self, mut goal: Goal, afresh: Option<&dyn TickSource>) {
        let started = self.host.now();
        let mut fresh = afresh.map(|source| Run::new(source.start(), self.steering().for_source(source)));
        let State::Begun { run: current, .. } = &mut self.state else { return };
        self.sought = if let Goal::Tick(tick) = goal { Some(tick) } else { None };
        let run = fresh.as_mut().unwrap_or(current);
        let mut arrived = goal.approach(run, &*self.host);
        while !arrived && self.host.now() - started < FRAME_BUDGET {
            arrived = goal.approach(run, &*self.host);
        }
        self.last_replay_was_quick = self.host.now() - started < FRAME_BUDGET;
        self.seeking = None;
        self.invalidation = SceneInvalidation::All;
        match (arrived, fresh) {
            (true, Some(run)) => self.arrive(run),
            (true, None) => self.drop_preview(),
            (false, fresh) => {
                let mut run = fresh.unwrap_or_else(|| Run::clone(current));
                let clock = self.host.clone();
                self.seeking = Some(Task::start(&*self.host, move |progress| {
                    while !goal.approach(&mut run, &*clock) {
                        progress.report(run.tick().unwrap_or_default().0, goal.furthest().0)?;
                    }
                    Some(run)
                }));
            }
        }
    }

    pub(super) fn arrive(&mut self, run: Run) {
        self.state = State::Begun { run: Box::new(run), preview: None };
        self.replay_to = None;
        self.invalidation = SceneInvalidation::All;
    }
}
