//! Convex polygons as lists of points.

use super::{GeometryError, Vec2, check_point};

pub(crate) const MOST_POINTS: usize = 32;

/// A dent this shallow, in pixels, is the rounding of a point that was meant to lie on an edge.
const DENT: f64 = 0.01;

pub(super) fn check(points: &[Vec2]) -> Result<(), GeometryError> {
    if !(3..=MOST_POINTS).contains(&points.len()) {
        return Err(GeometryError::PointCount(points.len()));
    }
    points.iter().try_for_each(|&point| check_point(point))?;
    // How far any point lies to the left, and to the right, of any edge.
    let (mut left, mut right) = (0.0_f64, 0.0_f64);
    for (start, end) in points.iter().zip(points.iter().cycle().skip(1)) {
        let Some(along) = (end.wide() - start.wide()).unit() else { continue };
        for side in points.iter().map(|point| along.cross(point.wide() - start.wide())) {
            (left, right) = (left.max(-side), right.max(side));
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

/// The corners of the smallest convex polygon around the points, clockwise on screen (Andrew's monotone chain).
pub(crate) fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while let [.., a, b] = chain[..]
                && (b.wide() - a.wide()).cross(point.wide() - b.wide()) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}

/// The part of one convex outline that lies within another (Sutherland and Hodgman's clipping).
pub(crate) fn overlap(mut inner: Vec<Vec2>, outer: &[Vec2]) -> Vec<Vec2> {
    let outer = convex_hull(outer.to_vec());
    if outer.len() < 3 {
        return Vec::new();
    }
    for (start, end) in outer.iter().zip(outer.iter().cycle().skip(1)) {
        let depth = |point: Vec2| (end.wide() - start.wide()).cross(point.wide() - start.wide());
        let clip = |(&from, &to): (&Vec2, &Vec2)| {
            let (from_depth, to_depth) = (depth(from), depth(to));
            let crossing = || from + (to - from) * (from_depth / (from_depth - to_depth)) as f32;
            (from_depth >= 0.0).then_some(from).into_iter().chain((from_depth * to_depth < 0.0).then(crossing))
        };
        inner = inner.iter().zip(inner.iter().cycle().skip(1)).flat_map(clip).collect();
    }
    inner
}
