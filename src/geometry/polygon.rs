//! Whether a list of points is a convex polygon.

use super::{GeometryError, Vec2, check_point};

pub(crate) const MAX_POINTS: usize = 32;

/// A dent this shallow, in pixels, is the rounding of a point that was meant to lie on an edge.
const DENT: f64 = 0.01;

pub(super) fn check(points: &[Vec2]) -> Result<(), GeometryError> {
    if !(3..=MAX_POINTS).contains(&points.len()) {
        return Err(GeometryError::PointCount(points.len()));
    }
    for &point in points {
        check_point(point)?;
    }
    // How far any point lies to the left, and to the right, of any edge.
    let mut left = 0.0_f64;
    let mut right = 0.0_f64;
    for (start, end) in points.iter().zip(points.iter().cycle().skip(1)) {
        let Some(along) = (end.wide() - start.wide()).unit() else { continue };
        for side in points.iter().map(|point| along.cross(point.wide() - start.wide())) {
            left = left.max(-side);
            right = right.max(side);
        }
    }
    if left.max(right) < 1e-9 {
        Err(GeometryError::Flat)
    } else if left.min(right) > DENT.min(left.max(right) / 100.0) {
        Err(GeometryError::NotConvex)
    } else {
        Ok(())
    }
}
