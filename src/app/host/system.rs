//! The host that is the operating system.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Host, Lock, Metadata};
use crate::app::live::{Listener, Session};
use crate::app::paths;
use crate::format::{self, FileError};
use crate::support::text::has_extension;

type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct SystemHost {
    started: Instant,
    wake: Waker,
    /// `None` where the system refuses one. Files are then looked at only when the window gets the focus.
    watcher: Mutex<Option<RecommendedWatcher>>,
    watched: Arc<Watched>,
}

#[derive(Default)]
struct Watched {
    folders: Mutex<BTreeSet<PathBuf>>,
    has_changes: AtomicBool,
}

impl SystemHost {
    /// `wake` is called, on any thread, when a task ends or a watched file changes.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake: Waker = Arc::new(wake);
        let watched = Arc::new(Watched::default());
        let on_event = {
            let wake = wake.clone();
            let watched = watched.clone();
            move |event: notify::Result<notify::Event>| {
                // An error may mean that events were lost.
                if event.map_or(true, |event| watched.note(&event)) {
                    watched.has_changes.store(true, Ordering::Release);
                    wake();
                }
            }
        };
        Self { started: Instant::now(), wake, watcher: Mutex::new(notify::recommended_watcher(on_event).ok()), watched }
    }
}

impl Watched {
    /// Tells whether the event can concern the editor, unlike those of a game's log.
    fn note(&self, event: &notify::Event) -> bool {
        match event.kind {
            EventKind::Access(_) => false,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                // A folder's watch goes with the folder, so one that takes its place needs another.
                let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
                folders.retain(|folder| !event.paths.iter().any(|gone| folder.starts_with(gone)));
                true
            }
            EventKind::Modify(_) => {
                event.paths.iter().any(|path| has_extension(path, "ron") || has_extension(path, "png"))
            }
            _ => true,
        }
    }
}

impl Host for SystemHost {
    fn read(&self, file: &Path) -> Result<Vec<u8>, String> {
        format::read_file(file)
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), FileError> {
        format::write_atomically(file, bytes)
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let found = fs::metadata(path).ok()?;
        let modified = found.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Some(Metadata { is_folder: found.is_dir(), length: found.len(), modified })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<_> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        Ok(paths)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        paths::absolute(path)
    }

    fn base_folder(&self, file: &Path, reference: &str) -> PathBuf {
        paths::absolute(&format::base_folder(file, reference).join("."))
    }

    fn lock(&self, file: &Path) -> io::Result<Lock> {
        let file = fs::File::options().write(true).create(true).truncate(false).open(file)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    fn watch(&self, wanted: &BTreeSet<PathBuf>) {
        let mut watcher = self.watcher.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(watcher) = watcher.as_mut() else { return };
        // The lock is let go at once, since the watcher's thread takes it too.
        let before = std::mem::replace(
            &mut *self.watched.folders.lock().unwrap_or_else(PoisonError::into_inner),
            wanted.clone(),
        );
        // A folder that cannot be watched is still looked at when the window gets the focus.
        for folder in before.difference(wanted) {
            let _ = watcher.unwatch(folder);
        }
        for folder in wanted.difference(&before) {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
            // It may have changed between being read and being watched.
            self.watched.has_changes.store(true, Ordering::Release);
        }
    }

    fn take_changes(&self) -> bool {
        self.watched.has_changes.swap(false, Ordering::Acquire)
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        let wake = self.wake.clone();
        thread::spawn(move || {
            work();
            wake();
        });
    }

    fn listen(&self, port: u16, session: Arc<Session>) -> Result<(u16, Lock), String> {
        let listener = Listener::start(port, session)?;
        Ok((listener.port, Box::new(listener)))
    }

    fn wake(&self) {
        (self.wake)();
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }
}

#[test]
fn a_change_in_a_watched_folder_wakes_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let (sender, woken) = std::sync::mpsc::channel();
    let host = SystemHost::new(move || _ = sender.send(()));
    host.watch(&[folder.path().to_owned()].into());
    assert!(host.take_changes() && !host.take_changes());
    host.write(&folder.path().join("level.ron"), b"").unwrap();
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(host.take_changes());
}
