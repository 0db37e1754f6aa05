//! What the editor asks about the last pass, to draw it and to advise on it.

use super::contact::TestedPair;
use super::sight::LineOfSight;
use super::{BoxId, CollisionManager, GroupId, Layers, Reason, TestedBox};
use crate::geometry::{Proximity, Vec2};

/// The line of sight of a contact.
pub(crate) struct SightTest {
    pub origin: Vec2,
    /// Where the line reaches the receiver.
    pub goal: Vec2,
    /// The box that stopped it, and where.
    pub stop: Option<(BoxId, Vec2)>,
}

impl<G> CollisionManager<G> {
    /// How two boxes lay to each other at a moment of the last pass, from 0 to 1.
    pub(crate) fn proximity(&self, from: BoxId, to: BoxId, fraction: f32) -> Option<Proximity> {
        self.world.tested_pair(from, to).ok().map(|pair| pair.proximity(fraction.into()))
    }

    /// The boxes whose turn was tested.
    pub(crate) fn swings(&self) -> impl Iterator<Item = TestedBox<'_>> {
        self.world.store.reposed().filter(TestedBox::turns)
    }

    /// `None` unless the attacker has `stopped_by`, and the two met.
    pub(crate) fn sight_test(&self, from: BoxId, to: BoxId) -> Option<SightTest> {
        let pair = self.world.tested_pair(from, to).ok().filter(|pair| !pair.from.stopped_by().is_empty())?;
        let line = LineOfSight::of(pair, self.world.meeting(pair)?)?;
        let point = |distance| line.segment.point(distance).narrow();
        let stop = match self.world.rules.block_reason(from, to) {
            Some(Reason::Obstructed { by }) => Some((by, point(line.stop_at(self.tested(by)?)?))),
            _ => None,
        };
        Some(SightTest { origin: point(0.0), goal: point(line.to_receiver), stop })
    }

    /// The box that would have been in the way of a contact, had the attacker had this `stopped_by` and this `origin`.
    pub(crate) fn obstacle_if(&self, from: BoxId, to: BoxId, layers: Layers, origin: Option<Vec2>) -> Option<BoxId> {
        let pair = self.world.tested_pair(from, to).ok()?;
        let mut body = pair.from.body.clone();
        body.props_mut().stopped_by = layers;
        body.props_mut().origin = origin;
        let supposed = TestedPair { from: TestedBox::new(from, &body, pair.from.form, pair.from.step), ..pair };
        let meets = |other| self.events().find(from, other).is_some_and(|event| event.is_contact());
        self.world.obstacle(supposed, self.world.meeting(pair)?, meets)
    }

    /// False if no box has `stopped_by`.
    pub(crate) fn has_lines_of_sight(&self) -> bool {
        self.world.rules.needs_screening()
    }

    /// Whether some attack is beaten or some target invulnerable.
    pub(crate) fn has_conditions(&self) -> bool {
        self.world.rules.memory.has_conditions()
    }

    /// Whether a box of its target has `invulnerable_for`.
    pub(crate) fn may_turn_invulnerable(&self, id: BoxId) -> bool {
        self.groups(id).is_some_and(|[_, target]| self.world.rules.may_turn_invulnerable(&target))
    }

    /// The first box of the actor that it is a part of.
    pub(crate) fn actor_of(&self, id: BoxId) -> Option<BoxId> {
        self.tested(id)?.body.props().actor
    }

    /// The box's attack and its target.
    pub(crate) fn groups(&self, id: BoxId) -> Option<[GroupId; 2]> {
        self.tested(id).map(|tested| [GroupId::attack(id, tested.body), GroupId::target(id, tested.body)])
    }
}
