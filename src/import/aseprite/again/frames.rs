//! Carries what was tuned from old frames over to new ones.

use std::collections::HashMap;

use super::looks::Version;
use super::pairing::{Glimpse, pair};
use super::record::Record;
use crate::character::{Cell, Clip, End, Frame, FrameBox};
use crate::geometry::Vec2;
use crate::import::remarks::{Fate, Remarks, quoted};

pub struct Carrier<'a> {
    old: &'a Version<'a>,
    record: Option<&'a Record>,
    new: &'a Version<'a>,
    /// The result's.
    pivot: Vec2,
    /// Where each of the source's boxes is among the result's. The old character's keep their places.
    boxes: Vec<Option<usize>>,
    /// What old cells have become.
    successors: HashMap<Cell, Option<Cell>>,
    pub remarks: &'a mut Remarks,
}

impl<'a> Carrier<'a> {
    pub fn new(
        old: &'a Version,
        record: Option<&'a Record>,
        new: &'a Version,
        pivot: Vec2,
        boxes: Vec<Option<usize>>,
        remarks: &'a mut Remarks,
    ) -> Self {
        Self { old, record, new, pivot, boxes, successors: HashMap::new(), remarks }
    }

    /// The clip with the tag's frames, and those of its own that were tuned and are gone.
    pub fn update(&mut self, clip: &Clip, tag: &Clip) -> (Clip, Vec<Frame>) {
        // A frame that was split here is still one frame of the source, unless the source itself repeats cells.
        let may_be_split = !tag.frames.windows(2).any(|two| two[0].cell == two[1].cell);
        let shots: Vec<_> = clip.frames.chunk_by(|a, b| may_be_split && a.cell.is_some() && a.cell == b.cell).collect();
        let starts: Vec<_> =
            shots.iter().scan(0, |next, shot| Some(std::mem::replace(next, *next + shot.len()))).collect();
        let old: Vec<_> =
            shots.iter().map(|shot| Glimpse { look: self.old.look(shot[0].cell), ticks: ticks_of(shot) }).collect();
        let new: Vec<_> =
            tag.frames.iter().map(|frame| Glimpse { look: self.new.look(frame.cell), ticks: frame.ticks }).collect();
        let place = |index: usize| format!("{} {index}", quoted(&clip.name));
        let has_tuning = clip.frames.iter().any(|frame| self.is_tuned(frame));

        let (mut frames, mut moved_to) = (Vec::new(), vec![None; clip.frames.len()]);
        for (index, (fresh, shot)) in tag.frames.iter().zip(pair(&old, &new)).enumerate() {
            let Some(shot) = shot else {
                if has_tuning {
                    self.remarks.add(
                        Fate::Unmatched,
                        "new frame",
                        "it has only the source's boxes",
                        place(frames.len()),
                    );
                }
                frames.push(self.adopted(fresh));
                continue;
            };
            let is_redrawn = old[shot]
                .look
                .zip(new[index].look)
                .map_or(old.len() != new.len(), |(was, is)| was.picture != is.picture);
            self.successors.extend(shots[shot][0].cell.map(|cell| (cell, fresh.cell)));
            for ((was, frame), ticks) in (starts[shot]..).zip(shots[shot]).zip(shares(shots[shot], fresh.ticks)) {
                if self.is_tuned(frame) {
                    self.remarks.add(Fate::Kept, "the tuning of frame", "it was done here", place(frames.len()));
                    if is_redrawn {
                        let why = "its picture does not settle which frame it was, so check its boxes";
                        self.remarks.add(Fate::Guessed, "the identity of frame", why, place(frames.len()));
                    }
                }
                moved_to[was] = Some(frames.len());
                frames.push(Frame { ticks, ..self.carried(frame, fresh) });
            }
        }

        let mut orphans = Vec::new();
        for (index, frame) in clip.frames.iter().enumerate().filter(|&(index, _)| moved_to[index].is_none()) {
            if self.is_tuned(frame) {
                let why = "it is gone from its tag, so what was tuned waits in a clip marked (unmatched)";
                self.remarks.add(Fate::Unmatched, "old frame", why, place(index));
                orphans.push(Frame { origin: Default::default(), ..self.kept(frame) });
            }
        }
        let end = match clip.end {
            End::Loop(start @ 1..) => End::Loop(moved_to[start..].iter().flatten().next().copied().unwrap_or(0)),
            ref end => end.clone(),
        };
        (Clip { frames, end, ..clip.clone() }, orphans)
    }

