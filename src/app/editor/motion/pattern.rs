//! Where duplicates go: in a row, a grid or a ring.

use crate::geometry::{Bounds, Transform, Vec2};

/// Each count includes the original.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// A row is a grid of one row. `gap` is between the bounds of neighbours.
    Grid { columns: u32, rows: u32, gap: Vec2 },
    /// Its middle is `radius` to the left of the original's. With `turns`, each faces outwards as the original does.
    Ring { count: u32, radius: f32, turns: bool },
}

impl Pattern {
    pub const GRID: Self = Self::Grid { columns: 5, rows: 1, gap: Vec2::new(8.0, 8.0) };
    pub const RING: Self = Self::Ring { count: 8, radius: 64.0, turns: true };
    /// How many boxes and actors one pattern may add.
    pub const MAX_ITEMS: u64 = 100_000;

    pub fn duplicates(self) -> u64 {
        match self {
            Self::Grid { columns, rows, .. } => u64::from(columns) * u64::from(rows),
            Self::Ring { count, .. } => count.into(),
        }
        .saturating_sub(1)
    }

    /// From an original with these bounds to each duplicate.
    pub fn transforms(self, bounds: Bounds) -> impl Iterator<Item = Transform> {
        (1..=self.duplicates()).map(move |index| match self {
            Self::Grid { columns, gap, .. } => {
                let cell = Vec2::new((index % u64::from(columns)) as f32, (index / u64::from(columns)) as f32);
                Transform::new(cell.zip(bounds.size() + gap, |cell, pitch| cell * pitch), 0.0)
            }
            Self::Ring { count, radius, turns } => {
                let middle = bounds.center() - Vec2::new(radius, 0.0);
                let turned =
                    Transform::new(middle, 360.0 * index as f32 / count as f32).then(Transform::new(-middle, 0.0));
                if turns { turned } else { Transform::new(turned.point(bounds.center()) - bounds.center(), 0.0) }
            }
        })
    }
}
