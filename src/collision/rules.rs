//! The hit rules: which contacts are hits.
//!
//! A contact whose attacker has no `repeat` or `max_targets` is always a hit. Any other is a [`HitCandidate`], and all of a
//! pass's candidates are decided together:
//!
//! 1. Of the candidates of one attack on one target, the best ranked goes on, and the others are outranked.
//! 2. Each attack then takes its targets in the order in which it reached them, and its [`HitMemory`] says whether it has
//!    already hit this one, is cooling down, or is spent.
//!
//! Most blocked contacts are a lone box that hits once and goes on overlapping its victim. Such a decision cannot change
//! until the box is re-armed or edited, so it is cached from pass to pass, and the contact is no candidate.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::body::Body;
use super::hit_memory::{GroupId, HistoryOp, HitMemory};
use super::store::Store;
use super::{Blocked, BoxId, Event, Reason, Repeat, TestedBox, Tick};

/// A contact that the rules may block.
#[derive(Clone, Debug)]
pub(super) struct HitCandidate {
    attack: GroupId,
    target: GroupId,
    pair: (BoxId, BoxId),
    event_index: usize,
    decision_index: usize,
    attacker_priority: i32,
    receiver_priority: i32,
    fraction: f64,
    /// Between the two centres, before their moves.
    distance_squared: f64,
    repeat: Repeat,
    max_targets: Option<u32>,
    is_on_actor: bool,
}

impl HitCandidate {
    /// `None` when the attacker has no rule, and so hits on every tick.
    #[inline]
    fn new(from: TestedBox, to: TestedBox, fraction: f64, event_index: usize, decision_index: usize) -> Option<Self> {
        let attacker = from.body.props();
        let receiver = to.body.props();
        let repeat = from.body.repeat()?;
        let apart = from.start().wide() - to.start().wide();
        Some(Self {
            attack: GroupId::attack(from.id, from.body),
            target: GroupId::target(to.id, to.body),
            pair: (from.id, to.id),
            event_index,
            decision_index,
            attacker_priority: attacker.priority,
            receiver_priority: receiver.priority,
            fraction,
            distance_squared: apart.dot(apart),
            repeat,
            max_targets: attacker.max_targets,
            is_on_actor: receiver.actor.is_some(),
        })
    }

    /// Whether, once its target has been hit, no other contact and no passing of time can change the decision.
    fn is_final(&self) -> bool {
        self.repeat == Repeat::Once
            && self.groups() == (&GroupId::Alone(self.pair.0), &GroupId::Alone(self.pair.1))
            && !self.is_on_actor
    }

    fn groups(&self) -> (&GroupId, &GroupId) {
        (&self.attack, &self.target)
    }

    /// Among the contacts of one attack with one target, the best comes first.
    fn by_rank(&self, other: &Self) -> Ordering {
        (other.attacker_priority.cmp(&self.attacker_priority))
            .then(self.fraction.total_cmp(&other.fraction))
            .then(other.receiver_priority.cmp(&self.receiver_priority))
            .then(self.pair.cmp(&other.pair))
    }

    /// Among targets, the one reached first comes first.
    fn by_arrival(&self, other: &Self) -> Ordering {
        (self.fraction.total_cmp(&other.fraction))
            .then(self.distance_squared.total_cmp(&other.distance_squared))
            .then(self.pair.cmp(&other.pair))
    }
}

/// What the rules made of a contact.
#[derive(Clone, Copy, Debug)]
struct Decision {
    pair: (BoxId, BoxId),
    /// `None` for a hit.
    block: Option<Reason>,
    /// What will block the contact on the next pass, if that is known already.
    cached_block: Option<Reason>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub memory: HitMemory,
    /// The changes to `memory` that the journal has yet to take. `None` when there is no journal.
    pub history_ops: Option<Vec<HistoryOp>>,
    /// How many boxes of each named attack were in play on the last pass.
    in_play: BTreeMap<Arc<str>, u32>,
    /// How many more passes each frozen box sits out.
    pub frozen: BTreeMap<BoxId, u32>,
    /// The last pass's decisions, in event order.
    decisions: Vec<Decision>,
    /// During a pass, the decisions of the pass before.
    previous: Vec<Decision>,
    /// How many of `previous` sort before the contact in hand.
    previous_read: usize,
}

