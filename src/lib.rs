//! Hit detection for 2D games, which can tell you why a hit did not land.
//!
//! A [`CollisionManager`] holds boxes. Each box **is on** some layers (`src`) and **hits** some layers (`dst`). Once a
//! tick, [`process_collide`](CollisionManager::process_collide) reports who hit whom, and
//! [`explain`](CollisionManager::explain) tells why any other pair did not.
//!
//! ```
//! use hitscope::{BoxDef, CollisionManager, Phase};
//!
//! let mut manager = CollisionManager::new();
//! let enemy = manager.layer("enemy")?;
//! let sword = manager.create_box(BoxDef::rect(30.0, 12.0).named("sword").dst(enemy))?;
//! let slime = manager.create_box(BoxDef::circle(8.0).named("slime").at(24.0, 0.0).src(enemy))?;
//!
//! assert!(manager.process_collide().is_empty());
//! assert!(manager.explain(sword, slime)?.to_string().contains("sword is 1 px from slime"));
//!
//! manager.set_position(sword, (1.0, 0.0))?;
//! let events = manager.process_collide();
//! assert_eq!((events[0].to(), events[0].phase()), (slime, Phase::Enter));
//! # Ok::<(), hitscope::Error>(())
//! ```
//!
//! Units are pixels, x runs right and y down, and angles are degrees clockwise. A box's position is its centre.
//!
//! A [`Character`] places boxes frame by frame, and an [`Actor`] plays one. A [`Level`] holds boxes and actors with scripts.
//! A [`Replay`] runs one on the same manager.
//!
//! A game depends on this crate with `default-features = false`. The feature `live` adds `LiveLink`, which shows the
//! running game in the editor. The features `cli` and `editor` build the program.

// Each module uses only those above it.
mod support;

mod geometry;

mod collision;

mod layer;

mod validate;

mod character;

mod level;

mod format;

mod replay;

#[cfg(feature = "live")]
mod live;

/// The `hitscope` program. It is no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod app;

pub use character::{
    Actor, ActorDef, Cell, Character, CharacterBox, Clip, End, Facing, Frame, FrameBox, FrameSpawn, Impact, Projectile,
    Reactions,
};
pub use collision::{
    Axes, Blocked, BoxDef, BoxId, BoxKind, CastHit, CollisionManager, Color, Commands, Contact, Data, DebugPainter,
    Error, Event, Events, EventsIter, Explanation, Layers, Movement, Phase, QueryFilter, Reason, Repeat, Slide,
    SlideOptions, Tick, Value,
};
pub use format::FileError;
pub use geometry::{Bounds, GeometryError, MAX_COORDINATE, PixelRect, Placed, Shape, Vec2};
pub use layer::Layer;
pub use level::{
    Action, Backdrop, Easing, Expectation, Hits, Level, LevelActor, LevelBox, Role, Settings, Start, Walker,
};
#[cfg(feature = "live")]
pub use live::{LiveEndpoint, LiveLink};
pub use replay::{Replay, TestError, test_level};
pub use validate::InvalidData;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/library.md"), include_str!("../docs/recipes.md"), include_str!("../docs/movement.md"))]
struct Manual;
