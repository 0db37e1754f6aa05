//! Bounds stored edge by edge, so that a few vector instructions test eight at once.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::collision::lists::{expect, resize};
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
    pub fn expect(&mut self, entries: usize) {
        self.edges.iter_mut().for_each(|edge| expect(edge, entries + LANES));
        expect(&mut self.keys, entries + LANES);
    }

    #[inline(always)]
    pub fn fill(&mut self, entries: impl ExactSizeIterator<Item = (u32, Bounds)>) {
        let len = entries.len() + LANES;
        self.edges.iter_mut().for_each(|edge| resize(edge, len, 0.0));
        resize(&mut self.keys, len, 0);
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

impl<'a> View<'a> {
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

/// The results of scans, to be read many at a time. Reading each at once would mispredict a branch for most.
pub(super) struct Tally {
    pub lanes: [u8; Self::BLOCKS],
    /// The searcher's key, and where the block starts.
    pub origins: [(u32, u32); Self::BLOCKS],
}

impl Tally {
    pub const BLOCKS: usize = 128;
    pub const EMPTY: Self = Self { lanes: [0; Self::BLOCKS], origins: [(0, 0); Self::BLOCKS] };

    /// Appends the pairs of keys that the first so many results stand for.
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

/// The places of the bits that are set. Its length is known, so a list takes it with one check of its capacity.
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
        let mut columns = Columns::default();
        columns.fill((0..50).zip(all.iter().copied()));
        for (level, (start, &region)) in
            [Level::new(), Level::baseline()].into_iter().cycle().zip(all.iter().enumerate())
        {
            let mut found = Vec::new();
            let mut note = |first, lanes: u8| found.extend(bits(lanes.into()).map(|lane| first + lane));
            dispatch!(level, simd => columns.view().scan(simd, start..50, region, &mut note));
            assert_eq!(found, Vec::from_iter((start..50).filter(|&index| all[index].meets(region))));
        }
    }
}
