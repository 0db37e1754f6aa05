//! Whether and when two shapes meet: exactly for upright rectangles, and through their convex cores for the rest.

use super::convex::TOUCH;
use super::{Bounds, DVec2, Placed, Shape};

/// Whether shapes that share only their outlines meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touching {
    Hits,
    Misses,
}

impl Touching {
    pub fn hits_if(hits: bool) -> Self {
        if hits { Self::Hits } else { Self::Misses }
    }

    #[inline]
    pub fn admits(self, distance: f64) -> bool {
        distance < 0.0 || (distance == 0.0 && self == Self::Hits)
    }

    #[inline]
    pub fn admits_overlap(self, a: Bounds, b: Bounds) -> bool {
        let gaps = a.gaps(b);
        self.admits(gaps.x.max(gaps.y).into())
    }
}

/// Two shapes met during a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sweep {
    /// When they began to, from 0 to 1.
    pub fraction: f64,
    /// They met before moving at all.
    pub at_start: bool,
}

impl Placed {
    #[inline]
    pub(crate) fn meets(&self, other: &Self, touching: Touching) -> bool {
        match (self.upright(), other.upright()) {
            (Some(a), Some(b)) => touching.admits_overlap(a, b),
            _ => self.clearly_meets(other).unwrap_or_else(|| touching.admits(self.distance(other))),
        }
    }

    /// A short cut for circles and upright rectangles, which leaves whatever nearly touches to the full measure.
    #[inline]
    fn clearly_meets(&self, other: &Self) -> Option<bool> {
        let rounded = |placed: &Self| match placed.shape {
            Shape::Circle(radius) => Some((Bounds { min: placed.at, max: placed.at }, f64::from(radius))),
            _ => placed.upright().map(|bounds| (bounds, 0.0)),
        };
        let (a, own_radius) = rounded(self)?;
        let (b, other_radius) = rounded(other)?;
        let before = b.min.wide() - a.max.wide();
        let after = a.min.wide() - b.max.wide();
        let gap = DVec2::new(before.x.max(after.x).max(0.0), before.y.max(after.y).max(0.0));
        let distance = gap.length() - own_radius - other_radius;
        (distance.abs() > 100.0 * TOUCH).then_some(distance < 0.0)
    }

    /// The gap between the two, or minus the depth of their overlap.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        match (self.upright(), other.upright()) {
            (Some(a), Some(b)) => {
                let gaps = a.gaps(b).wide();
                if gaps.x > 0.0 && gaps.y > 0.0 { gaps.length() } else { gaps.x.max(gaps.y) }
            }
            _ => self.convex().separation(&other.convex()).distance,
        }
    }

    /// Whether it met `other` while moving by `by` to where it is now.
    pub(crate) fn sweep(&self, by: DVec2, other: &Self, touching: Touching) -> Option<Sweep> {
        if let (Some(a), Some(b)) = (self.upright(), other.upright()) {
            return sweep_upright(a, by, b, touching);
        }
        let start = self.convex().moved(-by);
        let other = other.convex();
        if touching.admits(start.separation(&other).distance) {
            return Some(Sweep { fraction: 0.0, at_start: true });
        }
        if touching == Touching::Misses {
            start.approach(by, &other, -2.0 * TOUCH)?;
        }
        // Rounded, so that two touches at the same moment tie however the search came to each.
        let fraction = (start.approach(by, &other, 0.0)? * 1e6).round() / 1e6;
        Some(Sweep { fraction, at_start: false })
    }
}

/// The slab test: two AABBs meet while they do on both axes. Each moment is one division, so equal moments compare equal.
pub(crate) fn sweep_upright(a: Bounds, by: DVec2, b: Bounds, touching: Touching) -> Option<Sweep> {
    // They meet on an axis once `a` has gone between `near` and `far` on it.
    let near = b.min.wide() - a.max.wide() + by;
    let far = b.max.wide() - a.min.wide() + by;
    let mut enter = f64::NEG_INFINITY;
    let mut leave = f64::INFINITY;
    for (near, far, by) in [(near.x, far.x, by.x), (near.y, far.y, by.y)] {
        if by != 0.0 {
            let first = near / by;
            let second = far / by;
            enter = enter.max(first.min(second));
            leave = leave.min(first.max(second));
        } else if !touching.admits(near.max(-far)) {
            return None;
        }
    }
    let met = touching.admits(enter - leave) && touching.admits(enter - 1.0) && touching.admits(-leave);
    met.then(|| Sweep { fraction: enter.max(0.0) + 0.0, at_start: touching.admits(enter) })
}
