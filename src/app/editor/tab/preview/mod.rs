//! A character as its tab shows it: playing one clip at a dummy, in a little level of the two.
//!
//! That level is run like any other, so the canvas, the tools, the log and the Why panel serve both kinds of document.

mod dummy;
mod edit;
mod test_level;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use dummy::{Dummy, DummyKind};

use crate::app::editor::animation::{Cursor, EditedCharacter};
use crate::app::editor::items::{ItemKey, Items, KeyedLevel};
use crate::character::{ActorDef, Character, Clip};
use crate::geometry::Vec2;
use crate::level::{Level, LevelActor};
use crate::support::limits::MAX_TICKS;

/// The actor that plays the character. It stands on its pivot, so the sprite's canvas begins at the origin.
pub const SUBJECT: ItemKey = ItemKey::Actor(0, None);
pub const DUMMY: ItemKey = ItemKey::Actor(1, None);

pub fn subject_box(index: usize) -> ItemKey {
    SUBJECT.with_part(Some(index))
}

#[derive(Debug)]
pub struct CharacterPreview {
    pub edited: EditedCharacter,
    pub dummy: Dummy,
    /// Made of the two above.
    pub(super) items: Items,
}

impl CharacterPreview {
    pub fn of(character: Arc<Character>) -> Self {
        let dummy = Dummy::facing(&character, None);
        Self::new(EditedCharacter { character, cursor: Cursor::default() }, dummy)
    }

    pub(super) fn new(edited: EditedCharacter, dummy: Dummy) -> Self {
        let boxes = (0..edited.character.boxes.len()).map(|index| edited.stand_in(index));
        let items = Items::new(KeyedLevel::new(level_of(&edited, &dummy), 0)).with_edited_actor(SUBJECT, boxes);
        Self { edited, dummy, items }
    }

    /// Refuses an invalid character, and a dummy that cannot stand beside it.
    pub(super) fn checked(edited: EditedCharacter, dummy: Dummy) -> Result<Self, String> {
        edited
            .character
            .validate()
            .and_then(|()| level_of(&edited, &dummy).validate())
            .map_err(|error| error.message)?;
        Ok(Self::new(edited, dummy))
    }

    /// With another state of the character. The dummy keeps its place along the ground, which the pivot sets.
    pub(super) fn with_character(&self, character: Arc<Character>, cursor: Cursor) -> Self {
        let mut dummy = self.dummy.clone();
        dummy.offset.x += self.edited.character.pivot.x - character.pivot.x;
        let mut edited = EditedCharacter { character, cursor };
        edited.go_to(cursor);
        Self::new(edited, dummy)
    }

    /// Where the subject is as the frame begins.
    pub fn origin_of(&self, frame: usize) -> Vec2 {
        let clip = self.edited.clip();
        self.edited.character.pivot + clip.travel(clip.start_of(frame))
    }
}

fn level_of(edited: &EditedCharacter, dummy: &Dummy) -> Level {
    let character = &edited.character;
    let mut level = Level::default();
    level.settings.layers.clone_from(&character.layers);
    level.settings.ticks = edited.clip().ticks().min(MAX_TICKS);
    level.settings.tick_rate = character.tick_rate;
    level.settings.note.clone_from(&character.note);

    let name = Some(character.name.to_lowercase()).filter(|name| !name.is_empty() && name != "dummy");
    let subject = ActorDef::named(name.unwrap_or("hero".into())).clip(&edited.clip().name);
    level.actors.push(LevelActor::new(ActorDef { at: character.pivot, ..subject }, "", character.clone()));
    let (path, opponent) = match &dummy.kind {
        DummyKind::Nobody => return level,
        DummyKind::Post => ("", dummy.as_post(character).into()),
        DummyKind::Itself => ("", character.clone()),
        DummyKind::Other(path, other) => (path.as_str(), other.clone()),
    };
    let can_be_hit =
        |clip: &&Clip| clip.frames[0].boxes.iter().any(|item| !opponent.boxes[item.index].def.src.is_empty());
    let chosen = opponent.clips.iter().find(|clip| clip.name == dummy.clip);
    let clip = chosen.or_else(|| opponent.clips.iter().find(can_be_hit)).map(|clip| clip.name.clone());
    let def = ActorDef { at: character.pivot + dummy.offset, clip, ..ActorDef::named("dummy").facing(dummy.facing) };
    level.actors.push(LevelActor::new(def, path, opponent));
    level
}
