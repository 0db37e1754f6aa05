//! Every open document by its id, and the files around them. It knows nothing of tabs.
//!
//! A project is a folder, and needs no file of its own. Without one open, this holds loose documents all the same.

mod loader;

mod watch;

mod sheets;

mod pictures;

mod report;

mod spelling;

mod catalog;

mod symbol;

mod rename;

mod recovery;

mod sources;

mod reloading;

mod renaming;

mod saving;

mod game_characters;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use catalog::{Catalog, MAX_ENTRIES};
pub use game_characters::{GameCharacters, Match};
pub use loader::{CharacterFile, Loader};
pub use pictures::Pictures;
pub use recovery::{Backup, Recovery};
pub use reloading::FileEvent;
pub use rename::Uses;
pub use renaming::{Direction, RENAME_LABEL};
pub use report::{FileReport, Finding};
pub use saving::SaveError;
pub use sheets::Sheets;
pub use sources::SourceEvent;
pub use spelling::AlikeLayers;
pub use symbol::Symbol;
use watch::WatchedFiles;

use super::document::{BrokenReference, Document, DocumentId, broken_references};
use crate::app::host::Host;
use crate::character::Character;
use crate::format::FileKind;

pub struct Project {
    host: Arc<dyn Host>,
    documents: BTreeMap<DocumentId, Document>,
    /// Every character that is open or that an actor plays, by absolute path. An open one is as its document has it.
    characters: BTreeMap<String, CharacterFile>,
    /// Rises whenever a character's file begins or ceases to load.
    characters_revision: u64,
    sheets: Sheets,
    pictures: Pictures,
    sources: sources::Sources,
    catalog: Option<Catalog>,
    /// The revision of each edited document that the catalog has been told of.
    catalogued: BTreeMap<PathBuf, (DocumentId, u64)>,
    renames: renaming::Renames,
    rereadings: BTreeMap<PathBuf, reloading::Rereading>,
    watched_files: WatchedFiles,
    watched_sheets: WatchedFiles,
    /// What the catalog's files use, as of this revision of it.
    watched_uses: (u64, WatchedFiles),
    watched_folders: BTreeSet<PathBuf>,
    looks_again: bool,
}

impl Index<DocumentId> for Project {
    type Output = Document;

    fn index(&self, id: DocumentId) -> &Document {
        &self.documents[&id]
    }
}

impl IndexMut<DocumentId> for Project {
    fn index_mut(&mut self, id: DocumentId) -> &mut Document {
        self.documents.get_mut(&id).expect("an id is dropped when its document is closed")
    }
}

