//! The hit rules: which contacts are hits.
//!
//! A contact whose attacker has no `repeat` or `max_targets` is a hit, unless the pass is *screened*: it has a filter, or a
//! box with `stopped_by`, `clash` or `invulnerable_for`. Any other contact is a [`HitCandidate`], and all of a pass's
//! candidates are decided together:
//!
//! 1. Screening takes out those that are filtered, obstructed or part of a clash.
//! 2. Of the candidates of one attack on one target, the best ranked goes on, and the others are outranked.
//! 3. Each attack then takes its targets in the order in which it reached them. The [`HitMemory`] says whether it has
//!    already hit this one, is cooling down or is spent, and lastly whether the target is invulnerable.
//!
//! In a pass that is not screened, a contact whose last [decision](Decisions) still holds is no candidate.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use super::body::Body;
use super::decisions::{Decisions, Validity};
use super::hit_candidate::HitCandidate;
use super::hit_memory::{GroupId, HistoryOp, HitMemory};
use super::rule_users::RuleUsers;
use super::store::{Change, Store};
use super::{BoxId, Event, Reason, Tick};

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub memory: HitMemory,
    /// The changes to `memory` that the next delta is to take. `None` without a journal or a live link.
    pub history_ops: Option<Vec<HistoryOp>>,
    /// How many boxes of each named attack were in play on the last pass.
    in_play: BTreeMap<GroupId, u32>,
    /// The named attacks of each spawned family, by its first box. They are forgotten with that box.
    family_attacks: BTreeMap<BoxId, BTreeSet<GroupId>>,
    /// How many more passes each frozen box sits out.
    pub frozen: BTreeMap<BoxId, u32>,
    /// For how many more passes a script has each attacker's contacts with a box of some name refused.
    pub refusals: BTreeMap<BoxId, BTreeMap<String, u32>>,
    users: RuleUsers,
    pub decisions: Decisions,
    /// During a pass, the decision of each contact that is outranked, and that of the best.
    outranked: Vec<(usize, usize)>,
}

impl Rules {
    pub fn rearm(&mut self, id: BoxId, body: &Body) {
        if self.memory.has_attacks() && self.forget_attack(GroupId::attack(id, body)) {
            self.decisions.note_rearmed(body.entity(id));
        }
    }

    #[cfg(feature = "cli")]
    pub fn rearm_attack(&mut self, attack: GroupId) {
        if self.forget_attack(attack) {
            self.decisions.invalidate_all();
        }
    }

