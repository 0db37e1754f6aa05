//! Backups of unsaved work, which outlive a crash.
//!
//! Each window has a folder of its own, and holds the lock of a file in it. So a folder whose lock is free has been
//! abandoned. A backup is one line that says where the document belongs, and then the bytes that a save would write.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::Editor;
use super::document::{Home, Snapshot};
use crate::format::{FileError, read_file, write_atomically};
use crate::job::{Job, JobError};
use crate::text::has_ending;

const RETRY_AFTER: Duration = Duration::from_secs(3);
/// A backup waits this long for a gesture to end, since the next edit after it must copy the level.
const LONGEST_GESTURE: Duration = Duration::from_secs(1);
const LOCK: &str = "lock";
const LEVEL: &str = "level";
const CHARACTER: &str = "character";

/// A window's folder, which no other window touches while this exists.
struct Claim {
    folder: PathBuf,
    _lock: File,
}

impl Claim {
    fn of(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, _lock: lock })
    }

    fn new_in(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let folder = tempfile::Builder::new().prefix("window-").tempdir_in(parent)?.keep();
        // It is locked before it has the name by which others look for it.
        let draft = tempfile::NamedTempFile::new_in(&folder)?;
        draft.as_file().try_lock()?;
        Ok(Self { _lock: draft.persist(folder.join(LOCK))?, folder })
    }

    fn remove(self) {
        let Self { folder, _lock } = self;
        // The backups go while the lock is held. Some systems remove the rest only once it is closed.
        let _ = fs::remove_dir_all(&folder);
        drop(_lock);
        let _ = fs::remove_dir_all(folder);
    }
}

/// One document's backup.
pub struct Backup {
    pub file: PathBuf,
    pub home: Home,
    pub bytes: Vec<u8>,
    pub written: SystemTime,
}

impl Backup {
    pub fn is_character(&self) -> bool {
        has_ending(&self.file, CHARACTER)
    }

    fn read(file: PathBuf) -> Option<Self> {
        let all = read_file(&file).ok()?;
        let (head, bytes) = all.split_at(all.iter().position(|&byte| byte == b'\n')? + 1);
        let (home, written) =
            (ron::de::from_bytes(head.strip_prefix(b"//")?).ok()?, file.metadata().ok()?.modified().ok()?);
        Some(Self { file, home, bytes: bytes.into(), written })
    }

    fn write(file: &Path, snapshot: Snapshot) -> Result<(), FileError> {
        let snapshot = snapshot.mended();
        // A path that is not Unicode cannot be told, and the work is kept without it.
        let homeless = || ron::to_string(&Home { path: None, folder: PathBuf::new(), on_disk: None });
        let home = ron::to_string(&snapshot.home).or_else(|_| homeless()).unwrap_or_default();
        write_atomically(file, &[format!("// {home}\n").into_bytes(), snapshot.bytes()].concat())
    }
}

/// What a window left behind that did not end in good order.
pub struct Abandoned {
    claim: Claim,
    /// Characters first, since a level may need them.
    pub backups: Vec<Backup>,
}

impl Abandoned {
    fn at(folder: PathBuf) -> Option<Self> {
        let claim = Claim::of(folder).ok()?;
        let mut files: Vec<_> = claim.folder.read_dir().ok()?.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| has_ending(file, LEVEL) || has_ending(file, CHARACTER));
        if files.is_empty() {
            claim.remove();
            return None;
        }
        let mut backups: Vec<_> = files.into_iter().filter_map(Backup::read).collect();
        backups.sort_by_key(|backup| (!backup.is_character(), backup.file.clone()));
        (!backups.is_empty()).then_some(Self { claim, backups })
    }

    pub fn discard(self) {
        self.claim.remove();
    }
}

/// With the backups that are still needed because of it.
type Failure = (FileError, Vec<Abandoned>);

pub struct Recovery {
    parent: PathBuf,
    claim: Option<Claim>,
    /// The newest last.
    pub abandoned: Vec<Abandoned>,
    /// Others' backups that are now open here. They go once this window has its own.
    superseded: Vec<Abandoned>,
    /// For each tab that has a backup, by its id: the file, and the revision that it holds.
    kept: BTreeMap<u64, (PathBuf, u64)>,
    writing: Option<Job<Result<(), Failure>>>,
    /// When the last attempt failed, unless one has succeeded since.
    failed_at: Option<Instant>,
    /// Since when a gesture has had edits that are in no backup.
    waiting_since: Option<Instant>,
}

