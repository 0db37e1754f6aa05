//! Characters being played. Each tick, advance every actor, act on the player's input, and then run the pass.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hitscope::{Actor, ActorDef, CollisionManager, Facing, Vec2};

use crate::box_def::HS_DISABLED;
use crate::characters::CHARACTERS;
use crate::manager::{FilterCall, World, with_game};
use crate::pointers::{ListOut, give_texts, list, optional_text, required, text};
use crate::queries::{HsMovement, HsSlideOptions};
use crate::status::{HS_BAD_VALUE, HsStatus, Outcome, fail};
use crate::values::{HsActor, HsBox, HsCharacter, HsManager, HsValue, HsVec2, box_id, check_unused, hs_box};

/// An actor is mirrored about its pivot.
pub const HS_FACES_LEFT: u32 = 2;

/// A layer to use wherever a character names another. This is how two teams share a character.
#[repr(C)]
pub struct HsLayerRename {
    pub from: *const c_char,
    pub to: *const c_char,
}

/// How an actor starts.
#[repr(C)]
pub struct HsActorDef {
    /// Its boxes are called `name/box`. It is their owner too, so actors that are to hit each other need different names.
    pub name: *const c_char,
    /// Null for its character's first.
    pub clip: *const c_char,
    /// Null for its own name.
    pub owner: *const c_char,
    pub renames: *const HsLayerRename,
    pub rename_count: u32,
    /// Where its pivot is.
    pub at: HsVec2,
    /// Any of `HS_DISABLED` and `HS_FACES_LEFT`.
    pub flags: u32,
    pub reserved: [u32; 4],
}

impl HsActorDef {
    unsafe fn read(&self) -> Outcome<ActorDef> {
        check_unused("the actor", self.flags, HS_DISABLED | HS_FACES_LEFT, &self.reserved)?;
        // SAFETY: the caller's texts end in zeros.
        let optional = |pointer, what| unsafe { optional_text(pointer, what) }.map(|text| text.map(String::from));
        let needed = |pointer, what| required(optional(pointer, what)?, what);
        let mut def = ActorDef::named(needed(self.name, "name")?);
        def.clip = optional(self.clip, "clip")?;
        def.owner = optional(self.owner, "owner")?;
        // SAFETY: the caller's list has so many items.
        for rename in unsafe { list(self.renames, self.rename_count, "renames") }? {
            def.rename_layers.insert(needed(rename.from, "from")?, needed(rename.to, "to")?);
        }
        def.at = self.at.into();
        def.enabled = self.flags & HS_DISABLED == 0;
        def.facing = facing(self.flags & HS_FACES_LEFT != 0);
        Ok(def)
    }
}

fn facing(is_left: bool) -> Facing {
    if is_left { Facing::Left } else { Facing::Right }
}

/// The part of a sprite sheet to draw. It is empty for a frame without a picture.
#[repr(C)]
#[derive(Default)]
pub struct HsCell {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// From the actor's position to the top-left corner of the picture. Scale it, mirror it, and then turn it.
    pub corner: HsVec2,
}

#[repr(C)]
pub struct HsActorState {
    pub name: *const c_char,
    pub clip: *const c_char,
    /// The index of its frame in that clip.
    pub frame: u32,
    pub cell: HsCell,
    /// Where its pivot is.
    pub at: HsVec2,
    pub angle: f32,
    pub scale: f32,
    pub speed: f32,
    pub faces_left: bool,
    pub is_enabled: bool,
    /// A player may act: it is not stunned, has not sat out its step, and is not in a clip that attacks.
    pub is_free: bool,
    pub is_stunned: bool,
    /// It will skip its next advance.
    pub is_frozen: bool,
}

/// Degrees clockwise about its pivot.
pub const HS_ACTOR_ANGLE: u32 = 0;
/// Above zero. It starts at 1.
pub const HS_ACTOR_SCALE: u32 = 1;
/// How many ticks of its clip pass in each advance, from 0 to 1,000. It starts at 1.
pub const HS_ACTOR_SPEED: u32 = 2;
/// 1 or 0. A stunned actor does not turn.
pub const HS_ACTOR_FACES_LEFT: u32 = 3;
/// 1 or 0. A disabled actor still moves and plays, and its boxes are out of play.
pub const HS_ACTOR_ENABLED: u32 = 4;

/// An actor that a frame of another has sent off.
#[repr(C)]
#[derive(Default)]
pub struct HsProjectile {
    /// 0 if none is due.
    pub actor: HsActor,
    /// The game is to destroy it after so many ticks.
    pub lifetime: u32,
    /// If not, the game is also to destroy it when it has landed a hit.
    pub pierces: bool,
}

/// What one hit comes to, from the data of the box that landed it.
#[repr(C)]
#[derive(Default)]
pub struct HsImpact {
    /// For how many ticks both freeze.
    pub hitstop: u32,
    /// For how many more the victim is stunned.
    pub stun: u32,
    /// How far the victim goes meanwhile, in pixels to the right.
    pub pushback: f32,
    pub is_guarded: bool,
    /// If not, the victim is no actor with reactions or the hit is harmless, and the rest is zeros.
    pub has_reacted: bool,
}

