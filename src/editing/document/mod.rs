//! The level being edited, with its file, its history and the selection.

mod change;
mod edit;
mod history;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use change::Change;
use change::index_of;
pub use edit::{Edit, FreshNames};
use history::History;

use crate::format::{FileError, Source};
use crate::level::{BoxKey, Level, LevelBox, LevelError, check_box, check_settings};

pub type Selection = BTreeSet<BoxKey>;

/// It is always valid: an edit that would break that is refused whole.
#[derive(Debug)]
pub struct Document {
    /// Shared with the jobs that replay it.
    level: Arc<Level>,
    /// Never replaced by a save, so that undoing an edit also brings back how the box was typed.
    source: Source,
    path: Option<PathBuf>,
    history: History,
    selection: Selection,
    next_key: BoxKey,
    /// What has happened to the level since [`Self::take_changes`].
    changes: Vec<Change>,
}

impl Document {
    pub fn new(source: Source, path: Option<PathBuf>) -> Self {
        let (level, next_key) = (Arc::new(source.level().clone()), BoxKey(source.level().boxes.len()));
        Self {
            level,
            source,
            path,
            history: History::default(),
            selection: Selection::new(),
            next_key,
            changes: Vec::new(),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The file's name, or else the level's.
    pub fn title(&self) -> String {
        match (self.path().and_then(Path::file_name), self.level.settings.name.as_str()) {
            (Some(file), _) => file.to_string_lossy().into_owned(),
            (None, "") => "Untitled".into(),
            (None, name) => name.into(),
        }
    }

    pub fn get(&self, key: BoxKey) -> Option<&LevelBox> {
        index_of(&self.level, key).map(|index| &self.level.boxes[index])
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn selected(&self) -> impl Iterator<Item = &LevelBox> + Clone {
        self.selection.iter().filter_map(|&key| self.get(key))
    }

    pub fn select(&mut self, mut keys: Selection) {
        keys.retain(|&key| self.get(key).is_some());
        self.selection = keys;
    }

    /// The selected boxes as a level of their own.
    pub fn excerpt(&self) -> Level {
        let mut excerpt = Level { boxes: self.selected().cloned().collect(), ..Level::default() };
        excerpt.settings.layers.clone_from(&self.level.settings.layers);
        excerpt
    }

    /// Makes the edit part of the open undo step, if that has the same label. New boxes become the selection.
    pub fn edit(&mut self, label: &'static str, edit: Edit) -> Result<(), String> {
        let change = edit.into_change(&self.level, self.next_key).map_err(|error| error.to_string())?;
        if change.is_empty() {
            return Ok(());
        }
        change.apply(Arc::make_mut(&mut self.level));
        if let Err(error) = self.check(&change) {
            change.reversed().apply(Arc::make_mut(&mut self.level));
            return Err(error.to_string());
        }
        self.history.record(label, &change, &self.selection);
        let added: Selection = change.boxes.range(self.next_key..).map(|(&key, _)| key).collect();
        if let Some(last) = added.last() {
            self.next_key = BoxKey(last.0 + 1);
            self.selection = added;
        }
        self.selection.retain(|key| change.boxes.get(key).is_none_or(|delta| delta.after.is_some()));
        self.changes.push(change);
        Ok(())
    }

    /// Looks only at what changed, unless that could clash with another box.
    fn check(&self, change: &Change) -> Result<(), LevelError> {
        check_settings(&self.level.settings)?;
        let mut changed = change.boxes.values().flat_map(|delta| &delta.after);
        changed.try_for_each(|item| check_box(0, item, &self.level.settings))?;
        if change.renames() { self.level.check_names_and_attacks() } else { Ok(()) }
    }

    pub fn commit(&mut self) {
        self.history.commit(&self.selection);
    }

    /// Takes back the open step.
    pub fn cancel(&mut self) {
        if let Some(step) = self.history.cancel() {
            self.restore(step.change.reversed(), step.selection_before);
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some((change, selection)) =
            self.history.undo().map(|step| (step.change.reversed(), step.selection_before.clone()))
        {
            self.restore(change, selection);
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some((change, selection)) =
            self.history.redo().map(|step| (step.change.clone(), step.selection_after.clone()))
        {
            self.restore(change, selection);
        }
    }

    fn restore(&mut self, change: Change, selection: Selection) {
        change.apply(Arc::make_mut(&mut self.level));
        self.changes.push(change);
        self.select(selection);
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// A gesture is under way, and more edits will join its step.
    pub fn is_mid_step(&self) -> bool {
        self.history.is_open()
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.history.redo_label()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        !self.history.is_saved()
    }

    pub fn save(&mut self, path: PathBuf) -> Result<(), FileError> {
        self.commit();
        self.source.save(&self.level, &path)?;
        self.history.mark_saved();
        self.path = Some(path);
        Ok(())
    }
}
