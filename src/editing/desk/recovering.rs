//! Keeping unsaved work safe, and offering what another window left behind.

use std::path::PathBuf;
use std::time::Duration;

use super::files::document_at;
use super::{Desk, Dialog};
use crate::editing::document::{Document, Home};
use crate::editing::paths::absolute;
use crate::editing::recovery::{Backup, Recovery};
use crate::format::FileError;

/// The answers to [`Dialog::Recovery`]. Closing it leaves the work for the next start.
#[derive(Clone, Copy)]
pub enum Salvage {
    Recover,
    Discard,
}

impl Desk {
    pub fn keep_backups_in(&mut self, folder: PathBuf) {
        self.recovery = Some(Recovery::new(folder));
    }

    /// What [`Dialog::Recovery`] is about.
    pub fn backups_on_offer(&self) -> &[Backup] {
        self.recovery.as_ref().and_then(|recovery| recovery.abandoned.last()).map_or(&[], |left| &left.backups)
    }

    /// How soon a frame is needed for a backup.
    pub fn backup_due_in(&self) -> Option<Duration> {
        self.recovery.as_ref()?.due_in()
    }

    pub(super) fn keep_backups(&mut self) {
        if self.is_quitting {
            return self.recovery.take().into_iter().for_each(Recovery::close);
        }
        if let Some(error) = self.recovery.as_mut().and_then(|recovery| recovery.follow(&self.tabs)) {
            self.editor_mut()
                .warn(format!("Unsaved work would not survive a crash, so save often. {}", error.headline()));
        }
        // Recovering takes the place of what is open.
        let is_free = self.dialog.is_none() && self.tabs.iter().all(|tab| !tab.document.has_unsaved_edits());
        if is_free && !self.backups_on_offer().is_empty() {
            self.dialog = Some(Dialog::Recovery);
        }
    }

    pub(super) fn leave_backups(&mut self) {
        self.recovery.as_mut().and_then(|recovery| recovery.abandoned.pop());
    }

    pub(super) fn salvage(&mut self, answer: Salvage) {
        self.dialog = None;
        let Some(mut left) = self.recovery.as_mut().and_then(|recovery| recovery.abandoned.pop()) else { return };
        if let Salvage::Discard = answer {
            return left.discard();
        }
        left.backups.retain(|backup| match self.recovered(backup) {
            Ok(document) => {
                self.place(document);
                true
            }
            Err(error) => {
                self.dialog = Some(Dialog::Error(
                    "Some work could not be recovered, and stays in this file",
                    error.in_file(&backup.file),
                ));
                false
            }
        });
        if let Some(recovery) = &mut self.recovery {
            recovery.supersede(left);
        }
    }

    /// The document as its file has it, with the backup as one step on top.
    fn recovered(&self, backup: &Backup) -> Result<Document, FileError> {
        let source = self.decode(backup.bytes.clone(), &backup.home.folder)?;
        let saved = backup.home.path.as_deref().and_then(|path| document_at(path).ok());
        let saved = saved.filter(|document| document.rig().is_some() == backup.is_character());
        let mut document = saved.map_or_else(|| self.blank(backup.is_character()), Ok)?;
        let Home { path, folder, on_disk } = &backup.home;
        let home = Home { path: path.as_deref().map(absolute), folder: absolute(folder), on_disk: *on_disk };
        document.recover(source, home).map(|()| document)
    }
}
