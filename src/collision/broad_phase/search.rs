//! Finding the entries that overlap.
//!
//! Whether two entries do is close to a toss-up, so no branch asks. Tests leave bits, which are read many at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::entries::{Columns, Entries, Entry, EntryBlock, Key};
use super::grid::Grid;
use super::group::Group;
use super::layout::Spans;
use crate::collision::lanes::{LANES, Lanes, bits, level};
use crate::geometry::Touching;

/// The results of so many tests of a block are read together.
const BATCH: usize = 256;
/// So many searchers look up their cells together.
const CHUNK: usize = 64;

/// Takes the pairs that a search finds.
pub(super) trait PairSink {
    /// Takes pairs of slots, with the searcher's first.
    fn take(&mut self, found: &mut [(u32, u32)]);

    /// The search may stop.
    fn is_full(&self) -> bool;
}

#[derive(Debug)]
pub(super) struct SearchScratch {
    /// For each test, the lanes that met.
    meetings: [Lanes; BATCH],
    /// For each test, the searcher's key, and where the block of targets starts.
    origins: [(u32, u32); BATCH],
    /// The indices of the bits that are set in `meetings`.
    set_bits: [u16; BATCH * LANES + LANES],
    found: [(u32, u32); BATCH * LANES],
}

impl Default for SearchScratch {
    fn default() -> Self {
        Self { meetings: [0; _], origins: [(0, 0); _], set_bits: [0; _], found: [(0, 0); _] }
    }
}

/// Each of its methods finds, maybe more than once, every pair that overlaps. An entry may even be paired with its own box.
pub(super) struct Search<'a> {
    pub touching: Touching,
    pub scratch: &'a mut SearchScratch,
    pub sink: &'a mut dyn PairSink,
}

