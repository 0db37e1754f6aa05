//! An unbroken run of a game's passes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::mirror::{Divergence, Mirror};
use crate::collision::{CollisionManager, Tick};
use crate::level::Level;
use crate::live::protocol::{Pass, Snapshot};
use crate::replay::{ProgressFn, RunError};

/// A snapshot, and the passes that followed it. The first of those is tick 0. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    pub start: Arc<Snapshot>,
    pub passes: Vec<Arc<Pass>>,
}

impl Capture {
    pub fn ticks(&self) -> u32 {
        self.passes.len() as u32
    }

    pub fn pass(&self, tick: Tick) -> Option<&Pass> {
        self.passes.get(tick.0 as usize).map(|pass| &**pass)
    }

    /// These ticks as a level that replays them and expects their hits, and where the replay parted from the game if it did.
    pub fn recording(
        &self,
        ticks: RangeInclusive<Tick>,
        goes_on: ProgressFn,
    ) -> Result<(Level, Option<Divergence>), RunError> {
        let mut manager = CollisionManager::new();
        let mut mirror = Mirror::default();
        mirror.begin(&mut manager, &self.start);
        for (tick, pass) in (0..=ticks.end().0).map(Tick).zip(&self.passes) {
            if !goes_on(tick) {
                return Err(RunError::Cancelled);
            }
            if tick == *ticks.start() {
                manager.start_recording(u32::MAX, usize::MAX);
            }
            mirror.prepare(&mut manager, pass);
            manager.process_collide();
            mirror.check(&manager, pass);
        }
        let (mut level, first) = manager.recording().zip(self.pass(*ticks.start())).ok_or(RunError::Cancelled)?;
        level.settings.note = format!("Tick 0 here was tick {} of the game.", first.tick);
        Ok((level, mirror.divergence()))
    }

    /// How many of its first ticks the other has too. `None` if they have different starts.
    #[cfg(feature = "editor")]
    pub fn ticks_shared_with(&self, other: &Self) -> Option<u32> {
        let last = self.passes.iter().zip(&other.passes).rposition(|(own, other)| Arc::ptr_eq(own, other));
        Arc::ptr_eq(&self.start, &other.start).then_some(last.map_or(0, |last| last as u32 + 1))
    }
}
