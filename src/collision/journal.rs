//! What the last passes were given and what they found, for a recording.
//!
//! A page holds what changed for one pass. The base holds the state before the first page, and takes in each page that is
//! dropped, so a tick costs what changed in it and never a copy of the world.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::body::Body;
use super::event::contacts;
use super::memory::{Memories, Note};
use super::world::World;
use super::{BoxDef, BoxId, CollisionManager, Event, Move, Party, Recollection, Tick};
use crate::geometry::{Touching, Vec2};

/// All of a box but its position.
#[derive(Clone, Debug)]
pub(crate) struct BoxState(Body);

impl BoxState {
    /// At the origin.
    pub fn def(&self) -> BoxDef {
        self.0.def(Vec2::ZERO)
    }

    pub fn offset(&self) -> Vec2 {
        self.0.offset
    }

    pub fn is_placed(&self) -> bool {
        self.0.is_placed
    }

    pub fn is_destroyed(&self) -> bool {
        self.0.destroyed
    }

    /// The first box of the actor that it is a part of.
    pub fn actor(&self) -> Option<BoxId> {
        self.0.traits().actor
    }

    /// Its attack and its target.
    pub fn parties(&self, id: BoxId) -> [Party; 2] {
        [Party::attack(id, &self.0), Party::target(id, &self.0)]
    }
}

#[derive(Debug)]
pub(crate) struct Page {
    tick: Tick,
    pub touching_hits: bool,
    /// The boxes that were created, edited or destroyed.
    pub states: Box<[(BoxId, BoxState)]>,
    /// Those, and the boxes that moved.
    pub moves: Box<[(BoxId, Move)]>,
    pub frozen: Box<[BoxId]>,
    pub events: Box<[Event]>,
    notes: Box<[Note]>,
}

impl Page {
    /// Takes down what the pass is about to use up.
    pub(super) fn begin(World { store, rules, touching, .. }: &World, tick: Tick) -> Self {
        let states = store.edited().map(|slot| (store.id(slot), BoxState(store.body(slot).clone()))).collect();
        let (moves, events, notes) = Default::default();
        let frozen = rules.frozen.keys().copied().collect();
        Self { tick, touching_hits: *touching == Touching::Hits, states, moves, frozen, events, notes }
    }

    pub fn rearmed(&self) -> impl Iterator<Item = &Party> {
        self.notes.iter().filter_map(|note| if let Note::Rearm(attack) = note { Some(attack) } else { None })
    }

    fn bytes(&self) -> usize {
        // Its counts, and its place in a queue that may be half empty.
        const UPKEEP: usize = 32;
        let held: usize = self.states.iter().map(|(_, state)| state.0.heap_bytes()).sum();
        let Self { states, moves, frozen, events, notes, .. } = self;
        let lists = [
            size_of_val(&**states),
            size_of_val(&**moves),
            size_of_val(&**frozen),
            size_of_val(&**events),
            size_of_val(&**notes),
        ];
        UPKEEP + size_of::<Self>() + held + lists.iter().sum::<usize>()
    }
}

#[derive(Clone, Debug)]
struct Base {
    boxes: BTreeMap<BoxId, (BoxState, Vec2)>,
    contacts: Vec<(BoxId, BoxId)>,
    memories: Memories,
}

impl Base {
    fn of(World { store, rules, last, .. }: &World) -> Self {
        let tested = store.slots().filter_map(|slot| store.tested(slot)).filter(|tested| !tested.is_destroyed());
        let boxes = tested.map(|tested| (tested.id, (BoxState(tested.body.clone()), tested.step.to))).collect();
        Self { boxes, contacts: contacts(&last.events).collect(), memories: rules.memories.clone() }
    }

    fn take_in(&mut self, page: &Page) {
        for (id, state) in &page.states {
            match state.is_destroyed() {
                true => self.boxes.remove(id),
                // Its position is among the moves.
                false => self.boxes.insert(*id, (state.clone(), Vec2::ZERO)),
            };
        }
        for (id, step) in &page.moves {
            self.boxes.entry(*id).and_modify(|(_, at)| *at = step.to);
        }
        for note in &page.notes {
            self.memories.take(note, page.tick, |id| self.boxes.contains_key(&id));
        }
        self.contacts.clear();
        self.contacts.extend(contacts(&page.events));
    }
}

