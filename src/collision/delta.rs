//! What changed for one pass, and what it found, as the journal keeps it.

use std::sync::Arc;

use super::block::{Block, VACANT, flag};
use super::body::Body;
use super::form::Form;
use super::hit_memory::HistoryOp;
use super::lanes::{LANES, Points};
use super::lists::push_with;
use super::rules::Rules;
use super::store::Store;
use super::{BoxDef, BoxId, Event, GroupId, Move, Pose, PoseChange, Tick};
use crate::geometry::{Touching, Vec2};

/// All of a box but its position.
#[derive(Clone, Debug)]
pub(crate) struct BoxState {
    body: Body,
    form: Form,
}

impl BoxState {
    #[inline(always)]
    pub(super) fn new(body: &Body, form: &Form) -> Self {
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
pub(super) struct MovedBlock {
    pub index: u32,
    /// Vacant for the boxes that were not set.
    serials: [u32; LANES],
    from: Points,
    pub to: Points,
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
    pub tick: Tick,
    pub touching_hits: bool,
    /// The boxes that were created, edited or destroyed.
    pub states: Box<[(BoxId, BoxState)]>,
    // The moves of the boxes in `states`, and of those that moved.
    /// Where nearly all of a block has, which is several times quicker to copy whole.
    pub(super) moved_blocks: Box<[MovedBlock]>,
    pub(super) other_moves: Box<[(BoxId, Move)]>,
    pub pose_changes: Box<[(BoxId, PoseChange)]>,
    pub frozen: Box<[BoxId]>,
    pub events: Arc<[Event]>,
    pub(super) history_ops: Box<[HistoryOp]>,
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
            moved_blocks: Box::default(),
            other_moves: Box::default(),
            pose_changes: Box::default(),
            frozen: rules.frozen.keys().copied().collect(),
            events: Arc::default(),
            history_ops: Box::default(),
        }
    }

    /// Adds what the pass tested and found.
    pub(super) fn finish(mut self, store: &Store, rules: &mut Rules, events: &[Event]) -> Self {
        self.copy_moves(store);
        self.pose_changes = store.reposed().map(|tested| (tested.id, tested.form.pose_change)).collect();
        self.events = events.into();
        if let Some(ops) = &mut rules.history_ops {
            self.history_ops = ops.drain(..).collect();
        }
        self
    }

    fn copy_moves(&mut self, store: &Store) {
        let mut moved_blocks = Vec::with_capacity(store.awake().len());
        let mut other_moves = Vec::new();
        for &index in store.awake() {
            let block = &store.blocks()[index as usize];
            let moves = block.flags.0.iter().filter(|&flags| flags & flag::SET_FOR_PASS != 0).count();
            if moves * size_of::<(BoxId, Move)>() >= size_of::<MovedBlock>() {
                push_with(&mut moved_blocks, || MovedBlock::new(index, block));
            } else if moves > 0 {
                other_moves.extend(MovedBlock::new(index, block).moves());
            }
        }
        self.moved_blocks = moved_blocks.into();
        self.other_moves = other_moves.into();
    }

    /// Of the boxes in `states`, and of those that moved.
    pub fn moves(&self) -> impl Iterator<Item = (BoxId, Move)> {
        self.moved_blocks.iter().flat_map(MovedBlock::moves).chain(self.other_moves.iter().copied())
    }

    pub fn rearmed(&self) -> impl Iterator<Item = &GroupId> {
        self.history_ops.iter().filter_map(|op| if let HistoryOp::Rearm(attack) = op { Some(attack) } else { None })
    }

    pub(super) fn bytes(&self) -> usize {
        // The counts of the delta's `Arc`, and its place in a queue that may be half empty.
        const OVERHEAD: usize = 32;
        let Self {
            tick: _,
            touching_hits: _,
            states,
            moved_blocks,
            other_moves,
            pose_changes,
            frozen,
            events,
            history_ops,
        } = self;
        let bodies: usize = states.iter().map(|(_, state)| state.body.heap_bytes() + state.form.heap_bytes()).sum();
        let lists = size_of_val(&**states)
            + size_of_val(&**moved_blocks)
            + size_of_val(&**other_moves)
            + size_of_val(&**pose_changes)
            + size_of_val(&**frozen)
            + size_of_val(&**events)
            + size_of_val(&**history_ops);
        OVERHEAD + size_of::<Self>() + bodies + lists
    }
}
