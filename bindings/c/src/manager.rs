//! A manager with its actors, its copies, its layers and its recorder.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, TryLockError};

use hitscope::{Actor, BoxId, CastHit, CollisionManager, Layers, LiveLink, Projectile};

use crate::pointers::{give_text, give_texts, required, text};
use crate::registry::{Registry, stale};
use crate::status::{HS_BAD_VALUE, HS_BUSY, HS_PANIC, HsStatus, Outcome, fail, guard};
use crate::values::{HsActor, HsBox, HsLayers, HsManager};

static MANAGERS: Registry<Mutex<Game>> = Registry::new("manager");

/// Says whether a contact may go on to the hit rules. It is given the tags of the two boxes, and must not call the manager.
pub type HsFilter =
    Option<unsafe extern "C" fn(context: *mut c_void, from: HsBox, to: HsBox, from_tag: u64, to_tag: u64) -> bool>;

/// What a pass hands to the manager's filter.
pub struct FilterCall {
    pub filter: HsFilter,
    pub context: *mut c_void,
}

/// What a manager's id stands for.
#[derive(Default)]
pub struct Game {
    pub world: World,
    pub link: Option<LiveLink>,
    #[cfg(target_family = "wasm")]
    pub endpoint: Option<hitscope::LiveEndpoint>,
    // Kept, so that a query allocates nothing.
    pub found_boxes: Vec<BoxId>,
    pub found_hits: Vec<CastHit>,
}

/// All that a snapshot holds.
#[derive(Clone, Default)]
pub struct World {
    pub manager: CollisionManager<FilterCall>,
    pub actors: Actors,
}

#[derive(Clone, Default)]
pub struct Actors {
    /// In the order of their spawning.
    pub all: BTreeMap<HsActor, Actor>,
    last_id: HsActor,
    by_box: BTreeMap<BoxId, HsActor>,
    /// Those that have been taken from each actor, and have yet to be spawned.
    pub projectiles: BTreeMap<HsActor, VecDeque<Projectile>>,
}

impl Actors {
    pub fn add(&mut self, actor: Actor) -> HsActor {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.by_box.extend(actor.boxes().map(|id| (id, self.last_id)));
        self.all.insert(self.last_id, actor);
        self.last_id
    }

    pub fn get(&mut self, id: HsActor) -> Outcome<&mut Actor> {
        self.all.get_mut(&id).map_or_else(|| stale("actor", id), Ok)
    }

    pub fn remove(&mut self, id: HsActor) -> Outcome<Actor> {
        let Some(actor) = self.all.remove(&id) else { return stale("actor", id) };
        for own in actor.boxes() {
            self.by_box.remove(&own);
        }
        self.projectiles.remove(&id);
        Ok(actor)
    }

    pub fn of_box(&self, id: BoxId) -> HsActor {
        self.by_box.get(&id).copied().unwrap_or(0)
    }

    /// To be called when some have been given other characters, and so perhaps other boxes.
    pub fn list_boxes_again(&mut self) {
        self.by_box = self.all.iter().flat_map(|(&id, actor)| actor.boxes().map(move |own| (own, id))).collect();
    }
}

/// It never waits, so that a filter which calls its own manager gets an error and does not hang.
#[inline]
fn lock(id: HsManager, work: impl FnOnce(&mut Game) -> Outcome) -> Outcome {
    let game = MANAGERS.get(id)?;
    match game.try_lock() {
        Ok(mut game) => work(&mut game),
        Err(TryLockError::WouldBlock) => {
            fail(HS_BUSY, "the manager is in use, by another thread or by the pass that is filtering")
        }
        Err(TryLockError::Poisoned(_)) => {
            fail(HS_PANIC, "an earlier call ran into a bug, so the manager can only be freed")
        }
    }
}

#[inline]
pub fn with_game(id: HsManager, work: impl FnOnce(&mut Game) -> Outcome) -> HsStatus {
    guard(|| lock(id, work))
}

#[inline]
pub fn with_manager(id: HsManager, work: impl FnOnce(&mut CollisionManager<FilterCall>) -> Outcome) -> HsStatus {
    with_game(id, |game| work(&mut game.world.manager))
}