impl Search<'_> {
    pub fn within(&mut self, group: &Group) {
        if !group.is_indexed() {
            self.within_list(&group.list);
        }
        for (nth, (part, grid)) in group.parts().iter().enumerate() {
            self.within_grid(grid);
            // Small boxes search among large ones, which takes fewer cells than the other way round.
            for larger in group.grids().skip(nth + 1) {
                self.in_grid(&group.list, part.clone(), larger);
            }
        }
    }

    /// Among a short list.
    fn within_list(&mut self, list: &Entries) {
        dispatch!(level(), simd => {
            let mut tests = Tests::new(simd, self, list.all());
            let entries = tests.targets;
            for at in 1..entries.len() {
                tests.add(entries.get(at - 1), at..entries.len());
            }
            tests.finish();
        });
    }

    /// Each of a few searchers tests all targets.
    pub fn between_lists(&mut self, searchers: &Entries, targets: &Entries) {
        dispatch!(level(), simd => match self.touching {
            Touching::Hits => self.test_all(simd, searchers.all(), targets.all(), Touching::Hits),
            Touching::Misses => self.test_all(simd, searchers.all(), targets.all(), Touching::Misses),
        });
    }

    /// Each entry searches those after it in its row.
    fn within_grid(&mut self, grid: &Grid) {
        dispatch!(level(), simd => self.next_eight(simd, &grid.entries));
        dispatch!(level(), simd => self.rest_of_rows(simd, grid));
    }

    /// Each searcher, in a part of its list, looks up the cells around it.
    pub fn in_grid(&mut self, searchers: &Entries, part: Range<usize>, grid: &Grid) {
        dispatch!(level(), simd => self.look_up(simd, searchers.part(part), grid));
    }

    #[inline(always)]
    fn test_all<S: Simd>(&mut self, simd: S, searchers: Columns, targets: Columns, touching: Touching) {
        let mut tests = Tests::new(simd, self, targets);
        for first_searcher in (0..searchers.len()).step_by(32) {
            let searchers = searchers.window(first_searcher, (searchers.len() - first_searcher).min(32));
            for first in (0..targets.len()).step_by(CHUNK) {
                // For each target, a bit for each searcher that it meets.
                let mut met = [[0; LANES]; CHUNK / LANES];
                let mut any_met = 0;
                // Two blocks at a time share the work of reading a searcher.
                for (index, start) in (first..targets.len().min(first + CHUNK)).step_by(2 * LANES).enumerate() {
                    let blocks = [targets.block(simd, start), targets.block(simd, start + LANES)];
                    let mut words = [u32x8::splat(simd, 0); 2];
                    for at in (0..searchers.len()).rev() {
                        let searcher = EntryBlock::splat(simd, searchers.get(at));
                        for (word, block) in words.iter_mut().zip(&blocks) {
                            // A lane of a mask that is true is -1.
                            *word = *word + *word - block.overlapping(&searcher, touching).to_vector().cast_unsigned();
                        }
                    }
                    for (index, word) in (2 * index..).zip(words) {
                        met[index] = word.to_array();
                        any_met |= (!word.simd_eq(0)).to_bitmask() << (index * LANES);
                    }
                }
                for nth in bits(any_met) {
                    for at in bits(met.as_flattened()[nth].into()) {
                        tests.note(searchers.key(at), first + nth, 1);
                    }
                }
            }
        }
        tests.finish();
    }

    /// Tests each entry against the eight after it, which are nearly always all that it can meet.
    #[inline(always)]
    fn next_eight<S: Simd>(&mut self, simd: S, list: &Entries) {
        let entries = list.all();
        let touching = self.touching;
        for first in (0..entries.len()).step_by(BATCH) {
            let blocks = (entries.len() - first).min(BATCH).div_ceil(LANES);
            for (index, meetings) in self.scratch.meetings.as_chunks_mut::<LANES>().0[..blocks].iter_mut().enumerate() {
                let window = entries.window(first + index * LANES, 2 * LANES);
                let own = window.block(simd, 0);
                for (gap, lanes) in meetings.iter_mut().enumerate() {
                    *lanes = own.meeting(&window.block(simd, gap + 1), touching);
                }
            }
            let found = self.scratch.read(blocks * LANES, |_, bit| {
                let at = first + bit / 64 * LANES + bit % LANES;
                (entries.key(at).slot(), entries.key(at + bit / LANES % LANES + 1).slot())
            });
            self.sink.take(found);
        }
    }

    #[inline(always)]
    fn rest_of_rows<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let mut tests = Tests::new(simd, self, grid.entries.all());
        let entries = tests.targets;
        let layout = grid.layout;
        let cells = layout.cells as usize;
        for first in (0..entries.len()).step_by(CHUNK) {
            let mut last_cells = [[0; LANES]; CHUNK / LANES];
            let mut going_on = 0;
            for (index, start) in (first..entries.len().min(first + CHUNK)).step_by(LANES).enumerate() {
                let own_cells = &grid.cells[start..][..2 * LANES + 1];
                let last = u32x8::from_slice(simd, &own_cells[..LANES])
                    + layout.spans(&entries.block(simd, start), 0.0).across;
                let goes_on =
                    u32x8::from_slice(simd, &own_cells[LANES + 1..]).simd_le(last) | last.simd_ge(layout.cells);
                last_cells[index] = last.to_array();
                going_on |= goes_on.to_bitmask() << (index * LANES);
            }
            for nth in bits(going_on & first_bits(entries.len() - first)) {
                let at = first + nth;
                let end = last_cells.as_flattened()[nth] as usize + 1;
                tests.add(entries.get(at), at + LANES + 1..grid.starts[end.min(cells)] as usize);
                if end > cells {
                    tests.add(entries.get(at), 0..grid.starts[(end - cells).min(cells)] as usize);
                }
            }
            if tests.is_full {
                break;
            }
        }
        tests.finish();
    }

    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, searchers: Columns, grid: &Grid) {
        let mut tests = Tests::new(simd, self, grid.entries.all());
        let layout = grid.layout;
        let mut spans = [layout.spans(&searchers.block(simd, 0), 0.0); CHUNK / LANES];
        for first in (0..searchers.len()).step_by(CHUNK) {
            let spans = &mut spans[..(searchers.len() - first).min(CHUNK).div_ceil(LANES)];
            let mut with_two_rows = 0;
            let mut with_more = 0;
            for (index, spans) in spans.iter_mut().enumerate() {
                *spans = layout.spans(&searchers.block(simd, first + index * LANES), layout.reach);
                with_two_rows |= spans.down.simd_eq(1).to_bitmask() << (index * LANES);
                with_more |= spans.down.cast_signed().simd_gt(1).to_bitmask() << (index * LANES);
            }
            let listed = first_bits(searchers.len() - first);
            let mut left_over = with_more | tests.add_row(searchers, first, listed & !with_more, spans, grid, 0);
            if with_two_rows.count_ones() as usize > LANES {
                for spans in spans.iter_mut() {
                    spans.first = layout.below(spans.first);
                }
                left_over |= tests.add_row(searchers, first, listed & with_two_rows, spans, grid, Key::CONTINUED);
            } else {
                left_over |= with_two_rows;
            }
            for nth in bits(left_over & listed) {
                let Entry { aabb, key } = searchers.get(first + nth);
                grid.ranges_around(
                    aabb,
                    #[inline(always)]
                    |range, marks| tests.add(Entry { aabb, key: Key(key.0 | marks) }, range),
                );
            }
            if tests.is_full {
                break;
            }
        }
        tests.finish();
    }
}

/// Tests of single searchers against ranges of one list.
struct Tests<'a, S> {
    simd: S,
    scratch: &'a mut SearchScratch,
    sink: &'a mut dyn PairSink,
    targets: Columns<'a>,
    touching: Touching,
    count: usize,
    is_full: bool,
}

impl<'a, S: Simd> Tests<'a, S> {
    #[inline(always)]
    fn new(simd: S, search: &'a mut Search, targets: Columns<'a>) -> Self {
        Self {
            simd,
            touching: search.touching,
            scratch: search.scratch,
            sink: search.sink,
            targets,
            count: 0,
            is_full: false,
        }
    }

