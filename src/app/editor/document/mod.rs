//! A level or a character that is being edited, with its file and its history. It knows nothing of how it is shown.

mod delta;

mod level;

mod history;

mod file;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use delta::Delta;
use file::SharedContent;
pub use file::{FileLocation, Loaded, Snapshot};
pub use history::{Bookmark, Serial};
use history::{Change, History};
pub use level::{
    BrokenReference, CaptureChange, Edit, EditedLevel, LevelChange, Missing, Repair, Successors, broken_references,
    rename_guests,
};

use super::items::Selection;
use crate::app::host::Host;
use crate::app::import::{OpenCharacter, record_path};
use crate::app::live::Capture;
use crate::app::paths::folder_of;
use crate::character::Character;
use crate::format::{Content, FileError, Fingerprint, Source};

/// Differs from that of any other document there has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(pub u64);

#[derive(Debug)]
pub enum Edited {
    Level(EditedLevel),
    Character(Arc<Character>),
}

/// What has happened to a document since its tab last looked.
#[derive(Debug, Default)]
pub struct PendingChanges {
    pub changes: Vec<LevelChange>,
    /// For each time that a level's items were given new keys.
    pub reloads: Vec<Successors>,
    /// The changes do not tell all, or cannot be carried into a replay that is under way.
    pub needs_restart: bool,
    /// A character was changed from outside the tab, so its clips and boxes may stand in other places.
    pub has_reordered_character: bool,
}

#[derive(Debug)]
pub struct Document {
    id: DocumentId,
    content: Edited,
    /// A reload replaces it and a save does not, so that undoing an edit also brings back how the item was typed.
    source: Arc<Source>,
    location: FileLocation,
    /// The `.imported` file that fits the content, once a changed source has been taken in. A save writes it.
    import_record: Option<Arc<[u8]>>,
    history: History,
    pending: PendingChanges,
    /// Rises with every change.
    revision: u64,
}

impl Document {
    pub fn new(Loaded { source, content, location }: Loaded) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let content = match content {
            Content::Level(level) => Edited::Level(EditedLevel::new(level)),
            Content::Character(character) => Edited::Character(character),
        };
        let id = DocumentId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self {
            id,
            content,
            source,
            location,
            import_record: None,
            history: History::new(),
            pending: PendingChanges::default(),
            revision: 0,
        }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn content(&self) -> &Edited {
        &self.content
    }

    pub fn as_level(&self) -> Option<&EditedLevel> {
        if let Edited::Level(level) = &self.content { Some(level) } else { None }
    }

    pub fn as_character(&self) -> Option<&Arc<Character>> {
        if let Edited::Character(character) = &self.content { Some(character) } else { None }
    }

    /// It shows a running game, and can be neither edited nor saved.
    pub fn is_live(&self) -> bool {
        self.as_level().is_some_and(|level| level.level().capture.is_some())
    }

    /// Makes a level a live one, or brings it up to date. That is no edit.
    pub fn take_capture(&mut self, capture: Capture) -> Option<CaptureChange> {
        let Edited::Level(level) = &mut self.content else { return None };
        let change = level.take_capture(capture);
        self.revision += u64::from(change.alters_lists);
        Some(change)
    }

    /// `None` unless it is a character with a file.
    pub fn as_open_character(&self) -> Option<OpenCharacter> {
        Some(OpenCharacter { path: self.path()?.into(), character: self.as_character()?.clone() })
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The file's name, or else that of the level or the character.
    pub fn title(&self) -> String {
        let (name, unnamed) = match &self.content {
            Edited::Level(level) => (&level.level().settings.name, "Untitled"),
            Edited::Character(character) => (&character.name, "New character"),
        };
        match self.path().and_then(Path::file_name) {
            Some(file) => file.to_string_lossy().into_owned(),
            None if name.is_empty() => unnamed.into(),
            None => name.clone(),
        }
    }

    pub fn take_pending(&mut self) -> PendingChanges {
        std::mem::take(&mut self.pending)
    }
}

/// Editing. An edit joins the open undo step if that has the same label.
impl Document {
    /// Gives the keys of the items that it added.
    pub fn edit_level(
        &mut self,
        label: &'static str,
        edit: Edit,
        before: impl Fn() -> Bookmark,
    ) -> Result<Selection, String> {
        let Edited::Level(edited) = &mut self.content else { return Ok(Selection::new()) };
        let change = Change { level: edited.edit(edit)?, ..Change::default() };
        let added = change.level.added().collect();
        if !change.is_empty() {
            self.history.record(label, &change, before);
            self.note(change);
        }
        Ok(added)
    }

