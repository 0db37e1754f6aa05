//! Where the cells of a grid lie: in plain rows, or with every other row or column shifted.

use super::collider::ColliderPart;
use super::figure::{Figure, Transform, upright};
use crate::app::import::notes::ImportNotes;
use crate::geometry::DVec2;

#[derive(Clone, Copy, Default)]
pub struct GridLayout {
    /// The bounds of one cell.
    pub cell: DVec2,
    pub stagger: Option<Stagger>,
}

/// Hexagons, or diamonds, that interlock.
#[derive(Clone, Copy)]
pub struct Stagger {
    /// Whether columns are shifted down, rather than rows to the right.
    pub shifts_columns: bool,
    /// Whether the even ones are shifted, rather than the odd ones.
    pub shifts_even: bool,
    /// The length of the two edges that lie along an axis. A diamond's is 0.
    pub side: f64,
}

impl Stagger {
    /// Turns a vector that was worked out for shifted rows into one for this layout, or back.
    fn oriented(self, vector: DVec2) -> DVec2 {
        if self.shifts_columns { DVec2::new(vector.y, vector.x) } else { vector }
    }

    /// How far the pointed end of a cell reaches into the next row. Tiled rounds it down to whole pixels.
    fn tip(self, cell: DVec2) -> f64 {
        ((self.oriented(cell).y - self.side) / 2.0).trunc()
    }
}

impl GridLayout {
    pub fn rectangular(cell: DVec2) -> Self {
        Self { cell, stagger: None }
    }

    /// The top-left corner of a cell's bounds.
    pub fn corner(self, column: i32, row: i32) -> DVec2 {
        let Some(stagger) = self.stagger else {
            return DVec2::new(f64::from(column) * self.cell.x, f64::from(row) * self.cell.y);
        };
        let place = stagger.oriented(DVec2::new(column.into(), row.into()));
        let is_even = place.y % 2.0 == 0.0;
        let shift = if is_even == stagger.shifts_even { 0.5 } else { 0.0 };
        let width = stagger.oriented(self.cell).x;
        stagger.oriented(DVec2::new((place.x + shift) * width, place.y * (stagger.tip(self.cell) + stagger.side)))
    }

    /// The size of a map of so many cells.
    pub fn extent(self, columns: u32, rows: u32) -> DVec2 {
        let Some(stagger) = self.stagger else {
            return DVec2::new(f64::from(columns) * self.cell.x, f64::from(rows) * self.cell.y);
        };
        let count = stagger.oriented(DVec2::new(columns.into(), rows.into()));
        let shift = if count.y > 1.0 { 0.5 } else { 0.0 };
        let width = stagger.oriented(self.cell).x;
        let tip = stagger.tip(self.cell);
        stagger.oriented(DVec2::new((count.x + shift) * width, count.y * (tip + stagger.side) + tip))
    }

    /// What fills a cell, measured from its corner.
    pub fn solid_parts(self) -> Vec<ColliderPart> {
        let Some(stagger) = self.stagger else { return vec![upright(DVec2::default(), self.cell).into()] };
        let size = stagger.oriented(self.cell);
        let tip = stagger.tip(self.cell);
        let corners = [
            (size.x / 2.0, 0.0),
            (size.x, tip),
            (size.x, size.y - tip),
            (size.x / 2.0, size.y),
            (0.0, size.y - tip),
            (0.0, tip),
        ];
        let outline = Figure::Polygon(corners.map(|(x, y)| stagger.oriented(DVec2::new(x, y))).into());
        let pieces = outline.place(Transform::shift(DVec2::default()), "", &mut ImportNotes::default());
        pieces.into_iter().map(ColliderPart::from).collect()
    }
}
