//! Levels as RON files.
//!
//! Reading goes through private file structs, so the public types are free to change. Writing starts from the text that
//! was read, and rewrites only the items that differ from it.

mod atomic;
mod encoding;
mod error;
mod read;
mod rewrite;
mod schema;
mod syntax;
#[cfg(test)]
mod tests;
mod values;
mod write;

use std::path::Path;

use encoding::Encoding;
pub use error::FileError;

use crate::level::{Level, LevelError};

/// The newest format that this program reads, and the one it writes.
const VERSION: u32 = 1;

/// A file as it was read. Any later state of its level can be written in the same words.
#[derive(Debug)]
pub(crate) struct Source {
    text: String,
    encoding: Encoding,
    level: Level,
}

impl Source {
    pub fn blank() -> Self {
        Self {
            text: format!("Level(\n    version: {VERSION},\n)\n"),
            encoding: Encoding::Utf8,
            level: Level::default(),
        }
    }

    pub fn parse(text: &str) -> Result<Self, FileError> {
        Self::decode(text.as_bytes().to_vec())
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = std::fs::read(path).map_err(|error| FileError::new(format!("cannot read it: {error}")));
        bytes.and_then(Self::decode).map_err(|error| error.in_file(path))
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, FileError> {
        let (text, encoding) = Encoding::decode(bytes)?;
        Ok(Self { level: read::level(&text)?, text, encoding })
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Saves `level`, which is this file's level after any number of edits.
    pub fn save(&self, level: &Level, path: &Path) -> Result<(), FileError> {
        let save = || {
            level.validate().map_err(|error| FileError::new(error.to_string()))?;
            let bytes = self.encoding.encode(write::level(self, level));
            atomic::write(path, &bytes).map_err(|error| FileError::new(format!("cannot save it: {error}")))
        };
        save().map_err(|error| error.in_file(path))
    }
}

impl Level {
    /// Reads and validates a level file, in UTF-8 or UTF-16.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Source::load(path.as_ref()).map(|source| source.level)
    }

    /// Reads and validates a level from text, such as that of `include_str!`.
    pub fn from_ron(text: &str) -> Result<Self, FileError> {
        Source::parse(text).map(|source| source.level)
    }

    /// The level as RON, one box to a line, with defaults left out.
    pub fn to_ron(&self) -> Result<String, LevelError> {
        self.validate().map(|()| write::level(&Source::blank(), self))
    }

    /// Writes [`to_ron`](Self::to_ron) to a file, in place of all it held, comments included. A reader sees the old
    /// file or the new one, never a part.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        Source::blank().save(self, path.as_ref())
    }
}
