//! What a replay needs of the manager for children, copies and spins.

use super::{ActorTransform, BoxId, CollisionManager, Error, PoseChange};
use crate::geometry::Vec2;

impl<G> CollisionManager<G> {
    /// How many boxes it has ever created.
    pub(crate) fn created(&self) -> usize {
        self.world.store.created as usize
    }

    /// About how many bytes the box's shape, names and data take.
    pub(crate) fn heap_bytes(&self, id: BoxId) -> usize {
        self.world.store.readable(id).map_or(0, |body| body.heap_bytes() + self.world.store.form(id.slot).heap_bytes())
    }

    /// Those of its name and its owner's.
    pub(crate) fn name_bytes(&self, id: BoxId) -> usize {
        self.name(id).map_or(0, str::len) + self.owner(id).ok().flatten().map_or(0, str::len)
    }

    /// For an actor's box that is not placed: how its actor was turned when it last was.
    pub(crate) fn last_stance(&self, id: BoxId) -> Option<ActorTransform> {
        self.world.store.alive(id).ok().filter(|body| !body.is_placed)?;
        self.world.store.form(id.slot).transform
    }

    /// Marks the box as spawned together with `first`.
    pub(crate) fn set_family(&mut self, id: BoxId, first: BoxId) -> Result<(), Error> {
        self.world.edit(id, |body| body.props_mut().family = Some(first))
    }

    /// Sets the name of the box that this one never hits.
    pub(crate) fn spare(&mut self, id: BoxId, source: Option<&str>) -> Result<(), Error> {
        self.world.edit(id, |body| body.props_mut().source = source.map(Into::into))
    }

    /// Swaps left and right in the box's shape and origin.
    pub(crate) fn mirror(&mut self, id: BoxId) -> Result<(), Error> {
        self.world.edit_form(id, |form| form.shape = form.shape.mirrored())?;
        self.world.edit(id, |body| {
            if let Some(origin) = body.props().origin {
                body.props_mut().origin = Some(origin.mirrored());
            }
        })
    }

    /// Has the next pass take the box to have spun by `degrees` about the `hinge`, unless its swing starts afresh.
    pub(crate) fn spin(&mut self, id: BoxId, degrees: f32, hinge: Vec2) -> Result<(), Error> {
        let store = &self.world.store;
        let now = store.alive_form(id)?.pose();
        let Some(before) = store.swing_start(id.slot).filter(|_| store.given_pose_change(id.slot).is_none()) else {
            return Ok(());
        };
        self.set_pose_change(id, PoseChange::of_spin(before, now, degrees, store.position(id.slot) - hinge))
    }
}
