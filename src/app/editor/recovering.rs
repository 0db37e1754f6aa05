//! Keeping unsaved work safe, and offering what another window left behind.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Editor;
use super::document::{Document, FileLocation};
use super::opening::blank;
use super::project::{Backup, Loader, Recovery};
use super::request::Dialog;
use super::samples::{BLANK_CHARACTER, BLANK_LEVEL};
use crate::app::host::Task;
use crate::format::FileError;

/// Each backup's file with its document, and the loader that read them.
pub(super) type Recovered = (Vec<(PathBuf, Result<Document, FileError>)>, Loader);

impl Editor {
    pub fn keep_backups_in(&mut self, folder: PathBuf) {
        self.recovery = Some(Recovery::new(folder, self.host.clone()));
    }

    /// What [`Dialog::Recovery`] is about.
    pub fn backups_on_offer(&self) -> &[Backup] {
        self.recovery.as_ref().map_or(&[], Recovery::on_offer)
    }

    /// How soon a frame is needed for a backup.
    pub fn backup_due_in(&self) -> Option<Duration> {
        self.recovery.as_ref()?.due_in()
    }

    pub(super) fn keep_backups(&mut self) {
        if self.is_quitting {
            self.recovery.take_if(Recovery::close);
            return;
        }
        self.finish_recovering();
        if let Some(error) = self.recovery.as_mut().and_then(|recovery| recovery.update(self.project.documents())) {
            self.tab_mut().warn(format!("Unsaved work would not survive a crash, so save often. {}", error.headline()));
        }
        // Recovering takes the place of what is open.
        let is_idle = self.dialog.is_none() && self.openings.is_empty() && self.recovering.is_none();
        if is_idle && !self.backups_on_offer().is_empty() && !self.project.documents().any(Document::has_unsaved_edits)
        {
            self.dialog = Some(Dialog::Recovery);
        }
    }

    pub(super) fn recover(&mut self) {
        self.dialog = None;
        let backups = self.backups_on_offer().to_vec();
        let mut loader = self.project.loader();
        let samples = self.samples_folder.clone();
        self.recovering = Some(Task::start(&*self.host, move |_| {
            let documents =
                backups.into_iter().map(|backup| (backup.file.clone(), recovered(backup, &mut loader, &samples)));
            Some((documents.collect(), loader))
        }));
    }

    fn finish_recovering(&mut self) {
        let Some(finished) = Task::finish(&mut self.recovering) else { return };
        let mut done = Vec::new();
        let mut refusal = finished.as_ref().err().map(|error| FileError::new(error.to_string()));
        if let Ok((documents, loader)) = finished {
            self.project.adopt_characters(loader);
            for (file, document) in documents {
                match document {
                    Ok(document) => {
                        self.open_document(document);
                        done.push(file);
                    }
                    Err(error) => refusal = Some(error.in_file(&file)),
                }
            }
        }
        self.dialog =
            refusal.map(|error| Dialog::Error("Some work could not be recovered, and stays in this file", error));
        if let Some(recovery) = &mut self.recovery {
            recovery.accept_offer(&done);
        }
    }
}

/// The document as its file has it, with the backup as one step on top.
fn recovered(backup: Backup, loader: &mut Loader, samples: &Path) -> Result<Document, FileError> {
    let is_character = backup.is_character();
    let FileLocation { path, folder, on_disk } = backup.location;
    let location = FileLocation {
        path: path.map(|path| loader.host.absolute(&path)),
        folder: loader.host.absolute(&folder),
        on_disk,
    };
    let saved = location.path.as_ref().and_then(|path| loader.load(path).ok()).map(Document::new);
    let saved = saved.filter(|document| document.as_character().is_some() == is_character);
    let text = if is_character { BLANK_CHARACTER } else { BLANK_LEVEL };
    let mut document = saved.unwrap_or_else(|| blank(text, loader.clone(), samples));
    let mut loaded = loader.decode(backup.bytes, |_| location.folder.clone())?;
    loaded.location = location;
    document.take_unsaved("Recover", loaded)?;
    if let Some((path, character)) = document.path().zip(document.as_character()) {
        loader.put_character(path, character.clone());
    }
    Ok(document)
}
