//! What an import made, before anyone tuned it. Whatever differs from it later was done by the user.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::character::{Cell, Character, CharacterBox, End, Frame};
use crate::geometry::{Placed, Vec2};
use crate::import::options::SpriteOptions;
use crate::import::roles::Role;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub options: SpriteOptions,
    pub pivot: (f32, f32),
    pub boxes: BTreeMap<String, Role>,
    /// Whether each clip looped.
    pub clips: BTreeMap<String, bool>,
    /// By cell, the boxes of each frame that showed it.
    frames: BTreeMap<String, BTreeSet<BTreeMap<String, Corners>>>,
}

/// Left, top, right and bottom on the canvas.
type Corners = [i32; 4];

impl Record {
    pub fn of(character: &Character, options: SpriteOptions) -> Self {
        let mut frames = BTreeMap::<_, BTreeSet<_>>::new();
        for frame in character.clips.iter().flat_map(|clip| &clip.frames) {
            let boxes = frame.boxes.iter().filter_map(|item| {
                Some((character.boxes[item.index].def.name.clone(), corners(&item.placed, character.pivot)?))
            });
            frames.entry(key(frame.cell)).or_default().insert(boxes.collect());
        }
        Self {
            version: VERSION,
            options,
            pivot: character.pivot.into(),
            boxes: character.boxes.iter().map(|item| (item.def.name.clone(), role(item))).collect(),
            clips: character.clips.iter().map(|clip| (clip.name.clone(), clip.end != End::Hold)).collect(),
            frames,
        }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|record: &Self| record.version == VERSION)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).unwrap_or_default();
        bytes.push(b'\n');
        bytes
    }

    /// The frame has the character's box of this index where the import put it, or lacks it as the import did.
    pub fn agrees(&self, character: &Character, frame: &Frame, index: usize) -> bool {
        let now = match frame.placing(index).map(|item| corners(&item.placed, character.pivot)) {
            Some(None) => return false,
            now => now.flatten(),
        };
        let name = &character.boxes[index].def.name;
        self.frames
            .get(&key(frame.cell))
            .map_or(now.is_none(), |imported| imported.iter().any(|boxes| boxes.get(name).copied() == now))
    }
}

pub fn role(item: &CharacterBox) -> Role {
    if item.is_attack() { Role::Attack } else { Role::Hurt }
}

fn key(cell: Option<Cell>) -> String {
    cell.map_or_else(String::new, |Cell { rect, .. }| format!("{},{},{},{}", rect.x, rect.y, rect.w, rect.h))
}

/// An import makes only upright rectangles on whole pixels.
fn corners(placed: &Placed, pivot: Vec2) -> Option<Corners> {
    let bounds = placed.upright()?.moved(pivot);
    let corners = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
    corners.iter().all(|value| (value - value.round()).abs() < 1e-3).then(|| corners.map(|value| value.round() as i32))
}
