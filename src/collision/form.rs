//! A box's shape, and how that lies around the point that moves. An animated box changes it on most ticks.

use super::{ActorTransform, Pose, PoseChange};
use crate::geometry::{Placed, Shape, Vec2};

#[derive(Debug)]
pub(super) struct Form {
    pub shape: Shape,
    pub angle: f32,
    /// From the point that moves to the centre. It is zero but for an actor's box, which moves with the actor's pivot.
    pub offset: Vec2,
    /// `Some` for an actor's box, and for a box of a recording that stands for one.
    pub transform: Option<ActorTransform>,
    /// What the last pass found, whether or not the box swings.
    pub pose_change: PoseChange,
}

impl Clone for Form {
    /// A derived one would take each `Option` apart.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { shape: self.shape.clone(), ..*self }
    }
}

impl Form {
    #[inline]
    pub fn new(shape: Shape, angle: f32) -> Self {
        Self { shape, angle, offset: Vec2::ZERO, transform: None, pose_change: PoseChange::default() }
    }

    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { offset: self.offset, angle: self.angle, transform: self.transform }
    }

    #[inline]
    pub fn placed(&self, pivot: Vec2) -> Placed {
        Placed { shape: self.shape.clone(), at: pivot + self.offset, angle: self.angle }
    }

    /// About how many bytes it holds on the heap, as if it shared none.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        if let Shape::Polygon(points) = &self.shape { 16 + size_of_val(&points[..]) } else { 0 }
    }
}
