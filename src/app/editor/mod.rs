//! The editor without its window: a project of documents, and a tab for each.
//!
//! Views read the [`Editor`] and change it only by a [`Request`]. Files, threads and the clock come from its [`Host`].

#![warn(clippy::disallowed_methods)]

pub mod place;

pub mod pixels;

pub mod items;

pub mod motion;

pub mod animation;

pub mod document;

pub mod project;

pub mod tab;

pub mod command;

mod request;

mod preferences;

pub mod samples;

pub mod importing;

mod backdrops;

mod choosing;

mod dummies;

mod exporting;

mod opening;

mod saving;

mod recovering;

mod revising;

mod imports;

mod dropping;

mod renaming;

pub mod listening;

mod commands;

#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use document::{BrokenReference, Document, DocumentId};
use importing::Importing;
use items::{ItemKey, Items};
use opening::Opening;
use pixels::Pixels;
pub use preferences::{Appearance, Preferences};
use project::{Project, Recovery};
pub use renaming::Search;
pub use request::{AfterSave, Dialog, Export, FilePurpose, ImportRequest, Request};
use tab::{FrameInput, Tab};

use crate::app::host::{Host, Task};
use crate::format::FileError;
use crate::level::LevelActor;

pub struct Editor {
    pub host: Arc<dyn Host>,
    pub project: Project,
    /// One for each of the project's documents, and never none.
    tabs: Vec<Tab>,
    active: usize,
    pub preferences: Preferences,
    pub dialog: Option<Dialog>,
    pub openings: Vec<Opening>,
    opens_first_level: bool,
    chosen_character: Option<Task<choosing::ChosenCharacter>>,
    exporting: Option<Task<Result<PathBuf, FileError>>>,
    pub importing: Option<Importing>,
    pub search: Option<Search>,
    /// While a tab is open for a live game.
    pub live: Option<listening::Live>,
    /// Those of the active level.
    broken_references: Vec<BrokenReference>,
    /// The document and the revision that they were found for.
    references_checked: Option<(DocumentId, (u64, u64))>,
    /// Where the samples that name other files are unpacked.
    samples_folder: PathBuf,
    waiting_saves: Vec<saving::WaitingSave>,
    recovery: Option<Recovery>,
    recovering: Option<Task<recovering::Recovered>>,
    /// The documents, each at a revision, that the user has chosen not to save on the way to quitting.
    given_up: Vec<(DocumentId, u64)>,
    is_quitting: bool,
}

