//! All that the editor needs of a computer: files, threads, a clock, word of files that change, and a port.
//!
//! The editor reaches these only through a [`Host`], so its tests can run on one in memory.

#[cfg(test)]
mod memory;
mod system;
mod task;

use std::any::Any;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

#[cfg(test)]
pub use memory::MemoryHost;
pub use system::SystemHost;
pub use task::{Task, TaskError, catch_panic};

use crate::app::live::Session;
use crate::format::FileError;

/// What tells whether a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metadata {
    pub is_folder: bool,
    pub length: u64,
    pub modified: SystemTime,
}

/// Held until it is dropped or the program ends.
pub type Lock = Box<dyn Any + Send>;

pub trait Host: Send + Sync {
    /// The error is a sentence.
    fn read(&self, file: &Path) -> Result<Vec<u8>, String>;

    /// Replaces the file whole or not at all.
    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// With the folders above it.
    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// A file, or a folder with all that it holds.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// `None` if there is nothing at the path.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// What a folder holds, in order of name.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one spelling of a path that all others of it lead to.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The folder that `reference` in `file` starts from.
    fn base_folder(&self, file: &Path, reference: &str) -> PathBuf;

    /// Creates the file if need be, and fails if another holds its lock.
    fn lock(&self, file: &Path) -> io::Result<Lock>;

    /// Watches what lies directly in these folders, and in no others.
    fn watch(&self, folders: &BTreeSet<PathBuf>);

    /// Whether anything in a watched folder may have changed since this was last asked.
    fn take_changes(&self) -> bool;

    /// Runs the work in the background.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>);

    /// Lets games reach the session on this port, or with 0 on any, which it gives. The error is a sentence.
    fn listen(&self, port: u16, session: Arc<Session>) -> Result<(u16, Lock), String>;

    /// Has the window draw a frame. Any thread may call it.
    fn wake(&self);

    /// The time since the host began. It never goes back.
    fn now(&self) -> Duration;

    fn date(&self) -> SystemTime;

    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|found| found.is_folder)
    }
}
