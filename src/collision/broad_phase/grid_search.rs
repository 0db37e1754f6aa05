//! Searching a grid, for its own entries and for those of another list.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::entries::{Columns, Entries};
use super::entry::{Entry, Key};
use super::grid::Grid;
use super::group::Group;
use super::layout::Spans;
use super::search::{BATCH, CHUNK, Search, Tests};
use crate::collision::lanes::{LANES, bits, first_bits, level};

impl Search<'_> {
    /// Among the entries of a group, with or without grids.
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

    /// Each entry searches those after it in its row.
    fn within_grid(&mut self, grid: &Grid) {
        dispatch!(level(), simd => self.next_eight(simd, &grid.entries));
        dispatch!(level(), simd => self.rest_of_rows(simd, grid));
    }

    /// Each searcher, in a part of its list, looks up the cells around it.
    pub fn in_grid(&mut self, searchers: &Entries, part: Range<usize>, grid: &Grid) {
        dispatch!(level(), simd => self.look_up(simd, searchers.part(part), grid));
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

    /// Tests each entry whose range goes on beyond those eight against the rest of it.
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

    /// Most searchers lie in one row or two, which a whole chunk looks up together. The rest go one by one.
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

impl<S: Simd> Tests<'_, S> {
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
}
