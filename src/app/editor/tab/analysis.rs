//! What a whole run of the document shows, worked out in the background whenever it changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::focus::{Focus, attacks};
use super::playback::{Interventions, Stage, TickSource};
use crate::app::analysis::lint::{self, Problem, Tunnels};
use crate::app::analysis::reach::{HitRange, hit_ranges};
use crate::app::editor::items::{Item, ItemKey, KeyedLevel};
use crate::app::host::{Host, Task, TaskError};
use crate::app::progress::Progress;
use crate::character::Character;
use crate::collision::{BoxId, Explanation, Reason, Tick};
use crate::level::Group;
use crate::replay::{Approach, ApproachTracker, Outcome};

/// How many pairs of one [`PairKind`] are listed.
const MAX_PAIRS_SHOWN: usize = 8;
const MAX_UNRELATED_SHOWN: usize = 3;

/// The level with the steering done in its run so far.
#[derive(Clone)]
pub struct SteeredLevel {
    pub level: Arc<KeyedLevel>,
    pub steering: Interventions,
}

impl SteeredLevel {
    /// Runs the level to its end, or to a tick with too many contacts, and shows `observe` each tick.
    fn replay(self, stage: Stage, progress: &Progress, observe: impl FnMut(&Stage)) -> Option<Stage> {
        self.replay_at_most(u32::MAX, stage, progress, observe)
    }

    pub(super) fn replay_at_most(
        self,
        ticks: u32,
        mut stage: Stage,
        progress: &Progress,
        mut observe: impl FnMut(&Stage),
    ) -> Option<Stage> {
        let Self { level, steering } = self;
        let steering = steering.for_source(&*level);
        let ticks = ticks.min(level.settings.ticks);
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
    task: Option<Task<T>>,
}

impl<T: Default> Default for Background<T> {
    fn default() -> Self {
        Self { latest: T::default(), has_failed: false, task: None }
    }
}

impl<T: Default + Send + 'static> Background<T> {
    pub fn restart(&mut self, host: &dyn Host, work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) {
        self.task = Some(Task::start(host, work));
        self.has_failed = false;
    }

    /// After a failure there is no result, since the last one would pass for current.
    pub fn poll(&mut self) -> Result<(), TaskError> {
        match Task::finish(&mut self.task) {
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
        self.task.as_ref().map(Task::progress)
    }
}

#[derive(Default)]
pub struct Overview {
    /// Each problem with the keys of its boxes.
    pub problems: Vec<(Problem, Vec<ItemKey>)>,
    /// The ticks on which a pair hits that did not on the tick before.
    pub hit_ticks: Vec<Tick>,
    pub hits: usize,
    /// For a character, the distances at which each tick reaches the dummy.
    pub ranges: Vec<HitRange>,
}

impl Overview {
    /// With a `character`, the level is that one's preview.
    pub fn of(steered: SteeredLevel, character: Option<Arc<Character>>, progress: &Progress) -> Option<Self> {
        let level = &steered.level;
        let stage = level.start();
        let without_running = match &character {
            Some(character) => lint::check_character(character),
            // The layer that a new level starts with is no problem yet.
            None if level.boxes.is_empty() && level.actors.is_empty() => Vec::new(),
            // A game may yet use its boxes in any way.
            None if level.capture.is_some() => Vec::new(),
            None => lint::without_running(level),
        };
        let distance = match &level.actors[..] {
            [subject, dummy] if character.is_some() => Some(dummy.def.at.x - subject.def.at.x),
            _ => None,
        };
        let mut overview = Self::default();
        let mut tunnels = Tunnels::default();
        let mut before = stage.manager().events().clone();
        let stage = steered.replay(stage, progress, |stage| {
            tunnels.observe(stage);
            let events = stage.manager().events();
            let is_new = events.hits().any(|hit| !before.find(hit.from(), hit.to()).is_some_and(|old| old.is_hit()));
            overview.hit_ticks.extend(stage.tick().filter(|_| is_new));
            before = events.clone();
            overview.hits += events.hits().count();
            if let Some(distance) = distance {
                overview.ranges.extend(hit_ranges(stage, distance));
            }
        })?;
        let keys: Vec<_> = stage.ids().map(|id| stage.key(id)).collect();
        for problem in tunnels.problems().into_iter().chain(without_running) {
            let boxes = problem.boxes.iter().filter_map(|&index| keys.get(index).copied()).collect();
            overview.problems.push((problem, boxes));
        }
        Some(overview)
    }
}

/// What a pair means to the box or the actor that is asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PairKind {
    NearMiss,
    HitGiven,
    HitTaken,
    /// The two have no layer in common either way round, so a hit was probably never meant.
    Unrelated,
}

