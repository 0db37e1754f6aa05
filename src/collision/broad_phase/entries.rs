//! Lists of AABBs with a column for each edge, so that a few vector instructions test eight at once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

use super::entry::{Entry, EntryBlock, Key};
use crate::collision::lanes::LANES;
use crate::collision::lists::resize;
use crate::geometry::{Bounds, Touching, Vec2};

/// How far each column runs on past the last entry, so that blocks can be read from anywhere. That part meets nothing.
const PADDING: usize = 2 * LANES;

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    len: usize,
    /// Left, top, right and bottom.
    edges: [Vec<f32>; 4],
    keys: Vec<u32>,
}

/// The columns of a list as slices that the compiler knows to be of one length, which saves a bounds check on each.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    len: usize,
    edges: [&'a [f32]; 4],
    keys: &'a [u32],
}

/// The room at the end of a list, as such slices.
pub(super) struct Tail<'a> {
    len: usize,
    edges: [&'a mut [f32]; 4],
    keys: &'a mut [u32],
}

impl Tail<'_> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds some lanes of a block. It needs room for all.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, mut block: EntryBlock<S>, lanes: mask32x8<S>) {
        if !lanes.all_true() {
            block = EntryBlock {
                left: block.left.compress(lanes),
                top: block.top.compress(lanes),
                right: block.right.compress(lanes),
                bottom: block.bottom.compress(lanes),
                keys: block.keys.compress(lanes),
            };
        }
        let end = self.len..self.len + LANES;
        let [left, top, right, bottom] = &mut self.edges;
        block.left.store_slice(&mut left[end.clone()]);
        block.top.store_slice(&mut top[end.clone()]);
        block.right.store_slice(&mut right[end.clone()]);
        block.bottom.store_slice(&mut bottom[end.clone()]);
        block.keys.store_slice(&mut self.keys[end]);
        self.len += lanes.to_bitmask().count_ones() as usize;
    }
}

impl Entries {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Once all are there, the list must be [padded](Self::pad).
    #[inline]
    pub fn push(&mut self, Entry { aabb, key }: Entry) {
        self.make_room(self.len + 1);
        for (column, edge) in self.edges.iter_mut().zip([aabb.min.x, aabb.min.y, aabb.max.x, aabb.max.y]) {
            column[self.len] = edge;
        }
        self.keys[self.len] = key.0;
        self.len += 1;
    }

