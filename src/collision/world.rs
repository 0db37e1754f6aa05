//! All of a manager's state but its callbacks, and the pass over it.
//!
//! It is not generic, so that the pass is compiled once, in this crate.

use std::sync::Arc;

use super::contact::Pair;
use super::index::{Index, SearchBuffers};
use super::journal::{Journal, Page};
use super::rules::{Claim, Rules};
use super::store::{Body, Store};
use super::{BoxDef, BoxId, Error, Event, Events, Phase, Tick};
use crate::geometry::{Touching, Vec2, check_point};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub store: Store,
    pub index: Index,
    pub rules: Rules,
    pub layer_names: Arc<Vec<String>>,
    pub touching: Touching,
    pub last: LastPass,
    pub journal: Option<Box<Journal>>,
    scratch: Scratch,
}

#[derive(Clone, Debug)]
pub(super) struct LastPass {
    /// `None` before the first.
    pub tick: Option<Tick>,
    pub touching: Touching,
    pub events: Events,
}

/// Buffers that one pass leaves to the next. A clone starts without them.
#[derive(Debug, Default)]
struct Scratch {
    search: SearchBuffers,
    contacts: Vec<Event>,
    claims: Vec<Claim>,
    /// The events of the pass before the last, to be overwritten if the game has let go of them.
    spare: Option<Events>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    pub fn new() -> Self {
        Self {
            store: Store::default(),
            index: Index::default(),
            rules: Rules::default(),
            layer_names: Arc::default(),
            touching: Touching::Hits,
            last: LastPass { tick: None, touching: Touching::Hits, events: Events::default() },
            journal: None,
            scratch: Scratch::default(),
        }
    }

    pub fn create(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        self.store.create(def).inspect(|id| self.index.wake(id.slot))
    }

    #[inline]
    pub fn move_to(&mut self, id: BoxId, at: Vec2) -> Result<(), Error> {
        self.store.alive(id)?;
        check_point(at)?;
        // Games set every position on every tick, and a box that stands still should get to rest.
        if at != self.store.pivot(id.slot) {
            self.store.move_to(id.slot, at);
            self.index.wake(id.slot);
        }
        Ok(())
    }

    pub fn teleport(&mut self, id: BoxId, at: Vec2) -> Result<(), Error> {
        self.store.alive(id)?;
        check_point(at)?;
        self.store.teleport(id.slot, at);
        self.index.wake(id.slot);
        Ok(())
    }

    pub fn edit(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let was_enabled = self.store.alive(id)?.enabled;
        self.edit_without_rearming(id, change)?;
        let body = self.store.body(id.slot);
        if !was_enabled && body.enabled && body.traits().actor.is_none() {
            self.rules.rearm_on_enable(id, &self.store);
        }
        Ok(())
    }

    pub fn edit_without_rearming(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        self.store.alive(id)?;
        self.store.edit(id.slot, change);
        self.index.wake(id.slot);
        Ok(())
    }

    pub fn set_touching(&mut self, touching: Touching) {
        if std::mem::replace(&mut self.touching, touching) != touching {
            self.store.slots().for_each(|slot| self.index.wake(slot));
        }
    }

    /// The two boxes as the last pass saw them.
    pub fn tested_pair(&self, from: BoxId, to: BoxId) -> Result<Pair<'_>, Error> {
        let tested =
            |id| self.store.readable(id).and_then(|_| self.store.tested(id.slot).ok_or(Error::NotTestedYet(id)));
        let pair = Pair { from: tested(from)?, to: tested(to)?, touching: self.last.touching };
        if from == to { Err(Error::SameBox(from)) } else { Ok(pair) }
    }

    /// Visits the attackers and receivers of the last pass, not both resting, that are near each other and meet every
    /// condition of a contact but that of meeting.
    pub fn candidates(&self, all_swept: bool, buffers: &mut SearchBuffers, mut visit: impl FnMut(Pair)) {
        self.index.pairs(&self.store, all_swept, buffers, |a, b| {
            let (Some(from), Some(to)) = (self.store.tested(a), self.store.tested(b)) else { return };
            let pair = Pair { from, to, touching: self.last.touching };
            for pair in [pair, pair.reversed()] {
                if pair.layers_match() && !pair.same_owner() {
                    visit(pair);
                }
            }
        });
    }

    pub fn pass(&mut self) -> Events {
        let tick = self.last.tick.map_or(Tick(0), Tick::next);
        (self.last.tick, self.last.touching) = (Some(tick), self.touching);
        self.store.release(|id| self.rules.forget(id));
        let page = self.journal.is_some().then(|| Page::begin(self, tick));
        self.store.commit_bodies(|before, after| self.rules.note_change(before, after));
        self.index.commit_moves(&mut self.store);

        let mut scratch = std::mem::take(&mut self.scratch);
        self.find_contacts(&mut scratch);
        self.rules.decide(&mut scratch.claims, tick, &self.store);
        let mut events = scratch.spare.take().filter(|spare| Arc::strong_count(&spare.0) == 1).unwrap_or_default();
        self.list_events(&scratch.contacts, Arc::make_mut(&mut events.0));
        scratch.spare = Some(std::mem::replace(&mut self.last.events, events.clone()));
        self.scratch = scratch;

        if let Some(page) = page {
            Journal::add(self, page);
        }
        self.index.settle(&self.store);
        events
    }

    /// Fills in this tick's contacts, in order, and the claims among them.
    fn find_contacts(&self, Scratch { search, contacts, claims, .. }: &mut Scratch) {
        let before = &self.last.events;
        contacts.clear();
        self.candidates(false, search, |pair| {
            let (from, to) = (pair.from.id, pair.to.id);
            if let Some(fraction) = pair.meeting(|| before.find(from, to).is_some_and(|event| event.is_contact())) {
                let (swept, phase) = (pair.is_swept(), Phase::Enter);
                contacts.push(Event { from, to, fraction: fraction as f32, swept, phase, blocked: None });
                claims.extend(Claim::new(pair.from, pair.to, fraction));
            }
        });
        // Between two resting boxes nothing has changed.
        for event in before.iter().filter(|event| event.is_contact()) {
            if self.index.is_resting(event.from.slot)
                && self.index.is_resting(event.to.slot)
                && let (Some(from), Some(to)) = (self.store.tested(event.from.slot), self.store.tested(event.to.slot))
            {
                contacts.push(*event);
                claims.extend(Claim::new(from, to, 1.0));
            }
        }
        contacts.sort_unstable_by_key(Event::order);
    }

    /// Walks this tick's contacts beside the last tick's, to give each its phase and to add the exits.
    fn list_events(&self, contacts: &[Event], events: &mut Vec<Event>) {
        let exit = |ended: &Event| Event { phase: Phase::Exit, fraction: 1.0, swept: false, blocked: None, ..*ended };
        let mut before = self.last.events.iter().filter(|event| event.is_contact()).peekable();
        events.clear();
        for contact in contacts {
            while let Some(ended) = before.next_if(|old| old.order() < contact.order()) {
                events.push(exit(ended));
            }
            let stays = before.next_if(|old| old.order() == contact.order()).is_some();
            let blocked = self.rules.objection(contact.from, contact.to).and_then(|reason| reason.blocked());
            events.push(Event { phase: if stays { Phase::Stay } else { Phase::Enter }, blocked, ..*contact });
        }
        events.extend(before.map(exit));
    }
}