/// A pair at the tick on which it came nearest to a hit.
#[derive(Clone, Copy)]
pub struct PairApproach {
    pub from: ItemKey,
    pub to: ItemKey,
    pub kind: PairKind,
    pub approach: Approach,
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
pub struct PairAnalysis {
    pub focus: Focus,
    /// For a pair, that pair. For one box, the best few of each [`PairKind`], in the order of the kinds.
    pub approaches: Vec<PairApproach>,
    /// How many pairs are [`PairKind::Unrelated`], listed or not.
    pub unrelated: usize,
    /// For a pair, every tick on which both exist.
    pub gaps: Vec<GapSample>,
}

impl PairAnalysis {
    pub fn of(steered: SteeredLevel, focus: Focus, progress: &Progress) -> Option<Self> {
        let stage = steered.level.start();
        let pairs = match focus {
            Focus::Nothing => return Some(Self::default()),
            Focus::Pair(from, to) => vec![(stage.id(from)?, stage.id(to)?)],
            Focus::Among(key, other) => pairs_among(key, other, &stage, &steered.level),
        };
        let plotted = pairs.first().copied().filter(|_| matches!(focus, Focus::Pair(..)));
        let copied: BTreeSet<_> = stage.ids().filter(|&id| stage.has_copies(id)).collect();
        let (of_copies, fixed): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|(from, to)| copied.contains(from) || copied.contains(to));
        let mut tracker = ApproachTracker::new(fixed);
        let mut searches = CopySearch::all(&of_copies, &copied);
        let mut gaps = Vec::new();
        let stage = steered.replay(stage, progress, |stage| {
            tracker.observe(stage.manager());
            for search in &mut searches {
                search.observe(stage);
            }
            gaps.extend(plotted.and_then(|(from, to)| GapSample::of(&stage.explain(from, to)?)));
        })?;
        let ranking = tracker.ranking(searches.into_iter().filter_map(|search| search.best));
        let ranked = classify(ranking, focus, &stage);
        let of_kind = |kind| ranked.iter().copied().filter(move |pair| pair.kind == kind);
        let mut approaches = Vec::new();
        for kind in [PairKind::NearMiss, PairKind::HitGiven, PairKind::HitTaken] {
            approaches.extend(of_kind(kind).take(MAX_PAIRS_SHOWN));
        }
        let mut unrelated: Vec<_> = of_kind(PairKind::Unrelated).collect();
        unrelated.sort_by(|a, b| a.approach.gap.total_cmp(&b.approach.gap));
        approaches.extend(unrelated.iter().take(MAX_UNRELATED_SHOWN));
        Some(Self { focus, approaches, unrelated: unrelated.len(), gaps })
    }
}

/// The nearest that some boxes and their copies came to hitting some others.
struct CopySearch {
    groups: [Group; 2],
    /// It names the originals.
    best: Option<Approach>,
}

impl CopySearch {
    /// One for each pair or, if those are many, for each `copied` box and way round.
    fn all(pairs: &[(BoxId, BoxId)], copied: &BTreeSet<BoxId>) -> Vec<Self> {
        const MAX_SEARCHES: usize = 32;
        let own = |id: BoxId| (pairs.len() <= MAX_SEARCHES || copied.contains(&id)).then_some(id);
        let mut merged = BTreeMap::<_, [Vec<BoxId>; 2]>::new();
        for &(from, to) in pairs {
            let [attackers, receivers] = merged.entry((own(from), own(to))).or_default();
            attackers.push(from);
            receivers.push(to);
        }
        merged.into_values().map(|sides| Self { groups: sides.map(Stage::group), best: None }).collect()
    }

