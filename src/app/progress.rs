//! How far long work has come, shared between the thread that does it and the one that shows it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::collision::Tick;

#[derive(Default)]
pub struct Progress {
    fraction_bits: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Relaxed))
    }

    /// Gives `None` once the work is cancelled, so that it can end with `?`.
    pub fn report(&self, done: u32, total: u32) -> Option<()> {
        self.fraction_bits.store((done as f32 / total.max(1) as f32).to_bits(), Relaxed);
        (!self.is_cancelled.load(Relaxed)).then_some(())
    }

    /// For a run of so many ticks.
    pub fn of_run(&self, ticks: u32) -> impl Fn(Tick) -> bool {
        move |tick| self.report(tick.0, ticks).is_some()
    }

    #[cfg(feature = "editor")]
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}
