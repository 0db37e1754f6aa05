//! One tick of the manager: from the boxes that were set to the events.
//!
//! 1. The broad phase finds the *candidate pairs*, whose AABBs overlap. Those of one owner are dropped.
//! 2. They are compared with the last pass's contacts, which makes the events, in order, as if every candidate were a contact.
//! 3. The narrow phase tests the candidates that need it, and corrects their events.
//! 4. The game's filter, and then the hit rules, mark the contacts that are no hit.
//! 5. The journal and the live link, if they are on, are given what changed.
//!
//! Once its buffers have grown, a pass allocates only to put boxes to sleep, to remember hits and to record.

use std::sync::Arc;

use super::broad_phase::MAX_CONTACTS;
use super::delta::TickDelta;
use super::event::contacts;
use super::lists::{prefetch, reserve};
use super::narrow_phase::NarrowPhase;
use super::pairs::{PairDiff, PairKey, Presence};
use super::world::World;
use super::{Blocked, BoxId, Event, Events, Phase, Tick};

/// A pass that has found its contacts, and has yet to decide which are hits.
pub(super) struct PendingPass {
    tick: Tick,
    events: Vec<Event>,
    is_screened: bool,
    delta: Option<TickDelta>,
}

impl PendingPass {
    pub fn filter(&mut self, mut allows: impl FnMut(Event) -> bool) {
        for event in self.events.iter_mut().filter(|event| event.is_contact()) {
            if !allows(*event) {
                event.blocked = Some(Blocked::Filtered);
            }
        }
    }
}

impl World {
    pub fn find_contacts(&mut self, will_filter: bool) -> PendingPass {
        let tick = self.last.tick.map_or(Tick(0), Tick::next);
        self.last.tick = Some(tick);
        self.last.touching = self.touching;
        self.slid.clear();
        self.store.release(|id| self.rules.forget(id));
        let delta = self.wants_delta().then(|| TickDelta::begin(&self.store, &self.rules, self.touching, tick));
        let is_filling_up = self.store.is_filling_up();
        self.find_candidate_pairs();
        self.give_up_if_overloaded();

        let scratch = &mut self.scratch;
        let pairs = &mut scratch.candidate_pairs;
        self.broad_phase.drop_pairs_of_one_owner(pairs);
        let mut events = take_event_buffer(&mut self.last.events, &mut scratch.spare_events);
        if is_filling_up {
            let contacts = pairs.len();
            reserve(&mut events, contacts + contacts / 3 + 256);
            reserve(pairs, contacts + contacts / 4 + 256);
            reserve(&mut self.last.contacts, contacts + contacts / 4 + 256);
        }
        make_events(&mut scratch.diff, pairs, &self.last.contacts, &self.broad_phase.ranks().ids, &mut events);

        self.rules.begin_pass(tick);
        let is_screened = will_filter || self.rules.needs_screening();
        self.run_narrow_phase(&mut events, is_screened);
        PendingPass { tick, events, is_screened, delta }
    }

    pub fn decide_hits(&mut self, pass: PendingPass) -> Events {
        let PendingPass { tick, mut events, is_screened, delta } = pass;
        if is_screened {
            self.screen(&mut events, tick);
        }
        let scratch = &mut self.scratch;
        self.rules.decide(&mut scratch.narrow_phase.hit_candidates, is_screened, tick, &self.store, &mut events);

        std::mem::swap(&mut self.last.contacts, &mut scratch.candidate_pairs);
        *Arc::make_mut(&mut self.last.events.0) = events;
        let delta = delta.map(|delta| Arc::new(delta.finish(&self.store, &mut self.rules, &self.last.events)));
        self.hand_on(delta);
        self.last.events.clone()
    }

    fn wants_delta(&self) -> bool {
        #[cfg(feature = "live")]
        if self.feed.as_ref().is_some_and(|feed| feed.wants_pass()) {
            return true;
        }
        self.journal.is_some()
    }

