//! Hitscope's C ABI. `include/hitscope.h` is made from it, and has the rules that hold for every call.
//!
//! Those rules are also the safety contract of every function here: a pointer is null, or valid for what its type and any
//! count beside it say. A pointer to one value is an `Option` of a reference, so that only text and lists need `unsafe`.

// Each module uses only those above it.
mod status;

mod pointers;

mod registry;

mod values;

mod box_def;

mod manager;

mod boxes;

mod pass;

mod queries;

mod characters;

mod actors;

mod live;

/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod web;

#[cfg(test)]
mod tests;
