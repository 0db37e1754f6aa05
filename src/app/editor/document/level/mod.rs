//! The content of a document that is a level.

mod change;

mod layers;

mod references;

mod broken;

mod characters;

mod edit;

mod live;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use broken::{BrokenReference, Missing, Repair, broken_references};
pub use change::{LevelChange, Successors};
pub use edit::{Edit, rename_guests};
pub use live::CaptureChange;

use crate::app::editor::items::{Items, KeyedLevel};
use crate::character::Character;
use crate::level::{Expectation, Level, LevelActor};
use crate::validate::Checked;

/// An edit that would make it invalid is refused whole, but it may name what does not exist.
#[derive(Debug)]
pub struct EditedLevel {
    items: Items,
    /// For the key of the next item.
    next_number: usize,
    /// All that following a rename in a character can change, as the file has it.
    saved: (Vec<LevelActor>, Vec<Expectation>),
    /// The paths of the characters whose renames it has followed, while that makes it differ from its file.
    followed: BTreeSet<String>,
}

impl EditedLevel {
    pub(super) fn new(level: Level) -> Self {
        let next_number = level.boxes.len().max(level.actors.len());
        let saved = (level.actors.clone(), level.expect.clone());
        Self { items: Items::new(KeyedLevel::new(level, 0)), next_number, saved, followed: BTreeSet::new() }
    }

    pub fn items(&self) -> &Items {
        &self.items
    }

    pub fn level(&self) -> &Arc<KeyedLevel> {
        self.items.level()
    }

    /// Following a rename in a character is no undo step, and still needs saving.
    pub fn followed(&self) -> &BTreeSet<String> {
        &self.followed
    }

    /// Makes the edit, and gives all that it changed.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<LevelChange, String> {
        if self.level().capture.is_some() {
            return Err("the game decides that. Keep a stretch as a recording to edit it.".into());
        }
        let replaces_all = matches!(edit, Edit::Replace(_));
        let mut change = edit.into_change(self.level(), self.next_number).map_err(|error| error.to_string())?;
        if change.is_empty() {
            return Ok(change);
        }
        self.apply(&change);
        if let Err(error) = self.check(&change) {
            self.apply(&change.reversed());
            return Err(error.message);
        }
        for follow in [references::owners, references::following].into_iter().filter(|_| !replaces_all) {
            let following = follow(&change, self.level());
            if !following.is_empty() {
                self.apply(&following);
                change.absorb(&following);
            }
        }
        Ok(change)
    }

    /// Looks only at what changed, unless that could clash with another item.
    fn check(&self, change: &LevelChange) -> Checked {
        let level = self.level();
        level.settings.check()?;
        for item in change.boxes.iter().filter_map(|(_, _, after)| after) {
            item.check(0, &level.settings)?;
        }
        for actor in change.actors.iter().filter_map(|(_, _, after)| after) {
            actor.check(0)?;
        }
        if change.renames() || change.needs_restart(level) { level.check_together() } else { Ok(()) }
    }

    /// The change to what another text says. An item's place in a file says nothing of which it is, so all get new keys.
    pub(super) fn change_to(&self, new: Level) -> LevelChange {
        LevelChange::replacing(self.level(), &KeyedLevel::new(new, self.next_number))
    }

    pub(super) fn apply(&mut self, change: &LevelChange) {
        self.items.change(change.keys(), |level| change.apply(level));
        self.next_number = change.added().fold(self.next_number, |next, key| next.max(key.number() + 1));
    }

    /// Tells whether any actor had another state of that character.
    pub(super) fn use_character(&mut self, path: &str, character: &Arc<Character>) -> bool {
        let is_outdated = |actor: &LevelActor| actor.path == path && !Arc::ptr_eq(&actor.character, character);
        if !self.level().actors.iter().any(is_outdated) {
            return false;
        }
        let mut has_followed = false;
        self.items.change(std::iter::empty(), |level| {
            has_followed = characters::update_actors(level.level_mut(), path, character);
        });
        if has_followed {
            self.followed.insert(path.into());
        }
        if self.level().actors == self.saved.0 && self.level().expect == self.saved.1 {
            self.followed.clear();
        }
        true
    }

    pub(super) fn replace_characters(&mut self, character_at: impl Fn(&str) -> Option<Arc<Character>>) {
        self.items.change(std::iter::empty(), |level| {
            for actor in &mut level.level_mut().actors {
                if let Some(character) = character_at(&actor.path) {
                    actor.character = character;
                }
            }
        });
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved = (self.level().actors.clone(), self.level().expect.clone());
        self.followed.clear();
    }
}
