//! Pairs of boxes as single integers, and sorted lists of those.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::columns::bits;
use crate::collision::lists::prefetch;
use crate::geometry::{Bounds, Touching};

/// An attacker's rank and a receiver's. Keys sort as their events do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::collision) struct PairKey(u64);

impl PairKey {
    /// Sorts after the key of every real pair.
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(from: u32, to: u32) -> Self {
        Self(u64::from(from) << 32 | u64::from(to))
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Sorts pairs whose ranks are below `ranks`, and drops repeats. What `spare` holds is lost.
///
/// It is a least-significant-digit radix sort, over only as many bits as the ranks have.
#[inline(never)]
pub(super) fn sort(pairs: &mut Vec<PairKey>, spare: &mut Vec<PairKey>, ranks: usize) {
    const MAX_DIGIT_BITS: u32 = 11;
    if pairs.len() < 256 {
        pairs.sort_unstable();
        pairs.dedup();
        return;
    }
    let rank_bits = ranks.next_power_of_two().ilog2().max(1);
    let passes = (2 * rank_bits).div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2() - 1));
    let width = (2 * rank_bits).div_ceil(passes);
    spare.resize(pairs.len(), PairKey::LAST);
    let mut from = &mut pairs[..];
    let mut to = &mut spare[..];
    for pass in 0..passes {
        let digit = |pair: PairKey| {
            let packed = pair.0 >> 32 << rank_bits | pair.0 & 0xFFFF_FFFF;
            // The second mask changes nothing, but lets the compiler drop the bounds checks.
            (packed >> (pass * width)) as usize & ((1 << width) - 1) & ((1 << MAX_DIGIT_BITS) - 1)
        };
        let mut starts = [0_u32; 1 << MAX_DIGIT_BITS];
        // Loads wait for the addresses of earlier stores, so eight go ahead at a time.
        let (eights, rest) = from.as_chunks::<8>();
        for &eight in eights {
            for pair in eight {
                starts[digit(pair)] += 1;
            }
        }
        for &pair in rest {
            starts[digit(pair)] += 1;
        }
        let mut total = 0;
        for start in &mut starts[..1 << width] {
            let count = *start;
            *start = total;
            total += count;
        }
        let mut place = |pair: PairKey| {
            let start = &mut starts[digit(pair)];
            *start += 1;
            *start as usize - 1
        };
        for &eight in eights {
            let mut places = [0; 8];
            for nth in 0..8 {
                places[nth] = place(eight[nth]);
            }
            for nth in 0..8 {
                to[places[nth]] = eight[nth];
            }
        }
        for &pair in rest {
            to[place(pair)] = pair;
        }
        std::mem::swap(&mut from, &mut to);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
    pairs.dedup();
}

/// Appends to `found` the pairs whose AABBs overlap. The AABBs are indexed by rank.
pub(super) fn overlapping(pairs: &[PairKey], aabbs: &[Bounds], touching: Touching, found: &mut Vec<PairKey>) {
    prefetch(aabbs, pairs.len());
    dispatch!(Level::new(), simd => match touching {
        Touching::Hits => overlapping_with::<_, true>(simd, pairs, aabbs, found),
        Touching::Misses => overlapping_with::<_, false>(simd, pairs, aabbs, found),
    });
}

#[inline(always)]
fn overlapping_with<S: Simd, const TOUCHING: bool>(
    simd: S,
    pairs: &[PairKey],
    aabbs: &[Bounds],
    found: &mut Vec<PairKey>,
) {
    let mut receivers = [Bounds::NOWHERE; 64];
    for batch in pairs.chunks(64) {
        // The receivers are all over memory. A loop that only fetches them can wait for many at once.
        for (receiver, pair) in receivers.iter_mut().zip(batch) {
            *receiver = aabbs[pair.to()];
        }
        // Each test is close to a toss-up. Gathering them as bits leaves nothing to mispredict.
        let mut overlaps = 0_u64;
        for (pair, b) in batch.iter().zip(&receivers).rev() {
            let a = &aabbs[pair.from()];
            let starts = f32x4::simd_from(simd, [a.min.x, a.min.y, b.min.x, b.min.y]);
            let ends = f32x4::simd_from(simd, [b.max.x, b.max.y, a.max.x, a.max.y]);
            let apart = if TOUCHING { ends.simd_lt(starts) } else { ends.simd_le(starts) };
            overlaps = 2 * overlaps + u64::from(apart.to_bitmask() == 0);
        }
        found.extend(bits(overlaps).map(|index| batch[index]));
    }
}

/// Merges a few sorted pairs into many, leaving out those that are there already.
#[inline(never)]
pub(super) fn merge(pairs: &mut Vec<PairKey>, few: &[PairKey]) {
    // From the back, into the space at the end. Each repeat leaves a gap.
    let mut unread = pairs.len();
    let mut written = pairs.len() + few.len();
    pairs.resize(written, PairKey::LAST);
    let all = &mut pairs[..];
    for &pair in few.iter().rev() {
        while unread > 0 && all[unread - 1] > pair {
            unread -= 1;
            written -= 1;
            all[written] = all[unread];
        }
        if unread == 0 || all[unread - 1] != pair {
            written -= 1;
            all[written] = pair;
        }
    }
    pairs.drain(unread..written);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::geometry::Vec2;

    #[test]
    fn sorting_and_merging_give_what_a_set_does() {
        let mut random = fastrand::Rng::with_seed(2);
        for (count, ranks) in [(0, 1), (40, 5), (300, 2), (900, 70), (3_000, 100_000), (3_000, u32::MAX)] {
            let mut any_pair = || PairKey::new(random.u32(..ranks), random.u32(..ranks));
            let mut many = Vec::from_iter((0..count).map(|_| any_pair()));
            let mut few = Vec::from_iter((0..count / 3).map(|_| any_pair()));
            let want = Vec::from_iter(BTreeSet::from_iter([&many[..], &few].concat()));
            sort(&mut many, &mut Vec::new(), ranks as usize);
            sort(&mut few, &mut Vec::new(), ranks as usize);
            merge(&mut many, &few);
            assert_eq!(many, want);
        }
    }

    #[test]
    fn every_instruction_set_keeps_the_pairs_that_overlap() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || Vec2::new(f32::from(random.i8(-4..4)), f32::from(random.i8(-4..4)));
        let aabbs: Vec<_> = (0..15).map(|_| Bounds::between(point(), point())).chain([Bounds::NOWHERE]).collect();
        let pairs: Vec<_> = (0..256).map(|index| PairKey::new(index / 16, index % 16)).collect();
        for level in [Level::new(), Level::baseline()] {
            let mut found = [Vec::new(), Vec::new()];
            dispatch!(level, simd => overlapping_with::<_, true>(simd, &pairs, &aabbs, &mut found[0]));
            dispatch!(level, simd => overlapping_with::<_, false>(simd, &pairs, &aabbs, &mut found[1]));
            let overlap = |touching: Touching| {
                let mut kept = pairs.clone();
                kept.retain(|pair| touching.admits_overlap(aabbs[pair.from()], aabbs[pair.to()]));
                kept
            };
            assert_eq!(found, [Touching::Hits, Touching::Misses].map(overlap));
        }
    }
}
