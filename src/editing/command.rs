//! Everything that the user can ask for by name: once, for the menus, the keys and the palette alike.

use super::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Cancel,
    Rename,
    ToggleEnabled,
    ToggleHidden,
    ToggleLocked,
    AddLayer,
    Use(Tool),
    FrameAll,
    FrameSelection,
    ZoomIn,
    ZoomOut,
    ToggleNames,
    ToggleTrails,
    SnapToPixels,
    SnapToGrid,
    SnapToBoxes,
    RunOrPause,
    Step,
    StepBack,
    Reset,
    NextHit,
    PreviousHit,
    ClosestApproach,
    SwapPair,
    ToggleLoop,
    LoopFromHere,
    LoopToHere,
    ClearLoopRange,
    TogglePauseOnHit,
    Faster,
    Slower,
    KeepDrive,
    DiscardDrive,
    Palette,
    Shortcuts,
}

use Command::*;

/// The menus, each as its groups of commands. Every command stands in one.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    ("File", &[&[New, Open], &[Save, SaveAs], &[Quit]]),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, Duplicate, Delete],
            &[SelectAll, Cancel],
            &[Rename, ToggleEnabled, ToggleHidden, ToggleLocked],
            &[AddLayer],
        ],
    ),
    ("Tools", &[&TOOLS, &[SnapToPixels, SnapToGrid, SnapToBoxes]]),
    ("View", &[&[FrameAll, FrameSelection, ZoomIn, ZoomOut], &[ToggleNames, ToggleTrails]]),
    (
        "Run",
        &[
            &[RunOrPause, Step, StepBack, Reset],
            &[NextHit, PreviousHit, TogglePauseOnHit],
            &[ClosestApproach, SwapPair],
            &[ToggleLoop, LoopFromHere, LoopToHere, ClearLoopRange],
            &[Faster, Slower],
            &[KeepDrive, DiscardDrive],
        ],
    ),
    ("Help", &[&[Palette, Shortcuts]]),
];

pub const TOOLS: [Command; 5] =
    [Use(Tool::Select), Use(Tool::Rectangle), Use(Tool::Circle), Use(Tool::Capsule), Use(Tool::Polygon)];

/// Ctrl stands for Cmd on a Mac.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Keys {
    pub ctrl: bool,
    pub shift: bool,
    pub key: &'static str,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
    }

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    /// Its shortcuts, the one to show first.
    pub fn keys(self) -> impl Iterator<Item = Keys> {
        self.describe().1.split_whitespace().map(|keys| Keys {
            ctrl: keys.contains("Ctrl+"),
            shift: keys.contains("Shift+"),
            key: keys.rsplit('+').next().unwrap_or(keys),
        })
    }

    /// It only looks or runs, so it may come in the middle of a gesture. Any other command cancels that.
    pub(super) fn leaves_the_gesture_be(self) -> bool {
        let in_menu = |wanted| MENUS.iter().any(|(title, groups)| *title == wanted && groups.concat().contains(&self));
        (in_menu("View") || in_menu("Run") || matches!(self, Copy | SnapToPixels | SnapToGrid | SnapToBoxes))
            && !matches!(self, KeepDrive | DiscardDrive)
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            New => ("New", "Ctrl+N"),
            Open => ("Open…", "Ctrl+O"),
            Save => ("Save", "Ctrl+S"),
            SaveAs => ("Save as…", "Ctrl+Shift+S"),
            Quit => ("Quit", "Ctrl+Q"),
            Undo => ("Undo", "Ctrl+Z"),
            Redo => ("Redo", "Ctrl+Shift+Z Ctrl+Y"),
            Cut => ("Cut", "Ctrl+X"),
            Copy => ("Copy", "Ctrl+C"),
            Paste => ("Paste", "Ctrl+V"),
            Duplicate => ("Duplicate", "Ctrl+D"),
            Delete => ("Delete", "Delete Backspace"),
            SelectAll => ("Select all", "Ctrl+A"),
            Cancel => ("Cancel or deselect", "Escape"),
            Rename => ("Rename", "F2"),
            ToggleEnabled => ("Enable or disable", "E"),
            ToggleHidden => ("Hide or show", "H"),
            ToggleLocked => ("Lock or unlock", "K"),
            AddLayer => ("Add layer", ""),
            Use(Tool::Select) => ("Select and move", "V"),
            Use(Tool::Rectangle) => ("Draw a rectangle", "R"),
            Use(Tool::Circle) => ("Draw a circle", "C"),
            Use(Tool::Capsule) => ("Draw a capsule", "U"),
            Use(Tool::Polygon) => ("Draw a polygon", "G"),
            FrameAll => ("Frame all", "A"),
            FrameSelection => ("Frame selection", "F"),
            ZoomIn => ("Zoom in", "Plus Equals"),
            ZoomOut => ("Zoom out", "Minus"),
            ToggleNames => ("Show names", "N"),
            ToggleTrails => ("Show trails", "T"),
            SnapToPixels => ("Snap to whole pixels", ""),
            SnapToGrid => ("Snap to the grid", ""),
            SnapToBoxes => ("Snap to other boxes", ""),
            RunOrPause => ("Run or pause", "P F5"),
            Step => ("Step", "Period"),
            StepBack => ("Step back", "Comma"),
            Reset => ("Reset", "Home"),
            NextHit => ("Next hit", "PageDown CloseBracket"),
            PreviousHit => ("Previous hit", "PageUp OpenBracket"),
            ClosestApproach => ("Go to the pair's closest approach", "W"),
            SwapPair => ("Swap attacker and receiver", "X"),
            ToggleLoop => ("Loop", "L"),
            LoopFromHere => ("Loop from this tick", "I"),
            LoopToHere => ("Loop to this tick", "O"),
            ClearLoopRange => ("Clear the loop range", ""),
            TogglePauseOnHit => ("Pause on hit", "B"),
            Faster => ("Run faster", "Shift+P"),
            Slower => ("Run slower", "Shift+O"),
            KeepDrive => ("Keep the drive as script", ""),
            DiscardDrive => ("Discard the drive", ""),
            Palette => ("Find a command…", "Ctrl+K Ctrl+Shift+P"),
            Shortcuts => ("Shortcuts and pointer…", "F1"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_commands_share_keys_or_a_label() {
        let (mut keys, mut labels) = (BTreeSet::new(), BTreeSet::new());
        for command in Command::all() {
            assert!(labels.insert(command.label()) && command.keys().all(|each| keys.insert(each)), "{command:?}");
        }
    }
}
