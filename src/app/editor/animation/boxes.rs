//! A character's boxes as the editor's tools see them: like a level's, as the frame on show places them.

use std::ops::RangeInclusive;

use super::EditedCharacter;
use crate::app::editor::pixels::Pixels;
use crate::character::{CharacterBox, Frame, FrameBox};
use crate::collision::{BoxDef, Data};
use crate::geometry::{Bounds, PixelRect, Placed, Shape, Vec2};
use crate::level::{LevelBox, Role};

impl EditedCharacter {
    /// A box is enabled if the frame places it. If not, it has the shape of the nearest frame that does.
    pub fn stand_in(&self, index: usize) -> LevelBox {
        let declared = &self.character.boxes[index];
        let mut def = BoxDef { enabled: self.frame().placing(index).is_some(), ..declared.def.clone() };
        def.place(self.nearest_placing(index).placed);
        LevelBox { role: Role { note: declared.note.clone(), ..Role::default() }, ..LevelBox::new(def) }
    }

    /// For the clipboard: the box with the clip's and the frame's data over its own.
    pub fn copy_of(&self, index: usize) -> LevelBox {
        let mut copy = self.stand_in(index);
        copy.def.data = self.clip().box_data(&copy.def.data, &self.nearest_placing(index)).into_owned();
        copy
    }

    /// Takes out of a pasted box's data what differs from that of the character's box of its name, as the frame's data.
    pub fn take_frame_data(&self, def: &mut BoxDef) -> Data {
        let Ok(index) = self.character.box_index(&def.name) else { return Data::new() };
        let declared = &self.character.boxes[index].def.data;
        let mut frame_data: Data = def.data.extract_if(.., |key, value| declared.get(key) != Some(value)).collect();
        for key in frame_data.keys() {
            def.data.extend(declared.get(key).map(|value| (key.clone(), value.clone())));
        }
        // What the clip gives the box already stays the clip's to change.
        frame_data.retain(|key, value| self.clip().data.get(key) != Some(value));
        frame_data
    }

    fn nearest_placing(&self, index: usize) -> FrameBox {
        let in_clip = self.clip().frames.iter().enumerate().filter_map(|(at, frame)| Some((at, frame.placing(index)?)));
        let nearest = in_clip.min_by_key(|(at, _)| at.abs_diff(self.cursor.frame)).map(|(_, placing)| placing);
        let anywhere =
            || self.character.clips.iter().flat_map(|clip| &clip.frames).find_map(|frame| frame.placing(index));
        nearest
            .or_else(anywhere)
            .cloned()
            .unwrap_or(FrameBox::new(index, Placed::new(Shape::Rect(16.0, 16.0), (0.0, -8.0))))
    }

    /// Takes over an edit of a stand-in. In a range of frames a move is made in each, and a new shape replaces all.
    pub fn absorb(&mut self, index: usize, before: &LevelBox, after: &LevelBox) {
        let origin = self.character.boxes[index].origin;
        self.character_mut().boxes[index] =
            CharacterBox { note: after.role.note.clone(), origin, ..CharacterBox::new(after.def.clone()) };
        let was = before.def.placed();
        let is = after.def.placed();
        for frame in self.selected_frames_mut() {
            match (before.def.enabled, after.def.enabled) {
                (true, false) => unplace(frame, index),
                (false, true) => place(frame, FrameBox::new(index, is.clone())),
                _ => {}
            }
            for FrameBox { placed, .. } in frame.boxes.iter_mut().filter(|item| item.index == index) {
                if (&was.shape, was.angle) != (&is.shape, is.angle) {
                    *placed = is.clone();
                } else {
                    placed.at = if placed.at == was.at { is.at } else { placed.at + (is.at - was.at) };
                }
            }
        }
    }

    /// Adds a box, places it in the selected frames, and gives its index.
    pub fn declare(&mut self, item: &LevelBox, data: Data) -> usize {
        let index = self.character.boxes.len();
        self.character_mut()
            .boxes
            .push(CharacterBox { note: item.role.note.clone(), ..CharacterBox::new(item.def.clone()) });
        self.place_in(self.cursor.frames(), &FrameBox { data, ..FrameBox::new(index, item.def.placed()) });
        index
    }

