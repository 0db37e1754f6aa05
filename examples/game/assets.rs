//! The level, its characters and their sheets, and whether any has been saved since.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hitscope::{Character, Level};
use macroquad::prelude::{FilterMode, Image, Texture2D};

use crate::Outcome;

pub struct Assets {
    pub level: Level,
    /// By the name of the character.
    sheets: HashMap<String, Texture2D>,
    files: Vec<WatchedFile>,
}

struct WatchedFile {
    path: PathBuf,
    is_character: bool,
    saved_at: Option<SystemTime>,
}

impl Assets {
    pub fn load(path: &Path) -> Outcome<Self> {
        let watch =
            |path: &Path, is_character| WatchedFile { path: path.into(), is_character, saved_at: saved_at(path) };
        let mut files = vec![watch(path, false)];
        let mut sheets = HashMap::new();
        let level = Level::load(path)?;
        for actor in &level.actors {
            let file = path.with_file_name("").join(&actor.path);
            files.push(watch(&file, true));
            let Some(sheet) = actor.character.sheet.as_ref().map(|sheet| file.with_file_name("").join(sheet)) else {
                continue;
            };
            files.push(watch(&sheet, false));
            let texture = texture(&sheet).map_err(|error| format!("{}: {error}", sheet.display()))?;
            sheets.insert(actor.character.name.clone(), texture);
        }
        Ok(Self { level, sheets, files })
    }

    pub fn sheet(&self, character: &Character) -> Option<&Texture2D> {
        self.sheets.get(&character.name)
    }

    /// Since the last call.
    pub fn have_changed(&mut self, characters_count: bool) -> bool {
        let mut have_changed = false;
        for file in &mut self.files {
            let before = std::mem::replace(&mut file.saved_at, saved_at(&file.path));
            have_changed |= before != file.saved_at && (characters_count || !file.is_character);
        }
        have_changed
    }
}

fn texture(path: &Path) -> Outcome<Texture2D> {
    let texture = Texture2D::from_image(&Image::from_file_with_format(&std::fs::read(path)?, None)?);
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}

fn saved_at(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|about| about.modified()).ok()
}
