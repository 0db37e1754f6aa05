//! One tick of the manager: from the boxes that were set to the events.

use std::sync::Arc;

use super::contact::Pair;
use super::event::contacts;
use super::index::{Buffers, Grade, Link, MOST_CONTACTS};
use super::journal::{Journal, Page};
use super::lists::{expect, warm};
use super::rules::Claim;
use super::world::World;
use super::{BoxId, Event, Events, Phase, Tick};

/// Buffers that one pass leaves to the next. A clone starts without them.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    index: Buffers,
    near: Vec<Link>,
    claims: Vec<Claim>,
    /// Events that the game still held when the next were made, to be overwritten once it has let go of them.
    spare: Option<Events>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    pub fn pass(&mut self) -> Events {
        let tick = self.last.tick.map_or(Tick(0), Tick::next);
        (self.last.tick, self.last.touching) = (Some(tick), self.touching);
        self.store.release(|id| self.rules.forget(id));
        let page = self.journal.is_some().then(|| Page::begin(self, tick));
        let is_filling_up = self.store.is_filling_up();
        self.find_near();
        self.refuse_a_crowd();

        let mut scratch = std::mem::take(&mut self.scratch);
        let mut events = std::mem::take(emptied(&mut self.last.events, &mut scratch.spare));
        if is_filling_up {
            let contacts = scratch.near.len();
            Arc::make_mut(&mut self.index).expect(contacts, &mut scratch.index, &mut scratch.near);
            expect(&mut events, contacts + contacts / 3 + 256);
            expect(&mut self.last.contacts, contacts + contacts / 4 + 256);
        }
        list(&scratch.near, &self.last.contacts, self.index.ids(), &mut events);
        self.rules.open();
        if !self.index.is_all_plain() {
            self.examine(&mut scratch.near, &mut events, &mut scratch.claims);
        }
        self.rules.decide(&mut scratch.claims, tick, &self.store, &mut events);
        self.last.contacts.clear();
        self.last.contacts.extend_from_slice(&scratch.near);
        (*Arc::make_mut(&mut self.last.events.0), self.scratch) = (events, scratch);
        if let Some(page) = page {
            Journal::add(self, page);
        }
        self.last.events.clone()
    }

    fn refuse_a_crowd(&mut self) {
        let near = &mut self.scratch.near;
        self.last.overload = near.get(MOST_CONTACTS).map(|link| self.index.ids()[link.from()]);
        if self.last.overload.is_some() {
            near.clear();
            // Boxes that came to rest now would take with them that they have no contacts.
            self.store.wake_all();
        }
    }

    fn find_near(&mut self) {
        let Self { store, last, scratch, .. } = self;
        self.overlay.clear();
        if store.awake().is_empty() && self.index.is_at_rest() {
            return self.index.near_at_rest(self.touching, &mut scratch.near);
        }
        let index = Arc::make_mut(&mut self.index);
        index.take_edits(store, &mut last.contacts);
        // A replay that takes up where a game was has events from before its first pass.
        if last.contacts.is_empty() {
            last.contacts.extend(contacts(&last.events).map(|(from, to)| index.link(from, to)));
        }
        store.commit_bodies(|before, after| self.rules.note_change(before, after));
        index.take_moves(store);
        index.near(store, self.touching, &last.contacts, &mut scratch.index, &mut scratch.near);
    }
}

/// A list for this tick's events, in the place of the last tick's.
fn emptied<'a>(last: &'a mut Events, spare: &mut Option<Events>) -> &'a mut Vec<Event> {
    let is_held = |events: &Events| Arc::strong_count(&events.0) > 1;
    if is_held(last) {
        let new = || Events(Vec::with_capacity(last.0.capacity()).into());
        let free = spare.take().filter(|spare| !is_held(spare)).unwrap_or_else(new);
        *spare = Some(std::mem::replace(last, free));
    }
    let events = Arc::make_mut(&mut last.0);
    events.clear();
    events
}

/// Walks the links that are near beside the last tick's contacts, and makes events as if all were contacts.
#[inline(never)]
fn list(mut near: &[Link], mut before: &[Link], ids: &[BoxId], events: &mut Vec<Event>) {
    const BATCH: usize = 128;
    warm(ids, near.len());
    let mut add = |links: &[Link], phases: &[Phase]| {
        events.extend(links.iter().zip(phases).map(|(link, &phase)| Event {
            from: ids[link.from()],
            to: ids[link.to()],
            fraction: 1.0,
            swept: false,
            phase,
            blocked: None,
        }));
    };
    // The ids are looked up a batch at a time, so that a mispredicted branch has no such load to wait for.
    let (mut links, mut phases) = ([Link::LAST; BATCH], [Phase::Stay; BATCH]);
    while let count @ 1.. = near.len().min(before.len()).min(BATCH) {
        let (mut new, mut old) = (0, 0);
        for (link, phase) in links[..count].iter_mut().zip(&mut phases) {
            let (is, was) = (near[new], before[old]);
            if is == was {
                (*link, *phase, new, old) = (is, Phase::Stay, new + 1, old + 1);
            } else {
                (*link, *phase) = (is.min(was), if is < was { Phase::Enter } else { Phase::Exit });
                (new, old) = (new + usize::from(is < was), old + usize::from(was < is));
            }
        }
        (near, before) = (&near[new..], &before[old..]);
        add(&links[..count], &phases);
    }
    near.chunks(BATCH).for_each(|rest| add(rest, &[Phase::Enter; BATCH]));
    before.chunks(BATCH).for_each(|rest| add(rest, &[Phase::Exit; BATCH]));
}

impl World {
    /// Puts the links of boxes that are not plain to every test. Those that fail leave `near`, and their events go or
    /// become exits. Those that pass go before the rules.
    #[inline(never)]
    fn examine(&mut self, near: &mut Vec<Link>, events: &mut Vec<Event>, claims: &mut Vec<Claim>) {
        let Self { store, rules, touching, index, .. } = self;
        let grades = index.grades();
        let grade = |link: &Link| grades[link.from()].max(grades[link.to()]);
        let (mut links, mut kept) = (near.iter_mut(), 0);
        events.retain_mut(|event| {
            let link = event.is_contact().then(|| links.next()).flatten().filter(|link| grade(link) != Grade::Plain);
            let is_kept = link.is_none_or(|link| {
                let (goes_on, mut fraction) = (event.phase == Phase::Stay, 1.0);
                let tested = || (store.just_tested(event.from), store.just_tested(event.to));
                if grade(link) == Grade::Other {
                    let pair = Pair { from: tested().0, to: tested().1, touching: *touching };
                    let Some(moment) =
                        (pair.layers_match() && !pair.same_owner()).then(|| pair.meeting(|| goes_on)).flatten()
                    else {
                        (*link, event.phase) = (Link::LAST, Phase::Exit);
                        return goes_on;
                    };
                    (fraction, event.fraction, event.swept) = (moment, moment as f32, pair.is_swept());
                }
                event.blocked = rules.recall((event.from, event.to));
                if event.blocked.is_none() {
                    claims.extend(rules.claim(tested().0, tested().1, fraction, kept));
                }
                true
            });
            kept += usize::from(is_kept);
            is_kept
        });
        near.retain(|&link| link != Link::LAST);
    }
}
