//! The open documents: one level at most, and any number of characters, each in a tab.

mod characters;
mod files;
mod imports;
mod outside;
mod recovering;
mod saving;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

pub use files::{Departure, FilePurpose};
pub use imports::ImportRequest;
pub use recovering::Salvage;

use super::command::Command;
use super::document::Document;
use super::importing::Importing;
use super::recovery::Recovery;
use super::sheets::{Pixels, Sheets};
use super::watch::Watch;
use super::{Editor, Moment, Preferences, Request};
use crate::character::Character;
use crate::format::{FileError, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Unsaved(Departure),
    /// The active tab has edits, and its file has others. With what was waiting for its save.
    ChangedOnDisk(Option<Departure>),
    /// The active level cannot be saved for this reason, unless it is mended.
    BrokenReference(String, PathBuf, Option<Departure>),
    /// About [`Desk::backups_on_offer`].
    Recovery,
    ChooseFile(FilePurpose),
    /// Asks for the cell size of the sheet at this path.
    Sheet(String),
    Error(&'static str, FileError),
    /// About [`Desk::importing`].
    Import,
    Palette,
    Shortcuts,
}

pub struct Desk {
    /// Never empty.
    tabs: Vec<Editor>,
    active: usize,
    pub dialog: Option<Dialog>,
    pub sheets: Sheets,
    pub importing: Option<Importing>,
    /// Where the samples that name other files are unpacked.
    samples_folder: PathBuf,
    watch: Watch,
    /// Those that are yet to be looked at.
    changed_files: BTreeSet<PathBuf>,
    recovery: Option<Recovery>,
    waiting_saves: Vec<saving::WaitingSave>,
    pub is_quitting: bool,
}

impl Desk {
    /// With what the departure leads to, or with an empty level and the reason why not.
    pub fn opening(departure: Departure, preferences: Preferences, samples_folder: PathBuf) -> Self {
        let blank = Editor::new(Document::new(Source::blank_level(), &samples_folder, None), preferences);
        let mut desk = Self {
            tabs: vec![blank],
            active: 0,
            dialog: None,
            sheets: Sheets::default(),
            importing: None,
            samples_folder,
            watch: Watch::default(),
            changed_files: BTreeSet::new(),
            recovery: None,
            waiting_saves: Vec::new(),
            is_quitting: false,
        };
        desk.handle(Request::Depart(departure));

        desk
    }

    pub fn tabs(&self) -> &[Editor] {
        &self.tabs
    }

    pub fn editor(&self) -> &Editor {
        &self.tabs[self.active]
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.tabs[self.active]
    }

    /// Those of the active character's sheet.
    pub fn pixels(&self) -> Option<&Arc<Pixels>> {
        self.sheets.get(self.editor().document.rig()?.draft.character.sheet.as_ref()?)?.pixels.as_ref()
    }

    /// The characters that are open or on stage, by path.
    pub fn known_characters(&self) -> BTreeSet<String> {
        let open = self.tabs.iter().filter_map(|tab| Some(published(tab)?.0));
        let actors = self.tabs.iter().flat_map(|tab| &tab.document.level().actors).map(|actor| actor.path.clone());
        open.chain(actors).filter(|path| !path.is_empty()).collect()
    }

    pub fn is_working(&self) -> bool {
        self.editor().is_working()
            || self.tabs.iter().any(Editor::is_keeping)
            || self.recovery.as_ref().is_some_and(Recovery::is_writing)
            || self.importing.as_ref().is_some_and(|importing| importing.progress().is_some())
    }

    pub fn handle(&mut self, request: Request) {
        let before: Vec<_> = self.tabs.iter().filter_map(published).collect();
        match request {
            Request::Command(command) => self.perform(command),
            Request::Activate(index) => self.activate(index.min(self.tabs.len() - 1)),
            Request::Depart(departure) => self.depart(departure),
            Request::SaveAndDepart(departure) => self.save(Some(departure)),
            Request::DiscardAndDepart(departure) => self.discard_and_depart(departure),
            Request::Reload => self.reload_active(),
            Request::Overwrite(then) => self.overwrite(then),
            Request::MendAndSave(path, then) => self.mend_and_save(path, then),
            Request::Salvage(answer) => self.salvage(answer),
            Request::FileChosen(purpose, path) => self.file_chosen(purpose, &path),
            Request::UseSheet(path, size) => self.use_sheet(path, size),
            Request::Import(request) => self.import(request),
            Request::CloseDialog => self.close_dialog(),
            other => self.editor_mut().handle(other),
        }
        self.share_characters(before);
        self.editor_mut().catch_up();
    }

    pub fn update(&mut self, moment: Moment) {
        self.catch_up_with_import();
        self.follow_files();
        for tab in &mut self.tabs {
            tab.take_kept();
        }
        self.resume_saves();
        self.editor_mut().update(moment);
        self.keep_backups();
        self.refresh_sheets();
    }

    /// What is wrong with the sheets of the characters on show.
    pub fn sheet_faults(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let characters = self.editor().document.level().actors.iter().map(|actor| &actor.character);
        let distinct = characters.filter(|character| seen.insert(Arc::as_ptr(character)));
        let mut faults: Vec<_> = distinct.filter_map(|character| self.sheets.fault_of(character)).collect();
        faults.dedup();
        faults
    }

    fn refresh_sheets(&mut self) {
        let actors = self.tabs[self.active].document.level().actors.iter();
        let asked = if let Some(Dialog::Sheet(path)) = &self.dialog { Some(path.as_str()) } else { None };
        self.sheets.refresh(&actors.filter_map(|actor| actor.character.sheet.as_deref()).chain(asked).collect());
    }

    fn perform(&mut self, command: Command) {
        let pixels = self.pixels().cloned();
        if !self.editor_mut().perform(command, pixels) {
            return;
        }
        let choose = |purpose| Some(Dialog::ChooseFile(purpose));
        match command {
            Command::New => self.depart(Departure::New),
            Command::NewCharacter => self.depart(Departure::NewCharacter),
            Command::CloseTab => self.depart(Departure::CloseTab),
            Command::Quit => self.depart(Departure::Quit),
            Command::Save => self.save(None),
            Command::NextTab => self.activate((self.active + 1) % self.tabs.len()),
            Command::EditCharacter => self.edit_character(),
            Command::TestClip => self.depart(Departure::Trial(self.editor().id)),
            Command::Open => self.dialog = choose(FilePurpose::Open),
            Command::Import => self.dialog = choose(FilePurpose::Import),
            Command::SaveAs => self.dialog = choose(FilePurpose::Save(None)),
            Command::AddActor => self.dialog = choose(FilePurpose::Actor),
            Command::ChooseSheet => self.dialog = choose(FilePurpose::Sheet),
            Command::ChooseDummy => self.dialog = choose(FilePurpose::Dummy),
            Command::Palette => self.dialog = Some(Dialog::Palette),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            _ => {}
        }
    }

    /// Closing the import's dialog abandons it. Closing one that it led to goes back to it.
    fn close_dialog(&mut self) {
        if self.dialog == Some(Dialog::Recovery) {
            self.leave_backups();
        }
        self.importing.take_if(|_| self.dialog == Some(Dialog::Import));
        self.dialog = self.importing.as_ref().map(|_| Dialog::Import);
    }

    fn activate(&mut self, index: usize) {
        let preferences = self.editor().preferences.clone();
        if index != self.active {
            self.editor_mut().leave();
        }
        self.active = index;
        self.editor_mut().preferences = preferences;
    }
}

/// The character of a tab, with the path by which actors name it.
fn published(tab: &Editor) -> Option<(String, Arc<Character>)> {
    Some((tab.document.path()?.to_string_lossy().into_owned(), tab.document.rig()?.draft.character.clone()))
}
