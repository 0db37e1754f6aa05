//! What passes between the window and the editor.

use std::path::PathBuf;

use super::command::Command;
use super::desk::{Departure, FilePurpose};
use super::document::{Edit, Selection};
use super::playback::{Filter, Pace};
use super::rig::{Cursor, Dummy};
use super::tools::{Button, Pointer};
use crate::collision::Tick;
use crate::geometry::{Bounds, Vec2};
use crate::level::{ItemKey, Level};

pub enum Request {
    Command(Command),
    /// With the label of its undo step.
    Edit(&'static str, Edit),
    Select(Selection),
    /// The attacker and the receiver.
    SelectPair(ItemKey, ItemKey),
    /// Expect of this pair the hits that it has.
    KeepPair(ItemKey, ItemKey),
    Pointer(Pointer, Button),
    /// Closes the polygon being drawn, or else draws the tool's shape without a pointer.
    FinishShape,
    Nudge(Vec2),
    Paste(String),
    Seek(Tick),
    /// Frame the selection, where the last seek finds it.
    Reveal,
    SetPace(Pace),
    SetFilter(Filter),
    SetGridSize(u16),
    /// The clip and the frames of a character to work on.
    GoTo(Cursor),
    SetDummy(Dummy),
    // The rest are the desk's.
    Activate(usize),
    /// The path of a sheet for the active character, and the size of its cells.
    UseSheet(String, (u32, u32)),
    Depart(Departure),
    SaveAndDepart(Departure),
    DiscardAndDepart(Departure),
    /// Take what the active tab's file holds.
    Reload,
    /// Save the active tab over what another program has written.
    Overwrite(Option<Departure>),
    MendAndSave(PathBuf, Option<Departure>),
    Salvage(super::Salvage),
    FileChosen(FilePurpose, PathBuf),
    Import(super::ImportRequest),
    CloseDialog,
}

impl Request {
    /// Selects what two names of a level stand for, as a pair if each is one box.
    pub fn select_named(level: &Level, from: &str, to: &str) -> Self {
        let (names, flat) = (level.names(), level.flattened());
        let keys = |name| {
            names.boxes(name).iter().filter_map(|&index| flat.boxes.get(index)).map(|item| item.key).collect::<Vec<_>>()
        };
        match (&keys(from)[..], &keys(to)[..]) {
            (&[from], &[to]) if from != to => Self::SelectPair(from, to),
            (from, to) => Self::Select(from.iter().chain(to).map(|key| key.whole()).collect()),
        }
    }
}

/// What only the window can do.
pub enum Effect {
    Frame(Bounds),
    Zoom(f32),
    Copy(String),
    RequestPaste,
    Rename(ItemKey),
    RenameLayer(usize),
    RenameClip,
    /// The field that has the focus may now stand for something else.
    DropTyping,
    Notice {
        text: String,
        is_warning: bool,
    },
}

/// The state of the input at the end of a frame.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Since the last frame.
    pub seconds: f64,
    /// The arrow keys that are down, as -1, 0 or 1 on each axis.
    pub arrows: Vec2,
    /// A button or an arrow key is down, so the open undo step goes on.
    pub is_holding: bool,
    pub middle_of_canvas: Vec2,
}