    /// The character is valid.
    pub fn edit_character(&mut self, label: &'static str, edited: Arc<Character>, before: impl Fn() -> Bookmark) {
        let Edited::Character(character) = &self.content else { return };
        let change = Change { character: Delta::between(character.clone(), edited), ..Change::default() };
        if !change.is_empty() {
            self.history.record(label, &change, before);
            self.apply(change);
        }
    }

    /// Takes a character that an import has merged into this one, as one undo step. `records` are the `.imported` files
    /// that fit the character before and after it.
    pub fn revise(&mut self, label: &'static str, revised: Arc<Character>, records: Option<[Arc<[u8]>; 2]>) {
        let Edited::Character(character) = &self.content else { return };
        let change = Change {
            character: Delta::always(character.clone(), revised),
            import_record: records.and_then(|[before, after]| Delta::always(Some(before), Some(after))),
            ..Change::default()
        };
        self.history.push(label, Serial::next(), change.clone());
        self.pending.has_reordered_character = true;
        self.apply(change);
    }

    /// Gives a level's actors the present state of the character at `path`, and follows its renames.
    pub fn use_character(&mut self, path: &str, character: &Arc<Character>) {
        if let Edited::Level(level) = &mut self.content
            && level.use_character(path, character)
        {
            self.revision += 1;
            self.pending.needs_restart = true;
            self.pending.has_reordered_character = true;
        }
    }

    /// For a level that is known to fit these states of its characters as it is, so that nothing follows.
    pub fn replace_characters(&mut self, character_at: impl Fn(&str) -> Option<Arc<Character>>) {
        if let Edited::Level(level) = &mut self.content {
            level.replace_characters(character_at);
            self.revision += 1;
            self.pending.needs_restart = true;
            self.pending.has_reordered_character = true;
        }
    }

    fn apply(&mut self, change: Change) {
        match (&mut self.content, &change.character) {
            (Edited::Level(level), _) => level.apply(&change.level),
            (Edited::Character(character), Some(delta)) => *character = delta.after.clone(),
            (Edited::Character(_), None) => {}
        }
        if let Some(delta) = &change.source {
            self.source = delta.after.clone();
            self.pending.reloads.push(change.level.successors());
            self.pending.needs_restart = true;
            self.pending.has_reordered_character = true;
        }
        if let Some(delta) = &change.import_record {
            self.import_record = delta.after.clone();
            self.pending.has_reordered_character = true;
        }
        self.note(change);
    }

    fn note(&mut self, change: Change) {
        self.revision += 1;
        match &self.content {
            Edited::Level(level) => {
                self.pending.needs_restart |= change.level.needs_restart(level.level());
                self.pending.changes.push(change.level);
            }
            Edited::Character(_) => self.pending.needs_restart = true,
        }
    }
}

/// History. Going back or forth gives the bookmark to go to, if the step has one.
impl Document {
    pub fn commit(&mut self, after: Bookmark) {
        self.history.commit(Some(after));
    }

    /// Takes back the open step.
    pub fn cancel(&mut self) -> Option<Bookmark> {
        let step = self.history.cancel()?;
        self.apply(step.change.reversed());
        step.before
    }

    pub fn undo(&mut self) -> Option<Bookmark> {
        let step = self.history.undo()?;
        let bookmark = step.before.clone();
        let change = step.change.reversed();
        self.apply(change);
        bookmark
    }

    pub fn redo(&mut self) -> Option<Bookmark> {
        let step = self.history.redo()?;
        let bookmark = step.after.clone();
        let change = step.change.clone();
        self.apply(change);
        bookmark
    }

    /// A gesture is under way, and more edits will join its step.
    pub fn is_mid_step(&self) -> bool {
        self.history.is_open()
    }

    pub fn next_undo(&self) -> Option<(&'static str, Serial)> {
        self.history.next_undo().map(|step| (step.label, step.serial))
    }

    pub fn next_redo(&self) -> Option<(&'static str, Serial)> {
        self.history.next_redo().map(|step| (step.label, step.serial))
    }

