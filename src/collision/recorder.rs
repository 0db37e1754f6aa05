//! Turning the journal on and off, and the feed of the live link.

use super::CollisionManager;
#[cfg(feature = "live")]
use super::feed::{ActorFrame, PassQueue};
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
        #[cfg(feature = "live")]
        if self.world.feed.is_some() {
            return;
        }
        self.world.rules.history_ops = None;
    }

    pub(crate) fn journal(&self) -> Option<JournalReader<'_>> {
        self.world.journal.as_ref()?.reader()
    }
}

#[cfg(feature = "live")]
impl<G> CollisionManager<G> {
    /// Hands its passes to this queue from now on.
    pub(crate) fn feed(&mut self, queue: std::sync::Arc<PassQueue>) {
        self.world.feed_to(queue);
    }

    /// Tells the live link, if an editor is watching, which frame an actor is on.
    #[inline]
    pub(crate) fn note_frame(&mut self, frame: impl FnOnce() -> Option<ActorFrame>) {
        if let Some(feed) = self.world.feed.as_mut().filter(|feed| feed.wants_pass())
            && let Some(frame) = frame()
        {
            feed.note_frame(frame);
        }
    }
}