impl Project {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            documents: BTreeMap::new(),
            characters: BTreeMap::new(),
            characters_revision: 0,
            sheets: Sheets::default(),
            pictures: Pictures::default(),
            sources: sources::Sources::default(),
            catalog: None,
            catalogued: BTreeMap::new(),
            renames: renaming::Renames::default(),
            rereadings: BTreeMap::new(),
            watched_files: WatchedFiles::default(),
            watched_sheets: WatchedFiles::default(),
            watched_uses: Default::default(),
            watched_folders: BTreeSet::new(),
            looks_again: false,
        }
    }

    /// `root` is absolute. `None` closes the folder.
    pub fn set_folder(&mut self, root: Option<PathBuf>) {
        if self.catalog.as_ref().map(Catalog::root) != root.as_deref() {
            self.renames = renaming::Renames::default();
        }
        self.catalog = root.map(Catalog::new);
        self.watched_uses = Default::default();
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        self.catalog.as_ref()
    }

    pub fn sheets(&self) -> &Sheets {
        &self.sheets
    }

    pub fn pictures(&self) -> &Pictures {
        &self.pictures
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values()
    }

    pub fn document_at(&self, path: &Path) -> Option<DocumentId> {
        self.documents().find(|document| document.path() == Some(path)).map(Document::id)
    }

    pub fn add(&mut self, document: Document) {
        self.documents.insert(document.id(), document);
    }

    /// Actors that played it go back to what its file has.
    pub fn close(&mut self, id: DocumentId) {
        let Some(closed) = self.documents.remove(&id) else { return };
        if let Some(path) = closed.path().filter(|_| closed.as_character().is_some()) {
            self.reread(path.into(), false);
        }
    }

    /// One that gives actors the characters as they are here.
    pub fn loader(&self) -> Loader {
        Loader { characters: self.characters.clone(), ..Loader::new(self.host.clone()) }
    }

    /// One for a level's file, which knows characters by the names in their files. It follows unsaved renames once open.
    pub fn loader_of_saved(&self) -> Loader {
        let mut loader = self.loader();
        for path in self.unsaved_files().into_iter().filter_map(|id| self[id].path()) {
            loader.characters.remove(&*path.to_string_lossy());
        }
        loader
    }

    /// One that reads open documents in place of their files, and all else from the disk.
    fn loader_of_edits(&self) -> Loader {
        let unsaved = self.documents().filter(|document| document.is_edited());
        let unsaved = unsaved.filter_map(|document| Some((document.path()?.into(), document.snapshot()))).collect();
        Loader { unsaved, ..Loader::new(self.host.clone()) }
    }

    /// Takes the characters that a loader has read and that are not known here yet.
    pub fn adopt_characters(&mut self, loader: Loader) {
        for (path, file) in loader.characters {
            self.characters.entry(path).or_insert(file);
        }
        self.characters_revision += 1;
    }

    pub fn character(&self, path: &str) -> Option<&Arc<Character>> {
        self.characters.get(path).map(|file| &file.character)
    }

    /// The paths of the characters that are open, on stage or in the folder.
    pub fn known_characters(&self) -> BTreeSet<String> {
        let listed = self.catalog.iter().flat_map(Catalog::files);
        let listed = listed.filter(|(_, report)| report.is_some_and(|report| report.kind == FileKind::Character));
        let loaded = self.characters.iter().filter(|(_, file)| file.fault.is_none()).map(|(path, _)| path.clone());
        listed.map(|(path, _)| path.to_string_lossy().into_owned()).chain(loaded).collect()
    }

    /// Gives every level the present state of its characters, and forgets those that neither they nor `also_used` need.
    pub fn share_characters<'a>(&mut self, also_used: impl Iterator<Item = &'a str>) {
        let mut used: BTreeSet<String> = also_used.map(Into::into).collect();
        for document in self.documents.values() {
            if let Some((path, character)) = document.path().zip(document.as_character()) {
                let path = path.to_string_lossy().into_owned();
                let was = self.characters.insert(path.clone(), CharacterFile::of(Ok(character.clone())));
                self.characters_revision += u64::from(was.is_some_and(|file| file.fault.is_some()));
                used.insert(path);
            }
        }
        for document in self.documents.values_mut() {
            let actors = document.as_level().into_iter().flat_map(|level| &level.level().actors);
            let played: BTreeMap<_, _> = actors.map(|actor| (&actor.path, &actor.character)).collect();
            for (path, character) in
                played.into_iter().map(|(path, own)| (path.clone(), own.clone())).collect::<Vec<_>>()
            {
                // Undo may bring back an actor whose character was forgotten. Its file is then read again.
                let file = self.characters.entry(path.clone()).or_insert_with(|| CharacterFile::of(Ok(character)));
                document.use_character(&path, &file.character);
                used.insert(path);
            }
        }
        self.characters.retain(|path, _| used.contains(path));
    }

    /// Changes whenever [`Self::broken_references`] may.
    pub fn references_revision(&self, id: DocumentId) -> (u64, u64) {
        (self[id].revision(), self.characters_revision)
    }

    pub fn broken_references(&self, id: DocumentId) -> Vec<BrokenReference> {
        let Some(edited) = self[id].as_level() else { return Vec::new() };
        broken_references(edited.level(), |path| self.characters.get(path)?.fault.as_ref())
    }

    /// Starts and takes in the work in the background. `sheets` and `pictures` are those on show.
    pub fn update(&mut self, sheets: &BTreeSet<&str>, pictures: &BTreeSet<&Path>) {
        self.watch_files(sheets, pictures);
        self.sheets.poll(&*self.host);
        let Some(mut catalog) = self.catalog.take() else { return };
        // A check would be called off by each move of a drag, and would make each copy its level.
        let is_calm = self.documents().all(|document| !document.is_mid_step());
        if is_calm {
            catalog.invalidate(&self.newly_edited());
        }
        let is_edited = |path: &Path| self.document_at(path).is_some_and(|id| self[id].has_edits_of_its_own());
        catalog.update(&self.host, is_edited, || is_calm.then(|| self.loader_of_edits()));
        self.catalog = Some(catalog);
    }

    /// The files whose documents have been edited, or closed with edits, since this was last asked.
    fn newly_edited(&mut self) -> BTreeSet<PathBuf> {
        let edited = self.documents().filter(|document| document.revision() > 0);
        let now: BTreeMap<_, _> = edited
            .filter_map(|document| Some((document.path()?.to_owned(), (document.id(), document.revision()))))
            .collect();
        let before = std::mem::replace(&mut self.catalogued, now);
        let paths = before.keys().chain(self.catalogued.keys());
        paths.filter(|path| before.get(*path) != self.catalogued.get(*path)).cloned().collect()
    }

    pub fn is_working(&self) -> bool {
        self.sheets.is_reading()
            || self.pictures.is_reading()
            || self.is_renaming()
            || self.catalog.as_ref().is_some_and(Catalog::is_working)
    }

    pub fn is_rereading(&self) -> bool {
        !self.rereadings.is_empty() || self.sources.is_reading()
    }
}
