//! How an import begins and ends among the open tabs.

use std::path::PathBuf;

use super::Editor;
use super::document::{Document, DocumentId};
use super::importing::{ImportEvent, Importing};
use super::place::Place;
use super::request::{AfterSave, Dialog, FilePurpose, ImportRequest};
use crate::app::import::{record_path, root_of, source_of, was_made_of};
use crate::app::paths::folder_of;

impl Editor {
    /// It goes beside the source, unless what was made of that before is open.
    pub(super) fn start_import(&mut self, sources: &[PathBuf]) {
        let sources: Vec<_> = sources.iter().map(|source| self.host.absolute(source)).collect();
        let Some(first) = sources.first() else { return };
        let source = root_of(&sources);
        let made_before = self.project.documents().filter_map(Document::path).find(|path| was_made_of(path, &source));
        let out = folder_of(made_before.unwrap_or(first)).to_owned();
        let mut importing = Importing::start(sources, out, self.host.clone());
        importing.options.open_files = self.project.documents().filter_map(Document::path).map(Into::into).collect();
        importing.open_character = self.document().as_open_character();
        self.importing = Some(importing);
        self.dialog = Some(Dialog::Import);
    }

    pub(super) fn was_imported(&self) -> bool {
        self.document().path().is_some_and(|path| self.host.metadata(&record_path(path)).is_some())
    }

    pub(super) fn import_again(&mut self) {
        match self.document().path().and_then(source_of) {
            Some(source) => self.start_import(&[source]),
            None => self.dialog = Some(Dialog::ChooseFile(FilePurpose::Import)),
        }
    }

    pub(super) fn choose_more_pictures(&mut self) {
        match self.document().path() {
            Some(_) => self.dialog = Some(Dialog::ChooseFile(FilePurpose::MorePictures)),
            None => self.save(Some(AfterSave::AddPictures)),
        }
    }

    pub(super) fn add_pictures(&mut self, sources: &[PathBuf]) {
        self.start_import(sources);
        self.import(ImportRequest::SetAdding(true));
    }

    fn finish_adding(&mut self) {
        let Some(importing) = self.importing.take_if(|importing| importing.is_ready()) else { return };
        self.dialog = None;
        let id = importing.open_character.as_ref().and_then(|open| self.project.document_at(&open.path));
        let Some((id, revision)) = id.zip(importing.preview.and_then(|preview| preview.addition.clone())) else {
            return;
        };
        let before = importing.open_character.map(|open| open.character).into_iter();
        let old_clips: Vec<_> = before.flat_map(|character| character.clips.clone()).collect();
        let clip = revision.character.clips.iter().find(|clip| !old_clips.contains(clip));
        let place = Place { frame: clip.map(|clip| (clip.name.clone(), 0)), ..Place::default() };
        match self.revise(id, "Add pictures", revision) {
            Ok(()) => {
                self.activate(id);
                self.catch_up();
                self.in_tab(|tab, document| tab.go_to_place(document, &place));
            }
            Err(error) => self.dialog = Some(Dialog::Error("The pictures were not added", error)),
        }
    }

    /// The document whose file the import would replace, if it has edits that the file lacks.
    pub fn unsaved_in_the_way(&self) -> Option<DocumentId> {
        let in_the_way = &self.importing.as_ref()?.preview.as_ref()?.in_the_way;
        in_the_way
            .iter()
            .filter_map(|path| self.project.document_at(path))
            .find(|&id| self.project[id].has_unsaved_edits())
    }

    pub(super) fn import(&mut self, request: ImportRequest) {
        let unsaved = self.unsaved_in_the_way();
        if let (ImportRequest::SaveFirst, Some(id)) = (&request, unsaved) {
            self.activate(id);
            self.save(None);
        }
        let Some(importing) = self.importing.as_mut().filter(|importing| importing.is_open_to_choices()) else {
            return;
        };
        match request {
            ImportRequest::Choose(options) => importing.choose(*options),
            ImportRequest::SetFolder(typed) => importing.choose_folder(self.host.absolute(&importing.out.join(typed))),
            ImportRequest::Browse => {
                self.dialog = Some(Dialog::ChooseFile(FilePurpose::ImportFolder(importing.out.clone())))
            }
            ImportRequest::SetAdding(adds) => importing.set_adding(adds),
            ImportRequest::SaveFirst => importing.convert(),
            ImportRequest::Write if importing.is_adding() => self.finish_adding(),
            ImportRequest::Write if unsaved.is_none() => importing.write(),
            ImportRequest::Write => {}
        }
    }

    pub(super) fn follow_import(&mut self) {
        match self.importing.as_mut().and_then(Importing::catch_up) {
            Some(ImportEvent::Unreadable(error)) => {
                self.importing = None;
                self.dialog = Some(Dialog::Error("The file could not be imported", error));
            }
            Some(ImportEvent::Written) => self.project.look_again(),
            None => {}
        }
    }
}
