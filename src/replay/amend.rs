//! What the editor does to a replay from outside, between two ticks.

use super::Replay;
use super::behaviour::Behaviour;
use super::performer::Performer;
use super::runner::Kind;
use crate::collision::{BoxDef, BoxId, CollisionManager};
use crate::geometry::{Transform, Vec2};
use crate::level::{Action, LevelActor, LevelBox, Role};

impl Replay {
    /// Carries an edit of the level's box over to the running one, which keeps what its script has done to it. One that
    /// its script has destroyed, or carried to the end of the range, takes the edit in the next run.
    pub(crate) fn amend_box(&mut self, item: usize, before: &LevelBox, after: &LevelBox) {
        self.follow_edit(item, [before.def.at, after.def.at], &after.role);
        // A box that is only moved is much less work for the next pass.
        let is_only_moved = (BoxDef { at: before.def.at, ..after.def.clone() }) == before.def;
        let Some(id) = self.box_of(item, 0).filter(|_| !is_only_moved) else { return };
        let _ = self.manager.redefine(id, |live| {
            live.name.clone_from(&after.def.name);
            if before.def.enabled != after.def.enabled {
                live.enabled = after.def.enabled;
            }
            for action in Action::between(&before.def, &after.def) {
                action.set_field(live);
            }
        });
    }

    /// The replay must [take new boxes](Self::takes_new_boxes). The box moves as its script would have it by now.
    pub(crate) fn add_box(&mut self, item: &LevelBox) {
        let performer = self.create_box(item.def.clone());
        self.add_item(performer, &item.role, Kind::Listed);
        let next = self.next_tick();
        if let Some(runner) = self.runners.last_mut()
            && let Some(velocity) = runner.behaviour.as_ref().and_then(|known| known.velocity_before(next))
        {
            runner.motion.set_velocity(velocity);
        }
    }

    /// Lets a live game's passes be repeated on its manager. Each box that they create becomes an item.
    pub(crate) fn mirror(&mut self, mirror: impl FnOnce(&mut CollisionManager) -> Vec<BoxId>) {
        for id in mirror(&mut self.manager) {
            self.add_item(Performer::Box { id, frozen_steps: 0 }, &Role::default(), Kind::Listed);
        }
    }

    /// Not once it has spawned, since its own boxes come before all copies.
    pub(crate) fn takes_new_boxes(&self) -> bool {
        self.manager.created() == self.boxes.len() && self.runners.len() == self.first_boxes.len()
    }

    pub(crate) fn remove_box(&mut self, item: usize) {
        self.destroy(item);
    }

    /// Only an actor's position and role can change within a run.
    pub(crate) fn amend_actor(&mut self, item: usize, before: &LevelActor, after: &LevelActor) {
        self.follow_edit(item, [before.def.at, after.def.at], &after.role);
    }

    fn follow_edit(&mut self, item: usize, [before, after]: [Vec2; 2], role: &Role) {
        let runner = &mut self.runners[item];
        runner.behaviour = Behaviour::of(role);
        if before != after {
            let live = runner.position(&self.manager);
            runner.motion.shift(after - before);
            let at = if live == before { after } else { live + (after - before) };
            runner.put(at, true, &mut self.manager);
            self.place_relatives();
        }
    }

    /// Gives the item a velocity, as the last tick's script could have, or a walker its input for the coming tick. Either
    /// is out of the script's hands from here on.
    pub(crate) fn steer(&mut self, item: usize, action: &Action) {
        self.runners[item].steered = true;
        match *action {
            Action::Velocity(velocity) => self.runners[item].motion.set_velocity(velocity),
            _ => self.input.push((item, action.clone())),
        }
    }

    /// For one of the level's actors, even once it is gone.
    pub(crate) fn actor_name_at(&self, item: usize) -> Option<&str> {
        self.runners[item].actor_name.as_deref()
    }

    /// Whether moving one item may move others.
    pub(crate) fn has_relatives(&self) -> bool {
        self.relatives().next().is_some()
    }

    /// What the item's place is measured from.
    pub(crate) fn frame_of(&self, item: usize) -> Transform {
        self.runners[item].relative.as_ref().map_or(Transform::IDENTITY, |relative| relative.frame)
    }

    /// The item's position and angle, as its script counts them.
    pub(crate) fn local_of(&self, item: usize) -> Transform {
        Transform::new(self.runners[item].position(&self.manager), self.runners[item].angle(&self.manager))
    }

    /// What a child of the item, or of one of its boxes, would be measured from.
    pub(crate) fn transform_of(&self, item: usize, part: Option<usize>) -> Transform {
        self.frame_on(item, part)
    }

    /// What is held does not move by itself.
    pub(crate) fn hold(&mut self, item: usize, held: bool) {
        self.runners[item].held = held;
    }

    /// Records every tick from the next on.
    pub(crate) fn start_recording(&mut self) {
        self.manager.start_recording(u32::MAX, usize::MAX);
    }

    /// Runs the last tick's pass again, to show edits at once. It spoils the replay for running on.
    pub(crate) fn preview(&mut self) {
        self.manager.preview();
    }
}
