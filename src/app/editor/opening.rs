//! Opening and closing tabs and folders. Files are read in the background.

use std::path::{Path, PathBuf};

use super::Editor;
use super::animation::CharacterEdit;
use super::document::{Document, DocumentId, Loaded};
use super::place::Place;
use super::preferences::OpenFiles;
use super::project::{FileReport, Loader};
use super::request::{AfterSave, Dialog, FilePurpose, ImportRequest, NOT_OPENED};
use super::samples::{self, BLANK_CHARACTER, BLANK_LEVEL, SAMPLES};
use super::tab::Tab;
use super::tab::effect::Effect;
use super::tab::preview::CharacterPreview;
use crate::app::host::Task;
use crate::app::import::{is_picture, is_source};
use crate::app::paths::folder_of;
use crate::format::{FileError, FileKind, Source};
use crate::level::Level;
use crate::replay::RunError;
use crate::support::text::has_extension;

/// A document on its way.
pub struct Opening {
    /// For the user to read meanwhile.
    pub title: String,
    path: Option<PathBuf>,
    place: Place,
    comes_to_front: bool,
    /// For a character, what to do to it once it is open, with the labels of the undo steps.
    edits: Vec<(&'static str, CharacterEdit)>,
    task: Option<Task<Result<Opened, FileError>>>,
}

struct Opened {
    document: Document,
    tab: Tab,
    loader: Loader,
}

impl Editor {
    pub(super) fn open(&mut self, path: &Path) {
        if self.host.is_folder(path) {
            self.open_folder(path);
        } else if has_extension(path, "png") {
            self.offer_sheet(path);
        } else if is_source(path) || is_picture(path) {
            self.start_import(&[path.into()]);
        } else {
            self.preferences.remember(&self.host.absolute(path));
            self.show(path, Place::default(), true);
        }
    }

    /// Goes to a place in a level or a character, and opens that first if need be.
    pub(super) fn show(&mut self, file: &Path, place: Place, comes_to_front: bool) {
        let path = self.host.absolute(file);
        if let Some(id) = self.project.document_at(&path) {
            self.activate(id);
            return self.in_tab(|tab, document| tab.go_to_place(document, &place));
        }
        if let Some(opening) = self.openings.iter_mut().find(|opening| opening.path.as_ref() == Some(&path)) {
            opening.place = place;
            return;
        }
        let title = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = file.to_owned();
        let task = self.load_in_background(move |loader| loader.load(&file));
        self.openings.push(Opening { title, path: Some(path), place, comes_to_front, edits: Vec::new(), task });
    }

    pub(super) fn edit_character_at(&mut self, file: &Path, label: &'static str, edit: CharacterEdit) {
        let path = self.host.absolute(file);
        if let Some(id) = self.project.document_at(&path) {
            return self.edit_in_background(id, label, edit);
        }
        self.show(file, Place::default(), false);
        if let Some(opening) = self.openings.iter_mut().find(|opening| opening.path.as_ref() == Some(&path)) {
            opening.edits.push((label, edit));
        }
    }

    fn edit_in_background(&mut self, id: DocumentId, label: &'static str, edit: CharacterEdit) {
        let index = self.index_of(id);
        let tab = &mut self.tabs[index];
        let document = &mut self.project[id];
        let before = document.revision();
        tab.catch_up(document);
        tab.edit_character(document, label, edit);
        tab.commit(document);
        let title = document.title();
        if document.revision() == before {
            self.tab_mut().warn(format!("{title} could not be changed. Its tab says why."));
        } else {
            self.tab_mut().inform(format!("Changed in {title}. Save it, or undo that, in its tab."));
        }
    }

    pub(super) fn open_sample(&mut self, index: usize) {
        let sample = &SAMPLES[index];
        let root = self.samples_folder.clone();
        let task = self.load_in_background(move |loader| {
            let folder = samples::unpack_for(sample, &root, &*loader.host)?;
            loader.decode(sample.text.into(), |_| folder.clone())
        });
        self.openings.push(Opening {
            title: sample.title.into(),
            path: None,
            place: Place::default(),
            comes_to_front: true,
            edits: Vec::new(),
            task,
        });
    }

    /// Opens a level without actors that is made in the background, and that has yet to be saved.
    pub(super) fn open_made(
        &mut self,
        title: String,
        place: Place,
        make: impl FnOnce() -> Result<Level, FileError> + Send + 'static,
    ) {
        let folder = self.project.catalog().map_or(self.samples_folder.clone(), |catalog| catalog.root().into());
        let task = self.open_in_background(move |loader| unsaved(&make()?, loader, &folder));
        self.openings.push(Opening { title, path: None, place, comes_to_front: true, edits: Vec::new(), task });
    }