impl Rules {
    pub fn rearm(&mut self, id: BoxId, body: &Body) {
        self.forget_attack(GroupId::attack(id, body));
    }

    /// Enabling a box starts a new swing, unless it takes over from another box of its attack.
    pub fn rearm_on_enable(&mut self, id: BoxId, store: &Store) {
        let body = store.body(id.slot);
        let attack = body.props().attack.as_ref();
        let in_play = attack.and_then(|name| self.in_play.get(name)).copied().unwrap_or(0);
        let counts_itself = store.tested(id.slot).is_some_and(|tested| attack_in_play(tested.body) == attack);
        if in_play <= u32::from(counts_itself) {
            self.rearm(id, body);
        }
    }

    pub fn freeze(&mut self, id: BoxId, ticks: u32) {
        if ticks == 0 {
            self.frozen.remove(&id);
        } else {
            self.frozen.insert(id, ticks);
        }
    }

    pub fn is_frozen(&self, id: BoxId) -> bool {
        self.frozen.contains_key(&id)
    }

    pub fn forget(&mut self, id: BoxId) {
        self.forget_attack(GroupId::Alone(id));
    }

    /// To be told of each body that a pass commits. `before` is `None` for a new box.
    pub fn body_changed(&mut self, before: Option<&Body>, after: &Body) {
        let cache_inputs = |body: &Body| {
            (body.repeat(), body.props().attack.is_some(), body.props().target.is_some(), body.props().actor)
        };
        if before.is_some_and(|before| cache_inputs(before) != cache_inputs(after)) {
            clear_cached_blocks(&mut self.decisions);
        }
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

    /// After this, a pass calls [`cached_block`](Self::cached_block) and else [`candidate`](Self::candidate) for each
    /// contact in order, and lastly [`decide`](Self::decide).
    pub fn begin_pass(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.decisions);
        self.previous_read = 0;
    }

    /// What blocks the contact, if the last pass settled that.
    #[inline]
    pub fn cached_block(&mut self, pair: (BoxId, BoxId)) -> Option<Blocked> {
        let unread = &self.previous[self.previous_read..];
        self.previous_read += unread.iter().take_while(|previous| previous.pair < pair).count();
        let previous = self.previous.get(self.previous_read).filter(|previous| previous.pair == pair)?;
        let reason = previous.cached_block?;
        self.decisions.push(Decision { pair, block: Some(reason), cached_block: Some(reason) });
        reason.blocked()
    }

    /// `None` when the attacker has no rule, so that there is nothing to decide.
    #[inline]
    pub fn candidate(
        &mut self,
        from: TestedBox,
        to: TestedBox,
        fraction: f64,
        event_index: usize,
    ) -> Option<HitCandidate> {
        let candidate = HitCandidate::new(from, to, fraction, event_index, self.decisions.len())?;
        self.decisions.push(Decision { pair: candidate.pair, block: None, cached_block: None });
        Some(candidate)
    }

