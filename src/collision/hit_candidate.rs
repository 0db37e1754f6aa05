//! A contact that the hit rules have yet to decide, and the orders in which they take such contacts.

use std::cmp::{Ordering, Reverse};

use super::decisions::Validity;
use super::{BoxId, BoxKind, GroupId, Repeat, TestedBox};

#[derive(Clone, Debug)]
pub(super) struct HitCandidate {
    pub attack: GroupId,
    pub target: GroupId,
    pub pair: (BoxId, BoxId),
    pub event_index: usize,
    pub decision_index: usize,
    pub fraction: f64,
    /// `None` if it hits on every tick.
    pub repeat: Option<Repeat>,
    pub max_targets: Option<u32>,
    /// One of its boxes is `Push` or `Other`.
    pub is_harmless: bool,
    /// It is swept, or one that it has outranked is.
    pub is_swept: bool,
    /// No box outside its attacker's entity can be of its attack.
    is_within_entity: bool,
    is_guarded: bool,
    attacker_priority: i32,
    receiver_priority: i32,
    /// Between the two centres, before their moves.
    distance_squared: f64,
    is_on_actor: bool,
    /// Where its attack comes among those of the tick: by its highest priority, and then by its first box.
    attack_order: (Reverse<i32>, BoxId),
}

impl HitCandidate {
    #[inline]
    pub fn new(from: TestedBox, to: TestedBox, fraction: f64, event_index: usize, decision_index: usize) -> Self {
        let attacker = from.body.props();
        let receiver = to.body.props();
        let apart = from.start().wide() - to.start().wide();
        Self {
            attack: GroupId::attack(from.id, from.body),
            target: GroupId::target(to.id, to.body),
            pair: (from.id, to.id),
            event_index,
            decision_index,
            fraction,
            repeat: from.body.repeat(),
            max_targets: attacker.max_targets,
            is_harmless: from.body.kind().is_harmless() || to.body.kind().is_harmless(),
            is_swept: from.is_swept() || to.is_swept(),
            is_within_entity: attacker.attack.is_none() || (attacker.actor.is_some() && attacker.family.is_none()),
            is_guarded: receiver.kind == Some(BoxKind::Guard),
            attacker_priority: attacker.priority,
            receiver_priority: receiver.priority,
            distance_squared: apart.dot(apart),
            is_on_actor: receiver.actor.is_some(),
            attack_order: (Reverse(attacker.priority), from.id),
        }
    }

    /// For how long the decision holds, once its target has been hit.
    pub fn validity_once_hit(&self) -> Validity {
        let is_alone =
            self.groups() == (&GroupId::Alone(self.pair.0), &GroupId::Alone(self.pair.1)) && !self.is_on_actor;
        match self.repeat {
            Some(Repeat::Once) if is_alone => Validity::WhileInContact,
            Some(Repeat::Once) if self.is_within_entity && !self.is_swept => Validity::WhileSteady,
            _ => Validity::OnePass,
        }
    }

    pub fn groups(&self) -> (&GroupId, &GroupId) {
        (&self.attack, &self.target)
    }

    /// Among the contacts of one attack with one target, the best comes first. Those that hit on every tick come last.
    pub fn by_rank(&self, other: &Self) -> Ordering {
        (self.repeat.is_none().cmp(&other.repeat.is_none()))
            .then(other.is_guarded.cmp(&self.is_guarded))
            .then(other.attacker_priority.cmp(&self.attacker_priority))
            .then(self.fraction.total_cmp(&other.fraction))
            .then(other.receiver_priority.cmp(&self.receiver_priority))
            .then(self.pair.cmp(&other.pair))
    }

    /// Among the contacts of one attack, the one that reached its target first comes first. Those that hit on every tick
    /// compete for no place, so their rank only says which lands before the target turns invulnerable.
    pub fn by_arrival(&self, other: &Self) -> Ordering {
        if self.repeat.is_none() || other.repeat.is_none() {
            return self.by_rank(other);
        }
        (self.fraction.total_cmp(&other.fraction))
            .then(self.distance_squared.total_cmp(&other.distance_squared))
            .then(self.pair.cmp(&other.pair))
    }

    /// Takes candidates that are grouped by attack, and puts the attacks in the order in which they are settled.
    pub fn sort_attacks(candidates: &mut [Self]) {
        for of_one_attack in candidates.chunk_by_mut(|a, b| a.attack == b.attack) {
            let orders = of_one_attack.iter().map(|candidate| candidate.attack_order);
            let first = orders.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
            for candidate in of_one_attack {
                candidate.attack_order = first.unwrap_or(candidate.attack_order);
            }
        }
        candidates.sort_unstable_by_key(|candidate| candidate.attack_order);
    }
}