    pub fn place_in(&mut self, frames: RangeInclusive<usize>, placing: &FrameBox) {
        for (at, frame) in self.clip_mut().frames.iter_mut().enumerate() {
            if frames.contains(&at) {
                place(frame, placing.clone());
            }
        }
    }

    /// Takes a box out of the selected frames, and out of the character once no frame places it. Tells whether it is gone.
    pub fn remove(&mut self, index: usize) -> bool {
        for frame in self.selected_frames_mut() {
            unplace(frame, index);
        }
        let character = self.character_mut();
        let placings: Vec<_> =
            character.clips.iter_mut().flat_map(|clip| &mut clip.frames).flat_map(|frame| &mut frame.boxes).collect();
        let is_gone = placings.iter().all(|item| item.index != index);
        if is_gone {
            for item in placings.into_iter().filter(|item| item.index > index) {
                item.index -= 1;
            }
            character.boxes.remove(index);
        }
        is_gone
    }

    /// Copies the boxes from the frame on show into these frames.
    pub fn copy_boxes(&mut self, indices: &[usize], frames: RangeInclusive<usize>) {
        let placings: Vec<_> = indices.iter().map(|&index| self.nearest_placing(index)).collect();
        for placing in &placings {
            self.place_in(frames.clone(), placing);
        }
    }

    /// Places the boxes throughout this clip, and every other that lacks them. A frame that has one keeps its own.
    pub fn copy_boxes_to_clips(&mut self, indices: &[usize]) {
        let placings: Vec<_> = indices.iter().map(|&index| self.nearest_placing(index)).collect();
        let own = self.cursor.clip;
        for (at, clip) in self.character_mut().clips.iter_mut().enumerate() {
            for placing in &placings {
                let has_it = |frame: &Frame| frame.boxes.iter().any(|item| item.index == placing.index);
                if at == own || !clip.frames.iter().any(has_it) {
                    for frame in clip.frames.iter_mut().filter(|frame| !has_it(frame)) {
                        place(frame, placing.clone());
                    }
                }
            }
        }
    }

    /// In each selected frame, shrinks the boxes to the sprite's opaque pixels within them. One that holds none takes all.
    pub fn fit_boxes(&mut self, indices: &[usize], pixels: &Pixels) {
        let pivot = self.character.pivot;
        for frame in self.selected_frames_mut() {
            let Some(cell) = frame.cell else { continue };
            let sheet_from_local =
                Vec2::new(cell.rect.x as f32 - cell.offset.0 as f32, cell.rect.y as f32 - cell.offset.1 as f32) + pivot;
            for item in frame.boxes.iter_mut().filter(|item| indices.contains(&item.index)) {
                let own = item.placed.bounds().moved(sheet_from_local);
                let whole = cell.rect.bounds();
                let min = own.min.zip(whole.min, f32::max).map(f32::round);
                let max = own.max.zip(whole.max, f32::min).map(f32::round);
                let within = PixelRect::new(min.x as i32, min.y as i32, (max.x - min.x) as u32, (max.y - min.y) as u32);
                if let Some(opaque) = pixels.opaque_within(within).or_else(|| pixels.opaque_within(cell.rect)) {
                    item.placed = fitted(&item.placed.shape, opaque.bounds().moved(-sheet_from_local));
                }
            }
        }
    }
}

fn fitted(shape: &Shape, edges: Bounds) -> Placed {
    let size = edges.size();
    let stands = matches!(shape, Shape::Capsule(..)) && size.y > size.x;
    let shape = shape.resized(if stands { Vec2::new(size.y, size.x) } else { size });
    let centre = Placed::new(shape.clone(), Vec2::ZERO).bounds().center();
    Placed::new(shape, edges.center() - centre).angle(if stands { 90.0 } else { 0.0 })
}

pub(super) fn place(frame: &mut Frame, placing: FrameBox) {
    match frame.boxes.iter_mut().find(|item| item.index == placing.index) {
        Some(item) => item.placed = placing.placed,
        None => frame.boxes.insert(frame.boxes.partition_point(|item| item.index < placing.index), placing),
    }
}

pub(super) fn unplace(frame: &mut Frame, index: usize) {
    frame.boxes.retain(|item| item.index != index);
}
