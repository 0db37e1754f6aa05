//! Every shape as a convex core plus a radius, and the one routine that measures any two of them.
//!
//! [`Convex::separation`] gives a signed distance and its direction: by the separating axis test where the cores overlap,
//! and else by their nearest corner and edge. That distance is a convex function of a straight move, so Newton's method
//! (conservative advancement) finds the first touch of a sweep from it and never steps past one.

use arrayvec::ArrayVec;

use super::polygon::MAX_POINTS;
use super::{Bounds, DVec2};

/// A distance within this many pixels of zero is a touch. Rounding at the end of the range is 200 times smaller.
pub(super) const TOUCH: f64 = 1e-7;

/// Newton's method needs a few steps, or about 25 where a move only grazes a curve.
const MAX_STEPS: usize = 64;

/// All points within `radius` of a point, a segment or a convex polygon.
#[derive(Clone)]
pub(crate) struct Convex {
    pub(super) points: ArrayVec<DVec2, MAX_POINTS>,
    pub(super) radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The gap, or minus the depth of the overlap.
    pub distance: f64,
    /// The unit direction in which the second shape gets away from the first fastest.
    pub normal: DVec2,
}

/// A separation, with the places that it is measured between.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proximity {
    pub distance: f64,
    pub normal: DVec2,
    /// The nearest point of each shape, or the deepest when they overlap.
    pub ends: [DVec2; 2],
    /// The middle of the gap or of the overlap.
    pub middle: DVec2,
    /// How long a stretch of their outlines faces the other squarely; zero at a corner or a curve.
    pub width: f64,
}

impl Convex {
    #[inline]
    pub(super) fn new(points: impl IntoIterator<Item = DVec2>, radius: f32) -> Self {
        let mut convex = Self { points: ArrayVec::new(), radius: radius.into() };
        convex.points.extend(points.into_iter().take(MAX_POINTS));
        convex
    }

    pub fn point(at: DVec2) -> Self {
        Self::new([at], 0.0)
    }

    #[inline]
    pub fn moved(&self, by: DVec2) -> Self {
        let mut moved = Self { points: ArrayVec::new(), radius: self.radius };
        moved.points.extend(self.points.iter().map(|&point| point + by));
        moved
    }

    pub fn bounds(&self) -> Bounds {
        let [left, right] = self.extent(DVec2::new(1.0, 0.0));
        let [top, bottom] = self.extent(DVec2::new(0.0, 1.0));
        Bounds { min: DVec2::new(left, top).narrow(), max: DVec2::new(right, bottom).narrow() }
    }

    /// The mean of its core's corners, which is inside it.
    pub fn centre(&self) -> DVec2 {
        self.points.iter().fold(DVec2::ZERO, |sum, &point| sum + point) * (1.0 / self.points.len() as f64)
    }

    pub fn separation(&self, other: &Self) -> Separation {
        let overlap = self.axes().chain(other.axes()).map(|axis| self.separation_on(axis, other));
        let cores = match overlap.reduce(|best, next| if next.distance > best.distance { next } else { best }) {
            Some(shallowest) if shallowest.distance <= TOUCH => shallowest,
            _ => self.gap_between_cores(other),
        };
        let distance = cores.distance - self.radius - other.radius;
        Separation { distance: if distance.abs() <= TOUCH { 0.0 } else { distance }, ..cores }
    }

    /// How far `other` must move along the unit `direction` to lie wholly beyond it.
    pub fn depth_along(&self, direction: DVec2, other: &Self) -> f64 {
        self.extent(direction)[1] - other.extent(direction)[0]
    }

    pub fn proximity(&self, other: &Self) -> Proximity {
        let Separation { distance, normal } = self.separation(other);
        let mine = self.face(normal, normal);
        let theirs = other.face(-normal, normal);
        let from = mine[0].max(theirs[0]);
        let to = mine[1].min(theirs[1]);
        let at = |depth: f64| normal * depth + normal.perpendicular() * from.midpoint(to);
        let [my_back, my_front] = self.extent(normal);
        let [their_front, their_back] = other.extent(normal);
        let middle = at(my_back.max(their_front).midpoint(my_front.min(their_back)));
        Proximity { distance, normal, ends: [at(my_front), at(their_front)], middle, width: (to - from).max(0.0) }
    }

