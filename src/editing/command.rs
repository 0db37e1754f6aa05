//! Everything that the user can ask for by name: once, for the menus, the keys and the palette alike.

use super::Appearance;
use super::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Import,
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
    SelectNext,
    SelectPrevious,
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
    TogglePanels,
    ToggleNames,
    ToggleTrails,
    Look(Appearance),
    SnapToPixels,
    SnapToGrid,
    SnapToBoxes,
    RunOrPause,
    Step,
    StepBack,
    Reset,
    GoToEnd,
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
    KeepPair,
    ExpectHit,
    ExpectNever,
    KeepRun,
    Crop,
    TestClip,
    NewCharacter,
    CloseTab,
    NextTab,
    AddActor,
    AddProbe,
    EditCharacter,
    AddClip,
    RenameClip,
    DuplicateClip,
    DeleteClip,
    InsertFrame,
    DuplicateFrames,
    DeleteFrames,
    MoveFramesEarlier,
    MoveFramesLater,
    NextFrame,
    PreviousFrame,
    SelectAllFrames,
    CopyToNextFrame,
    CopyToAllFrames,
    FitToPixels,
    TrimCells,
    DrawHurtBoxes,
    DrawAttacks,
    ToggleOnionSkin,
    ChooseSheet,
    ChooseDummy,
    Palette,
    Shortcuts,
}

use Command::*;

/// The menus, each as its groups of commands. Every command stands in one.
pub const MENUS: [(&str, &[&[Command]]); 8] = [
    ("File", &[&[New, NewCharacter, Open, Import], &[Save, SaveAs], &[NextTab, CloseTab, Quit]]),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, Duplicate, Delete],
            &[SelectAll, SelectNext, SelectPrevious, Cancel],
            &[Rename, ToggleEnabled, ToggleHidden, ToggleLocked],
            &[AddLayer, AddProbe, AddActor, EditCharacter],
        ],
    ),
    ("Tools", &[&TOOLS, &[SnapToPixels, SnapToGrid, SnapToBoxes]]),
    (
        "View",
        &[
            &[FrameAll, FrameSelection, ZoomIn, ZoomOut],
            &[TogglePanels, ToggleNames, ToggleTrails],
            &[Look(Appearance::System), Look(Appearance::Dark), Look(Appearance::Light)],
        ],
    ),
    (
        "Run",
        &[
            &[RunOrPause, Step, StepBack, Reset, GoToEnd],
            &[NextHit, PreviousHit, TogglePauseOnHit],
            &[ClosestApproach, SwapPair],
            &[ToggleLoop, LoopFromHere, LoopToHere, ClearLoopRange],
            &[Faster, Slower],
            &[KeepDrive, DiscardDrive],
        ],
    ),
    ("Test", &[&[KeepPair, ExpectHit, ExpectNever], &[KeepRun, TestClip], &[Crop]]),
    (
        "Character",
        &[
            &[AddClip, RenameClip, DuplicateClip, DeleteClip],
            &[PreviousFrame, NextFrame, SelectAllFrames, InsertFrame, DuplicateFrames, DeleteFrames],
            &[MoveFramesEarlier, MoveFramesLater],
            &[DrawHurtBoxes, DrawAttacks, CopyToNextFrame, CopyToAllFrames, FitToPixels],
            &[ChooseSheet, TrimCells, ToggleOnionSkin, ChooseDummy],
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

    pub fn is_in(self, menu: &str) -> bool {
        MENUS.iter().any(|(title, groups)| *title == menu && groups.iter().any(|group| group.contains(&self)))
    }

    /// It only looks or runs, so it may come in the middle of a gesture. Any other command cancels that.
    pub(super) fn leaves_the_gesture_be(self) -> bool {
        (self.is_in("View") || self.is_in("Run") || matches!(self, Copy | SnapToPixels | SnapToGrid | SnapToBoxes))
            && !matches!(self, KeepDrive | DiscardDrive)
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            New => ("New level", "Ctrl+N"),
            Open => ("Open…", "Ctrl+O"),
            Import => ("Import…", "Ctrl+I"),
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
            SelectNext => ("Select the next box", "J"),
            SelectPrevious => ("Select the previous box", "Shift+J"),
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
            TogglePanels => ("Show the panels", "M"),
            ToggleNames => ("Show names", "N"),
            ToggleTrails => ("Show trails", "T"),
            Look(Appearance::System) => ("Theme of the system", ""),
            Look(Appearance::Dark) => ("Dark theme", ""),
            Look(Appearance::Light) => ("Light theme", ""),
            SnapToPixels => ("Snap to whole pixels", ""),
            SnapToGrid => ("Snap to the grid", ""),
            SnapToBoxes => ("Snap to other boxes", ""),
            RunOrPause => ("Run or pause", "P F5"),
            Step => ("Step", "Period"),
            StepBack => ("Step back", "Comma"),
            Reset => ("Reset", "Home"),
            GoToEnd => ("Go to the end", "End"),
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
            KeepPair => ("Keep the pair’s hits as an expectation", ""),
            ExpectHit => ("Expect the pair to hit", ""),
            ExpectNever => ("Expect the pair never to hit", ""),
            KeepRun => ("Keep the whole run as expectations", ""),
            TestClip => ("Keep the clip’s reach as a test level", ""),
            Crop => ("Crop to the selection and the loop range", ""),
            KeepDrive => ("Keep the drive as script", ""),
            DiscardDrive => ("Discard the drive", ""),
            NewCharacter => ("New character", "Ctrl+Shift+N"),
            CloseTab => ("Close the tab", "Ctrl+W"),
            NextTab => ("Next tab", "Ctrl+PageDown"),
            AddActor => ("Add an actor…", ""),
            AddProbe => ("Add a probe box", ""),
            EditCharacter => ("Edit the actor's character", "Ctrl+E"),
            AddClip => ("Add a clip", ""),
            RenameClip => ("Rename the clip", "Shift+F2"),
            DuplicateClip => ("Duplicate the clip", ""),
            DeleteClip => ("Delete the clip", ""),
            InsertFrame => ("Insert a frame", "Insert Shift+I"),
            DuplicateFrames => ("Duplicate the frames", "Shift+D"),
            DeleteFrames => ("Delete the frames", "Shift+Delete Shift+Backspace"),
            MoveFramesEarlier => ("Move the frames earlier", "Ctrl+Comma"),
            MoveFramesLater => ("Move the frames later", "Ctrl+Period"),
            NextFrame => ("Next frame", "D"),
            PreviousFrame => ("Previous frame", "S"),
            SelectAllFrames => ("Select all frames", "Ctrl+Shift+A"),
            CopyToNextFrame => ("Copy to the next frame", "Shift+N"),
            CopyToAllFrames => ("Copy to all frames", "Shift+A"),
            FitToPixels => ("Fit to the opaque pixels", "Shift+F"),
            TrimCells => ("Trim the selected frames", ""),
            DrawHurtBoxes => ("Draw hurt boxes", "1"),
            DrawAttacks => ("Draw attack boxes", "2"),
            ToggleOnionSkin => ("Onion skin", "Shift+S"),
            ChooseSheet => ("Choose a sheet…", ""),
            ChooseDummy => ("Choose a dummy…", ""),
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
