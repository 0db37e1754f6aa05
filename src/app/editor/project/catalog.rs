//! The levels and characters in a project's folder, each with its report, kept current in the background.
//!
//! One task lists the folder, so that the tree shows at once. Another works through a queue of files to check, a short
//! batch at a time. A file joins the queue when it changes, or when a file that it uses does.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::loader::Loader;
use super::report::FileReport;
use super::spelling::{AlikeLayers, alike_layers};
use crate::app::host::{Host, Metadata, Task, catch_panic};
use crate::app::progress::Progress;
use crate::format::FileKind;
use crate::support::text::has_extension;

/// A batch ends after this long, so that results show as they come.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// A level that takes longer waits until all the others are done.
const SLOW_LEVEL_TIME: Duration = Duration::from_secs(1);
const BATCH_FILES: usize = 200;
/// A search ends after so many files and folders, which bounds the cost of opening a whole disk by mistake.
pub const MAX_ENTRIES: usize = 200_000;
/// Folders of build tools, which are huge and hold only copies.
const SKIPPED_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub struct Catalog {
    root: PathBuf,
    listing: Listing,
    /// That of a file in the queue is out of date.
    reports: BTreeMap<PathBuf, FileReport>,
    alike_layers: Vec<AlikeLayers>,
    /// Each file to check, after whether it is known to be slow.
    queue: BTreeSet<(bool, PathBuf)>,
    lister: Option<Task<Listing>>,
    needs_listing: bool,
    checker: Option<Task<Batch>>,
    /// Rises with every change to the files or their reports.
    revision: u64,
}

#[derive(Default)]
struct Listing {
    files: BTreeMap<PathBuf, Metadata>,
    folders: BTreeSet<PathBuf>,
    is_cut_short: bool,
}

/// Each file with its report, or with none if it turned out to be slow.
type Batch = Vec<(PathBuf, Option<FileReport>)>;

impl Catalog {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            listing: Listing::default(),
            reports: BTreeMap::new(),
            alike_layers: Vec::new(),
            queue: BTreeSet::new(),
            lister: None,
            needs_listing: true,
            checker: None,
            revision: 0,
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// In order of path. A file has no report until it has been checked once.
    pub fn files(&self) -> impl Iterator<Item = (&Path, Option<&FileReport>)> {
        let files = self.listing.files.keys().map(|path| (path.as_path(), self.report(path)));
        files.filter(|(_, report)| report.is_none_or(|report| report.kind != FileKind::Foreign))
    }

    pub fn report(&self, file: &Path) -> Option<&FileReport> {
        self.reports.get(file)
    }

    pub fn alike_layers(&self) -> &[AlikeLayers] {
        &self.alike_layers
    }

    pub fn is_cut_short(&self) -> bool {
        self.listing.is_cut_short
    }

