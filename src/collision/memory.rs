//! What attacks remember of the targets that they have hit.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::{BoxId, Reason, Repeat, Tick};

/// An attack or a target: the boxes with one name, or a box by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Party {
    Alone(BoxId),
    /// Within the actor that has this first box, if any.
    Named(Option<BoxId>, Arc<str>),
}

impl Party {
    pub(super) fn attack(id: BoxId, body: &Body) -> Self {
        let traits = body.traits();
        traits.attack.clone().map_or(Self::Alone(id), |name| Self::Named(traits.actor, name))
    }

    /// The boxes of an actor that name no target stand for it together.
    pub(super) fn target(id: BoxId, body: &Body) -> Self {
        let traits = body.traits();
        traits.target.clone().map_or(Self::Alone(traits.actor.unwrap_or(id)), |name| Self::Named(traits.actor, name))
    }
}

/// A change to the memories. A copy of them that is given the same notes stays the same.
#[derive(Clone, Debug)]
pub(super) enum Note {
    Rearm(Party),
    /// This tick does not count towards the attack's cooldowns.
    Hold(Party),
    Hit {
        attack: Party,
        target: Party,
    },
}

/// One attack's memory, counted back from a tick. `P` names attacks and targets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recollection<P = Party> {
    pub attack: P,
    /// Each target, and how many unfrozen ticks ago it was last hit.
    pub has_hit: Vec<(P, u32)>,
    /// How many more it has hit, which count towards `max_targets`.
    pub others: u32,
}

impl<P> Recollection<P> {
    /// Under other names. A target that is given none becomes one of the others.
    pub fn map<Q>(
        &self,
        attack: impl Fn(&P) -> Option<Q>,
        target: impl Fn(&P) -> Option<Q>,
    ) -> Option<Recollection<Q>> {
        let has_hit: Vec<_> = self.has_hit.iter().filter_map(|(party, ago)| Some((target(party)?, *ago))).collect();
        let others = self.others.saturating_add((self.has_hit.len() - has_hit.len()) as u32);
        Some(Recollection { attack: attack(&self.attack)?, has_hit, others })
    }
}

#[derive(Clone, Copy, Debug)]
struct LastHit {
    /// `None` for a hit from before the first pass.
    tick: Option<Tick>,
    /// What [`Memory::clock`] showed at the time.
    clock: u32,
}

/// What one attack has done since it was armed.
#[derive(Clone, Debug, Default)]
struct Memory {
    last_hits: BTreeMap<Party, LastHit>,
    /// Also counts the targets that have been destroyed, and dropped from `last_hits`.
    targets_hit: u32,
    frozen_ticks: u32,
    last_frozen: Option<Tick>,
}

impl Memory {
    /// The attack's own time, which stands still while it is frozen.
    fn clock(&self, now: Tick) -> u32 {
        now.0.wrapping_sub(self.frozen_ticks)
    }

    fn waited(&self, last: &LastHit, now: Tick) -> u32 {
        self.clock(now).wrapping_sub(last.clock)
    }

    fn remember(&mut self, target: &Party, now: Tick, exists: impl Fn(BoxId) -> bool) {
        if self.last_hits.insert(target.clone(), LastHit { tick: Some(now), clock: self.clock(now) }).is_none() {
            self.targets_hit = self.targets_hit.saturating_add(1);
            // Lava outlives its victims, and must not grow with them.
            if self.last_hits.len() >= 64 && self.last_hits.len().is_power_of_two() {
                self.last_hits.retain(
                    |target, _| !matches!(*target, Party::Alone(id) | Party::Named(Some(id), _) if !exists(id)),
                );
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Memories(FxHashMap<Party, Memory>);

impl Memories {
    /// Why the attack may not hit the target now.
    pub fn objection(
        &self,
        (attack, target): (&Party, &Party),
        repeat: Repeat,
        max_targets: Option<u32>,
        now: Tick,
    ) -> Option<Reason> {
        let memory = self.0.get(attack)?;
        match (memory.last_hits.get(target), repeat) {
            (Some(last), Repeat::Once) => Some(Reason::AlreadyHit { tick: last.tick }),
            (Some(last), Repeat::Every(period)) => {
                let waited = memory.waited(last, now);
                (waited < period).then(|| Reason::Cooldown { tick: last.tick, ticks_left: period - waited })
            }
            (None, _) => {
                max_targets.filter(|&most| memory.targets_hit >= most).map(|max_targets| Reason::Spent { max_targets })
            }
        }
    }

    /// Says whether anything changed. Targets that no longer `exist` may be dropped.
    pub fn take(&mut self, note: &Note, now: Tick, exists: impl Fn(BoxId) -> bool) -> bool {
        match note {
            Note::Rearm(attack) => self.0.remove(attack).is_some(),
            Note::Hold(attack) => self.0.get_mut(attack).is_some_and(|memory| {
                let is_first = memory.last_frozen.replace(now) != Some(now);
                memory.frozen_ticks = memory.frozen_ticks.wrapping_add(is_first.into());
                is_first
            }),
            Note::Hit { attack, target } => {
                self.0.entry(attack.clone()).or_default().remember(target, now, exists);
                true
            }
        }
    }

    pub fn recollect(&self, now: Tick) -> impl Iterator<Item = Recollection> {
        let mut in_order: Vec<_> = self.0.iter().collect();
        in_order.sort_unstable_by_key(|&(attack, _)| attack);
        in_order.into_iter().map(move |(attack, memory)| Recollection {
            attack: attack.clone(),
            has_hit: memory.last_hits.iter().map(|(target, last)| (target.clone(), memory.waited(last, now))).collect(),
            others: memory.targets_hit.saturating_sub(memory.last_hits.len() as u32),
        })
    }

    /// Takes a recollection that is counted back from tick 0.
    pub fn restore(&mut self, Recollection { attack, has_hit, others }: Recollection) {
        let last_hit = |(target, ago): (Party, u32)| (target, LastHit { tick: None, clock: ago.wrapping_neg() });
        let last_hits: BTreeMap<_, _> = has_hit.into_iter().map(last_hit).collect();
        let targets_hit = others.saturating_add(last_hits.len() as u32);
        self.0.insert(attack, Memory { last_hits, targets_hit, ..Memory::default() });
    }

    pub fn hash(&self, now: Tick, hasher: &mut impl Hasher) {
        self.0.len().hash(hasher);
        self.recollect(now).for_each(|memory| (memory.attack, memory.has_hit, memory.others).hash(hasher));
    }

    /// About how many bytes a clone takes. A map's node has room for 11 entries and is at least half full.
    pub fn footprint(&self) -> usize {
        let targets = |memory: &Memory| (11 + 2 * memory.last_hits.len()) * size_of::<(Party, LastHit)>();
        self.0.values().map(|memory| 2 * size_of::<(Party, Memory)>() + targets(memory)).sum()
    }
}
