//! Backups of unsaved work, which outlive a crash.
//!
//! Each window has a folder of its own, and holds the lock of a file in it. So a folder whose lock is free has been
//! abandoned. A backup is one line that says where the document belongs, and then the bytes that a save would write.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::app::editor::document::{Document, DocumentId, FileLocation, Snapshot};
use crate::app::host::{Host, Lock, Task};
use crate::format::FileError;
use crate::support::text::has_extension;

const RETRY_AFTER: Duration = Duration::from_secs(3);
/// A backup waits this long for a gesture to end, since the next edit after it must copy the level.
const LONGEST_GESTURE: Duration = Duration::from_secs(1);
const LOCK: &str = "lock";
const LEVEL: &str = "level";
const CHARACTER: &str = "character";

/// A window's folder, which no other window touches while this exists.
struct LockedFolder {
    path: PathBuf,
    lock: Lock,
}

impl LockedFolder {
    fn take(path: PathBuf, host: &dyn Host) -> io::Result<Self> {
        Ok(Self { lock: host.lock(&path.join(LOCK))?, path })
    }

    /// If a window that starts at this moment clears it away, that is an error, and the next attempt makes another.
    fn new_in(parent: &Path, host: &dyn Host) -> io::Result<Self> {
        let moment = host.date().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let path = parent.join(format!("window-{}-{}", std::process::id(), moment.as_nanos()));
        host.create_folder(&path)?;
        Self::take(path, host)
    }

    fn remove(self, host: &dyn Host) {
        // The backups go while the lock is held. Some systems remove the rest only once it is closed.
        let _ = host.remove(&self.path);
        drop(self.lock);
        let _ = host.remove(&self.path);
    }
}

/// One document's backup.
#[derive(Clone)]
pub struct Backup {
    pub file: PathBuf,
    pub location: FileLocation,
    pub bytes: Vec<u8>,
    pub written: SystemTime,
}

impl Backup {
    pub fn is_character(&self) -> bool {
        has_extension(&self.file, CHARACTER)
    }

    fn read(file: PathBuf, host: &dyn Host) -> Option<Self> {
        let all = host.read(&file).ok()?;
        let (head, bytes) = all.split_at(all.iter().position(|&byte| byte == b'\n')? + 1);
        let location = ron::de::from_bytes(head.strip_prefix(b"//")?).ok()?;
        Some(Self { written: host.metadata(&file)?.modified, file, location, bytes: bytes.into() })
    }

    fn write(file: &Path, snapshot: &Snapshot, host: &dyn Host) -> Result<(), FileError> {
        // A path that is not Unicode cannot be written, and the work is kept without it.
        let location = ron::to_string(&snapshot.location).or_else(|_| ron::to_string(&FileLocation::default()));
        host.write(
            file,
            &[format!("// {}\n", location.unwrap_or_default()).into_bytes(), snapshot.bytes(host)].concat(),
        )
    }
}

/// What a window left behind that did not end in good order.
struct Abandoned {
    folder: LockedFolder,
    /// Characters first, since a level may need them.
    backups: Vec<Backup>,
}

impl Abandoned {
    fn at(path: PathBuf, host: &dyn Host) -> Option<Self> {
        let folder = LockedFolder::take(path, host).ok()?;
        let mut files = host.list(&folder.path).ok()?;
        files.retain(|file| has_extension(file, LEVEL) || has_extension(file, CHARACTER));
        if files.is_empty() {
            folder.remove(host);
            return None;
        }
        let mut backups: Vec<_> = files.into_iter().filter_map(|file| Backup::read(file, host)).collect();
        backups.sort_by_key(|backup| !backup.is_character());
        (!backups.is_empty()).then_some(Self { folder, backups })
    }
}

pub struct Recovery {
    host: Arc<dyn Host>,
    parent: PathBuf,
    folder: Option<LockedFolder>,
    /// The newest last.
    abandoned: Vec<Abandoned>,
    /// Others' backups that are now open here. They go once this window has written its own.
    superseded: Option<Abandoned>,
    /// For each document that has a backup: the file, and the revision that it holds if it was written.
    kept: BTreeMap<DocumentId, (PathBuf, Option<u64>)>,
    writing: Option<Task<Result<(), FileError>>>,
    /// When the last attempt failed, unless one has succeeded since.
    failed_at: Option<Duration>,
    /// Since when a gesture has had edits that are in no backup.
    waiting_since: Option<Duration>,
}

impl Recovery {
    pub fn new(parent: PathBuf, host: Arc<dyn Host>) -> Self {
        let folders = host.list(&parent).unwrap_or_default();
        let mut abandoned: Vec<_> = folders.into_iter().filter_map(|path| Abandoned::at(path, &*host)).collect();
        abandoned.sort_by_key(|left| left.backups.iter().map(|backup| backup.written).max());
        Self {
            host,
            parent,
            folder: None,
            abandoned,
            superseded: None,
            kept: BTreeMap::new(),
            writing: None,
            failed_at: None,
            waiting_since: None,
        }
    }

