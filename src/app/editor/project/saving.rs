//! Saving a document together with those that its file would not load without.

use std::path::{Path, PathBuf};

use super::Project;
use crate::app::editor::document::{Document, DocumentId, broken_references};
use crate::app::editor::items::KeyedLevel;
use crate::format::FileError;

pub enum SaveError {
    /// Another program has written to this document's file since it was read or saved.
    ChangedOnDisk(DocumentId),
    Failed(FileError),
}

pub struct Saved {
    pub documents: Vec<DocumentId>,
    /// Levels whose files no longer fit the character that was saved, and that have edits of their own.
    pub left_behind: Vec<DocumentId>,
}

impl Project {
    /// `path` is absolute.
    pub fn save(&mut self, id: DocumentId, path: PathBuf) -> Result<Saved, SaveError> {
        if self.document_at(&path).is_some_and(|other| other != id) {
            let error = FileError::new("it is open in another tab. Close that first, or choose another name.");
            return Err(SaveError::Failed(error.in_file(&path)));
        }
        let mut saved = Saved { documents: self.needed_characters(id), left_behind: Vec::new() };
        for &character in &saved.documents {
            self.save_in_place(character)?;
        }
        let left = self[id].path().filter(|old| *old != path && self[id].as_character().is_some()).map(PathBuf::from);
        self.write(id, path.clone())?;
        if let Some(old) = left {
            // Actors that played the character go back to what its old file has.
            self.reread(old, false);
        }
        saved.documents.push(id);
        for level in self.levels_that_followed(&path) {
            let only_followed = !self[level].has_edits_of_its_own() && self.needed_characters(level).is_empty();
            let is_saved = only_followed && self.save_in_place(level).is_ok();
            if is_saved { saved.documents.push(level) } else { saved.left_behind.push(level) }
        }
        Ok(saved)
    }

    /// Every document that has a file and differs from it.
    pub fn unsaved_files(&self) -> Vec<DocumentId> {
        let unsaved =
            self.documents.values().filter(|document| document.path().is_some() && document.has_unsaved_edits());
        unsaved.map(Document::id).collect()
    }

    pub fn save_in_place(&mut self, id: DocumentId) -> Result<(), SaveError> {
        match self[id].path() {
            Some(path) => self.write(id, path.into()),
            None => Ok(()),
        }
    }

    /// Lets the next save replace what the document's file holds now.
    pub fn disregard_disk(&mut self, id: DocumentId) {
        let on_disk = self[id].path().and_then(|path| self.loader().fingerprint(path));
        self[id].disregard_disk(on_disk);
    }

    fn write(&mut self, id: DocumentId, path: PathBuf) -> Result<(), SaveError> {
        if self[id].path() == Some(&path) {
            let on_disk = self.loader().fingerprint(&path);
            if on_disk.is_some() && on_disk != self[id].location().on_disk {
                return Err(SaveError::ChangedOnDisk(id));
            }
        }
        let host = self.host.clone();
        self[id].save(path, &*host).map_err(SaveError::Failed)
    }

    /// The characters with unsaved edits that a level has more broken references without.
    fn needed_characters(&self, id: DocumentId) -> Vec<DocumentId> {
        let Some(level) = self[id].as_level().map(|edited| edited.level()) else { return Vec::new() };
        let broken = |level: &KeyedLevel| broken_references(level, |_| None).len();
        let is_needed = |&character: &DocumentId| {
            let Some(path) = self[character].path().filter(|_| self[character].as_character().is_some()) else {
                return false;
            };
            if level.actors.iter().all(|actor| Path::new(&actor.path) != path) {
                return false;
            }
            let Ok(on_disk) = self.loader().read_character(path) else { return true };
            let mut as_saved = KeyedLevel::clone(level);
            for actor in as_saved.level_mut().actors.iter_mut().filter(|actor| Path::new(&actor.path) == path) {
                actor.character = on_disk.clone();
            }
            broken(&as_saved) > broken(level)
        };
        self.unsaved_files().into_iter().filter(is_needed).collect()
    }

    /// Those with a file that have followed a rename in this character.
    fn levels_that_followed(&self, character: &Path) -> Vec<DocumentId> {
        let has_followed = |&id: &DocumentId| {
            self[id].as_level().is_some_and(|level| level.followed().contains(&*character.to_string_lossy()))
        };
        self.unsaved_files().into_iter().filter(has_followed).collect()
    }
}
