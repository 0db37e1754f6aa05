//! The conditions of a contact. The pass and the explanations both ask here, so they cannot disagree.

#[cfg(feature = "cli")]
use super::Layers;
use super::body::Body;
use super::form::Form;
use super::{BoxId, PoseChange};
use crate::geometry::{Bounds, Convex, DVec2, Placed, Proximity, RigidMotion, Sweep, Swinging, Touching, Vec2};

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
    pub(super) form: &'a Form,
    pub(super) step: Move,
    /// It is taken to swing, to learn what it has missed by not doing so.
    is_supposed_to_swing: bool,
}

impl<'a> TestedBox<'a> {
    #[inline]
    pub(super) fn new(id: BoxId, body: &'a Body, form: &'a Form, step: Move) -> Self {
        Self { id, body, form, step, is_supposed_to_swing: false }
    }

    /// The box as it would be tested with `swing`, if it has turned without.
    pub fn if_it_swung(self) -> Option<Self> {
        let has_turned = self.form.pose_change.degrees != 0.0;
        (has_turned && !self.swings()).then_some(Self { is_supposed_to_swing: true, ..self })
    }

    #[inline]
    fn swings(&self) -> bool {
        self.body.props().swing || self.is_supposed_to_swing
    }

    /// Whether all of its way since the last tick is tested.
    #[inline]
    pub fn is_swept(&self) -> bool {
        self.body.swept || self.swings()
    }

    /// The part of its way that only a swing has.
    #[inline]
    fn swing(&self) -> PoseChange {
        if self.swings() { self.form.pose_change } else { PoseChange::default() }
    }

    /// Whether the way that is tested has more to it than a move.
    pub(super) fn is_reposed(&self) -> bool {
        !self.swing().is_none()
    }

    /// Whether a turn is part of the way that is tested.
    #[inline]
    pub fn turns(&self) -> bool {
        self.swing().degrees != 0.0
    }

    #[inline]
    pub fn placed(&self) -> Placed {
        self.form.placed(self.step.to)
    }

    /// Where its move began.
    pub fn start(&self) -> Vec2 {
        self.step.from + (self.form.offset - self.swing().shift)
    }

    pub fn end(&self) -> Vec2 {
        self.step.to + self.form.offset
    }

    #[cfg(feature = "cli")]
    pub fn dst(&self) -> Layers {
        self.body.masks.dst
    }

    /// How far its centre has gone on the way that is tested.
    #[inline]
    pub fn travel(&self) -> DVec2 {
        self.pivot_travel() + self.swing().shift.wide()
    }

    #[inline]
    fn pivot_travel(&self) -> DVec2 {
        self.step.to.wide() - self.step.from.wide()
    }

    /// The AABB around that whole way.
    pub fn path(&self) -> Bounds {
        if self.turns() { self.swinging().path() } else { self.placed().bounds().along(-self.travel().narrow()) }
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

    /// Where its actor's pivot is at a moment of the tick.
    pub(super) fn pivot_at(&self, fraction: f64) -> DVec2 {
        self.step.to.wide() + self.pivot_travel() * (fraction - 1.0)
    }

    pub fn centre_at(&self, fraction: f64) -> DVec2 {
        self.motion().centre_at(fraction)
    }

    pub fn angle_at(&self, fraction: f64) -> f32 {
        self.form.angle + self.swing().degrees * (fraction - 1.0) as f32
    }

    pub(super) fn convex_at(&self, fraction: f64) -> Convex {
        if self.turns() {
            self.swinging().at(fraction).shape
        } else {
            self.placed().convex().moved(self.travel() * (fraction - 1.0))
        }
    }

    pub(super) fn bounds_at(&self, fraction: f64) -> Bounds {
        if self.turns() {
            self.convex_at(fraction).bounds()
        } else {
            self.placed().bounds().moved((self.travel() * (fraction - 1.0)).narrow())
        }
    }

    /// An actor's pivot goes straight while its box turns. So does a spinner. Otherwise all of a box's move is part of its turn.
    fn motion(&self) -> RigidMotion {
        if let Some(arm) = self.swing().arm {
            return RigidMotion::about(self.end().wide(), self.travel(), arm.wide(), self.swing().degrees);
        }
        let goes_straight = self.form.transform.is_some() || !self.turns();
        let slide = if goes_straight { self.pivot_travel() } else { DVec2::ZERO };
        RigidMotion::new(self.end().wide(), slide, self.travel() - slide, self.swing().degrees)
    }

    fn swinging(&self) -> Swinging {
        Swinging { shape: self.placed().convex(), motion: self.motion() }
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
        self.from.body.spares(self.to.body)
    }

    #[inline]
    pub fn is_swept(&self) -> bool {
        self.from.is_swept() || self.to.is_swept()
    }

    /// The moment at which they begin to meet, if they meet or a sweep finds them.
    #[inline]
    pub fn meeting(&self, were_in_contact: impl FnOnce() -> bool) -> Option<f64> {
        let meet_now = self.from.placed().meets(&self.to.placed(), self.touching);
        let sweep = if self.is_swept() { self.sweep() } else { None };
        match sweep {
            Some(sweep) if meet_now || !(sweep.at_start && were_in_contact()) => Some(sweep.fraction),
            Some(_) if self.turns() => self.from.swinging().second_meeting(&self.to.swinging(), self.touching),
            _ => meet_now.then_some(1.0),
        }
    }

    /// For boxes that do not meet: the moment at which a sweep would have found them, having started apart.
    pub fn passed_through(&self) -> Option<f64> {
        self.sweep().filter(|sweep| !sweep.at_start).map(|sweep| sweep.fraction)
    }

    /// For boxes that do not meet: a box whose swing would have found them, and when.
    pub fn swung_through(&self, were_in_contact: bool) -> Option<(BoxId, f64)> {
        let from = self.from.if_it_swung();
        let to = self.to.if_it_swung();
        let alone = [from.map(|from| (from.id, Self { from, ..*self })), to.map(|to| (to.id, Self { to, ..*self }))];
        let together = from.zip(to).map(|(from, to)| (from.id, Self { from, to, ..*self }));
        alone
            .into_iter()
            .chain([together])
            .flatten()
            .find_map(|(id, pair)| Some((id, pair.meeting(|| were_in_contact)?)))
    }

    #[inline]
    fn turns(&self) -> bool {
        self.from.turns() || self.to.turns()
    }

    fn sweep(&self) -> Option<Sweep> {
        if self.turns() {
            return self.from.swinging().sweep(&self.to.swinging(), self.touching);
        }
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

    pub fn id(&self) -> BoxId {
        self.id
    }

    pub fn is_actors(&self) -> bool {
        self.form.transform.is_some()
    }

    pub fn stopped_by(&self) -> Layers {
        self.body.props().stopped_by
    }

    pub fn placed_at(&self, fraction: f64) -> Placed {
        Placed { at: self.centre_at(fraction).narrow(), angle: self.angle_at(fraction), ..self.placed() }
    }
}
