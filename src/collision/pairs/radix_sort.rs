//! Sorting pairs of small numbers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::{PairKey, buffers};

/// Fewer pairs than this are sorted by comparing them.
const FEW: usize = 48;
/// With longer digits, a pass would write to more places than the cache holds.
const MAX_DIGIT_BITS: u32 = 14;

/// Buffers that one sort leaves to the next.
#[derive(Debug, Default)]
pub(super) struct RadixSort {
    spare: Vec<PairKey>,
    starts: Vec<u32>,
}

impl RadixSort {
    /// Sorts pairs that have a number in each half, from the least significant digit up. It skips the high bits of each half
    /// that are alike in all pairs.
    #[inline(never)]
    pub fn sort(&mut self, level: Level, pairs: &mut Vec<PairKey>) {
        // The two lists change places, so both need the room.
        self.spare.reserve_exact(pairs.capacity().saturating_sub(self.spare.len()));
        if pairs.len() < FEW {
            pairs.sort_unstable();
            return;
        }
        let first = pairs[0].0;
        let differing = pairs.iter().fold(0, |bits, &pair| bits | (pair.0 ^ first));
        let max_width = MAX_DIGIT_BITS.min(pairs.len().ilog2() + 3);
        // Written in order first, it is in the cache for the writes that jump about.
        self.spare.clear();
        self.spare.resize(pairs.len(), PairKey::LAST);
        for half in [0, 32] {
            let bits = u32::BITS - ((differing >> half) as u32).leading_zeros();
            let passes = bits.div_ceil(max_width);
            for pass in 0..passes {
                let [low, high] = [pass, pass + 1].map(|pass| half + bits * pass / passes);
                buffers::fill(&mut self.starts, 1 << (high - low).max(3), 0);
                sort_by_digit(level, pairs, &mut self.spare, &mut self.starts, low, high - low);
                std::mem::swap(pairs, &mut self.spare);
            }
        }
    }
}

/// `ends` must be zeros, at least eight.
#[inline(never)]
fn sort_by_digit(level: Level, from: &[PairKey], to: &mut [PairKey], ends: &mut [u32], shift: u32, width: u32) {
    let mask = ((1 << width) - 1) & (ends.len() - 1);
    let digit = |pair: PairKey| (pair.0 >> shift) as usize & mask;
    // Where a processor makes loads wait for the addresses of earlier stores, it helps that eight go ahead at a time.
    let (eights, rest) = from.as_chunks::<8>();
    let counts = &mut ends[..=mask];
    for &eight in eights {
        for pair in eight {
            counts[digit(pair)] += 1;
        }
    }
    for &pair in rest {
        counts[digit(pair)] += 1;
    }
    sum_up(level, ends);
    let ends = &mut ends[..=mask];
    let mut place = |pair: PairKey| {
        let end = &mut ends[digit(pair)];
        *end -= 1;
        to[*end as usize] = pair;
    };
    for &pair in rest.iter().rev() {
        place(pair);
    }
    for &eight in eights.iter().rev() {
        for nth in (0..8).rev() {
            place(eight[nth]);
        }
    }
}

/// Replaces each number with the sum of all up to it. There must be one number, or a multiple of eight.
pub fn sum_up(level: Level, numbers: &mut [u32]) {
    dispatch!(level, simd => {
        let mut before = u32x8::splat(simd, 0);
        for block in numbers.as_chunks_mut::<8>().0 {
            let mut sums = u32x8::load_array(simd, *block);
            sums += sums.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            (before + sums).store_array(block);
            before += sums[7];
        }
    });
}