fn with_actor(
    manager: HsManager,
    actor: HsActor,
    work: impl FnOnce(&mut Actor, &mut CollisionManager<FilterCall>) -> Outcome,
) -> HsStatus {
    with_game(manager, |game| work(game.world.actors.get(actor)?, &mut game.world.manager))
}

/// Creates the character's boxes on the manager, and starts a clip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_spawn(
    manager: HsManager,
    character: HsCharacter,
    def: Option<&HsActorDef>,
    actor: Option<&mut MaybeUninit<HsActor>>,
) -> HsStatus {
    with_game(manager, |game| {
        let World { manager, actors } = &mut game.world;
        // SAFETY: the pointers in the caller's struct are valid.
        let def = unsafe { required(def, "def")?.read() }?;
        required(actor, "actor")?.write(actors.add(Actor::spawn(manager, &CHARACTERS.get(character)?, &def)?));
        Ok(())
    })
}

/// With its boxes.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_destroy(manager: HsManager, actor: HsActor) -> HsStatus {
    with_game(manager, |game| {
        game.world.actors.remove(actor)?.destroy(&mut game.world.manager);
        Ok(())
    })
}

/// Every actor, in the order of their spawning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actors(
    manager: HsManager,
    actors: *mut HsActor,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_game(manager, |game| {
        // SAFETY: the caller's list has that capacity.
        unsafe { ListOut::new(actors, capacity, count) }?.fill(game.world.actors.all.keys().copied());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_state(
    manager: HsManager,
    actor: HsActor,
    state: Option<&mut MaybeUninit<HsActorState>>,
) -> HsStatus {
    with_actor(manager, actor, |actor, _| {
        let [name, clip] = give_texts([Some(actor.name()), Some(&actor.clip().name)]);
        let cell = actor.cell().map(|cell| HsCell {
            x: cell.rect.x,
            y: cell.rect.y,
            width: cell.rect.w,
            height: cell.rect.h,
            corner: (Vec2::new(cell.offset.0 as f32, cell.offset.1 as f32) - actor.character().pivot).into(),
        });
        required(state, "state")?.write(HsActorState {
            name,
            clip,
            frame: actor.frame_index() as u32,
            cell: cell.unwrap_or_default(),
            at: actor.position().into(),
            angle: actor.angle(),
            scale: actor.scale(),
            speed: actor.speed(),
            faces_left: actor.facing() == Facing::Left,
            is_enabled: actor.is_enabled(),
            is_free: actor.is_free(),
            is_stunned: actor.is_stunned(),
            is_frozen: actor.is_frozen(),
        });
        Ok(())
    })
}

/// Sets one of `HS_ACTOR_`...
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_set(manager: HsManager, actor: HsActor, property: u32, value: f32) -> HsStatus {
    with_actor(manager, actor, |actor, manager| {
        match property {
            HS_ACTOR_ANGLE => actor.set_angle(manager, value)?,
            HS_ACTOR_SCALE => actor.set_scale(manager, value)?,
            HS_ACTOR_SPEED => actor.set_speed(manager, value)?,
            HS_ACTOR_FACES_LEFT => actor.face(manager, facing(value != 0.0))?,
            HS_ACTOR_ENABLED => actor.set_enabled(manager, value != 0.0)?,
            _ => return fail(HS_BAD_VALUE, format!("{property} is no property of an actor")),
        }
        Ok(())
    })
}

/// One tick: unless it is frozen, it moves by this velocity plus its frame's, and its clip goes on.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_advance(manager: HsManager, actor: HsActor, velocity_x: f32, velocity_y: f32) -> HsStatus {
    with_actor(manager, actor, |actor, manager| Ok(actor.advance(manager, (velocity_x, velocity_y))?))
}

/// The same among solids, which stop it as they would its box named `body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_advance_and_slide(
    manager: HsManager,
    actor: HsActor,
    body: *const c_char,
    velocity_x: f32,
    velocity_y: f32,
    options: Option<&HsSlideOptions>,
    movement: Option<&mut MaybeUninit<HsMovement>>,
) -> HsStatus {
    with_actor(manager, actor, |actor, manager| {
        // SAFETY: the caller's text ends in a zero.
        let body = unsafe { text(body, "body") }?;
        let options = required(options, "options")?.read()?;
        let movement = required(movement, "movement")?;
        movement.write(actor.advance_and_slide(manager, body, (velocity_x, velocity_y), options)?.into());
        Ok(())
    })
}

/// Starts a clip from its first frame, which re-arms its attacks. It does nothing while the actor is stunned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_play(manager: HsManager, actor: HsActor, clip: *const c_char) -> HsStatus {
    // SAFETY: the caller's text ends in a zero.
    with_actor(manager, actor, |actor, manager| Ok(actor.play(manager, unsafe { text(clip, "clip") }?)?))
}

/// Moves its pivot. A sweep tests the way there.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_move(manager: HsManager, actor: HsActor, x: f32, y: f32) -> HsStatus {
    with_actor(manager, actor, |actor, manager| Ok(actor.set_position(manager, (x, y))?))
}

