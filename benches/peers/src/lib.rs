//! What the two benchmarks share. Their method is in `docs/performance.md`.

pub mod contender;
/// The library's own way to order pairs and tell their phases, which the peers get too.
#[allow(dead_code, unused_imports)]
#[path = "../../../src/collision/pairs/mod.rs"]
pub mod pairs;
pub mod peers;
pub mod race;
pub mod scene;
