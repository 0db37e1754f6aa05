//! One tick of the manager: from the boxes that were set to the events.

use std::sync::Arc;

use super::contact::Pair;
use super::event::contacts;
use super::index::{Buffers, Link, Member};
use super::journal::{Journal, Page};
use super::rules::Claim;
use super::store::Store;
use super::world::World;
use super::{Event, Events, Phase, Tick};
use crate::geometry::Touching;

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
        self.find_near();

        let Scratch { near, claims, spare, .. } = &mut self.scratch;
        let events = emptied(&mut self.last.events, spare);
        Lister { members: self.index.members(), store: &self.store, touching: self.touching, events, claims }
            .list(near, &self.last.contacts);
        self.last.contacts.clone_from(near);
        self.rules.decide(claims, tick, &self.store, events);
        if let Some(page) = page {
            Journal::add(self, page);
        }
        self.last.events.clone()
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

struct Lister<'a> {
    members: &'a [Member],
    store: &'a Store,
    touching: Touching,
    events: &'a mut Vec<Event>,
    claims: &'a mut Vec<Claim>,
}

impl Lister<'_> {
    /// Walks the links that are near beside the last tick's contacts, making events, and keeps those that are contacts.
    #[inline(never)]
    fn list(mut self, near: &mut Vec<Link>, mut before: &[Link]) {
        let (members, mut all_meet) = (self.members, true);
        let event = |link: Link, phase| {
            let (from, to) = (members[link.from()].id, members[link.to()].id);
            Event { from, to, fraction: 1.0, swept: false, phase, blocked: None }
        };
        for link in near.iter_mut() {
            while let [ended, rest @ ..] = before
                && ended < link
            {
                self.events.push(event(*ended, Phase::Exit));
                before = rest;
            }
            let goes_on = before.first() == Some(link);
            before = &before[usize::from(goes_on)..];
            let contact = event(*link, if goes_on { Phase::Stay } else { Phase::Enter });
            if members[link.from()].is_plain & members[link.to()].is_plain {
                self.events.push(contact);
            } else if !self.examine(contact) {
                (*link, all_meet) = (Link::LAST, false);
            }
        }
        self.events.extend(before.iter().map(|&ended| event(ended, Phase::Exit)));
        if !all_meet {
            near.retain(|&link| link != Link::LAST);
        }
    }

    /// Puts a possible contact to every test, and adds what comes of it. Says whether it is one.
    #[inline(never)]
    fn examine(&mut self, event: Event) -> bool {
        let (from, to) = (self.store.just_tested(event.from), self.store.just_tested(event.to));
        let (pair, goes_on) = (Pair { from, to, touching: self.touching }, event.phase == Phase::Stay);
        let meeting = if pair.layers_match() && !pair.same_owner() { pair.meeting(|| goes_on) } else { None };
        match meeting {
            Some(fraction) => {
                self.claims.extend(Claim::new(from, to, fraction, self.events.len()));
                self.events.push(Event { fraction: fraction as f32, swept: pair.is_swept(), ..event });
            }
            None if goes_on => self.events.push(Event { phase: Phase::Exit, ..event }),
            None => {}
        }
        meeting.is_some()
    }
}
