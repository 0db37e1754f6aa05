//! What the two benchmarks share. Their method is in `docs/performance.md`.

pub mod contender;
pub mod peers;
pub mod race;
#[path = "../../../src/collision/broad_phase/radix_sort.rs"]
mod radix_sort;
pub mod scene;
