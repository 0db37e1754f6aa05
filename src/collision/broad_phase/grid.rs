//! Entries in the order of their cells. A grid is never updated: it is built whole, by one counting sort.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::entries::{Columns, Entries};
use super::entry::{Entry, Key};
use super::layout::Layout;
use crate::collision::lanes::{LANES, count_from, level, store_chosen};
use crate::collision::lists::{resize, resize_with_room};
use crate::collision::pairs::sum_up;
use crate::geometry::Bounds;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub layout: Layout,
    /// The entries of cell `c` are `starts[c]..starts[c + 1]`.
    pub starts: Vec<u32>,
    pub entries: Entries,
    /// The cell of each entry, with two blocks of padding.
    pub cells: Vec<u32>,
}

/// Buffers that one build leaves to the next. They have an item for each entry to be.
#[derive(Debug, Default)]
pub(super) struct BuildScratch {
    len: usize,
    /// Its place in the source.
    sources: Vec<u32>,
    /// Its cell, which may be marked as [`Key::CONTINUED`].
    cells: Vec<u32>,
    /// Those two, in the grid's order.
    sorted: Vec<[u32; 2]>,
}

impl Grid {
    /// The first half of a build. It says whether an entry's cell has more than `crowd` entries, on average.
    #[inline(always)]
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        source: Columns,
        layout: Layout,
        crowd: u32,
        scratch: &mut BuildScratch,
    ) -> bool {
        self.layout = layout;
        scratch.len = scratch.list_entries(simd, source, layout);
        self.starts.clear();
        resize(&mut self.starts, layout.cells as usize + 1, 0);
        count_cells(&mut self.starts[..layout.cells as usize], &scratch.cells[..scratch.len]);
        let squares = || self.starts.iter().map(|&count| u64::from(count).pow(2)).sum::<u64>();
        self.starts.iter().fold(0, |most, &count| count.max(most)) > crowd
            && squares() > u64::from(crowd) * scratch.len as u64
    }

    /// The second half.
    #[inline(always)]
    pub fn fill(&mut self, source: Columns, scratch: &mut BuildScratch) {
        let BuildScratch { len, sources, cells, sorted } = scratch;
        let len = *len;
        // Each cell's start begins at its end, and steps back as its entries are placed.
        let table = self.layout.cells as usize;
        sum_up(level(), &mut self.starts[..table]);
        self.starts[table] = len as u32;
        // Written in order first, it is in the cache for the writes that jump about.
        sorted.clear();
        resize_with_room(sorted, len, [0; 2]);
        place_in_cells(&mut self.starts[..table], &cells[..len], sources, sorted);

        resize_with_room(&mut self.cells, len + 2 * LANES, 0);
        for ((source, cell), &sorted) in sources.iter_mut().zip(&mut self.cells).zip(&*sorted) {
            [*source, *cell] = sorted;
        }
        sources[len..len.next_multiple_of(LANES)].fill(0);
        self.entries.pick(source, len, sources[..len.next_multiple_of(LANES)].as_chunks().0);
        self.entries.take_marks(&mut self.cells[..len]);
        self.cells[len..].fill(u32::MAX);
    }

    /// Visits ranges of entries that hold all that meet the region, each with the marks to search it with.
    #[inline(always)]
    pub fn ranges_around(&self, region: Bounds, mut visit: impl FnMut(Range<usize>, u32)) {
        self.layout.cells_around(
            region,
            #[inline(always)]
            |cells, is_continued| {
                let entries = self.starts[cells.start] as usize..self.starts[cells.end] as usize;
                visit(entries, if is_continued { Key::CONTINUED } else { 0 });
            },
        );
    }

    /// Visits, maybe more than once, each entry that meets the region.
    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, region: Bounds, mut visit: impl FnMut(Entry)) {
        let entries = self.entries.all();
        self.ranges_around(
            region,
            #[inline(always)]
            |range, marks| entries.scan(simd, range, Entry { aabb: region, key: Key(marks) }, &mut visit),
        );
    }
}

impl BuildScratch {
    /// Lists an entry for each row of each box, and says how many there are.
    #[inline(always)]
    fn list_entries<S: Simd>(&mut self, simd: S, source: Columns, layout: Layout) -> usize {
        let mut len = 0;
        for start in (0..source.len()).step_by(LANES) {
            let spans = layout.spans(&source.block(simd, start), 0.0);
            let places = count_from(simd, start);
            let mut lanes = places.simd_lt(source.len() as u32);
            let mut cells = spans.first;
            self.make_room(len);
            places.store_slice(&mut self.sources[len..len + LANES]);
            cells.store_slice(&mut self.cells[len..len + LANES]);
            len += LANES.min(source.len() - start);
            // Nearly every block has a box in a second row, and hardly any has one in a third.
            let mut row = 0;
            lanes &= !spans.down.simd_eq(row);
            loop {
                cells = layout.below(cells);
                self.make_room(len);
                store_chosen(places, lanes, &mut self.sources[len..]);
                store_chosen(cells | Key::CONTINUED, lanes, &mut self.cells[len..]);
                len += lanes.to_bitmask().count_ones() as usize;
                row += 1;
                lanes &= !spans.down.simd_eq(row);
                if lanes.all_false() {
                    break;
                }
            }
        }
        len
    }

    #[inline(always)]
    fn make_room(&mut self, at: usize) {
        // The list is read in whole blocks, so it needs one more.
        if self.cells.len() < at + 2 * LANES {
            self.grow(at + 2 * LANES);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        resize(&mut self.sources, len + len / 8, 0);
        resize(&mut self.cells, len + len / 8, 0);
    }
}

/// The table's length is a power of two. Masking with it drops the mark, and lets the compiler drop the bounds checks.
#[inline(never)]
fn count_cells(table: &mut [u32], cells: &[u32]) {
    let Some(last) = table.len().checked_sub(1) else { return };
    for &cell in cells {
        table[cell as usize & last] += 1;
    }
}

#[inline(never)]
fn place_in_cells(ends: &mut [u32], cells: &[u32], sources: &[u32], sorted: &mut [[u32; 2]]) {
    let Some(last) = ends.len().checked_sub(1) else { return };
    for (&cell, &source) in cells.iter().zip(sources) {
        let end = &mut ends[cell as usize & last];
        *end -= 1;
        sorted[*end as usize] = [source, cell];
    }
}