    fn hand_on(&mut self, delta: Option<Arc<TickDelta>>) {
        #[cfg(feature = "live")]
        if let Some(feed) = &mut self.feed {
            feed.end_pass(delta.clone(), &self.store, &self.rules, &self.layer_names);
            self.rules.history_ops.get_or_insert_default().clear();
        }
        if let (Some(journal), Some(delta)) = (&mut self.journal, delta) {
            journal.push(delta);
        }
    }

    fn find_candidate_pairs(&mut self) {
        let Self { store, last, scratch, .. } = self;
        let pairs = &mut scratch.candidate_pairs;
        let broad_phase = &mut self.broad_phase;
        broad_phase.update_proxies(store, &mut last.contacts);
        self.rules.update_bodies(store);
        store.commit_edits();
        // A replay that takes up where a game was has events from before its first pass.
        if last.contacts.is_empty() {
            last.contacts
                .extend(contacts(&last.events).map(|(from, to)| broad_phase.ranks().pair_key(from.slot, to.slot)));
        }
        broad_phase.find_pairs(store, self.touching, &last.contacts, &mut scratch.broad_phase, pairs);
    }

    fn run_narrow_phase(&mut self, events: &mut Vec<Event>, is_screened: bool) {
        self.scratch.narrow_phase.begin_pass();
        let mut narrow_phase = NarrowPhase {
            store: &self.store,
            pair_tests: self.broad_phase.pair_tests(),
            touching: self.touching,
            decisions: &mut self.rules.decisions,
            scratch: &mut self.scratch.narrow_phase,
        };
        if self.broad_phase.needs_full_tests() {
            narrow_phase.test_shapes(&mut self.scratch.candidate_pairs, events);
        }
        if is_screened {
            narrow_phase.list_all(events);
        } else if self.broad_phase.may_have_rules() {
            narrow_phase.list_undecided(events);
        }
    }

    fn give_up_if_overloaded(&mut self) {
        let pairs = &mut self.scratch.candidate_pairs;
        if pairs.len() > MAX_CONTACTS {
            // Repeats do not count.
            self.scratch.diff.sort(pairs);
        }
        self.last.overload = pairs.get(MAX_CONTACTS).map(|pair| self.broad_phase.ranks().ids[pair.from()]);
        if self.last.overload.is_some() {
            pairs.clear();
            // Static boxes keep their contacts, so boxes that became static now would go on having none.
            self.store.wake_all();
        }
    }
}

/// Takes an empty list for this tick's events out of the last tick's. If the game still holds those, they become the spare.
fn take_event_buffer(last: &mut Events, spare: &mut Option<Events>) -> Vec<Event> {
    let is_held = |events: &Events| Arc::strong_count(&events.0) > 1;
    if is_held(last) {
        let free = match spare.take() {
            Some(spare) if !is_held(&spare) => spare,
            _ => Events(Vec::with_capacity(last.0.capacity()).into()),
        };
        *spare = Some(std::mem::replace(last, free));
    }
    let mut events = std::mem::take(Arc::make_mut(&mut last.0));
    events.clear();
    events
}

/// Sorts the pairs, and makes an event for each and for each `previous` one that has ended.
#[inline(never)]
fn make_events(
    diff: &mut PairDiff,
    pairs: &mut Vec<PairKey>,
    previous: &[PairKey],
    ids: &[BoxId],
    events: &mut Vec<Event>,
) {
    prefetch(ids, pairs.len());
    let event = move |(pair, presence): (&PairKey, &Presence)| {
        let phase = match presence {
            Presence::Now => Phase::Enter,
            Presence::Both => Phase::Stay,
            Presence::Before => Phase::Exit,
        };
        Event::new(ids[pair.from()], ids[pair.to()], phase)
    };
    diff.compare(pairs, previous, |pairs, presences| events.extend(pairs.iter().zip(presences).map(event)));
}
