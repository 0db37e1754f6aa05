//! A document and its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Document;
use crate::character::Character;
use crate::editing::paths::{folder_of, reference};
use crate::format::{Content, FileError};
use crate::level::Level;

impl Document {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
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
        self.path.is_none() && self.items().next().is_none() && self.undo_label().or(self.redo_label()).is_none()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        !self.history.is_saved() || self.has_followed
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

    /// `path` is absolute.
    pub fn save(&mut self, path: PathBuf) -> Result<(), FileError> {
        self.commit();
        let folder = folder_of(&path);
        match self.source.content() {
            Content::Character(typed) => {
                let character = self.rig().map_or(typed, |rig| &rig.draft.character);
                let sheet = character.sheet.as_ref().map(|sheet| reference(sheet, folder, typed.sheet.as_deref()));
                self.source.save_character(&Character { sheet, ..Character::clone(character) }, &path)?;
            }
            Content::Level(typed) => {
                let mut level = self.level.clone();
                for index in 0..level.actors.len() {
                    let actor = &mut Arc::make_mut(&mut level).actors[index];
                    let typed = typed.actors.get(actor.key.number()).map(|actor| actor.path.as_str());
                    actor.path = reference(&actor.path, folder, typed);
                }
                self.source.save_level(&level, &path)?;
            }
        }
        self.history.mark_saved();
        (self.saved, self.has_followed) = ((self.level.actors.clone(), self.level.expect.clone()), false);
        self.path = Some(path);
        Ok(())
    }
}