impl Recovery {
    pub fn new(parent: PathBuf) -> Self {
        let folders = parent.read_dir().into_iter().flatten().flatten();
        let mut abandoned: Vec<_> = folders.filter_map(|entry| Abandoned::at(entry.path())).collect();
        abandoned.sort_by_key(|left| left.backups.iter().map(|backup| backup.written).max());
        let (claim, superseded, kept, writing, failed_at, waiting_since) = Default::default();
        Self { parent, claim, abandoned, superseded, kept, writing, failed_at, waiting_since }
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// What other windows left waits for the next start.
    pub fn supersede(&mut self, recovered: Abandoned) {
        self.abandoned.clear();
        self.superseded.push(recovered);
    }

    /// Brings the backups up to date in the background. Of a series of failures, it tells of the first.
    pub fn follow(&mut self, tabs: &[Editor]) -> Option<FileError> {
        let panicked = |error: JobError| Err((FileError::new(error.to_string()), Vec::new()));
        let mut error = match Job::finish(&mut self.writing).map(|written| written.unwrap_or_else(panicked)) {
            Some(Ok(())) => {
                self.failed_at = None;
                None
            }
            Some(Err((error, mut needed))) => {
                self.superseded.append(&mut needed);
                self.kept.values_mut().for_each(|(_, revision)| *revision = u64::MAX);
                Some(error)
            }
            None => None,
        };
        if error.is_none() && !self.is_writing() && self.failed_at.is_none_or(|then| then.elapsed() >= RETRY_AFTER) {
            error = self.start_writing(tabs).err();
        }
        error.filter(|_| self.failed_at.replace(Instant::now()).is_none())
    }

    /// How soon it must be asked to follow again, even if nothing else happens.
    pub fn due_in(&self) -> Option<Duration> {
        let left = |since: Instant, wait: Duration| wait.saturating_sub(since.elapsed());
        let retry = self.failed_at.map(|since| left(since, RETRY_AFTER));
        retry.or(self.waiting_since.map(|since| left(since, LONGEST_GESTURE)))
    }

    fn start_writing(&mut self, tabs: &[Editor]) -> Result<(), FileError> {
        let unsaved: Vec<_> = tabs.iter().filter(|tab| tab.document.has_unsaved_edits()).collect();
        let needless = self.kept.extract_if(.., |&id, _| unsaved.iter().all(|tab| tab.id != id));
        let mut needless: Vec<_> = needless.map(|(_, (file, _))| file).collect();
        let mut due = Vec::new();
        let waiting_since = self.waiting_since.take().unwrap_or_else(Instant::now);
        for tab in unsaved {
            if self.kept.get(&tab.id).is_some_and(|&(_, revision)| revision == tab.document.revision()) {
                continue;
            }
            if tab.document.is_mid_step() && waiting_since.elapsed() < LONGEST_GESTURE {
                self.waiting_since = Some(waiting_since);
                continue;
            }
            let kind = if tab.document.rig().is_some() { CHARACTER } else { LEVEL };
            let file = self.folder()?.join(format!("{}.{kind}", tab.id));
            self.kept.insert(tab.id, (file.clone(), tab.document.revision()));
            due.push((file, tab.document.snapshot()));
        }
        if due.is_empty() && needless.is_empty() {
            self.failed_at = None;
            return Ok(());
        }
        let superseded = std::mem::take(&mut self.superseded);
        self.writing = Some(Job::start(move |_| {
            let written =
                due.into_iter().map(|(file, snapshot)| Backup::write(&file, snapshot)).fold(Ok(()), Result::and);
            needless.extend(
                superseded
                    .iter()
                    .flat_map(|left| &left.backups)
                    .filter(|_| written.is_ok())
                    .map(|backup| backup.file.clone()),
            );
            needless.iter().for_each(|file| drop(fs::remove_file(file)));
            Some(written.map_err(|error| (error, superseded)))
        }));
        Ok(())
    }

    fn folder(&mut self) -> Result<&Path, FileError> {
        let claim = self.claim.take().map_or_else(|| Claim::new_in(&self.parent), Ok);
        let claim = claim.map_err(|error| FileError::new(error.to_string()).in_file(&self.parent))?;
        Ok(&self.claim.insert(claim).folder)
    }

    /// All is saved, or given up on purpose.
    pub fn close(mut self) {
        self.writing.take().into_iter().for_each(Job::wait);
        self.claim.into_iter().for_each(Claim::remove);
    }
}