    /// A clip that has no tag, with its cells following their pictures.
    pub fn keep(&mut self, clip: &Clip) -> Clip {
        if self.record.is_none_or(|record| record.clips.contains_key(&clip.name)) {
            self.remarks.add(
                Fate::Unmatched,
                "clip",
                "the source has no such tag, so it stays as it was",
                quoted(&clip.name),
            );
        }
        let frames: Vec<_> = clip.frames.iter().map(|frame| self.kept(frame)).collect();
        for (index, _) in
            clip.frames.iter().zip(&frames).enumerate().filter(|(_, (was, is))| was.cell.is_some() && is.cell.is_none())
        {
            let why = "the source no longer has it, so the frame has only its boxes";
            self.remarks.add(Fate::Unmatched, "the picture of frame", why, format!("{} {index}", quoted(&clip.name)));
        }
        Clip { frames, ..clip.clone() }
    }

    /// A tag that has no clip yet.
    pub fn adopt(&self, tag: &Clip) -> Clip {
        Clip { frames: tag.frames.iter().map(|frame| self.adopted(frame)).collect(), ..tag.clone() }
    }

    fn adopted(&self, fresh: &Frame) -> Frame {
        let shift = self.new.character.pivot - self.pivot;
        let boxes = fresh
            .boxes
            .iter()
            .filter_map(|item| Some(FrameBox { index: self.boxes[item.index]?, ..moved(item, shift) }));
        Frame { boxes: boxes.collect(), ..fresh.clone() }
    }

    fn kept(&self, frame: &Frame) -> Frame {
        let successor = frame.cell.and_then(|cell| self.successors.get(&cell).copied());
        let cell = successor.unwrap_or_else(|| self.new.cell_showing(self.old.look(frame.cell)?));
        let shift = self.shift(frame.cell, cell);
        Frame { cell, boxes: frame.boxes.iter().map(|item| moved(item, shift)).collect(), ..frame.clone() }
    }

    /// The old frame with the new one's picture, and the source's say on every box that was not tuned.
    fn carried(&self, frame: &Frame, fresh: &Frame) -> Frame {
        let (shift, mut imported) = (self.shift(frame.cell, fresh.cell), self.adopted(fresh).boxes);
        let mut boxes = Vec::new();
        for item in &frame.boxes {
            let source = imported.extract_if(.., |fresh| fresh.index == item.index).next();
            let updated = source.map(|fresh| FrameBox { placed: fresh.placed, ..item.clone() });
            let has_data = !item.data.is_empty();
            let is_tuned = self.is_box_tuned(frame, item.index) || has_data && updated.is_none();
            boxes.extend(if is_tuned { Some(moved(item, shift)) } else { updated });
        }
        boxes.extend(imported.into_iter().filter(|item| !self.is_box_tuned(frame, item.index)));
        Frame { cell: fresh.cell, boxes, ..frame.clone() }
    }

    /// What keeps a box on its picture, which may have moved on the canvas, as the pivot may have.
    fn shift(&self, was: Option<Cell>, is: Option<Cell>) -> Vec2 {
        let of_pivot = self.old.character.pivot - self.pivot;
        match self.old.look(was).zip(self.new.look(is)) {
            Some((was, is)) if was.picture == is.picture => of_pivot + is.corner - was.corner,
            _ if self.old.character.cell_size == self.new.character.cell_size => of_pivot,
            _ => Vec2::ZERO,
        }
    }

    /// With no record, whatever the user has counts as tuned.
    fn is_box_tuned(&self, frame: &Frame, index: usize) -> bool {
        let ours = self.old.character;
        index < ours.boxes.len() && self.record.is_none_or(|record| !record.agrees(ours, frame, index))
    }

    fn is_tuned(&self, frame: &Frame) -> bool {
        let has_data = !frame.data.is_empty() || frame.boxes.iter().any(|item| !item.data.is_empty());
        let has_boxes = (0..self.old.character.boxes.len()).any(|index| self.is_box_tuned(frame, index));
        frame.rearm || frame.velocity != Vec2::ZERO || has_data || has_boxes
    }
}

fn moved(item: &FrameBox, by: Vec2) -> FrameBox {
    let mut item = item.clone();
    item.placed.at += by;
    item
}

fn ticks_of(frames: &[Frame]) -> u32 {
    frames.iter().fold(0, |sum, frame| sum.saturating_add(frame.ticks))
}

/// Divides `total` ticks among the parts of a split frame as they were divided before.
fn shares(parts: &[Frame], total: u32) -> impl Iterator<Item = u32> {
    let before = u64::from(ticks_of(parts));
    parts.iter().scan((0, 0), move |(elapsed, given), part| {
        *elapsed = before.min(*elapsed + u64::from(part.ticks));
        let ticks = ((*elapsed * u64::from(total) + before / 2) / before).saturating_sub(*given).max(1);
        *given += ticks;
        Some(ticks as u32)
    })
}
