//! The paths by which files name each other. They are relative in a file and absolute in the editor, so that an actor
//! or a sheet is still found after a paste into another level, or a save into another folder.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::character::Character;
use crate::format::{FileError, load_character};
use crate::level::Level;

/// Without `.` and `..`, so that two spellings of a path compare equal.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn resolved(reference: &str, folder: &Path) -> String {
    absolute(&folder.join(reference)).to_string_lossy().into_owned()
}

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

/// How a file in `folder` names `target`: as it was `typed`, if that still leads there.
pub fn reference(target: &str, folder: &Path, typed: Option<&str>) -> String {
    if let Some(typed) = typed.filter(|typed| resolved(typed, folder) == target) {
        return typed.into();
    }
    let shared = Path::new(target).components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(Path::new(target).components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
