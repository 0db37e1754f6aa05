//! One run of a level: every tick so far, with the means to go back to any of them.
//!
//! Ticks are not stored. A snapshot is kept every so many, and a tick is had by running on from the one before it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::filter::CompiledFilter;
use super::log::Log;
use super::stage::{Intervention, Interventions, Stage};
use crate::app::host::Host;
use crate::collision::Tick;
use crate::geometry::Vec2;

/// When the snapshots would take more than this, every other one is dropped.
const SNAPSHOT_BYTES: usize = 256 << 20;
const FIRST_SPACING: u32 = 16;

pub const TRAIL_TICKS: usize = 12;
/// With more boxes than this, trails are only noise.
const MAX_TRAILED: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct TickStats {
    pub hits: u32,
    pub blocked: u32,
    /// How many of the hits were not hits on the tick before.
    pub new_hits: u32,
    pub pass_time: Duration,
}

/// A stage, with the moves that led up to it.
#[derive(Clone, Debug)]
pub struct Playhead {
    pub stage: Stage,
    /// For each of the last few ticks, the start and end of every move.
    pub trail: VecDeque<Vec<[Vec2; 2]>>,
}

impl Playhead {
    fn extend_trail(&mut self) {
        let ids = || self.stage.ids().chain(self.stage.copies().map(|(id, ..)| id));
        if ids().nth(MAX_TRAILED).is_some() {
            return self.trail.clear();
        }
        if self.trail.len() == TRAIL_TICKS {
            self.trail.pop_front();
        }
        let moves = ids().filter_map(|id| self.stage.manager().tested(id)).map(|t| [t.start(), t.end()]);
        self.trail.push_back(moves.filter(|[start, end]| start != end).collect());
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub(super) interventions: Interventions,
    /// The furthest tick run.
    head: Playhead,
    /// The tick shown, when it is an earlier one.
    behind: Option<Playhead>,
    /// The `n`th is the stage before tick `n * spacing`.
    snapshots: Vec<Arc<Stage>>,
    spacing: u32,
    snapshot_bytes: usize,
    pub(super) log: Log,
    stats: Vec<TickStats>,
}

impl Run {
    pub fn new(start: Stage, interventions: Interventions) -> Self {
        Self {
            interventions,
            snapshots: vec![Arc::new(start.clone())],
            head: Playhead { stage: start, trail: VecDeque::new() },
            behind: None,
            spacing: FIRST_SPACING,
            snapshot_bytes: 0,
            log: Log::new(),
            stats: Vec::new(),
        }
    }

    pub fn shown(&self) -> &Playhead {
        self.behind.as_ref().unwrap_or(&self.head)
    }

    /// It knows every box that the log speaks of.
    pub fn head(&self) -> &Stage {
        &self.head.stage
    }

