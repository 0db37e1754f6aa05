//! What the broad phase keeps of the boxes of one block, so that working out their AABBs need not read their forms.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::entry::{EntryBlock, Key};
use crate::collision::form::Form;
use crate::collision::lanes::{Flags, LANES, Points, count_from, flag_if};
use crate::geometry::{Bounds, Placed, Shape, Vec2};

/// The bits of a proxy's flags that hold its layer class. All are set if it was out of play on the last pass.
pub(super) const CLASS: u32 = 0xFF;
/// It is not just its AABB.
pub(super) const LOOSE: u32 = 1 << 8;
/// Its AABB has an offset, or it is loose.
pub(super) const OFF_CENTRE: u32 = 1 << 9;
/// Its whole move may be tested.
pub(super) const MAY_BE_SWEPT: u32 = 1 << 10;
/// So may its whole turn.
pub(super) const SWINGS: u32 = 1 << 11;
/// Its pairs need the narrow phase.
pub(super) const FULL_TEST: u32 = 1 << 12;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct ProxyBlock {
    pub flags: Flags,
    half_sizes: Points,
    /// From the pivot to the middle of the AABB.
    offsets: Points,
}

impl Default for ProxyBlock {
    fn default() -> Self {
        Self { flags: Flags([CLASS; LANES]), half_sizes: Points::default(), offsets: Points::default() }
    }
}

impl ProxyBlock {
    /// Takes in the box's shape and pose.
    #[inline(always)]
    pub fn set_form(&mut self, slot: u32, form: &Form) {
        let half_size = form.shape.upright_size(form.angle).map(|size| size * 0.5);
        if let Some(half_size) = half_size {
            self.half_sizes.set(slot, half_size);
            self.offsets.set(slot, form.offset);
        } else {
            let aabb = loose_aabb(form);
            self.half_sizes.set(slot, aabb.size() * 0.5);
            self.offsets.set(slot, aabb.center());
        }
        let is_off_centre = half_size.is_none() || form.offset != Vec2::ZERO;
        self.flags.change(
            slot,
            LOOSE | OFF_CENTRE,
            flag_if(half_size.is_none(), LOOSE) | flag_if(is_off_centre, OFF_CENTRE),
        );
    }

    /// The entries of block number `index`, with its pivots `at` these places. They hold just the boxes that are not loose.
    #[inline(always)]
    pub fn entries<S: Simd>(&self, simd: S, index: usize, at: &Points) -> EntryBlock<S> {
        let [x, y] = at.load(simd);
        let [offset_x, offset_y] = self.offsets.load(simd);
        self.entries_around(simd, index, [x + offset_x, y + offset_y])
    }

    /// The same, if no box is off centre.
    #[inline(always)]
    pub fn centred_entries<S: Simd>(&self, simd: S, index: usize, at: &Points) -> EntryBlock<S> {
        self.entries_around(simd, index, at.load(simd))
    }

    #[inline(always)]
    fn entries_around<S: Simd>(&self, simd: S, index: usize, [x, y]: [f32x8<S>; 2]) -> EntryBlock<S> {
        let [half_width, half_height] = self.half_sizes.load(simd);
        let keys = count_from(simd, index * LANES);
        EntryBlock { left: x - half_width, top: y - half_height, right: x + half_width, bottom: y + half_height, keys }
    }

    /// Grows those entries to hold the loose boxes too, and those that are `swept` on their whole move.
    #[inline(always)]
    pub fn loosen<S: Simd>(&self, simd: S, block: &mut EntryBlock<S>, [from, to]: [&Points; 2], swept: mask32x8<S>) {
        let is_loose = self.flags.matching(simd, LOOSE, LOOSE) | (swept & !from.equal(simd, to));
        let [x, y] = to.load(simd);
        let [from_x, from_y] = from.or(simd, swept, to).load(simd);
        let zero = f32x8::splat(simd, 0.0);
        // As `Bounds::padded` has it, for all the numbers that have been rounded.
        let pivots = x.abs().max(y.abs()).max(from_x.abs()).max(from_y.abs());
        let edges = block.left.abs().max(block.top.abs()).max(block.right.abs()).max(block.bottom.abs());
        let padding = is_loose.select((pivots + edges) * (4.0 * f32::EPSILON) + 1e-4, zero);
        block.left += (from_x - x).min(zero) - padding;
        block.top += (from_y - y).min(zero) - padding;
        block.right += (from_x - x).max(zero) + padding;
        block.bottom += (from_y - y).max(zero) + padding;
        block.keys = is_loose.select(block.keys | Key::LOOSE, block.keys);
    }
}

/// With the pivot at the origin.
fn loose_aabb(form: &Form) -> Bounds {
    let centred = match form.shape {
        Shape::Circle(radius) => Bounds::default().grown(radius),
        _ => Placed::new(form.shape.clone(), Vec2::ZERO).angle(form.angle).bounds(),
    };
    centred.padded().moved(form.offset).padded()
}
