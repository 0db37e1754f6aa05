//! Everything about a box, as a struct.

use std::ffi::c_char;

use hitscope::{BoxDef, BoxKind, Layers, Repeat};

use crate::pointers::{give_texts, optional_text};
use crate::status::{HS_BAD_VALUE, Outcome, fail};
use crate::values::{HsLayers, HsShape, HsVec2, check_unused, flag_if};

/// It neither hits nor is hit.
pub const HS_DISABLED: u32 = 1;
/// Its whole move is tested, so that it cannot skip over a thin box.
pub const HS_SWEPT: u32 = 2;
/// Its whole turn is tested too.
pub const HS_SWING: u32 = 4;
/// Its `clash` counts.
pub const HS_HAS_CLASH: u32 = 8;
/// Its `origin` counts.
pub const HS_HAS_ORIGIN: u32 = 16;

/// For `repeat`: it hits each target once, until it is re-armed.
pub const HS_ONCE: u32 = 4294967295;

/// An attack if it hits some layer, and else a hurt box.
pub const HS_KIND_BY_LAYERS: u32 = 0;
pub const HS_KIND_ATTACK: u32 = 1;
pub const HS_KIND_HURT: u32 = 2;
pub const HS_KIND_GUARD: u32 = 3;
pub const HS_KIND_PUSH: u32 = 4;
pub const HS_KIND_OTHER: u32 = 5;

/// In the order of their numbers, from 1.
const KINDS: [BoxKind; 5] = [BoxKind::Attack, BoxKind::Hurt, BoxKind::Guard, BoxKind::Push, BoxKind::Other];

/// Everything about a box but its data. Any text may be null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HsBoxDef {
    /// The layers that it is on.
    pub src: HsLayers,
    /// The layers that it hits.
    pub dst: HsLayers,
    /// It does not hit what lies behind a box on one of these layers, as seen from its origin.
    pub stopped_by: HsLayers,
    /// A number for the game, such as an entity's id.
    pub tag: u64,
    /// What explanations and the editor call it.
    pub name: *const c_char,
    /// Boxes with the same owner never hit each other.
    pub owner: *const c_char,
    /// Boxes with the same attack name count as one blow.
    pub attack: *const c_char,
    /// Boxes with the same target name count as one victim.
    pub target: *const c_char,
    pub shape: HsShape,
    pub at: HsVec2,
    pub angle: f32,
    /// Any of `HS_DISABLED`, `HS_SWEPT`, `HS_SWING`, `HS_HAS_CLASH` and `HS_HAS_ORIGIN`.
    pub flags: u32,
    /// After how many ticks its attack may hit a target again, or `HS_ONCE`. With 0 it hits on every tick, unless it has
    /// `max_targets`.
    pub repeat: u32,
    /// How many targets its attack may hit. 0 is any number.
    pub max_targets: u32,
    /// Of an attack's contacts with one target, the one with the highest priority hits.
    pub priority: i32,
    /// When two boxes that have it meet, the attack with the lower number is beaten, and in a tie both are.
    pub clash: i32,
    /// After a hit on its target, for how many ticks nothing hits that target.
    pub invulnerable_for: u32,
    /// One of `HS_KIND_`...
    pub kind: u32,
    /// Where its attack comes from, for `stopped_by`, measured from its centre.
    pub origin: HsVec2,
    pub reserved: [u32; 8],
}

impl HsBoxDef {
    pub unsafe fn read(&self) -> Outcome<BoxDef> {
        let known = HS_DISABLED | HS_SWEPT | HS_SWING | HS_HAS_CLASH | HS_HAS_ORIGIN;
        check_unused("the box", self.flags, known, &self.reserved)?;
        let has = |flag| self.flags & flag != 0;
        // SAFETY: the caller's texts end in zeros.
        let text = |pointer, what| unsafe { optional_text(pointer, what) }.map(|text| text.map(String::from));
        // SAFETY: the contract is the same.
        let mut def = BoxDef::new(unsafe { self.shape.read() }?);
        def.src = Layers::from_bits(self.src);
        def.dst = Layers::from_bits(self.dst);
        def.stopped_by = Layers::from_bits(self.stopped_by);
        def.tag = self.tag;
        def.name = text(self.name, "name")?.unwrap_or_default();
        def.owner = text(self.owner, "owner")?;
        def.attack = text(self.attack, "attack")?;
        def.target = text(self.target, "target")?;
        def.at = self.at.into();
        def.angle = self.angle;
        def.enabled = !has(HS_DISABLED);
        def.swept = has(HS_SWEPT);
        def.swing = has(HS_SWING);
        def.repeat = match self.repeat {
            0 => None,
            HS_ONCE => Some(Repeat::Once),
            ticks => Some(Repeat::Every(ticks)),
        };
        def.max_targets = Some(self.max_targets).filter(|&most| most > 0);
        def.priority = self.priority;
        def.clash = has(HS_HAS_CLASH).then_some(self.clash);
        def.invulnerable_for = self.invulnerable_for;
        def.kind = match self.kind {
            HS_KIND_BY_LAYERS => None,
            HS_KIND_ATTACK | HS_KIND_HURT | HS_KIND_GUARD | HS_KIND_PUSH | HS_KIND_OTHER => {
                Some(KINDS[self.kind as usize - 1])
            }
            kind => return fail(HS_BAD_VALUE, format!("{kind} is no kind of box")),
        };
        def.origin = has(HS_HAS_ORIGIN).then(|| self.origin.into());
        Ok(def)
    }

    pub fn give(def: &BoxDef) -> Self {
        let [name, owner, attack, target] =
            give_texts([Some(&def.name), def.owner.as_deref(), def.attack.as_deref(), def.target.as_deref()]);
        Self {
            src: def.src.bits(),
            dst: def.dst.bits(),
            stopped_by: def.stopped_by.bits(),
            tag: def.tag,
            name,
            owner,
            attack,
            target,
            shape: HsShape::give(&def.shape),
            at: def.at.into(),
            angle: def.angle,
            flags: flag_if(!def.enabled, HS_DISABLED)
                | flag_if(def.swept, HS_SWEPT)
                | flag_if(def.swing, HS_SWING)
                | flag_if(def.clash.is_some(), HS_HAS_CLASH)
                | flag_if(def.origin.is_some(), HS_HAS_ORIGIN),
            repeat: def.repeat.map_or(0, |repeat| if let Repeat::Every(ticks) = repeat { ticks } else { HS_ONCE }),
            max_targets: def.max_targets.unwrap_or(0),
            priority: def.priority,
            clash: def.clash.unwrap_or(0),
            invulnerable_for: def.invulnerable_for,
            kind: KINDS.iter().position(|&kind| Some(kind) == def.kind).map_or(0, |index| index as u32 + 1),
            origin: def.origin.unwrap_or_default().into(),
            reserved: [0; 8],
        }
    }
}
