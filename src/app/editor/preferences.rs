//! What is remembered from one start to the next, and belongs to no file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::place::Place;
use super::tab::preview::DummySettings;
use super::tab::tools::Snapping;

const MAX_RECENT: usize = 10;
const MAX_DUMMIES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    System,
    Dark,
    Light,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Folders too, the last opened first.
    pub recent_files: Vec<PathBuf>,
    pub appearance: Appearance,
    pub snapping: Snapping,
    pub shows_panels: bool,
    pub shows_names: bool,
    pub shows_trails: bool,
    pub shows_onion_skin: bool,
    pub dims_backdrops: bool,
    /// By the file of their character, the last changed first.
    dummies: Vec<(PathBuf, DummySettings)>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            appearance: Appearance::System,
            snapping: Snapping::default(),
            shows_panels: true,
            shows_names: true,
            shows_trails: true,
            shows_onion_skin: false,
            dims_backdrops: false,
            dummies: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn dummy_of(&self, character: &Path) -> Option<&DummySettings> {
        self.dummies.iter().find(|(path, _)| path == character).map(|(_, settings)| settings)
    }

    pub fn remember_dummy(&mut self, character: &Path, settings: DummySettings) {
        self.dummies.retain(|(path, _)| path != character);
        self.dummies.insert(0, (character.into(), settings));
        self.dummies.truncate(MAX_DUMMIES);
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent_files.retain(|other| other != path);
        self.recent_files.insert(0, path.into());
        self.recent_files.truncate(MAX_RECENT);
    }
}

/// What was open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenFiles {
    pub folder: Option<PathBuf>,
    pub tabs: Vec<(PathBuf, Place)>,
    pub active: Option<PathBuf>,
}
