//! Carries what was tuned from old frames over to new ones.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::looks::Version;
use super::pairing::{Glimpse, pair};
use super::record::{Record, RecordedClip};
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
    /// The first old frame that was tuned over each picture.
    tuned: HashMap<u64, &'a Frame>,
    /// The pictures whose tuning has gone to another clip.
    passed_on: HashSet<u64>,
    /// How far the pictures have moved on a canvas that was resized, if any is still the same.
    drift: Option<Vec2>,
    pub remarks: &'a mut Remarks,
}

/// A frame of the result.
struct Heir {
    frame: Frame,
    /// Which of its clip's old frames it was.
    was: Option<usize>,
    /// It has the very picture that its tuning was made for.
    is_sure: bool,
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
        let (successors, tuned, passed_on, drift) = Default::default();
        let mut carrier = Self { old, record, new, pivot, boxes, successors, tuned, passed_on, drift, remarks };
        for frame in old.character.clips.iter().flat_map(|clip| &clip.frames) {
            let Some(was) = old.look(frame.cell) else { continue };
            carrier.drift = carrier.drift.or_else(|| Some(new.look(new.cell_showing(was))?.corner - was.corner));
            if carrier.is_tuned(frame) {
                carrier.tuned.entry(was.picture).or_insert(frame);
            }
        }
        carrier
    }

    /// The clip with the tag's frames, and the indices of its own that are gone.
    pub fn update(&mut self, clip: &Clip, tag: &Clip) -> (Clip, Vec<usize>) {
        // A frame that was split here is still one frame of the source, unless the source itself repeats cells.
        let may_be_split = !tag.frames.windows(2).any(|two| two[0].cell == two[1].cell);
        let shots: Vec<_> = clip.frames.chunk_by(|a, b| may_be_split && a.cell.is_some() && a.cell == b.cell).collect();
        let recorded = self.record.and_then(|record| record.clips.get(&tag.name));
        // They are paired in the order that they were imported in, which the user may have changed.
        let mut imported: Vec<_> =
            shots.iter().scan(0, |next, &shot| Some((std::mem::replace(next, *next + shot.len()), shot))).collect();
        if let Some(mut place_of) = recorded.map(RecordedClip::places) {
            imported.sort_by_cached_key(|(_, shot)| place_of(shot[0].cell));
        }
        let mut heirs = self.heirs(&imported, tag);

        let retimed = recorded.filter(|recorded| !recorded.is(shots.iter().map(|shot| (shot[0].cell, ticks_of(shot)))));
        if retimed.is_some_and(|recorded| recorded.has_the_ticks_of(tag)) {
            let mut by_old: HashMap<_, _> = heirs.into_iter().filter_map(|heir| Some((heir.was?, heir))).collect();
            let as_it_was = |(index, frame): (usize, &Frame)| {
                let heir = by_old.remove(&index).unwrap_or_else(|| Heir {
                    frame: self.kept(frame),
                    was: Some(index),
                    is_sure: false,
                });
                Heir { frame: Frame { ticks: frame.ticks, ..heir.frame }, ..heir }
            };
            heirs = clip.frames.iter().enumerate().map(as_it_was).collect();
            self.remarks.add(
                Fate::Kept,
                "the timing of clip",
                "it was changed here, and not in the source",
                quoted(&clip.name),
            );
        } else if retimed.is_some() {
            let why = "it was changed both here and in the source, and now follows the source";
            self.remarks.add(Fate::Unmatched, "the timing of clip", why, quoted(&clip.name));
        }
        self.report(clip, &heirs);

        let places: BTreeMap<_, _> = heirs.iter().enumerate().filter_map(|(is, heir)| Some((heir.was?, is))).collect();
        let end = match clip.end {
            End::Loop(start @ 1..) => End::Loop(places.range(start..).next().map_or(0, |(_, &is)| is)),
            ref end => end.clone(),
        };
        let gone = (0..clip.frames.len()).filter(|was| !places.contains_key(was)).collect();
        (Clip { frames: heirs.into_iter().map(|heir| heir.frame).collect(), end, ..clip.clone() }, gone)
    }

    /// In the tag's order and timing. Each of the old `shots` is the parts of one frame of the source, after
    /// the index of the first.
    fn heirs(&mut self, shots: &[(usize, &[Frame])], tag: &Clip) -> Vec<Heir> {
        let (starts, shots): (Vec<_>, Vec<_>) = shots.iter().copied().unzip();
        let old: Vec<_> =
            shots.iter().map(|shot| Glimpse { look: self.old.look(shot[0].cell), ticks: ticks_of(shot) }).collect();
        let new: Vec<_> =
            tag.frames.iter().map(|frame| Glimpse { look: self.new.look(frame.cell), ticks: frame.ticks }).collect();
        let mut heirs = Vec::new();
        for ((fresh, glimpse), shot) in tag.frames.iter().zip(&new).zip(pair(&old, &new)) {
            let Some(shot) = shot else {
                heirs.push(self.newcomer(fresh));
                continue;
            };
            let is_sure = match (old[shot].look, glimpse.look) {
                (None, None) => old.len() == new.len(),
                (was, is) => was.map(|look| look.picture) == is.map(|look| look.picture),
            };
            self.successors.extend(shots[shot][0].cell.map(|cell| (cell, fresh.cell)));
            for ((was, frame), ticks) in (starts[shot]..).zip(shots[shot]).zip(shares(shots[shot], fresh.ticks)) {
                heirs.push(Heir { frame: Frame { ticks, ..self.carried(frame, fresh) }, was: Some(was), is_sure });
            }
        }
        heirs
    }

    /// A frame that is new to its clip. Its picture may have been tuned in another.
    fn newcomer(&mut self, fresh: &Frame) -> Heir {
        let picture = self.new.look(fresh.cell).map(|look| look.picture);
        let Some((&picture, tuned)) = picture.and_then(|picture| self.tuned.get_key_value(&picture)) else {
            return Heir { frame: self.adopted(fresh), was: None, is_sure: false };
        };
        self.passed_on.insert(picture);
        let frame = Frame { ticks: fresh.ticks, origin: Default::default(), ..self.carried(tuned, fresh) };
        Heir { frame, was: None, is_sure: true }
    }

    fn report(&mut self, clip: &Clip, heirs: &[Heir]) {
        let has_tuning = clip.frames.iter().any(|frame| self.is_tuned(frame));
        for (index, heir) in heirs.iter().enumerate() {
            if heir.was.is_none() && !heir.is_sure && has_tuning {
                self.remarks.add(Fate::Unmatched, "new frame", "it has only the source's boxes", place(clip, index));
            } else if heir.was.map_or(heir.is_sure, |was| self.is_tuned(&clip.frames[was])) {
                self.remarks.add(Fate::Kept, "the tuning of frame", "it was done here", place(clip, index));
                if !heir.is_sure {
                    let why = "its picture does not settle which frame it was, so check its boxes";
                    self.remarks.add(Fate::Guessed, "the identity of frame", why, place(clip, index));
                }
            }
        }
    }

    /// Those of the frames that are `gone` whose tuning would go with them.
    pub fn set_aside(&mut self, clip: &Clip, gone: &[usize]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for (index, frame) in gone.iter().map(|&index| (index, &clip.frames[index])) {
            let heir = self.old.look(frame.cell).filter(|look| self.passed_on.contains(&look.picture));
            if self.is_tuned(frame) && heir.is_none_or(|look| self.tuned[&look.picture].boxes != frame.boxes) {
                let why = "it is gone from its tag, so what was tuned waits in a clip marked (unmatched)";
                self.remarks.add(Fate::Unmatched, "old frame", why, place(clip, index));
                frames.push(Frame { origin: Default::default(), ..self.kept(frame) });
            }
        }
        frames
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
            self.remarks.add(Fate::Unmatched, "the picture of frame", why, place(clip, index));
        }
        Clip { frames, ..clip.clone() }
    }

    /// A tag that has no clip yet.
    pub fn adopt(&mut self, tag: &Clip) -> Clip {
        Clip { frames: tag.frames.iter().map(|frame| self.newcomer(frame).frame).collect(), ..tag.clone() }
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
            _ => self.drift.map_or(Vec2::ZERO, |drift| of_pivot + drift),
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

fn place(clip: &Clip, frame: usize) -> String {
    format!("{} {frame}", quoted(&clip.name))
}
