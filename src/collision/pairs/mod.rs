//! Putting the pairs of a pass in order, and telling which begin, go on and end.
//!
//! It uses nothing else of the crate, so that the benchmark can give it to the peers too.

// Each module uses only those above it.
mod key;

mod buffers;

mod radix_sort;

mod lookup;

mod merge;

mod diff;

#[cfg(test)]
mod tests;

pub use buffers::retain_unpredictably;
pub use diff::PairDiff;
pub use key::PairKey;
pub use merge::Presence;
pub use radix_sort::sum_up;
