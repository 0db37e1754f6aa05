//! Creating, moving, changing and reading boxes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hitscope::BoxId;

use crate::box_def::HsBoxDef;
use crate::manager::{with_game, with_manager};
use crate::pointers::{ListOut, give_text, list, required, text};
use crate::status::HsStatus;
use crate::values::{HsActor, HsBox, HsManager, HsValue, HsVec2, box_id, hs_box};

/// What a box is now, beside its definition.
#[repr(C)]
pub struct HsBoxState {
    pub tag: u64,
    pub at: HsVec2,
    /// The actor that it belongs to, or 0.
    pub actor: HsActor,
    /// For how many ticks its target is invulnerable, of which the last pass was the first.
    pub invulnerable_ticks: u32,
    /// If not, only its tag is given.
    pub is_alive: bool,
    /// Its attack has lost a clash, and has not been re-armed since.
    pub is_beaten: bool,
    /// It sits out the coming tick.
    pub is_frozen: bool,
}

/// An [`HsBox`] that the library can read from a slice.
#[repr(transparent)]
#[derive(Clone, Copy)]
struct ListedBox(HsBox);

impl From<ListedBox> for BoxId {
    #[inline]
    fn from(ListedBox(id): ListedBox) -> Self {
        box_id(id)
    }
}

/// Adds a box, which takes part from the next pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_box_create(
    manager: HsManager,
    def: Option<&HsBoxDef>,
    id: Option<&mut MaybeUninit<HsBox>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the pointers in the caller's struct are valid.
        let def = unsafe { required(def, "def")?.read() }?;
        required(id, "id")?.write(hs_box(manager.create_box(def)?));
        Ok(())
    })
}

/// The next pass reports its exits. Its name, data and state can be read until the pass after that.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_destroy(manager: HsManager, id: HsBox) -> HsStatus {
    with_manager(manager, |manager| Ok(manager.destroy_box(box_id(id))?))
}

/// Everything about the box. Change some of it, and hand it to `hs_box_set`. A polygon's corners last until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_get(manager: HsManager, id: HsBox, def: Option<&mut MaybeUninit<HsBoxDef>>) -> HsStatus {
    with_manager(manager, |manager| {
        required(def, "def")?.write(HsBoxDef::give(&manager.def(box_id(id))?));
        Ok(())
    })
}

/// Sets everything about the box. It keeps its id, contacts and data. Switching it on re-arms its attack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_box_set(manager: HsManager, id: HsBox, def: Option<&HsBoxDef>) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the pointers in the caller's struct are valid.
        let mut def = unsafe { required(def, "def")?.read() }?;
        def.data.clone_from(manager.data(box_id(id))?);
        Ok(manager.set_def(box_id(id), def)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hs_box_state(manager: HsManager, id: HsBox, state: Option<&mut MaybeUninit<HsBoxState>>) -> HsStatus {
    with_game(manager, |game| {
        let manager = &game.world.manager;
        let id = box_id(id);
        required(state, "state")?.write(HsBoxState {
            tag: manager.tag(id)?,
            at: manager.position(id).unwrap_or_default().into(),
            actor: game.world.actors.of_box(id),
            invulnerable_ticks: manager.invulnerable_ticks(id).unwrap_or_default(),
            is_alive: manager.contains(id),
            is_beaten: manager.is_beaten(id).unwrap_or_default(),
            is_frozen: manager.is_frozen(id).unwrap_or_default(),
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hs_box_name(
    manager: HsManager,
    id: HsBox,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        required(name, "name")?.write(give_text(manager.name(box_id(id))?));
        Ok(())
    })
}

/// The first box with this name, or 0. An actor's box is called `actor/box`. It looks through all of them, so keep the id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_box_find(
    manager: HsManager,
    name: *const c_char,
    id: Option<&mut MaybeUninit<HsBox>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's text ends in a zero.
        let name = unsafe { text(name, "name") }?;
        required(id, "id")?.write(manager.box_id(name).map_or(0, hs_box));
        Ok(())
    })
}

/// Every box, in creation order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_boxes(
    manager: HsManager,
    boxes: *mut HsBox,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's list has that capacity.
        unsafe { ListOut::new(boxes, capacity, count) }?.fill(manager.boxes().into_iter().map(hs_box));
        Ok(())
    })
}

/// Moves each box to the position at the same index. If one is refused, none is moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_set_positions(
    manager: HsManager,
    boxes: *const HsBox,
    positions: *const HsVec2,
    count: u32,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's list has so many items, and a `ListedBox` is an `HsBox`.
        let boxes = unsafe { list(boxes.cast::<ListedBox>(), count, "boxes") }?;
        // SAFETY: so has this one.
        let positions = unsafe { list(positions, count, "positions") }?;
        Ok(manager.set_positions(boxes, positions)?)
    })
}

/// Moves one box. A sweep tests the straight way from where the last pass saw it.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_move(manager: HsManager, id: HsBox, x: f32, y: f32) -> HsStatus {
    with_manager(manager, |manager| Ok(manager.set_position(box_id(id), (x, y))?))
}

/// Puts it somewhere else, without a sweep of the way there.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_teleport(manager: HsManager, id: HsBox, x: f32, y: f32) -> HsStatus {
    with_manager(manager, |manager| Ok(manager.teleport(box_id(id), (x, y))?))
}

/// Makes its attack forget whom it has hit.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_rearm(manager: HsManager, id: HsBox) -> HsStatus {
    with_manager(manager, |manager| Ok(manager.rearm(box_id(id))?))
}

/// Hitstop: the next `ticks` passes do not count towards its attack's cooldown. Holding it still is the game's part.
#[unsafe(no_mangle)]
pub extern "C" fn hs_box_freeze(manager: HsManager, id: HsBox, ticks: u32) -> HsStatus {
    with_manager(manager, |manager| Ok(manager.freeze(box_id(id), ticks)?))
}

/// One of the values that it carries, which is `HS_NO_VALUE` if it has none of that key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_box_data(
    manager: HsManager,
    id: HsBox,
    key: *const c_char,
    value: Option<&mut MaybeUninit<HsValue>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's text ends in a zero.
        let key = unsafe { text(key, "key") }?;
        required(value, "value")?.write(HsValue::give(manager.data(box_id(id))?.get(key)));
        Ok(())
    })
}

/// Sets one of those values, or with `HS_NO_VALUE` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_box_set_data(
    manager: HsManager,
    id: HsBox,
    key: *const c_char,
    value: Option<&HsValue>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's text ends in a zero.
        let key = unsafe { text(key, "key") }?;
        let mut data = manager.data(box_id(id))?.clone();
        // SAFETY: so does that of its value.
        match unsafe { required(value, "value")?.read() }? {
            Some(value) => data.insert(key.into(), value),
            None => data.remove(key),
        };
        Ok(manager.set_data(box_id(id), data)?)
    })
}
