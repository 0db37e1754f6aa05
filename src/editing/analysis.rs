//! What a whole run of the document shows, worked out in the background whenever it changes.

use std::sync::Arc;

use super::job::{Job, Progress};
use super::playback::{Interventions, Stage};
use crate::collision::{BoxId, Explanation, Reason, Tick};
use crate::level::{BoxKey, Level};
use crate::lint::{self, Problem, Tunnels};
use crate::replay::{Closeness, Outcome, Study};

const NEAREST_SHOWN: usize = 8;

/// The document with the steering done in its run so far.
#[derive(Clone)]
pub struct Subject {
    pub level: Arc<Level>,
    pub steering: Interventions,
}

impl Subject {
    /// Runs it to its end, and shows `observe` each tick.
    fn replay(self, mut stage: Stage, progress: &Progress, mut observe: impl FnMut(&Stage)) -> Option<Stage> {
        let Self { level, steering } = self;
        let ticks = level.settings.ticks;
        // While the level is shared, an edit has to copy it.
        drop(level);
        for tick in 0..ticks {
            progress.report(tick, ticks)?;
            stage.step(&steering);
            observe(&stage);
        }
        Some(stage)
    }
}

/// A result that is kept on show while the next is worked out.
pub struct Background<T> {
    pub latest: T,
    job: Option<Job<T>>,
}

impl<T: Default> Default for Background<T> {
    fn default() -> Self {
        Self { latest: T::default(), job: None }
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn restart(&mut self, work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) {
        self.job = Some(Job::start(work));
    }

    pub fn poll(&mut self) {
        if let Some(result) = Job::finish(&mut self.job) {
            self.latest = result;
        }
    }

    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::progress)
    }
}

#[derive(Default)]
pub struct Overview {
    /// Each with the keys of its boxes.
    pub problems: Vec<(Problem, Vec<BoxKey>)>,
    /// The ticks on which a pair hits that did not on the tick before.
    pub hit_ticks: Vec<Tick>,
}

impl Overview {
    pub fn of(subject: Subject, progress: &Progress) -> Option<Self> {
        let (stage, settled) = (Stage::new(&subject.level), lint::without_running(&subject.level));
        let (mut tunnels, mut hit_ticks, mut before) =
            (Tunnels::default(), Vec::new(), stage.manager().events().clone());
        let stage = subject.replay(stage, progress, |stage| {
            tunnels.observe(stage.manager());
            let events = stage.manager().events();
            let is_new = events.hits().any(|hit| !before.find(hit.from(), hit.to()).is_some_and(|old| old.is_hit()));
            hit_ticks.extend(stage.tick().filter(|_| is_new));
            before = events.clone();
        })?;
        let keys: Vec<_> = stage.ids().map(|id| stage.key(id)).collect();
        let with_keys = |problem: Problem| {
            let boxes = problem.boxes.iter().map(|&index| keys[index]).collect();
            (problem, boxes)
        };
        Some(Self { problems: tunnels.problems().into_iter().chain(settled).map(with_keys).collect(), hit_ticks })
    }
}

/// What the Why panel is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Nothing,
    One(BoxKey),
    /// The attacker and the receiver.
    Pair(BoxKey, BoxKey),
}

/// A pair at the tick on which it came nearest to a hit.
#[derive(Clone, Copy)]
pub struct Approach {
    pub from: BoxKey,
    pub to: BoxKey,
    pub closeness: Closeness,
}

#[derive(Clone, Copy)]
pub struct GapSample {
    pub tick: Tick,
    /// Negative for an overlap.
    pub distance: f32,
    pub outcome: Outcome,
    pub passed_through: bool,
}

#[derive(Default)]
pub struct Inquiry {
    pub focus: Focus,
    /// For a pair, that pair. For one box, its nearest misses and then the first boxes that it hit or was hit by.
    pub approaches: Vec<Approach>,
    /// For a pair, every tick on which both exist.
    pub gaps: Vec<GapSample>,
}

impl Inquiry {
    pub fn of(subject: Subject, focus: Focus, progress: &Progress) -> Option<Self> {
        let stage = Stage::new(&subject.level);
        let pairs = match focus {
            Focus::Nothing => return Some(Self::default()),
            Focus::Pair(from, to) => vec![(stage.id(from)?, stage.id(to)?)],
            Focus::One(key) => pairs_with(stage.id(key)?, &stage, &subject.level),
        };
        let plotted = pairs.first().copied().filter(|_| matches!(focus, Focus::Pair(..)));
        let (mut study, mut gaps) = (Study::new(pairs), Vec::new());
        let stage = subject.replay(stage, progress, |stage| {
            study.observe(stage.manager());
            gaps.extend(plotted.and_then(|(from, to)| GapSample::of(&stage.manager().explain(from, to).ok()?)));
        })?;
        let (hits, mut misses): (Vec<_>, Vec<_>) = study.ranking().into_iter().partition(|c| c.outcome == Outcome::Hit);
        let is_likely = |miss: &Closeness| !miss.strangers || miss.gap == 0.0;
        if !hits.is_empty() || misses.iter().any(is_likely) {
            misses.retain(is_likely);
        }
        let shown = misses.into_iter().take(NEAREST_SHOWN).chain(hits.into_iter().take(NEAREST_SHOWN));
        let approach =
            |closeness: Closeness| Approach { from: stage.key(closeness.from), to: stage.key(closeness.to), closeness };
        Some(Self { focus, approaches: shown.map(approach).collect(), gaps })
    }
}

impl GapSample {
    fn of(why: &Explanation) -> Option<Self> {
        let Closeness { tick, outcome, reason, .. } = Closeness::of(why);
        Some(Self {
            tick,
            distance: why.distance()?,
            outcome,
            passed_through: matches!(reason, Some(Reason::PassedThrough { .. })),
        })
    }
}

fn pairs_with(id: BoxId, stage: &Stage, level: &Level) -> Vec<(BoxId, BoxId)> {
    let own = &level.boxes[id.ordinal()];
    let others = stage.ids().zip(&level.boxes).filter(|&(other, _)| other != id);
    others.map(|(other, item)| if super::why::attacks(own, item) { (id, other) } else { (other, id) }).collect()
}
