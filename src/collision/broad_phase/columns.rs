//! AABBs stored as a structure of arrays, one for each edge, so that a few vector instructions test eight at once.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::collision::lists::{reserve, resize};
use crate::geometry::{Bounds, Vec2};

const LANES: usize = 8;

/// Each column runs on past the last entry, so that a block can be read from anywhere.
#[derive(Clone, Debug, Default)]
pub(super) struct AabbColumns {
    edges: [Vec<f32>; 4],
    keys: Vec<u32>,
}

/// The columns as slices that the compiler knows to be of one length, which saves a bounds check on each.
#[derive(Clone, Copy)]
pub(super) struct ColumnSlices<'a> {
    edges: [&'a [f32]; 4],
    keys: &'a [u32],
}

impl AabbColumns {
    pub fn reserve(&mut self, entries: usize) {
        for edge in &mut self.edges {
            reserve(edge, entries + LANES);
        }
        reserve(&mut self.keys, entries + LANES);
    }

    #[inline(always)]
    pub fn fill(&mut self, entries: impl ExactSizeIterator<Item = (u32, Bounds)>) {
        let len = entries.len() + LANES;
        for edge in &mut self.edges {
            resize(edge, len, 0.0);
        }
        resize(&mut self.keys, len, 0);
        let [left, top, right, bottom] = &mut self.edges;
        let left = &mut left[..len];
        let top = &mut top[..len];
        let right = &mut right[..len];
        let bottom = &mut bottom[..len];
        let keys = &mut self.keys[..len];
        for (at, (key, Bounds { min, max })) in (0..len).zip(entries) {
            left[at] = min.x;
            top[at] = min.y;
            right[at] = max.x;
            bottom[at] = max.y;
            keys[at] = key;
        }
    }

    #[inline(always)]
    pub fn view(&self) -> ColumnSlices<'_> {
        let [left, top, right, bottom] = &self.edges;
        let len = self.keys.len();
        ColumnSlices { edges: [&left[..len], &top[..len], &right[..len], &bottom[..len]], keys: &self.keys }
    }
}

impl<'a> ColumnSlices<'a> {
    #[inline(always)]
    pub fn keys(self) -> &'a [u32] {
        self.keys
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> (u32, Bounds) {
        let [left, top, right, bottom] = self.edges;
        (self.keys[at], Bounds { min: Vec2::new(left[at], top[at]), max: Vec2::new(right[at], bottom[at]) })
    }

    /// Visits where each block of the range starts, and a bit for each of its entries that meets the region.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        Range { mut start, end }: Range<usize>,
        region: Bounds,
        mut visit: impl FnMut(usize, u8),
    ) {
        let [left, top, right, bottom] = self.edges;
        // Most ranges fit one block. Testing one even for an empty range is cheaper than a mispredicted branch.
        loop {
            let block = start..start + LANES;
            let across = f32x8::from_slice(simd, &left[block.clone()]).simd_le(region.max.x)
                & f32x8::from_slice(simd, &right[block.clone()]).simd_ge(region.min.x);
            let down = f32x8::from_slice(simd, &top[block.clone()]).simd_le(region.max.y)
                & f32x8::from_slice(simd, &bottom[block]).simd_ge(region.min.y);
            visit(start, ((across & down).to_bitmask() & ((1 << (end - start).min(LANES)) - 1)) as u8);
            start += LANES;
            if start >= end {
                return;
            }
        }
    }
}

/// The lane masks of many scanned blocks, to be read together. Reading each at once would mispredict a branch for most.
pub(super) struct MaskBatch {
    pub lanes: [u8; Self::BLOCKS],
    /// For each mask, the key of the entry that searched, and where the block starts.
    pub origins: [(u32, u32); Self::BLOCKS],
}

impl MaskBatch {
    pub const BLOCKS: usize = 128;
    pub const EMPTY: Self = Self { lanes: [0; Self::BLOCKS], origins: [(0, 0); Self::BLOCKS] };

    /// Appends the pairs of keys that the first `count` masks stand for.
    #[inline(always)]
    pub fn read(&mut self, count: usize, keys: &[u32], found: &mut Vec<(u32, u32)>) {
        self.lanes[count..].fill(0);
        for (lanes, origins) in self.lanes.as_chunks::<8>().0.iter().zip(self.origins.as_chunks::<8>().0) {
            found.extend(bits(u64::from_le_bytes(*lanes)).map(|bit| {
                let (key, start) = origins[bit / LANES];
                (key, keys[start as usize + bit % LANES])
            }));
        }
    }
}

/// The indices of the bits that are set. The iterator's length is known, so `extend` checks the capacity only once.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize % 64;
        word &= word.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn every_instruction_set_finds_what_a_loop_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = || Vec2::new(f32::from(random.i8(-6..6)), f32::from(random.i8(-6..6)));
        let all: Vec<_> = (0..50).map(|_| Bounds::between(point(), point())).collect();
        let mut columns = AabbColumns::default();
        columns.fill((0..50).zip(all.iter().copied()));
        for (start, &region) in all.iter().enumerate() {
            let level = if start % 2 == 0 { Level::new() } else { Level::baseline() };
            let mut found = Vec::new();
            let mut note = |first, lanes: u8| found.extend(bits(lanes.into()).map(|lane| first + lane));
            dispatch!(level, simd => columns.view().scan(simd, start..50, region, &mut note));
            assert_eq!(found, Vec::from_iter((start..50).filter(|&index| all[index].meets(region))));
        }
    }
}
