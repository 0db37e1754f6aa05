//! A sprite, whether it came from Aseprite's own file or from an export.

use std::collections::HashSet;

use super::painting::Painting;
use super::sheet::Sheet;
use crate::character::Cell;
use crate::geometry::{PixelRect, Vec2};
use crate::import::remarks::Remarks;

pub struct Sprite {
    pub name: String,
    pub canvas: (u32, u32),
    /// In milliseconds, one for each frame. There is at least one.
    pub durations: Vec<u32>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub art: Art,
    pub remarks: Remarks,
}

pub enum Art {
    Painted(Painting),
    Exported { cells: Vec<Option<Cell>>, sheet: Option<Sheet> },
}

#[derive(Clone, Default)]
pub struct Tag {
    pub name: String,
    pub note: String,
    pub from: usize,
    /// Its last frame.
    pub to: usize,
    pub reverse: bool,
    pub ping_pong: bool,
    /// How many passes it makes, or 0 for ever.
    pub repeat: usize,
}

pub struct Slice {
    pub name: String,
    pub note: String,
    pub keys: Vec<Key>,
}

pub struct Key {
    pub frame: usize,
    /// On the untrimmed canvas. With no size, it hides the slice.
    pub rect: PixelRect,
    /// From the rectangle's corner.
    pub pivot: Option<(i32, i32)>,
}

impl Sprite {
    pub fn slice_names(&self) -> Vec<String> {
        distinct(self.slices.iter().map(|slice| &*slice.name))
    }

    /// From the top down, as Aseprite lists them.
    pub fn layer_names(&self) -> Vec<String> {
        let Art::Painted(painting) = &self.art else { return Vec::new() };
        distinct(painting.layers.iter().rev().map(|layer| &*layer.name))
    }

    pub fn pivot(&self) -> Vec2 {
        let marked = self.slices.iter().flat_map(|slice| &slice.keys).find_map(Key::pivot_on_canvas);
        marked.unwrap_or(Vec2::new(self.canvas.0 as f32 / 2.0, self.canvas.1 as f32))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.filter(|&name| seen.insert(name)).map(Into::into).collect()
}

impl Key {
    pub fn pivot_on_canvas(&self) -> Option<Vec2> {
        self.pivot.map(|(x, y)| self.rect.bounds().min + Vec2::new(x as f32, y as f32))
    }
}

impl Slice {
    /// Where it is on each of so many frames.
    pub fn rects(&self, frames: usize, keyed_only: bool) -> Vec<Option<PixelRect>> {
        let mut rects = vec![None; frames];
        self.keys.iter().filter(|key| key.frame < frames).for_each(|key| rects[key.frame] = Some(key.rect));
        for frame in (1..frames).filter(|_| !keyed_only) {
            rects[frame] = rects[frame].or(rects[frame - 1]);
        }
        rects.into_iter().map(|rect| rect.filter(|rect| rect.w > 0 && rect.h > 0)).collect()
    }
}

impl Tag {
    /// The frames of one time round. Ping-pong does not repeat its ends.
    pub fn round(&self) -> Vec<usize> {
        let mut frames: Vec<_> = (self.from..=self.to).collect();
        if self.reverse {
            frames.reverse();
        }
        let back = frames.iter().skip(1).rev().skip(1).filter(|_| self.ping_pong);
        frames.iter().chain(back).copied().collect()
    }

    /// How many frames its passes show in all. Each direction of a ping-pong is a pass.
    pub fn frames_shown(&self) -> usize {
        let length = self.to - self.from + 1;
        if self.ping_pong && length > 1 {
            self.repeat.saturating_mul(length - 1).saturating_add(1)
        } else {
            self.repeat.saturating_mul(length)
        }
    }
}
