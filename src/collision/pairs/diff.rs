//! Comparing a pass's pairs with the last's.
//!
//! Most pairs go on from one pass to the next, and the last pass has those in order already. So each pair is looked up there,
//! and only the rest are sorted.
//!
//! The work is cut into short loops over a batch, since a processor overlaps more rounds of those than of one long loop.

use super::lookup::Lookup;
use super::radix_sort::RadixSort;
use super::{PairKey, buffers};

const BATCH: usize = 256;
/// With fewer previous pairs than this, sorting all is as quick as looking them up.
const FEW: usize = 32;

/// When a pair is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Now,
    Both,
    Before,
}

/// Buffers that one comparison leaves to the next.
#[derive(Debug, Default)]
pub struct PairDiff {
    sorter: RadixSort,
    lookup: Lookup,
    /// For each previous pair.
    presences: Vec<Presence>,
    /// The pairs that the lookup has not found, sorted.
    unseen: Vec<PairKey>,
    /// So few pairs went on the last time that looking them up does not pay.
    is_restless: bool,
}

impl PairDiff {
    /// Sorts the pairs, and drops repeats and the pairs of a box with itself.
    pub fn sort(&mut self, pairs: &mut Vec<PairKey>) {
        sort(&mut self.sorter, pairs);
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
        buffers::fill(&mut self.presences, previous.len() + 1, Presence::Before);
        buffers::clear(&mut self.unseen, pairs.len());
        let looks_up = previous.len() >= FEW && !self.is_restless && Lookup::suits(previous);
        if looks_up {
            let presences = &mut self.presences[..];
            self.lookup.find(pairs, previous, |place| presences[place] = Presence::Both, &mut self.unseen);
        } else {
            self.unseen.extend_from_slice(pairs);
        }
        sort(&mut self.sorter, &mut self.unseen);

        let mut rest = Merge { unseen: &self.unseen, previous, presences: &self.presences };
        let mut batch = Batch { pairs: [PairKey::LAST; BATCH], presences: [Presence::Now; BATCH] };
        let mut events = 0;
        let mut kept = 0;
        pairs.push(PairKey::LAST);
        loop {
            let (merged, presences) = rest.next_batch(&mut batch, looks_up);
            if merged.is_empty() {
                break;
            }
            visit(merged, presences);
            events += merged.len();
            kept += keep_present(merged, presences, &mut pairs[kept..]);
        }
        pairs.truncate(kept);
        let went_on = kept + previous.len() - events;
        self.is_restless = 2 * went_on < kept && !previous.is_empty();
    }
}

fn sort(sorter: &mut RadixSort, pairs: &mut Vec<PairKey>) {
    sorter.sort(pairs);
    let mut last = PairKey::LAST;
    pairs.retain(|&pair| (std::mem::replace(&mut last, pair) != pair) & (pair.from() != pair.to()));
}

struct Batch {
    pairs: [PairKey; BATCH],
    presences: [Presence; BATCH],
}

/// What is left of two sorted lists.
struct Merge<'a> {
    unseen: &'a [PairKey],
    previous: &'a [PairKey],
    /// One for each previous pair.
    presences: &'a [Presence],
}

impl<'a> Merge<'a> {
    /// It is empty at the end. If `few_are_unseen`, a branch that expects a previous pair is quicker than none.
    #[inline(never)]
    fn next_batch<'b>(&mut self, batch: &'b mut Batch, few_are_unseen: bool) -> (&'b [PairKey], &'b [Presence])
    where
        'a: 'b,
    {
        let Self { unseen, previous, presences } = *self;
        if unseen.is_empty() {
            self.previous = &[];
            return (previous, &presences[..previous.len()]);
        }
        if previous.is_empty() {
            let count = unseen.len().min(BATCH);
            self.unseen = &unseen[count..];
            return (&unseen[..count], &[Presence::Now; BATCH][..count]);
        }
        let count = previous.len().min(BATCH);
        let olds = &previous[..count];
        let old_presences = &presences[..count];
        let mut olds_read = 0;
        let mut unseen_read = 0;
        let mut written = 0;
        if few_are_unseen {
            let mut new = unseen[0];
            while written < count {
                let old = olds[olds_read];
                if old < new {
                    batch.pairs[written] = old;
                    batch.presences[written] = old_presences[olds_read];
                    olds_read += 1;
                } else {
                    batch.pairs[written] = new;
                    batch.presences[written] = if old == new { Presence::Both } else { Presence::Now };
                    olds_read += usize::from(old == new);
                    unseen_read += 1;
                    new = unseen.get(unseen_read).copied().unwrap_or(PairKey::LAST);
                }
                written += 1;
            }
        } else {
            while written < count.min(unseen.len()) {
                let old = olds[olds_read];
                let new = unseen[unseen_read];
                batch.pairs[written] = old.min(new);
                batch.presences[written] =
                    [Presence::Now, Presence::Both, Presence::Before][usize::from(old <= new) + usize::from(old < new)];
                olds_read += usize::from(old <= new);
                unseen_read += usize::from(new <= old);
                written += 1;
            }
        }
        *self = Self {
            unseen: &unseen[unseen_read..],
            previous: &previous[olds_read..],
            presences: &presences[olds_read..],
        };
        (&batch.pairs[..written], &batch.presences[..written])
    }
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
