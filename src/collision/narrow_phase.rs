//! The narrow phase: which candidate pairs are contacts, and which of those the hit rules have to decide.
//!
//! The events have already been made as if every candidate were a contact, which is true of two upright rectangles with
//! no sweep. Any other pair's shapes are tested. If it fails, its `Enter` is dropped or its `Stay` becomes an `Exit`.

use super::broad_phase::PairTest;
use super::contact::TestedPair;
use super::decisions::Lasts;
use super::hit_candidate::HitCandidate;
use super::pairs::PairKey;
use super::rules::Rules;
use super::store::Store;
use super::{BoxId, Event, Phase, Tick};
use crate::geometry::Touching;

pub(super) struct NarrowPhase<'a> {
    pub store: &'a Store,
    /// Indexed by slot.
    pub pair_tests: &'a [PairTest],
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
        before: Tick,
        rules: &mut Rules,
        candidates: &mut Vec<HitCandidate>,
    ) {
        let mut first = 0;
        for of_squad in events.chunk_by_mut(|a, b| self.test_of(a.from).squad == self.test_of(b.from).squad) {
            let has_rules = |event: &Event| self.test_of(event.from).has_rules;
            let is_steady =
                of_squad.iter().all(|event| !has_rules(event) | ((event.phase == Phase::Stay) & !event.swept));
            let at_least = if is_steady { Lasts::WhileSteady } else { Lasts::WhileInContact };
            let was_rearmed = rules.decisions.was_rearmed(self.test_of(of_squad[0].from).squad);
            for (index, event) in
                (first..).zip(&mut *of_squad).filter(|(_, event)| has_rules(event) & event.is_contact())
            {
                let pair = (event.from, event.to);
                match if was_rearmed { None } else { rules.decisions.repeat(pair, at_least, before) } {
                    Some(reason) => event.blocked = reason.blocked(),
                    None => self.list(event, index, fractions, rules, candidates),
                }
            }
            first += of_squad.len();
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
        self.pair_tests[id.slot as usize]
    }

    #[inline(always)]
    fn tested_pair(&self, event: &Event) -> TestedPair<'_> {
        let from = self.store.just_tested(event.from);
        let to = self.store.just_tested(event.to);
        TestedPair { from, to, touching: self.touching }
    }
}
