//! What a replay needs of the manager to take up where a game was, and to repeat what the game's actors did.

use std::sync::Arc;

use super::{
    ActorTransform, BoxDef, BoxId, CollisionManager, Conditions, Error, Event, Events, HitHistory, Phase, PoseChange,
};
use crate::geometry::Vec2;

impl<G> CollisionManager<G> {
    /// Has the first pass sweep the box from this position.
    pub(crate) fn resume_move(&mut self, id: BoxId, from: Vec2) {
        self.world.store.arrive_from(id.slot, from);
        self.world.broad_phase.note_set(id.slot, &self.world.store);
    }

    /// Has the first pass take these pairs to have been in contact before it.
    pub(crate) fn resume_contacts(&mut self, pairs: impl Iterator<Item = (BoxId, BoxId)>) {
        let mut events: Vec<_> = pairs.map(|(from, to)| Event::new(from, to, Phase::Stay)).collect();
        events.sort_unstable_by_key(Event::order);
        events.dedup();
        self.world.last.events = Events(Arc::new(events));
    }

    pub(crate) fn resume_attack(&mut self, history: HitHistory) {
        self.world.rules.memory.restore(history);
    }

    pub(crate) fn resume_conditions(&mut self, conditions: Conditions) {
        self.world.rules.memory.restore_conditions(conditions);
    }

    /// Has the next passes block the box's contacts with the box of this name, as the game's filter did.
    pub(crate) fn refuse(&mut self, id: BoxId, receiver: &str, ticks: u32) -> Result<(), Error> {
        self.world.store.alive(id)?;
        let names = self.world.rules.refusals.entry(id).or_default();
        if ticks == 0 {
            names.remove(receiver);
        } else {
            names.insert(receiver.into(), ticks);
        }
        Ok(())
    }

    pub(crate) fn set_transform(&mut self, id: BoxId, transform: ActorTransform) -> Result<(), Error> {
        self.world.edit_form(id, |form| form.transform = Some(transform))
    }

    /// Has the next pass take the box to have come this way, whatever its last pose was.
    pub(crate) fn set_pose_change(&mut self, id: BoxId, change: PoseChange) -> Result<(), Error> {
        self.world.edit_form(id, |_| {})?;
        self.world.store.give_pose_change(id.slot, change);
        Ok(())
    }

    /// Enables the box as an actor does, without re-arming it.
    pub(crate) fn resume_box(&mut self, id: BoxId) -> Result<(), Error> {
        self.world.edit_without_rearming(id, |body| body.enabled = true)
    }

    pub(crate) fn set_placed(&mut self, id: BoxId, is_placed: bool) -> Result<(), Error> {
        self.world.edit(id, |body| body.is_placed = is_placed)
    }

    pub(crate) fn set_offset(&mut self, id: BoxId, offset: Vec2) -> Result<(), Error> {
        self.world.edit_form(id, |form| form.offset = offset)
    }

    /// The position without the offset.
    pub(crate) fn pivot(&self, id: BoxId) -> Result<Vec2, Error> {
        self.world.store.alive(id).map(|_| self.world.store.pivot(id.slot))
    }

    /// Changes fields of the box, other than its position, to values that are known to be valid.
    pub(crate) fn redefine(&mut self, id: BoxId, change: impl FnOnce(&mut BoxDef)) -> Result<(), Error> {
        let mut def = self.def(id)?;
        change(&mut def);
        self.world.redefine(id, def)
    }
}
