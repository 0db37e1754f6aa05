//! The manager, which decides every hit.

mod commands;
mod contact;
mod def;
mod draw;
mod error;
mod event;
mod explain;
mod id;
mod index;
mod layers;
mod manager;
mod parts;
mod query;
mod rules;
mod sentence;
mod slide;
mod store;
mod world;

pub use commands::Commands;
pub use contact::Contact;
pub(crate) use contact::Tested;
pub use def::{BoxDef, Data, Repeat, Value};
pub use draw::{Color, DebugPainter};
pub use error::Error;
pub use event::{Blocked, Event, Events, EventsIter, Phase};
pub use explain::{Axes, Explanation, Reason};
pub use id::{BoxId, Tick};
pub use layers::Layers;
pub(crate) use layers::join_layers;
pub use manager::CollisionManager;
pub use query::CastHit;
pub use slide::Slide;
