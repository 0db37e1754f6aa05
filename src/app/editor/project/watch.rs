//! Telling which of some files have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::app::host::{Host, Metadata};

/// Each file as it was when last looked at.
#[derive(Default)]
pub struct WatchedFiles(BTreeMap<PathBuf, Option<Metadata>>);

impl WatchedFiles {
    /// Keeps just the `wanted` files, and gives those that are new to it. With `looks_again`, also those that have changed.
    pub fn changed(&mut self, host: &dyn Host, wanted: &BTreeSet<&Path>, looks_again: bool) -> Vec<PathBuf> {
        self.0.retain(|path, _| wanted.contains(path.as_path()));
        let mut changed = Vec::new();
        for &path in wanted {
            if looks_again || !self.0.contains_key(path) {
                let now = host.metadata(path);
                if self.0.insert(path.into(), now) != Some(now) {
                    changed.push(path.into());
                }
            }
        }
        changed
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }
}

/// The folder to watch for a file: its own, or the nearest above that while it is missing.
pub fn folder_to_watch(host: &dyn Host, file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).find(|folder| host.is_folder(folder)).map(Into::into)
}
