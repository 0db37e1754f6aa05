//! Moving boxes, and letting those that stand still sleep.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::Store;
use crate::collision::BoxId;
use crate::collision::block::{Block, flag};
use crate::collision::lanes::{LANES, block_of, level};
use crate::collision::lists::push;
use crate::geometry::{Bounds, Vec2, is_in_range};

/// How many boxes in play are awake, and how many of those are idle.
#[derive(Clone, Copy, Default)]
pub(in crate::collision) struct Activity {
    pub awake: usize,
    pub idle: usize,
}

impl Store {
    /// Whether the box is awake and has none of the flags `unless`, and nothing else keeps its move from being just a new pivot.
    #[inline(always)]
    pub fn can_move_fast(&self, id: BoxId, at: Vec2, unless: u32) -> bool {
        let unusual = flag::DEAD | flag::ASLEEP | flag::TELEPORTED | unless;
        self.flags_of(id).is_some_and(|flags| flags & unusual == 0) && is_in_range(at)
    }

    /// Makes moves that [can be](Self::can_move_fast).
    #[inline(always)]
    pub fn move_fast(&mut self, moves: impl IntoIterator<Item = (BoxId, Vec2)>) {
        let blocks = &mut self.blocks[..];
        for (id, at) in moves {
            blocks[block_of(id.slot)].pivots.set(id.slot, at);
        }
    }

    #[inline]
    pub fn move_to(&mut self, slot: u32, at: Vec2) {
        let pivot = self.pivot(slot);
        // Games set every position on every tick, and a box that stands still should stay asleep.
        if at != pivot {
            if self.has_any(slot, flag::TELEPORTED) {
                self.arrive_from(slot, pivot);
            }
            self.touch(slot).pivots.set(slot, at);
        }
    }

    #[inline]
    pub fn teleport(&mut self, slot: u32, at: Vec2) {
        let block = self.touch(slot);
        block.pivots.set(slot, at);
        if !block.flags.has_any(slot, flag::UNSWEPT) {
            block.flags.change(slot, flag::OTHER_START, flag::TELEPORTED);
        }
    }

    /// For a box that is awake, and that would be swept from where the last pass tested it.
    #[inline(always)]
    pub fn mark_as_teleported(&mut self, slot: u32) {
        self.blocks[block_of(slot)].flags.change(slot, 0, flag::TELEPORTED | flag::TOUCHED);
    }

    /// Has the next pass sweep the box from there, as if the last had tested it.
    pub fn arrive_from(&mut self, slot: u32, from: Vec2) {
        self.touch(slot).flags.change(slot, flag::OTHER_START, flag::REDIRECTED);
        self.sweep_starts.insert(slot, from);
    }

    /// Where the next pass will sweep the box from, if it does.
    #[inline]
    pub fn sweep_start(&self, slot: u32) -> Option<Vec2> {
        let block = self.block(slot);
        match block.flags.get(slot) & flag::OTHER_START {
            flag::UNSWEPT => None,
            flag::TELEPORTED => Some(block.pivots.get(slot)),
            flag::REDIRECTED => self.sweep_starts.get(&slot).copied(),
            _ => Some(block.to.get(slot)),
        }
    }

    /// The boxes that will be swept from a place that was given, in no order.
    pub fn redirected(&self) -> impl Iterator<Item = u32> {
        self.sweep_starts.keys().copied().filter(|&slot| self.has_any(slot, flag::REDIRECTED))
    }

    /// The AABB of the box as it is now, on its whole move since the last pass.
    #[inline]
    pub fn swept_bounds(&self, slot: u32) -> Bounds {
        let aabb = self.placed(slot).bounds();
        let pivot = self.pivot(slot);
        self.sweep_start(slot).filter(|&start| start != pivot).map_or(aabb, |start| aabb.along(start - pivot))
    }

