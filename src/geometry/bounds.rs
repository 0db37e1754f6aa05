//! Axis-aligned bounding boxes (AABBs): upright rectangles given by their edges.

use super::{DVec2, Vec2};

/// An upright rectangle, edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

/// A side of an upright rectangle, as seen from a point.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    /// The unit direction out of the rectangle.
    pub normal: Vec2,
    /// How far inside the side the point is.
    pub depth: f64,
    pub nearest_point: Vec2,
}

/// Whether two segments of one axis share a point. Every test of upright rectangles is this, once for each axis.
#[inline]
pub(super) fn segments_meet<T: PartialOrd>([a_start, a_end]: [T; 2], [b_start, b_end]: [T; 2]) -> bool {
    (a_start <= b_end) & (b_start <= a_end)
}

impl Bounds {
    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point in the middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The rectangle between two opposite corners, in any order.
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.zip(b, f32::min), max: a.zip(b, f32::max) }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        segments_meet([self.min.x, self.max.x], [other.min.x, other.max.x])
            & segments_meet([self.min.y, self.max.y], [other.min.y, other.max.y])
    }

    #[cfg(feature = "cli")]
    pub(crate) fn holds(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|v| v - margin), max: self.max.map(|v| v + margin) }
    }

    /// Grown by more than rounding can have cost it, for a search that must miss nothing.
    pub(crate) fn padded(self) -> Self {
        self.grown(1e-4 + 4.0 * f32::EPSILON * self.min.magnitude().max(self.max.magnitude()))
    }

    /// All that it covers while it moves by `by`.
    pub(crate) fn along(self, by: Vec2) -> Self {
        self.union(self.moved(by)).padded()
    }

    /// The free space between the two on each axis; negative where they overlap on it.
    pub(crate) fn gaps(self, other: Self) -> Vec2 {
        (other.min - self.max).zip(self.min - other.max, f32::max)
    }

    /// For a point in it or on it, the nearest side, if each other side is further by more than the margin.
    pub(crate) fn clearly_nearest_side(self, point: DVec2, margin: f64) -> Option<Side> {
        let before = point - self.min.wide();
        let after = self.max.wide() - point;
        let Vec2 { x, y } = point.narrow();
        let sides = [
            Side { normal: Vec2::new(-1.0, 0.0), depth: before.x, nearest_point: Vec2::new(self.min.x, y) },
            Side { normal: Vec2::new(1.0, 0.0), depth: after.x, nearest_point: Vec2::new(self.max.x, y) },
            Side { normal: Vec2::new(0.0, -1.0), depth: before.y, nearest_point: Vec2::new(x, self.min.y) },
            Side { normal: Vec2::new(0.0, 1.0), depth: after.y, nearest_point: Vec2::new(x, self.max.y) },
        ];
        let least = before.x.min(after.x).min(before.y).min(after.y);
        let mut near = sides.into_iter().filter(|side| side.depth <= least + margin);
        near.next().filter(|_| near.next().is_none())
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}
