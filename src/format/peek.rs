//! What can be told of a file without loading it, and so also of one that does not load.

use super::encoding::Encoding;
use super::read;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Level,
    Character,
    /// A RON file of some other program.
    Foreign,
}

impl FileKind {
    /// By the first word. A file that cannot be read that far may be a damaged level, and counts as one.
    pub fn of(bytes: &[u8]) -> Self {
        let Ok((text, _)) = Encoding::decode(bytes.into()) else { return Self::Level };
        match read::is_level(&text) {
            Ok(true) => Self::Level,
            Ok(false) => Self::Character,
            Err(_) if text.contains("Level(") => Self::Level,
            Err(_) if text.contains("Character(") => Self::Character,
            Err(_) if text.trim().is_empty() => Self::Level,
            Err(_) => Self::Foreign,
        }
    }
}

/// Whether the name stands anywhere in the file, in any letter case.
pub(crate) fn mentions(bytes: &[u8], name: &str) -> bool {
    Encoding::decode(bytes.into()).is_ok_and(|(text, _)| text.to_lowercase().contains(&name.to_lowercase()))
}
