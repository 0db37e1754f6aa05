//! Ids, points, shapes and the values of data.

use std::cell::RefCell;
use std::ffi::c_char;
use std::ptr;

use hitscope::{BoxId, Shape, Value, Vec2};

use crate::pointers::{give_text, list, text};
use crate::status::{HS_BAD_VALUE, Outcome, fail};

/// Holds the boxes and the actors of a game.
pub type HsManager = u32;
/// A box of one manager and of its copies. Ids sort in creation order, and the low 32 bits are a small number that no other
/// box has, until the pass after the one that reports its exits.
pub type HsBox = u64;
/// An actor of one manager and of its copies.
pub type HsActor = u32;
/// A character, which any manager may use.
pub type HsCharacter = u32;
/// A set of up to 64 layers, a bit for each.
pub type HsLayers = u64;

pub fn box_id(id: HsBox) -> BoxId {
    BoxId::from_bits(id.wrapping_sub(1))
}

pub fn hs_box(id: BoxId) -> HsBox {
    id.bits() + 1
}

pub fn flag_if(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

/// What is not known now may mean something in a later version.
pub fn check_unused(what: &str, flags: u32, known: u32, reserved: &[u32]) -> Outcome {
    if flags & !known != 0 {
        return fail(HS_BAD_VALUE, format!("{what} has flags that are not known: {:#x}", flags & !known));
    }
    if reserved.iter().any(|&word| word != 0) {
        return fail(
            HS_BAD_VALUE,
            format!("{what} has a reserved field that is not zero; start from a struct of zeros"),
        );
    }
    Ok(())
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HsVec2 {
    pub x: f32,
    pub y: f32,
}

impl From<HsVec2> for Vec2 {
    #[inline]
    fn from(HsVec2 { x, y }: HsVec2) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for HsVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

pub const HS_RECT: u32 = 0;
pub const HS_CIRCLE: u32 = 1;
pub const HS_CAPSULE: u32 = 2;
pub const HS_POLYGON: u32 = 3;

/// A shape uses only the fields of its kind. Zeros are a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HsShape {
    /// `HS_RECT`, `HS_CIRCLE`, `HS_CAPSULE` or `HS_POLYGON`.
    pub kind: u32,
    /// Of a rectangle.
    pub width: f32,
    pub height: f32,
    /// Of a circle or a capsule.
    pub radius: f32,
    /// Of the horizontal segment in the middle of a capsule.
    pub length: f32,
    /// From 3 to 32.
    pub corner_count: u32,
    /// Of a convex polygon.
    pub corners: *const HsVec2,
}

thread_local! {
    static CORNERS: RefCell<Vec<HsVec2>> = const { RefCell::new(Vec::new()) };
}

impl HsShape {
    pub unsafe fn read(&self) -> Outcome<Shape> {
        Ok(match self.kind {
            HS_RECT => Shape::Rect(self.width, self.height),
            HS_CIRCLE => Shape::Circle(self.radius),
            HS_CAPSULE => Shape::Capsule(self.length, self.radius),
            // SAFETY: the caller's polygon has so many corners.
            HS_POLYGON => Shape::polygon(unsafe { list(self.corners, self.corner_count, "corners") }?.iter().copied()),
            kind => return fail(HS_BAD_VALUE, format!("{kind} is no kind of shape")),
        })
    }

    /// A polygon's corners last until this is next called on the thread.
    pub fn give(shape: &Shape) -> Self {
        let point = Self {
            kind: HS_RECT,
            width: 0.0,
            height: 0.0,
            radius: 0.0,
            length: 0.0,
            corner_count: 0,
            corners: ptr::null(),
        };
        match *shape {
            Shape::Circle(radius) => Self { kind: HS_CIRCLE, radius, ..point },
            Shape::Capsule(length, radius) => Self { kind: HS_CAPSULE, length, radius, ..point },
            Shape::Polygon(ref corners) => CORNERS.with_borrow_mut(|kept| {
                *kept = corners.iter().map(|&corner| corner.into()).collect();
                Self { kind: HS_POLYGON, corner_count: kept.len() as u32, corners: kept.as_ptr(), ..point }
            }),
            _ => Self { width: shape.size().x, height: shape.size().y, ..point },
        }
    }
}

pub const HS_NO_VALUE: u32 = 0;
pub const HS_BOOL: u32 = 1;
pub const HS_INT: u32 = 2;
pub const HS_FLOAT: u32 = 3;
pub const HS_TEXT: u32 = 4;

/// A value that a box or a frame carries for the game, such as its damage.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HsValue {
    /// Of `HS_INT`. For `HS_BOOL` it is 0 or 1.
    pub whole: i64,
    /// Of `HS_FLOAT`. A call also gives it for `HS_INT`, since a designer may type 2 for 2.0.
    pub number: f64,
    /// Of `HS_TEXT`.
    pub text: *const c_char,
    /// `HS_NO_VALUE`, `HS_BOOL`, `HS_INT`, `HS_FLOAT` or `HS_TEXT`.
    pub kind: u32,
}

impl HsValue {
    pub unsafe fn read(&self) -> Outcome<Option<Value>> {
        Ok(Some(match self.kind {
            HS_NO_VALUE => return Ok(None),
            HS_BOOL => Value::Bool(self.whole != 0),
            HS_INT => Value::Int(self.whole),
            HS_FLOAT => Value::Float(self.number),
            // SAFETY: the caller's text ends in a zero.
            HS_TEXT => unsafe { text(self.text, "the value's text") }?.into(),
            kind => return fail(HS_BAD_VALUE, format!("{kind} is no kind of value")),
        }))
    }

    pub fn give(value: Option<&Value>) -> Self {
        let none = Self { whole: 0, number: 0.0, text: ptr::null(), kind: HS_NO_VALUE };
        match value {
            Some(&Value::Bool(flag)) => Self { kind: HS_BOOL, whole: flag.into(), ..none },
            Some(&Value::Int(whole)) => Self { kind: HS_INT, whole, number: whole as f64, ..none },
            Some(&Value::Float(number)) => Self { kind: HS_FLOAT, number, ..none },
            Some(Value::Text(text)) => Self { kind: HS_TEXT, text: give_text(text), ..none },
            _ => none,
        }
    }
}