impl Editor {
    /// With an empty level.
    pub fn new(host: Arc<dyn Host>, preferences: Preferences, samples_folder: PathBuf) -> Self {
        let mut project = Project::new(host.clone());
        let mut blank = opening::blank(samples::BLANK_LEVEL, project.loader(), &samples_folder);
        let tabs = vec![Tab::new(&mut blank, host.clone())];
        project.add(blank);
        Self {
            host,
            project,
            tabs,
            active: 0,
            preferences,
            dialog: None,
            openings: Vec::new(),
            opens_first_level: false,
            chosen_character: None,
            exporting: None,
            importing: None,
            search: None,
            live: None,
            broken_references: Vec::new(),
            references_checked: None,
            samples_folder,
            waiting_saves: Vec::new(),
            recovery: None,
            recovering: None,
            given_up: Vec::new(),
            is_quitting: false,
        }
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The active one.
    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    /// That of the active tab.
    pub fn document(&self) -> &Document {
        &self.project[self.tab().document]
    }

    pub fn items(&self) -> &Items {
        self.tab().items(self.document())
    }

    pub fn broken_references(&self) -> &[BrokenReference] {
        &self.broken_references
    }

    /// Those of the active character's sheet.
    pub fn pixels(&self) -> Option<&Arc<Pixels>> {
        self.project.sheets().pixels_of(self.document().as_character()?)
    }

    /// What is wrong with the sheets of the characters on show, and with the backdrops.
    pub fn sheet_faults(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let characters = self.items().level().actors.iter().map(|actor| &actor.character);
        let distinct = characters.filter(|character| seen.insert(Arc::as_ptr(character)));
        let mut faults: Vec<_> = distinct.filter_map(|character| self.project.sheets().fault_of(character)).collect();
        faults.extend(self.backdrop_faults());
        faults.dedup();
        faults
    }

    /// The first in the selection whose character has a file, with the key of it or of its selected box.
    fn selected_actor(&self) -> Option<(ItemKey, &LevelActor)> {
        let mut actors = self.tab().selection().iter().filter_map(|&key| Some((key, self.items().actor(key)?)));
        actors.find(|(_, actor)| !actor.path.is_empty())
    }

    /// Something is being worked out in the background.
    pub fn is_working(&self) -> bool {
        let is_waiting = !self.openings.is_empty() || self.chosen_character.is_some() || self.project.is_rereading();
        (is_waiting && self.is_calm())
            || self.tab().is_working()
            || self.tabs.iter().any(Tab::is_keeping)
            || self.project.is_working()
            || self.recovering.is_some()
            || self.live.as_ref().is_some_and(|live| live.characters.is_reading())
            || (self.exporting.is_some() && self.dialog.is_none())
            || self.recovery.as_ref().is_some_and(Recovery::is_writing)
            || self.importing.as_ref().is_some_and(|importing| importing.progress().is_some())
            || self.search.as_ref().is_some_and(|search| search.progress().is_some())
    }

    /// The user has quit, and nothing is left to write.
    pub fn has_quit(&self) -> bool {
        self.is_quitting && self.recovery.is_none() && self.exporting.is_none()
    }

    /// Nothing may change under the pointer, or behind a question.
    fn is_calm(&self) -> bool {
        self.dialog.is_none() && !self.tab().tools.is_busy() && !self.document().is_mid_step()
    }

    pub fn handle(&mut self, request: Request) {
        if self.project.is_renaming() {
            return;
        }
        let snapping = self.preferences.snapping;
        match request {
            Request::Command(command) => self.perform_after_search(command),
            Request::Edit(label, edit) => self.in_tab(|tab, document| tab.edit(document, label, edit)),
            Request::EditCharacter(label, edit) => {
                self.in_tab(|tab, document| tab.edit_character(document, label, edit))
            }
            Request::Select(keys) => self.in_tab(|tab, document| tab.select(document, keys)),
            Request::SelectPair(from, to) => self.in_tab(|tab, document| tab.select_pair(document, from, to)),
            Request::SelectNamed(names) => self.in_tab(|tab, document| tab.select_named(document, &names)),
            Request::KeepPair(from, to) if self.document().is_live() => self.keep_game_pair(from, to, None),
            Request::KeepPair(from, to) => self.in_tab(|tab, document| tab.keep_pair(document, from, to)),
            Request::Pointer(pointer, button) => {
                self.in_tab(|tab, document| tab.point(document, pointer, button, snapping))
            }
            Request::FinishShape => self.in_tab(Tab::finish_shape),
            Request::Nudge(by) => self.in_tab(|tab, document| tab.nudge(document, by)),
            Request::Keys(request) => self.in_tab(|tab, document| tab.change_keys(document, request)),
            Request::SetParent(children, parent) => {
                self.in_tab(|tab, document| tab.set_parent(document, children, parent))
            }
            Request::AddSpawn(spawner, template) => {
                self.in_tab(|tab, document| tab.add_spawn(document, spawner, template))
            }
            Request::DuplicateIn(pattern) => self.in_tab(|tab, document| tab.duplicate_in(document, pattern)),
            Request::Paste(text) => self.paste(&text),
            Request::Seek(tick) => self.in_tab(|tab, document| tab.seek(document, tick)),
            Request::Reveal => self.tab_mut().reveal(),
            Request::SetPlayback(options) => self.tab_mut().playback.options = options,
            Request::SetFilter(filter) => self.tab_mut().filter = filter,
            Request::GoTo(cursor) => self.go_to(cursor),
            Request::SetDummy(dummy) => self.tab_mut().set_dummy(dummy),
            Request::PlayBout(bout, dummy) => self.in_tab(|tab, document| tab.play_bout(document, bout, &dummy)),
            Request::Ask(questions) => self.tab_mut().answers.questions = questions,
            Request::UseSheet(path, size, cutting) => self.use_sheet(path, size, cutting),
            Request::Listen(listening) => self.listen(listening),
            Request::AllowOrigin => self.allow_origin(),
            Request::SetGridSize(size) => self.preferences.snapping.grid_size = size,
            Request::Activate(id) => self.activate(id),
            Request::Open(path) => self.open(&path),
            Request::Drop(paths) => self.take_dropped(paths),
            Request::ImportFiles(paths) => self.start_import(&paths),
            Request::AddPictures(paths) => self.add_pictures(&paths),
            Request::Show(path, place) => self.show(&path, place, true),
            Request::EditCharacterAt(path, label, edit) => self.edit_character_at(&path, label, edit),
            Request::OpenSample(index) => self.open_sample(index),
            Request::SaveAndThen(then) => self.save(Some(then)),
            Request::DiscardAndThen(then) => self.discard_and_go_on(then),
            Request::Reload => self.project.reload(self.tab().document),
            Request::Overwrite(then) => self.overwrite(then),
            Request::Recover => self.recover(),
            Request::DiscardBackups => self.answer_recovery(Recovery::discard_offer),
            Request::ChooseFile(purpose) => self.dialog = Some(Dialog::ChooseFile(purpose)),
            Request::FileChosen(purpose, path) => self.file_chosen(purpose, &path),
            Request::Import(request) => self.import(request),
            Request::FindUses(symbol, new_name) => self.find_uses(symbol, new_name),
            Request::Rename(symbol, new_name) => self.rename(symbol, new_name),
            Request::RenameEverywhere(new_name) => self.rename_everywhere(new_name),
            Request::RenameHere(new_name) => self.rename_here(new_name),
            Request::ForgetRename => self.project.forget_rename(),
            Request::CloseDialog => self.close_dialog(),
        }
        self.catch_up();
    }

    /// Ends a frame: takes in what the background has done, lets time pass, and starts what is due.
    pub fn update(&mut self, input: FrameInput) {
        self.follow_import();
        self.follow_search();
        self.follow_rename();
        self.follow_files();
        self.follow_sources();
        self.finish_openings();
        self.follow_chosen_character();
        for tab in &mut self.tabs {
            tab.take_kept(&mut self.project[tab.document]);
        }
        self.resume_saves();
        self.follow_game();
        self.catch_up();
        self.in_tab(|tab, document| tab.update(document, input));
        self.follow_comparison();
        self.follow_export();
        self.keep_backups();
        let sheets = self.sheets_on_show();
        let pictures: Vec<_> = self.backdrops().iter().map(|backdrop| PathBuf::from(&backdrop.picture)).collect();
        self.project
            .update(&sheets.iter().map(String::as_str).collect(), &pictures.iter().map(PathBuf::as_path).collect());
        self.follow_backdrops();
        self.fit_dummy();
        self.remember_dummy();
        self.open_first_level();
    }

    /// Hands the active tab its document.
    fn in_tab<T>(&mut self, work: impl FnOnce(&mut Tab, &mut Document) -> T) -> T {
        let tab = &mut self.tabs[self.active];
        let document = &mut self.project[tab.document];
        work(tab, document)
    }

    /// Brings levels and dummies up to date with the characters, and the active tab with its document.
    fn catch_up(&mut self) {
        self.project.share_characters(self.tabs.iter().filter_map(Tab::dummy_path));
        if let Some(character) = self.tab().dummy_path().and_then(|path| self.project.character(path)).cloned() {
            self.tab_mut().update_dummy(&character);
        }
        self.in_tab(Tab::catch_up);
        let id = self.tab().document;
        let revision = Some((id, self.project.references_revision(id)));
        if self.references_checked != revision && !self.tab().tools.is_editing() {
            self.broken_references = self.project.broken_references(id);
            self.references_checked = revision;
        }
    }

    fn sheets_on_show(&self) -> BTreeSet<String> {
        let asked_about = if let Some(Dialog::Sheet(path)) = &self.dialog { Some(path) } else { None };
        let of_actors = self.items().level().actors.iter().filter_map(|actor| actor.character.sheet.as_ref());
        let of_game = self.tab().live.iter().flat_map(|live| live.characters.values());
        let of_game = of_game.filter_map(|character| character.sheet.as_ref());
        of_actors.chain(of_game).chain(asked_about).collect::<BTreeSet<_>>().into_iter().cloned().collect()
    }

    /// Closing the import's dialog abandons it. Closing one that it led to goes back to it.
    fn close_dialog(&mut self) {
        match self.dialog {
            Some(Dialog::Recovery) => self.answer_recovery(Recovery::postpone_offer),
            Some(Dialog::Import) => self.importing = None,
            Some(Dialog::Uses) => self.search = None,
            _ => {}
        }
        self.dialog = self.importing.as_ref().map(|_| Dialog::Import);
    }

    fn answer_recovery(&mut self, answer: fn(&mut Recovery)) {
        self.dialog = None;
        if let Some(recovery) = &mut self.recovery {
            answer(recovery);
        }
    }

    fn quit(&mut self) {
        self.given_up.clear();
        self.go_on(AfterSave::Quit);
    }

    fn index_of(&self, id: DocumentId) -> usize {
        self.tabs.iter().position(|tab| tab.document == id).unwrap_or(self.active)
    }

    fn activate(&mut self, id: DocumentId) {
        let index = self.index_of(id);
        if index != self.active {
            self.in_tab(Tab::leave);
            self.active = index;
            self.catch_up();
        }
    }

    fn activate_next(&mut self) {
        self.activate(self.tabs[(self.active + 1) % self.tabs.len()].document);
    }
}
