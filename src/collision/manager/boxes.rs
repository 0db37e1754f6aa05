//! Reading and setting one box.

use super::CollisionManager;
use crate::collision::block::flag;
use crate::collision::{BoxDef, BoxId, Data, Error, GroupId, Layers};
use crate::geometry::{Placed, Shape, Vec2, check_number};

impl<G> CollisionManager<G> {
    /// Everything about the box, as it is now.
    pub fn def(&self, id: BoxId) -> Result<BoxDef, Error> {
        Ok(self.world.store.alive(id)?.def(self.world.store.form(id.slot), self.world.store.position(id.slot)))
    }

    /// Sets everything about the box at once, as each setter would. It keeps its id, contacts and callback.
    pub fn set_def(&mut self, id: BoxId, def: BoxDef) -> Result<(), Error> {
        def.check()?;
        self.set_position(id, def.at)?;
        self.world.redefine(id, def)
    }

    /// The box's centre.
    pub fn position(&self, id: BoxId) -> Result<Vec2, Error> {
        self.world.store.alive(id).map(|_| self.world.store.position(id.slot))
    }

    /// Moves the box's centre. A sweep tests the straight way from where the last pass saw it.
    #[inline]
    pub fn set_position(&mut self, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error> {
        let at = at.into();
        if self.world.try_move_fast(id, at, flag::HAS_OFFSET) { Ok(()) } else { self.world.set_centre(id, at, false) }
    }

    /// Puts the box's centre somewhere else, without a sweep of the way there.
    #[inline]
    pub fn teleport(&mut self, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error> {
        let at = at.into();
        if self.world.try_teleport_fast(id, at, flag::HAS_OFFSET) {
            Ok(())
        } else {
            self.world.set_centre(id, at, true)
        }
    }

    /// The box's width and height, before its angle turns it.
    pub fn size(&self, id: BoxId) -> Result<Vec2, Error> {
        self.shape(id).map(Shape::size)
    }

    /// Resizes the box about its centre. A circle or a capsule becomes the largest that fits.
    pub fn set_size(&mut self, id: BoxId, size: impl Into<Vec2>) -> Result<(), Error> {
        self.world.set_size(id, size.into())
    }

    /// The box's shape.
    pub fn shape(&self, id: BoxId) -> Result<&Shape, Error> {
        self.world.store.alive_form(id).map(|form| &form.shape)
    }

    /// Gives the box another shape.
    pub fn set_shape(&mut self, id: BoxId, shape: Shape) -> Result<(), Error> {
        self.world.set_shape(id, shape)
    }

    /// The box's angle, in degrees clockwise.
    pub fn angle(&self, id: BoxId) -> Result<f32, Error> {
        self.world.store.alive_form(id).map(|form| form.angle)
    }

    /// Turns the box about its centre. Only a box with `swing` is tested on its way round.
    pub fn set_angle(&mut self, id: BoxId, degrees: f32) -> Result<(), Error> {
        check_number("angle", degrees)?;
        self.world.edit_form(id, |form| form.angle = degrees)
    }

    /// The box's shape, position and angle together.
    pub fn placed(&self, id: BoxId) -> Result<Placed, Error> {
        self.world.store.alive(id).map(|_| self.world.store.placed(id.slot))
    }

    /// Whether the box takes part in passes and queries.
    pub fn is_enabled(&self, id: BoxId) -> Result<bool, Error> {
        self.world.store.alive(id).map(|body| body.enabled)
    }

    /// Switches the box on or off. Switching it on re-arms its attack, unless another box of that attack was in play
    /// on the last tick.
    pub fn set_enabled(&mut self, id: BoxId, enabled: bool) -> Result<(), Error> {
        if self.is_enabled(id)? == enabled { Ok(()) } else { self.world.edit(id, |body| body.enabled = enabled) }
    }

    /// The layers that the box is on.
    pub fn src(&self, id: BoxId) -> Result<Layers, Error> {
        self.world.store.alive(id).map(|body| body.masks.src)
    }

    /// Sets the layers that the box is on.
    pub fn set_src(&mut self, id: BoxId, layers: Layers) -> Result<(), Error> {
        self.world.edit(id, |body| body.masks.src = layers)
    }

    /// The layers that the box hits.
    pub fn dst(&self, id: BoxId) -> Result<Layers, Error> {
        self.world.store.alive(id).map(|body| body.masks.dst)
    }

    /// Sets the layers that the box hits.
    pub fn set_dst(&mut self, id: BoxId, layers: Layers) -> Result<(), Error> {
        self.world.edit(id, |body| body.masks.dst = layers)
    }

    /// Whether the box's whole move is tested.
    pub fn is_swept(&self, id: BoxId) -> Result<bool, Error> {
        self.world.store.alive(id).map(|body| body.swept)
    }

    /// Sets whether the box's whole move is tested, so that it cannot skip over a thin box.
    pub fn set_swept(&mut self, id: BoxId, swept: bool) -> Result<(), Error> {
        self.world.edit(id, |body| body.swept = swept)
    }

    /// The box's name, which may be empty.
    pub fn name(&self, id: BoxId) -> Result<&str, Error> {
        self.world.store.readable(id).map(|body| body.props().name.as_str())
    }

    /// The box's owner.
    pub fn owner(&self, id: BoxId) -> Result<Option<&str>, Error> {
        self.world.store.readable(id).map(|body| body.props().owner.as_deref())
    }

    /// Sets the box's owner, as when a shot is parried. Boxes with the same owner never hit each other.
    pub fn set_owner(&mut self, id: BoxId, owner: Option<&str>) -> Result<(), Error> {
        self.world.edit(id, |body| body.props_mut().owner = owner.map(Into::into))
    }

    /// The values that the box carries for the game.
    pub fn data(&self, id: BoxId) -> Result<&Data, Error> {
        self.world.store.readable(id).map(|body| body.data())
    }

    /// Replaces the values that the box carries. An actor gives its box those of the frame again whenever it poses it.
    pub fn set_data(&mut self, id: BoxId, data: Data) -> Result<(), Error> {
        self.world.edit(id, |body| body.set_data(data))
    }

    /// The number that the box carries for the game.
    pub fn tag(&self, id: BoxId) -> Result<u64, Error> {
        self.world.store.readable(id).map(|body| body.tag)
    }

    /// Sets the number that the box carries.
    pub fn set_tag(&mut self, id: BoxId, tag: u64) -> Result<(), Error> {
        self.world.edit(id, |body| body.tag = tag)
    }

    /// Makes the box's attack forget whom it has hit. A named attack remembers until then, even with no box left.
    pub fn rearm(&mut self, id: BoxId) -> Result<(), Error> {
        let body = self.world.store.alive(id)?;
        self.world.rules.rearm(id, body);
        Ok(())
    }

    /// Whether the box's attack has lost a clash, and has not been re-armed since.
    pub fn is_beaten(&self, id: BoxId) -> Result<bool, Error> {
        let attack = GroupId::attack(id, self.world.store.alive(id)?);
        Ok(self.world.rules.memory.defeat(&attack).is_some())
    }

    /// For how many ticks the box's target is invulnerable, of which the last pass was the first. A game can blink by it.
    pub fn invulnerable_ticks(&self, id: BoxId) -> Result<u32, Error> {
        let target = GroupId::target(id, self.world.store.alive(id)?);
        Ok(self.world.rules.memory.invulnerable_ticks(&target))
    }

    /// Hitstop: the next `ticks` passes do not count towards the cooldown of the box's attack. It replaces any freeze
    /// that the box had. Holding the box still meanwhile is the game's part: see [`is_frozen`](Self::is_frozen).
    pub fn freeze(&mut self, id: BoxId, ticks: u32) -> Result<(), Error> {
        self.world.store.alive(id)?;
        self.world.rules.freeze(id, ticks);
        Ok(())
    }

    /// Whether the box sits out the coming tick.
    pub fn is_frozen(&self, id: BoxId) -> Result<bool, Error> {
        self.world.store.alive(id).map(|_| self.world.rules.is_frozen(id))
    }
}
