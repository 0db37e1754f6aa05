//! What the hit rules remember: whom each attack has hit, which attacks are beaten, and which targets are invulnerable.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::{BoxId, Reason, Repeat, Tick};

/// An attack or a target: the boxes with one name, or a box by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum GroupId {
    Alone(BoxId),
    /// A name, which holds only within the actor or the copy that has this first box, if there is one.
    Named(Option<BoxId>, Arc<str>),
}

impl GroupId {
    pub(super) fn attack(id: BoxId, body: &Body) -> Self {
        let props = body.props();
        props.attack.clone().map_or(Self::Alone(id), |name| Self::Named(props.scope(), name))
    }

    /// The boxes of an actor that name no target stand for it together.
    pub(super) fn target(id: BoxId, body: &Body) -> Self {
        let props = body.props();
        props.target.clone().map_or(Self::Alone(props.actor.unwrap_or(id)), |name| Self::Named(props.scope(), name))
    }
}

/// A change to the [`HitMemory`]. A copy of the memory that is given the same changes stays equal to it.
#[derive(Clone, Debug)]
pub(super) enum HistoryOp {
    Rearm(GroupId),
    /// This tick does not count towards the attack's cooldowns.
    Freeze(GroupId),
    Hit {
        attack: GroupId,
        target: GroupId,
    },
    Beat {
        attack: GroupId,
        by: BoxId,
    },
    MakeInvulnerable {
        target: GroupId,
        ticks: u32,
    },
    /// A tick begins, so each invulnerable target has one less left.
    CountDown,
}

impl HistoryOp {
    /// Whether it comes of a pass's contacts, and not of what goes before them.
    pub fn is_outcome(&self) -> bool {
        matches!(self, Self::Hit { .. } | Self::Beat { .. } | Self::MakeInvulnerable { .. })
    }
}

/// The attacks that are beaten and the targets that are invulnerable on a tick. `P` names them.
#[derive(Clone, Debug, PartialEq, Hash)]
#[cfg_attr(feature = "live", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Conditions<P = GroupId> {
    pub beaten: Vec<P>,
    /// With the ticks left, of which that tick is the first.
    pub invulnerable: Vec<(P, u32)>,
}

impl<P> Default for Conditions<P> {
    fn default() -> Self {
        Self { beaten: Vec::new(), invulnerable: Vec::new() }
    }
}

impl<P> Conditions<P> {
    /// The same under other names, and without those that are given none.
    pub fn map<Q>(&self, attack: impl Fn(&P) -> Option<Q>, target: impl Fn(&P) -> Option<Q>) -> Conditions<Q> {
        let invulnerable = self.invulnerable.iter().filter_map(|(group, left)| Some((target(group)?, *left)));
        Conditions { beaten: self.beaten.iter().filter_map(attack).collect(), invulnerable: invulnerable.collect() }
    }
}

/// One attack's memory, counted back from a tick. `P` names attacks and targets. The live link sends it, and [`Conditions`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "live", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct HitHistory<P = GroupId> {
    pub attack: P,
    /// Each target, and how many unfrozen ticks ago it was last hit.
    pub has_hit: Vec<(P, u32)>,
    /// How many more it has hit, which count towards `max_targets`.
    pub others: u32,
}

impl<P> HitHistory<P> {
    /// The history under other names. A target that is given none becomes one of the `others`.
    pub fn map<Q>(&self, attack: impl Fn(&P) -> Option<Q>, target: impl Fn(&P) -> Option<Q>) -> Option<HitHistory<Q>> {
        let has_hit: Vec<_> = self.has_hit.iter().filter_map(|(group, ago)| Some((target(group)?, *ago))).collect();
        let others = self.others.saturating_add((self.has_hit.len() - has_hit.len()) as u32);
        Some(HitHistory { attack: attack(&self.attack)?, has_hit, others })
    }
}

#[derive(Clone, Copy, Debug)]
struct LastHit {
    /// `None` for a hit from before the first pass.
    tick: Option<Tick>,
    /// What [`AttackMemory::clock`] showed at the time.
    clock: u32,
}

/// What one attack has done since it was armed.
#[derive(Clone, Debug, Default)]
struct AttackMemory {
    last_hits: FxHashMap<GroupId, LastHit>,
    /// Also counts the targets that have been destroyed, and dropped from `last_hits`.
    targets_hit: u32,
    frozen_ticks: u32,
    last_frozen: Option<Tick>,
}

impl AttackMemory {
    /// The attack's own time, which stands still while it is frozen.
    fn clock(&self, now: Tick) -> u32 {
        now.0.wrapping_sub(self.frozen_ticks)
    }

    fn waited(&self, last: &LastHit, now: Tick) -> u32 {
        self.clock(now).wrapping_sub(last.clock)
    }

