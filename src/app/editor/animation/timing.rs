//! Changing when things happen in a clip, by single ticks.

use std::ops::Range;

use super::EditedCharacter;
use super::arranging::detached;
use super::boxes::{place, unplace};
use crate::app::analysis::fight::Phase;
use crate::character::{Character, Clip, End, Frame, FrameBox};
use crate::collision::Value;

/// What a track of the timeline shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// By its index in the character.
    Box(usize),
    /// The frames whose data has `true` under this name.
    Window(String),
}

impl Lane {
    pub fn is_in(&self, frame: &Frame) -> bool {
        match self {
            Self::Box(index) => frame.placing(*index).is_some(),
            Self::Window(name) => frame.data.get(name) == Some(&Value::Bool(true)),
        }
    }

    /// A box's placing is taken from `model`.
    pub fn set(&self, frame: &mut Frame, is_on: bool, model: Option<&FrameBox>) {
        match (self, model) {
            (Self::Box(_), Some(model)) if is_on => place(frame, model.clone()),
            (Self::Box(index), _) => unplace(frame, *index),
            (Self::Window(name), _) if is_on => _ = frame.data.insert(name.clone(), Value::Bool(true)),
            (Self::Window(name), _) => _ = frame.data.remove(name),
        }
    }

    fn placing<'a>(&self, frame: &'a Frame) -> Option<&'a FrameBox> {
        if let Self::Box(index) = self { frame.placing(*index) } else { None }
    }
}

impl Clip {
    /// The names of its windows, in order.
    pub(crate) fn windows(&self) -> std::collections::BTreeSet<&String> {
        let entries = self.frames.iter().flat_map(|frame| &frame.data);
        entries.filter(|(_, value)| **value == Value::Bool(true)).map(|(name, _)| name).collect()
    }
}

impl EditedCharacter {
    /// Has a bar cover the ticks `is` in place of `was`. If it keeps its length, each of its poses moves along. Otherwise new
    /// ticks copy its nearer end. Frames are split where they must be, and joined again where that is no longer so.
    pub fn retime(&mut self, lane: &Lane, was: Range<u32>, is: Range<u32>) {
        let before = self.clip().clone();
        let shown = before.start_of(self.cursor.frame);
        let shift = if was.len() == is.len() { i64::from(is.start) - i64::from(was.start) } else { 0 };
        let model_on = |tick: u32| {
            let then = (i64::from(tick) - shift).clamp(was.start.into(), (was.end - 1).into());
            lane.placing(&before.frames[before.frame_at(then as u32)?])
        };
        let changes = before.starts().zip(&before.frames).zip(before.frames.iter().skip(1));
        let changes = changes.filter(|((_, one), next)| lane.placing(one) != lane.placing(next));
        let old_edges: Vec<_> =
            changes.map(|((start, one), _)| start + one.ticks).filter(|tick| was.contains(tick)).collect();

        for tick in old_edges
            .iter()
            .map(|&tick| (i64::from(tick) + shift) as u32)
            .filter(|tick| is.contains(tick))
            .chain([is.start, is.end])
        {
            self.split_frame_at(tick);
        }
        let starts: Vec<_> = self.clip().starts().collect();
        for (frame, start) in self.clip_mut().frames.iter_mut().zip(starts) {
            if was.contains(&start) {
                lane.set(frame, false, None);
            }
            if is.contains(&start) && !lane.is_in(frame) {
                lane.set(frame, true, model_on(start));
            }
        }
        for tick in old_edges.into_iter().chain([was.start, was.end]) {
            self.join_frames_at(tick);
        }
        self.select(self.clip().frame_at(shown).unwrap_or_default(), 1);
    }

