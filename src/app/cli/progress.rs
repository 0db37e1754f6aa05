//! Says on the standard error how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::app::progress::Progress;
use crate::format::FileError;
use crate::replay::{ProgressFn, RunError};

/// Does the work. If that takes long, a terminal shows a line that is gone again at the end.
pub(super) fn with_progress<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    with_progress_if(true, doing, work)
}

/// Like `with_progress`, for a run of so many ticks of the level in a file.
pub(super) fn running<T>(
    path: &Path,
    ticks: u32,
    run: impl FnOnce(ProgressFn) -> Result<T, RunError>,
) -> Result<T, FileError> {
    with_progress("Running", |progress| run(&progress.of_run(ticks))).map_err(|error| run_error(path, &error))
}

pub(super) fn run_error(path: &Path, error: &RunError) -> FileError {
    FileError::new(error.to_string()).in_file(path)
}

pub(super) fn with_progress_if<T>(is_wanted: bool, doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !is_wanted || !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut shown = 0;
            while done.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let line = format!("{doing}… {:3.0}%", progress.fraction() * 100.0);
                shown = line.chars().count();
                let _ = write!(io::stderr(), "\r{line}");
            }
            if shown > 0 {
                let _ = write!(io::stderr(), "\r{:shown$}\r", "");
            }
        });
        // Dropping the sender ends the wait, also when the work panics.
        let _working = working;
        work(progress)
    })
}
