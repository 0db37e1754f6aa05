//! A file as it was read.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::encoding::Encoding;
use super::schema::CharacterLoader;
use super::{Content, FileError, Fingerprint, VERSION, atomic, base_folder, disk, read, write};
use crate::character::Character;
use crate::level::{Level, References};
use crate::validate::Checked;

/// A file's text and what it says. Any later state of that content can be written in the same words.
#[derive(Debug, PartialEq)]
pub(crate) struct Source {
    pub(super) text: String,
    pub(super) encoding: Encoding,
    pub(super) content: Content,
    fingerprint: Fingerprint,
}

impl Source {
    pub fn blank_level() -> Self {
        Self::blank("Level", Content::Level(Level::default()))
    }

    pub fn blank_character() -> Self {
        Self::blank("Character", Content::Character(Character::new(Vec::new()).into()))
    }

    fn blank(kind: &str, content: Content) -> Self {
        let text = format!("{kind}(\n    version: {VERSION},\n)\n");
        Self { fingerprint: Fingerprint::of(text.as_bytes()), text, encoding: Encoding::Utf8, content }
    }

    /// A level's characters are read from files, whose paths start from `folder`.
    #[cfg(test)]
    pub fn parse(text: &str, folder: &Path) -> Result<Self, FileError> {
        Self::decode(text.into(), &mut characters_from(folder))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::load_finding(path, |typed| base_folder(path, typed).join(typed))
    }

    /// `path_of` gives the file of each character that a level names.
    pub fn load_finding(path: &Path, path_of: impl Fn(&str) -> std::path::PathBuf) -> Result<Self, FileError> {
        Self::load_with(path, &mut once_each(|typed| load_character(&path_of(typed))))
    }

    pub fn load_with(path: &Path, characters: &mut CharacterLoader) -> Result<Self, FileError> {
        let bytes = disk::read(path).map_err(|cause| cannot_read(&cause));
        bytes.and_then(|bytes| Self::decode(bytes, characters)).map_err(|error| error.in_file(path))
    }

    pub fn decode(bytes: Vec<u8>, characters: &mut CharacterLoader) -> Result<Self, FileError> {
        Self::decode_with(bytes, characters, References::MustHold)
    }

    pub fn decode_with(
        bytes: Vec<u8>,
        characters: &mut CharacterLoader,
        references: References,
    ) -> Result<Self, FileError> {
        let fingerprint = Fingerprint::of(&bytes);
        let (text, encoding) = Encoding::decode(bytes)?;
        Ok(Self { content: read::content(&text, characters, references)?, text, encoding, fingerprint })
    }

    pub fn into_level(self) -> Result<Level, FileError> {
        if let Content::Level(level) = self.content { Ok(level) } else { Err(not_a("level", "character")) }
    }

    pub fn into_character(self) -> Result<Arc<Character>, FileError> {
        if let Content::Character(character) = self.content { Ok(character) } else { Err(not_a("character", "level")) }
    }

    /// The text for a valid level, which is this file's after any number of edits.
    pub fn level_text(&self, level: &Level) -> String {
        let Content::Level(old) = &self.content else { return Self::blank_level().level_text(level) };
        write::level(&self.text, old, level)
    }

    pub(crate) fn character_text(&self, character: &Character) -> String {
        let Content::Character(old) = &self.content else { return Self::blank_character().character_text(character) };
        write::character(&self.text, old, character)
    }

    pub fn save_level(&self, level: &Level, path: &Path) -> Result<Fingerprint, FileError> {
        save(level.validate().map(|()| self.level_bytes(level)), path)
    }

    pub fn save_character(&self, character: &Character, path: &Path) -> Result<Fingerprint, FileError> {
        save(character.validate().map(|()| self.character_bytes(character)), path)
    }

    /// What saving a valid level would write.
    pub fn level_bytes(&self, level: &Level) -> Vec<u8> {
        self.encoding.encode(self.level_text(level))
    }

    pub fn character_bytes(&self, character: &Character) -> Vec<u8> {
        self.encoding.encode(self.character_text(character))
    }
}

fn save(bytes: Checked<Vec<u8>>, path: &Path) -> Result<Fingerprint, FileError> {
    let bytes = bytes.map_err(|error| FileError::new(error.message).in_file(path))?;
    atomic::write(path, &bytes).map(|()| Fingerprint::of(&bytes))
}

fn cannot_read(cause: &str) -> FileError {
    FileError::new(format!("cannot read it: {cause}"))
}

#[cfg(test)]
pub(crate) fn characters_from(folder: &Path) -> impl FnMut(&str) -> Result<Arc<Character>, FileError> {
    once_each(|typed| load_character(&folder.join(typed)))
}

/// Reads each character once, however many actors play it.
fn once_each(
    load: impl Fn(&str) -> Result<Arc<Character>, FileError>,
) -> impl FnMut(&str) -> Result<Arc<Character>, FileError> {
    let mut loaded = HashMap::new();
    move |typed| loaded.entry(typed.to_owned()).or_insert_with(|| load(typed)).clone()
}

pub(crate) fn load_character(path: &Path) -> Result<Arc<Character>, FileError> {
    disk::check_is_file(path).map_err(|cause| cannot_read(&cause).in_file(path))?;
    // A level that names itself as a character must not be followed round.
    let mut is_a_level = false;
    let source = Source::load_with(path, &mut |_| {
        is_a_level = true;
        Err(FileError::new(""))
    });
    if is_a_level { Err(not_a("character", "level")) } else { source?.into_character() }
        .map_err(|error| error.in_file(path))
}

fn not_a(wanted: &str, found: &str) -> FileError {
    FileError::new(format!("this is not a {wanted} but a {found}"))
}

#[cfg(any(test, feature = "cli"))]
impl Source {
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The folder that its paths start from, if it was read from `file`.
    pub fn base_folder(&self, file: &Path) -> std::path::PathBuf {
        let reference = match &self.content {
            Content::Level(level) => {
                let picture = level.settings.backdrops.first().map(|backdrop| backdrop.picture.as_str());
                level.actors.first().map(|actor| actor.path.as_str()).or(picture)
            }
            Content::Character(character) => character.sheet.as_deref(),
        };
        base_folder(file, reference.unwrap_or_default())
    }
}
