//! What the window asks of the editor, and the questions that the editor asks back.

use std::path::PathBuf;

use super::animation::{CharacterEdit, Cursor, Cutting};
use super::command::Command;
use super::document::{DocumentId, Edit};
use super::items::{ItemKey, Selection};
use super::motion::Pattern;
use super::place::Place;
use super::project::Symbol;
use super::tab::answers::Questions;
use super::tab::keying::KeyRequest;
use super::tab::playback::{Filter, PlaybackOptions};
use super::tab::preview::Dummy;
use super::tab::tools::{Button, Pointer};
use crate::app::analysis::fight::Bout;
use crate::app::cli::Listening;
use crate::app::import::Options;
use crate::collision::Tick;
use crate::format::FileError;
use crate::geometry::Vec2;

/// The title of a [`Dialog::Error`].
pub(super) const NOT_OPENED: &str = "The file could not be opened";

pub enum Request {
    Command(Command),

    // Of the active tab.
    /// With the label of its undo step.
    Edit(&'static str, Edit),
    EditCharacter(&'static str, CharacterEdit),
    Select(Selection),
    /// The attacker and the receiver.
    SelectPair(ItemKey, ItemKey),
    SelectNamed(Vec<String>),
    /// Expect of this pair the hits that it has.
    KeepPair(ItemKey, ItemKey),
    Pointer(Pointer, Button),
    /// Closes the polygon being drawn, or else draws the tool's shape without a pointer.
    FinishShape,
    Nudge(Vec2),
    Keys(KeyRequest),
    /// Makes these the children of that, or of nothing.
    SetParent(Selection, Option<ItemKey>),
    /// Has the first spawn the second.
    AddSpawn(ItemKey, ItemKey),
    DuplicateIn(Pattern),
    Paste(String),
    Seek(Tick),
    /// Frame the selection, where the last seek finds it.
    Reveal,
    SetPlayback(PlaybackOptions),
    SetFilter(Filter),
    /// The clip and the frames of a character to work on.
    GoTo(Cursor),
    SetDummy(Dummy),
    /// Plays it, on this dummy.
    PlayBout(Bout, Dummy),
    Ask(Questions),
    /// The path of a sheet, and the size of its cells.
    UseSheet(String, (u32, u32), Cutting),

    // Of the editor.
    SetGridSize(u16),
    Listen(Listening),
    /// Lets in the web page that was last refused.
    AllowOrigin,
    Activate(DocumentId),
    /// A level, a character, a project's folder, a sprite sheet or a file to import.
    Open(PathBuf),
    /// Files and folders that were dropped on the window together.
    Drop(Vec<PathBuf>),
    /// One source of any kind, or several pictures, atlases and folders that make one character.
    ImportFiles(Vec<PathBuf>),
    /// The same, for the active character.
    AddPictures(Vec<PathBuf>),
    /// A place in a level or a character, which is opened if need be.
    Show(PathBuf, Place),
    /// An edit of the character at this path, which gets a tab in the background if it has none.
    EditCharacterAt(PathBuf, &'static str, CharacterEdit),
    OpenSample(usize),
    /// The answers to [`Dialog::Unsaved`].
    SaveAndThen(AfterSave),
    DiscardAndThen(AfterSave),
    /// The answers to [`Dialog::ChangedOnDisk`].
    Reload,
    Overwrite(Option<AfterSave>),
    /// The answers to [`Dialog::Recovery`]. Closing it leaves the work for the next start.
    Recover,
    DiscardBackups,
    ChooseFile(FilePurpose),
    FileChosen(FilePurpose, PathBuf),
    Import(ImportRequest),
    /// Lists a symbol's uses and offers to rename it, to this name at first.
    FindUses(Symbol, Option<String>),
    /// A new name that was typed in the active tab. If other files use the old one, the user is asked about them.
    Rename(Symbol, String),
    /// The answers to [`Dialog::Uses`].
    RenameEverywhere(String),
    RenameHere(String),
    /// The answer to [`Dialog::RenameNotUndone`] that lets Undo go on to older steps.
    ForgetRename,
    CloseDialog,
}

/// What waits for the active document to be saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterSave {
    CloseTab,
    Quit,
    /// A level that tests the character must be able to name its file.
    MakeTestLevel,
    KeepClaim,
    /// The sheet that takes them goes beside the character's file.
    AddPictures,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    OpenFolder,
    Save(Option<AfterSave>),
    Actor,
    /// For the actors whose character at this path does not load.
    Replacement(String),
    Dummy,
    Sheet,
    Backdrop,
    Import,
    /// A folder of pictures to import.
    Art,
    /// For the active character.
    MorePictures,
    Comparison,
    Export(Export),
    /// Where to import to, instead of here.
    ImportFolder(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Table,
    Page,
    Gif,
    Png,
}

impl Export {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Table => "csv",
            Self::Page => "html",
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }
}

/// What the import's dialog asks for.
pub enum ImportRequest {
    Choose(Box<Options>),
    SetFolder(PathBuf),
    Browse,
    /// Whether the pictures go into the open character, and not into a new one.
    SetAdding(bool),
    /// Saves the document that is in the way, so that importing again finds what was tuned in it.
    SaveFirst,
    Write,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Unsaved(AfterSave),
    /// The active document differs from what its file has become.
    ChangedOnDisk(Option<AfterSave>),
    Recovery,
    ChooseFile(FilePurpose),
    /// Asks for the cell size of the sheet at this path.
    Sheet(String),
    /// Shows the active character's sheet, to make clips of its cells.
    MakeClips,
    /// Shows the same, to pick the cell of the selected frames.
    PickCell,
    /// Asks which clip the selected frames go to.
    MoveFrames,
    /// Asks how many duplicates of the selection there are to be, and how far apart. It starts from this.
    Duplicate,
    Error(&'static str, FileError),
    Import,
    Uses,
    /// A rename is being written, and nothing may be edited meanwhile.
    Renaming,
    RenameNotUndone(FileError),
    Palette,
    Shortcuts,
}
