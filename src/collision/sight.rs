//! Lines of sight: whether a box on one of an attacker's `stopped_by` layers stands between its origin and its receiver.

use std::cell::LazyCell;

use super::broad_phase::AabbCast;
use super::contact::TestedPair;
use super::layers::Masks;
use super::world::World;
use super::{BoxId, GroupId, Layers, TestedBox};
use crate::geometry::{Bounds, DVec2, Segment, Turn, slop};

/// From an attack's origin to the nearest point that it shares with its receiver.
pub(crate) struct LineOfSight {
    pub segment: Segment,
    /// How far along it the receiver begins.
    pub to_receiver: f64,
    fraction: f64,
    /// An actor may stand partly inside a wall, and still strike out of it.
    starts_in_actor: bool,
}

impl LineOfSight {
    /// With the boxes where they are at `fraction`. `None` if it has no length.
    pub(super) fn of(pair: TestedPair, fraction: f64) -> Option<Self> {
        let origin = pair.from.origin(fraction);
        let receiver = pair.to.convex_at(fraction);
        let segment = Segment::between(origin, pair.from.convex_at(fraction).nearest_shared_point(&receiver, origin))?;
        let to_receiver = segment.through(&receiver).map_or(segment.length, |[enter, _]| enter);
        Some(Self { segment, to_receiver, fraction, starts_in_actor: pair.from.form.transform.is_some() })
    }

    /// How far along it the box stops it, if that is before the receiver.
    pub fn stop_at(&self, obstacle: TestedBox) -> Option<f64> {
        let shape = obstacle.convex_at(self.fraction);
        let [enter, leave] = self.segment.through(&shape)?;
        let slop = slop(self.segment.start.narrow().magnitude());
        let only_leaves = leave <= slop;
        let holds_actor = || self.starts_in_actor && shape.contains(self.segment.start);
        (enter < self.to_receiver - slop && !only_leaves && !holds_actor()).then_some(enter)
    }
}

impl TestedBox<'_> {
    /// Where its attack comes from, for a contact at this moment of the tick.
    pub fn origin(&self, fraction: f64) -> DVec2 {
        let given = self.body.props().origin;
        let Some(transform) = self.form.transform else {
            let moment = if self.is_swept() { 0.0 } else { fraction };
            let turned = |origin| Turn::degrees(self.angle_at(moment)).apply(origin);
            return self.centre_at(moment) + given.map_or(DVec2::ZERO, |origin| turned(origin.wide()));
        };
        let pivot = self.pivot_at(fraction);
        let level_with_centre = || {
            let down = Turn::degrees(transform.angle).apply(DVec2::new(0.0, 1.0));
            down * down.dot(self.centre_at(fraction) - pivot)
        };
        pivot + given.map_or_else(level_with_centre, |origin| transform.apply(origin))
    }
}

impl World {
    /// During a pass, the first box in the way of a contact. `attack_meets` tells whether the attack is in contact with a box.
    pub fn obstacle(
        &self,
        pair: TestedPair,
        fraction: f64,
        mut attack_meets: impl FnMut(BoxId) -> bool,
    ) -> Option<BoxId> {
        let layers = pair.from.body.props().stopped_by;
        // Most contacts have no box anywhere near the line, and then need not work it out.
        let line = LazyCell::new(|| LineOfSight::of(pair, fraction));
        let mut first: Option<(f64, BoxId)> = None;
        self.broad_phase.query_tested(&self.store, around_line(pair, fraction, layers), &mut |slot| {
            if let Some(other) = self.store.tested(slot).filter(|other| may_obstruct(pair, other, layers))
                && let Some(distance) = line.as_ref().and_then(|line| line.stop_at(other))
                && first.is_none_or(|first| (distance, other.id) < first)
                && (!is_of_one_target(other, pair.to) || attack_meets(other.id))
            {
                first = Some((distance, other.id));
            }
        });
        first.map(|(_, id)| id)
    }
}

/// A cast that covers the line, wherever in the overlap of the two AABBs it ends.
fn around_line(pair: TestedPair, fraction: f64, layers: Layers) -> AabbCast {
    let [attacker, receiver] = [pair.from, pair.to].map(|tested| tested.bounds_at(fraction));
    let aabb = Bounds::between(attacker.min.max(receiver.min), attacker.max.min(receiver.max)).grown(0.01).padded();
    let by = pair.from.origin(fraction).narrow() - aabb.center();
    AabbCast { aabb, by, masks: Masks { src: Layers::NONE, dst: layers } }
}

fn may_obstruct(pair: TestedPair, other: &TestedBox, layers: Layers) -> bool {
    let is_third = other.id != pair.from.id && other.id != pair.to.id;
    is_third && other.body.in_play() && other.body.masks.src.intersects(layers) && !pair.from.body.spares(other.body)
}

fn is_of_one_target(one: TestedBox, other: TestedBox) -> bool {
    GroupId::target(one.id, one.body) == GroupId::target(other.id, other.body)
}