    /// Makes a frame begin on this tick.
    fn split_frame_at(&mut self, tick: u32) {
        let Some(index) = self.clip().frame_at(tick) else { return };
        let first_part = tick - self.clip().start_of(index);
        if first_part > 0 {
            let frames = &mut self.clip_mut().frames;
            let ticks = std::mem::replace(&mut frames[index].ticks, first_part) - first_part;
            frames.insert(index + 1, Frame { ticks, rearm: false, spawns: Vec::new(), ..detached(&frames[index]) });
            self.keep_loop(|start| start + usize::from(start > index));
        }
    }

    /// Joins the frame that begins on this tick to the one before, if they differ in nothing.
    fn join_frames_at(&mut self, tick: u32) {
        let clip = self.clip();
        let Some(index) = clip.frame_at(tick).filter(|&index| index > 0 && clip.start_of(index) == tick) else {
            return;
        };
        if clip.frames[index].continues(&clip.frames[index - 1]) && clip.end != End::Loop(index) {
            let frames = &mut self.clip_mut().frames;
            let ticks = frames.remove(index).ticks;
            frames[index - 1].ticks += ticks;
            self.keep_loop(|start| start - usize::from(start > index));
        }
    }

    /// Lengthens or shortens a move's start-up, active ticks or recovery, and its frames in proportion. Each keeps a tick.
    pub fn stretch_phase(&mut self, clip: usize, phase: Phase, by: i64) {
        let character = self.character_mut();
        let own = &character.clips[clip];
        let last_active = own.frames.iter().rposition(|frame| character.attacks_in(frame));
        let is_in_phase = |&frame: &usize| {
            Phase::of_frame(character, own, frame) == phase && (phase != Phase::Recovery || Some(frame) > last_active)
        };
        let mut chosen: Vec<_> = (0..own.frames.len()).rev().filter(is_in_phase).collect();
        let frames = &mut character.clips[clip].frames;
        let whole: i128 = chosen.iter().map(|&frame| i128::from(frames[frame].ticks)).sum();
        // The ticks that do not divide come off the longest frames, or go to the shortest.
        chosen.sort_by_key(|&frame| i64::from(frames[frame].ticks) * by.signum());
        let mut left = i128::from(by);
        for round in 0..3 {
            for &frame in &chosen {
                let ticks = i128::from(frames[frame].ticks);
                let share = [i128::from(by) * ticks / whole, left.signum(), left][round];
                frames[frame].ticks = (ticks + share).clamp(1, u32::MAX.into()) as u32;
                left -= i128::from(frames[frame].ticks) - ticks;
            }
        }
    }

    /// In the whole clip. Without a new name it is removed.
    pub fn rename_window(&mut self, old: &str, new: Option<&str>) {
        let lane = Lane::Window(old.into());
        for frame in self.clip_mut().frames.iter_mut().filter(|frame| lane.is_in(frame)) {
            lane.set(frame, false, None);
            frame.data.extend(new.map(|name| (name.into(), Value::Bool(true))));
        }
    }

    /// Sets a number that a move hits with, on its clip. A box that differs from the first, such as a sweet spot, keeps its own.
    pub fn set_move_value(&mut self, clip: usize, key: &str, number: f64) {
        let character = self.character_mut();
        let striking = character.clip_index(&character.striking_clip(&character.clips[clip]).name).unwrap_or(clip);
        let number = (number * 1e4).round() / 1e4;
        let value = if number.fract() == 0.0 { Value::Int(number as i64) } else { Value::Float(number) };
        let Character { boxes, clips, .. } = character;
        let Clip { data, frames, .. } = &mut clips[striking];
        let of_clip = data.insert(key.into(), value);
        let mut shown = None;
        for item in frames.iter_mut().flat_map(|frame| &mut frame.boxes).filter(|item| boxes[item.index].is_attack()) {
            let declared = || boxes[item.index].def.data.get(key).cloned();
            let old = item.data.remove(key).or(of_clip.clone()).or_else(declared);
            if *shown.get_or_insert(old.clone()) != old {
                item.data.extend(old.map(|old| (key.into(), old)));
            }
        }
    }
}
