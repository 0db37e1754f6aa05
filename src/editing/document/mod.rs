//! The level or the character being edited, with its file, its history and the selection.

mod actors;
mod change;
mod character;
mod edit;
mod history;
mod references;
mod reloading;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use change::{Change, Successors};
use change::{Delta, find};
pub use edit::Edit;
use history::History;
use reloading::resolved;
pub use saving::{Home, Snapshot};

use super::rig::{Cursor, Dummy, DummyKind, Rig, SUBJECT};
use crate::character::Character;
use crate::declared::{Checked, Layer};
use crate::format::Source;
use crate::level::{Expectation, ItemKey, Level, LevelActor, LevelBox};

pub type Selection = BTreeSet<ItemKey>;

/// What has happened to a document, for its playback.
#[derive(Debug, Default)]
pub struct Happenings {
    pub changes: Vec<Change>,
    /// The level must be staged anew, because the changes do not tell all or cannot be carried into a replay.
    pub restaged: bool,
}

/// An edit that would make it invalid is refused whole. Only an edit of a character can leave an actor with a broken reference.
#[derive(Debug)]
pub struct Document {
    /// For a character, that of its rig. It is shared with the jobs that replay it.
    level: Arc<Level>,
    rig: Option<Rig>,
    /// Each actor and each of its boxes as a box of the level, in the order of their keys.
    stand_ins: Vec<LevelBox>,
    /// The level's, and then those that its actors add.
    layers: Vec<Layer>,
    /// The characters that have been edited in other tabs, by path. They hold whatever undo brings back.
    adopted: BTreeMap<String, Arc<Character>>,
    /// A reload replaces it and a save does not, so that undoing an edit also brings back how the item was typed.
    source: Arc<Source>,
    home: Home,
    history: History,
    saved: (Vec<LevelActor>, Vec<Expectation>),
    /// The actors differ from the file's. Following a rename in a character is no undo step, and still needs saving.
    has_followed: bool,
    /// The paths of the characters whose renames it has followed since it was saved.
    followed: BTreeSet<String>,
    selection: Selection,
    /// The first item that is marked for steering.
    steerable: Option<ItemKey>,
    next_number: usize,
    happenings: Happenings,
    /// Rises with every change.
    revision: u64,
}

