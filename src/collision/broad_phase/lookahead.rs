//! How fat the bounds of a moving box are.
//!
//! Fatter bounds make refits rarer, but cache more pairs to be tested on every pass. The two costs are kept in balance.

use crate::geometry::{Bounds, Vec2};

/// How many ticks of its present move a box's fat bounds hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookahead(f32);

impl Default for Lookahead {
    fn default() -> Self {
        Self(3.0)
    }
}

impl Lookahead {
    const MAX_TICKS: f32 = 32.0;
    /// Searching for one box costs about as much as testing this many cached pairs.
    const SEARCH_COST: f32 = 24.0;
    /// A move of more than this many times the box's size is taken for a jump, which says nothing of the next move.
    const MAX_STEP: f32 = 4.0;

    #[inline(always)]
    pub fn fat_bounds(self, aabb: Bounds, step: Vec2) -> Bounds {
        let speed = step.magnitude();
        let ticks = if speed > Self::MAX_STEP * aabb.size().magnitude() { 0.0 } else { self.0 };
        // The margin allows for a curve.
        aabb.union(aabb.moved(step * ticks)).grown(speed * ticks / 32.0)
    }

    /// Corrected by how the last fat bounds did: the `false_pairs` for each box and pass, and how many `passes` they held.
    pub fn balanced(self, false_pairs: f32, passes: u32) -> Self {
        let factor = (Self::SEARCH_COST / (false_pairs * self.0).max(1.0)).cbrt().clamp(0.25, 2.0);
        Self((self.0 * factor).min(1.25 * passes as f32).clamp(1.0, Self::MAX_TICKS))
    }
}
