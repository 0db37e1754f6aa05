//! Characters: named boxes, clips that place them frame by frame, and the actors that play those on a manager.

// Each module uses only those above it.
mod origin;

mod clip;

mod reactions;

mod def;

mod validate;

mod actor_def;

mod prepared;

mod playhead;

mod projectile;

mod stun;

mod actor;

mod movement;

mod fighting;

#[cfg(feature = "cli")]
pub(crate) use actor::Activity;
pub use actor::Actor;
pub(crate) use actor_def::Stance;
pub use actor_def::{ActorDef, Facing};
pub use clip::{Cell, Clip, End, Frame, FrameBox, FrameSpawn};
pub use def::{Character, CharacterBox};
pub(crate) use origin::Origin;
pub(crate) use playhead::check_speed;
pub use projectile::Projectile;
#[cfg(feature = "cli")]
pub(crate) use reactions::{BLOCKSTUN, HITSTOP, HITSTUN, PUSHBACK};
pub(crate) use reactions::{DAMAGE, check_fight_data};
pub use reactions::{Impact, Reactions};
