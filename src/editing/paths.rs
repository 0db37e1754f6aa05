//! The paths by which files name each other. They are relative in a file and absolute in the editor, so that an actor
//! or a sheet is still found after a paste into another level, or a save into another folder.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::character::Character;
use crate::format::{FileError, base_folder, load_character};
use crate::level::Level;
pub use crate::paths::{absolute, folder_of, reference, resolved};

pub fn resolve_character(character: &Character, folder: &Path) -> Arc<Character> {
    Character { sheet: character.sheet.as_ref().map(|sheet| resolved(sheet, folder)), ..character.clone() }.into()
}

pub fn character_at(path: &Path) -> Result<Arc<Character>, FileError> {
    load_character(path).map(|character| resolve_character_at(&character, path))
}

fn resolve_character_at(character: &Character, file: &Path) -> Arc<Character> {
    resolve_character(character, &base_folder(file, character.sheet.as_deref().unwrap_or_default()))
}

pub fn resolve_level(level: &mut Level, folder: &Path) {
    let mut known = HashMap::new();
    for actor in &mut level.actors {
        let resolve =
            || (resolved(&actor.path, folder), resolve_character_at(&actor.character, &folder.join(&actor.path)));
        let (path, character) = known.entry(actor.path.clone()).or_insert_with(resolve);
        actor.path.clone_from(path);
        actor.character = character.clone();
    }
}
