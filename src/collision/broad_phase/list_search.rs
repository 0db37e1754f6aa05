//! Searching without a grid, by testing every pair.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::entries::{Columns, Entries};
use super::entry::EntryBlock;
use super::search::{CHUNK, Search, Tests};
use crate::collision::lanes::{LANES, bits, level};
use crate::geometry::Touching;

impl Search<'_> {
    /// Among a short list.
    pub fn within_list(&mut self, list: &Entries) {
        dispatch!(level(), simd => {
            let mut tests = Tests::new(simd, self, list.all());
            let entries = tests.targets;
            for at in 1..entries.len() {
                tests.add(entries.get(at - 1), at..entries.len());
            }
            tests.finish();
        });
    }

    /// Each of a few searchers tests all targets.
    pub fn between_lists(&mut self, searchers: &Entries, targets: &Entries) {
        dispatch!(level(), simd => match self.touching {
            Touching::Hits => self.test_all(simd, searchers.all(), targets.all(), Touching::Hits),
            Touching::Misses => self.test_all(simd, searchers.all(), targets.all(), Touching::Misses),
        });
    }

    #[inline(always)]
    fn test_all<S: Simd>(&mut self, simd: S, searchers: Columns, targets: Columns, touching: Touching) {
        const BITS: usize = u32::BITS as usize;
        let mut tests = Tests::new(simd, self, targets);
        for first_searcher in (0..searchers.len()).step_by(BITS) {
            let searchers = searchers.window(first_searcher, (searchers.len() - first_searcher).min(BITS));
            for first in (0..targets.len()).step_by(CHUNK) {
                let mut words = [[0; LANES]; CHUNK / LANES];
                let mut with_any = 0;
                for (index, start) in (first..targets.len().min(first + CHUNK)).step_by(2 * LANES).enumerate() {
                    let blocks = [targets.block(simd, start), targets.block(simd, start + LANES)];
                    for (index, word) in (2 * index..).zip(searchers_met(simd, searchers, blocks, touching)) {
                        words[index] = word.to_array();
                        with_any |= (!word.simd_eq(0)).to_bitmask() << (index * LANES);
                    }
                }
                for nth in bits(with_any) {
                    for at in bits(words.as_flattened()[nth].into()) {
                        tests.note(searchers.key(at), first + nth, 1);
                    }
                }
            }
        }
        tests.finish();
    }
}

/// For each target, a bit for each searcher that it meets. Two blocks at a time share the work of reading a searcher.
#[inline(always)]
fn searchers_met<S: Simd>(
    simd: S,
    searchers: Columns,
    targets: [EntryBlock<S>; 2],
    touching: Touching,
) -> [u32x8<S>; 2] {
    let mut words = [u32x8::splat(simd, 0); 2];
    for at in (0..searchers.len()).rev() {
        let searcher = EntryBlock::splat(simd, searchers.get(at));
        for (word, block) in words.iter_mut().zip(&targets) {
            // A lane of a mask that is true is -1.
            *word = *word + *word - block.overlapping(&searcher, touching).to_vector().cast_unsigned();
        }
    }
    words
}
