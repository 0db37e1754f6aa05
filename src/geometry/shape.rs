//! The four shapes.

use std::sync::Arc;

use super::error::check_length;
use super::{Bounds, GeometryError, Turn, Vec2, polygon};

/// The form of a box, around its position and before its angle turns it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Width and height.
    Rect(f32, f32),
    /// Radius.
    Circle(f32),
    /// Length and radius: all points within the radius of a horizontal segment of that length.
    Capsule(f32, f32),
    /// The 3 to 32 corners of a convex polygon, in either winding.
    Polygon(Arc<[Vec2]>),
}

impl Shape {
    /// The polygon with these corners.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Polygon(points.into_iter().map(Into::into).collect())
    }

    /// Width and height before it is turned.
    pub fn size(&self) -> Vec2 {
        match *self {
            Self::Rect(width, height) => Vec2::new(width, height),
            Self::Circle(radius) => Vec2::new(radius, radius) * 2.0,
            Self::Capsule(length, radius) => Vec2::new(length + 2.0 * radius, 2.0 * radius),
            Self::Polygon(ref points) => Bounds::around(points.iter().copied()).unwrap_or_default().size(),
        }
    }

    /// Its width and height at this angle, if it is then an upright rectangle.
    #[inline]
    pub(crate) fn upright_size(&self, angle: f32) -> Option<Vec2> {
        let Self::Rect(width, height) = *self else { return None };
        let lying = Turn::quarters(angle)? % 2 == 1;
        Some(if lying { Vec2::new(height, width) } else { Vec2::new(width, height) })
    }

    /// The largest shape of the same kind that fits this size.
    pub(crate) fn resized(&self, size: Vec2) -> Self {
        let radius = size.x.min(size.y) / 2.0;
        match self {
            Self::Rect(..) => Self::Rect(size.x, size.y),
            Self::Circle(_) => Self::Circle(radius),
            Self::Capsule(..) => Self::Capsule(size.x - 2.0 * radius, radius),
            Self::Polygon(points) => {
                let scale = size.zip(self.size(), |new, old| new / old);
                Self::polygon(points.iter().map(|point| point.zip(scale, |v, by| v * by)))
            }
        }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), GeometryError> {
        match *self {
            Self::Rect(width, height) => Self::check_size(Vec2::new(width, height)),
            Self::Circle(radius) => check_length("radius", radius),
            Self::Capsule(length, radius) => check_length("length", length).and(check_length("radius", radius)),
            Self::Polygon(ref points) => polygon::check(points),
        }
    }

    #[inline]
    pub(crate) fn check_size(size: Vec2) -> Result<(), GeometryError> {
        check_length("width", size.x).and(check_length("height", size.y))
    }
}