    pub fn tick(&self) -> Option<Tick> {
        self.shown().stage.tick()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// One for each tick run.
    pub fn stats(&self) -> &[TickStats] {
        &self.stats
    }

    pub fn interventions(&self) -> &Interventions {
        &self.interventions
    }

    /// The first or last of these ticks, among those run, with a new hit that passes the filter. Where the log has dropped
    /// its rows, any new hit will do.
    pub fn find_hit(&self, ticks: Range<u32>, filter: &mut CompiledFilter, forwards: bool) -> Option<Tick> {
        let rows = self.log.numbers();
        let logged_from = self.log.row(rows.start).filter(|_| rows.start > 0).map_or(0, |row| row.first.0 + 1);
        let unlogged = (ticks.start..ticks.end.min(logged_from)).filter(|&tick| self.stats[tick as usize].new_hits > 0);
        let [first, end] = [ticks.start, ticks.end].map(|tick| self.log.first_after(Tick(tick).previous()));
        let logged = (first..end).filter_map(|number| self.log.row(number));
        let logged = logged.filter(|row| row.is_new_hit && filter.admits(row, self.head())).map(|row| row.first);
        let mut hits = unlogged.map(Tick).chain(logged);
        if forwards { hits.next() } else { hits.next_back() }
    }

    /// Shows the next tick, and runs it first if it is new.
    pub fn step(&mut self, clock: &dyn Host) {
        let Some(playhead) = &mut self.behind else { return self.extend(clock) };
        playhead.stage.step(&self.interventions);
        playhead.extend_trail();
        self.behind.take_if(|playhead| playhead.stage.tick() == self.head.stage.tick());
    }

    /// Goes as near to the tick as it can without running any, so that steps lead the rest of the way.
    pub fn jump_towards(&mut self, tick: Tick) {
        if Some(tick) >= self.head.stage.tick() {
            return self.behind = None;
        }
        let index = tick.0.saturating_sub(TRAIL_TICKS as u32) / self.spacing;
        let snapshot = &self.snapshots[(index as usize).min(self.snapshots.len() - 1)];
        if !(snapshot.tick()..=Some(tick)).contains(&self.tick()) {
            self.behind = Some(Playhead { stage: Stage::clone(snapshot), trail: VecDeque::new() });
        }
    }

    /// Counts from the tick after the one shown. The ticks that were run after it no longer hold, and are forgotten.
    pub fn intervene(&mut self, intervention: Intervention) {
        let next = self.shown().stage.next_tick();
        self.forget_later_ticks();
        // Later steering is driven over. Later edits are in the document, so they must still happen.
        self.interventions.by_user.retain(|(tick, later)| *tick <= next || !matches!(later, Intervention::Steer(..)));
        for (tick, _) in &mut self.interventions.by_user {
            *tick = next.min(*tick);
        }
        self.interventions.by_user.push((next, intervention));
    }

    /// Makes the tick shown the furthest.
    pub fn forget_later_ticks(&mut self) {
        let Some(playhead) = self.behind.take() else { return };
        let next = playhead.stage.next_tick();
        self.log.truncate(playhead.stage.tick());
        self.stats.truncate(next.0 as usize);
        for snapshot in self.snapshots.drain(self.snapshots.len().min((next.0 / self.spacing) as usize + 1)..) {
            self.snapshot_bytes = self.snapshot_bytes.saturating_sub(snapshot.replay.footprint());
        }
        self.head = playhead;
    }

    fn extend(&mut self, clock: &dyn Host) {
        let stage = &mut self.head.stage;
        let tick = stage.next_tick();
        let before = stage.manager().events().clone();
        stage.prepare_tick(&self.interventions);
        let started = clock.now();
        let events = stage.pass(&self.interventions);
        let pass_time = clock.now() - started;

        for intervention in self.interventions.on(tick) {
            if let Intervention::Edit(change) = intervention
                && let Some(id) =
                    change.keys().find_map(|key| stage.id(key).or_else(|| stage.actor_of(key)?.boxes().next()))
            {
                self.log.record_edit(tick, id);
            }
        }
        let first_new = self.log.numbers().end;
        self.log.record(stage, &before);
        let new_hits =
            (first_new..self.log.numbers().end).filter_map(|n| self.log.row(n)).filter(|row| row.is_new_hit).count();
        self.stats.push(TickStats {
            hits: events.hits().count() as u32,
            blocked: events.iter().filter(|event| event.blocked().is_some()).count() as u32,
            new_hits: new_hits as u32,
            pass_time,
        });
        self.head.extend_trail();
        self.keep_snapshot();
    }

    fn keep_snapshot(&mut self) {
        if self.stats.len() != self.snapshots.len() * self.spacing as usize {
            return;
        }
        self.snapshots.push(Arc::new(self.head.stage.clone()));
        self.snapshot_bytes += self.head.stage.replay.footprint();
        if self.snapshot_bytes > SNAPSHOT_BYTES {
            self.snapshots = self.snapshots.iter().step_by(2).cloned().collect();
            self.snapshot_bytes = self.snapshots.iter().map(|stage| stage.replay.footprint()).sum();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }
}
