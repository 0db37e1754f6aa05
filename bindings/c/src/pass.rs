//! Running a pass, and asking what it found.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use hitscope::{Blocked, CollisionManager, Color, Event, Phase, Vec2};

use crate::manager::{FilterCall, HsFilter, with_manager};
use crate::pointers::{ListOut, give_text, required};
use crate::status::HsStatus;
use crate::values::{HsBox, HsManager, HsVec2, box_id, hs_box};

pub const HS_ENTER: u8 = 0;
pub const HS_STAY: u8 = 1;
pub const HS_EXIT: u8 = 2;

pub const HS_NOT_BLOCKED: u8 = 0;
/// Another contact of the same attack and target came first.
pub const HS_OUTRANKED: u8 = 1;
pub const HS_ALREADY_HIT: u8 = 2;
pub const HS_COOLDOWN: u8 = 3;
/// The attack has hit as many targets as it may.
pub const HS_SPENT: u8 = 4;
pub const HS_FILTERED: u8 = 5;
pub const HS_OBSTRUCTED: u8 = 6;
pub const HS_CLASHED: u8 = 7;
pub const HS_INVULNERABLE: u8 = 8;

/// A contact of this tick, or one of the last tick that has ended.
#[repr(C)]
pub struct HsEvent {
    /// The attacker.
    pub from: HsBox,
    /// The receiver.
    pub to: HsBox,
    /// The moment of the tick at which the two began to meet, from 0 to 1. It is 1 unless `is_swept`.
    pub fraction: f32,
    /// `HS_ENTER`, `HS_STAY` or `HS_EXIT`.
    pub phase: u8,
    /// `HS_NOT_BLOCKED`, or the rule that kept it from being a hit. Later versions may have further rules.
    pub blocked: u8,
    /// It is a contact that the hit rules let through.
    pub is_hit: bool,
    pub is_swept: bool,
}

impl From<&Event> for HsEvent {
    #[inline]
    fn from(event: &Event) -> Self {
        Self {
            from: hs_box(event.from()),
            to: hs_box(event.to()),
            fraction: event.fraction().unwrap_or(1.0),
            phase: match event.phase() {
                Phase::Enter => HS_ENTER,
                Phase::Stay => HS_STAY,
                Phase::Exit => HS_EXIT,
            },
            blocked: event.blocked().map_or(HS_NOT_BLOCKED, rule),
            is_hit: event.is_hit(),
            is_swept: event.fraction().is_some(),
        }
    }
}

fn rule(blocked: Blocked) -> u8 {
    match blocked {
        Blocked::Outranked => HS_OUTRANKED,
        Blocked::AlreadyHit => HS_ALREADY_HIT,
        Blocked::Cooldown => HS_COOLDOWN,
        Blocked::Spent => HS_SPENT,
        Blocked::Filtered => HS_FILTERED,
        Blocked::Obstructed => HS_OBSTRUCTED,
        Blocked::Clashed => HS_CLASHED,
        Blocked::Invulnerable => HS_INVULNERABLE,
        _ => u8::MAX,
    }
}

/// Where two boxes met.
#[repr(C)]
#[derive(Default)]
pub struct HsContact {
    /// The place for a spark.
    pub point: HsVec2,
    /// The unit direction from the attacker into the receiver.
    pub normal: HsVec2,
    /// Moving the receiver this far along `normal` leaves them touching.
    pub depth: f32,
    /// If not, the rest is zeros.
    pub is_contact: bool,
}

/// A piece of a box's outline.
#[repr(C)]
pub struct HsLine {
    pub from: HsVec2,
    pub to: HsVec2,
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

/// Runs one tick: finds the contacts, and applies the hit rules. `filter` may be null, and is handed `context`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_collide(manager: HsManager, filter: HsFilter, context: *mut c_void) -> HsStatus {
    with_manager(manager, |manager| {
        if filter.is_some() {
            manager.set_filter(call_filter)
        } else {
            manager.clear_filter()
        }
        manager.try_process_collide_with(&mut FilterCall { filter, context })?;
        Ok(())
    })
}

fn call_filter(call: &FilterCall, contact: Event, manager: &CollisionManager<FilterCall>) -> bool {
    let [from_tag, to_tag] = [contact.from(), contact.to()].map(|id| manager.tag(id).unwrap_or_default());
    // SAFETY: the caller of `hs_collide` has given a function of this type, and the context that it expects.
    call.filter.is_none_or(|filter| unsafe {
        filter(call.context, hs_box(contact.from()), hs_box(contact.to()), from_tag, to_tag)
    })
}

/// The events of the last pass, ordered by attacker and then receiver, each in creation order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_events(
    manager: HsManager,
    events: *mut HsEvent,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's list has that capacity.
        unsafe { ListOut::new(events, capacity, count) }?.fill(manager.events().iter().map(HsEvent::from));
        Ok(())
    })
}

/// The point, normal and depth of the contact of `from` with `to` on the last pass.
#[unsafe(no_mangle)]
pub extern "C" fn hs_contact(
    manager: HsManager,
    from: HsBox,
    to: HsBox,
    contact: Option<&mut MaybeUninit<HsContact>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        let found = manager.contact(box_id(from), box_id(to))?.map(|found| HsContact {
            point: found.point.into(),
            normal: found.normal.into(),
            depth: found.depth,
            is_contact: true,
        });
        required(contact, "contact")?.write(found.unwrap_or_default());
        Ok(())
    })
}

/// Why `from` did or did not hit `to` on the last pass, in plain words.
#[unsafe(no_mangle)]
pub extern "C" fn hs_explain(
    manager: HsManager,
    from: HsBox,
    to: HsBox,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        required(text, "text")?.write(give_text(&manager.explain(box_id(from), box_id(to))?.to_string()));
        Ok(())
    })
}

/// The outline of every box where it is now: light red if it is enabled, and grey if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_wireframes(
    manager: HsManager,
    lines: *mut HsLine,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the caller's list has that capacity.
        let lines = unsafe { ListOut::new(lines, capacity, count) }?;
        let mut all = Vec::new();
        manager.debug_render(&mut |from: Vec2, to: Vec2, color: Color| {
            all.push(HsLine { from: from.into(), to: to.into(), red: color.r, green: color.g, blue: color.b });
        });
        lines.fill(all.into_iter());
        Ok(())
    })
}
