//! Says on the standard error how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::format::FileError;
use crate::job::Progress;
use crate::replay::{Halt, Watcher};

/// Does the work. If that takes long, a terminal shows a line that is gone again at the end.
pub(super) fn showing<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    showing_if(true, doing, work)
}

/// The same for a run of so many ticks of the level in a file.
pub(super) fn running<T>(
    path: &Path,
    ticks: u32,
    run: impl FnOnce(Watcher) -> Result<T, Halt>,
) -> Result<T, FileError> {
    showing("Running", |progress| run(&progress.watcher(ticks))).map_err(|halt| halted(path, &halt))
}

pub(super) fn halted(path: &Path, halt: &Halt) -> FileError {
    FileError::new(halt.to_string()).in_file(path)
}

pub(super) fn showing_if<T>(is_wanted: bool, doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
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
        // Dropping it ends the wait, also when the work panics.
        let _working = working;
        work(progress)
    })
}
