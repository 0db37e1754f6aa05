//! A place within a document, told by names so that it holds before the document is open.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// What to select: boxes, actors or owners. Two single boxes are an attacker and its receiver.
    pub names: Vec<String>,
    pub tick: Option<u32>,
    /// In a character, a clip and its frame.
    pub frame: Option<(String, usize)>,
    /// Without one, the selection is brought into sight.
    pub viewpoint: Option<Viewpoint>,
}

impl Place {
    pub fn of_item(name: &str) -> Self {
        Self { names: vec![name.into()], ..Self::default() }
    }
}

/// What the canvas shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// In the world.
    pub center: (f32, f32),
    /// In points of the screen for each pixel of the world.
    pub zoom: f32,
}
