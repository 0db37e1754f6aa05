//! What the index keeps of a box, so that a move need not read its body.

use super::census::Census;
use crate::collision::body::Body;
use crate::collision::store::Move;
use crate::geometry::{Bounds, Placed, Shape, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    /// What it may move within, and still be found where it is indexed. Nowhere, unless it is cruising.
    pub room: Bounds,
    /// Of its size, if it is centred.
    half: Vec2,
    pub rank: u32,
    fit: Fit,
    slides: bool,
    pub grade: Grade,
    pub is_stray: bool,
}

/// What is left to test of a link whose bounds overlap: as much as the later grade of its two boxes says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::collision) enum Grade {
    /// Nothing. It is a hit.
    #[default]
    Plain,
    /// It is a contact, and the hit rules may have a say.
    Ruled,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fit {
    /// It is its bounds.
    Exact,
    /// Its bounds lie evenly around its position.
    Centred,
    Other,
    OutOfPlay,
}

impl Profile {
    pub const VACANT: Self = Self {
        room: Bounds::NOWHERE,
        half: Vec2::ZERO,
        rank: 0,
        fit: Fit::OutOfPlay,
        slides: false,
        grade: Grade::Other,
        is_stray: false,
    };

    pub fn renew(&mut self, body: &Body, census: &Census) {
        let around_origin = Placed::new(body.shape.clone(), Vec2::ZERO).angle(body.angle);
        (self.slides, self.room) = (census.slides(body), Bounds::NOWHERE);
        self.fit = match body.shape {
            _ if !body.in_play() => Fit::OutOfPlay,
            _ if body.offset != Vec2::ZERO => Fit::Other,
            Shape::Polygon(_) => Fit::Other,
            _ if around_origin.upright().is_some() && !self.slides => Fit::Exact,
            _ => Fit::Centred,
        };
        if matches!(self.fit, Fit::Exact | Fit::Centred) {
            self.half = around_origin.bounds().max;
        }
        self.grade = match body.repeat() {
            _ if self.fit != Fit::Exact || body.traits().owner.is_some() => Grade::Other,
            Some(_) => Grade::Ruled,
            None => Grade::Plain,
        };
    }

    #[inline]
    pub fn is_in_play(&self) -> bool {
        self.fit != Fit::OutOfPlay
    }

    /// Bounds that hold all that a contact on this step may depend on.
    #[inline(always)]
    pub fn bounds<'a>(&self, step: Move, body: impl FnOnce() -> &'a Body) -> Bounds {
        let centred = Bounds { min: step.to - self.half, max: step.to + self.half };
        if self.fit == Fit::Exact {
            return centred;
        }
        let at_end = match self.fit {
            Fit::OutOfPlay => return Bounds::NOWHERE,
            Fit::Other => body().placed(step.to).bounds(),
            _ => centred,
        };
        if self.slides { at_end.along(step.from - step.to) } else { at_end.padded() }
    }
}
