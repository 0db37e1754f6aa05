//! The paths by which files name each other. They are relative in a file and absolute in the editor, so that an actor
//! or a sheet is still found after a paste into another level, or a save into another folder.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::character::Character;
use crate::format::{FileError, load_character};
use crate::level::Level;
pub use crate::paths::{absolute, folder_of, reference, resolved};

pub fn resolve_character(character: &Character, folder: &Path) -> Arc<Character> {
    Character { sheet: character.sheet.as_ref().map(|sheet| resolved(sheet, folder)), ..character.clone() }.into()
}

pub fn character_at(path: &Path) -> Result<Arc<Character>, FileError> {
    load_character(path).map(|character| resolve_character(&character, folder_of(path)))
}

pub fn resolve_level(level: &mut Level, folder: &Path) {
    let mut characters = HashMap::new();
    for actor in &mut level.actors {
        actor.path = resolved(&actor.path, folder);
        let resolve = || resolve_character(&actor.character, folder_of(Path::new(&actor.path)));
        actor.character = characters.entry(actor.path.clone()).or_insert_with(resolve).clone();
    }
}