    fn observe(&mut self, stage: &Stage) {
        if self.best.is_none_or(|best| best.outcome != Outcome::Hit)
            && let Some(mut better) = stage.nearest_now(&self.groups, self.best)
        {
            better.from = stage.original(better.from).0;
            better.to = stage.original(better.to).0;
            self.best = Some(better);
        }
    }
}

/// Gives each pair of a ranking its kind, and leaves out the misses that tell nothing new.
fn classify(mut ranking: Vec<Approach>, focus: Focus, stage: &Stage) -> Vec<PairApproach> {
    // A sword that lies on its own fighter is seldom the miss that is asked about.
    ranking.sort_by_key(|approach| approach.reason == Some(Reason::SameOwner));
    let any_was_placed = ranking.iter().any(|approach| approach.gap.is_finite() && !approach.layers_unrelated);
    let mut seen = BTreeSet::new();
    let mut pairs = Vec::new();
    for approach in ranking {
        let from = stage.key(approach.from);
        let to = stage.key(approach.to);
        // A live game's actors are plain boxes here.
        let [own, other] = [approach.from, approach.to].map(|id| stage.manager().actor_of(id));
        if matches!(focus, Focus::Among(..)) && own.is_some() && own == other {
            continue;
        }
        let is_taken = matches!(focus, Focus::Among(subject, _) if belongs_to(to, subject));
        let kind = match approach.outcome {
            Outcome::Hit if is_taken => PairKind::HitTaken,
            Outcome::Hit => PairKind::HitGiven,
            _ if approach.layers_unrelated => PairKind::Unrelated,
            _ => PairKind::NearMiss,
        };
        // Two boxes that can hit each other miss both ways, which is one miss.
        let is_repeat = !seen.insert((from.min(to), from.max(to)));
        let is_never_placed = approach.gap.is_infinite() && any_was_placed;
        if approach.outcome == Outcome::Hit || !(is_repeat || is_never_placed) {
            pairs.push(PairApproach { from, to, kind, approach });
        }
    }
    pairs
}

/// Whether `key` is `subject`, or a box of the actor `subject`.
fn belongs_to(key: ItemKey, subject: ItemKey) -> bool {
    key == subject || key.whole() == subject
}

impl GapSample {
    fn of(why: &Explanation) -> Option<Self> {
        let Approach { tick, outcome, reason, .. } = Approach::of(why);
        let passed_through = reason.and_then(Reason::crossing).is_some();
        Some(Self { tick, distance: why.distance()?, outcome, passed_through })
    }
}

/// Each box of `key` with each of `other`, or with every box that is not its own or its actor's. A pair comes both ways
/// round if its layers allow both, and otherwise the likelier way.
fn pairs_among(key: ItemKey, other: Option<ItemKey>, stage: &Stage, level: &KeyedLevel) -> Vec<(BoxId, BoxId)> {
    let flat = level.flattened();
    let items =
        level.keys_by_ordinal().zip(&flat.boxes).map(|(key, item)| Item { key, def: &item.def, role: &item.role });
    let boxes: Vec<_> = items.filter_map(|item| Some((stage.id(item.key)?, item))).collect();

    // Nobody wonders why one actor's hurt box does not hit another's, or its attack box another's attack box.
    let is_idle = |a: Item, b: Item| {
        a.key.part().is_some() && b.key.part().is_some() && (a.def.dst.is_empty() || b.def.src.is_empty())
    };
    let mut pairs = Vec::new();
    for &(own_id, own) in boxes.iter().filter(|(_, item)| belongs_to(item.key, key)) {
        for &(id, item) in &boxes {
            let is_asked_about =
                item.key.whole() != key.whole() && other.is_none_or(|other| belongs_to(item.key, other));
            if !is_asked_about || (is_idle(own, item) && is_idle(item, own)) {
                continue;
            }
            let is_attacker = attacks(own.def, item.def);
            if is_attacker || own.def.dst.intersects(item.def.src) {
                pairs.push((own_id, id));
            }
            if !is_attacker || item.def.dst.intersects(own.def.src) {
                pairs.push((id, own_id));
            }
        }
    }
    pairs
}
