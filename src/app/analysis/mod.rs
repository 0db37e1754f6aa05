//! From a level or a character to answers about it.

pub mod lint;

#[cfg(feature = "editor")]
pub mod frame_data;

#[cfg(feature = "editor")]
pub(crate) mod reach;

#[cfg(feature = "editor")]
mod crop;