    fn remember(&mut self, target: &GroupId, now: Tick, exists: impl Fn(BoxId) -> bool) {
        let hit = LastHit { tick: Some(now), clock: self.clock(now) };
        let is_new_target = self.last_hits.insert(target.clone(), hit).is_none();
        if !is_new_target {
            return;
        }
        self.targets_hit = self.targets_hit.saturating_add(1);
        // Destroyed targets are dropped now and then, or a long-lived attack such as lava would grow without end.
        if self.last_hits.len() >= 64 && self.last_hits.len().is_power_of_two() {
            self.last_hits.retain(|target, _| match *target {
                GroupId::Alone(id) | GroupId::Named(Some(id), _) => exists(id),
                GroupId::Named(None, _) => true,
            });
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct HitMemory {
    attacks: FxHashMap<GroupId, AttackMemory>,
    /// The box that beat each attack, and when. `None` if that was before the first pass.
    beaten: BTreeMap<GroupId, Option<(BoxId, Tick)>>,
    /// The ticks left to each target, of which the present one is the first.
    invulnerable: BTreeMap<GroupId, u32>,
}

impl HitMemory {
    /// If not, re-arming an attack changes nothing.
    #[inline]
    pub fn has_attacks(&self) -> bool {
        !self.attacks.is_empty() || !self.beaten.is_empty()
    }

    pub fn has_conditions(&self) -> bool {
        !self.beaten.is_empty() || !self.invulnerable.is_empty()
    }

    /// `None` unless the attack is beaten.
    pub fn defeat(&self, attack: &GroupId) -> Option<Reason> {
        self.beaten.get(attack).map(|defeat| Reason::Clashed { with: defeat.map(|(by, _)| by), beaten: true })
    }

    pub fn was_beaten_on(&self, attack: &GroupId, now: Tick) -> bool {
        self.beaten.get(attack).is_some_and(|defeat| defeat.is_some_and(|(_, tick)| tick == now))
    }

    /// The present tick is the first of them.
    #[inline]
    pub fn invulnerable_ticks(&self, target: &GroupId) -> u32 {
        self.invulnerable.get(target).copied().unwrap_or(0)
    }

    /// Why the attack may not hit the target now.
    pub fn block_reason(
        &self,
        (attack, target): (&GroupId, &GroupId),
        repeat: Repeat,
        max_targets: Option<u32>,
        now: Tick,
    ) -> Option<Reason> {
        let memory = self.attacks.get(attack)?;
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
    pub fn apply(&mut self, op: &HistoryOp, now: Tick, exists: impl Fn(BoxId) -> bool) -> bool {
        match op {
            HistoryOp::Rearm(attack) => self.attacks.remove(attack).is_some() | self.beaten.remove(attack).is_some(),
            HistoryOp::Freeze(attack) => match self.attacks.get_mut(attack) {
                // Several frozen boxes of one attack count once.
                Some(memory) if memory.last_frozen != Some(now) => {
                    memory.last_frozen = Some(now);
                    memory.frozen_ticks = memory.frozen_ticks.wrapping_add(1);
                    true
                }
                _ => false,
            },
            HistoryOp::Hit { attack, target } => {
                self.attacks.entry(attack.clone()).or_default().remember(target, now, exists);
                true
            }
            HistoryOp::Beat { attack, by } => {
                let is_news = !self.beaten.contains_key(attack);
                self.beaten.entry(attack.clone()).or_insert(Some((*by, now)));
                is_news
            }
            HistoryOp::MakeInvulnerable { target, ticks } => {
                self.invulnerable.insert(target.clone(), *ticks);
                true
            }
            HistoryOp::CountDown => {
                let is_counting = !self.invulnerable.is_empty();
                self.invulnerable.retain(|_, left| {
                    *left -= 1;
                    *left > 0
                });
                is_counting
            }
        }
    }

    /// The history of each attack, in a fixed order.
    pub fn histories(&self, now: Tick) -> impl Iterator<Item = HitHistory> {
        let mut in_order: Vec<_> = self.attacks.iter().collect();
        in_order.sort_unstable_by_key(|&(attack, _)| attack);
        in_order.into_iter().map(move |(attack, memory)| {
            let ago = |(target, last): (&GroupId, _)| (target.clone(), memory.waited(last, now));
            let mut has_hit: Vec<_> = memory.last_hits.iter().map(ago).collect();
            has_hit.sort_unstable();
            let others = memory.targets_hit.saturating_sub(has_hit.len() as u32);
            HitHistory { attack: attack.clone(), has_hit, others }
        })
    }

    /// Adds a history that is counted back from tick 0.
    pub fn restore(&mut self, HitHistory { attack, has_hit, others }: HitHistory) {
        let last_hit = |(target, ago): (GroupId, u32)| (target, LastHit { tick: None, clock: ago.wrapping_neg() });
        let last_hits: FxHashMap<_, _> = has_hit.into_iter().map(last_hit).collect();
        let targets_hit = others.saturating_add(last_hits.len() as u32);
        self.attacks.insert(attack, AttackMemory { last_hits, targets_hit, ..AttackMemory::default() });
    }

    pub fn conditions(&self) -> Conditions {
        let invulnerable = self.invulnerable.iter().map(|(target, &left)| (target.clone(), left));
        Conditions { beaten: self.beaten.keys().cloned().collect(), invulnerable: invulnerable.collect() }
    }

    /// Adds the conditions of the coming tick.
    pub fn restore_conditions(&mut self, Conditions { beaten, invulnerable }: Conditions) {
        self.beaten.extend(beaten.into_iter().map(|attack| (attack, None)));
        self.invulnerable.extend(invulnerable.into_iter().map(|(target, left)| (target, left.saturating_add(1))));
    }

    pub fn hash(&self, now: Tick, hasher: &mut impl Hasher) {
        (self.attacks.len(), self.conditions()).hash(hasher);
        for HitHistory { attack, has_hit, others } in self.histories(now) {
            (attack, has_hit, others).hash(hasher);
        }
    }

    /// About how many bytes a clone takes. A map has room for 4 entries or more, and is about half full or more.
    #[cfg(feature = "editor")]
    pub fn footprint(&self) -> usize {
        let targets = |memory: &AttackMemory| (4 + 2 * memory.last_hits.len()) * size_of::<(GroupId, LastHit)>();
        let attacks = self.attacks.values().map(|memory| 2 * size_of::<(GroupId, AttackMemory)>() + targets(memory));
        attacks.sum::<usize>() + (self.beaten.len() + self.invulnerable.len()) * 4 * size_of::<GroupId>()
    }
}
