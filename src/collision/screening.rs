//! The rules that come before ranking, in their order: refusals, lines of sight and clashes.
//!
//! Each takes the contacts that it settles out of the candidates, so that they outrank nothing and use up nothing.

use super::contact::TestedPair;
use super::event::{contacts, order};
use super::hit_candidate::HitCandidate;
use super::store::Store;
use super::world::World;
use super::{Blocked, BoxId, Event, GroupId, Phase, Reason, Tick};

impl World {
    pub fn screen(&mut self, events: &mut [Event], now: Tick) {
        let mut candidates = std::mem::take(&mut self.scratch.narrow_phase.hit_candidates);
        let mut named_contacts = std::mem::take(&mut self.scratch.named_contacts);
        named_contacts.clear();
        candidates.retain(|candidate| {
            let block =
                self.refusal(candidate, events).or_else(|| self.obstruction(candidate, events, &mut named_contacts));
            if let Some(reason) = block {
                self.rules.block(candidate, reason, events);
            }
            block.is_none()
        });
        self.count_down_refusals();
        self.settle_clashes(&mut candidates, events, now);
        self.scratch.narrow_phase.hit_candidates = candidates;
        self.scratch.named_contacts = named_contacts;
    }

    /// The game's filter has marked its refusals in the events. A script's go by the receiver's name.
    fn refusal(&self, candidate: &HitCandidate, events: &[Event]) -> Option<Reason> {
        let (from, to) = candidate.pair;
        let by_filter = events[candidate.event_index].blocked == Some(Blocked::Filtered);
        let by_script = self.rules.refusals.get(&from);
        let by_script = by_script.is_some_and(|names| names.contains_key(&self.store.body(to.slot).props().name));
        (by_filter || by_script).then_some(Reason::Filtered)
    }

    fn count_down_refusals(&mut self) {
        self.rules.refusals.retain(|_, names| {
            names.retain(|_, ticks_left| {
                *ticks_left -= 1;
                *ticks_left > 0
            });
            !names.is_empty()
        });
    }

    fn obstruction(
        &self,
        candidate: &HitCandidate,
        events: &[Event],
        named_contacts: &mut Vec<(GroupId, BoxId)>,
    ) -> Option<Reason> {
        let [from, to] = [candidate.pair.0, candidate.pair.1].map(|id| self.store.just_tested(id));
        if from.body.props().stopped_by.is_empty() {
            return None;
        }
        let attack_meets = |other| match candidate.attack {
            GroupId::Alone(id) => {
                events.binary_search_by_key(&order(id, other), Event::order).is_ok_and(|at| events[at].is_contact())
            }
            GroupId::Named(..) => {
                if named_contacts.is_empty() {
                    list_named_contacts(&self.store, events, named_contacts);
                }
                named_contacts.binary_search(&(candidate.attack.clone(), other)).is_ok()
            }
        };
        let pair = TestedPair { from, to, touching: self.touching };
        self.obstacle(pair, candidate.fraction, attack_meets).map(|by| Reason::Obstructed { by })
    }

    fn settle_clashes(&mut self, candidates: &mut Vec<HitCandidate>, events: &mut [Event], now: Tick) {
        let Self { store, rules, .. } = self;
        for candidate in candidates.iter() {
            let Some(clash) = Clash::of(candidate, store) else { continue };
            if clash.own <= clash.other {
                rules.beat(candidate.attack.clone(), candidate.pair.1, now);
            }
            if clash.other <= clash.own {
                rules.beat(clash.other_attack, candidate.pair.0, now);
            }
        }
        candidates.retain(|candidate| {
            let clash = Clash::of(candidate, store);
            let defeat = rules.memory.defeat(&candidate.attack);
            let block = match &clash {
                Some(clash) if clash.own >= clash.other => {
                    let is_new = events[candidate.event_index].phase == Phase::Enter
                        || rules.memory.was_beaten_on(&clash.other_attack, now);
                    let reported = Reason::Clashed { with: Some(candidate.pair.1), beaten: false };
                    (!is_new).then(|| defeat.unwrap_or(reported))
                }
                _ => defeat,
            };
            if let Some(reason) = block {
                rules.block(candidate, reason, events);
            }
            clash.is_none() && block.is_none()
        });
    }
}

/// A contact between boxes of two attacks that both have `clash`.
struct Clash {
    /// The attacker's number.
    own: i32,
    other: i32,
    other_attack: GroupId,
}

impl Clash {
    fn of(candidate: &HitCandidate, store: &Store) -> Option<Self> {
        let (from, to) = candidate.pair;
        let own = store.body(from.slot).props().clash?;
        let other = store.body(to.slot).props().clash?;
        let other_attack = GroupId::attack(to, store.body(to.slot));
        (other_attack != candidate.attack).then_some(Self { own, other, other_attack })
    }
}

fn list_named_contacts(store: &Store, events: &[Event], list: &mut Vec<(GroupId, BoxId)>) {
    let by_attack = contacts(events).map(|(from, to)| (GroupId::attack(from, store.body(from.slot)), to));
    list.extend(by_attack.filter(|(attack, _)| matches!(attack, GroupId::Named(..))));
    list.sort_unstable();
}
