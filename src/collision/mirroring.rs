//! What the editor needs of a manager to repeat a game's passes on it. Nothing here re-arms an attack unasked.

use super::body::Body;
use super::form::Form;
use super::{ActorTransform, BoxDef, BoxId, CollisionManager, GroupId, Move, PoseChange};
use crate::geometry::Vec2;

/// All of a game's box but its position. Its numbers are in range.
pub(crate) struct MirroredBox {
    pub def: BoxDef,
    pub offset: Vec2,
    pub transform: Option<ActorTransform>,
    pub pose_change: PoseChange,
    pub is_placed: bool,
    pub is_destroyed: bool,
    /// The first box of its actor.
    pub actor: Option<BoxId>,
}

impl<G> CollisionManager<G> {
    /// Does nothing to a box that has been destroyed, and nor does [`mirror_move`](Self::mirror_move).
    pub(crate) fn mirror_box(&mut self, id: BoxId, state: MirroredBox) {
        let MirroredBox { def, offset, transform, pose_change, is_placed, is_destroyed, actor } = state;
        let (mut body, form) = Body::new(def);
        body.is_placed = is_placed;
        body.destroyed = is_destroyed;
        if actor.is_some() {
            body.props_mut().actor = actor;
        }
        let world = &mut self.world;
        if world.edit_form(id, |old| *old = Form { offset, transform, ..form }).is_ok() {
            world.store.give_pose_change(id.slot, pose_change);
            let _ = world.edit_without_rearming(id, |old| *old = body);
        }
    }

    /// Has the next pass test this move of the box's pivot.
    pub(crate) fn mirror_move(&mut self, id: BoxId, Move { from, to }: Move) {
        if !self.contains(id) {
            return;
        }
        let goes_on = self.world.store.sweep_start(id.slot) == Some(from);
        let _ = self.set_pivot(id, to, !goes_on);
        if !goes_on && from != to {
            self.resume_move(id, from);
        }
    }

    /// For the next pass alone. The box may have just been destroyed.
    pub(crate) fn mirror_freeze(&mut self, id: BoxId) {
        self.world.rules.freeze(id, 1);
    }

    pub(crate) fn mirror_rearm(&mut self, attack: GroupId) {
        self.world.rules.rearm_attack(attack);
    }
}