    /// Enabling a box starts a new swing, unless it takes over from another box of its attack.
    pub fn rearm_on_enable(&mut self, id: BoxId, store: &Store) {
        let body = store.body(id.slot);
        let attack = named_attack(body);
        let in_play = attack.as_ref().and_then(|attack| self.in_play.get(attack)).copied().unwrap_or(0);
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

    #[inline]
    pub fn forget(&mut self, id: BoxId) {
        if self.memory.has_attacks() {
            self.forget_attack(GroupId::Alone(id));
        }
        for attack in self.family_attacks.remove(&id).into_iter().flatten() {
            self.forget_attack(attack);
        }
    }

    /// Takes in the bodies that were created or edited.
    pub fn update_bodies(&mut self, store: &Store) {
        for (slot, _, change) in store.changes() {
            let before = match change {
                Change::Created => None,
                Change::Body(before) => Some(before),
                Change::Form => continue,
            };
            // All that the rules ask of a body is among its props.
            if store.body(slot).props.is_some() || before.is_some_and(|before| before.props.is_some()) {
                self.update_body(store.id(slot), before, store.body(slot));
            }
        }
    }

    /// `before` is `None` for a new box.
    fn update_body(&mut self, id: BoxId, before: Option<&Body>, after: &Body) {
        self.users.add(id, after);
        if let Some(before) = before {
            self.users.remove(id, before);
        }
        if before.is_some_and(|before| !has_same_rules(before, after)) {
            self.decisions.invalidate_all();
        }
        if let Some(attack) = attack_in_play(after) {
            if let Some(first) = after.props().family {
                self.family_attacks.entry(first).or_default().insert(attack.clone());
            }
            *self.in_play.entry(attack).or_default() += 1;
        }
        if let Some(attack) = before.and_then(attack_in_play)
            && let Some(count) = self.in_play.get_mut(&attack)
        {
            *count -= 1;
            if *count == 0 {
                self.in_play.remove(&attack);
            }
        }
    }

    /// After this, a pass lists its candidates, and then has them [decided](Self::decide).
    pub fn begin_pass(&mut self, now: Tick) {
        self.apply(HistoryOp::CountDown, now, |_| true);
        self.decisions.begin_pass(now);
    }

    /// Whether a contact may be blocked for more than its attacker's `repeat` and `max_targets`.
    pub fn needs_screening(&self) -> bool {
        !self.users.is_empty() || self.memory.has_conditions() || !self.refusals.is_empty()
    }

    /// Decides and drains the candidates of a pass, and marks the events of those that are no hit.
    pub fn decide(
        &mut self,
        candidates: &mut Vec<HitCandidate>,
        is_screened: bool,
        now: Tick,
        store: &Store,
        events: &mut [Event],
    ) {
        self.hold_frozen_cooldowns(now, store);
        self.decisions.end_pass();
        candidates.sort_unstable_by(|a, b| a.groups().cmp(&b.groups()).then_with(|| a.by_rank(b)));
        candidates.dedup_by(|worse, best| {
            let outranked = worse.groups() == best.groups() && worse.repeat.is_some();
            if outranked {
                self.block(worse, Reason::Outranked { from: best.pair.0, to: best.pair.1 }, events);
                self.outranked.push((worse.decision_index, best.decision_index));
                best.is_swept |= worse.is_swept;
            }
            outranked
        });
        // Only invulnerability lets one attack change what another does.
        if self.users.has_receivers() {
            HitCandidate::sort_attacks(candidates);
        }
        for of_one_attack in candidates.chunk_by_mut(|a, b| a.attack == b.attack) {
            of_one_attack.sort_unstable_by(HitCandidate::by_arrival);
            for candidate in of_one_attack {
                let validity = self.settle(candidate, now, store, events);
                // A contact that screening has taken out may be back in the ranking on the next pass.
                if !is_screened || validity == Validity::WhileInContact {
                    self.decisions.set_validity(candidate.decision_index, validity);
                }
            }
        }
        for (worse, best) in self.outranked.drain(..) {
            self.decisions.copy_validity(worse, best);
        }
        candidates.clear();
    }

    #[inline]
    fn settle(&mut self, candidate: &HitCandidate, now: Tick, store: &Store, events: &mut [Event]) -> Validity {
        let HitCandidate { attack, target, repeat, max_targets, .. } = candidate;
        let invulnerable = || match self.memory.invulnerable_ticks(target) {
            0 => None,
            ticks_left => Some(Reason::Invulnerable { ticks_left }),
        };
        let remembered =
            repeat.and_then(|repeat| self.memory.block_reason((attack, target), repeat, *max_targets, now));
        let block = remembered.or_else(invulnerable);
        if let Some(reason) = block {
            self.block(candidate, reason, events);
        } else {
            if repeat.is_some() {
                let hit = HistoryOp::Hit { attack: attack.clone(), target: target.clone() };
                self.apply(hit, now, |id| store.readable(id).is_ok());
            }
            if let Some(ticks) = self.users.invulnerable_for(target).filter(|_| !candidate.is_harmless) {
                self.apply(HistoryOp::MakeInvulnerable { target: target.clone(), ticks }, now, |_| true);
            }
        }
        if matches!(block, None | Some(Reason::AlreadyHit { .. })) {
            candidate.validity_once_hit()
        } else {
            Validity::OnePass
        }
    }

    pub fn beat(&mut self, attack: GroupId, by: BoxId, now: Tick) {
        self.apply(HistoryOp::Beat { attack, by }, now, |_| true);
    }

    /// Why the last pass blocked this contact.
    #[inline]
    pub fn block_reason(&self, from: BoxId, to: BoxId) -> Option<Reason> {
        self.decisions.block_reason((from, to))
    }

    /// Hashes all that later decisions depend on, besides the boxes as they are now.
    pub fn hash(&self, store: &Store, now: Tick, hasher: &mut impl Hasher) {
        (&self.frozen, &self.in_play, &self.refusals).hash(hasher);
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

    pub fn block(&mut self, candidate: &HitCandidate, reason: Reason, events: &mut [Event]) {
        events[candidate.event_index].blocked = reason.blocked();
        self.decisions.block(candidate.decision_index, reason);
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

    /// Says whether it remembered anything.
    fn forget_attack(&mut self, attack: GroupId) -> bool {
        self.apply(HistoryOp::Rearm(attack), Tick::default(), |_| true)
    }

    /// Says whether anything changed.
    fn apply(&mut self, op: HistoryOp, now: Tick, exists: impl Fn(BoxId) -> bool) -> bool {
        let has_changed = self.memory.apply(&op, now, exists);
        if let Some(ops) = self.history_ops.as_mut().filter(|_| has_changed) {
            ops.push(op);
        }
        has_changed
    }
}

/// The box's attack, if that has a name and the box is in play and no actor's.
fn attack_in_play(body: &Body) -> Option<GroupId> {
    if body.in_play() && body.props().actor.is_none() { named_attack(body) } else { None }
}

fn named_attack(body: &Body) -> Option<GroupId> {
    body.props().attack.clone().map(|name| GroupId::Named(body.props().scope(), name))
}

/// Whether the box's contacts are grouped, ranked and repeated as they were.
fn has_same_rules(before: &Body, after: &Body) -> bool {
    let rules = |body: &Body| {
        (body.repeat(), body.props().priority, body.props().kind, body.props().actor, body.props().family)
    };
    let [earlier, later] = [before, after].map(Body::props);
    std::ptr::eq(earlier, later)
        || (rules(before) == rules(after) && earlier.attack == later.attack && earlier.target == later.target)
}

#[cfg(feature = "editor")]
impl Rules {
    pub fn may_turn_invulnerable(&self, target: &GroupId) -> bool {
        self.users.invulnerable_for(target).is_some()
    }

    pub fn rearm_all(&mut self) {
        self.memory = HitMemory::default();
        self.decisions.invalidate_all();
    }

    /// About how many bytes a clone takes.
    pub fn footprint(&self) -> usize {
        self.memory.footprint() + self.decisions.footprint()
    }
}
