//! The hit rules: which contacts are hits, and what attacks remember to decide that.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::store::{Body, Store};
use super::{BoxId, Reason, Repeat, Tested, Tick};

/// An attack or a target: the boxes with one name, or a box by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Party {
    Alone(BoxId),
    /// Within the actor that has this first box, if any.
    Named(Option<BoxId>, Arc<str>),
}

impl Party {
    fn attack(id: BoxId, body: &Body) -> Self {
        let traits = body.traits();
        traits.attack.clone().map_or(Self::Alone(id), |name| Self::Named(traits.actor, name))
    }

    /// The boxes of an actor that name no target stand for it together.
    fn target(id: BoxId, body: &Body) -> Self {
        let traits = body.traits();
        traits.target.clone().map_or(Self::Alone(traits.actor.unwrap_or(id)), |name| Self::Named(traits.actor, name))
    }
}

/// A contact that the rules have a say in.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    attack: Party,
    target: Party,
    pair: (BoxId, BoxId),
    priorities: (i32, i32),
    fraction: f64,
    /// Squared, between the centres before their moves.
    distance: f64,
    repeat: Repeat,
    max_targets: Option<u32>,
}

impl Claim {
    /// `None` when the attacker has no rule, and so hits on every tick.
    #[inline]
    pub fn new(from: Tested, to: Tested, fraction: f64) -> Option<Self> {
        let (attacker, receiver) = (from.body.traits(), to.body.traits());
        let repeat = Repeat::in_effect(attacker.repeat, attacker.max_targets)?;
        let apart = from.start().wide() - to.start().wide();
        Some(Self {
            attack: Party::attack(from.id, from.body),
            target: Party::target(to.id, to.body),
            pair: (from.id, to.id),
            priorities: (attacker.priority, receiver.priority),
            fraction,
            distance: apart.dot(apart),
            repeat,
            max_targets: attacker.max_targets,
        })
    }

    fn parties(&self) -> (&Party, &Party) {
        (&self.attack, &self.target)
    }

    /// Among the contacts of one attack with one target, the best comes first.
    fn by_rank(&self, other: &Self) -> Ordering {
        (other.priorities.0.cmp(&self.priorities.0))
            .then(self.fraction.total_cmp(&other.fraction))
            .then(other.priorities.1.cmp(&self.priorities.1))
            .then(self.pair.cmp(&other.pair))
    }

    /// Among targets, the one reached first comes first.
    fn by_arrival(&self, other: &Self) -> Ordering {
        (self.fraction.total_cmp(&other.fraction))
            .then(self.distance.total_cmp(&other.distance))
            .then(self.pair.cmp(&other.pair))
    }
}

#[derive(Clone, Copy, Debug)]
struct LastHit {
    tick: Tick,
    /// [`Memory::frozen_ticks`] at the time.
    frozen_ticks: u32,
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
    fn objection(&self, claim: &Claim, now: Tick) -> Option<Reason> {
        match (self.last_hits.get(&claim.target), claim.repeat) {
            (Some(last), Repeat::Once) => Some(Reason::AlreadyHit { tick: last.tick }),
            (Some(last), Repeat::Every(period)) => {
                let frozen = self.frozen_ticks.wrapping_sub(last.frozen_ticks);
                let waited = now.0.wrapping_sub(last.tick.0).wrapping_sub(frozen);
                (waited < period).then(|| Reason::Cooldown { tick: last.tick, ticks_left: period - waited })
            }
            (None, _) => claim
                .max_targets
                .filter(|&most| self.targets_hit >= most)
                .map(|max_targets| Reason::Spent { max_targets }),
        }
    }

