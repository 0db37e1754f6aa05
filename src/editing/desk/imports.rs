//! How an import begins and ends among the open tabs.

use std::path::{Path, PathBuf};

use super::{Desk, Dialog, FilePurpose};
use crate::editing::Editor;
use crate::editing::importing::{Importing, News};
use crate::editing::paths::{absolute, folder_of};
use crate::import::{Options, was_made_of};

/// What the import's dialog asks for.
pub enum ImportRequest {
    Choose(Options),
    SetFolder(PathBuf),
    Browse,
    /// Saves the tab that is in the way, so that importing again finds what was tuned in it.
    SaveFirst,
    Write,
}

impl Desk {
    /// It goes beside the source, unless what was made of that before is open.
    pub(super) fn start_import(&mut self, source: &Path) {
        let source = absolute(source);
        let made_before =
            self.tabs.iter().filter_map(|tab| tab.document.path()).find(|path| was_made_of(path, &source));
        let out = folder_of(made_before.unwrap_or(&source)).to_owned();
        (self.importing, self.dialog) = (Some(Importing::start(source, out)), Some(Dialog::Import));
    }

    /// The tab whose file the import would replace, if it has edits that the file lacks.
    pub fn unsaved_in_the_way(&self) -> Option<usize> {
        let in_the_way = &self.importing.as_ref()?.preview.as_ref()?.in_the_way;
        let is_replaced = |tab: &Editor| in_the_way.iter().any(|path| tab.document.path() == Some(path));
        self.tabs.iter().position(|tab| is_replaced(tab) && tab.document.has_unsaved_edits())
    }

    pub(super) fn import(&mut self, request: ImportRequest) {
        let unsaved = self.unsaved_in_the_way();
        if let (ImportRequest::SaveFirst, Some(index)) = (&request, unsaved) {
            self.activate(index);
            self.save(None);
        }
        let Some(importing) = self.importing.as_mut().filter(|importing| importing.is_open_to_choices()) else {
            return;
        };
        match request {
            ImportRequest::Choose(options) => importing.choose(options),
            ImportRequest::SetFolder(typed) => importing.choose_folder(absolute(&importing.out.join(typed))),
            ImportRequest::Browse => {
                self.dialog = Some(Dialog::ChooseFile(FilePurpose::ImportFolder(importing.out.clone())))
            }
            ImportRequest::SaveFirst => importing.convert(),
            ImportRequest::Write if unsaved.is_none() => importing.write(),
            ImportRequest::Write => {}
        }
    }

    pub(super) fn catch_up_with_import(&mut self) {
        match self.importing.as_mut().and_then(Importing::catch_up) {
            Some(News::Unreadable(error)) => {
                (self.importing, self.dialog) = (None, Some(Dialog::Error("The file could not be imported", error)));
            }
            Some(News::Replaced(paths)) => paths.iter().for_each(|path| self.follow_file(path)),
            None => {}
        }
    }
}
