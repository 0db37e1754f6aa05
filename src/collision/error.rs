//! Why the manager refused a call.

use std::fmt;

use super::BoxId;
use crate::geometry::GeometryError;
use crate::support::limits::MAX_CLIP_SPEED;
use crate::support::text::{grouped, offer};

/// Why the manager refused a call. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The box has been destroyed, or this manager has issued no such id. Ids do not know their manager: see [`BoxId`].
    NoSuchBox(BoxId),
    /// The box was created after the last pass, so there is nothing to tell about it yet.
    NotTestedYet(BoxId),
    /// A box was asked about itself.
    SameBox(BoxId),
    /// All 64 layers have names, so this one cannot be added.
    TooManyLayers(String),
    /// The manager has issued all of its 4 billion ids.
    OutOfIds,
    /// The named count is zero, and must be at least 1.
    ZeroCount(&'static str),
    /// The steepest floor of a move is this many degrees, and must be from 0 to 89.
    FloorAngle(f32),
    /// The character has no clip, box or layer of this name.
    #[non_exhaustive]
    NotInCharacter {
        /// "clip", "box" or "layer".
        what: &'static str,
        /// The name that was asked for.
        name: String,
        /// One that it has, and that is spelt nearly so.
        nearest: Option<String>,
    },
    /// The character does not pass its own validation, for this reason.
    InvalidCharacter(String),
    /// An actor's speed that is not a number from 0 to 1,000.
    SpeedOutOfRange(f32),
    /// Two slices that must have an item for each box differ in length.
    #[non_exhaustive]
    UnequalLengths {
        /// How many ids were given.
        ids: usize,
        /// How many positions.
        positions: usize,
    },
    /// A number or a shape that a box cannot have.
    Geometry(GeometryError),
    /// The pass had too many contacts to test, around this box, and gave up. Unlike a refused call, it counts as a tick:
    /// the manager's [`events`](crate::CollisionManager::events) are the exits of all earlier contacts.
    Overloaded(BoxId),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSuchBox(id) => write!(f, "{id} has been destroyed, or this manager never had it"),
            Self::NotTestedYet(id) => write!(f, "{id} was created after the last pass; call process_collide first"),
            Self::SameBox(id) => write!(f, "a box never hits itself, and {id} was given twice"),
            Self::TooManyLayers(name) => write!(f, "there is no room for layer {name:?}: 64 layers is the limit"),
            Self::OutOfIds => write!(f, "the manager has issued all of its 4 billion ids; start a new one"),
            Self::ZeroCount(what) => write!(f, "{what} is 0, but must be at least 1"),
            Self::FloorAngle(angle) => write!(f, "max_floor_angle is {angle}, but must be from 0 to 89 degrees"),
            Self::NotInCharacter { what, name, nearest } => {
                write!(f, "the character has no {what} {name:?}.{}", offer(nearest.as_deref()))
            }
            Self::InvalidCharacter(cause) => write!(f, "the character is not valid: {cause}"),
            Self::SpeedOutOfRange(speed) => {
                write!(f, "speed is {speed}, but must be a number from 0 to {}", grouped(MAX_CLIP_SPEED as usize))
            }
            Self::UnequalLengths { ids, positions } => {
                write!(f, "each id needs one position, but the lengths are {ids} for ids and {positions} for positions")
            }
            Self::Geometry(error) => error.fmt(f),
            Self::Overloaded(id) => write!(
                f,
                "the pass had too many contacts to test around {id}, and gave up; spread those boxes out, or give them layers that do not hit each other"
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<GeometryError> for Error {
    fn from(error: GeometryError) -> Self {
        Self::Geometry(error)
    }
}