    fn load_in_background(
        &self,
        load: impl FnOnce(&mut Loader) -> Result<Loaded, FileError> + Send + 'static,
    ) -> Option<Task<Result<Opened, FileError>>> {
        self.open_in_background(|loader| load(loader).map(Document::new))
    }

    fn open_in_background(
        &self,
        make: impl FnOnce(&mut Loader) -> Result<Document, FileError> + Send + 'static,
    ) -> Option<Task<Result<Opened, FileError>>> {
        let mut loader = self.project.loader_of_saved();
        let open = move || {
            let mut document = make(&mut loader)?;
            Ok(Opened { tab: Tab::new(&mut document, loader.host.clone()), document, loader })
        };
        Some(Task::start(&*self.host, |_| Some(open())))
    }

    /// Gives each document that has been read its tab, in the order in which they were asked for.
    pub(super) fn finish_openings(&mut self) {
        while self.is_calm()
            && let Some(opening) = self.openings.first_mut()
            && let Some(opened) = Task::finish(&mut opening.task)
        {
            let Opening { place, comes_to_front, edits, .. } = self.openings.remove(0);
            match opened.unwrap_or_else(|error| Err(error.into())) {
                Ok(Opened { mut document, mut tab, loader }) => {
                    self.project.adopt_characters(loader);
                    tab.go_to_place(&mut document, &place);
                    let id = document.id();
                    self.add_tab(document, tab, comes_to_front);
                    for (label, edit) in edits {
                        self.edit_in_background(id, label, edit);
                    }
                }
                Err(error) => self.dialog = Some(Dialog::Error(NOT_OPENED, error)),
            }
        }
    }

    pub(super) fn blank(&self, is_character: bool) -> Document {
        blank(if is_character { BLANK_CHARACTER } else { BLANK_LEVEL }, self.project.loader(), &self.samples_folder)
    }

    pub(super) fn open_document(&mut self, mut document: Document) {
        let tab = Tab::new(&mut document, self.host.clone());
        self.add_tab(document, tab, true);
    }

    /// It takes the place of an earlier tab of its file, and of a level that has only been standing in.
    pub(super) fn add_tab(&mut self, document: Document, tab: Tab, comes_to_front: bool) {
        let is_replaced = |other: &&Document| match other.as_level() {
            _ if other.path().is_some() => other.path() == document.path(),
            Some(level) => {
                other.is_untouched() && (document.as_level().is_some() || level.items().iter().next().is_none())
            }
            None => false,
        };
        let replaced: Vec<_> = self.project.documents().filter(is_replaced).map(Document::id).collect();
        let id = document.id();
        self.project.add(document);
        self.tabs.push(tab);
        if comes_to_front {
            self.activate(id);
        }
        for other in replaced {
            self.close(other);
        }
    }

    /// Whatever edits it has are lost.
    pub(super) fn close(&mut self, id: DocumentId) {
        if self.tabs.len() == 1 {
            let mut blank = self.blank(false);
            self.tabs.push(Tab::new(&mut blank, self.host.clone()));
            self.project.add(blank);
        }
        let index = self.index_of(id);
        self.tabs.remove(index);
        self.project.close(id);
        if index <= self.active {
            self.active = self.active.saturating_sub(1);
        }
    }

    /// Tabs of other folders are closed, unless they have unsaved edits.
    pub(super) fn open_folder(&mut self, folder: &Path) {
        let root = self.host.absolute(folder);
        let is_outside = |document: &&Document| document.path().is_some_and(|path| !path.starts_with(&root));
        for id in self.project.documents().filter(is_outside).map(Document::id).collect::<Vec<_>>() {
            if !self.would_lose_work(id) {
                self.close(id);
            }
        }
        self.preferences.remember(&root);
        self.project.set_folder(Some(root));
        self.opens_first_level = self.project.documents().all(Document::is_untouched);
        self.tab_mut().effects.push(Effect::ShowFiles);
    }

    /// A folder that is opened with nothing else shows its first level, as soon as one is known.
    pub(super) fn open_first_level(&mut self) {
        self.opens_first_level &= self.openings.is_empty() && self.project.documents().all(Document::is_untouched);
        let Some(catalog) = self.project.catalog().filter(|_| self.opens_first_level) else { return };
        let is_level = |report: &FileReport| report.kind == FileKind::Level && report.loads;
        let first = catalog.files().find(|(_, report)| report.is_some_and(is_level)).map(|(path, _)| path.to_owned());
        if let Some(first) = first {
            self.opens_first_level = false;
            self.show(&first, Place::default(), true);
        }
    }

