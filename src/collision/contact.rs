//! The conditions of a contact. The pass and the explanations both ask here, so they cannot disagree.

use super::BoxId;
#[cfg(feature = "cli")]
use super::Layers;
use super::body::Body;
use crate::geometry::{Bounds, Convex, DVec2, Placed, Proximity, Sweep, Touching, Vec2};

/// A move within one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    pub from: Vec2,
    pub to: Vec2,
}

impl Move {
    pub fn none(at: Vec2) -> Self {
        Self { from: at, to: at }
    }
}

/// A box as a pass sees it.
#[derive(Clone, Copy)]
pub(crate) struct TestedBox<'a> {
    pub(super) id: BoxId,
    pub(super) body: &'a Body,
    pub(super) step: Move,
}

impl TestedBox<'_> {
    #[inline]
    pub fn placed(&self) -> Placed {
        self.body.placed(self.step.to)
    }

    /// Where its move began.
    pub fn start(&self) -> Vec2 {
        self.step.from + self.body.offset
    }

    pub fn end(&self) -> Vec2 {
        self.step.to + self.body.offset
    }

    #[cfg(feature = "cli")]
    pub fn dst(&self) -> Layers {
        self.body.masks.dst
    }

    #[inline]
    pub fn travel(&self) -> DVec2 {
        self.step.to.wide() - self.step.from.wide()
    }

    /// The AABB around its whole move.
    pub fn path(&self) -> Bounds {
        self.placed().bounds().along(self.step.from - self.step.to)
    }

    pub fn is_destroyed(&self) -> bool {
        self.body.destroyed
    }

    pub fn is_enabled(&self) -> bool {
        self.body.enabled
    }

    pub fn is_placed(&self) -> bool {
        self.body.is_placed
    }

    /// Whether the box is anywhere at all, so that it can be measured.
    pub fn has_place(&self) -> bool {
        self.body.is_placed && !self.body.destroyed
    }

    pub(super) fn convex_at(&self, fraction: f64) -> Convex {
        self.placed().convex().moved(self.travel() * (fraction - 1.0))
    }
}

/// An attacker and a receiver on one tick.
#[derive(Clone, Copy)]
pub(super) struct TestedPair<'a> {
    pub from: TestedBox<'a>,
    pub to: TestedBox<'a>,
    pub touching: Touching,
}

impl TestedPair<'_> {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    #[inline]
    pub fn layers_match(&self) -> bool {
        self.from.body.masks.hits(self.to.body.masks)
    }

    #[inline]
    pub fn same_owner(&self) -> bool {
        self.from.body.has_owner_of(self.to.body)
    }

    #[inline]
    pub fn is_swept(&self) -> bool {
        self.from.body.swept || self.to.body.swept
    }

    /// The moment at which they begin to meet, if they meet or a sweep finds them.
    #[inline]
    pub fn meeting(&self, were_in_contact: impl FnOnce() -> bool) -> Option<f64> {
        let meet_now = self.from.placed().meets(&self.to.placed(), self.touching);
        let sweep = if self.is_swept() { self.sweep() } else { None };
        match sweep {
            Some(sweep) if meet_now || !(sweep.at_start && were_in_contact()) => Some(sweep.fraction),
            _ => meet_now.then_some(1.0),
        }
    }

    /// For boxes that do not meet: the moment at which a sweep would have found them, having started apart.
    pub fn passed_through(&self) -> Option<f64> {
        self.sweep().filter(|sweep| !sweep.at_start).map(|sweep| sweep.fraction)
    }

    fn sweep(&self) -> Option<Sweep> {
        let relative = self.from.travel() - self.to.travel();
        if relative == DVec2::ZERO {
            return None;
        }
        self.from.placed().sweep(relative, &self.to.placed(), self.touching)
    }

    /// How the two lie to each other at a moment of the tick.
    pub fn proximity(&self, fraction: f64) -> Proximity {
        self.from.convex_at(fraction).proximity(&self.to.convex_at(fraction))
    }
}

#[cfg(feature = "editor")]
impl TestedBox<'_> {
    pub fn src(&self) -> Layers {
        self.body.masks.src
    }

    pub fn is_swept(&self) -> bool {
        self.body.swept
    }
}
