//! Giving a character reactions, and keeping them true to its clips.

use super::EditedCharacter;
use crate::character::{Character, CharacterBox, Clip, End, FrameBox, Reactions};
use crate::collision::{BoxDef, BoxKind};
use crate::geometry::{Placed, Shape};
use crate::support::fresh_names::FreshNames;

// Each begins with the number that MUGEN has for it.
const REST: &[&str] = &["0", "idle", "stand", "rest"];
const HIT: &[&str] = &["5000", "hurt", "takehit", "gethit", "damage", "pain", "stun", "hit"];
const GUARD: &[&str] = &["130", "guard", "block", "defen", "parry", "shield"];
const CROUCH: &[&str] = &["11", "crouch", "duck"];
const JUMP: &[&str] = &["41", "jump", "air"];

impl Character {
    pub(crate) fn resting_clip(&self) -> Option<&Clip> {
        self.reactions.as_ref().map(|_| self.rest_clip()).or_else(|| self.clip_like(REST))
    }

    pub(crate) fn crouching_clip(&self) -> Option<&Clip> {
        self.clip_like(CROUCH)
    }

    pub(crate) fn jumping_clip(&self) -> Option<&Clip> {
        self.clip_like(JUMP)
    }

    /// For the earliest word that any has: of the clips that do not attack, the one with the shortest name that has it.
    fn clip_like(&self, words: &[&str]) -> Option<&Clip> {
        let has = |clip: &Clip, word: &str| {
            let letters: String = clip.title().to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
            clip.name == word || letters.contains(word)
        };
        let calm = || self.clips.iter().filter(|clip| !self.is_move(clip));
        words.iter().find_map(|word| calm().filter(|clip| has(clip, word)).min_by_key(|clip| clip.name.len()))
    }
}

impl EditedCharacter {
    /// The clips are guessed from their names. Art seldom has a guard, so that may be made of the first frame at rest.
    pub fn turn_on_reactions(&mut self) {
        let character = self.character_mut();
        let rest = character.clip_like(REST).unwrap_or(character.rest_clip());
        let hit = character.clip_like(HIT).unwrap_or(rest);
        let mut guard = character.clip_like(GUARD).map(|clip| clip.name.clone());
        let standing = rest.frames[0].clone();
        let can_guard = !character.attacks_in(&standing) && character.bounds_of(BoxKind::Hurt, &standing).is_some();
        let reactions = Reactions::new(&rest.name, &hit.name);
        // A move that held its last frame would leave the fighter standing in it. A projectile's clip has no hurt box.
        for index in 0..character.clips.len() {
            let clip = &character.clips[index];
            let has_body = clip.frames.iter().any(|frame| character.bounds_of(BoxKind::Hurt, frame).is_some());
            if clip.end == End::Hold && clip.name != reactions.rest && has_body && character.is_move(clip) {
                character.clips[index].end = End::Play(reactions.rest.clone());
            }
        }
        character.reactions = Some(reactions);
        if guard.is_none() && can_guard {
            let name = FreshNames::among(character.clip_names()).like("guard");
            character.clips.push(Clip::new(&name, vec![standing]));
            guard = Some(name);
        }
        self.set_guard(guard);
    }

    /// A guard clip without a guard box would block nothing, so it gets one around its hurt boxes.
    pub fn set_guard(&mut self, name: Option<String>) {
        let character = self.character_mut();
        let clip = name.as_ref().and_then(|name| character.clip_index(name).ok());
        if let Some(reactions) = &mut character.reactions {
            reactions.guard = name;
        }
        let Some(clip) = clip else { return };
        let frames = &character.clips[clip].frames;
        let bodies: Vec<_> = frames.iter().map(|frame| character.bounds_of(BoxKind::Hurt, frame)).collect();
        let hurt = character.boxes.iter().find(|item| item.def.effective_kind() == BoxKind::Hurt).map(|item| &item.def);
        let is_bare = frames.iter().all(|frame| character.bounds_of(BoxKind::Guard, frame).is_none());
        let Some(hurt) = hurt.filter(|_| is_bare && bodies.iter().any(Option::is_some)) else { return };

        let name = FreshNames::among(character.box_names()).like("guard");
        let def = BoxDef {
            target: hurt.target.clone(),
            ..BoxDef::circle(0.0).named(name).src(hurt.src).kind(BoxKind::Guard)
        };
        let index = character.boxes.len();
        character.boxes.push(CharacterBox::new(def));
        for (frame, body) in character.clips[clip].frames.iter_mut().zip(bodies) {
            frame.boxes.extend(body.map(|body| {
                FrameBox::new(index, Placed::new(Shape::Rect(body.size().x, body.size().y), body.center()))
            }));
        }
    }

    /// Follows a clip to its new name. One that is gone is replaced by the first clip, and a guard by none.
    pub(super) fn redirect_reactions(&mut self, old: &str, new: Option<&String>) {
        let Character { reactions: Some(reactions), clips, .. } = self.character_mut() else { return };
        reactions.guard.take_if(|guard| guard == old && new.is_none());
        for name in reactions.clips_mut().filter(|name| *name == old) {
            name.clone_from(new.unwrap_or(&clips[0].name));
        }
    }
}
