//! Bounds stored edge by edge, so that a few vector instructions test eight at once.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::geometry::{Bounds, Vec2};

const LANES: usize = 8;

/// Each column runs on past the last entry, so that a block can be read from anywhere.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    edges: [Vec<f32>; 4],
    keys: Vec<u32>,
}

/// Its slices are known to be of one length, which saves checking each.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    edges: [&'a [f32]; 4],
    keys: &'a [u32],
}

impl Columns {
    #[inline(always)]
    pub fn fill(&mut self, entries: impl ExactSizeIterator<Item = (u32, Bounds)>) {
        let len = entries.len() + LANES;
        self.edges.iter_mut().for_each(|edge| super::resize(edge, len, 0.0));
        super::resize(&mut self.keys, len, 0);
        let [left, top, right, bottom] = &mut self.edges;
        let (left, top, right, bottom, keys) =
            (&mut left[..len], &mut top[..len], &mut right[..len], &mut bottom[..len], &mut self.keys[..len]);
        for (at, (key, Bounds { min, max })) in (0..len).zip(entries) {
            (left[at], top[at], right[at], bottom[at], keys[at]) = (min.x, min.y, max.x, max.y, key);
        }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let ([left, top, right, bottom], len) = (&self.edges, self.keys.len());
        View { edges: [&left[..len], &top[..len], &right[..len], &bottom[..len]], keys: &self.keys }
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn get(self, at: usize) -> (u32, Bounds) {
        let [left, top, right, bottom] = self.edges;
        (self.keys[at], Bounds { min: Vec2::new(left[at], top[at]), max: Vec2::new(right[at], bottom[at]) })
    }

    /// Visits the keys of those in the range that meet the region.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        Range { mut start, end }: Range<usize>,
        region: Bounds,
        mut visit: impl FnMut(u32),
    ) {
        let [left, top, right, bottom] = self.edges;
        // Most ranges fit one block. Testing one even for an empty range is cheaper than a mispredicted branch.
        loop {
            let block = start..start + LANES;
            let across = f32x8::from_slice(simd, &left[block.clone()]).simd_le(region.max.x)
                & f32x8::from_slice(simd, &right[block.clone()]).simd_ge(region.min.x);
            let down = f32x8::from_slice(simd, &top[block.clone()]).simd_le(region.max.y)
                & f32x8::from_slice(simd, &bottom[block.clone()]).simd_ge(region.min.y);
            let (mut lanes, keys) =
                ((across & down).to_bitmask() & ((1 << (end - start).min(LANES)) - 1), &self.keys[block]);
            while lanes != 0 {
                visit(keys[lanes.trailing_zeros() as usize % LANES]);
                lanes &= lanes - 1;
            }
            start += LANES;
            if start >= end {
                return;
            }
        }
    }
}
