//! What the editor does to a replay from outside, between two ticks.

use super::Replay;
use crate::collision::BoxDef;
use crate::geometry::Vec2;
use crate::level::{Action, LevelActor, LevelBox, Role};

impl Replay {
    /// Carries an edit of the level's box over to the running one, which keeps what its script has done to it. One that
    /// its script has destroyed, or carried to the end of the range, takes the edit in the next run.
    pub(crate) fn amend_box(&mut self, item: usize, before: &LevelBox, after: &LevelBox) {
        self.follow(item, [before.def.at, after.def.at], &after.role);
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

    pub(crate) fn remove_box(&mut self, item: usize) {
        if let Some(id) = self.box_of(item, 0) {
            // Its script may have destroyed it already.
            let _ = self.manager.destroy_box(id);
        }
    }

    /// Only an actor's position and role can change within a run.
    pub(crate) fn amend_actor(&mut self, item: usize, before: &LevelActor, after: &LevelActor) {
        self.follow(item, [before.def.at, after.def.at], &after.role);
    }

    fn follow(&mut self, item: usize, [before, after]: [Vec2; 2], role: &Role) {
        let next = self.next_tick();
        let runner = &mut self.runners[item];
        runner.set_role(role, next);
        if let Some(live) = runner.performer.position(&self.manager).filter(|_| before != after) {
            let at = if live == before { after } else { live + (after - before) };
            runner.performer.perform(&Action::Teleport(at), &mut self.manager);
        }
    }

    /// Sets the velocity as the last tick's script could have, and takes it out of the script's hands from here on.
    pub(crate) fn steer(&mut self, item: usize, velocity: Vec2) {
        self.runners[item].steer(velocity);
    }

    /// What is held does not move by its velocity.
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