/// A manager without boxes or layers, in which touching hits.
#[unsafe(no_mangle)]
pub extern "C" fn hs_manager_new(manager: Option<&mut MaybeUninit<HsManager>>) -> HsStatus {
    guard(|| {
        required(manager, "manager")?.write(MANAGERS.add(Mutex::default())?);
        Ok(())
    })
}

/// Frees it with its boxes and actors, and ends its live link.
#[unsafe(no_mangle)]
pub extern "C" fn hs_manager_free(manager: HsManager) -> HsStatus {
    guard(|| MANAGERS.remove(manager))
}

/// Makes `to` a snapshot of `from`: its boxes, contacts, actors and recorder. Copy it back to roll the game back. Given the
/// same calls, the two then issue the same ids and events.
#[unsafe(no_mangle)]
pub extern "C" fn hs_manager_copy(from: HsManager, to: HsManager) -> HsStatus {
    with_game(from, |source| {
        if from == to {
            return Ok(());
        }
        lock(to, |copy| {
            copy.world.manager.clone_from(&source.world.manager);
            copy.world.actors.clone_from(&source.world.actors);
            Ok(())
        })
    })
}

/// A hash of all that decides later ids and events, for peers to compare. It is the same in every language and on every
/// platform, for one version of Hitscope.
#[unsafe(no_mangle)]
pub extern "C" fn hs_state_hash(manager: HsManager, hash: Option<&mut MaybeUninit<u64>>) -> HsStatus {
    with_manager(manager, |manager| {
        required(hash, "hash")?.write(manager.state_hash());
        Ok(())
    })
}

/// The layer with this name. A new name takes the next of the 64 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_layer(
    manager: HsManager,
    name: *const c_char,
    layer: Option<&mut MaybeUninit<HsLayers>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's text ends in a zero.
        let name = unsafe { text(name, "name") }?;
        required(layer, "layer")?.write(manager.layer(name)?.bits());
        Ok(())
    })
}

/// The layer with this name, in any letter case if none has it exactly, or else 0. Unlike `hs_layer`, it leaves the hash alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_layer_find(
    manager: HsManager,
    name: *const c_char,
    layer: Option<&mut MaybeUninit<HsLayers>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's text ends in a zero.
        let name = unsafe { text(name, "name") }?;
        let names = || manager.layer_names(Layers::ALL);
        let in_any_case = || names().position(|known| known.to_lowercase() == name.to_lowercase());
        let bit = names().position(|known| known == name).or_else(in_any_case);
        required(layer, "layer")?.write(bit.map_or(0, |bit| 1 << bit));
        Ok(())
    })
}

/// The name of the layer that has this bit, from 0, or null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn hs_layer_name(
    manager: HsManager,
    bit: u32,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        let [found] = give_texts([manager.layer_names(Layers::ALL).nth(bit as usize)]);
        required(name, "name")?.write(found);
        Ok(())
    })
}

/// Sets whether boxes that share only an edge or a corner meet.
#[unsafe(no_mangle)]
pub extern "C" fn hs_set_touching_hits(manager: HsManager, hits: bool) -> HsStatus {
    with_manager(manager, |manager| {
        manager.set_touching_hits(hits);
        Ok(())
    })
}

/// Keeps the last `ticks` passes from now on, or fewer if they would take more than `max_bytes`. 0 ticks turn that off.
#[unsafe(no_mangle)]
pub extern "C" fn hs_record(manager: HsManager, ticks: u32, max_bytes: u32) -> HsStatus {
    with_manager(manager, |manager| {
        if ticks == 0 {
            manager.stop_recording()
        } else {
            manager.start_recording(ticks, max_bytes as usize)
        }
        Ok(())
    })
}

/// What the recorder has kept, as the text of a level that replays it and expects its hits. Save it as a `.ron` file.
#[unsafe(no_mangle)]
pub extern "C" fn hs_recording(manager: HsManager, text: Option<&mut MaybeUninit<*const c_char>>) -> HsStatus {
    with_manager(manager, |manager| {
        let text = required(text, "text")?;
        let Some(level) = manager.recording() else {
            return fail(HS_BAD_VALUE, "nothing has been recorded: start the recorder, and then run a pass");
        };
        text.write(give_text(&level.to_ron().or_else(|error| fail(HS_BAD_VALUE, error.to_string()))?));
        Ok(())
    })
}
