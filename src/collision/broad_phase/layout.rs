//! The cells of a grid: tall rows, cut into narrow columns.
//!
//! A box is entered once in each row that it reaches into, in the cell of its left edge. The cells of a row lie side by side,
//! and so do their entries, so all that a box may meet in one row is one short range of entries. The endless grid is folded
//! onto a table whose size follows the number of entries, so empty space costs nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::entries::Columns;
use super::entry::EntryBlock;
use crate::collision::lanes::{LANES, greater, lesser};
use crate::geometry::{Bounds, Vec2};

/// Up to this many entries share one cell, since testing them all is quicker than finding their cells.
pub(super) const FEW: usize = 2 * LANES;
/// A row is this many times as tall as its boxes. Taller rows have fewer boxes twice, and longer ranges. It is no whole
/// number, since a tile whose edge lay on that of a row would be in both.
const ROW_HEIGHT: f32 = 4.9;
/// A column is this much of their width.
const COLUMN_WIDTH: f32 = 0.6;
/// Sparse entries count as up to this many pixels however small they are, so that large queries visit few cells.
const SPARSE_SIZE: f32 = 16.0;
/// How many cells there are each way from the origin. Beyond it, adding [`ROUNDER`] would not round.
const MAX_CELLS: f32 = 4_000_000.0;
/// Added to a number, it leaves that rounded in the low bits. Unlike a cast, this takes one vector instruction.
const ROUNDER: f32 = 12_582_912.0;

/// The sizes of a list's entries.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sizes {
    pub smallest: Vec2,
    pub mean: Vec2,
    pub largest: Vec2,
    /// Entries lie so far apart that cells need not be made for a smaller size than this.
    pub least: f32,
    /// They are so far out that cells for a smaller size could not be numbered.
    pub finest: f32,
}

/// The boxes of other lists that are going to search a grid.
#[derive(Clone, Copy, Default)]
pub(super) struct Searchers {
    pub count: usize,
    /// Of a typical one.
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// The greatest width: how far left of a region an entry that meets it can begin.
    pub reach: f32,
    cells_per_pixel: Vec2,
    /// How far along the table the next row begins.
    stride: u32,
    /// The length of the table, a power of two.
    pub cells: u32,
}

/// The cells that each of eight AABBs reaches into.
#[derive(Clone, Copy)]
pub(super) struct Spans<S: Simd> {
    /// The cell of its top-left corner.
    pub first: u32x8<S>,
    /// How many further columns.
    pub across: u32x8<S>,
    /// How many further rows.
    pub down: u32x8<S>,
}

impl Sizes {
    /// Of at least a block of entries.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, entries: Columns) -> Self {
        // The last block overlaps the one before, which does no harm.
        let last = entries.block(simd, entries.len() - LANES);
        let mut across = Tally::of(last.left, last.right);
        let mut down = Tally::of(last.top, last.bottom);
        let blocks = entries.len() / LANES;
        for index in 0..blocks {
            let block = entries.block(simd, index * LANES);
            across = across.and(Tally::of(block.left, block.right));
            down = down.and(Tally::of(block.top, block.bottom));
        }
        let first = Vec2::new(across.first.reduce_min(), down.first.reduce_min());
        let last = Vec2::new(across.last.reduce_max(), down.last.reduce_max());
        let spacing = ((last.x - first.x) * (last.y - first.y) / entries.len() as f32).sqrt();
        let finest = 4.0 * first.magnitude().max(last.magnitude()).max(1.0) / MAX_CELLS;
        Self {
            smallest: Vec2::new(across.smallest.reduce_min(), down.smallest.reduce_min()),
            mean: Vec2::new(across.sum.reduce_sum(), down.sum.reduce_sum()) / ((blocks + 1) * LANES) as f32,
            largest: Vec2::new(across.largest.reduce_max(), down.largest.reduce_max()),
            least: (spacing / 2.0).min(SPARSE_SIZE).max(finest),
            finest,
        }
    }
}

/// Where entries begin on one axis, and how long they are on it.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    first: f32x8<S>,
    last: f32x8<S>,
    smallest: f32x8<S>,
    largest: f32x8<S>,
    sum: f32x8<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn of(start: f32x8<S>, end: f32x8<S>) -> Self {
        let length = end - start;
        Self { first: start, last: start, smallest: length, largest: length, sum: length }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            first: lesser(self.first, other.first),
            last: greater(self.last, other.last),
            smallest: lesser(self.smallest, other.smallest),
            largest: greater(self.largest, other.largest),
            sum: self.sum + other.sum,
        }
    }
}

