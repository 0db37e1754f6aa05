//! The library, through its public API alone.

#![allow(clippy::unwrap_used)]

mod aim_and_speed;
mod api;
mod architecture;
mod attacks;
mod characters;
mod clip_data;
mod conditions;
mod determinism;
mod expectations;
mod explain;
mod fights;
mod files;
mod hit_rules;
mod layers;
#[cfg(feature = "cli")]
mod live;
mod manager;
mod model;
mod motion;
mod movement;
mod oracle;
mod peers;
mod queries;
mod random;
mod recording;
mod repeated_decisions;
mod ricochets;
mod slices;
mod slide;
mod swapping;
mod swings;
mod tiles;