/// Puts its pivot somewhere else, without a sweep.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_teleport(manager: HsManager, actor: HsActor, x: f32, y: f32) -> HsStatus {
    with_actor(manager, actor, |actor, manager| Ok(actor.teleport(manager, (x, y))?))
}

/// Hitstop: it skips its next `ticks` advances.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_freeze(manager: HsManager, actor: HsActor, ticks: u32) -> HsStatus {
    with_actor(manager, actor, |actor, _| {
        actor.freeze(ticks);
        Ok(())
    })
}

/// The box that has this name in its character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_box(
    manager: HsManager,
    actor: HsActor,
    name: *const c_char,
    id: Option<&mut MaybeUninit<HsBox>>,
) -> HsStatus {
    with_actor(manager, actor, |actor, _| {
        // SAFETY: the caller's text ends in a zero.
        let name = unsafe { text(name, "name") }?;
        required(id, "id")?.write(hs_box(actor.box_id(name)?));
        Ok(())
    })
}

/// Switches one box, apart from the actor's own switch. A hurt box that is off makes it invulnerable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_enable_box(
    manager: HsManager,
    actor: HsActor,
    name: *const c_char,
    enabled: bool,
) -> HsStatus {
    with_actor(manager, actor, |actor, manager| {
        // SAFETY: the caller's text ends in a zero.
        let name = unsafe { text(name, "name") }?;
        Ok(actor.set_box_enabled(manager, name, enabled)?)
    })
}

/// One of the values of its present frame, which is `HS_NO_VALUE` if that has none of this key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_actor_data(
    manager: HsManager,
    actor: HsActor,
    key: *const c_char,
    value: Option<&mut MaybeUninit<HsValue>>,
) -> HsStatus {
    with_actor(manager, actor, |actor, _| {
        // SAFETY: the caller's text ends in a zero.
        let key = unsafe { text(key, "key") }?;
        required(value, "value")?.write(HsValue::give(actor.data().get(key)));
        Ok(())
    })
}

/// Has it play another version of its character, and go on where it is. Its boxes keep their ids unless the list of boxes has
/// changed.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_set_character(manager: HsManager, actor: HsActor, character: HsCharacter) -> HsStatus {
    with_game(manager, |game| {
        let World { manager, actors } = &mut game.world;
        actors.get(actor)?.set_character(manager, &CHARACTERS.get(character)?)?;
        actors.list_boxes_again();
        Ok(())
    })
}

/// Spawns the next projectile that its frames have sent off. After an advance, call it until it gives none.
#[unsafe(no_mangle)]
pub extern "C" fn hs_actor_next_projectile(
    manager: HsManager,
    actor: HsActor,
    projectile: Option<&mut MaybeUninit<HsProjectile>>,
) -> HsStatus {
    with_game(manager, |game| {
        let World { manager, actors } = &mut game.world;
        let projectile = required(projectile, "projectile")?.write(HsProjectile::default());
        let sender = actors.get(actor)?;
        let character = sender.character().clone();
        let new = sender.take_spawns(manager);
        let mut due = actors.projectiles.remove(&actor).unwrap_or_default();
        due.extend(new);
        let Some(next) = due.pop_front() else { return Ok(()) };
        actors.projectiles.insert(actor, due);
        let spawned = actors.add(Actor::spawn(manager, &character, &next.def)?);
        *projectile = HsProjectile { actor: spawned, lifetime: next.lifetime, pierces: next.pierces };
        Ok(())
    })
}

/// Moves the actors that have reactions apart, by the overlap of their push boxes. Call it before the pass.
#[unsafe(no_mangle)]
pub extern "C" fn hs_keep_apart(manager: HsManager) -> HsStatus {
    with_game(manager, |game| Ok(game.world.manager.keep_apart(game.world.actors.all.values_mut())?))
}

/// Gives a hit of the last pass its hitstop, stun and pushback. Call it for each hit, before the next advance.
#[unsafe(no_mangle)]
pub extern "C" fn hs_react(
    manager: HsManager,
    from: HsBox,
    to: HsBox,
    impact: Option<&mut MaybeUninit<HsImpact>>,
) -> HsStatus {
    with_game(manager, |game| {
        let World { manager, actors } = &mut game.world;
        let impact = required(impact, "impact")?;
        let pair = (box_id(from), box_id(to));
        let events = manager.events();
        let found = events.binary_search_by_key(&pair, |event| (event.from(), event.to())).map(|index| events[index]);
        let Some(hit) = found.ok().filter(|event| event.is_hit()) else {
            return fail(HS_BAD_VALUE, format!("{} did not hit {} on the last pass", pair.0, pair.1));
        };
        let felt = manager.react(hit, actors.all.values_mut())?.map(|felt| HsImpact {
            hitstop: felt.hitstop,
            stun: felt.stun,
            pushback: felt.pushback,
            is_guarded: felt.is_guarded,
            has_reacted: true,
        });
        impact.write(felt.unwrap_or_default());
        Ok(())
    })
}
