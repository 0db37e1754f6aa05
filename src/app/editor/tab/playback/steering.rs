//! Steering and playing with the keys, and keeping it as a script.

use std::collections::BTreeMap;

use super::stage::{Intervention, Interventions};
use crate::app::editor::document::{Edit, Successors};
use crate::app::editor::items::ItemKey;
use crate::collision::Tick;
use crate::level::Action;

/// In pixels a tick.
pub const DEFAULT_STEERING_SPEED: f32 = 5.0;

/// Each steered box's velocities or each walker's input, with the first tick on which each counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordedSteering(BTreeMap<ItemKey, Vec<(Tick, Action)>>);

impl RecordedSteering {
    pub fn of(interventions: &Interventions) -> Self {
        let mut drive = Self::default();
        for (tick, intervention) in &interventions.by_user {
            if let Intervention::Steer(key, action) = intervention {
                let turns = drive.0.entry(*key).or_default();
                turns.pop_if(|(last, old)| last == tick && old.kind() == action.kind());
                turns.push((*tick, action.clone()));
            }
        }
        drive
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn follow(&mut self, successors: &Successors) {
        let drives = std::mem::take(&mut self.0).into_iter();
        self.0 = drives.filter_map(|(key, turns)| Some((successors.of(key)?, turns))).collect();
    }

    /// Puts the drive in place of the steering that the scripts have from its start on.
    pub fn into_edit(self) -> Edit {
        Edit::each_box(self.0.keys().copied().collect::<Vec<_>>(), move |key, item| {
            let turns = &self.0[&key];
            let start = turns.first().map(|&(tick, _)| tick);
            let walks = item.role.walker.is_some();
            item.role.script.retain(|(tick, action)| Some(*tick) < start || !action.is_steering(walks));
            for (tick, action) in turns.iter().cloned() {
                // A script's velocity first moves its box on the tick after.
                let is_early = matches!(action, Action::Velocity(_));
                item.role.script.push((tick.previous().filter(|_| is_early).unwrap_or(tick), action));
            }
            item.role.script.sort_by_key(|&(tick, _)| tick);
        })
    }
}
