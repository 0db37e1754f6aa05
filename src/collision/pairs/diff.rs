//! Comparing a pass's pairs with the last's.
//!
//! Most pairs go on from one pass to the next, and the last pass has those in order already. So each pair is looked up there,
//! and only the rest are sorted.
//!
//! The work is cut into short loops over a batch, since a processor overlaps more rounds of those than of one long loop.

use fearless_simd::Level;

use super::lookup::{Lookup, WINDOW};
use super::merge::{Batch, Merge, Presence};
use super::radix_sort::RadixSort;
use super::{PairKey, buffers};

/// Buffers that one comparison leaves to the next.
#[derive(Debug, Default)]
pub struct PairDiff {
    /// The vector instructions to use, if not the best that there are.
    pub(super) level: Option<Level>,
    sorter: RadixSort,
    lookup: Lookup,
    /// For each previous pair.
    presences: Vec<Presence>,
    /// The pairs that the lookup has not found, sorted.
    unseen: Vec<PairKey>,
    batch: Option<Box<Batch>>,
    /// So few pairs went on the last time that looking them up does not pay.
    skips_lookup: bool,
}

impl PairDiff {
    /// Sorts the pairs, and drops repeats and the pairs of a box with itself.
    pub fn sort(&mut self, pairs: &mut Vec<PairKey>) {
        sort(self.level.unwrap_or_else(Level::new), &mut self.sorter, pairs);
    }

    /// Does what [`sort`](Self::sort) does. It also shows `visit`, in order and in batches, each pair that is in the list or
    /// among the sorted `previous` ones.
    #[inline(always)]
    pub fn compare(
        &mut self,
        pairs: &mut Vec<PairKey>,
        previous: &[PairKey],
        mut visit: impl FnMut(&[PairKey], &[Presence]),
    ) {
        let level = self.level.unwrap_or_else(Level::new);
        buffers::fill(&mut self.presences, previous.len() + 1, Presence::Before);
        buffers::clear(&mut self.unseen, pairs.len());
        if previous.len() >= WINDOW && !self.skips_lookup {
            let presences = &mut self.presences[..];
            self.lookup.find(level, pairs, previous, |place| presences[place] = Presence::Both, &mut self.unseen);
        } else {
            self.unseen.extend_from_slice(pairs);
        }
        sort(level, &mut self.sorter, &mut self.unseen);

        let mut rest = Merge { unseen: &self.unseen, previous, presences: &self.presences };
        let batch = self.batch.get_or_insert_default();
        let mut events = 0;
        let mut kept = 0;
        pairs.push(PairKey::LAST);
        loop {
            let (merged, presences) = rest.next_batch(level, batch);
            if merged.is_empty() {
                break;
            }
            visit(merged, presences);
            events += merged.len();
            kept += keep_present(merged, presences, &mut pairs[kept..]);
        }
        pairs.truncate(kept);
        let went_on = kept + previous.len() - events;
        self.skips_lookup = 2 * went_on < kept && !previous.is_empty();
    }
}

fn sort(level: Level, sorter: &mut RadixSort, pairs: &mut Vec<PairKey>) {
    sorter.sort(level, pairs);
    let mut last = PairKey::LAST;
    pairs.retain(|&pair| (std::mem::replace(&mut last, pair) != pair) & (pair.from() != pair.to()));
}

/// Copies the pairs that are there now, and says how many those are. It needs room for one more.
#[inline(never)]
fn keep_present(pairs: &[PairKey], presences: &[Presence], kept: &mut [PairKey]) -> usize {
    let mut count = 0;
    for (&pair, &presence) in pairs.iter().zip(presences) {
        kept[count] = pair;
        count += usize::from(presence != Presence::Before);
    }
    count
}
