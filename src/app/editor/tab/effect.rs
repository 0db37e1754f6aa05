//! What a tab asks of the window.

use crate::app::editor::items::ItemKey;
use crate::app::editor::place::Viewpoint;
use crate::geometry::{Bounds, Vec2};

pub enum Effect {
    Frame(Bounds),
    /// Frames these instead, unless the user has chosen a view meanwhile.
    FitAgain(Bounds),
    /// Frames these too if they are out of sight, unless the user has chosen a view.
    KeepInSight(Bounds),
    Look(Viewpoint),
    Zoom(f32),
    /// Pans as far as it takes to keep this point near the middle.
    Follow(Vec2),
    Copy(String),
    RequestPaste,
    Rename(ItemKey),
    RenameLayer(usize),
    RenameClip,
    /// The field that has the focus may now stand for something else.
    DropTyping,
    ShowFiles,
    ShowChanges,
    Notice {
        text: String,
        is_warning: bool,
    },
}
