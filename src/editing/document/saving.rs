//! A document and its file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Document;
use super::actors::mending;
use crate::character::Character;
use crate::editing::paths::{folder_of, reference};
use crate::format::{Content, FileError, Fingerprint, Source, characters_from};
use crate::level::Level;

/// Where a document belongs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Home {
    pub path: Option<PathBuf>,
    /// Where the paths in it start from.
    pub folder: PathBuf,
    /// Its file as it was last read or saved.
    pub on_disk: Option<Fingerprint>,
}

/// A document as it is now, to be written on any thread.
pub struct Snapshot {
    pub home: Home,
    source: Arc<Source>,
    level: Arc<Level>,
    character: Option<Arc<Character>>,
}

impl Document {
    pub fn path(&self) -> Option<&Path> {
        self.home.path.as_deref()
    }

    /// The file's name, or else that of the level or the character.
    pub fn title(&self) -> String {
        let name = self.rig().map_or(&self.level.settings.name, |rig| &rig.draft.character.name);
        match (self.path().and_then(Path::file_name), name.as_str()) {
            (Some(file), _) => file.to_string_lossy().into_owned(),
            (None, "") if self.rig.is_some() => "New character".into(),
            (None, "") => "Untitled".into(),
            (None, name) => name.into(),
        }
    }

    /// It is a level with no file, no item and nothing to undo or redo.
    pub fn is_blank(&self) -> bool {
        self.path().is_none() && self.items().next().is_none() && self.undo_label().or(self.redo_label()).is_none()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.has_edits_of_its_own() || self.has_followed || (self.path().is_some() && self.home.on_disk.is_none())
    }

    /// The user has edited it since its file was last read or saved.
    pub fn has_edits_of_its_own(&self) -> bool {
        !self.history.is_saved()
    }

    /// The first thing that its actors name and their characters no longer have, which keeps it from being saved.
    pub fn broken_reference(&self) -> Option<String> {
        let error = mending(&self.level).filter(|_| self.rig.is_none()).and_then(|_| self.level.validate().err())?;
        Some(error.message)
    }

    /// Whether the level would load if the file at `path` held this character.
    pub fn loads_with(&self, path: &str, character: &Arc<Character>) -> bool {
        let mut level = Level::clone(&self.level);
        level
            .actors
            .iter_mut()
            .filter(|actor| actor.path == path)
            .for_each(|actor| actor.character = character.clone());
        level.validate().is_ok()
    }

    /// Another program has written to its file since this read or saved it.
    pub fn has_changed_on_disk(&self) -> bool {
        self.path().and_then(Fingerprint::of_file).is_some_and(|now| Some(now) != self.home.on_disk)
    }

    /// What its file holds now.
    pub fn read_file(&self) -> Option<Result<Source, FileError>> {
        Some(Source::load_with(self.path()?, &mut characters_from(&self.home.folder)))
    }

    /// Its file is gone or spoilt, so this is the only copy until it is saved or a sound file takes its place.
    pub fn lose_file(&mut self) {
        self.home.on_disk = None;
    }

    /// For the moment before closing, when a change on disk may not have been seen yet.
    pub fn notice_lost_file(&mut self) {
        let is_as_saved = self.path().and_then(Fingerprint::of_file) == self.home.on_disk;
        if !is_as_saved && self.read_file().is_some_and(|read| read.is_err()) {
            self.lose_file();
        }
    }

    /// It has followed a rename in this character, and its file has not.
    pub fn has_followed(&self, character: &str) -> bool {
        self.has_followed && self.followed.contains(character)
    }

    /// Lets a save replace what its file holds now.
    pub fn disregard_disk(&mut self) {
        self.home.on_disk = self.path().and_then(Fingerprint::of_file);
        self.history.mark_unsaved();
    }

    pub fn snapshot(&self) -> Snapshot {
        let character = self.rig().map(|rig| rig.draft.character.clone());
        Snapshot { home: self.home.clone(), source: self.source.clone(), level: self.level.clone(), character }
    }

    /// `path` is absolute. Whatever is there is replaced.
    pub fn save(&mut self, path: PathBuf) -> Result<(), FileError> {
        self.commit();
        let folder = if self.path() == Some(&path) { &self.home.folder } else { folder_of(&path) };
        let home = Home { folder: folder.into(), path: Some(path.clone()), on_disk: None };
        let on_disk = Snapshot { home: home.clone(), ..self.snapshot() }.save(&path)?;
        self.home = home;
        self.mark_saved(on_disk);
        Ok(())
    }

    pub(super) fn mark_saved(&mut self, on_disk: Fingerprint) {
        self.history.mark_saved();
        self.home.on_disk = Some(on_disk);
        self.followed.clear();
        (self.saved, self.has_followed) = ((self.level.actors.clone(), self.level.expect.clone()), false);
    }
}

impl Snapshot {
    /// As a file in its folder would have it, valid or not.
    pub fn bytes(&self) -> Vec<u8> {
        match &self.character {
            Some(character) => self.source.character_bytes(&self.with_relative_sheet(character)),
            None => self.source.level_bytes(&self.with_relative_actors()),
        }
    }

    /// Leaves out of a level what its characters no longer have.
    pub fn mended(mut self) -> Self {
        if self.character.is_none()
            && let Some(change) = mending(&self.level)
        {
            change.apply(Arc::make_mut(&mut self.level));
        }
        self
    }

    fn save(&self, path: &Path) -> Result<Fingerprint, FileError> {
        match &self.character {
            Some(character) => self.source.save_character(&self.with_relative_sheet(character), path),
            None => self.source.save_level(&self.with_relative_actors(), path),
        }
    }

    fn with_relative_sheet(&self, character: &Character) -> Character {
        let typed = if let Content::Character(typed) = self.source.content() { typed.sheet.as_deref() } else { None };
        let sheet = character.sheet.as_ref().map(|sheet| reference(sheet, &self.home.folder, typed));
        Character { sheet, ..character.clone() }
    }

    fn with_relative_actors(&self) -> Arc<Level> {
        let read = if let Content::Level(read) = self.source.content() { Some(read) } else { None };
        let mut references = HashMap::new();
        let mut level = self.level.clone();
        for (index, actor) in self.level.actors.iter().enumerate() {
            let typed = read.and_then(|read| read.actors.get(read.position_of(actor.key)?));
            let typed = typed.map(|actor| actor.path.as_str());
            let relative = references.entry((&actor.path, typed));
            let relative = relative.or_insert_with(|| reference(&actor.path, &self.home.folder, typed));
            Arc::make_mut(&mut level).actors[index].path.clone_from(relative);
        }
        level
    }
}
