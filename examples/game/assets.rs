//! The level, its characters and their sheets, and whether any has been saved since.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hitscope::{Character, Level};
use macroquad::prelude::{FilterMode, Image, Texture2D};

use crate::Outcome;

pub struct Assets {
    pub level: Level,
    sheets: Vec<(Arc<Character>, Texture2D)>,
    files: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Assets {
    pub fn load(path: &Path) -> Outcome<Self> {
        let watch = |path: &Path| (path.to_owned(), saved_at(path));
        let (mut files, mut sheets, level) = (vec![watch(path)], Vec::new(), Level::load(path)?);
        for actor in &level.actors {
            let file = path.with_file_name("").join(&actor.path);
            files.push(watch(&file));
            let Some(sheet) = actor.character.sheet.as_ref().map(|sheet| file.with_file_name("").join(sheet)) else {
                continue;
            };
            files.push(watch(&sheet));
            let texture = texture(&sheet).map_err(|error| format!("{}: {error}", sheet.display()))?;
            sheets.push((actor.character.clone(), texture));
        }
        Ok(Self { level, sheets, files })
    }

    pub fn sheet(&self, character: &Arc<Character>) -> Option<&Texture2D> {
        self.sheets.iter().find(|(known, _)| Arc::ptr_eq(known, character)).map(|(_, texture)| texture)
    }

    /// Since the last call.
    pub fn have_changed(&mut self) -> bool {
        let changed = self.files.iter_mut().map(|(path, seen)| std::mem::replace(seen, saved_at(path)) != *seen);
        changed.filter(|&changed| changed).count() > 0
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
