//! Work in the background, with its progress and its result.

use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::Host;
use crate::app::progress::Progress;

/// Dropping it cancels the work.
pub struct Task<T> {
    result: Receiver<Result<T, TaskError>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Task<T> {
    /// The work gives `None` if it was cancelled.
    pub fn start(host: &dyn Host, work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let (sender, result) = mpsc::channel();
        host.spawn(Box::new(move || {
            if let Some(outcome) = catch_panic(|| work(&shared)).transpose() {
                // Nobody waits for a task that was dropped.
                let _ = sender.send(outcome);
            }
        }));
        Self { result, progress }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.fraction()
    }

    /// Empties the slot if its task has ended, and gives the result if there is one.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, TaskError>> {
        let received = slot.as_ref()?.result.try_recv();
        if !matches!(received, Err(TryRecvError::Empty)) {
            *slot = None;
        }
        received.ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, TaskError> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(TaskError::of_panic)
}

/// The work panicked, with this message.
#[derive(Debug)]
pub struct TaskError(String);

impl TaskError {
    fn of_panic(payload: Box<dyn Any + Send>) -> Self {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Self(message.unwrap_or("no message").into())
    }
}

impl fmt::Display for TaskError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Hitscope has a bug here ({}). Please report it, with the file.", self.0)
    }
}

impl From<TaskError> for crate::format::FileError {
    fn from(error: TaskError) -> Self {
        Self::new(error.to_string())
    }
}
