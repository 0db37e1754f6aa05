//! Opening, closing and quitting, and the questions that those may need to ask first.

use std::path::{Path, PathBuf};

use super::{Desk, Dialog, ImportRequest, published};
use crate::editing::Editor;
use crate::editing::document::Document;
use crate::editing::paths::{absolute, character_at};
use crate::editing::samples::{self, BLANK_CHARACTER, BLANK_LEVEL, SAMPLES};
use crate::format::{FileError, Source};
use crate::import::is_source;
use crate::text::has_ending;

const MOST_RECENT: usize = 10;
pub(super) const NOT_OPENED: &str = "The file could not be opened";

/// Something that opens or closes a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    New,
    NewCharacter,
    /// A level, a character or a sprite sheet.
    Open(PathBuf),
    Sample(usize),
    /// A level that tests the character in the tab with this id.
    Trial(u64),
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

        let document = match &departure {
            Departure::New => self.blank(false),
            Departure::NewCharacter => self.blank(true),
            Departure::Sample(index) => samples::unpack_for(&SAMPLES[*index], &self.samples_folder)
                .and_then(|folder| untitled(SAMPLES[*index].text, &folder)),
            &Departure::Trial(id) => {
                match self.tabs.iter().find(|tab| tab.id == id).map(|tab| (published(tab), tab.document.rig())) {
                    Some((Some((path, _)), Some(rig))) => self.trial(rig, &path),
                    // The level must be able to name the character's file.
                    Some(_) => return self.save(Some(departure)),
                    None => return,
                }
            }
            Departure::Open(path) if has_ending(path, "png") => {
                return self.offer_sheet(path);
            }
            Departure::Open(path) if is_source(path) => return self.start_import(path),
            Departure::Open(path) => document_at(path),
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
        let tab = &mut self.tabs[index];
        tab.document.notice_lost_file();
        let is_saved = !tab.document.has_unsaved_edits() && !tab.is_keeping();
        if !is_saved {
            self.activate(index);
            self.dialog = Some(Dialog::Unsaved(departure.clone()));
        }
        is_saved
    }

    pub(super) fn blank(&self, is_character: bool) -> Result<Document, FileError> {
        untitled(if is_character { BLANK_CHARACTER } else { BLANK_LEVEL }, &self.samples_folder)
    }

    fn open(&mut self, document: Document, departure: &Departure) {
        match self.tab_for(&document) {
            Some(index) if document.rig().is_some() => self.activate(index),
            Some(index) if !self.may_close(index, departure) => return,
            _ => self.place(document),
        }
        self.remember_file();
    }

    /// A level takes the place of the open one, and a character has a tab of its own.
    fn tab_for(&self, document: &Document) -> Option<usize> {
        let is_level = document.rig().is_none();
        self.tabs.iter().position(|tab| {
            tab.document.rig().is_none() == is_level
                && (is_level || tab.document.path().is_some_and(|path| document.path() == Some(path)))
        })
    }

    pub(super) fn place(&mut self, document: Document) {
        let preferences = self.editor().preferences.clone();
        let index = match self.tab_for(&document) {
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
        self.refresh_sheets();
        self.fit_dummy();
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

    pub(super) fn file_chosen(&mut self, purpose: FilePurpose, path: &Path) {
        let (typed, path) = (path, absolute(path));
        match purpose {
            FilePurpose::Open => self.depart(Departure::Open(typed.into())),
            FilePurpose::Sheet => self.offer_sheet(&path),
            FilePurpose::Import => self.start_import(&path),
            FilePurpose::ImportFolder(_) => self.import(ImportRequest::SetFolder(path)),
            FilePurpose::Save(then) => self.save_to(path, then),
            FilePurpose::Actor | FilePurpose::Dummy => match character_at(typed) {
                Ok(character) => self.cast(path.to_string_lossy().into_owned(), character),
                Err(error) => self.dialog = Some(Dialog::Error(NOT_OPENED, error)),
            },
        }
    }

    pub(super) fn remember_file(&mut self) {
        let Editor { document, preferences, .. } = self.editor_mut();
        if let Some(path) = document.path() {
            preferences.recent_files.retain(|other| other != path);
            preferences.recent_files.insert(0, path.into());
            preferences.recent_files.truncate(MOST_RECENT);
        }
    }
}

pub(super) fn document_at(path: &Path) -> Result<Document, FileError> {
    let source = Source::load(path)?;
    let folder = absolute(&source.base_folder(path));
    Ok(Document::new(source, &folder, Some(absolute(path))))
}

fn untitled(text: &str, folder: &Path) -> Result<Document, FileError> {
    Source::parse(text, folder).map(|source| Document::new(source, folder, None))
}