    /// What the last window to crash left.
    pub fn on_offer(&self) -> &[Backup] {
        self.abandoned.last().map_or(&[], |left| &left.backups)
    }

    /// Leaves what is on offer for the next start.
    pub fn postpone_offer(&mut self) {
        self.abandoned.pop();
    }

    pub fn discard_offer(&mut self) {
        if let Some(left) = self.abandoned.pop() {
            left.folder.remove(&*self.host);
        }
    }

    /// These files of what is on offer are now open here. What other windows left waits for the next start.
    pub fn accept_offer(&mut self, recovered: &[PathBuf]) {
        self.superseded = self.abandoned.pop();
        self.abandoned.clear();
        if let Some(left) = &mut self.superseded {
            left.backups.retain(|backup| recovered.contains(&backup.file));
        }
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// How soon it must be updated, even if nothing else happens.
    pub fn due_in(&self) -> Option<Duration> {
        let left = |since: Duration, wait: Duration| (since + wait).saturating_sub(self.host.now());
        let retry = self.failed_at.map(|since| left(since, RETRY_AFTER));
        retry.or(self.waiting_since.map(|since| left(since, LONGEST_GESTURE)))
    }

    /// Brings the backups up to date in the background. Of a series of failures, it tells of the first.
    pub fn update<'a>(&mut self, documents: impl Iterator<Item = &'a Document>) -> Option<FileError> {
        let now = self.host.now();
        let mut outcome = self.finish_writing();
        if outcome.is_ok() && !self.is_writing() && self.failed_at.is_none_or(|then| now >= then + RETRY_AFTER) {
            outcome = self.start_writing(documents.filter(|document| document.has_unsaved_edits()).collect());
        }
        outcome.err().filter(|_| self.failed_at.replace(now).is_none())
    }

    fn finish_writing(&mut self) -> Result<(), FileError> {
        let Some(written) = Task::finish(&mut self.writing) else { return Ok(()) };
        if let Err(error) = written.unwrap_or_else(|error| Err(error.into())) {
            for (_, revision) in self.kept.values_mut() {
                *revision = None;
            }
            return Err(error);
        }
        self.failed_at = None;
        Ok(())
    }

    fn start_writing(&mut self, unsaved: Vec<&Document>) -> Result<(), FileError> {
        let needless = self.kept.extract_if(.., |&id, _| unsaved.iter().all(|document| document.id() != id));
        let needless: Vec<_> = needless.map(|(_, (file, _))| file).collect();
        let due = self.due_backups(unsaved)?;
        if due.is_empty() && needless.is_empty() {
            self.failed_at = None;
            return Ok(());
        }
        let superseded: Vec<_> =
            self.superseded.iter().flat_map(|left| &left.backups).map(|backup| backup.file.clone()).collect();
        let host = self.host.clone();
        self.writing = Some(Task::start(&*self.host, move |_| {
            let written =
                due.iter().map(|(file, snapshot)| Backup::write(file, snapshot, &*host)).fold(Ok(()), Result::and);
            for file in needless.iter().chain(superseded.iter().filter(|_| written.is_ok())) {
                // One that stays is only offered again.
                let _ = host.remove(file);
            }
            Some(written)
        }));
        Ok(())
    }

    fn due_backups(&mut self, unsaved: Vec<&Document>) -> Result<Vec<(PathBuf, Snapshot)>, FileError> {
        let now = self.host.now();
        let waiting_since = self.waiting_since.take().unwrap_or(now);
        let mut due = Vec::new();
        for document in unsaved {
            if self.kept.get(&document.id()).is_some_and(|&(_, revision)| revision == Some(document.revision())) {
                continue;
            }
            if document.is_mid_step() && now < waiting_since + LONGEST_GESTURE {
                self.waiting_since = Some(waiting_since);
                continue;
            }
            let snapshot = document.snapshot();
            let kind = if snapshot.is_character() { CHARACTER } else { LEVEL };
            let file = self.own_folder()?.join(format!("{}.{kind}", document.id().0));
            self.kept.insert(document.id(), (file.clone(), Some(document.revision())));
            due.push((file, snapshot));
        }
        Ok(due)
    }

    fn own_folder(&mut self) -> Result<&Path, FileError> {
        let folder = self.folder.take().map_or_else(|| LockedFolder::new_in(&self.parent, &*self.host), Ok);
        let folder = folder.map_err(|error| FileError::new(error.to_string()).in_file(&self.parent))?;
        Ok(&self.folder.insert(folder).path)
    }

    /// All is saved, or given up on purpose. Tells whether it is done, which it is not while a backup is being written.
    pub fn close(&mut self) -> bool {
        Task::finish(&mut self.writing);
        if let Some(folder) = self.folder.take_if(|_| self.writing.is_none()) {
            folder.remove(&*self.host);
        }
        !self.is_writing()
    }
}
