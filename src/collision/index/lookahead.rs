//! How much room to give a moving box.
//!
//! More room makes searches rarer, but makes more links to be tested on every tick. The two costs are kept in balance.

use crate::geometry::{Bounds, Vec2};

/// For how many ticks of its present move a box gets room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookahead(f32);

impl Default for Lookahead {
    fn default() -> Self {
        Self(3.0)
    }
}

impl Lookahead {
    const MOST: f32 = 32.0;
    /// Searching for a box costs about as much as keeping this many links for a tick.
    const COST_OF_A_SEARCH: f32 = 24.0;
    /// A move of more than this many times its size is taken for a jump, which says nothing of the next.
    const LONGEST_STRIDE: f32 = 4.0;

    #[inline(always)]
    pub fn room(self, bounds: Bounds, step: Vec2) -> Bounds {
        let speed = step.magnitude();
        let ticks = if speed > Self::LONGEST_STRIDE * bounds.size().magnitude() { 0.0 } else { self.0 };
        // The margin allows for a curve.
        bounds.union(bounds.moved(step * ticks)).grown(speed * ticks / 32.0)
    }

    /// Corrected by how the last rooms did: how many needless links each made, and for how many ticks they held.
    pub fn balanced(self, needless: f32, held: u32) -> Self {
        let factor = (Self::COST_OF_A_SEARCH / (needless * self.0).max(1.0)).cbrt().clamp(0.25, 2.0);
        Self((self.0 * factor).min(1.25 * held as f32).clamp(1.0, Self::MOST))
    }
}