    /// Decides and drains the candidates of a pass, and marks the events of those that are no hit.
    pub fn decide(&mut self, candidates: &mut Vec<HitCandidate>, now: Tick, store: &Store, events: &mut [Event]) {
        self.hold_frozen_cooldowns(now, store);
        self.previous.clear();
        candidates.sort_unstable_by(|a, b| a.groups().cmp(&b.groups()).then_with(|| a.by_rank(b)));
        candidates.dedup_by(|worse, best| {
            let outranked = worse.groups() == best.groups();
            if outranked {
                self.block(worse, Reason::Outranked { from: best.pair.0, to: best.pair.1 }, events);
            }
            outranked
        });
        for of_one_attack in candidates.chunk_by_mut(|a, b| a.attack == b.attack) {
            of_one_attack.sort_unstable_by(HitCandidate::by_arrival);
            for candidate in of_one_attack {
                let block = self.memory.block_reason(candidate.groups(), candidate.repeat, candidate.max_targets, now);
                if let Some(reason) = block {
                    self.block(candidate, reason, events);
                } else {
                    let hit = HistoryOp::Hit { attack: candidate.attack.clone(), target: candidate.target.clone() };
                    self.apply(hit, now, |id| store.readable(id).is_ok());
                }
                let next_block = block.unwrap_or(Reason::AlreadyHit { tick: Some(now) });
                if candidate.is_final() && matches!(next_block, Reason::AlreadyHit { .. }) {
                    self.decisions[candidate.decision_index].cached_block = Some(next_block);
                }
            }
        }
        candidates.clear();
    }

    /// Why the last pass blocked this contact.
    #[inline]
    pub fn block_reason(&self, from: BoxId, to: BoxId) -> Option<Reason> {
        let index = self.decisions.binary_search_by_key(&(from, to), |decision| decision.pair).ok()?;
        self.decisions[index].block
    }

    /// Hashes all that later decisions depend on, besides the boxes as they are now.
    pub fn hash(&self, store: &Store, now: Tick, hasher: &mut impl Hasher) {
        (&self.frozen, &self.in_play).hash(hasher);
        // A box that has just been destroyed still holds its attack's cooldown for one pass.
        for &id in self.frozen.keys() {
            store.readable(id).ok().map(|body| GroupId::attack(id, body)).hash(hasher);
        }
        // Whether enabling a box re-arms it depends on what it was on the last pass.
        for slot in store.slots() {
            if let Some(attack) = store.tested(slot).and_then(|tested| attack_in_play(tested.body)) {
                (slot, attack).hash(hasher);
            }
        }
        self.memory.hash(now, hasher);
    }

    fn block(&mut self, candidate: &HitCandidate, reason: Reason, events: &mut [Event]) {
        events[candidate.event_index].blocked = reason.blocked();
        self.decisions[candidate.decision_index].block = Some(reason);
    }

    fn hold_frozen_cooldowns(&mut self, now: Tick, store: &Store) {
        let mut frozen = std::mem::take(&mut self.frozen);
        frozen.retain(|&id, ticks_left| {
            let Ok(body) = store.readable(id) else { return false };
            self.apply(HistoryOp::Freeze(GroupId::attack(id, body)), now, |_| true);
            *ticks_left -= 1;
            *ticks_left > 0 && !body.destroyed
        });
        self.frozen = frozen;
    }

    fn forget_attack(&mut self, attack: GroupId) {
        if let GroupId::Alone(id) = attack {
            let first = self.decisions.partition_point(|decision| decision.pair.0 < id);
            let end = self.decisions.partition_point(|decision| decision.pair.0 <= id);
            clear_cached_blocks(&mut self.decisions[first..end]);
        }
        self.apply(HistoryOp::Rearm(attack), Tick::default(), |_| true);
    }

    fn apply(&mut self, op: HistoryOp, now: Tick, exists: impl Fn(BoxId) -> bool) {
        if self.memory.apply(&op, now, exists)
            && let Some(ops) = &mut self.history_ops
        {
            ops.push(op);
        }
    }
}

/// The name of the box's attack, if the box is in play and no actor's.
fn attack_in_play(body: &Body) -> Option<&Arc<str>> {
    body.props().attack.as_ref().filter(|_| body.in_play() && body.props().actor.is_none())
}

fn clear_cached_blocks(decisions: &mut [Decision]) {
    for decision in decisions {
        decision.cached_block = None;
    }
}

#[cfg(feature = "editor")]
impl Rules {
    pub fn rearm_all(&mut self) {
        self.memory = HitMemory::default();
        clear_cached_blocks(&mut self.decisions);
    }

    /// About how many bytes a clone takes.
    pub fn footprint(&self) -> usize {
        self.memory.footprint() + size_of_val(&self.decisions[..])
    }
}
