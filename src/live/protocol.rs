//! The messages of the live link. Each is one binary WebSocket message, in postcard's encoding.
//!
//! The order of the fields and variants here is the protocol, and `tests/stored/live` pins it. A new variant goes last, with a
//! higher [`VERSION`].

use std::hash::Hasher;

use rustc_stable_hash::StableSipHasher128;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::wire::{Point, RuleForm, ShapeForm, ValueForm};
use crate::character::Character;
use crate::collision::{BoxId, Conditions, Event, HitHistory};

pub const VERSION: u32 = 1;
pub const MAGIC: [u8; 8] = *b"hitscope";

/// How many boxes the game had created before this one.
pub type Serial = u32;

/// A game's first message. It stays as it is in every version.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    pub magic: [u8; 8],
    pub protocol: u32,
    /// The version of the game's Hitscope.
    pub library: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromGame {
    Snapshot(Snapshot),
    Pass(Pass),
    Abilities(Abilities),
    /// How many actors have been given the character that the editor sent, or why none has.
    Swapped {
        character: String,
        outcome: Result<u32, String>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromEditor {
    WantSnapshot,
    Pause(bool),
    Step,
    /// Its [name](name_of), and its RON.
    Character(String, String),
}

/// Which of the link's calls the game has made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Abilities {
    pub pauses: bool,
    pub swaps: bool,
}

/// The state that a pass left.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// The number of that pass.
    pub after: u64,
    pub layers: Vec<String>,
    /// Each with its pivot, in creation order.
    pub boxes: Vec<(BoxState, Point)>,
    pub contacts: Vec<[Serial; 2]>,
    pub attacks: Vec<HitHistory<Group>>,
    pub conditions: Conditions<Group>,
    pub frames: Vec<ActorFrame>,
}

/// What changed for one pass, and a hash of what it found.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pass {
    pub number: u64,
    /// The number of the pass that it follows. After a rollback that is not the last one sent.
    pub parent: u64,
    pub tick: u32,
    pub touching_hits: bool,
    /// Unless they are as they were.
    pub layers: Option<Vec<String>>,
    /// Those that were created, edited or destroyed, in creation order.
    pub boxes: Vec<BoxState>,
    /// From where to where their pivots went.
    pub moves: Vec<(Serial, [Point; 2])>,
    pub frozen: Vec<Serial>,
    pub rearmed: Vec<Group>,
    /// The contacts that the game's filter refused.
    pub filtered: Vec<[Serial; 2]>,
    /// Those that are not as they were.
    pub frames: Vec<ActorFrame>,
    pub events: EventsHash,
}

/// All of a box but its position and its tag.
#[derive(Debug, Serialize, Deserialize)]
pub struct BoxState {
    pub serial: Serial,
    pub name: String,
    pub shape: ShapeForm,
    pub angle: f32,
    pub src: u64,
    pub dst: u64,
    pub enabled: bool,
    pub swept: bool,
    pub is_placed: bool,
    pub is_destroyed: bool,
    pub owner: Option<String>,
    pub attack: Option<String>,
    pub target: Option<String>,
    pub rules: Vec<RuleForm>,
    pub data: Vec<(String, ValueForm)>,
    /// From its pivot to its centre.
    pub offset: Point,
    /// The first box of its actor.
    pub actor: Option<Serial>,
    /// That actor's scale, which is negative facing left, and its angle.
    pub transform: Option<[f32; 2]>,
    /// How far its offset has gone since the last pass, and by how many degrees it has turned.
    pub pose_change: Option<(Point, f32)>,
}

/// An attack or a target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Group {
    Alone(Serial),
    /// A name, which holds only within the actor that has this first box, if there is one.
    Named(Option<Serial>, String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActorFrame {
    pub first_box: Serial,
    /// Its [name](name_of).
    pub character: String,
    pub clip: String,
    pub frame: u32,
    /// As in [`BoxState`].
    pub transform: [f32; 2],
}

/// Stands for the events of one pass, alike on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventsHash {
    pub count: u32,
    hash: u64,
}

impl EventsHash {
    pub fn of(events: &[Event], serial: impl Fn(BoxId) -> Serial) -> Self {
        let mut hasher = StableSipHasher128::new();
        for event in events {
            hasher.write_u32(serial(event.from()));
            hasher.write_u32(serial(event.to()));
            hasher.write_u8(event.phase() as u8);
            hasher.write_u8(event.blocked().map_or(0, |blocked| blocked as u8 + 1));
            hasher.write_u32(event.fraction().map_or(u32::MAX, |fraction| (fraction + 0.0).to_bits()));
        }
        Self { count: events.len() as u32, hash: Hasher::finish(&hasher) }
    }
}

/// What both ends know a character by: its name, or else that of its sheet. Neither end ever opens it as a path.
pub fn name_of(character: &Character) -> &str {
    match &character.sheet {
        Some(sheet) if character.name.is_empty() => sheet.rsplit(['/', '\\']).next().unwrap_or_default(),
        _ => &character.name,
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("only running out of memory keeps a message from being encoded")
}

/// The error is a clause.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        Ok(_) => Err("a message goes on past its end".into()),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err("a message is cut short".into()),
        Err(_) => Err("a message is malformed".into()),
    }
}
