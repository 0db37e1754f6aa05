//! Opening, saving, closing and quitting, and the questions that those may need to ask first.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Desk, Dialog, ImportRequest, published};
use crate::character::Character;
use crate::editing::document::{Document, Edit};
use crate::editing::paths::{absolute, character_at, folder_of};
use crate::editing::rig::{Dummy, DummyKind};
use crate::editing::samples::{self, BLANK_CHARACTER, BLANK_LEVEL, SAMPLES};
use crate::editing::sheets::Pixels;
use crate::editing::{Editor, Request};
use crate::format::{FileError, Source};
use crate::import::is_source;
use crate::text::has_ending;

const MOST_RECENT: usize = 10;
const NOT_SAVED: &str = "The file was not saved";
const NOT_OPENED: &str = "The file could not be opened";

/// Something that opens or closes a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    New,
    NewCharacter,
    /// A level, a character or a sprite sheet.
    Open(PathBuf),
    Sample(usize),
    CloseTab,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    /// And then go on with what was waiting for the save.
    Save(Option<Departure>),
    Actor,
    Dummy,
    Sheet,
    Import,
    /// Where to import to, instead of here.
    ImportFolder(PathBuf),
}

impl Desk {
    /// Asks first if that would lose edits. A file that cannot be read is refused before anything else.
    pub(super) fn depart(&mut self, departure: Departure) {
        self.editor_mut().cancel_gesture();
        let parse = |text, folder: &Path| Source::parse(text, folder).map(|source| Document::new(source, folder, None));
        let document = match &departure {
            Departure::New => parse(BLANK_LEVEL, &self.samples_folder),
            Departure::NewCharacter => parse(BLANK_CHARACTER, &self.samples_folder),
            Departure::Sample(index) => samples::unpack_for(&SAMPLES[*index], &self.samples_folder)
                .and_then(|folder| parse(SAMPLES[*index].text, &folder)),
            Departure::Open(path) if has_ending(path, "png") => {
                return self.offer_sheet(path);
            }
            Departure::Open(path) if is_source(path) => return self.start_import(path),
            Departure::Open(path) => document_at(&absolute(path)),
            Departure::CloseTab if self.may_close(self.active, &departure) => return self.close_tab(),
            Departure::CloseTab => return,
            Departure::Quit => {
                return self.is_quitting = (0..self.tabs.len()).all(|index| self.may_close(index, &departure));
            }
        };
        match document {
            Ok(document) => self.open(document, &departure),
            Err(error) => self.dialog = Some(Dialog::Error(NOT_OPENED, error)),
        }
    }

    /// If the tab has unsaved edits, it asks about them instead.
    fn may_close(&mut self, index: usize, departure: &Departure) -> bool {
        let is_saved = !self.tabs[index].document.has_unsaved_edits();
        if !is_saved {
            self.activate(index);
            self.dialog = Some(Dialog::Unsaved(departure.clone()));
        }
        is_saved
    }

    /// A level takes the place of the open one, and a character a tab of its own.
    fn open(&mut self, document: Document, departure: &Departure) {
        let (is_level, preferences) = (document.rig().is_none(), self.editor().preferences.clone());
        let is_same = |tab: &Editor| {
            tab.document.rig().is_none() == is_level
                && (is_level || tab.document.path().is_some_and(|path| document.path() == Some(path)))
        };
        let index = match self.tabs.iter().position(is_same) {
            Some(index) if !is_level => index,
            Some(index) if !self.may_close(index, departure) => return,
            Some(index) => {
                self.tabs[index] = Editor::new(document, preferences);
                index
            }
            None => {
                self.tabs.push(Editor::new(document, preferences));
                // An empty level that was never touched has only been standing in.
                if self.tabs.len() == 2 && self.tabs[0].document.is_blank() {
                    self.tabs.remove(0);
                }
                self.tabs.len() - 1
            }
        };
        self.activate(index);
        self.remember_file();
    }

    /// The question was about the active tab.
    pub(super) fn discard_and_depart(&mut self, departure: Departure) {
        self.close_tab();
        if departure != Departure::CloseTab {
            self.depart(departure);
        }
    }