    /// How many files are yet to be checked.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub fn is_working(&self) -> bool {
        self.needs_listing || self.lister.is_some() || !self.queue.is_empty()
    }

    /// A file's path within the project, or else its whole path.
    pub fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy().replace('\\', "/")
    }

    pub(super) fn folders(&self) -> &BTreeSet<PathBuf> {
        &self.listing.folders
    }

    /// The files that its own use and that it does not list: sheets, and characters from elsewhere.
    pub(super) fn used_files(&self) -> impl Iterator<Item = &Path> {
        let used = self.reports.values().flat_map(|report| &report.uses);
        used.filter(|path| !self.listing.files.contains_key(*path)).map(PathBuf::as_path)
    }

    pub(super) fn list_again(&mut self) {
        self.needs_listing = true;
    }

    /// Has these files checked again, and those that use them.
    pub(super) fn invalidate(&mut self, changed: &BTreeSet<PathBuf>) {
        let users = self.reports.iter().filter(|(_, report)| report.uses.iter().any(|used| changed.contains(used)));
        let affected =
            changed.iter().chain(users.map(|(path, _)| path)).filter(|path| self.listing.files.contains_key(*path));
        for path in affected.cloned().collect::<Vec<_>>() {
            self.queue.remove(&(true, path.clone()));
            self.queue.insert((false, path));
        }
        // The batch under way may have read one of them, and which files that uses is not known yet.
        if !changed.is_empty() {
            self.checker = None;
        }
    }

    /// `is_edited` tells the files whose documents count in their place. `loader` gives one that reads those.
    pub(super) fn update(
        &mut self,
        host: &Arc<dyn Host>,
        is_edited: impl Fn(&Path) -> bool,
        loader: impl FnOnce() -> Option<Loader>,
    ) {
        if let Some(Ok(listing)) = Task::finish(&mut self.lister) {
            self.take_listing(listing, is_edited);
        }
        if self.lister.is_none() && std::mem::take(&mut self.needs_listing) {
            let lister = host.clone();
            let root = self.root.clone();
            self.lister = Some(Task::start(&**host, move |progress| list(&*lister, &root, progress)));
        }
        if let Some(Ok(batch)) = Task::finish(&mut self.checker) {
            self.take_batch(batch);
        }
        if self.checker.is_none()
            && !self.queue.is_empty()
            && let Some(loader) = loader()
        {
            let files = self.queue.iter().take(BATCH_FILES).cloned().collect();
            self.checker = Some(Task::start(&**host, move |progress| check(files, loader, progress)));
        }
    }

    fn take_listing(&mut self, listing: Listing, is_edited: impl Fn(&Path) -> bool) {
        let old = std::mem::replace(&mut self.listing, listing).files;
        let new = &self.listing.files;
        let differs = |path: &&PathBuf| match (old.get(*path), new.get(*path)) {
            (Some(before), Some(now)) => before != now && !is_edited(path),
            _ => true,
        };
        let changed: BTreeSet<_> = old.keys().chain(new.keys()).filter(differs).cloned().collect();
        if changed.is_empty() {
            return;
        }
        self.reports.retain(|path, _| new.contains_key(path));
        self.queue.retain(|(_, path)| new.contains_key(path));
        self.invalidate(&changed);
        self.note_change();
    }

    fn take_batch(&mut self, batch: Batch) {
        for (path, report) in batch {
            self.queue.remove(&(false, path.clone()));
            self.queue.remove(&(true, path.clone()));
            match report {
                Some(report) => _ = self.reports.insert(path, report),
                None => _ = self.queue.insert((true, path)),
            }
        }
        self.note_change();
    }

    fn note_change(&mut self) {
        self.revision += 1;
        self.alike_layers =
            alike_layers(self.reports.iter().map(|(path, report)| (path.as_path(), &report.layers[..])));
    }
}

pub(super) fn is_listed(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".") && !SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped)
}

/// Links are followed, and each file or folder counts once, under its real path.
fn list(host: &dyn Host, root: &Path, progress: &Progress) -> Option<Listing> {
    let mut listing = Listing::default();
    let mut unsearched = vec![root.to_owned()];
    let mut seen = HashSet::new();
    while let Some(folder) = unsearched.pop() {
        progress.report(0, 1)?;
        for path in host.list(&folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default();
            if !is_listed(name) || !seen.insert(path.clone()) {
                continue;
            }
            match host.metadata(&path) {
                Some(found) if found.is_folder => {
                    unsearched.push(host.absolute(&path));
                }
                Some(found) if !found.is_folder && has_extension(&path, "ron") => {
                    listing.files.insert(host.absolute(&path), found);
                }
                _ => {}
            }
        }
        listing.folders.insert(folder);
        if seen.len() > MAX_ENTRIES {
            listing.is_cut_short = true;
            break;
        }
    }
    Some(listing)
}

fn check(files: Vec<(bool, PathBuf)>, mut loader: Loader, progress: &Progress) -> Option<Batch> {
    let host = loader.host.clone();
    let batch_began = host.now();
    let mut batch = Batch::new();
    for (is_slow, path) in files {
        if !batch.is_empty() && (is_slow || host.now() - batch_began > BATCH_TIME) {
            break;
        }
        let began = host.now();
        let goes_on = |_| progress.report(0, 1).is_some() && (is_slow || host.now() - began < SLOW_LEVEL_TIME);
        // One file's bug must not keep the others from being checked.
        let report = catch_panic(|| FileReport::of(&path, &mut loader, &goes_on));
        progress.report(0, 1)?;
        batch.push((path, report.unwrap_or_else(|error| Some(FileReport::of_error(FileKind::Level, &error.into())))));
    }
    Some(batch)
}
