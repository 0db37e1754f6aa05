//! The numbers that a shape may hold, and why one is refused.

use std::fmt;

use super::Vec2;

/// The greatest magnitude of a coordinate, size or angle. Up to here `f32` holds quarter pixels exactly.
pub const MAX_COORDINATE: f32 = 4_000_000.0;

#[inline]
pub(crate) fn check_number(what: &'static str, value: f32) -> Result<(), GeometryError> {
    if value.abs() <= MAX_COORDINATE { Ok(()) } else { Err(GeometryError::OutOfRange { what, value: value.into() }) }
}

#[inline(always)]
pub(crate) fn is_in_range(point: Vec2) -> bool {
    // Without their signs, floats are ordered as their bits are, with NaN above all.
    let magnitude = |value: f32| value.to_bits() << 1;
    magnitude(point.x) <= magnitude(MAX_COORDINATE) && magnitude(point.y) <= magnitude(MAX_COORDINATE)
}

#[inline]
pub(crate) fn check_point(point: Vec2) -> Result<(), GeometryError> {
    check_number("x", point.x).and(check_number("y", point.y))
}

#[inline]
pub(super) fn check_length(what: &'static str, value: f32) -> Result<(), GeometryError> {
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
