//! What the last passes were given and what they found, for a recording.
//!
//! A [`TickDelta`] holds what changed for one pass. The base holds the state before the first delta. When the journal is
//! full, its oldest delta is applied to the base and dropped, so a tick costs what changed in it and never a copy of the
//! world.

use std::collections::VecDeque;
use std::sync::Arc;

use super::delta::{BoxState, TickDelta};
use super::event::contacts;
use super::hit_memory::HitMemory;
use super::lanes::{LANES, Points, block_of};
use super::rules::Rules;
use super::store::Store;
use super::{BoxId, Conditions, Event, HitHistory, Tick};
use crate::geometry::Vec2;

/// The state before the first delta.
#[derive(Clone, Debug)]
struct JournalBase {
    /// By slot.
    boxes: Vec<Option<(BoxId, BoxState)>>,
    /// By block.
    pivots: Vec<Points>,
    /// Those of the pass before the first delta.
    events: Arc<[Event]>,
    memory: HitMemory,
}

impl JournalBase {
    fn apply(&mut self, delta: &TickDelta) {
        for (id, state) in &delta.states {
            let slot = id.slot as usize;
            if slot >= self.boxes.len() {
                self.boxes.resize(slot + 1, None);
                self.pivots.resize(slot / LANES + 1, Points::default());
            }
            self.boxes[slot] = (!state.is_destroyed()).then(|| (*id, state.clone()));
        }
        for block in &delta.moved_blocks {
            self.pivots[block.index as usize] = block.to;
        }
        for (id, step) in &delta.other_moves {
            self.pivots[block_of(id.slot)].set(id.slot, step.to);
        }
        let exists = |id: BoxId| matches!(self.boxes.get(id.slot as usize), Some(Some((known, _))) if *known == id);
        for op in &delta.history_ops {
            self.memory.apply(op, delta.tick, exists);
        }
        self.events = delta.events.clone();
    }
}

/// Snapshots share its base and its deltas.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    base: Arc<JournalBase>,
    deltas: VecDeque<Arc<TickDelta>>,
    bytes: usize,
    max_deltas: usize,
    max_bytes: usize,
}

impl Journal {
    /// Starts from the state that the last pass left. It keeps no delta until it has [limits](Self::set_limits).
    pub fn new(store: &Store, rules: &Rules, events: &[Event]) -> Self {
        let tested = |slot| store.tested(slot).filter(|tested| !tested.is_destroyed());
        let boxes = store
            .slots()
            .map(|slot| tested(slot).map(|tested| (tested.id, BoxState::new(tested.body, tested.form))))
            .collect();
        let pivots = store.blocks().iter().map(|block| block.to).collect();
        let base = JournalBase { boxes, pivots, events: events.into(), memory: rules.memory.clone() };
        Self { base: base.into(), deltas: VecDeque::new(), bytes: 0, max_deltas: 0, max_bytes: 0 }
    }

    pub fn set_limits(&mut self, max_deltas: usize, max_bytes: usize) {
        self.max_deltas = max_deltas;
        self.max_bytes = max_bytes;
        self.trim();
    }

    pub fn push(&mut self, delta: Arc<TickDelta>) {
        self.bytes += delta.bytes();
        self.deltas.push_back(delta);
        self.trim();
    }

    /// `None` while it holds no delta.
    pub fn reader(&self) -> Option<JournalReader<'_>> {
        (!self.deltas.is_empty()).then_some(JournalReader { base: &self.base, deltas: &self.deltas })
    }

    fn trim(&mut self) {
        while (self.deltas.len() > self.max_deltas || self.bytes > self.max_bytes)
            && let Some(delta) = self.deltas.pop_front()
        {
            self.bytes -= delta.bytes();
            Arc::make_mut(&mut self.base).apply(&delta);
        }
    }
}

/// Reads a journal of at least one delta.
pub(crate) struct JournalReader<'a> {
    base: &'a JournalBase,
    deltas: &'a VecDeque<Arc<TickDelta>>,
}

impl<'a> JournalReader<'a> {
    /// The game's number for the first tick.
    pub fn first_tick(&self) -> Tick {
        self.deltas[0].tick
    }

    /// The boxes as the pass before the first delta left them, in creation order.
    pub fn boxes(&self) -> impl Iterator<Item = (BoxId, &'a BoxState, Vec2)> + Clone + use<'a> {
        let base = self.base;
        let pivot = |id: BoxId| base.pivots[block_of(id.slot)].get(id.slot);
        let mut boxes: Vec<_> = base.boxes.iter().flatten().map(|(id, state)| (*id, state, pivot(*id))).collect();
        boxes.sort_unstable_by_key(|&(id, ..)| id);
        boxes.into_iter()
    }

    pub fn contacts(&self) -> impl Iterator<Item = (BoxId, BoxId)> + use<'a> {
        contacts(&self.base.events)
    }

    /// What the rules remembered when the first tick's contacts were decided: after its re-arming and freezing.
    pub fn memory(&self) -> (Vec<HitHistory>, Conditions) {
        let mut memory = self.base.memory.clone();
        let first = &self.deltas[0];
        for op in first.history_ops.iter().filter(|op| !op.is_outcome()) {
            memory.apply(op, first.tick, |_| true);
        }
        (memory.histories(first.tick).collect(), memory.conditions())
    }

    pub fn deltas(&self) -> impl ExactSizeIterator<Item = &'a TickDelta> + Clone + use<'a> {
        self.deltas.iter().map(|delta| &**delta)
    }
}
