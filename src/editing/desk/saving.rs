//! Saving, and the questions that it may need to ask first.

use std::path::PathBuf;

use super::{Departure, Desk, Dialog, FilePurpose, published};
use crate::editing::Editor;
use crate::editing::document::Edit;
use crate::editing::paths::character_at;
use crate::format::FileError;

const NOT_SAVED: &str = "The file was not saved";

/// A save that was asked for while its tab was still working out expectations.
pub(super) struct WaitingSave {
    tab: u64,
    path: PathBuf,
    then: Option<Departure>,
}

impl Desk {
    pub(super) fn resume_saves(&mut self) {
        for save in std::mem::take(&mut self.waiting_saves) {
            match self.tabs.iter().position(|tab| tab.id == save.tab) {
                Some(index) if self.tabs[index].is_keeping() || self.dialog.is_some() => self.waiting_saves.push(save),
                Some(index) => {
                    self.activate(index);
                    self.save_to(save.path, save.then);
                }
                None => {}
            }
        }
    }

    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.editor().document.path() {
            Some(path) => self.save_to(path.into(), then),
            None => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Save(then))),
        }
    }

    pub(super) fn overwrite(&mut self, then: Option<Departure>) {
        self.editor_mut().document.disregard_disk();
        self.save(then);
    }

    pub(super) fn mend_and_save(&mut self, path: PathBuf, then: Option<Departure>) {
        self.editor_mut().edit("Remove broken references", Edit::Mend);
        self.save_to(path, then);
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then: Option<Departure>) {
        if self.editor().is_keeping() {
            self.waiting_saves.push(WaitingSave { tab: self.editor().id, path, then });
            return self.editor_mut().inform("It will be saved as soon as the run has been replayed.");
        }
        let is_open_elsewhere =
            self.tabs.iter().enumerate().any(|(index, tab)| index != self.active && tab.document.path() == Some(&path));
        if is_open_elsewhere {
            let error = FileError::new("it is open in another tab. Close that first, or choose another name.");
            return self.dialog = Some(Dialog::Error(NOT_SAVED, error.in_file(&path)));
        }
        if let Some(cause) = self.editor().document.broken_reference() {
            return self.dialog = Some(Dialog::BrokenReference(cause, path, then));
        }
        let mut titles = Vec::new();
        for (index, path) in self.needed_characters(self.active).into_iter().chain([(self.active, path)]) {
            let document = &self.tabs[index].document;
            if document.path() == Some(&path) && document.has_changed_on_disk() {
                self.dialog = Some(Dialog::ChangedOnDisk(then.filter(|_| index == self.active)));
                return self.activate(index);
            }
            if let Err(error) = self.tabs[index].document.save(path) {
                return self.dialog = Some(Dialog::Error(NOT_SAVED, error));
            }
            titles.push(self.tabs[index].document.title());
        }
        self.remember_file();
        let mut left_behind = None;
        if let Some(index) = self.level_left_behind() {
            let title = self.tabs[index].document.title();
            if self.save_along(index) { titles.push(title) } else { left_behind = Some(title) }
        }
        let saved = format!("Saved {}", titles.join(" and "));
        match left_behind {
            Some(level) => {
                self.editor_mut().warn(format!("{saved}. Save {level} too: its file uses what this no longer has."))
            }
            None => self.editor_mut().inform(saved),
        }
        then.into_iter().for_each(|departure| self.depart(departure));
    }

    /// The tabs with edits that a tab's level could not be loaded without, each with its file.
    fn needed_characters(&self, index: usize) -> Vec<(usize, PathBuf)> {
        let level = &self.tabs[index].document;
        let needed = |(index, tab): (usize, &Editor)| {
            let (path, edited) =
                published(tab).filter(|_| level.rig().is_none() && tab.document.has_unsaved_edits())?;
            let file_will_do = character_at(path.as_ref()).is_ok_and(|saved| level.loads_with(&path, &saved));
            let plays_it = level.level().actors.iter().any(|actor| actor.path == path);
            (plays_it && level.loads_with(&path, &edited) && !file_will_do).then(|| (index, path.into()))
        };
        self.tabs.iter().enumerate().filter_map(needed).collect()
    }

    /// The tab of the open level, if its file no longer fits the active character's.
    fn level_left_behind(&self) -> Option<usize> {
        let (path, _) = published(self.editor())?;
        let index = self.tabs.iter().position(|tab| tab.document.rig().is_none())?;
        let level = &self.tabs[index].document;
        let uses_it = level.level().actors.iter().any(|actor| actor.path == path);
        let is_outdated = || level.has_followed(&path) || level.read_file().is_some_and(|read| read.is_err());
        (uses_it && level.path().is_some() && is_outdated()).then_some(index)
    }

    /// Saves a level that has done nothing but follow a rename, and tells whether it did.
    fn save_along(&mut self, index: usize) -> bool {
        let needs_others = !self.needed_characters(index).is_empty();
        let level = &mut self.tabs[index].document;
        let needs_a_decision = needs_others
            || level.has_edits_of_its_own()
            || level.has_changed_on_disk()
            || level.broken_reference().is_some();
        !needs_a_decision && level.path().map(PathBuf::from).is_some_and(|path| level.save(path).is_ok())
    }
}
