//! What an actor needs of the manager. Its boxes are *parts*: they move with a pivot, and a frame poses them around it.

use super::{BoxDef, BoxId, CollisionManager, Data, Error};
use crate::geometry::{Placed, Vec2};

impl<G> CollisionManager<G> {
    /// Creates boxes whose attack and target names are their own, and which are one target where they name none.
    pub(crate) fn create_parts(&mut self, defs: impl Iterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let ids = defs.map(|def| self.create_box(def)).collect::<Result<Vec<_>, _>>()?;
        ids.iter().try_for_each(|&id| self.world.edit(id, |body| body.traits_mut().actor = ids.first().copied()))?;
        Ok(ids)
    }

    pub(crate) fn set_pivot(&mut self, id: BoxId, pivot: Vec2, teleports: bool) -> Result<(), Error> {
        self.world.set_pivot(id, pivot, teleports)
    }

    /// Places the box relative to its pivot, which is no move. `None` takes it out of play.
    pub(crate) fn set_pose(&mut self, id: BoxId, pose: Option<(Placed, &Data)>) -> Result<(), Error> {
        let body = self.world.store.alive(id)?;
        match pose {
            None if body.is_placed => self.world.edit(id, |body| body.is_placed = false),
            Some((placed, data))
                if !body.is_placed || body.placed(Vec2::ZERO) != placed || body.traits().data != *data =>
            {
                self.world.edit(id, |body| {
                    (body.shape, body.offset, body.angle, body.is_placed) =
                        (placed.shape, placed.at, placed.angle, true);
                    if body.traits().data != *data {
                        body.traits_mut().data = data.clone();
                    }
                })
            }
            _ => Ok(()),
        }
    }
}
