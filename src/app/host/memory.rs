//! A host for tests. Its files are in memory, its clock stands still, and its tasks run only when the test says so.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use super::{Host, Lock, Metadata};
use crate::app::live::Session;
use crate::format::FileError;

#[derive(Default)]
pub struct MemoryHost(Mutex<State>);

#[derive(Default)]
pub struct State {
    /// Each with the number of the write that made it. A folder exists if it holds a file.
    files: BTreeMap<PathBuf, (Vec<u8>, u64)>,
    writes: u64,
    watched: BTreeSet<PathBuf>,
    has_changes: bool,
    tasks: Vec<Box<dyn FnOnce() + Send>>,
    /// Every file that has been read, in order.
    pub reads: Vec<PathBuf>,
    pub read_only: BTreeSet<PathBuf>,
    /// The last that was listened for.
    pub session: Option<Arc<Session>>,
}

impl MemoryHost {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// Tells whether there were any.
    pub fn run_tasks(&self) -> bool {
        let tasks = std::mem::take(&mut self.state().tasks);
        let any = !tasks.is_empty();
        for task in tasks {
            task();
        }
        any
    }

    pub fn texts(&self) -> BTreeMap<PathBuf, String> {
        let state = self.state();
        state.files.iter().map(|(path, (bytes, _))| (path.clone(), String::from_utf8_lossy(bytes).into())).collect()
    }
}

impl State {
    fn note_change(&mut self, path: &Path) {
        self.has_changes |= self.watched.iter().any(|folder| path.starts_with(folder));
    }
}

impl Host for MemoryHost {
    fn read(&self, file: &Path) -> Result<Vec<u8>, String> {
        let mut state = self.state();
        state.reads.push(file.into());
        state.files.get(file).map(|(bytes, _)| bytes.clone()).ok_or("there is no such file.".into())
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let mut state = self.state();
        if state.read_only.contains(file) {
            return Err(FileError::new("cannot save it: the file is read-only").in_file(file));
        }
        state.writes += 1;
        let number = state.writes;
        state.files.insert(file.into(), (bytes.into(), number));
        state.note_change(file);
        Ok(())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.state();
        let file = state.files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        state.files.insert(to.into(), file);
        state.note_change(from);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.state();
        state.files.retain(|file, _| !file.starts_with(path));
        state.note_change(path);
        Ok(())
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let state = self.state();
        let (first, (bytes, number)) =
            state.files.range(path.to_owned()..).next().filter(|(file, _)| file.starts_with(path))?;
        let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(*number);
        Some(Metadata { is_folder: first != path, length: bytes.len() as u64, modified })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let state = self.state();
        let names = state.files.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        Ok(Vec::from_iter(names.map(|name| folder.join(name)).collect::<BTreeSet<_>>()))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => _ = plain.pop(),
                _ => plain.push(part),
            }
        }
        plain
    }

    fn base_folder(&self, file: &Path, _: &str) -> PathBuf {
        self.absolute(&file.join(".."))
    }

    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn watch(&self, folders: &BTreeSet<PathBuf>) {
        self.state().watched.clone_from(folders);
    }

    fn take_changes(&self) -> bool {
        std::mem::take(&mut self.state().has_changes)
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        self.state().tasks.push(work);
    }

    fn listen(&self, port: u16, session: Arc<Session>) -> Result<(u16, Lock), String> {
        self.state().session = Some(session);
        Ok((port, Box::new(())))
    }

    fn wake(&self) {}

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }
}