    pub fn open_files(&self) -> OpenFiles {
        let place_of =
            |tab: &Tab| Some((self.project[tab.document].path()?.into(), tab.place(&self.project[tab.document])));
        let on_the_way =
            self.openings.iter().filter_map(|opening| Some((opening.path.clone()?, opening.place.clone())));
        OpenFiles {
            folder: self.project.catalog().map(|catalog| catalog.root().into()),
            tabs: self.tabs.iter().filter_map(place_of).chain(on_the_way).collect(),
            active: self.document().path().map(Into::into),
        }
    }

    /// Opens again what is still there. With nothing, it opens the first sample.
    pub fn reopen(&mut self, OpenFiles { folder, mut tabs, active }: OpenFiles) {
        let folder = folder.filter(|folder| self.host.is_folder(folder));
        tabs.retain(|(path, _)| self.host.metadata(path).is_some());
        match &folder {
            Some(folder) => self.open_folder(folder),
            None if tabs.is_empty() => self.open_sample(0),
            None => {}
        }
        for (path, place) in tabs {
            self.show(&path, place, Some(&path) == active.as_ref());
        }
    }

    pub(super) fn file_chosen(&mut self, purpose: FilePurpose, typed: &Path) {
        let path = self.host.absolute(typed);
        match purpose {
            FilePurpose::Open => self.open(typed),
            FilePurpose::OpenFolder if self.host.is_folder(&path) => self.open_folder(&path),
            FilePurpose::OpenFolder => {
                self.dialog = Some(Dialog::Error(
                    "The folder could not be opened",
                    FileError::new("there is no such folder").in_file(&path),
                ));
            }
            FilePurpose::Sheet => self.offer_sheet(&path),
            FilePurpose::Backdrop => self.add_backdrop(&path),
            FilePurpose::Import | FilePurpose::Art => self.start_import(&[path]),
            FilePurpose::MorePictures => self.add_pictures(&[path]),
            FilePurpose::ImportFolder(_) => self.import(ImportRequest::SetFolder(path)),
            FilePurpose::Comparison => self.compare_with(Some(path)),
            FilePurpose::Export(export) => self.export(export, path),
            FilePurpose::Save(then) => self.save_to(path, then),
            FilePurpose::Actor | FilePurpose::Dummy | FilePurpose::Replacement(_) => {
                self.choose_character(purpose, path.to_string_lossy().into())
            }
        }
    }

    /// Opens the character of the selected actor, at the frame and the box that are on show.
    pub(super) fn edit_character(&mut self) {
        let Some((key, actor)) = self.selected_actor() else { return };
        let playing = self.tab().playback.shown().actor_of(key);
        let place = Place {
            names: key.part().map(|index| actor.character.boxes[index].def.name.clone()).into_iter().collect(),
            frame: playing.map(|actor| (actor.clip().name.clone(), actor.frame_index())),
            ..Place::default()
        };
        self.show(&PathBuf::from(&actor.path), place, true);
    }

    /// Opens a new level that tests the active character's clip.
    pub(super) fn make_test_level(&mut self) {
        self.open_test(AfterSave::MakeTestLevel, |preview, path| Some(preview.test_level(path)));
    }

    /// Opens a level that holds the character to what its fight shows.
    pub(super) fn keep_claim(&mut self) {
        self.open_test(AfterSave::KeepClaim, |preview, path| preview.claim_level(path).map(Ok));
    }

    fn open_test(
        &mut self,
        after_save: AfterSave,
        make: fn(&CharacterPreview, &str) -> Option<Result<Level, RunError>>,
    ) {
        let Some(path) = self.document().path().map(PathBuf::from) else { return self.save(Some(after_save)) };
        let Some(made) = self.tab().preview.as_ref().and_then(|preview| make(preview, &path.to_string_lossy())) else {
            return;
        };
        let folder = folder_of(&path);
        let made = made.map_err(|error| FileError::new(error.to_string()));
        let made = made.and_then(|mut level| {
            for actor in &mut level.actors {
                actor.path = crate::app::paths::relative(&actor.path, folder);
            }
            unsaved(&level, &mut self.project.loader(), folder)
        });
        match made {
            Ok(document) => self.open_document(document),
            Err(error) => self.dialog = Some(Dialog::Error("The test could not be made", error)),
        }
    }
}

pub(super) fn blank(text: &str, mut loader: Loader, folder: &Path) -> Document {
    Document::new(loader.decode(text.into(), |_| folder.into()).expect("the blank documents load"))
}

/// The level's paths start from the folder.
fn unsaved(level: &Level, loader: &mut Loader, folder: &Path) -> Result<Document, FileError> {
    let text = Source::blank_level().level_text(level);
    let mut document = blank(BLANK_LEVEL, loader.clone(), folder);
    document.take_unsaved("Keep as a test", loader.decode(text.into(), |_| folder.into())?)?;
    Ok(document)
}