impl Layout {
    pub const ONE_CELL: Self = Self { reach: 0.0, cells_per_pixel: Vec2::ZERO, stride: 0, cells: 1 };

    pub fn new(count: usize, sizes: Sizes, searchers: Searchers) -> Self {
        let size = sizes.mean.max(searchers.size).map(|side| side.max(sizes.least));
        // With many searchers a larger table pays, since more of them find their cells empty.
        let cells = (count + (searchers.count / 2).min(64 * count)).next_power_of_two().max(64) as u32;
        Self {
            reach: sizes.largest.x.next_up(),
            cells_per_pixel: Vec2::new(size.x * COLUMN_WIDTH, size.y * ROW_HEIGHT).map(f32::recip),
            // The golden ratio spreads any run of rows evenly over the table.
            stride: (f64::from(cells) * 0.618_034) as u32 | 1,
            cells,
        }
    }

    /// For AABBs that are taken to begin `reach` further left.
    #[inline(always)]
    pub fn spans<S: Simd>(&self, block: &EntryBlock<S>, reach: f32) -> Spans<S> {
        let first_column = locate_lanes(block.left - reach, self.cells_per_pixel.x);
        let first_row = locate_lanes(block.top, self.cells_per_pixel.y);
        Spans {
            first: (first_row * self.stride + first_column) & (self.cells - 1),
            across: locate_lanes(block.right, self.cells_per_pixel.x) - first_column,
            down: locate_lanes(block.bottom, self.cells_per_pixel.y) - first_row,
        }
    }

    #[inline(always)]
    pub fn below<S: Simd>(&self, cells: u32x8<S>) -> u32x8<S> {
        (cells + self.stride) & (self.cells - 1)
    }

    /// Into how many pieces to cut a move, so that the AABB of each holds few entries that the move itself passes by.
    #[inline]
    pub fn pieces(&self, by: Vec2) -> usize {
        let cells = (by.x * self.cells_per_pixel.x / 8.0).abs().max((by.y * self.cells_per_pixel.y).abs());
        (cells as usize).min(self.cells as usize / 32).max(1)
    }

    /// Visits ranges of cells that hold all entries that meet the region, and whether each is below the region's first row.
    #[inline(always)]
    pub fn cells_around(&self, region: Bounds, mut visit: impl FnMut(Range<usize>, bool)) {
        let cells = self.cells as usize;
        let first_column = locate(region.min.x - self.reach, self.cells_per_pixel.x);
        let first_row = locate(region.min.y, self.cells_per_pixel.y);
        let mut columns = (locate(region.max.x, self.cells_per_pixel.x) - first_column) as usize + 1;
        let mut rows = (locate(region.max.y, self.cells_per_pixel.y) - first_row) as usize + 1;
        let mut row_start = first_row.wrapping_mul(self.stride).wrapping_add(first_column) as usize & (cells - 1);
        // A large region takes the whole table as one row. One loop serves both cases, so that `visit` is compiled once.
        if columns.saturating_mul(rows) >= cells {
            row_start = 0;
            columns = cells;
            rows = 1;
        }
        let mut row = 0;
        let mut stretch = row_start..row_start + columns;
        loop {
            visit(stretch.start..stretch.end.min(cells), row > 0);
            if stretch.end > cells {
                // The row wraps around the end of the table.
                stretch = 0..stretch.end - cells;
            } else if row + 1 < rows {
                row += 1;
                row_start = (row_start + self.stride as usize) & (cells - 1);
                stretch = row_start..row_start + columns;
            } else {
                return;
            }
        }
    }
}

/// A column or a row, from an arbitrary origin.
#[inline(always)]
fn locate(coordinate: f32, cells_per_pixel: f32) -> u32 {
    ((coordinate * cells_per_pixel).clamp(-MAX_CELLS, MAX_CELLS) + ROUNDER).to_bits()
}

#[inline(always)]
fn locate_lanes<S: Simd>(coordinates: f32x8<S>, cells_per_pixel: f32) -> u32x8<S> {
    let limit = f32x8::splat(coordinates.simd, MAX_CELLS);
    (lesser(greater(coordinates * cells_per_pixel, -limit), limit) + ROUNDER).bitcast()
}