impl Document {
    /// `folder` is where the paths in the source start from.
    pub fn new(source: Source, folder: &Path, path: Option<PathBuf>) -> Self {
        let (level, character) = resolved(&source, folder);
        let (rig, on_disk) = (character.map(Rig::new), path.as_ref().map(|_| source.fingerprint()));
        let next_number = level.boxes.len().max(level.actors.len());
        let (stand_ins, layers, adopted, history, selection, happenings) = Default::default();
        let mut document = Self {
            saved: (level.actors.clone(), level.expect.clone()),
            has_followed: false,
            followed: BTreeSet::new(),
            level: level.into(),
            rig,
            stand_ins,
            layers,
            adopted,
            source: source.into(),
            home: Home { path, folder: folder.into(), on_disk },
            history,
            selection,
            steerable: None,
            next_number,
            happenings,
            revision: 0,
        };
        document.derive();
        document.find_steerable();
        document
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// `None` for a level.
    pub fn rig(&self) -> Option<&Rig> {
        self.rig.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Every box, actor and box of an actor, in the order of their keys.
    pub fn items(&self) -> impl Iterator<Item = &LevelBox> + Clone {
        self.level.boxes.iter().chain(&self.stand_ins)
    }

    pub fn item(&self, index: usize) -> &LevelBox {
        self.level.boxes.get(index).unwrap_or_else(|| &self.stand_ins[index - self.level.boxes.len()])
    }

    pub fn get(&self, key: ItemKey) -> Option<&LevelBox> {
        find(&self.level.boxes, key).or_else(|| find(&self.stand_ins, key))
    }

    pub fn actor(&self, key: ItemKey) -> Option<&LevelActor> {
        find(&self.level.actors, key.whole())
    }

    /// The box's shape and layers are this document's to change. Those of any other box of an actor are its character's.
    pub fn owns_box(&self, key: ItemKey) -> bool {
        matches!(key, ItemKey::Box(_)) || (self.rig.is_some() && key.part().is_some() && key.whole() == SUBJECT)
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn steerable(&self) -> Option<&LevelBox> {
        self.get(self.steerable?)
    }

    /// What an edit of the selection acts on: for a box of an actor, that is the actor.
    pub fn selected(&self) -> impl Iterator<Item = &LevelBox> + Clone {
        let mut last = None;
        let keys = self.selection.iter().map(|&key| if self.owns_box(key) { key } else { key.whole() });
        keys.filter(move |&key| last.replace(key) != Some(key)).filter_map(|key| self.get(key))
    }

    pub fn select(&mut self, mut keys: Selection) {
        keys.retain(|&key| self.get(key).is_some());
        // A character's boxes are never moved or edited together with its pivot or its dummy.
        if self.rig.is_some() && keys.iter().any(|&key| self.owns_box(key)) {
            keys.retain(|&key| self.owns_box(key));
        }
        self.selection = keys;
    }

    /// The selection as a level of its own.
    pub fn excerpt(&self) -> Level {
        let with_frame_data = |item: &LevelBox| match self.rig.as_ref().zip(item.key.part()) {
            Some((rig, index)) => rig.draft.copy_of(index),
            None => item.clone(),
        };
        let boxes = self.selected().filter(|item| self.owns_box(item.key)).map(with_frame_data).collect();
        let actors =
            self.selected().filter(|_| self.rig.is_none()).filter_map(|item| self.actor(item.key)).cloned().collect();
        let mut excerpt = Level { boxes, actors, ..Level::default() };
        excerpt.settings.layers.clone_from(&self.level.settings.layers);
        excerpt
    }

    /// Makes the edit part of the open undo step, if that has the same label. New items become the selection.
    pub fn edit(&mut self, label: &'static str, edit: Edit) -> Result<(), String> {
        let (change, selection) = if self.rig.is_some() { self.edit_character(edit) } else { self.edit_level(edit) }?;
        if !change.is_empty() {
            self.history.record(label, &change, &self.selection);
        }
        let selection = selection.unwrap_or_else(|| std::mem::take(&mut self.selection));
        self.note(change, selection);
        Ok(())
    }

    fn edit_level(&mut self, edit: Edit) -> Result<(Change, Option<Selection>), String> {
        let replaces_all = matches!(edit, Edit::Replace(_));
        let mut change = edit.into_change(&self.level, self.next_number).map_err(|error| error.to_string())?;
        if !change.is_empty() {
            change.apply(Arc::make_mut(&mut self.level));
            self.check(&change)
                .inspect_err(|_| change.reversed().apply(Arc::make_mut(&mut self.level)))
                .map_err(|error| error.message)?;
        }
        if !replaces_all && !change.is_empty() {
            let followed = references::following(&change, &self.level);
            followed.apply(Arc::make_mut(&mut self.level));
            change.absorb(&followed);
        }
        let added: Selection = change.boxes.added().chain(change.actors.added()).collect();
        self.next_number = added.iter().fold(self.next_number, |next, key| next.max(key.number() + 1));
        Ok((change, Some(added).filter(|added| !added.is_empty())))
    }

    fn edit_character(&mut self, edit: Edit) -> Result<(Change, Option<Selection>), String> {
        let Some(rig) = &mut self.rig else { return Ok(Default::default()) };
        let mut edited = rig.clone();
        let selection = character::apply(edit, &mut edited, &self.level).map_err(|error| error.to_string())?;
        edited.level().validate().map_err(|error| edited.draft.character.validate().err().unwrap_or(error).message)?;
        let draft = Delta::following(None, std::mem::replace(rig, edited).draft, rig.draft.clone());
        self.happenings.restaged = true;
        Ok((Change { draft, ..Change::default() }, selection))
    }

    /// Looks only at what changed, unless that could clash with another item.
    fn check(&self, change: &Change) -> Checked {
        self.level.settings.check()?;
        change.boxes.after().try_for_each(|item| item.check(0, &self.level.settings))?;
        change.actors.after().try_for_each(|actor| actor.check(0))?;
        if change.renames() || actors::restages(change, &self.level) { self.level.check_together() } else { Ok(()) }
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
        if let Some(delta) = &change.source {
            (self.source, self.happenings.restaged) = (delta.after.clone(), true);
        }
        if let Some((rig, delta)) = self.rig.as_mut().zip(change.draft.as_ref()) {
            rig.dummy.offset.x += rig.draft.character.pivot.x - delta.after.character.pivot.x;
            (rig.draft, self.happenings.restaged) = (delta.after.clone(), true);
        }
        self.note(change, selection);
    }

    /// Brings all that follows from a change up to date.
    fn note(&mut self, change: Change, selection: Selection) {
        self.revision += 1;
        self.happenings.restaged |= actors::restages(&change, &self.level);
        let is_marked =
            |key| Some(key) == self.steerable || self.get(key).is_some_and(|item| item.role.steer.is_some());
        let may_move_mark = !change.actors.0.is_empty() || change.keys().any(is_marked);
        self.happenings.changes.extend(Some(change).filter(|change| !change.is_empty() && change.draft.is_none()));
        self.derive();
        if may_move_mark {
            self.find_steerable();
        }
        self.select(selection);
    }

    fn find_steerable(&mut self) {
        let first = self.items().find(|item| item.role.steer.is_some()).map(|item| item.key);
        self.steerable = first;
    }

    fn derive(&mut self) {
        if let Some(rig) = &mut self.rig {
            if let DummyKind::Other(path, character) = &mut rig.dummy.kind {
                *character = self.adopted.get(path).unwrap_or(character).clone();
            }
            self.level = rig.level().into();
        }
        for (path, newer) in &self.adopted {
            let is_outdated = |actor: &LevelActor| actor.path == *path && !Arc::ptr_eq(newer, &actor.character);
            if self.level.actors.iter().any(is_outdated) {
                if actors::recast(Arc::make_mut(&mut self.level), path, newer) {
                    self.followed.insert(path.clone());
                }
                self.happenings.restaged = true;
            }
        }
        for name in actors::undeclared_layers(&self.level) {
            // Past the limit it stays a broken reference.
            let _ = Arc::make_mut(&mut self.level).settings.layer(&name);
        }
        self.has_followed =
            self.rig.is_none() && (self.level.actors != self.saved.0 || self.level.expect != self.saved.1);
        (self.layers, self.stand_ins) = self.level.parts();
        if let Some(rig) = &self.rig {
            self.stand_ins.retain(|item| item.key.whole() != SUBJECT);
            self.stand_ins.extend((0..rig.draft.character.boxes.len()).map(|index| rig.draft.stand_in(index)));
        }
        self.stand_ins.extend(self.level.actors.iter().map(actors::stand_in));
        self.stand_ins.sort_by_key(|item| item.key);
    }

    /// The character at this path as another tab has it, if one does.
    pub fn adopted(&self, path: &str) -> Option<&Arc<Character>> {
        self.adopted.get(path)
    }

    /// Uses a character as another tab has it, and follows its renames.
    pub fn adopt(&mut self, path: &str, character: &Arc<Character>) {
        if !self.adopted.insert(path.into(), character.clone()).is_some_and(|known| Arc::ptr_eq(&known, character)) {
            self.happenings.restaged |= self.rig.is_some() && self.level.actors.iter().any(|actor| actor.path == path);
            // The key of an actor's box is its place in the character, which may have changed.
            let is_affected =
                |key: &ItemKey| key.part().is_some() && self.actor(*key).is_some_and(|actor| actor.path == path);
            let names = self.selection.iter().any(is_affected).then(|| self.selected_names());
            self.refresh();
            if let Some(names) = names {
                self.select_named(&names);
            }
        }
    }

    pub fn set_cursor(&mut self, cursor: Cursor) {
        let Some(rig) = self.rig.as_mut().filter(|rig| rig.draft.cursor != cursor) else { return };
        self.happenings.restaged |= rig.draft.cursor.clip != cursor.clip;
        rig.draft.go_to(cursor);
        self.refresh();
    }

    pub fn set_dummy(&mut self, dummy: Dummy) -> Result<(), String> {
        let Some(rig) = &mut self.rig else { return Ok(()) };
        Rig { dummy: dummy.clone(), ..rig.clone() }.level().validate().map_err(|error| error.message)?;
        (rig.dummy, self.happenings.restaged) = (dummy, true);
        self.refresh();
        Ok(())
    }

    fn refresh(&mut self) {
        self.note(Change::default(), self.selection.clone());
    }

    pub fn take_happenings(&mut self) -> Happenings {
        std::mem::take(&mut self.happenings)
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
}
