//! What every search for entries that overlap has in common.
//!
//! Whether two entries do is close to a toss-up, so no branch asks. Tests leave bits, which are read many at a time.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::entries::Columns;
use super::entry::{Entry, EntryBlock, Key};
use crate::collision::lanes::{LANES, Lanes, level};
use crate::geometry::Touching;

/// The results of so many tests of a block are read together.
pub(super) const BATCH: usize = 256;
/// So many entries are taken together, with a bit of one word for each.
pub(super) const CHUNK: usize = 64;

/// Takes the pairs that a search finds.
pub(super) trait PairSink {
    /// Takes pairs of slots, with the searcher's first.
    fn take(&mut self, found: &mut [(u32, u32)]);

    /// The search may stop.
    fn is_full(&self) -> bool;
}

#[derive(Debug)]
pub(super) struct SearchScratch {
    /// For each test, the lanes that met.
    pub meetings: [Lanes; BATCH],
    /// For each test, the searcher's key, and where the block of targets starts.
    origins: [(u32, u32); BATCH],
    /// The indices of the bits that are set in `meetings`.
    set_bits: [u16; BATCH * LANES + LANES],
    found: [(u32, u32); BATCH * LANES],
}

impl Default for SearchScratch {
    fn default() -> Self {
        Self { meetings: [0; _], origins: [(0, 0); _], set_bits: [0; _], found: [(0, 0); _] }
    }
}

/// A search finds, maybe more than once, every pair that overlaps. An entry may even be paired with its own box.
pub(super) struct Search<'a> {
    pub touching: Touching,
    pub scratch: &'a mut SearchScratch,
    pub sink: &'a mut dyn PairSink,
}

/// Tests of single searchers against ranges of one list.
pub(super) struct Tests<'a, S> {
    pub simd: S,
    scratch: &'a mut SearchScratch,
    sink: &'a mut dyn PairSink,
    pub targets: Columns<'a>,
    touching: Touching,
    count: usize,
    pub is_full: bool,
}

impl<'a, S: Simd> Tests<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, search: &'a mut Search, targets: Columns<'a>) -> Self {
        Self {
            simd,
            touching: search.touching,
            scratch: search.scratch,
            sink: search.sink,
            targets,
            count: 0,
            is_full: false,
        }
    }

    /// It tests whole blocks, and at least one, which is cheaper than a mispredicted branch.
    #[inline(always)]
    pub fn add(&mut self, searcher: Entry, Range { mut start, end }: Range<usize>) {
        loop {
            let block = self.targets.block(self.simd, start);
            self.note(searcher.key, start, EntryBlock::splat(self.simd, searcher).meeting(&block, self.touching));
            start += LANES;
            if start >= end {
                break;
            }
        }
    }

    /// Notes that the searcher has met these lanes of the block from `start`.
    #[inline(always)]
    pub fn note(&mut self, searcher: Key, start: usize, lanes: Lanes) {
        self.scratch.meetings[self.count % BATCH] = lanes;
        self.scratch.origins[self.count % BATCH] = (searcher.0, start as u32);
        self.count += 1;
        if self.count == BATCH {
            self.is_full = self.scratch.flush(BATCH, self.targets.keys(), self.sink);
            self.count = 0;
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        if self.count > 0 {
            self.scratch.flush(self.count, self.targets.keys(), self.sink);
        }
    }
}

impl SearchScratch {
    /// Hands over what the first `count` tests have found, and says whether the sink is full.
    #[inline(never)]
    fn flush(&mut self, count: usize, targets: &[u32], sink: &mut dyn PairSink) -> bool {
        self.meetings[count..count.next_multiple_of(LANES)].fill(0);
        dispatch!(level(), _simd => sink.take(self.read(count, move |origins, bit| {
            let (key, start) = origins[bit / LANES % BATCH];
            (Key(key).slot(), Key(targets[start as usize + bit % LANES]).slot())
        })));
        sink.is_full()
    }

    /// The pair for each bit that is set in the first `count` meetings, or up to the end of their word.
    #[inline(always)]
    pub fn read(
        &mut self,
        count: usize,
        pair: impl Fn(&[(u32, u32); BATCH], usize) -> (u32, u32),
    ) -> &mut [(u32, u32)] {
        let mut total = 0;
        for (index, &word) in self.meetings.as_chunks::<8>().0[..count.div_ceil(8)].iter().enumerate() {
            let mut word = u64::from_le_bytes(word);
            let mut next = total;
            total += word.count_ones() as usize;
            // Eight at a time, whether or not there are so many, since their number is hard to predict.
            loop {
                for set_bit in &mut self.set_bits[next..next + 8] {
                    *set_bit = (64 * index) as u16 + word.trailing_zeros() as u16;
                    word &= word.wrapping_sub(1);
                }
                next += 8;
                if next >= total {
                    break;
                }
            }
        }
        for (found, &bit) in self.found[..total].iter_mut().zip(&self.set_bits) {
            *found = pair(&self.origins, bit.into());
        }
        &mut self.found[..total]
    }
}
