//! What a query asks of the broad phase, and what it gets back.

use crate::collision::BoxId;
use crate::collision::layers::Masks;
use crate::geometry::{Bounds, Vec2};

/// An AABB that moves `by` some way, or by zero, and looks for boxes whose layers may match its own.
#[derive(Clone, Copy)]
pub(in crate::collision) struct AabbCast {
    pub aabb: Bounds,
    pub by: Vec2,
    pub masks: Masks,
}

/// A box that a cast may meet. Without an `exact_aabb`, it may even have been destroyed.
#[derive(Clone, Copy)]
pub(in crate::collision) struct QueryCandidate {
    pub id: BoxId,
    /// Set if the box is known to be just this rectangle, in play, and on layers that match the cast's.
    pub exact_aabb: Option<Bounds>,
}

/// The strip that a cast passes over, a little too wide so that rounding loses nothing.
pub(super) struct CastStrip {
    pub aabb: Bounds,
    /// A point on the strip's centre line.
    middle: Vec2,
    /// At right angles to the move, and as long.
    across: Vec2,
    /// Half the strip's width, times the length of `across`.
    half_width: f32,
}

impl AabbCast {
    /// The AABB around the part of the move between two fractions.
    #[inline(always)]
    pub(super) fn between(self, from: f32, to: f32) -> Bounds {
        let slack = 4.0 * f32::EPSILON * self.by.magnitude();
        self.aabb.moved(self.by * from).union(self.aabb.moved(self.by * to)).grown(slack).padded()
    }

    #[inline(always)]
    pub(super) fn strip(self) -> CastStrip {
        let aabb = self.between(0.0, 1.0);
        let across = Vec2::new(-self.by.y, self.by.x);
        let slack = 1e-3 + 32.0 * f32::EPSILON * aabb.min.magnitude().max(aabb.max.magnitude());
        let half_width = across.map(f32::abs).dot(self.aabb.grown(slack).size() * 0.5);
        CastStrip { aabb, middle: self.aabb.center(), across, half_width }
    }
}

impl CastStrip {
    #[inline(always)]
    pub fn may_meet(&self, aabb: Bounds) -> bool {
        let reach = self.half_width + self.across.map(f32::abs).dot(aabb.size() * 0.5001);
        self.aabb.meets(aabb) & (self.across.dot(aabb.center() - self.middle).abs() <= reach)
    }
}
