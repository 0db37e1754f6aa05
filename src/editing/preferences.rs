//! The user's choices that belong to no file.

use std::path::PathBuf;

use super::tools::Snapping;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Appearance {
    System,
    Dark,
    Light,
}

/// What is remembered from one start to the next.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent_files: Vec<PathBuf>,
    pub appearance: Appearance,
    pub snapping: Snapping,
    pub shows_panels: bool,
    pub shows_names: bool,
    pub shows_trails: bool,
    pub shows_onion_skin: bool,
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
        }
    }
}
