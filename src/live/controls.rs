//! What the editor asks of the game. The endpoint writes it, and the game reads it without waiting.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::protocol::{Abilities, FromGame, name_of};
use crate::character::{Actor, Character};
use crate::collision::CollisionManager;

/// Of those that the editor has sent.
const MAX_CHARACTERS: usize = 1_000;

#[derive(Debug, Default)]
pub(super) struct Controls {
    is_paused: AtomicBool,
    steps: AtomicU32,
    game_pauses: AtomicBool,
    game_swaps: AtomicBool,
    swaps: Mutex<Swaps>,
}

#[derive(Debug, Default)]
struct Swaps {
    /// The latest of each name. They stay, for the actors that the game goes on spawning from its own version.
    characters: BTreeMap<String, Arc<Character>>,
    /// By name, what has come of those since the editor was last told.
    outcomes: BTreeMap<String, Result<u32, String>>,
    /// The names of those that no actor has been given yet.
    unused: Vec<String>,
}

/// The endpoint's side.
impl Controls {
    pub fn set_paused(&self, is_paused: bool) {
        self.steps.store(0, Relaxed);
        self.is_paused.store(is_paused, Relaxed);
    }

    pub fn step(&self) {
        self.steps.fetch_add(1, Relaxed);
        self.is_paused.store(true, Relaxed);
    }

    pub fn abilities(&self) -> Abilities {
        Abilities { pauses: self.game_pauses.load(Relaxed), swaps: self.game_swaps.load(Relaxed) }
    }

    pub fn offer(&self, name: String, text: &str) {
        let character = Character::from_ron(text);
        let mut swaps = self.lock();
        if swaps.characters.len() + swaps.outcomes.len() >= MAX_CHARACTERS && !swaps.characters.contains_key(&name) {
            return;
        }
        match character {
            Ok(character) => {
                swaps.unused.retain(|unused| *unused != name);
                swaps.unused.push(name.clone());
                swaps.characters.insert(name, character.into());
            }
            Err(error) => _ = swaps.outcomes.insert(name, Err(error.message().into())),
        }
    }

    pub fn take_outcome(&self) -> Option<FromGame> {
        let (character, outcome) = self.lock().outcomes.pop_first()?;
        Some(FromGame::Swapped { character, outcome })
    }

    fn lock(&self) -> MutexGuard<'_, Swaps> {
        self.swaps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game's side.
impl Controls {
    pub fn may_tick(&self) -> bool {
        self.game_pauses.store(true, Relaxed);
        !self.is_paused.load(Relaxed) || self.steps.fetch_update(Relaxed, Relaxed, |steps| steps.checked_sub(1)).is_ok()
    }

    /// If the endpoint is busy with the characters, the next call does the work.
    pub fn swap<'a, G>(&self, manager: &mut CollisionManager<G>, actors: impl Iterator<Item = &'a mut Actor>) -> usize {
        self.game_swaps.store(true, Relaxed);
        let Some(mut swaps) = self.swaps.try_lock().ok().filter(|swaps| !swaps.characters.is_empty()) else { return 0 };
        let mut swapped = BTreeMap::<String, u32>::new();
        let mut refusals = BTreeMap::new();
        let mut in_use = BTreeSet::new();
        for actor in actors {
            let Some((name, latest)) = swaps.characters.get_key_value(name_of(actor.character())) else { continue };
            if !Arc::ptr_eq(latest, actor.character()) {
                match actor.set_character(manager, latest) {
                    Ok(()) => *swapped.entry(name.clone()).or_default() += 1,
                    Err(error) => {
                        refusals.insert(name.clone(), error);
                        continue;
                    }
                }
            }
            in_use.insert(name);
        }
        // While another actor has the character, the fault is that of the one actor.
        refusals.retain(|name, _| !in_use.contains(name));
        for (name, error) in refusals {
            swaps.characters.remove(&name);
            swaps.unused.retain(|unused| *unused != name);
            swaps.outcomes.insert(name, Err(error.to_string()));
        }
        let Swaps { outcomes, unused, .. } = &mut *swaps;
        for name in unused.extract_if(.., |name| swapped.contains_key(name)) {
            let actors = swapped[&name];
            outcomes.insert(name, Ok(actors));
        }
        swapped.values().sum::<u32>() as usize
    }
}
