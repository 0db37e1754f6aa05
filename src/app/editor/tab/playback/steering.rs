//! Steering with the arrow keys, and keeping it as a script.

use std::collections::BTreeMap;

use super::stage::{Intervention, Interventions};
use crate::app::editor::document::{Edit, Successors};
use crate::app::editor::items::ItemKey;
use crate::collision::Tick;
use crate::geometry::Vec2;
use crate::level::Action;

/// In pixels a tick.
pub const DEFAULT_STEERING_SPEED: f32 = 5.0;

/// Each steered box's velocities, with the first tick on which each moved it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordedSteering(BTreeMap<ItemKey, Vec<(Tick, Vec2)>>);

impl RecordedSteering {
    pub fn of(interventions: &Interventions) -> Self {
        let mut drive = Self::default();
        for (tick, intervention) in &interventions.0 {
            if let Intervention::Steer(key, velocity) = *intervention {
                let turns = drive.0.entry(key).or_default();
                turns.pop_if(|(last, _)| last == tick);
                turns.push((*tick, velocity));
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

    /// Puts the drive in place of the velocities that the scripts set from its start on.
    pub fn into_edit(self) -> Edit {
        Edit::each_box(self.0.keys().copied().collect::<Vec<_>>(), move |key, item| {
            let turns = &self.0[&key];
            let start = turns.first().map(|&(tick, _)| tick);
            item.role.script.retain(|(tick, action)| Some(*tick) < start || !matches!(action, Action::Velocity(_)));
            // A script's velocity first moves its box on the tick after.
            item.role.script.extend(
                turns.iter().map(|&(tick, velocity)| (tick.previous().unwrap_or(tick), Action::Velocity(velocity))),
            );
            item.role.script.sort_by_key(|&(tick, _)| tick);
        })
    }
}
