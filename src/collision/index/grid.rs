//! The cells of a loose grid for bounds of about one size.
//!
//! Each entry is stored once, in the cell of its top-left corner. The endless grid is folded onto a table whose size
//! follows the number of entries, so empty space costs nothing. The cells of a row lie side by side, and so do their
//! entries.

use std::ops::Range;

use crate::geometry::{Bounds, Vec2};

/// Up to this many entries, testing them all is quicker than finding their cells.
const FEW: usize = 24;
/// Sparse entries get cells of up to this many pixels however small they are, for the sake of larger searchers.
const ROOMY_CELL: f32 = 32.0;
/// How many cells there are each way from the origin. Beyond it, adding [`ROUNDER`] would not round.
const MOST_CELLS: f32 = 4_000_000.0;
/// Added to a number, it leaves that rounded in the low bits. Unlike a cast, this takes one vector instruction.
const ROUNDER: f32 = 12_582_912.0;

/// What has to be known of the entries to lay out their grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub count: usize,
    corners: Bounds,
    largest: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The greatest width and height: how far before a region the corner of an entry that meets it can lie.
    reach: Vec2,
    cells_per_pixel: Vec2,
    /// How far along the table the next row begins.
    stride: u32,
    /// Where its table begins among those of all grids, and its length, which is a power of two.
    first_cell: u32,
    cells: u32,
}

impl Survey {
    pub const EMPTY: Self = Self { count: 0, corners: Bounds::NOWHERE, largest: Vec2::ZERO };

    #[inline(always)]
    pub fn of(bounds: Bounds) -> Self {
        Self { count: 1, corners: Bounds { min: bounds.min, max: bounds.min }, largest: bounds.size() }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            corners: self.corners.union(other.corners),
            largest: self.largest.max(other.largest),
        }
    }
}

impl Grid {
    pub fn new(Survey { count, corners, largest }: Survey, first_cell: u32) -> Self {
        let spacing = (corners.size().x * corners.size().y / count as f32).sqrt().min(ROOMY_CELL);
        let finest = 2.0 * corners.min.magnitude().max(corners.max.magnitude()).max(1.0) / MOST_CELLS;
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

    /// Where in the tables an entry belongs.
    #[inline(always)]
    pub fn cell_of(&self, bounds: Bounds) -> u32 {
        self.first_cell + self.fold(self.locate(bounds.min))
    }

    /// Into how many pieces to cut a move, so that the bounds of each hold few entries that the move itself passes by.
    pub fn pieces(&self, by: Vec2) -> usize {
        let cells = (by.x * self.cells_per_pixel.x / 2.0).abs().max((by.y * self.cells_per_pixel.y).abs());
        ((cells / 1.5) as usize).min(self.cells as usize / 32).max(1)
    }

    /// Visits ranges of entries that hold, maybe more than once, all that meet the region. The entries of table cell `c`
    /// are `starts[c]..starts[c + 1]`.
    ///
    /// If the region is the entry `own` of this grid, those are left out that will find it themselves.
    #[inline(always)]
    pub fn ranges(&self, starts: &[u32], region: Bounds, own: Option<usize>, mut visit: impl FnMut(Range<usize>)) {
        let (starts, cells) = (&starts[self.first_cell as usize..][..=self.cells as usize], self.cells as usize);
        let reach = Vec2::new(self.reach.x, if own.is_some() { 0.0 } else { self.reach.y });
        let (first, last) = (self.locate(region.min - reach), self.locate(region.max));
        let (columns, rows) = ((last[0] - first[0]) as usize + 1, (last[1] - first[1]) as usize + 1);
        // One loop serves every case, so that `visit` is compiled once.
        let is_all = (columns + 8) * rows >= cells;
        let own = own.filter(|_| !is_all || cells == 1);
        let (mut cell, columns, mut rows) =
            if is_all { (0, cells, 1) } else { (self.fold(first) as usize, columns, rows) };
        let (mut from, mut to, mut after) = (cell, cell + columns, own.map_or(0, |own| own + 1));
        loop {
            let (start, end) = (starts[from] as usize, starts[to.min(cells)] as usize);
            // What comes before it in its own stretch of the table is passed over.
            visit(if (start..=end).contains(&after) { after } else { start }..end);
            if to > cells {
                (from, to) = (0, to - cells);
            } else if rows > 1 {
                cell = (cell + self.stride as usize) & (cells - 1);
                (from, to, rows, after) = (cell, cell + columns, rows - 1, 0);
            } else {
                return;
            }
        }
    }

    /// A column and a row, from an arbitrary origin.
    #[inline(always)]
    fn locate(&self, point: Vec2) -> [u32; 2] {
        let cell = Vec2::new(point.x * self.cells_per_pixel.x, point.y * self.cells_per_pixel.y);
        let cell = cell.max(Vec2::new(-MOST_CELLS, -MOST_CELLS)).min(Vec2::new(MOST_CELLS, MOST_CELLS));
        [(cell.x + ROUNDER).to_bits(), (cell.y + ROUNDER).to_bits()]
    }

    #[inline(always)]
    fn fold(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & (self.cells - 1)
    }
}
