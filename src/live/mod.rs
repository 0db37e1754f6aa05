//! The game's end of the live link, and the protocol that both ends speak. docs/live.md describes that.
//!
//! A pass only puts what changed into a queue. Encoding and sending are done on another thread, or in a browser when the
//! game asks for its messages.

// Each module uses only those above it.
pub(crate) mod wire;

pub(crate) mod protocol;

mod encoder;

mod controls;

mod endpoint;

#[cfg(not(target_family = "wasm"))]
pub(crate) mod socket;

#[cfg(not(target_family = "wasm"))]
mod client;

mod link;

pub use endpoint::LiveEndpoint;
pub use link::LiveLink;
