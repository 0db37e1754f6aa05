//! What a whole run of the document shows, worked out in the background whenever it changes.

use std::sync::Arc;

use super::focus::{Focus, attacks};
use super::playback::{Interventions, Stage};
use super::rig::{HitRange, hit_ranges};
use crate::collision::{BoxId, Explanation, Reason, Tick};
use crate::job::{Job, JobError, Progress};
use crate::level::{ItemKey, Level, LevelBox};
use crate::lint::{self, Problem, Tunnels};
use crate::replay::{Closeness, Outcome, Study};

const NEAREST_SHOWN: usize = 8;

/// The document with the steering done in its run so far.
#[derive(Clone)]
pub struct Subject {
    pub level: Arc<Level>,
    pub steering: Interventions,
    /// The level is that of a character's tab.
    pub is_rig: bool,
}

impl Subject {
    /// Runs it to its end, or to a tick with too many contacts, and shows `observe` each tick.
    fn replay(self, mut stage: Stage, progress: &Progress, mut observe: impl FnMut(&Stage)) -> Option<Stage> {
        let Self { level, steering, .. } = self;
        let ticks = level.settings.ticks;
        // While the level is shared, an edit has to copy it.
        drop(level);
        for tick in 0..ticks {
            progress.report(tick, ticks)?;
            stage.step(&steering);
            if stage.check_load().is_err() {
                break;
            }
            observe(&stage);
        }
        Some(stage)
    }
}

/// A result that is kept on show while the next is worked out.
pub struct Background<T> {
    pub latest: T,
    pub has_failed: bool,
    job: Option<Job<T>>,
}

impl<T: Default> Default for Background<T> {
    fn default() -> Self {
        Self { latest: T::default(), has_failed: false, job: None }
    }
}

impl<T: Default + Send + 'static> Background<T> {
    pub fn restart(&mut self, work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) {
        self.job = Some(Job::start(work));
        self.has_failed = false;
    }

    /// After a failure there is no result, since the last one would pass for current.
    pub fn poll(&mut self) -> Result<(), JobError> {
        match Job::finish(&mut self.job) {
            Some(Ok(result)) => self.latest = result,
            Some(Err(error)) => {
                *self = Self { has_failed: true, ..Self::default() };
                return Err(error);
            }
            None => {}
        }
        Ok(())
    }

    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::progress)
    }
}

#[derive(Default)]
pub struct Overview {
    /// Each with the keys of its boxes.
    pub problems: Vec<(Problem, Vec<ItemKey>)>,
    /// The ticks on which a pair hits that did not on the tick before.
    pub hit_ticks: Vec<Tick>,
    pub hits: usize,
    /// For a character's tab.
    pub ranges: Vec<HitRange>,
}

impl Overview {
    pub fn of(subject: Subject, progress: &Progress) -> Option<Self> {
        let (stage, rig) = (Stage::new(&subject.level), subject.is_rig.then(|| subject.level.clone()));
        let of_character =
            rig.as_ref().and_then(|level| level.actors.first()).map(|actor| lint::check_character(&actor.character));
        // The layer that a new level starts with is no problem yet.
        let is_empty = subject.level.boxes.is_empty() && subject.level.actors.is_empty();
        let settled = of_character.or(is_empty.then(Vec::new)).unwrap_or_else(|| lint::without_running(&subject.level));
        let (mut hits, mut ranges) = (0, Vec::new());
        let (mut tunnels, mut hit_ticks, mut before) =
            (Tunnels::default(), Vec::new(), stage.manager().events().clone());
        let stage = subject.replay(stage, progress, |stage| {
            tunnels.observe(stage.manager());
            let events = stage.manager().events();
            let is_new = events.hits().any(|hit| !before.find(hit.from(), hit.to()).is_some_and(|old| old.is_hit()));
            hit_ticks.extend(stage.tick().filter(|_| is_new));
            before = events.clone();
            hits += events.hits().count();
            rig.iter().for_each(|level| ranges.extend(hit_ranges(stage, level)));
        })?;
        let keys: Vec<_> = stage.ids().map(|id| stage.key(id)).collect();
        let with_keys = |problem: Problem| {
            let boxes = problem.boxes.iter().filter_map(|&index| keys.get(index).copied()).collect();
            (problem, boxes)
        };
        Some(Self {
            problems: tunnels.problems().into_iter().chain(settled).map(with_keys).collect(),
            hit_ticks,
            hits,
            ranges,
        })
    }
}

/// A pair at the tick on which it came nearest to a hit.
#[derive(Clone, Copy)]
pub struct Approach {
    pub from: ItemKey,
    pub to: ItemKey,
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
            Focus::Among(key, other) => pairs_among(key, other, &stage, &subject.level),
        };
        let plotted = pairs.first().copied().filter(|_| matches!(focus, Focus::Pair(..)));
        let (mut study, mut gaps) = (Study::new(pairs), Vec::new());
        let stage = subject.replay(stage, progress, |stage| {
            study.observe(stage.manager());
            gaps.extend(plotted.and_then(|(from, to)| GapSample::of(&stage.manager().explain(from, to).ok()?)));
        })?;
        let (hits, mut misses): (Vec<_>, Vec<_>) = study.ranking().into_iter().partition(|c| c.outcome == Outcome::Hit);
        let is_likely = |miss: &Closeness| (!miss.strangers || miss.gap == 0.0) && miss.gap.is_finite();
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

/// Each box of `key` with each of `other`, or with every box that is not its own or its actor's, the likelier way round.
fn pairs_among(key: ItemKey, other: Option<ItemKey>, stage: &Stage, level: &Level) -> Vec<(BoxId, BoxId)> {
    let flat = level.flattened();
    let is_of = |item: &LevelBox, key: ItemKey| item.key == key || item.key.whole() == key;
    let boxes = || flat.boxes.iter().filter_map(|item| Some((stage.id(item.key)?, item)));
    let others =
        || boxes().filter(|(_, item)| item.key.whole() != key.whole() && other.is_none_or(|other| is_of(item, other)));
    let pairs = boxes().filter(|(_, item)| is_of(item, key)).flat_map(|own| others().map(move |other| (own, other)));
    // Nobody wonders why one actor's hurt box does not hit another's, or its blade another's blade.
    let is_idle = |a: &LevelBox, b: &LevelBox| {
        a.key.part().is_some() && b.key.part().is_some() && (a.def.dst.is_empty() || b.def.src.is_empty())
    };
    let pairs = pairs.filter(|(own, other)| !(is_idle(own.1, other.1) && is_idle(other.1, own.1)));
    pairs.map(|(own, other)| if attacks(own.1, other.1) { (own.0, other.0) } else { (other.0, own.0) }).collect()
}