    /// Room for so many more entries, which count once the list is [lengthened](Self::lengthen).
    #[inline(always)]
    pub fn tail(&mut self, room: usize) -> Tail<'_> {
        self.make_room(self.len + room);
        let range = self.len..self.len + room;
        let [left, top, right, bottom] = &mut self.edges;
        let edges =
            [&mut left[range.clone()], &mut top[range.clone()], &mut right[range.clone()], &mut bottom[range.clone()]];
        Tail { len: 0, edges, keys: &mut self.keys[range] }
    }

    #[inline(always)]
    pub fn lengthen(&mut self, added: usize) {
        self.len += added;
    }

    #[inline]
    pub fn pad(&mut self) {
        self.make_room(self.len);
        // Such a left edge is enough to meet nothing.
        self.edges[0][self.len..][..PADDING].fill(f32::INFINITY);
    }

    /// Replaces its entries with `len` of those of `source`, at the given places.
    #[inline(always)]
    pub fn pick(&mut self, source: Columns, len: usize, places: &[[u32; LANES]]) {
        self.len = len;
        self.make_room(len);
        // A column at a time, so that the one being read stays in the cache.
        for (column, source) in self.edges.iter_mut().zip(source.edges) {
            pick_column(column, source, places);
        }
        pick_column(&mut self.keys, source.keys, places);
        self.pad();
    }

    /// Moves the mark [`Key::CONTINUED`] from each of these numbers to the key in its place.
    #[inline(always)]
    pub fn take_marks(&mut self, marked: &mut [u32]) {
        for (key, number) in self.keys.iter_mut().zip(marked) {
            *key |= *number & Key::CONTINUED;
            *number &= !Key::CONTINUED;
        }
    }

    /// Moves the entries of the range that are wanted to its front, and gives the place of the first of the rest.
    pub fn partition(
        &mut self,
        Range { mut start, mut end }: Range<usize>,
        is_wanted: impl Fn(Bounds) -> bool,
    ) -> usize {
        while start < end {
            if is_wanted(self.all().get(start).aabb) {
                start += 1;
            } else {
                end -= 1;
                for column in &mut self.edges {
                    column.swap(start, end);
                }
                self.keys.swap(start, end);
            }
        }
        start
    }

    #[inline(always)]
    pub fn all(&self) -> Columns<'_> {
        self.part(0..self.len)
    }

    /// Unless the range goes to the end, it is followed by other entries in place of padding.
    #[inline(always)]
    pub fn part(&self, range: Range<usize>) -> Columns<'_> {
        let padded = range.start..range.end + PADDING;
        let [left, top, right, bottom] = &self.edges;
        let edges = [&left[padded.clone()], &top[padded.clone()], &right[padded.clone()], &bottom[padded.clone()]];
        Columns { len: range.len(), edges, keys: &self.keys[padded] }
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if self.keys.len() < len + PADDING {
            self.grow(len + PADDING);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        // The length of a list varies a little from tick to tick, and that should not allocate.
        let len = len + len / 8 + LANES;
        for column in &mut self.edges {
            resize(column, len, 0.0);
        }
        resize(&mut self.keys, len, 0);
    }
}

impl<'a> Columns<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn keys(self) -> &'a [u32] {
        self.keys
    }

    #[inline(always)]
    pub fn key(self, at: usize) -> Key {
        Key(self.keys[at])
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> Entry {
        let [left, top, right, bottom] = self.edges;
        let aabb = Bounds { min: Vec2::new(left[at], top[at]), max: Vec2::new(right[at], bottom[at]) };
        Entry { aabb, key: self.key(at) }
    }

    /// So many entries from `start`, with one bounds check for all that is read of them.
    #[inline(always)]
    pub fn window(self, start: usize, len: usize) -> Self {
        let [left, top, right, bottom] = self.edges;
        let edges = [&left[start..][..len], &top[start..][..len], &right[start..][..len], &bottom[start..][..len]];
        Self { len, edges, keys: &self.keys[start..][..len] }
    }

    #[inline(always)]
    pub fn block<S: Simd>(self, simd: S, start: usize) -> EntryBlock<S> {
        let [left, top, right, bottom] = self.edges;
        let lanes = start..start + LANES;
        EntryBlock {
            left: f32x8::from_slice(simd, &left[lanes.clone()]),
            top: f32x8::from_slice(simd, &top[lanes.clone()]),
            right: f32x8::from_slice(simd, &right[lanes.clone()]),
            bottom: f32x8::from_slice(simd, &bottom[lanes.clone()]),
            keys: u32x8::from_slice(simd, &self.keys[lanes]),
        }
    }

    /// Visits the entries of the range that meet the searcher, and maybe some that follow it.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        Range { mut start, end }: Range<usize>,
        searcher: Entry,
        mut visit: impl FnMut(Entry),
    ) {
        let searcher = EntryBlock::splat(simd, searcher);
        while start < end {
            let mut lanes = searcher.meeting(&self.block(simd, start), Touching::Hits);
            while lanes != 0 {
                visit(self.get(start + lanes.trailing_zeros() as usize));
                lanes &= lanes - 1;
            }
            start += LANES;
        }
    }
}

#[inline(never)]
fn pick_column<T: Copy>(column: &mut [T], source: &[T], places: &[[u32; LANES]]) {
    for (block, places) in column.as_chunks_mut::<LANES>().0.iter_mut().zip(places) {
        for lane in 0..LANES {
            block[lane] = source[places[lane] as usize];
        }
    }
}
