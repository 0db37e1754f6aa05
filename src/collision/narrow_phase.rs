//! The narrow phase: which candidate pairs are contacts, and which of those the hit rules have to decide.
//!
//! The events have already been made as if every candidate were a contact, which is true of two upright rectangles with
//! no sweep. Any other pair's shapes are tested. If it fails, its `Enter` is dropped or its `Stay` becomes an `Exit`.

use super::broad_phase::{PairTest, SparseTable};
use super::contact::TestedPair;
use super::decisions::Lasts;
use super::hit_candidate::HitCandidate;
use super::pairs::{PairKey, retain_unpredictably};
use super::rules::Rules;
use super::store::Store;
use super::{BoxId, Event, Phase, Tick};
use crate::geometry::Touching;

pub(super) struct NarrowPhase<'a> {
    pub store: &'a Store,
    pub pair_tests: &'a SparseTable<PairTest>,
    pub touching: Touching,
}

impl NarrowPhase<'_> {
    /// Leaves only the contacts in `pairs`, which has one entry for each event that is no exit.
    #[inline(never)]
    pub fn test_shapes(&self, pairs: &mut Vec<PairKey>, events: &mut Vec<Event>, fractions: &mut Vec<f64>) {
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
            fractions.push(fraction);
            true
        });
        pairs.retain(|&key| key != PairKey::LAST);
    }

    /// Makes a candidate for the hit rules of every contact.
    pub fn list_all(&self, events: &[Event], fractions: &[f64], rules: &mut Rules, candidates: &mut Vec<HitCandidate>) {
        for (index, event) in events.iter().enumerate().filter(|(_, event)| event.is_contact()) {
            self.list(event, index, fractions, rules, candidates);
        }
    }

    /// Makes one of each contact whose attacker has rules, unless the last pass's decision holds. That was on tick `before`.
    #[inline(never)]
    pub fn list_undecided(
        &self,
        events: &mut [Event],
        fractions: &[f64],
        with_rules: &mut Vec<u32>,
        before: Tick,
        rules: &mut Rules,
        candidates: &mut Vec<HitCandidate>,
    ) {
        with_rules.clear();
        with_rules.extend(0..events.len() as u32);
        retain_unpredictably(with_rules, |index| self.test_of(events[index as usize].from).has_rules);
        let mut rest = &with_rules[..];
        while let Some(&first) = rest.first() {
            let squad_of = |index: u32| self.test_of(events[index as usize].from).squad;
            let squad = squad_of(first);
            let of_squad;
            (of_squad, rest) = rest.split_at(rest.iter().take_while(|&&index| squad_of(index) == squad).count());
            let is_steady =
                |&index: &u32| (events[index as usize].phase == Phase::Stay) & !events[index as usize].swept;
            let at_least = if of_squad.iter().all(is_steady) { Lasts::WhileSteady } else { Lasts::WhileInContact };
            let was_rearmed = rules.decisions.was_rearmed(squad);
            for index in of_squad.iter().map(|&index| index as usize) {
                let event = &mut events[index];
                if event.phase == Phase::Stay
                    && !was_rearmed
                    && let Some(reason) = rules.decisions.repeat((event.from, event.to), at_least, before)
                {
                    event.blocked = reason.blocked();
                } else if event.is_contact() {
                    self.list(event, index, fractions, rules, candidates);
                }
            }
        }
    }

    /// `fractions` are those of the events, or none if no shapes were tested.
    #[inline(never)]
    fn list(
        &self,
        event: &Event,
        index: usize,
        fractions: &[f64],
        rules: &mut Rules,
        candidates: &mut Vec<HitCandidate>,
    ) {
        let TestedPair { from, to, .. } = self.tested_pair(event);
        let fraction = fractions.get(index).copied().unwrap_or(1.0);
        let decision = rules.decisions.add((event.from, event.to));
        // Unlike a push, this builds it in place.
        candidates.extend(std::iter::once_with(|| HitCandidate::new(from, to, fraction, index, decision)));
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
    fn tested_pair(&self, event: &Event) -> TestedPair<'_> {
        let from = self.store.just_tested(event.from);
        let to = self.store.just_tested(event.to);
        TestedPair { from, to, touching: self.touching }
    }
}
