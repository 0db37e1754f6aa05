//! The four shapes, and the numbers they may hold.

use std::fmt;
use std::sync::Arc;

use super::{Bounds, Vec2, polygon};

/// The greatest magnitude of a coordinate, size or angle. Up to here `f32` holds quarter pixels exactly.
pub const MAX_COORDINATE: f32 = 4_000_000.0;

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

    pub(crate) fn check(&self) -> Result<(), GeometryError> {
        match *self {
            Self::Rect(width, height) => Self::check_size(Vec2::new(width, height)),
            Self::Circle(radius) => check_length("radius", radius),
            Self::Capsule(length, radius) => check_length("length", length).and(check_length("radius", radius)),
            Self::Polygon(ref points) => polygon::check(points),
        }
    }

    pub(crate) fn check_size(size: Vec2) -> Result<(), GeometryError> {
        check_length("width", size.x).and(check_length("height", size.y))
    }
}

#[inline]
pub(crate) fn check_number(what: &'static str, value: f32) -> Result<(), GeometryError> {
    if value.abs() <= MAX_COORDINATE { Ok(()) } else { Err(GeometryError::OutOfRange { what, value: value.into() }) }
}

#[inline]
pub(crate) fn check_point(point: Vec2) -> Result<(), GeometryError> {
    check_number("x", point.x).and(check_number("y", point.y))
}

fn check_length(what: &'static str, value: f32) -> Result<(), GeometryError> {
    check_number(what, value)?;
    if value < 0.0 { Err(GeometryError::Negative { what, value }) } else { Ok(()) }
}

/// A number or a shape that a box cannot have.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GeometryError {
    /// Not finite, or past [`MAX_COORDINATE`].
    OutOfRange {
        /// Which number, such as "width".
        what: &'static str,
        /// The number.
        value: f64,
    },
    /// A size below zero.
    Negative {
        /// Which size, such as "radius".
        what: &'static str,
        /// The size.
        value: f32,
    },
    /// A number that must be above zero, and is not.
    NotPositive {
        /// Which number, such as "scale".
        what: &'static str,
        /// The number.
        value: f32,
    },
    /// A polygon with this many points, which is under 3 or over 32.
    PointCount(usize),
    /// A polygon whose points lie on one line.
    Flat,
    /// A polygon with a dent, or whose edges cross.
    NotConvex,
}

impl fmt::Display for GeometryError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::OutOfRange { what, value } => {
                write!(f, "{what} is {}, but must be a number from -4,000,000 to 4,000,000", value as f32)
            }
            Self::Negative { what, value } => write!(f, "{what} is {value}, but cannot be negative"),
            Self::NotPositive { what, value } => write!(f, "{what} is {value}, but must be above zero"),
            Self::PointCount(count) => write!(f, "a polygon has 3 to 32 points, not {count}"),
            Self::Flat => write!(f, "the polygon's points lie on one line; a line is a Capsule with radius 0"),
            Self::NotConvex => write!(f, "the polygon is not convex; list its points in order, or split it in two"),
        }
    }
}

impl std::error::Error for GeometryError {}
