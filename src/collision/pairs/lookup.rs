//! Finding pairs in a sorted list, by a table of where each attacker's begin.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i64x8, u32x8};

use super::PairKey;

/// How many of an attacker's pairs are compared. Any further ones are not found.
pub(super) const WINDOW: usize = 8;
const BATCH: usize = u64::BITS as usize;

#[derive(Debug, Default)]
pub(super) struct Lookup {
    /// For each attacker, the place of its first pair. For one that has none, it is any number.
    firsts: Vec<u32>,
}

impl Lookup {
    /// Shows `mark` the place in the `list` of each pair that it finds, and maybe the place after its end. It adds the other
    /// pairs to `unseen`. The list must fill a window.
    #[inline(always)]
    pub fn find(
        &mut self,
        level: Level,
        pairs: &[PairKey],
        list: &[PairKey],
        mut mark: impl FnMut(usize),
        unseen: &mut Vec<PairKey>,
    ) {
        self.index(list);
        let mut places = [0; BATCH];
        for batch in pairs.chunks(BATCH) {
            let mut missed = dispatch!(level, simd => locate(simd, batch, list, &self.firsts, &mut places));
            for &place in &places[..batch.len()] {
                mark(place as usize);
            }
            while missed != 0 {
                unseen.push(batch[missed.trailing_zeros() as usize]);
                missed &= missed - 1;
            }
        }
    }

    #[inline(never)]
    fn index(&mut self, list: &[PairKey]) {
        let attackers = list.last().map_or(0, |last| last.from() + 1);
        if self.firsts.len() < attackers {
            self.firsts.resize(attackers + attackers / 4 + 256, 0);
        }
        let firsts = &mut self.firsts[..];
        for (place, pair) in list.iter().enumerate().rev() {
            firsts[pair.from()] = place as u32;
        }
    }
}

/// The place of each pair, or else the list's length. It gives a bit for each pair that is not there.
#[inline(always)]
fn locate<S: Simd>(simd: S, pairs: &[PairKey], list: &[PairKey], firsts: &[u32], places: &mut [u32; BATCH]) -> u64 {
    for (first, pair) in places.iter_mut().zip(pairs) {
        *first = firsts.get(pair.from()).copied().unwrap_or(0);
    }
    let last_window = (list.len() - WINDOW) as u32;
    for first in places.iter_mut() {
        *first = last_window.min(*first);
    }
    for (place, pair) in places.iter_mut().zip(pairs) {
        let equal = window(simd, &list[*place as usize..]).simd_eq(pair.0.cast_signed()).to_bitmask();
        *place = std::hint::select_unpredictable(equal == 0, list.len() as u32, *place + equal.trailing_zeros());
    }
    let mut missed = 0;
    for &eight in places.as_chunks::<8>().0.iter().rev() {
        missed = missed << 8 | u32x8::load_array(simd, eight).simd_eq(list.len() as u32).to_bitmask();
    }
    missed & (u64::MAX >> (BATCH - pairs.len()))
}

/// The first keys of the list. No key has its top bit set, and processors compare signed numbers more readily.
#[inline(always)]
pub(super) fn window<S: Simd>(simd: S, list: &[PairKey]) -> i64x8<S> {
    let list = &list[..WINDOW];
    i64x8::from_fn(simd, |lane| list[lane].0.cast_signed())
}
