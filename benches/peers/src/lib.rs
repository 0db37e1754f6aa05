//! What the two benchmarks share. Their method is in `docs/performance.md`.

pub mod contender;
pub mod peers;
pub mod race;
pub mod scene;