    /// It has no file and has never been edited, so nothing is lost with it.
    pub fn is_untouched(&self) -> bool {
        self.path().is_none() && !self.is_live() && self.next_undo().or(self.next_redo()).is_none()
    }

    pub fn forget_history(&mut self) {
        self.history = History::new();
    }
}

/// Its file.
impl Document {
    pub fn path(&self) -> Option<&Path> {
        self.location.path.as_deref()
    }

    pub fn location(&self) -> &FileLocation {
        &self.location
    }

    pub fn import_record(&self) -> Option<&Arc<[u8]>> {
        self.import_record.as_ref()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        let has_lost_its_file = self.path().is_some() && self.location.on_disk.is_none();
        self.is_edited() || has_lost_its_file
    }

    /// By the user, or by following a rename in a character.
    pub fn is_edited(&self) -> bool {
        self.has_edits_of_its_own() || self.as_level().is_some_and(|level| !level.followed().is_empty())
    }

    /// The user has edited it since its file was last read or saved.
    pub fn has_edits_of_its_own(&self) -> bool {
        !self.history.is_saved()
    }

    pub fn snapshot(&self) -> Snapshot {
        let content = match &self.content {
            Edited::Level(level) => SharedContent::Level(level.level().clone()),
            Edited::Character(character) => SharedContent::Character(character.clone()),
        };
        Snapshot { location: self.location.clone(), source: self.source.clone(), content }
    }

    /// `path` is absolute. Whatever is there is replaced.
    pub fn save(&mut self, path: PathBuf, host: &dyn Host) -> Result<(), FileError> {
        self.history.commit(None);
        let folder = if self.path() == Some(&path) { &self.location.folder } else { folder_of(&path) };
        let mut location = FileLocation { folder: folder.into(), path: Some(path.clone()), on_disk: None };
        let bytes = Snapshot { location: location.clone(), ..self.snapshot() }.bytes(host);
        host.write(&path, &bytes)?;
        let is_in_place = self.path() == Some(&path);
        location.on_disk = Some(Fingerprint::of(&bytes));
        self.mark_saved(location);
        match self.import_record.as_ref().filter(|_| is_in_place) {
            Some(record) => host.write(&record_path(&path), record),
            None => Ok(()),
        }
    }

    /// It is now the same as the file at that location.
    pub fn mark_saved(&mut self, location: FileLocation) {
        self.history.mark_saved();
        self.location = location;
        if let Edited::Level(level) = &mut self.content {
            level.mark_saved();
        }
    }

    /// Its file is gone or spoilt, so this is the only copy until it is saved or a sound file takes its place.
    pub fn lose_file(&mut self) {
        self.location.on_disk = None;
    }

    /// Lets a save replace what its file holds now.
    pub fn disregard_disk(&mut self, on_disk: Option<Fingerprint>) {
        self.location.on_disk = on_disk;
        self.history.mark_unsaved();
    }

    /// Takes what its file now holds, as one undo step.
    pub fn reload(&mut self, label: &'static str, serial: Serial, loaded: Loaded) -> Result<(), FileError> {
        self.replace(label, serial, loaded.source, loaded.content)?;
        self.mark_saved(loaded.location);
        Ok(())
    }

    /// Takes a text that was never saved, as one undo step, and with it what was known of its file.
    pub fn take_unsaved(&mut self, label: &'static str, loaded: Loaded) -> Result<(), FileError> {
        if loaded.location.on_disk != self.location.on_disk {
            self.history.mark_unsaved();
        }
        self.location = loaded.location;
        self.replace(label, Serial::next(), loaded.source, loaded.content)
    }

    fn replace(
        &mut self,
        label: &'static str,
        serial: Serial,
        source: Arc<Source>,
        content: Content,
    ) -> Result<(), FileError> {
        let mut change = Change { source: Delta::always(self.source.clone(), source), ..Change::default() };
        match (&self.content, content) {
            (Edited::Level(old), Content::Level(new)) => change.level = old.change_to(new),
            (Edited::Character(old), Content::Character(new)) => change.character = Delta::always(old.clone(), new),
            (Edited::Level(_), _) => return Err(FileError::new("it is now a character, and no longer a level")),
            (Edited::Character(_), _) => return Err(FileError::new("it is now a level, and no longer a character")),
        }
        change.import_record = Delta::between(self.import_record.clone(), None);
        self.history.push(label, serial, change.clone());
        self.apply(change);
        Ok(())
    }
}
