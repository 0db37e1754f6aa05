//! A shape at a position and an angle.

use std::sync::LazyLock;

use super::{Bounds, Convex, DVec2, GeometryError, Shape, Turn, Vec2, check_number, check_point};

/// A shape at a position and an angle: what a box is to geometry, and what a query asks with.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// The form.
    pub shape: Shape,
    /// The centre; for a polygon, the point that its corners are measured from.
    pub at: Vec2,
    /// Degrees clockwise on screen, about `at`.
    pub angle: f32,
}

impl Placed {
    /// The shape at this position, not turned.
    pub fn new(shape: Shape, at: impl Into<Vec2>) -> Self {
        Self { shape, at: at.into(), angle: 0.0 }
    }

    /// A shape without size. Its cast is a ray.
    pub fn point(at: impl Into<Vec2>) -> Self {
        Self::new(Shape::Rect(0.0, 0.0), at)
    }

    /// The same at this angle, in degrees clockwise.
    #[must_use]
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Bounds {
        self.upright().unwrap_or_else(|| self.convex().bounds())
    }

    /// The corners of its outline, in order. Curves are cut into short straight pieces.
    pub fn outline(&self) -> Vec<Vec2> {
        self.coarse_outline(1)
    }

    /// With pieces that are `stride` times as long, which is a power of two up to 16.
    pub(crate) fn coarse_outline(&self, stride: usize) -> Vec<Vec2> {
        // Of 32 pieces: a radius of 100 pixels is then off by an eighth of one.
        static HALF_CIRCLE: LazyLock<[Turn; 33]> =
            LazyLock::new(|| std::array::from_fn(|piece| Turn::degrees(piece as f32 * 180.0 / 32.0)));
        let core = self.convex();
        let ends = match core.points[..] {
            [center] => [center, center],
            [left, right] => [right, left],
            _ => return core.points.iter().map(|point| point.narrow()).collect(),
        };
        let top = Turn::degrees(self.angle).apply(DVec2::new(0.0, -core.radius));
        let arc = |center: DVec2, start: DVec2| {
            HALF_CIRCLE.iter().step_by(stride).map(move |turn| (center + turn.apply(start)).narrow())
        };
        let mut points: Vec<_> = arc(ends[0], top).chain(arc(ends[1], -top)).collect();
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        points
    }

    pub(crate) fn check(&self) -> Result<(), GeometryError> {
        check_point(self.at)?;
        check_number("angle", self.angle)?;
        self.shape.check()
    }

    /// For a shape that was valid before it was scaled: rounding may since have dented a polygon, which does no harm.
    pub(crate) fn check_range(&self) -> Result<(), GeometryError> {
        match self.check() {
            Err(error @ GeometryError::OutOfRange { .. }) => Err(error),
            _ => Ok(()),
        }
    }

    /// Its AABB, if it is exactly that: a rectangle at a quarter turn.
    #[inline]
    pub(crate) fn upright(&self) -> Option<Bounds> {
        let half = self.shape.upright_size(self.angle)? * 0.5;
        Some(Bounds { min: self.at - half, max: self.at + half })
    }

    pub(crate) fn convex(&self) -> Convex {
        if let Some(edges) = self.upright() {
            return Convex::new(edges.corners().map(Vec2::wide), 0.0);
        }
        let turn = Turn::degrees(self.angle);
        let place = |local: Vec2| self.at.wide() + turn.apply(local.wide());
        match self.shape {
            Shape::Rect(width, height) => {
                let half = Vec2::new(width, height) * 0.5;
                Convex::new(Bounds { min: -half, max: half }.corners().map(place), 0.0)
            }
            Shape::Circle(radius) => Convex::new([self.at.wide()], radius),
            Shape::Capsule(length, radius) => {
                Convex::new([-0.5, 0.5].map(|end| place(Vec2::new(end * length, 0.0))), radius)
            }
            Shape::Polygon(ref points) => Convex::new(points.iter().copied().map(place), 0.0),
        }
    }
}
