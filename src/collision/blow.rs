//! A hit as a fight sees it.

use super::{BoxKind, CollisionManager, Data, Event, GroupId, TestedBox};
use crate::geometry::Vec2;

/// A hit of the last pass that is no clash, and has no `Push` or `Other` box on either side.
#[derive(Clone, Copy)]
pub(crate) struct Blow<'a> {
    attacker: TestedBox<'a>,
    pub is_guarded: bool,
}

impl<'a> Blow<'a> {
    /// The attacking box's, as the pass saw it.
    pub fn data(self) -> &'a Data {
        self.attacker.body.data()
    }

    /// 1 to the right and -1 to the left: the way its actor faces, or else along its move, or else away from its centre.
    /// `None` if none of those tells.
    pub fn direction(self, victim: Vec2) -> Option<f32> {
        let TestedBox { body, step, .. } = self.attacker;
        let facing =
            self.attacker.form.transform.filter(|_| body.props().actor.is_some()).map_or(0.0, |stance| stance.scale);
        let ways = [facing, step.to.x - step.from.x, victim.x - self.attacker.end().x];
        ways.into_iter().find(|&way| way != 0.0).map(f32::signum)
    }
}

impl<G> CollisionManager<G> {
    pub(crate) fn blow(&self, hit: Event) -> Option<Blow<'_>> {
        let from = self.tested(hit.from()).filter(|_| hit.is_hit())?;
        let to = self.tested(hit.to())?;
        let is_clash = from.body.props().clash.is_some()
            && to.body.props().clash.is_some()
            && GroupId::attack(from.id, from.body) != GroupId::attack(to.id, to.body);
        let is_harmless = is_clash || from.body.kind().is_harmless() || to.body.kind().is_harmless();
        (!is_harmless).then(|| Blow { attacker: from, is_guarded: to.body.kind() == BoxKind::Guard })
    }

    /// The data of a box as the last pass saw it.
    pub(crate) fn tested_data(&self, id: super::BoxId) -> Option<&Data> {
        Some(self.tested(id)?.body.data())
    }

    /// Whether the event is a blow that a `Guard` box has taken.
    #[cfg(feature = "cli")]
    pub(crate) fn is_guarded(&self, event: Event) -> bool {
        self.blow(event).is_some_and(|blow| blow.is_guarded)
    }
}