    fn remember(&mut self, target: Party, tick: Tick, store: &Store) {
        if self.last_hits.insert(target, LastHit { tick, frozen_ticks: self.frozen_ticks }).is_none() {
            self.targets_hit = self.targets_hit.saturating_add(1);
            // Lava outlives its victims, and must not grow with them.
            if self.last_hits.len() >= 64 && self.last_hits.len().is_power_of_two() {
                self.last_hits.retain(|target, _| !matches!(*target, Party::Alone(id) | Party::Named(Some(id), _) if store.readable(id).is_err()));
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    memories: BTreeMap<Party, Memory>,
    /// How many boxes of each named attack were in play on the last pass.
    in_play: BTreeMap<Arc<str>, u32>,
    /// How many more passes each frozen box sits out.
    frozen: BTreeMap<BoxId, u32>,
    /// The contacts that the last pass blocked, in event order.
    blocked: Vec<((BoxId, BoxId), Reason)>,
}

impl Rules {
    pub fn rearm(&mut self, id: BoxId, body: &Body) {
        self.memories.remove(&Party::attack(id, body));
    }

    pub fn rearm_all(&mut self) {
        self.memories.clear();
    }

    /// Enabling a box starts a new swing, unless it takes over from another box of its attack.
    pub fn rearm_on_enable(&mut self, id: BoxId, store: &Store) {
        let body = store.body(id.slot);
        let attack = body.traits().attack.as_ref();
        let in_play = attack.and_then(|name| self.in_play.get(name)).copied().unwrap_or(0);
        let itself = store.tested(id.slot).is_some_and(|tested| attack_in_play(tested.body) == attack);
        if in_play <= u32::from(itself) {
            self.rearm(id, body);
        }
    }

    pub fn freeze(&mut self, id: BoxId, ticks: u32) {
        match ticks {
            0 => self.frozen.remove(&id),
            _ => self.frozen.insert(id, ticks),
        };
    }

    pub fn is_frozen(&self, id: BoxId) -> bool {
        self.frozen.contains_key(&id)
    }

    pub fn forget(&mut self, id: BoxId) {
        self.memories.remove(&Party::Alone(id));
    }

    pub fn note_change(&mut self, before: Option<&Body>, after: &Body) {
        if let Some(name) = attack_in_play(after) {
            *self.in_play.entry(name.clone()).or_default() += 1;
        }
        if let Some(name) = before.and_then(attack_in_play)
            && let Some(count) = self.in_play.get_mut(name)
        {
            *count -= 1;
            if *count == 0 {
                self.in_play.remove(name);
            }
        }
    }

    /// Decides the claims of a pass, and uses them up.
    pub fn decide(&mut self, claims: &mut Vec<Claim>, now: Tick, store: &Store) {
        self.hold_frozen_cooldowns(now, store);
        self.blocked.clear();
        claims.sort_unstable_by(|a, b| a.parties().cmp(&b.parties()).then_with(|| a.by_rank(b)));
        claims.dedup_by(|worse, best| {
            let outranked = worse.parties() == best.parties();
            if outranked {
                self.blocked.push((worse.pair, Reason::Outranked { from: best.pair.0, to: best.pair.1 }));
            }
            outranked
        });
        for attack in claims.chunk_by_mut(|a, b| a.attack == b.attack) {
            attack.sort_unstable_by(Claim::by_arrival);
            let memory = self.memories.entry(attack[0].attack.clone()).or_default();
            for claim in attack {
                match memory.objection(claim, now) {
                    Some(reason) => self.blocked.push((claim.pair, reason)),
                    None => memory.remember(claim.target.clone(), now, store),
                }
            }
        }
        claims.clear();
        self.blocked.sort_unstable_by_key(|&(pair, _)| pair);
    }

    /// Why the last pass blocked this contact.
    #[inline]
    pub fn objection(&self, from: BoxId, to: BoxId) -> Option<Reason> {
        self.blocked.binary_search_by_key(&(from, to), |&(pair, _)| pair).ok().map(|index| self.blocked[index].1)
    }

    /// About how many bytes a clone takes. A map's node has room for 11 entries and is at least half full.
    pub fn footprint(&self) -> usize {
        let targets = |memory: &Memory| (11 + 2 * memory.last_hits.len()) * size_of::<(Party, LastHit)>();
        let memories = self.memories.values().map(|memory| 2 * size_of::<(Party, Memory)>() + targets(memory));
        memories.sum::<usize>() + size_of_val(&self.blocked[..])
    }

    fn hold_frozen_cooldowns(&mut self, now: Tick, store: &Store) {
        self.frozen.retain(|&id, ticks_left| {
            let Ok(body) = store.readable(id) else { return false };
            if let Some(memory) = self.memories.get_mut(&Party::attack(id, body))
                && memory.last_frozen.replace(now) != Some(now)
            {
                memory.frozen_ticks = memory.frozen_ticks.wrapping_add(1);
            }
            *ticks_left -= 1;
            *ticks_left > 0 && !body.destroyed
        });
    }
}

fn attack_in_play(body: &Body) -> Option<&Arc<str>> {
    body.traits().attack.as_ref().filter(|_| body.in_play() && body.traits().actor.is_none())
}
