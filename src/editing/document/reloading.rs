//! Putting what another text says in the place of a document, as one undo step.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::change::{Delta, Deltas};
use super::{Change, Document, Home};
use crate::character::Character;
use crate::editing::paths::{resolve_character, resolve_level};
use crate::editing::rig::Cursor;
use crate::format::{Content, FileError, Source};
use crate::level::Level;

/// The source's level, or an empty one and its character, with absolute paths.
pub(super) fn resolved(source: &Source, folder: &Path) -> (Level, Option<Arc<Character>>) {
    match source.content() {
        Content::Character(character) => (Level::default(), Some(resolve_character(character, folder))),
        Content::Level(level) => {
            let mut level = level.clone();
            resolve_level(&mut level, folder);
            (level, None)
        }
    }
}

impl Document {
    /// Takes what its file now holds.
    pub fn reload(&mut self, source: Source) -> Result<(), FileError> {
        let (on_disk, (read, _)) = (source.fingerprint(), resolved(&source, &self.home.folder));
        self.replace("Reload", source)?;
        self.mark_saved(on_disk);
        // It may at once have followed a rename in an open character, which the file does not have.
        self.saved = (read.actors, read.expect);
        self.refresh();
        Ok(())
    }

    /// Takes work that was never saved, and with it what was known of its file.
    pub fn recover(&mut self, source: Source, home: Home) -> Result<(), FileError> {
        if home.on_disk != self.home.on_disk {
            self.history.mark_unsaved();
        }
        self.home = home;
        self.replace("Recover", source)
    }

    pub fn replace(&mut self, label: &'static str, mut source: Source) -> Result<(), FileError> {
        self.commit();
        // An item's place in the file says nothing of which it is. With new keys, an old one can never mean another.
        source.number_from(self.next_number);
        let mut change = match (resolved(&source, &self.home.folder), &self.rig) {
            ((level, None), None) => self.change_to(level),
            ((_, Some(character)), Some(rig)) => {
                let mut draft = rig.draft.clone();
                let cursor = match character.clip_index(&draft.clip().name) {
                    Ok(clip) => Cursor { clip, ..draft.cursor },
                    Err(_) => Cursor { clip: draft.cursor.clip, ..Cursor::default() },
                };
                draft.character = character;
                draft.go_to(cursor);
                Change { draft: always(rig.draft.clone(), draft), ..Change::default() }
            }
            ((_, None), _) => return Err(FileError::new("it is now a level, and no longer a character")),
            _ => return Err(FileError::new("it is now a character, and no longer a level")),
        };
        change.source = always(self.source.clone(), source.into());
        let before = self.selection.clone();
        let names = self.selected_names();
        self.restore(change.clone(), Default::default());
        self.select_named(&names);
        self.next_number += self.level.boxes.len().max(self.level.actors.len());
        self.history.push(label, change, [before, self.selection.clone()]);
        Ok(())
    }

    pub(super) fn selected_names(&self) -> HashSet<String> {
        self.selection.iter().filter_map(|&key| Some(self.get(key)?.def.name.clone())).collect()
    }

    pub(super) fn select_named(&mut self, names: &HashSet<String>) {
        self.select(self.items().filter(|item| names.contains(&item.def.name)).map(|item| item.key).collect());
    }

    fn change_to(&self, new: Level) -> Change {
        let old = &self.level;
        Change {
            settings: Delta::following(None, old.settings.clone(), new.settings),
            boxes: Deltas::between(&old.boxes, new.boxes),
            actors: Deltas::between(&old.actors, new.actors),
            expect: always(old.expect.clone(), new.expect),
            start: Delta::following(None, old.start.clone(), new.start),
            ..Change::default()
        }
    }
}

/// Values that are equal may still stand in different places of their texts.
fn always<T>(before: T, after: T) -> Option<Box<Delta<T>>> {
    Some(Box::new(Delta { before, after }))
}
