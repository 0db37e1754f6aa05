//! The manager, which decides every hit. `pass` gives the overview of one tick.

// Each module uses only those above it.

// Values.
mod id;

mod error;

mod layers;

mod data;
mod kind;

mod rule_fields;

mod def;

mod pose;

mod event;

mod reason;

// The manager's state, and the stages of a pass.
mod lists;

mod lanes;

mod pairs;

mod form;

mod body;

mod contact;

mod block;

mod store;

mod broad_phase;

mod hit_memory;

mod decisions;

mod hit_candidate;

mod rule_users;

mod rules;

mod narrow_phase;

mod delta;

mod journal;

#[cfg(feature = "live")]
mod feed;

mod world;

mod sight;

mod screening;

mod pass;

// The manager, and one file for each further thing that it does.
mod manager;

mod parts;

mod resume;

#[cfg(feature = "cli")]
mod mirroring;

mod kin;

mod blow;

mod recorder;

mod hash;

mod draw;

mod query_filter;

mod query;

mod cast;

mod slide;

mod movement;

mod manifold;

mod explain;

mod sentence;

mod bvh;

#[cfg(feature = "editor")]
mod inspecting;

#[cfg(any(test, feature = "cli"))]
mod tunnels;

pub(crate) use broad_phase::MAX_CONTACTS;
pub(crate) use bvh::{Bvh, BvhVolume};
pub use cast::CastHit;
pub(crate) use contact::{Move, TestedBox};
pub use data::{Data, Value};
pub(crate) use data::{data_bytes, shared_data};
pub use def::BoxDef;
pub(crate) use delta::BoxState;
#[cfg(feature = "live")]
pub(crate) use delta::TickDelta;
pub use draw::{Color, DebugPainter};
pub use error::Error;
pub use event::{Blocked, Event, Events, EventsIter, Phase};
pub use explain::Explanation;
#[cfg(feature = "live")]
pub(crate) use feed::{ActorFrame, PassQueue, PassReader, QueuedPass, StateAfterPass};
pub(crate) use hit_memory::{Conditions, GroupId, HitHistory};
pub use id::{BoxId, Tick};
#[cfg(feature = "editor")]
pub(crate) use inspecting::SightTest;
pub(crate) use journal::JournalReader;
pub use kind::BoxKind;
pub use layers::Layers;
pub(crate) use layers::join_layers;
pub use manager::{CollisionManager, Commands};
pub use manifold::Contact;
#[cfg(feature = "cli")]
pub(crate) use mirroring::MirroredBox;
pub use movement::{Movement, SlideOptions};
pub(crate) use pose::{ActorTransform, Pose, PoseChange};
pub use query_filter::QueryFilter;
pub use reason::{Axes, Reason};
pub use rule_fields::Repeat;
pub(crate) use rule_fields::{FieldValue, with_rule_fields};
pub use slide::Slide;
