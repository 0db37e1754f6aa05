//! The narrow phase: which candidate pairs are contacts.
//!
//! The events have already been made as if every candidate were a contact, which is true of two upright rectangles with
//! no sweep. Any other pair's shapes are tested. If it fails, its `Enter` is dropped or its
//! `Stay` becomes an `Exit`. Each contact that remains is then handed to the hit rules.

use super::broad_phase::PairTest;
use super::contact::TestedPair;
use super::hit_candidate::HitCandidate;
use super::pairs::PairKey;
use super::rules::Rules;
use super::store::Store;
use super::{Event, Phase};
use crate::geometry::Touching;

pub(super) struct NarrowPhase<'a> {
    pub store: &'a Store,
    /// Indexed by slot.
    pub pair_tests: &'a [PairTest],
    pub touching: Touching,
    /// Every contact is a candidate for the hit rules.
    pub is_screened: bool,
}

impl NarrowPhase<'_> {
    /// Leaves only the contacts in `pairs`, which has one entry for each event that is no exit. Adds to `hit_candidates`
    /// the contacts that the rules have yet to decide.
    #[inline(never)]
    pub fn run(
        self,
        pairs: &mut Vec<PairKey>,
        events: &mut Vec<Event>,
        rules: &mut Rules,
        hit_candidates: &mut Vec<HitCandidate>,
    ) {
        let mut keys = pairs.iter_mut();
        let mut kept = 0;
        events.retain_mut(|event| {
            if event.is_contact()
                && let Some(key) = keys.next()
                && let attacker = self.pair_tests[event.from.slot as usize]
                && let needs_test = attacker.is_full | self.pair_tests[event.to.slot as usize].is_full
                && (needs_test || attacker.has_rules || self.is_screened)
            {
                let fraction = if needs_test { self.test_fully(event) } else { Some(1.0) };
                if let Some(fraction) = fraction {
                    if !self.is_screened {
                        event.blocked = rules.cached_block((event.from, event.to));
                    }
                    if event.blocked.is_none() && (self.is_screened || attacker.has_rules) {
                        let pair = self.tested_pair(event);
                        hit_candidates.push(rules.candidate(pair.from, pair.to, fraction, kept));
                    }
                } else {
                    *key = PairKey::LAST;
                    if event.phase == Phase::Enter {
                        return false;
                    }
                    event.phase = Phase::Exit;
                }
            }
            kept += 1;
            true
        });
        pairs.retain(|&key| key != PairKey::LAST);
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
    fn tested_pair(&self, event: &Event) -> TestedPair<'_> {
        let from = self.store.just_tested(event.from);
        let to = self.store.just_tested(event.to);
        TestedPair { from, to, touching: self.touching }
    }
}