    /// Makes the move of every box that is awake the tested one.
    #[inline(never)]
    pub fn commit_moves(&mut self) -> Activity {
        #[expect(clippy::iter_over_hash_type, reason = "each changes only its own slot")]
        for (&slot, &start) in &self.sweep_starts {
            let block = &mut self.blocks[block_of(slot)];
            if block.flags.has_any(slot, flag::REDIRECTED) {
                block.to.set(slot, start);
            }
        }
        self.sweep_starts.clear();
        dispatch!(level(), simd => commit_blocks(simd, &mut self.blocks, &mut self.awake))
    }

    /// To be followed by a rebuild of the static grids.
    pub fn put_idle_boxes_to_sleep(&mut self) {
        self.awake.retain(|&index| {
            let block = &mut self.blocks[index as usize];
            for flags in block.flags.0.iter_mut().filter(|flags| **flags & (flag::SET_LATELY | flag::ASLEEP) == 0) {
                self.sleepers += usize::from(*flags & flag::OUT_OF_PLAY == 0);
                *flags |= flag::ASLEEP;
            }
            !block.is_asleep()
        });
        // In order, a pass reads memory in order too.
        self.awake.sort_unstable();
    }

    /// Counts the box as set, wakes it, and gives its block.
    #[inline(always)]
    pub(super) fn touch(&mut self, slot: u32) -> &mut Block {
        let block = &mut self.blocks[block_of(slot)];
        if block.flags.has_any(slot, flag::ASLEEP) {
            if block.is_asleep() {
                push(&mut self.awake, block_of(slot) as u32);
            }
            self.sleepers -= usize::from(!block.flags.has_any(slot, flag::OUT_OF_PLAY));
        }
        block.flags.change(slot, flag::ASLEEP, flag::TOUCHED);
        block
    }

    pub fn wake_all(&mut self) {
        for slot in self.slots() {
            self.touch(slot);
        }
    }

    /// The blocks in which some box is awake.
    #[inline]
    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// The slots that are awake.
    pub fn awake_slots(&self) -> impl Iterator<Item = u32> {
        let slots = self.awake.iter().flat_map(|&index| index * LANES as u32..(index + 1) * LANES as u32);
        slots.filter(|&slot| !self.has_any(slot, flag::ASLEEP))
    }

    /// How many boxes in play are asleep.
    pub fn sleepers(&self) -> usize {
        self.sleepers
    }

    /// Whether the box is in play and asleep.
    #[inline]
    pub fn is_static(&self, slot: u32) -> bool {
        self.block(slot).flags.get(slot) & (flag::ASLEEP | flag::OUT_OF_PLAY) == flag::ASLEEP
    }

    /// Whether the box was created, moved or edited for the last pass, or since.
    pub fn was_set(&self, slot: u32) -> bool {
        self.blocks.get(block_of(slot)).is_some_and(|block| {
            block.flags.has_any(slot, flag::SET_FOR_PASS | flag::TOUCHED)
                || block.pivots.get(slot) != block.to.get(slot)
        })
    }
}

#[inline(always)]
fn commit_blocks<S: Simd>(simd: S, blocks: &mut [Block], indices: &mut Vec<u32>) -> Activity {
    let mut awake = u32x8::splat(simd, 0);
    let mut idle = awake;
    let mut any_is_done = false;
    for &index in &indices[..] {
        let block = &mut blocks[index as usize];
        block.commit_moves(simd);
        let is_awake = block.flags.matching(simd, flag::OUT_OF_PLAY | flag::ASLEEP, 0);
        let is_idle = block.flags.matching(simd, flag::SET_LATELY, 0);
        // A lane of a mask that is true is -1.
        awake -= is_awake.to_vector().cast_unsigned();
        idle -= (is_awake & is_idle).to_vector().cast_unsigned();
        // Boxes out of play need no static grid to sleep in.
        if (is_idle & !is_awake).all_true() {
            block.flags.0 = (block.flags.load(simd) | flag::ASLEEP).to_array();
            any_is_done = true;
        }
    }
    if any_is_done {
        indices.retain(|&index| !blocks[index as usize].is_asleep());
    }
    Activity { awake: awake.reduce_sum() as usize, idle: idle.reduce_sum() as usize }
}
