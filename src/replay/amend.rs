//! What the editor does to a replay from outside, between two ticks.

use super::Replay;
use super::runner::Runner;
use crate::collision::BoxDef;
use crate::geometry::Vec2;
use crate::level::{Action, ItemKey, LevelActor, LevelBox, Role, Settings};

impl Replay {
    pub(crate) fn adopt(&mut self, settings: &Settings) {
        let mut flips = settings.touching_flips.clone();
        flips.sort_unstable();
        self.touching = (settings.touching_hits, flips.into());
        self.set_touching(self.manager.tick().unwrap_or_default());
        self.manager.rename_layers(settings.layers.iter().map(|layer| layer.name.clone()).collect());
    }

    /// Carries an edit of the level's box over to the running one, which keeps what its script has done to it. One that
    /// its script has destroyed, or carried to the end of the range, takes the edit in the next run.
    pub(crate) fn amend_box(&mut self, before: Option<&LevelBox>, after: Option<&LevelBox>) {
        let id = before.and_then(|item| self.id(item.key));
        match (id, before, after) {
            (_, None, Some(after)) => {
                self.added.insert(after.key, self.boxes.len());
                self.add_box(after);
            }
            (Some(id), _, None) => drop(self.manager.destroy_box(id)),
            (Some(id), Some(before), Some(after)) => {
                self.follow(after.key, [before.def.at, after.def.at], &after.role);
                // A box that is only moved is much less work for the next pass.
                if (BoxDef { at: before.def.at, ..after.def.clone() }) == before.def {
                    return;
                }
                let _ = self.manager.redefine(id, |live| {
                    live.name.clone_from(&after.def.name);
                    if before.def.enabled != after.def.enabled {
                        live.enabled = after.def.enabled;
                    }
                    Action::between(&before.def, &after.def).for_each(|action| action.set_field(live));
                });
            }
            _ => {}
        }
    }

    /// Only an actor's position and role can change within a run.
    pub(crate) fn amend_actor(&mut self, before: &LevelActor, after: &LevelActor) {
        self.follow(after.key, [before.def.at, after.def.at], &after.role);
    }

    fn follow(&mut self, key: ItemKey, [before, after]: [Vec2; 2], role: &Role) {
        let (Some(index), next) = (self.runner_index(key), self.next_tick()) else { return };
        let runner = &mut self.runners[index];
        runner.learn(role, next);
        if let Some(live) = runner.performer.position(&self.manager).filter(|_| before != after) {
            let at = if live == before { after } else { live + (after - before) };
            runner.performer.perform(&Action::Teleport(at), &mut self.manager);
        }
    }

    /// Sets the velocity as the last tick's script could have, and takes it out of the script's hands from here on.
    pub(crate) fn steer(&mut self, key: ItemKey, velocity: Vec2) {
        self.runner_mut(key).into_iter().for_each(|runner| runner.steer(velocity));
    }

    /// What is held does not move by its velocity.
    pub(crate) fn hold(&mut self, key: ItemKey, held: bool) {
        self.runner_mut(key).into_iter().for_each(|runner| runner.held = held);
    }

    /// Runs the last tick's pass again, to show edits at once. It spoils the replay for running on.
    pub(crate) fn preview(&mut self) {
        self.manager.preview();
    }

    fn runner_mut(&mut self, key: ItemKey) -> Option<&mut Runner> {
        self.runner_index(key).map(|index| &mut self.runners[index])
    }
}