    fn close_tab(&mut self) {
        let closed = self.tabs.remove(self.active);
        if self.tabs.is_empty() {
            let source = Source::parse(BLANK_LEVEL, &self.samples_folder).unwrap_or_else(|_| Source::blank_level());
            self.tabs.push(Editor::new(Document::new(source, &self.samples_folder, None), closed.preferences.clone()));
        }
        self.active = self.active.saturating_sub(1);
        self.editor_mut().preferences = closed.preferences;
    }

    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.editor().document.path() {
            Some(path) => self.save_to(path.into(), then),
            None => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Save(then))),
        }
    }

    fn save_to(&mut self, path: PathBuf, then: Option<Departure>) {
        let is_open_elsewhere =
            self.tabs.iter().enumerate().any(|(index, tab)| index != self.active && tab.document.path() == Some(&path));
        if is_open_elsewhere {
            let error = FileError::new("it is open in another tab. Close that first, or choose another name.");
            return self.dialog = Some(Dialog::Error(NOT_SAVED, error.in_file(&path)));
        }
        let mut titles = Vec::new();
        for (index, path) in self.needed_characters().into_iter().chain([(self.active, path)]) {
            if let Err(error) = self.tabs[index].document.save(path) {
                return self.dialog = Some(Dialog::Error(NOT_SAVED, error));
            }
            titles.push(self.tabs[index].document.title());
        }
        self.remember_file();
        let saved = format!("Saved {}", titles.join(" and "));
        match self.level_left_behind() {
            Some(level) => {
                self.editor_mut().warn(format!("{saved}. Save {level} too: its file uses what this no longer has."))
            }
            None => self.editor_mut().inform(saved),
        }
        then.into_iter().for_each(|departure| self.depart(departure));
    }

    /// The tabs with edits that the active level could not be loaded without, each with its file.
    fn needed_characters(&self) -> Vec<(usize, PathBuf)> {
        let level = &self.editor().document;
        let needed = |(index, tab): (usize, &Editor)| {
            let (path, edited) =
                published(tab).filter(|_| level.rig().is_none() && tab.document.has_unsaved_edits())?;
            let saved = character_at(path.as_ref()).ok()?;
            (level.loads_with(&path, &edited) && !level.loads_with(&path, &saved)).then(|| (index, path.into()))
        };
        self.tabs.iter().enumerate().filter_map(needed).collect()
    }

    /// The title of the open level, if its file does not load now that the active character is saved.
    fn level_left_behind(&self) -> Option<String> {
        let (path, _) = published(self.editor())?;
        let level = &self.tabs.iter().find(|tab| tab.document.rig().is_none())?.document;
        let uses_it = level.level().actors.iter().any(|actor| actor.path == path);
        (uses_it && Source::load(level.path()?).is_err()).then(|| level.title())
    }

    pub(super) fn file_chosen(&mut self, purpose: FilePurpose, path: &Path) {
        let path = absolute(path);
        match purpose {
            FilePurpose::Open => self.depart(Departure::Open(path)),
            FilePurpose::Sheet => self.offer_sheet(&path),
            FilePurpose::Import => self.start_import(&path),
            FilePurpose::ImportFolder(_) => self.import(ImportRequest::SetFolder(path)),
            FilePurpose::Save(then) => self.save_to(path, then),
            FilePurpose::Actor | FilePurpose::Dummy => match character_at(&path) {
                Ok(character) => self.cast(path.to_string_lossy().into_owned(), character),
                Err(error) => self.dialog = Some(Dialog::Error(NOT_OPENED, error)),
            },
        }
    }

    /// As the dummy of a character's tab, or as an actor of the level.
    fn cast(&mut self, path: String, character: Arc<Character>) {
        let editor = self.editor_mut();
        match editor.document.rig().map(|rig| rig.dummy.clone()) {
            Some(dummy) => editor.handle(Request::SetDummy(Dummy { kind: DummyKind::Other(path, character), ..dummy })),
            None => editor.add_actor(path, character),
        }
    }

    fn offer_sheet(&mut self, path: &Path) {
        self.dialog = Some(match Pixels::read(path) {
            Ok(_) => Dialog::Sheet(absolute(path).to_string_lossy().into_owned()),
            Err(cause) => Dialog::Error(NOT_OPENED, FileError::new(cause).in_file(path)),
        });
    }

    /// For the active character.
    pub(super) fn use_sheet(&mut self, path: String, size: (u32, u32)) {
        let Some(pixels) = self.sheets.get(&path).and_then(|sheet| sheet.pixels.clone()) else { return };
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let edit = Edit::draft(move |draft| {
            if draft.character.name.is_empty() {
                draft.character_mut().name = name;
            }
            draft.use_sheet(path, &pixels, size);
        });
        let editor = self.editor_mut();
        editor.edit("Use sheet", edit);
        editor.document.commit();
        editor.rehearse_afresh();
    }

    /// Shows what a file has become, in its own tab and in the actors that play it.
    pub(super) fn reload(&mut self, path: &Path) {
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.document.path() == Some(path))
            && let Ok(document) = document_at(path)
        {
            *tab = Editor::new(document, tab.preferences.clone());
        }
        if let Ok(character) = character_at(path) {
            self.tabs.iter_mut().for_each(|tab| tab.document.adopt(&path.to_string_lossy(), &character));
        }
        self.editor_mut().catch_up();
    }

    fn remember_file(&mut self) {
        let Editor { document, preferences, .. } = self.editor_mut();
        if let Some(path) = document.path() {
            preferences.recent_files.retain(|other| other != path);
            preferences.recent_files.insert(0, path.into());
            preferences.recent_files.truncate(MOST_RECENT);
        }
    }
}

fn document_at(path: &Path) -> Result<Document, FileError> {
    Source::load(path).map(|source| Document::new(source, folder_of(path), Some(path.into())))
}
