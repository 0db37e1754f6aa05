//! A file as it was read.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::encoding::Encoding;
use super::schema::CharacterLoader;
use super::{FileError, VERSION, atomic, read, write};
use crate::character::Character;
use crate::level::Level;
use crate::text::suggestion;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is one for each open file")]
pub(crate) enum Content {
    Level(Level),
    Character(Arc<Character>),
}

/// Any later state of its content can be written in the same words.
#[derive(Debug)]
pub(crate) struct Source {
    pub(super) text: String,
    pub(super) encoding: Encoding,
    pub(super) content: Content,
}

impl Source {
    pub fn blank_level() -> Self {
        Self::blank("Level", Content::Level(Level::default()))
    }

    pub fn blank_character() -> Self {
        Self::blank("Character", Content::Character(Character::new(Vec::new()).into()))
    }

    fn blank(kind: &str, content: Content) -> Self {
        Self { text: format!("{kind}(\n    version: {VERSION},\n)\n"), encoding: Encoding::Utf8, content }
    }

    /// A level's characters are read from files, whose paths start from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, FileError> {
        Self::decode(text.into(), &mut characters_from(folder))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::load_with(path, &mut characters_from(path.parent().unwrap_or(path)))
    }

    pub(super) fn load_with(path: &Path, characters: &mut CharacterLoader) -> Result<Self, FileError> {
        let bytes = std::fs::read(path)
            .map_err(|error| FileError::new(format!("cannot read it: {}", unreadable(path, &error))));
        bytes.and_then(|bytes| Self::decode(bytes, characters)).map_err(|error| error.in_file(path))
    }

    pub(super) fn decode(bytes: Vec<u8>, characters: &mut CharacterLoader) -> Result<Self, FileError> {
        let (text, encoding) = Encoding::decode(bytes)?;
        Ok(Self { content: read::content(&text, characters)?, text, encoding })
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn into_level(self) -> Result<Level, FileError> {
        if let Content::Level(level) = self.content { Ok(level) } else { Err(not_a("level", "character")) }
    }

    pub fn into_character(self) -> Result<Arc<Character>, FileError> {
        if let Content::Character(character) = self.content { Ok(character) } else { Err(not_a("character", "level")) }
    }

    /// The text for a valid level, which is this file's after any number of edits.
    pub(super) fn level_text(&self, level: &Level) -> String {
        let Content::Level(old) = &self.content else { return Self::blank_level().level_text(level) };
        write::level(&self.text, old, level)
    }

    pub(super) fn character_text(&self, character: &Character) -> String {
        let Content::Character(old) = &self.content else { return Self::blank_character().character_text(character) };
        write::character(&self.text, old, character)
    }

    pub fn save_level(&self, level: &Level, path: &Path) -> Result<(), FileError> {
        self.save(level.validate().map(|()| self.level_text(level)), path)
    }

    pub fn save_character(&self, character: &Character, path: &Path) -> Result<(), FileError> {
        self.save(character.validate().map(|()| self.character_text(character)), path)
    }

    /// What saving a valid character would write.
    pub fn character_bytes(&self, character: &Character) -> Vec<u8> {
        self.encoding.encode(self.character_text(character))
    }

    fn save(&self, text: crate::declared::Checked<String>, path: &Path) -> Result<(), FileError> {
        let text = text.map_err(|error| FileError::new(error.message).in_file(path))?;
        atomic::write(path, &self.encoding.encode(text))
    }
}

/// Reads each character once, however many actors play it.
fn characters_from(folder: &Path) -> impl FnMut(&str) -> Result<Arc<Character>, FileError> {
    let mut loaded = HashMap::new();
    move |path| loaded.entry(path.to_owned()).or_insert_with(|| load_character(&folder.join(path))).clone()
}

pub(crate) fn load_character(path: &Path) -> Result<Arc<Character>, FileError> {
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

/// Why a file cannot be read. For one that is not there, it offers the nearest name in its folder.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> String {
    if error.kind() != io::ErrorKind::NotFound {
        return format!("{error}.");
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let ending = |path: &Path| path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
    let is_alike = |other: &Path| {
        ending(path).is_none_or(|own| strsim::osa_distance(&own, &ending(other).unwrap_or_default()) <= 1)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten().filter(|entry| is_alike(&entry.path()));
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    format!(
        "there is no such file.{}",
        suggestion(&wanted, names.iter().map(String::as_str).filter(|&name| name != wanted))
    )
}
