//! Opening, saving and quitting, and the questions that those may need to ask first.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::samples::{BLANK, SAMPLES};
use super::{Dialog, Editor, Effect};
use crate::format::{FileError, Source};

const MOST_RECENT: usize = 10;

/// Something that closes the open document.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    New,
    Open(PathBuf),
    Sample(usize),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    /// And then go on with what was waiting for the save.
    Save(Option<Departure>),
}

impl Departure {
    /// The document that it leads to, if any.
    pub(super) fn load(&self) -> Result<Option<Document>, FileError> {
        Ok(Some(match self {
            Self::New => Document::new(Source::parse(BLANK)?, None),
            Self::Sample(index) => Document::new(Source::parse(SAMPLES[*index].text)?, None),
            Self::Open(path) => Document::new(Source::load(path)?, Some(absolute(path))),
            Self::Quit => return Ok(None),
        }))
    }
}

impl Editor {
    /// Asks first if that would lose edits. A file that cannot be read is refused before anything else.
    pub(super) fn depart(&mut self, departure: Departure, discards_edits: bool) {
        self.cancel_gesture();
        match departure.load() {
            Err(error) => self.dialog = Some(Dialog::Error("The file could not be opened", error)),
            Ok(_) if self.document.has_unsaved_edits() && !discards_edits => {
                self.dialog = Some(Dialog::Unsaved(departure))
            }
            Ok(Some(document)) => self.replace_document(document),
            Ok(None) => self.effects.push(Effect::Quit),
        }
    }

    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.document.path() {
            Some(path) => self.save_to(path.into(), then),
            None => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Save(then))),
        }
    }

    pub(super) fn file_chosen(&mut self, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open => self.depart(Departure::Open(path), false),
            FilePurpose::Save(then) => self.save_to(absolute(&path), then),
        }
    }

    fn save_to(&mut self, path: PathBuf, then: Option<Departure>) {
        if let Err(error) = self.document.save(path) {
            return self.dialog = Some(Dialog::Error("The level was not saved", error));
        }
        self.remember_file();
        self.inform(format!("Saved {}", self.document.title()));
        then.into_iter().for_each(|departure| self.depart(departure, false));
    }

    pub(super) fn remember_file(&mut self) {
        if let Some(path) = self.document.path() {
            let recent = &mut self.preferences.recent_files;
            recent.retain(|other| other != path);
            recent.insert(0, path.into());
            recent.truncate(MOST_RECENT);
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
