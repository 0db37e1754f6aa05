//! What the last passes were given and what they found, for a recording.
//!
//! A [`TickDelta`] holds what changed for one pass. The base holds the state before the first delta. When the journal is
//! full, its oldest delta is applied to the base and dropped, so a tick costs what changed in it and never a copy of the
//! world.

use std::collections::VecDeque;
use std::sync::Arc;

use super::block::{Block, VACANT, flag};
use super::body::Body;
use super::event::contacts;
use super::form::Form;
use super::hit_memory::{HistoryOp, HitMemory};
use super::lanes::{LANES, Points, block_of};
use super::rules::Rules;
use super::store::Store;
use super::{BoxDef, BoxId, Conditions, Event, GroupId, HitHistory, Move, Pose, PoseChange, Tick};
use crate::geometry::{Touching, Vec2};

/// All of a box but its position.
#[derive(Clone, Debug)]
pub(crate) struct BoxState {
    body: Body,
    form: Form,
}

impl BoxState {
    #[inline(always)]
    fn new(body: &Body, form: &Form) -> Self {
        Self { body: body.clone(), form: form.clone() }
    }

    /// The box's definition, placed at the origin.
    pub fn def(&self) -> BoxDef {
        self.body.def(&self.form, Vec2::ZERO)
    }

    pub fn offset(&self) -> Vec2 {
        self.form.offset
    }

    pub fn pose(&self) -> Pose {
        self.form.pose()
    }

    pub fn is_placed(&self) -> bool {
        self.body.is_placed
    }

    pub fn is_destroyed(&self) -> bool {
        self.body.destroyed
    }

    /// The first box of the actor that it is a part of.
    pub fn actor(&self) -> Option<BoxId> {
        self.body.props().actor
    }

    /// The name of the box that it never hits.
    pub fn source(&self) -> Option<&str> {
        self.body.props().source.as_deref()
    }

    /// Its attack and its target.
    pub fn groups(&self, id: BoxId) -> [GroupId; 2] {
        [GroupId::attack(id, &self.body), GroupId::target(id, &self.body)]
    }
}

#[derive(Debug)]
struct MovedBlock {
    index: u32,
    /// Vacant for the boxes that were not set.
    serials: [u32; LANES],
    from: Points,
    to: Points,
}

impl MovedBlock {
    #[inline]
    fn new(index: u32, block: &Block) -> Self {
        let serial =
            |lane: usize| if block.flags.0[lane] & flag::SET_FOR_PASS != 0 { block.serials[lane] } else { VACANT };
        Self { index, serials: std::array::from_fn(serial), from: block.from, to: block.to }
    }

    fn moves(&self) -> impl Iterator<Item = (BoxId, Move)> {
        let ids = (self.index * LANES as u32..).zip(self.serials).map(|(slot, serial)| BoxId { serial, slot });
        ids.filter(|id| id.serial != VACANT)
            .map(|id| (id, Move { from: self.from.get(id.slot), to: self.to.get(id.slot) }))
    }
}

#[derive(Debug)]
pub(crate) struct TickDelta {
    tick: Tick,
    pub touching_hits: bool,
    /// The boxes that were created, edited or destroyed.
    pub states: Box<[(BoxId, BoxState)]>,
    /// The blocks with a box that is in `states`, or has moved. Copying whole blocks is several times quicker than picking lanes.
    moves: Box<[MovedBlock]>,
    pub pose_changes: Box<[(BoxId, PoseChange)]>,
    pub frozen: Box<[BoxId]>,
    pub events: Arc<[Event]>,
    history_ops: Box<[HistoryOp]>,
}

impl TickDelta {
    /// Copies the edits and freezes, which the pass is about to use up.
    pub(super) fn begin(store: &Store, rules: &Rules, touching: Touching, tick: Tick) -> Self {
        Self {
            tick,
            touching_hits: touching == Touching::Hits,
            states: store
                .edited()
                .map(|slot| (store.id(slot), BoxState::new(store.body(slot), store.form(slot))))
                .collect(),
            moves: Box::default(),
            pose_changes: Box::default(),
            frozen: rules.frozen.keys().copied().collect(),
            events: Arc::default(),
            history_ops: Box::default(),
        }
    }

    /// Adds what the pass tested and found.
    pub(super) fn finish(mut self, store: &Store, rules: &mut Rules, events: &[Event]) -> Self {
        let mut moves = Vec::with_capacity(store.awake().len());
        for &index in store.awake() {
            let block = &store.blocks()[index as usize];
            if block.flags.0.iter().fold(0, |all, flags| all | flags) & flag::SET_FOR_PASS != 0 {
                moves.extend(std::iter::once_with(|| MovedBlock::new(index, block)));
            }
        }
        self.moves = moves.into();
        self.pose_changes = store.reposed().map(|tested| (tested.id, tested.form.pose_change)).collect();
        self.events = events.into();
        if let Some(ops) = &mut rules.history_ops {
            self.history_ops = ops.drain(..).collect();
        }
        self
    }

    /// Of the boxes in `states`, and of those that moved.
    pub fn moves(&self) -> impl Iterator<Item = (BoxId, Move)> {
        self.moves.iter().flat_map(MovedBlock::moves)
    }

    pub fn rearmed(&self) -> impl Iterator<Item = &GroupId> {
        self.history_ops.iter().filter_map(|op| if let HistoryOp::Rearm(attack) = op { Some(attack) } else { None })
    }

    fn bytes(&self) -> usize {
        // The counts of the delta's `Arc`, and its place in a queue that may be half empty.
        const OVERHEAD: usize = 32;
        let Self { tick: _, touching_hits: _, states, moves, pose_changes, frozen, events, history_ops } = self;
        let bodies: usize = states.iter().map(|(_, state)| state.body.heap_bytes() + state.form.heap_bytes()).sum();
        let lists = size_of_val(&**states)
            + size_of_val(&**moves)
            + size_of_val(&**pose_changes)
            + size_of_val(&**frozen)
            + size_of_val(&**events)
            + size_of_val(&**history_ops);
        OVERHEAD + size_of::<Self>() + bodies + lists
    }
}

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
        for block in &delta.moves {
            self.pivots[block.index as usize] = block.to;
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

    pub fn push(&mut self, delta: TickDelta) {
        self.bytes += delta.bytes();
        self.deltas.push_back(delta.into());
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
