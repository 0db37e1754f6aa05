//! Saving, and the questions that it may need to ask first.

use std::path::PathBuf;

use super::{Departure, Desk, Dialog, FilePurpose, published};
use crate::editing::Editor;
use crate::editing::document::Edit;
use crate::editing::paths::character_at;
use crate::format::{FileError, Source};

const NOT_SAVED: &str = "The file was not saved";

impl Desk {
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
        for (index, path) in self.needed_characters().into_iter().chain([(self.active, path)]) {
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
            let file_will_do = character_at(path.as_ref()).is_ok_and(|saved| level.loads_with(&path, &saved));
            let plays_it = level.level().actors.iter().any(|actor| actor.path == path);
            (plays_it && level.loads_with(&path, &edited) && !file_will_do).then(|| (index, path.into()))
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
}
