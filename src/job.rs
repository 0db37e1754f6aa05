//! Long work on a thread of its own.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crate::collision::Tick;

/// Dropping it asks the work to stop.
pub struct Job<T> {
    thread: Option<JoinHandle<Option<T>>>,
    progress: Arc<Progress>,
}

#[derive(Default)]
pub struct Progress {
    fraction_bits: AtomicU32,
    abandoned: AtomicBool,
}

impl Progress {
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Relaxed))
    }

    /// Gives `None` once nobody wants the result, so that the work can end with `?`.
    pub fn report(&self, done: u32, total: u32) -> Option<()> {
        self.fraction_bits.store((done as f32 / total.max(1) as f32).to_bits(), Relaxed);
        (!self.abandoned.load(Relaxed)).then_some(())
    }

    /// For a run of so many ticks.
    pub fn watcher(&self, ticks: u32) -> impl Fn(Tick) -> bool {
        move |tick| self.report(tick.0, ticks).is_some()
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { thread: Some(thread::spawn(move || work(&shared))), progress }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn wait(mut self) {
        let _ = self.thread.take().map(JoinHandle::join);
    }

    /// Empties the slot and gives the result, if its job has ended with one.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, JobError>> {
        let mut job = slot.take_if(|job| job.thread.as_ref().is_some_and(JoinHandle::is_finished))?;
        job.thread.take()?.join().map_err(JobError::of_panic).transpose()
    }
}

/// The work panicked, with this message.
#[derive(Debug)]
pub struct JobError(String);

impl JobError {
    fn of_panic(payload: Box<dyn Any + Send>) -> Self {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Self(message.unwrap_or("no message").into())
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Hitscope has a bug here ({}). Please report it, with the file.", self.0)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.abandoned.store(true, Relaxed);
    }
}
