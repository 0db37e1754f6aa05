//! A loose grid for boxes of about one size.
//!
//! Each box is stored once, in the cell of its top-left corner, by one counting sort. The endless grid is folded onto a
//! table whose size follows the number of boxes, so empty space costs nothing, and the cells of a row lie side by side.

use std::ops::Range;

use crate::geometry::{Bounds, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub bounds: Bounds,
    pub slot: u32,
}

/// In pixels. Smaller cells would only add rows for a search to cross.
const SMALLEST_CELL: f32 = 0.25;

/// Up to this many boxes, testing them all is quicker than finding their cells.
const FEW: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// In cell order.
    entries: Vec<Entry>,
    /// The boxes of table cell `c` are `entries[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    /// The greatest width and height: how far before a region the corner of a box that meets it can lie.
    reach: Vec2,
    cells_per_pixel: Vec2,
    /// How far along the table the next row begins.
    stride: u32,
}

impl Grid {
    pub fn rebuild(&mut self, entries: &[Entry]) {
        let largest = entries.iter().fold(Vec2::ZERO, |size, entry| size.zip(entry.bounds.size(), f32::max));
        self.reach = largest.map(f32::next_up);
        self.cells_per_pixel = largest.map(|side| side.max(largest.magnitude() / 8.0).max(SMALLEST_CELL).recip());
        let cells = (2 * entries.len()).next_power_of_two();
        // The golden ratio spreads any run of rows evenly over the table.
        self.stride = (cells as f64 * 0.618_034) as u32 | 1;

        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        for entry in entries {
            let cell = self.cell_of(entry);
            self.starts[cell] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.entries.resize(entries.len(), Entry::default());
        for entry in entries {
            let cell = self.cell_of(entry);
            self.starts[cell] -= 1;
            self.entries[self.starts[cell] as usize] = *entry;
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Into how many pieces to cut a move, so that the bounds of each hold few boxes that the move itself passes by.
    pub fn pieces(&self, by: Vec2) -> usize {
        let cells = by.zip(self.cells_per_pixel, |length, scale| length * scale).magnitude();
        ((cells / 4.0) as usize).min(self.entries.len() / FEW).max(1)
    }

    /// Visits once each box that meets the region.
    #[inline]
    pub fn search(&self, region: Bounds, mut visit: impl FnMut(u32)) {
        self.search_from_row(region, self.row(region.min.y - self.reach.y), |index| visit(self.entries[index].slot));
    }

    /// Visits once each two of its boxes that meet.
    pub fn pairs(&self, mut visit: impl FnMut(u32, u32)) {
        for (index, entry) in self.entries.iter().enumerate() {
            let row = self.row(entry.bounds.min.y);
            self.search_from_row(entry.bounds, row, |other_index| {
                let other = &self.entries[other_index];
                if (self.row(other.bounds.min.y), other_index) > (row, index) {
                    visit(entry.slot, other.slot);
                }
            });
        }
    }

    #[inline]
    fn search_from_row(&self, region: Bounds, first_row: i32, mut visit: impl FnMut(usize)) {
        let (first_column, last_row) = (self.column(region.min.x - self.reach.x), self.row(region.max.y));
        let columns = self.column(region.max.x).abs_diff(first_column) as usize + 1;
        let rows = last_row.abs_diff(first_row) as usize + 1;
        let meeting = |range: Range<usize>| range.filter(|&index| self.entries[index].bounds.meets(region));
        if self.entries.len() <= FEW || rows.saturating_mul(columns) >= self.entries.len() {
            return meeting(0..self.entries.len()).for_each(visit);
        }
        let cells = self.starts.len() - 1;
        for row in first_row..=last_row {
            let first = self.cell(first_column, row);
            let wrapped = (first + columns).saturating_sub(cells);
            for [from, to] in [[first, first + columns - wrapped], [0, wrapped]] {
                // Other rows fold onto the same cells, and this search may visit those too.
                meeting(self.starts[from] as usize..self.starts[to] as usize)
                    .filter(|&index| self.row(self.entries[index].bounds.min.y) == row)
                    .for_each(&mut visit);
            }
        }
    }

    fn column(&self, x: f32) -> i32 {
        (x * self.cells_per_pixel.x) as i32
    }

    fn row(&self, y: f32) -> i32 {
        (y * self.cells_per_pixel.y) as i32
    }

    fn cell(&self, column: i32, row: i32) -> usize {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32) as usize & (self.starts.len() - 2)
    }

    fn cell_of(&self, entry: &Entry) -> usize {
        self.cell(self.column(entry.bounds.min.x), self.row(entry.bounds.min.y))
    }
}
