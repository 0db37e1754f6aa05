//! Sorted lists of attackers and receivers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::columns::bits;
use crate::collision::lists::warm;
use crate::geometry::{Bounds, Touching};

/// An attacker's rank and a receiver's. Links sort as their events do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::collision) struct Link(u64);

impl Link {
    /// After every real one.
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

/// Sorts links among so many ranks, by radix, and drops repeats. What `spare` holds is lost.
#[inline(never)]
pub(super) fn sort(links: &mut Vec<Link>, spare: &mut Vec<Link>, ranks: usize) {
    const WIDEST_DIGIT: u32 = 11;
    if links.len() < 256 {
        links.sort_unstable();
        return links.dedup();
    }
    let rank_bits = ranks.next_power_of_two().ilog2().max(1);
    let passes = (2 * rank_bits).div_ceil(WIDEST_DIGIT.min(links.len().ilog2() - 1));
    let width = (2 * rank_bits).div_ceil(passes);
    spare.resize(links.len(), Link::LAST);
    let (mut from, mut to) = (&mut links[..], &mut spare[..]);
    for pass in 0..passes {
        let digit = |link: Link| {
            ((link.0 >> 32 << rank_bits | link.0 & 0xFFFF_FFFF) >> (pass * width)) as usize
                & ((1 << width) - 1)
                & ((1 << WIDEST_DIGIT) - 1)
        };
        let mut starts = [0_u32; 1 << WIDEST_DIGIT];
        // Loads wait for the addresses of earlier stores, so eight go ahead at a time.
        let (eights, rest) = from.as_chunks::<8>();
        eights.iter().for_each(|&eight| eight.into_iter().for_each(|link| starts[digit(link)] += 1));
        rest.iter().for_each(|&link| starts[digit(link)] += 1);
        starts[..1 << width].iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
        let mut place = |link: Link| {
            let start = &mut starts[digit(link)];
            *start += 1;
            *start as usize - 1
        };
        for &eight in eights {
            let mut places = [0; 8];
            (0..8).for_each(|nth| places[nth] = place(eight[nth]));
            (0..8).for_each(|nth| to[places[nth]] = eight[nth]);
        }
        rest.iter().for_each(|&link| to[place(link)] = link);
        std::mem::swap(&mut from, &mut to);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
    links.dedup();
}

/// Appends those links whose bounds, which are listed by rank, overlap.
pub(super) fn overlapping(links: &[Link], bounds: &[Bounds], touching: Touching, found: &mut Vec<Link>) {
    warm(bounds, links.len());
    dispatch!(Level::new(), simd => match touching {
        Touching::Hits => overlapping_with::<_, true>(simd, links, bounds, found),
        Touching::Misses => overlapping_with::<_, false>(simd, links, bounds, found),
    });
}

#[inline(always)]
fn overlapping_with<S: Simd, const TOUCHING: bool>(simd: S, links: &[Link], bounds: &[Bounds], found: &mut Vec<Link>) {
    let mut receivers = [Bounds::NOWHERE; 64];
    for batch in links.chunks(64) {
        // These are all over memory. A loop that only fetches them can wait for many at once.
        receivers.iter_mut().zip(batch).for_each(|(receiver, link)| *receiver = bounds[link.to()]);
        // Each test is close to a toss-up. Gathering them as bits leaves nothing to mispredict.
        let mut overlaps = 0_u64;
        for (link, b) in batch.iter().zip(&receivers).rev() {
            let a = &bounds[link.from()];
            let starts = f32x4::simd_from(simd, [a.min.x, a.min.y, b.min.x, b.min.y]);
            let ends = f32x4::simd_from(simd, [b.max.x, b.max.y, a.max.x, a.max.y]);
            let apart = if TOUCHING { ends.simd_lt(starts) } else { ends.simd_le(starts) };
            overlaps = 2 * overlaps + u64::from(apart.to_bitmask() == 0);
        }
        found.extend(bits(overlaps).map(|index| batch[index]));
    }
}

/// Merges a few sorted links into many, leaving out those that are there already.
#[inline(never)]
pub(super) fn merge(links: &mut Vec<Link>, few: &[Link]) {
    // From the back, into the space at the end. Each repeat leaves a gap.
    let (mut unread, mut written) = (links.len(), links.len() + few.len());
    links.resize(written, Link::LAST);
    let all = &mut links[..];
    for &link in few.iter().rev() {
        while unread > 0 && all[unread - 1] > link {
            (unread, written) = (unread - 1, written - 1);
            all[written] = all[unread];
        }
        if unread == 0 || all[unread - 1] != link {
            written -= 1;
            all[written] = link;
        }
    }
    links.drain(unread..written);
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
            let mut links =
                |count| Vec::from_iter((0..count).map(|_| Link::new(random.u32(..ranks), random.u32(..ranks))));
            let (mut many, mut few) = (links(count), links(count / 3));
            let want = Vec::from_iter(BTreeSet::from_iter([&many[..], &few].concat()));
            [&mut many, &mut few].into_iter().for_each(|links| sort(links, &mut Vec::new(), ranks as usize));
            merge(&mut many, &few);
            assert_eq!(many, want);
        }
    }

    #[test]
    fn every_instruction_set_keeps_the_links_that_overlap() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || Vec2::new(f32::from(random.i8(-4..4)), f32::from(random.i8(-4..4)));
        let bounds: Vec<_> = (0..15).map(|_| Bounds::between(point(), point())).chain([Bounds::NOWHERE]).collect();
        let links: Vec<_> = (0..256).map(|index| Link::new(index / 16, index % 16)).collect();
        for level in [Level::new(), Level::baseline()] {
            let mut found = [Vec::new(), Vec::new()];
            dispatch!(level, simd => overlapping_with::<_, true>(simd, &links, &bounds, &mut found[0]));
            dispatch!(level, simd => overlapping_with::<_, false>(simd, &links, &bounds, &mut found[1]));
            let overlap = |touching: Touching| {
                Vec::from_iter(
                    links
                        .iter()
                        .copied()
                        .filter(|link| touching.admits_overlap(bounds[link.from()], bounds[link.to()])),
                )
            };
            assert_eq!(found, [Touching::Hits, Touching::Misses].map(overlap));
        }
    }
}
