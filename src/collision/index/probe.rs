//! What a query looks for.

use crate::collision::BoxId;
use crate::collision::layers::Masks;
use crate::geometry::{Bounds, Vec2};

/// Bounds on a move, which look for boxes whose layers might meet these.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Probe {
    pub bounds: Bounds,
    pub by: Vec2,
    pub masks: Masks,
}

/// A box that a probe may meet. It may have been destroyed, unless it is certain.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Found {
    pub id: BoxId,
    /// Its bounds, if it is known to be just that rectangle, in play and with layers that meet the probe's.
    pub certain: Option<Bounds>,
}

/// The strip that a probe passes over, a little too wide so that rounding loses nothing.
pub(super) struct Path {
    pub around: Bounds,
    middle: Vec2,
    /// At right angles to the move, and how far the strip reaches each way in its units.
    across: Vec2,
    reach: f32,
}

impl Probe {
    /// Bounds that hold this part of the move.
    #[inline(always)]
    pub(super) fn between(self, from: f32, to: f32) -> Bounds {
        let slack = 4.0 * f32::EPSILON * self.by.magnitude();
        self.bounds.moved(self.by * from).union(self.bounds.moved(self.by * to)).grown(slack).padded()
    }

    #[inline(always)]
    pub(super) fn path(self) -> Path {
        let (around, across) = (self.between(0.0, 1.0), Vec2::new(-self.by.y, self.by.x));
        let slack = 1e-3 + 32.0 * f32::EPSILON * around.min.magnitude().max(around.max.magnitude());
        let reach = across.map(f32::abs).dot(self.bounds.grown(slack).size() * 0.5);
        Path { around, middle: self.bounds.center(), across, reach }
    }
}

impl Path {
    #[inline(always)]
    pub fn may_meet(&self, bounds: Bounds) -> bool {
        let reach = self.reach + self.across.map(f32::abs).dot(bounds.size() * 0.5001);
        self.around.meets(bounds) & (self.across.dot(bounds.center() - self.middle).abs() <= reach)
    }
}