/// Snapshots share its base and its pages.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    base: Arc<Base>,
    pages: VecDeque<Arc<Page>>,
    bytes: usize,
    most_pages: usize,
    most_bytes: usize,
}

impl Journal {
    /// Finishes the page of the pass that has just found its events.
    pub fn add(World { store, rules, last, journal, .. }: &mut World, page: Page) {
        let Some(journal) = journal else { return };
        let moves =
            store.set_for_pass().filter_map(|slot| store.tested(slot)).map(|tested| (tested.id, tested.step)).collect();
        let notes = rules.notes.iter_mut().flat_map(|notes| notes.drain(..)).collect();
        let page = Page { moves, notes, events: last.events[..].into(), ..page };
        journal.bytes += page.bytes();
        journal.pages.push_back(page.into());
        journal.trim();
    }

    fn trim(&mut self) {
        while (self.pages.len() > self.most_pages || self.bytes > self.most_bytes)
            && let Some(page) = self.pages.pop_front()
        {
            self.bytes -= page.bytes();
            Arc::make_mut(&mut self.base).take_in(&page);
        }
    }
}

/// A journal of at least one page, to be read.
pub(crate) struct Tape<'a> {
    base: &'a Base,
    pages: &'a VecDeque<Arc<Page>>,
}

impl<'a> Tape<'a> {
    /// The game's number for the first tick.
    pub fn first_tick(&self) -> Tick {
        self.pages[0].tick
    }

    /// The boxes as the pass before the first page left them.
    pub fn boxes(&self) -> impl Iterator<Item = (BoxId, &'a BoxState, Vec2)> + Clone + use<'a> {
        self.base.boxes.iter().map(|(&id, (state, at))| (id, state, *at))
    }

    pub fn contacts(&self) -> &'a [(BoxId, BoxId)] {
        &self.base.contacts
    }

    /// As the first page's claims found them: with its re-arming and freezing already counted.
    pub fn memories(&self) -> Vec<Recollection> {
        let (mut memories, page) = (self.base.memories.clone(), &self.pages[0]);
        for note in page.notes.iter().filter(|note| !matches!(note, Note::Hit { .. })) {
            memories.take(note, page.tick, |_| true);
        }
        memories.recollect(page.tick).collect()
    }

    pub fn pages(&self) -> impl ExactSizeIterator<Item = &'a Page> + Clone + use<'a> {
        self.pages.iter().map(|page| &**page)
    }
}

impl<G> CollisionManager<G> {
    /// Keeps the last `ticks` passes from now on, for [`recording`](Self::recording).
    ///
    /// It keeps fewer when they would take more than `most_bytes`. Beside those it holds one copy of the boxes and of
    /// what their attacks remember. If it is on already, only the limits change.
    ///
    /// A snapshot holds the recorder too, so a rollback takes the undone ticks out of the recording.
    pub fn start_recording(&mut self, ticks: u32, most_bytes: usize) {
        let (base, pages, bytes) = match self.world.journal.take() {
            Some(journal) => (journal.base, journal.pages, journal.bytes),
            None => (Base::of(&self.world).into(), VecDeque::new(), 0),
        };
        let mut journal = Journal { base, pages, bytes, most_pages: ticks as usize, most_bytes };
        journal.trim();
        self.world.journal = Some(journal.into());
        self.world.rules.notes.get_or_insert_default();
    }

    /// Turns the recorder off, and drops what it has kept.
    pub fn stop_recording(&mut self) {
        (self.world.journal, self.world.rules.notes) = (None, None);
    }

    pub(crate) fn tape(&self) -> Option<Tape<'_>> {
        let journal = self.world.journal.as_ref().filter(|journal| !journal.pages.is_empty())?;
        Some(Tape { base: &journal.base, pages: &journal.pages })
    }
}
