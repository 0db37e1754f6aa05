//! The user's choices that belong to no file.

use std::path::PathBuf;

use super::tools::Snapping;

/// What is remembered from one start to the next.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent_files: Vec<PathBuf>,
    pub snapping: Snapping,
    pub shows_names: bool,
    pub shows_trails: bool,
    pub shows_onion_skin: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            snapping: Snapping::default(),
            shows_names: true,
            shows_trails: true,
            shows_onion_skin: false,
        }
    }
}
