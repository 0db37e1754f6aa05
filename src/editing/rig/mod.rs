//! A character being edited, and the little level in which it plays its clip at a dummy.
//!
//! The editor runs that level like any other, so the canvas, the tools, the log and the Why panel serve both.

mod boxes;
mod draft;
mod dummy;
mod ranges;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;

pub use draft::{Cursor, Draft};
pub use dummy::{Dummy, DummyKind};
pub use ranges::{HitRange, hit_ranges};

use crate::character::{ActorDef, Character, Clip};
use crate::geometry::Vec2;
use crate::level::{ItemKey, Level, LevelActor};
use crate::limits::MOST_TICKS;

/// The actor that plays the character. It stands on its pivot, so the sprite's canvas begins at the origin.
pub const SUBJECT: ItemKey = ItemKey::Actor(0, None);
pub const DUMMY: ItemKey = ItemKey::Actor(1, None);

pub fn subject_box(index: usize) -> ItemKey {
    ItemKey::Actor(SUBJECT.number(), Some(index))
}

#[derive(Clone, Debug)]
pub struct Rig {
    pub draft: Draft,
    pub dummy: Dummy,
}

impl Rig {
    pub fn new(character: Arc<Character>) -> Self {
        let dummy = Dummy::facing(&character, None);
        Self { draft: Draft { character, cursor: Cursor::default() }, dummy }
    }

    /// Where the subject is as the frame begins.
    pub fn origin_of(&self, frame: usize) -> Vec2 {
        self.draft.character.pivot + self.draft.clip().travel(self.draft.clip().start_of(frame))
    }

    pub fn level(&self) -> Level {
        let (character, clip) = (&self.draft.character, self.draft.clip());
        let mut level = Level::default();
        level.settings.layers.clone_from(&character.layers);
        (level.settings.ticks, level.settings.tick_rate) = (clip.ticks().min(MOST_TICKS), character.tick_rate);
        level.settings.note.clone_from(&character.note);

        let name = Some(character.name.to_lowercase()).filter(|name| !name.is_empty() && name != "dummy");
        let subject =
            ActorDef { at: character.pivot, ..ActorDef::named(name.unwrap_or("hero".into())).clip(&clip.name) };
        level.actors.push(LevelActor { key: SUBJECT, ..LevelActor::new(subject, "", character.clone()) });
        let (path, dummy) = match &self.dummy.kind {
            DummyKind::Nobody => return level,
            DummyKind::Post => ("", self.dummy.as_post(character).into()),
            DummyKind::Itself => ("", character.clone()),
            DummyKind::Other(path, other) => (path.as_str(), other.clone()),
        };
        let can_be_hit =
            |clip: &&Clip| clip.frames[0].boxes.iter().any(|item| !dummy.boxes[item.index].def.src.is_empty());
        let chosen = dummy.clips.iter().find(|clip| clip.name == self.dummy.clip);
        let clip = chosen.or_else(|| dummy.clips.iter().find(can_be_hit)).map(|clip| clip.name.clone());
        let def = ActorDef {
            at: character.pivot + self.dummy.offset,
            clip,
            ..ActorDef::named("dummy").facing(self.dummy.facing)
        };
        level.actors.push(LevelActor { key: DUMMY, ..LevelActor::new(def, path, dummy) });
        level
    }
}
