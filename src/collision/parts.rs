//! What an actor needs of the manager. Its boxes are *parts*: they move with a pivot, and a frame poses them around it.

use std::sync::Arc;

use super::block::flag;
use super::{ActorTransform, BoxDef, BoxId, CollisionManager, Data, Error};
use crate::geometry::{Placed, Vec2};

impl<G> CollisionManager<G> {
    /// Creates boxes whose attack and target names are their own, and which are one target where they name none.
    pub(crate) fn create_parts(&mut self, defs: impl Iterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let ids = defs.map(|def| self.create_box(def)).collect::<Result<Vec<_>, _>>()?;
        for &id in &ids {
            self.world.edit(id, |body| body.props_mut().actor = Some(ids[0]))?;
        }
        Ok(ids)
    }

    #[inline]
    pub(crate) fn set_pivot(&mut self, id: BoxId, pivot: Vec2, teleports: bool) -> Result<(), Error> {
        if !teleports && self.world.try_move_fast(id, pivot, 0) {
            Ok(())
        } else {
            self.world.set_pivot(id, pivot, teleports)
        }
    }

    /// Has the box not swing from its last pose into the one that it has on the next pass.
    pub(crate) fn start_swing_afresh(&mut self, id: BoxId) {
        self.world.store.start_swing_afresh(id.slot);
    }

    /// Notes an actor's speed on its first box, so that peers who differ in it have different hashes.
    pub(crate) fn set_actor_speed(&mut self, id: BoxId, speed: f32) -> Result<(), Error> {
        let speed = (speed != 1.0).then_some(speed);
        if self.world.store.alive(id)?.props().actor_speed == speed {
            return Ok(());
        }
        self.world.edit(id, |body| body.props_mut().actor_speed = speed)
    }

    /// The same for its stun.
    pub(crate) fn set_actor_stun(&mut self, id: BoxId, stun: Option<[u32; 3]>) -> Result<(), Error> {
        self.world.edit(id, |body| body.props_mut().actor_stun = stun)
    }

    /// Places the box relative to its pivot, which is no move, and gives it data.
    #[inline]
    pub(crate) fn set_pose(
        &mut self,
        id: BoxId,
        placed: Placed,
        transform: ActorTransform,
        data: Option<&Arc<Data>>,
    ) -> Result<(), Error> {
        let form = self.world.store.alive_form(id)?;
        let has_pose = form.offset == placed.at && form.angle == placed.angle && form.transform == Some(transform);
        if !(has_pose && form.shape == placed.shape) {
            self.world.edit_form(id, |form| {
                form.shape = placed.shape;
                form.offset = placed.at;
                form.angle = placed.angle;
                form.transform = Some(transform);
            })?;
        }
        let body = self.world.store.body(id.slot);
        if body.is_placed && body.data.as_ref().map(Arc::as_ptr) == data.map(Arc::as_ptr) {
            return Ok(());
        }
        self.world.edit_without_rearming(id, |body| {
            body.is_placed = true;
            body.data = data.cloned();
        })
    }

    /// Takes the box out of play, as a frame does that leaves it out.
    #[inline]
    pub(crate) fn unplace(&mut self, id: BoxId) -> Result<(), Error> {
        self.world.store.check_alive(id)?;
        if self.world.store.has_any(id.slot, flag::UNPLACED) {
            return Ok(());
        }
        self.world.edit_without_rearming(id, |body| body.is_placed = false)
    }
}
