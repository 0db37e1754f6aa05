//! The narrow phase: which candidate pairs are contacts, and which of those the hit rules have to decide.
//!
//! The events have already been made as if every candidate were a contact, which is true of two upright rectangles with
//! no sweep. Any other pair's shapes are tested. If it fails, its `Enter` is dropped or its `Stay` becomes an `Exit`.

use super::broad_phase::{PairTest, SparseTable};
use super::contact::TestedPair;
use super::decisions::{Decisions, Validity};
use super::hit_candidate::HitCandidate;
use super::lists::push_with;
use super::pairs::{PairKey, retain_unpredictably};
use super::store::Store;
use super::{BoxId, Event, Phase};
use crate::geometry::Touching;

pub(super) struct NarrowPhase<'a> {
    pub store: &'a Store,
    pub pair_tests: &'a SparseTable<PairTest>,
    pub touching: Touching,
    pub decisions: &'a mut Decisions,
    pub scratch: &'a mut NarrowPhaseScratch,
}

/// Buffers that one pass leaves to the next.
#[derive(Debug, Default)]
pub(super) struct NarrowPhaseScratch {
    /// For each event, the moment at which its boxes began to meet. It is empty unless shapes are tested.
    fractions: Vec<f64>,
    /// The indices of the events whose attackers have hit rules.
    with_rules: Vec<u32>,
    pub hit_candidates: Vec<HitCandidate>,
}

impl NarrowPhaseScratch {
    pub fn begin_pass(&mut self) {
        self.fractions.clear();
    }
}

impl<'a> NarrowPhase<'a> {
    /// Leaves only the contacts in `pairs`, which has one entry for each event that is no exit.
    #[inline(never)]
    pub fn test_shapes(&mut self, pairs: &mut Vec<PairKey>, events: &mut Vec<Event>) {
        let mut keys = pairs.iter_mut();
        events.retain_mut(|event| {
            let mut fraction = 1.0;
            if event.is_contact()
                && let Some(key) = keys.next()
                && self.test_of(event.from).is_full | self.test_of(event.to).is_full
            {
                if let Some(moment) = self.test_fully(event) {
                    fraction = moment;
                } else {
                    *key = PairKey::LAST;
                    if event.phase == Phase::Enter {
                        return false;
                    }
                    event.phase = Phase::Exit;
                }
            }
            self.scratch.fractions.push(fraction);
            true
        });
        retain_unpredictably(pairs, |key| key != PairKey::LAST);
    }

    /// Makes a candidate for the hit rules of every contact.
    pub fn list_all(&mut self, events: &[Event]) {
        for (index, event) in events.iter().enumerate().filter(|(_, event)| event.is_contact()) {
            self.list(event, index);
        }
    }

    /// Makes one of each contact whose attacker has rules, unless the last pass's decision holds.
    #[inline(never)]
    pub fn list_undecided(&mut self, events: &mut [Event]) {
        let mut with_rules = std::mem::take(&mut self.scratch.with_rules);
        with_rules.clear();
        with_rules.extend(0..events.len() as u32);
        retain_unpredictably(&mut with_rules, |index| self.test_of(events[index as usize].from).has_rules);
        let mut rest = &with_rules[..];
        while let Some(&first) = rest.first() {
            let entity_of = |index: u32| self.test_of(events[index as usize].from).entity;
            let entity = entity_of(first);
            let count = rest.iter().take_while(|&&index| entity_of(index) == entity).count();
            self.list_undecided_of(entity, &rest[..count], events);
            rest = &rest[count..];
        }
        self.scratch.with_rules = with_rules;
    }

    /// The same for the events with these indices, which are all those of one entity.
    #[inline(always)]
    fn list_undecided_of(&mut self, entity: u32, indices: &[u32], events: &mut [Event]) {
        let is_steady = |event: Event| (event.phase == Phase::Stay) & !event.swept;
        let all_are_steady = indices.iter().all(|&index| is_steady(events[index as usize]));
        let at_least = if all_are_steady { Validity::WhileSteady } else { Validity::WhileInContact };
        let was_rearmed = self.decisions.was_rearmed(entity);
        for index in indices.iter().map(|&index| index as usize) {
            let event = &mut events[index];
            if event.phase == Phase::Stay
                && !was_rearmed
                && let Some(reason) = self.decisions.repeat((event.from, event.to), at_least)
            {
                event.blocked = reason.blocked();
            } else if event.is_contact() {
                self.list(event, index);
            }
        }
    }

    #[inline(never)]
    fn list(&mut self, event: &Event, index: usize) {
        let TestedPair { from, to, .. } = self.tested_pair(event);
        let fraction = self.scratch.fractions.get(index).copied().unwrap_or(1.0);
        let decision = self.decisions.add((event.from, event.to));
        push_with(&mut self.scratch.hit_candidates, || HitCandidate::new(from, to, fraction, index, decision));
    }

    /// If the event's boxes are in contact, the moment at which they began to meet, which is also put in the event.
    #[inline(always)]
    fn test_fully(&self, event: &mut Event) -> Option<f64> {
        let pair = self.tested_pair(event);
        if pair.from.body.has_source(pair.to.body) {
            return None;
        }
        let fraction = pair.meeting(|| event.phase == Phase::Stay)?;
        event.fraction = fraction as f32;
        event.swept = pair.is_swept();
        Some(fraction)
    }

    #[inline(always)]
    fn test_of(&self, id: BoxId) -> PairTest {
        self.pair_tests.get(id.slot)
    }

    #[inline(always)]
    fn tested_pair(&self, event: &Event) -> TestedPair<'a> {
        let from = self.store.just_tested(event.from);
        let to = self.store.just_tested(event.to);
        TestedPair { from, to, touching: self.touching }
    }
}
