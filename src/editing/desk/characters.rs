//! What passes between a character's tab, the level that plays it, and its sheet.

use std::path::Path;
use std::sync::Arc;

use super::files::NOT_OPENED;
use super::{Departure, Desk, Dialog, published};
use crate::character::Character;
use crate::editing::Request;
use crate::editing::document::{Document, Edit};
use crate::editing::paths::{absolute, character_at, folder_of, reference, resolved};
use crate::editing::rig::{Cursor, Dummy, DummyKind, Rig, subject_box};
use crate::editing::sheets::Pixels;
use crate::format::{FileError, Source, characters_from};
use crate::level::ItemKey;

impl Desk {
    pub(super) fn trial(&self, rig: &Rig, path: &str) -> Result<Document, FileError> {
        let (mut level, folder) =
            (rig.trial(path).map_err(|halt| FileError::new(halt.to_string()))?, folder_of(path.as_ref()));
        level.actors.iter_mut().for_each(|actor| actor.path = reference(&actor.path, folder, None));
        let text = level.to_ron().map_err(|error| FileError::new(error.message))?;
        let mut document = Document::new(Source::blank_level(), folder, None);
        document.replace("Keep as a test", self.decode(text.into(), folder)?).map(|()| document)
    }

    /// A level in it gets the characters that are open as their tabs have them.
    pub(super) fn decode(&self, bytes: Vec<u8>, folder: &Path) -> Result<Source, FileError> {
        let mut from_file = characters_from(folder);
        Source::decode(bytes, &mut |typed| {
            let path = resolved(typed, folder);
            let open = self.tabs.iter().filter_map(published).find(|(other, _)| *other == path);
            open.map_or_else(|| from_file(&path), |(_, character)| Ok(character))
        })
    }

    /// The character of the selected actor, at the frame and the box that are on show.
    pub(super) fn edit_character(&mut self) {
        let editor = self.editor();
        let Some(path) = editor.selected_character() else { return };
        let key = editor.document.selection().iter().copied().find(|&key| editor.document.actor(key).is_some());
        let actor = key.and_then(|key| editor.playback.shown().actor_of(key.whole()));
        let cursor = actor.and_then(|actor| {
            Some(Cursor {
                clip: actor.character().clip_index(&actor.clip().name).ok()?,
                frame: actor.frame_index(),
                anchor: None,
            })
        });
        self.depart(Departure::Open(path.clone()));
        if self.editor().document.path() == Some(&path) {
            cursor.into_iter().for_each(|cursor| self.editor_mut().handle(Request::GoTo(cursor)));
            self.editor_mut().document.select(key.and_then(ItemKey::part).map(subject_box).into_iter().collect());
        }
    }

    /// As the dummy of a character's tab, or as an actor of the level.
    pub(super) fn cast(&mut self, path: String, character: Arc<Character>) {
        let editor = self.editor_mut();
        match editor.document.rig().map(|rig| rig.dummy.clone()) {
            Some(dummy) => editor.handle(Request::SetDummy(Dummy { kind: DummyKind::Other(path, character), ..dummy })),
            None => editor.add_actor(path, character),
        }
    }

    pub(super) fn offer_sheet(&mut self, path: &Path) {
        self.dialog = Some(match Pixels::read(path) {
            Ok(_) => Dialog::Sheet(absolute(path).to_string_lossy().into_owned()),
            Err(cause) => Dialog::Error(NOT_OPENED, FileError::new(cause).in_file(path)),
        });
    }

    /// For the active character.
    pub(super) fn use_sheet(&mut self, path: String, size: (u32, u32)) {
        let Some(pixels) = self.sheets.get(&path).and_then(|sheet| sheet.pixels.clone()) else { return };
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let edit = Edit::draft(move |draft| {
            if draft.character.name.is_empty() {
                draft.character_mut().name = name;
            }
            draft.use_sheet(path, &pixels, size);
        });
        let editor = self.editor_mut();
        editor.edit("Use sheet", edit);
        editor.document.commit();
        self.fit_dummy();
    }

    pub(super) fn fit_dummy(&mut self) {
        let pixels = self.pixels().cloned();
        self.editor_mut().fit_dummy(pixels.as_deref());
    }

    /// Shows each tab the others' characters. One that was open `before` and no longer is goes back to what its file has.
    pub(super) fn share_characters(&mut self, before: Vec<(String, Arc<Character>)>) {
        let open: Vec<_> = self.tabs.iter().filter_map(published).collect();
        let left = before.into_iter().filter(|(path, _)| open.iter().all(|(other, _)| other != path));
        let left: Vec<_> =
            left.filter_map(|(path, _)| Some((path.clone(), character_at(path.as_ref()).ok()?))).collect();
        for (path, character) in open.iter().chain(&left) {
            self.tabs.iter_mut().for_each(|tab| tab.document.adopt(path, character));
        }
    }
}
