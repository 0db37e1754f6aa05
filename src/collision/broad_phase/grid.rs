//! The cells of a loose grid for AABBs of about one size.
//!
//! Each entry is stored once, in the cell of its top-left corner. The endless grid is folded onto a table whose size
//! follows the number of entries, so empty space costs nothing. The cells of a row lie side by side, and so do their
//! entries.

use std::ops::Range;

use crate::geometry::{Bounds, Vec2};

/// Up to this many entries, testing them all is quicker than finding their cells.
const FEW: usize = 24;
/// Sparse entries get cells of up to this many pixels however small they are, so that large queries visit few cells.
const SPARSE_CELL: f32 = 32.0;
/// How many cells there are each way from the origin. Beyond it, adding [`ROUNDER`] would not round.
const MAX_CELLS: f32 = 4_000_000.0;
/// Added to a number, it leaves that rounded in the low bits. Unlike a cast, this takes one vector instruction.
const ROUNDER: f32 = 12_582_912.0;

/// What has to be known of the entries to lay out their grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridStats {
    pub count: usize,
    /// Around their top-left corners.
    corners: Bounds,
    largest: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LooseGrid {
    /// The greatest width and height: how far before a region the corner of an entry that meets it can lie.
    reach: Vec2,
    cells_per_pixel: Vec2,
    /// How far along the table the next row begins.
    stride: u32,
    /// Where its table begins among those of all grids.
    first_cell: u32,
    /// The length of its table, a power of two.
    cells: u32,
}

impl GridStats {
    pub const EMPTY: Self = Self { count: 0, corners: Bounds::NOWHERE, largest: Vec2::ZERO };

    #[inline(always)]
    pub fn of(aabb: Bounds) -> Self {
        Self { count: 1, corners: Bounds { min: aabb.min, max: aabb.min }, largest: aabb.size() }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            corners: self.corners.union(other.corners),
            largest: self.largest.max(other.largest),
        }
    }
}

impl LooseGrid {
    pub fn new(GridStats { count, corners, largest }: GridStats, first_cell: u32) -> Self {
        let spacing = (corners.size().x * corners.size().y / count as f32).sqrt().min(SPARSE_CELL);
        let finest = 2.0 * corners.min.magnitude().max(corners.max.magnitude()).max(1.0) / MAX_CELLS;
        let least = (largest.magnitude() / 8.0).max(spacing).max(finest);
        let cells = if count <= FEW { 1 } else { (count + count / 4).next_power_of_two().max(64) as u32 };
        Self {
            reach: largest.map(f32::next_up),
            cells_per_pixel: Vec2::new(largest.x / 2.0, largest.y).map(|side| side.max(least).recip()),
            // The golden ratio spreads any run of rows evenly over the table.
            stride: (f64::from(cells) * 0.618_034) as u32 | 1,
            first_cell,
            cells,
        }
    }

    pub fn table(&self) -> Range<usize> {
        self.first_cell as usize..(self.first_cell + self.cells) as usize
    }

    /// The cell that an entry belongs in, counted through the tables of all grids.
    #[inline(always)]
    pub fn cell_of(&self, aabb: Bounds) -> u32 {
        self.first_cell + self.fold(self.locate(aabb.min))
    }

    /// Into how many pieces to cut a move, so that the AABB of each holds few entries that the move itself passes by.
    pub fn pieces(&self, by: Vec2) -> usize {
        let cells = (by.x * self.cells_per_pixel.x / 2.0).abs().max((by.y * self.cells_per_pixel.y).abs());
        ((cells / 1.5) as usize).min(self.cells as usize / 32).max(1)
    }

    /// Visits ranges of entries that hold, maybe more than once, all that meet the region. The entries of table cell `c`
    /// are `starts[c]..starts[c + 1]`.
    ///
    /// If the region is this grid's own entry number `own`, entries that will find it in their own turn are left out.
    #[inline(always)]
    pub fn ranges(&self, starts: &[u32], region: Bounds, own: Option<usize>, mut visit: impl FnMut(Range<usize>)) {
        let cells = self.cells as usize;
        let starts = &starts[self.first_cell as usize..][..=cells];
        let reach = Vec2::new(self.reach.x, if own.is_some() { 0.0 } else { self.reach.y });
        let [first_column, first_row] = self.locate(region.min - reach);
        let [last_column, last_row] = self.locate(region.max);
        let mut columns = (last_column - first_column) as usize + 1;
        let mut rows = (last_row - first_row) as usize + 1;
        let mut row_start = self.fold([first_column, first_row]) as usize;
        // A large region takes the whole table as one row. One loop serves both cases, so that `visit` is compiled once.
        let takes_all = (columns + 8) * rows >= cells;
        if takes_all {
            row_start = 0;
            columns = cells;
            rows = 1;
        }
        let mut after_own = own.filter(|_| !takes_all || cells == 1).map_or(0, |own| own + 1);
        let mut from = row_start;
        let mut to = row_start + columns;
        loop {
            let start = starts[from] as usize;
            let end = starts[to.min(cells)] as usize;
            // In its own stretch of the table, an entry skips itself and those before it.
            visit(if (start..=end).contains(&after_own) { after_own } else { start }..end);
            if to > cells {
                // The row wraps around the end of the table.
                from = 0;
                to -= cells;
            } else if rows > 1 {
                row_start = (row_start + self.stride as usize) & (cells - 1);
                from = row_start;
                to = row_start + columns;
                rows -= 1;
                after_own = 0;
            } else {
                return;
            }
        }
    }

    /// A column and a row, from an arbitrary origin.
    #[inline(always)]
    fn locate(&self, point: Vec2) -> [u32; 2] {
        let cell = Vec2::new(point.x * self.cells_per_pixel.x, point.y * self.cells_per_pixel.y);
        let cell = cell.max(Vec2::new(-MAX_CELLS, -MAX_CELLS)).min(Vec2::new(MAX_CELLS, MAX_CELLS));
        [(cell.x + ROUNDER).to_bits(), (cell.y + ROUNDER).to_bits()]
    }

    #[inline(always)]
    fn fold(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.cells - 1)
    }
}
