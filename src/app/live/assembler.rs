//! Putting a game's messages together into a capture that stays within bounds.
//!
//! A capture can only begin at a snapshot. So once it is of a certain size, the game is asked for another snapshot, and once as
//! much again has followed that, all before it is dropped.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::capture::Capture;
use super::names::BoxNames;
use crate::live::protocol::{ActorFrame, BoxState, Pass, Snapshot};

/// A capture grows to twice this.
pub const HALF: Size = Size { ticks: 7_200, new_boxes: 25_000, bytes: 128 << 20 };
/// How many passes a game may take back.
const LONGEST_ROLLBACK: usize = 1_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub ticks: usize,
    pub new_boxes: usize,
    pub bytes: usize,
}

impl Size {
    fn plus(self, other: Self) -> Self {
        Self {
            ticks: self.ticks + other.ticks,
            new_boxes: self.new_boxes + other.new_boxes,
            bytes: self.bytes + other.bytes,
        }
    }

    fn reaches(self, limit: Self) -> bool {
        self.ticks >= limit.ticks || self.new_boxes >= limit.new_boxes || self.bytes >= limit.bytes
    }
}

pub struct Assembler {
    pub capture: Capture,
    half: Size,
    /// A pass may follow the capture's last. That is not so for a game that has only just connected.
    is_open: bool,
    /// A snapshot from within the capture, with how many passes came before it.
    middle: Option<(usize, Arc<Snapshot>)>,
    /// For each pass, the size from the latest snapshot up to and with it.
    sizes: Vec<Size>,
    /// The names that have been given since the latest snapshot, for passes that were taken back too.
    new_names: usize,
    names: BoxNames,
    awaits_snapshot: bool,
}

impl Assembler {
    pub fn new(half: Size) -> Self {
        Self {
            capture: Capture::default(),
            half,
            is_open: false,
            middle: None,
            sizes: Vec::new(),
            new_names: 0,
            names: BoxNames::new(),
            awaits_snapshot: true,
        }
    }

    /// The capture stays until the next game's first snapshot, which that sends unasked.
    pub fn end_game(&mut self) {
        self.is_open = false;
        self.awaits_snapshot = true;
    }

    /// Says whether the game is to be asked for a snapshot.
    pub fn add_pass(&mut self, mut pass: Pass, message_bytes: usize) -> bool {
        let Some(kept) = self.passes_before(&pass) else { return self.ask() };
        self.take_back(kept);
        // A game that is asked and sends no snapshot must not fill the memory.
        if self.size().reaches(self.half.plus(self.half)) {
            return self.ask();
        }
        let new_boxes = pass.boxes.iter_mut().map(|state| usize::from(self.names.rename(state))).sum();
        self.new_names += new_boxes;
        let own = Size { ticks: 1, new_boxes, bytes: bytes_held(&pass, message_bytes) };
        self.sizes.push(self.size().plus(own));
        self.capture.passes.push(pass.into());
        self.size().reaches(self.half) && self.ask()
    }

    pub fn add_snapshot(&mut self, mut snapshot: Snapshot) {
        self.awaits_snapshot = false;
        let goes_on = self.is_open && self.capture.passes.last().is_some_and(|last| last.number == snapshot.after);
        if goes_on && !self.size().reaches(self.half) {
            return;
        }
        if !goes_on {
            *self = Self { is_open: true, awaits_snapshot: false, ..Self::new(self.half) };
        }
        for (state, _) in &mut snapshot.boxes {
            self.names.rename(state);
        }
        if goes_on {
            self.drop_first_half();
            self.middle = Some((self.capture.passes.len(), snapshot.into()));
            self.new_names = 0;
        } else {
            self.capture.start = snapshot.into();
        }
    }

    /// How many of the capture's passes this one follows. `None` if some are missing.
    fn passes_before(&self, pass: &Pass) -> Option<usize> {
        let passes = &self.capture.passes;
        let taken_back = passes.iter().rev().take(LONGEST_ROLLBACK).position(|known| known.number == pass.parent);
        let from_start = (pass.parent == self.capture.start.after).then_some(0);
        taken_back.map(|count| passes.len() - count).or(from_start).filter(|_| self.is_open)
    }

    fn take_back(&mut self, kept: usize) {
        self.capture.passes.truncate(kept);
        self.sizes.truncate(kept);
        self.middle.take_if(|(before, _)| *before > kept);
    }

    /// Since the latest snapshot.
    fn size(&self) -> Size {
        let is_at_middle = self.middle.as_ref().is_some_and(|(before, _)| *before == self.sizes.len());
        let size = self.sizes.last().copied().filter(|_| !is_at_middle).unwrap_or_default();
        Size { new_boxes: size.new_boxes.max(self.new_names), ..size }
    }

    fn drop_first_half(&mut self) {
        let Some((before, start)) = self.middle.take() else { return };
        self.capture.start = start;
        self.capture.passes.drain(..before);
        self.sizes.drain(..before);
        let of_start = self.capture.start.boxes.iter().map(|(state, _)| state);
        let states = of_start.chain(self.capture.passes.iter().flat_map(|pass| &pass.boxes));
        let kept: BTreeSet<_> = states.map(|state| state.serial).collect();
        self.names.retain(|serial| kept.contains(&serial));
    }

    fn ask(&mut self) -> bool {
        !std::mem::replace(&mut self.awaits_snapshot, true)
    }
}

/// About how many bytes a pass takes once it is decoded, erring high.
fn bytes_held(pass: &Pass, message_bytes: usize) -> usize {
    let lists = |state: &BoxState| size_of_val(&state.data[..]) + size_of_val(&state.rules[..]);
    let boxes: usize = pass.boxes.iter().map(|state| 2 * (size_of::<BoxState>() + lists(state))).sum();
    let others = pass.frames.len() * size_of::<ActorFrame>() + size_of_val(&pass.rearmed[..]) + 4 * pass.frozen.len();
    size_of::<Pass>() + 2 * message_bytes + boxes + 2 * others
}
