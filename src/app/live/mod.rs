//! The editor's end of the live link: listening for a game, keeping what it sends, and repeating that on a manager.

// Each module uses only those above it.
mod checks;

mod mirror;

mod capture;

mod names;

mod assembler;

mod session;

mod listener;

#[cfg(test)]
pub mod tests;

pub use listener::Listener;
pub use session::Session;
#[cfg(feature = "editor")]
pub use {
    capture::Capture,
    mirror::{Mirror, definition},
    session::{Game, Problem},
};
