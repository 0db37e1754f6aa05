//! Turning the journal on and off.

use super::CollisionManager;
use super::journal::{Journal, JournalReader};

impl<G> CollisionManager<G> {
    /// Keeps the last `ticks` passes from now on, for [`recording`](Self::recording).
    ///
    /// It keeps fewer when they would take more than `most_bytes`. Beside those it holds one copy of the boxes and of
    /// what their attacks remember. If it is on already, only the limits change.
    ///
    /// A snapshot holds the recorder too, so a rollback takes the undone ticks out of the recording.
    pub fn start_recording(&mut self, ticks: u32, most_bytes: usize) {
        let world = &mut self.world;
        let new_journal = || Journal::new(&world.store, &world.rules, &world.last.events).into();
        world.journal.get_or_insert_with(new_journal).set_limits(ticks as usize, most_bytes);
        world.rules.history_ops.get_or_insert_default();
    }

    /// Turns the recorder off, and drops what it has kept.
    pub fn stop_recording(&mut self) {
        self.world.journal = None;
        self.world.rules.history_ops = None;
    }

    pub(crate) fn journal(&self) -> Option<JournalReader<'_>> {
        self.world.journal.as_ref()?.reader()
    }
}
