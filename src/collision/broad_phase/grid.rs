//! Entries in the order of their cells. A grid is never updated: it is built whole, by one counting sort.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::entries::{Columns, Entries, Entry, Key};
use super::layout::Layout;
use crate::collision::lanes::{LANES, count_from};
use crate::collision::lists::resize;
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

/// Buffers that one build leaves to the next. The first three have an item for each entry to be, in no order.
#[derive(Debug, Default)]
pub(super) struct BuildScratch {
    /// Its place in the source.
    sources: Vec<u32>,
    /// Its cell, which may be marked as [`Key::CONTINUED`].
    cells: Vec<u32>,
    /// How many came before it in its cell, and then its place in the grid.
    places: Vec<u32>,
    sorted_sources: Vec<u32>,
}

impl Grid {
    /// The first half of a build. It gives how many others an entry shares its cell with, on average.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, source: Columns, layout: Layout, scratch: &mut BuildScratch) -> usize {
        self.layout = layout;
        let len = scratch.list_entries(simd, source, layout);
        self.starts.clear();
        resize(&mut self.starts, layout.cells as usize + 1, 0);
        resize(&mut scratch.places, len, 0);
        take_turns(&mut self.starts[1..], &scratch.cells, &mut scratch.places);
        2 * scratch.places.iter().map(|&turn| turn as usize).sum::<usize>() / len.max(1)
    }

    /// The second half.
    #[inline(always)]
    pub fn fill(&mut self, source: Columns, scratch: &mut BuildScratch) {
        let BuildScratch { sources, cells, places, sorted_sources } = scratch;
        let len = places.len();
        sum_up(&mut self.starts[1..]);
        add_starts(&self.starts, cells, places);
        resize(sorted_sources, len.next_multiple_of(LANES), 0);
        sorted_sources[len..].fill(0);
        scatter(sorted_sources, places, sources);
        self.entries.pick(source, len, sorted_sources.as_chunks().0);

        resize(&mut self.cells, len + 2 * LANES, 0);
        scatter(&mut self.cells, places, cells);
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
            self.store(len, places, cells);
            len += LANES.min(source.len() - start);
            // Nearly every block has a box in a second row, and hardly any has one in a third.
            let mut row = 0;
            lanes &= !spans.down.simd_eq(row);
            loop {
                cells = layout.below(cells);
                self.store(len, places.compress(lanes), cells.compress(lanes) | Key::CONTINUED);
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
    fn store<S: Simd>(&mut self, at: usize, sources: u32x8<S>, cells: u32x8<S>) {
        if self.cells.len() < at + LANES {
            self.grow(at + LANES);
        }
        sources.store_slice(&mut self.sources[at..at + LANES]);
        cells.store_slice(&mut self.cells[at..at + LANES]);
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        resize(&mut self.sources, len + len / 8, 0);
        resize(&mut self.cells, len + len / 8, 0);
    }
}

/// Counts the entries of each cell, and gives each entry its turn there.
#[inline(never)]
fn take_turns(counts: &mut [u32], cells: &[u32], turns: &mut [u32]) {
    let Some(last) = counts.len().checked_sub(1) else { return };
    let mut take = |cell: u32| {
        let count = &mut counts[cell as usize & last];
        std::mem::replace(count, *count + 1)
    };
    // Loads wait for the addresses of earlier stores, so eight go ahead at a time.
    let (eights, rest) = cells[..turns.len()].as_chunks::<8>();
    let (turns_of_eights, turns_of_rest) = turns.as_chunks_mut::<8>();
    for (&cells, turns) in eights.iter().zip(turns_of_eights) {
        for nth in 0..8 {
            turns[nth] = take(cells[nth]);
        }
    }
    for (&cell, turn) in rest.iter().zip(turns_of_rest) {
        *turn = take(cell);
    }
}

#[inline(never)]
fn add_starts(starts: &[u32], cells: &[u32], turns: &mut [u32]) {
    let Some(last) = starts.len().checked_sub(2) else { return };
    for (turn, &cell) in turns.iter_mut().zip(cells) {
        *turn += starts[cell as usize & last];
    }
}

#[inline(never)]
fn scatter(sorted: &mut [u32], places: &[u32], values: &[u32]) {
    let (eights, rest) = places.as_chunks::<8>();
    let (values_of_eights, values_of_rest) = values[..places.len()].as_chunks::<8>();
    for (&places, &values) in eights.iter().zip(values_of_eights) {
        for nth in 0..8 {
            sorted[places[nth] as usize] = values[nth];
        }
    }
    for (&place, &value) in rest.iter().zip(values_of_rest) {
        sorted[place as usize] = value;
    }
}