    /// The first part of the move, from 0 to 1, after which it is no further than `distance` from `other`.
    pub fn approach(&self, by: DVec2, other: &Self, distance: f64) -> Option<f64> {
        let mut fraction = 0.0;
        for _ in 0..MAX_STEPS {
            let now = self.moved(by * fraction).separation(other);
            let left = now.distance - distance;
            let speed = now.normal.dot(by);
            if left <= TOUCH {
                break;
            }
            if left - TOUCH > speed * (1.0 - fraction) {
                return None;
            }
            fraction = (fraction + left / speed).min(1.0);
        }
        Some(fraction)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let points = &self.points[..];
        (0..points.len()).map(|at| (points[at], points[if at + 1 == points.len() { 0 } else { at + 1 }]))
    }

    /// Unit directions of which one shows a gap between two cores, if there is any.
    pub(super) fn axes(&self) -> impl Iterator<Item = DVec2> {
        let directions = || self.edges().filter_map(|(start, end)| (end - start).unit());
        // A core without area has no edge across its ends.
        directions().map(DVec2::perpendicular).chain(directions().take(1))
    }

    /// The unit directions out of its straight sides, with repeats.
    pub fn normals(&self) -> impl Iterator<Item = DVec2> {
        self.axes().flat_map(|axis| [axis, -axis])
    }

    #[inline]
    pub(super) fn core_extent(&self, axis: DVec2) -> [f64; 2] {
        span(self.points.iter().map(|point| point.dot(axis)))
    }

    pub(super) fn extent(&self, axis: DVec2) -> [f64; 2] {
        let [low, high] = self.core_extent(axis);
        [low - self.radius, high + self.radius]
    }

    /// The stretch, across `normal`, of the corner or edge that lies furthest `towards`.
    pub fn face(&self, towards: DVec2, normal: DVec2) -> [f64; 2] {
        let [_, furthest] = self.core_extent(towards);
        let on_face = self.points.iter().filter(|point| point.dot(towards) >= furthest - 1e-4);
        span(on_face.map(|&point| normal.cross(point)))
    }

    /// Whether a straight side faces this way, and not just a corner or a curve.
    pub fn has_side(&self, normal: DVec2) -> bool {
        let [start, end] = self.face(normal, normal);
        start < end
    }

    fn separation_on(&self, axis: DVec2, other: &Self) -> Separation {
        let [my_low, my_high] = self.core_extent(axis);
        let [their_low, their_high] = other.core_extent(axis);
        let ahead = their_low - my_high;
        let behind = my_low - their_high;
        Separation { distance: ahead.max(behind), normal: if ahead >= behind { axis } else { -axis } }
    }

    /// For cores that do not overlap: the nearest two points are a corner of one and a point on an edge of the other.
    fn gap_between_cores(&self, other: &Self) -> Separation {
        let mut nearest = None;
        let mut distance = f64::INFINITY;
        for (edges, corners, is_reversed) in [(other, self, false), (self, other, true)] {
            for (start, end) in edges.edges() {
                let edge = Edge { start, end, along: (end - start).unit() };
                for &corner in &corners.points {
                    let gap = edge.distance_from(corner);
                    if gap < distance {
                        distance = gap;
                        nearest = Some((edge, corner, is_reversed));
                    }
                }
            }
        }
        let normal = |(edge, corner, is_reversed): (Edge, _, _)| {
            if is_reversed { -edge.direction_from(corner) } else { edge.direction_from(corner) }
        };
        Separation { distance, normal: nearest.map_or(DVec2::new(1.0, 0.0), normal) }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    start: DVec2,
    end: DVec2,
    /// Its unit direction, unless it has no length.
    along: Option<DVec2>,
}

/// A part of an edge.
enum Part {
    /// With the edge's direction.
    Side(DVec2),
    End(DVec2),
}

impl Edge {
    #[inline(always)]
    fn distance_from(self, point: DVec2) -> f64 {
        match self.nearest_part(point) {
            Part::Side(along) => along.cross(self.start - point).abs(),
            Part::End(corner) => (corner - point).length(),
        }
    }

    fn direction_from(self, point: DVec2) -> DVec2 {
        match self.nearest_part(point) {
            // The edge's own normal stays true however near the point is.
            Part::Side(along) => along.perpendicular() * along.cross(self.start - point).signum(),
            Part::End(corner) => (corner - point).unit().unwrap_or(DVec2::new(1.0, 0.0)),
        }
    }

    #[inline(always)]
    fn nearest_part(self, point: DVec2) -> Part {
        let whole = self.end - self.start;
        let progress = (point - self.start).dot(whole);
        let is_beside = progress > 0.0 && progress < whole.dot(whole);
        self.along
            .filter(|_| is_beside)
            .map_or(Part::End(if progress <= 0.0 { self.start } else { self.end }), Part::Side)
    }
}

/// No value is NaN, so comparing is enough, and it takes one instruction where `min` takes five.
#[inline(always)]
fn span(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [if value < low { value } else { low }, if value > high { value } else { high }]
    })
}