    /// It tests whole blocks, and at least one, which is cheaper than a mispredicted branch.
    #[inline(always)]
    fn add(&mut self, searcher: Entry, Range { mut start, end }: Range<usize>) {
        loop {
            let block = self.targets.block(self.simd, start);
            self.note(searcher.key, start, EntryBlock::splat(self.simd, searcher).meeting(&block, self.touching));
            start += LANES;
            if start >= end {
                break;
            }
        }
    }

    /// Notes that the searcher has met these lanes of the block from `start`.
    #[inline(always)]
    fn note(&mut self, searcher: Key, start: usize, lanes: Lanes) {
        self.scratch.meetings[self.count % BATCH] = lanes;
        self.scratch.origins[self.count % BATCH] = (searcher.0, start as u32);
        self.count += 1;
        if self.count == BATCH {
            self.is_full = self.scratch.flush(BATCH, self.targets.keys(), self.sink);
            self.count = 0;
        }
    }

    /// Tests the first row of the spans of the `chosen` searchers of a chunk. It gives those that it has left out, since
    /// their row wraps around the end of the table.
    #[inline(always)]
    fn add_row(
        &mut self,
        searchers: Columns,
        first: usize,
        chosen: u64,
        spans: &[Spans<S>],
        grid: &Grid,
        marks: u32,
    ) -> u64 {
        let starts = &grid.starts[..];
        // For each searcher, where its range begins and ends: in cells, and then in entries.
        let mut begins = [[0; LANES]; CHUNK / LANES];
        let mut ends = [[0; LANES]; CHUNK / LANES];
        let mut wrapping = 0;
        for (index, spans) in spans.iter().enumerate() {
            let end = spans.first + spans.across + 1;
            begins[index] = spans.first.to_array();
            ends[index] = end.min(grid.layout.cells).to_array();
            wrapping |= end.simd_gt(grid.layout.cells).to_bitmask() << (index * LANES);
        }
        for (begins, ends) in begins.iter_mut().zip(&mut ends).take(spans.len()) {
            for lane in 0..LANES {
                begins[lane] = starts[begins[lane] as usize];
                ends[lane] = starts[ends[lane] as usize];
            }
        }
        let mut empty = 0;
        for (index, (&begins, &ends)) in begins.iter().zip(&ends).enumerate() {
            let is_empty = u32x8::load_array(self.simd, begins).simd_eq(u32x8::load_array(self.simd, ends));
            empty |= is_empty.to_bitmask() << (index * LANES);
        }
        for nth in bits(chosen & !empty & !wrapping) {
            let Entry { aabb, key } = searchers.get(first + nth);
            self.add(
                Entry { aabb, key: Key(key.0 | marks) },
                begins.as_flattened()[nth] as usize..ends.as_flattened()[nth] as usize,
            );
        }
        chosen & wrapping
    }

    #[inline(always)]
    fn finish(self) {
        if self.count > 0 {
            self.scratch.flush(self.count, self.targets.keys(), self.sink);
        }
    }
}

impl SearchScratch {
    /// Hands over what the first `count` tests have found, and says whether the sink is full.
    #[inline(never)]
    fn flush(&mut self, count: usize, targets: &[u32], sink: &mut dyn PairSink) -> bool {
        self.meetings[count..count.next_multiple_of(LANES)].fill(0);
        dispatch!(level(), _simd => sink.take(self.read(count, move |origins, bit| {
            let (key, start) = origins[bit / LANES % BATCH];
            (Key(key).slot(), Key(targets[start as usize + bit % LANES]).slot())
        })));
        sink.is_full()
    }

    /// The pair for each bit that is set in the first `count` meetings, or up to the end of their word.
    #[inline(always)]
    fn read(&mut self, count: usize, pair: impl Fn(&[(u32, u32); BATCH], usize) -> (u32, u32)) -> &mut [(u32, u32)] {
        let mut total = 0;
        for (index, &word) in self.meetings.as_chunks::<8>().0[..count.div_ceil(8)].iter().enumerate() {
            let mut word = u64::from_le_bytes(word);
            let mut next = total;
            total += word.count_ones() as usize;
            // Eight at a time, whether or not there are so many, since their number is hard to predict.
            loop {
                for set_bit in &mut self.set_bits[next..next + 8] {
                    *set_bit = (64 * index) as u16 + word.trailing_zeros() as u16;
                    word &= word.wrapping_sub(1);
                }
                next += 8;
                if next >= total {
                    break;
                }
            }
        }
        for (found, &bit) in self.found[..total].iter_mut().zip(&self.set_bits) {
            *found = pair(&self.origins, bit.into());
        }
        &mut self.found[..total]
    }
}

/// A word with its lowest `count` bits set, or all.
#[inline(always)]
fn first_bits(count: usize) -> u64 {
    u64::MAX >> 64_usize.saturating_sub(count).min(63)
}
