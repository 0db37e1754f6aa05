//! Keeping up with a live game, whose capture grows and may be taken back.

use super::filter::CompiledFilter;
use super::stage::{Interventions, TickSource};
use super::{FRAME_BUDGET, Playback, State};
use crate::collision::Tick;

/// From further behind than this, it catches up in the background.
const LONGEST_LAG: u32 = 120;

impl Playback {
    pub fn is_following(&self) -> bool {
        self.follows
    }

    /// Shows the source's last tick from now on, until it is paused.
    pub fn go_live(&mut self) {
        self.running = true;
        self.follows = true;
    }

    /// For a playback that follows and is settled. The source's capture has changed but for its first `kept_ticks`.
    pub fn take_capture(&mut self, source: &dyn TickSource, kept_ticks: Option<u32>) {
        let last_kept = kept_ticks.and_then(|ticks| Tick(ticks).previous());
        let (State::Begun { run, .. }, Some(last_kept)) = (&mut self.state, last_kept) else {
            self.reset(source);
            self.options.range = None;
            return self.go_live();
        };
        run.interventions = Interventions::default().for_source(source);
        if run.head().tick() > Some(last_kept) {
            run.jump_towards(last_kept);
            while run.tick() < Some(last_kept) {
                run.step(&*self.host);
            }
            run.forget_later_ticks();
            self.drop_preview();
        }
    }

    pub(super) fn catch_up_with_game(&mut self, source: &dyn TickSource, mut stop: Option<&mut CompiledFilter>) {
        let Some(last) = source.last_tick().filter(|_| self.is_settled()) else { return };
        if last.0.saturating_sub(self.tick().unwrap_or_default().0) > LONGEST_LAG {
            return self.go_to(source, last);
        }
        let clock = self.host.clone();
        let started = clock.now();
        while self.follows && self.tick() < Some(last) && clock.now() - started < FRAME_BUDGET {
            self.begin(source).step(&*clock);
            self.drop_preview();
            if self.has_reason_to_stop(stop.as_deref_mut()) {
                self.pause();
            }
        }
    }
}
