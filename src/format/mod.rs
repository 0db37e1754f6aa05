//! Levels and characters as RON files.
//!
//! Reading goes through private file structs, so the public types are free to change. Writing starts from the text that
//! was read, and rewrites only the items that differ from it.

// Each module uses only those above it.
mod error;

mod encoding;

mod disk;

mod atomic;

mod schema;

mod syntax;

mod rewrite;

mod fields;

mod write;

mod read;

#[cfg(feature = "editor")]
mod peek;

mod source;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub(crate) use disk::{Fingerprint, base_folder};
pub use error::FileError;
#[cfg(feature = "editor")]
pub(crate) use peek::{FileKind, mentions};
pub(crate) use read::Content;
#[cfg(test)]
pub(crate) use source::characters_from;
pub(crate) use source::{Source, load_character};
#[cfg(feature = "cli")]
pub(crate) use {
    atomic::write as write_atomically,
    disk::{check_is_file, read_file},
    encoding::Encoding,
};

use crate::character::Character;
use crate::level::Level;
use crate::validate::InvalidData;

/// The newest format that this program reads, and the one it writes.
pub(crate) const VERSION: u32 = 1;

const SINGLE_BACKSLASH: &str = r"a single backslash starts an escape. In a path write `/`, and elsewhere `\\`.";

impl Level {
    /// Reads and validates a level file, in UTF-8 or UTF-16, with the characters of its actors.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Source::load(path.as_ref())?.into_level().map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads and validates a level without actors from text, such as that of `include_str!`.
    pub fn from_ron(text: &str) -> Result<Self, FileError> {
        let mut no_folder = |_: &str| Err(FileError::new("text has no folder to find it in; use Level::from_ron_with"));
        Source::decode(text.into(), &mut no_folder)?.into_level()
    }

    /// Like [`from_ron`](Self::from_ron), for a level with actors. `character` is given each one's path, and
    /// answers `None` to one that it does not know.
    pub fn from_ron_with(
        text: &str,
        mut character: impl FnMut(&str) -> Option<Arc<Character>>,
    ) -> Result<Self, FileError> {
        let mut known =
            |path: &str| character(path).ok_or_else(|| FileError::new(format!("no character was given for {path:?}")));
        Source::decode(text.into(), &mut known)?.into_level()
    }

    /// The level as RON, one box or actor to a line, with defaults left out.
    pub fn to_ron(&self) -> Result<String, InvalidData> {
        self.validate().map(|()| Source::blank_level().level_text(self))
    }

    /// Writes [`to_ron`](Self::to_ron) to a file, in place of all it held, comments included. A reader sees the old
    /// file or the new one, never a part. The characters' files are not written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        Source::blank_level().save_level(self, path.as_ref()).map(drop)
    }
}

impl Character {
    /// Reads and validates a character file, in UTF-8 or UTF-16.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load_character(path.as_ref()).map(Arc::unwrap_or_clone)
    }

    /// Reads and validates a character from text, such as that of `include_str!`.
    pub fn from_ron(text: &str) -> Result<Self, FileError> {
        let source = Source::decode(text.into(), &mut |_| Err(FileError::new("a character has no actors")))?;
        source.into_character().map(Arc::unwrap_or_clone)
    }

    /// The character as RON, one frame to a line, with defaults left out.
    pub fn to_ron(&self) -> Result<String, InvalidData> {
        self.validate().map(|()| Source::blank_character().character_text(self))
    }

    /// Writes [`to_ron`](Self::to_ron) to a file, as [`Level::save`] does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        Source::blank_character().save_character(self, path.as_ref()).map(drop)
    }
}
