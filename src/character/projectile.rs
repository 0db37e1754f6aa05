//! The projectiles that an actor's frames send off.

use std::collections::VecDeque;

use super::{ActorDef, Character, FrameSpawn};
use crate::support::limits::MAX_CLIP_SPEED;

/// A projectile that is due, from [`Actor::take_spawns`](super::Actor::take_spawns).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// For [`Actor::spawn`](super::Actor::spawn), with the same character. It has its sender's name, owner and layers.
    pub def: ActorDef,
    /// For how many ticks it is to be in play.
    pub lifetime: u32,
    /// Whether it is to fly on after it has landed a hit.
    pub pierces: bool,
}

/// The clip and the index of each frame that has been entered, and whose spawns have not been taken.
#[derive(Clone, Debug, Default)]
pub(super) struct DueSpawns(VecDeque<(usize, usize)>);

impl DueSpawns {
    /// As many frames as one step can enter, so that a game that takes none uses no more memory than this.
    const MAX_FRAMES: usize = MAX_CLIP_SPEED as usize + 1;

    pub fn note(&mut self, character: &Character, clip: usize, frame: usize) {
        if character.clips[clip].frames[frame].spawns.is_empty() {
            return;
        }
        if self.0.len() == Self::MAX_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back((clip, frame));
    }

    /// Undoes the last note, if it was of this frame.
    pub fn take_back(&mut self, clip: usize, frame: usize) {
        self.0.pop_back_if(|last| *last == (clip, frame));
    }

    /// Keeps those of the frames that the `new` character has too.
    pub fn carry_over(&mut self, old: &Character, new: &Character) {
        self.0.retain_mut(|(clip, frame)| {
            let Ok(index) = new.clip_index(&old.clips[*clip].name) else { return false };
            *clip = index;
            *frame < new.clips[index].frames.len()
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take<'a>(&mut self, character: &'a Character) -> Vec<&'a FrameSpawn> {
        self.0.drain(..).flat_map(|(clip, frame)| &character.clips[clip].frames[frame].spawns).collect()
    }
}
