//! Finding pairs in a sorted list, by a table of where each attacker's begin.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::{PairKey, buffers};

/// How many of an attacker's pairs are compared. Any further ones are not found.
const WINDOW: usize = 8;
const BATCH: usize = 128;

/// Buffers that one use leaves to the next.
#[derive(Debug, Default)]
pub(super) struct Lookup {
    /// For each attacker from the list's first on, where its pairs begin times 16, plus how many of them are compared.
    runs: Vec<u32>,
    /// The receiver of each pair of the list.
    receivers: Vec<u32>,
}

impl Lookup {
    /// Whether the list has enough pairs for the size of its table.
    pub fn suits(list: &[PairKey]) -> bool {
        attackers(list) < 32 * list.len()
    }

    /// Shows `mark` the place in the `list` of each pair that it finds, and maybe the place after its end. It adds the other
    /// pairs to `unseen`.
    #[inline(always)]
    pub fn find(
        &mut self,
        pairs: &[PairKey],
        list: &[PairKey],
        mut mark: impl FnMut(usize),
        unseen: &mut Vec<PairKey>,
    ) {
        self.index(list);
        let mut places = [0; BATCH];
        let mut missed = [PairKey::LAST; BATCH];
        for batch in pairs.chunks(BATCH) {
            self.locate(batch, list, &mut places);
            let mut count = 0;
            // Whether a pair is new is hard to predict, so nothing branches on it.
            for (&pair, &place) in batch.iter().zip(&places) {
                mark(place as usize);
                missed[count % BATCH] = pair;
                count += usize::from(place as usize == list.len());
            }
            unseen.extend_from_slice(&missed[..count]);
        }
    }

    #[inline(never)]
    fn index(&mut self, list: &[PairKey]) {
        buffers::clear(&mut self.receivers, list.len() + WINDOW);
        self.receivers.extend(list.iter().map(|pair| pair.to() as u32));
        self.receivers.extend([0; WINDOW]);
        // The last run is empty, and stands for all other attackers.
        buffers::fill(&mut self.runs, attackers(list) + 1, 0);
        let runs = &mut self.runs[..];
        let first = list[0].from();
        let mut attacker = usize::MAX;
        let mut end = 0;
        for (place, pair) in list.iter().enumerate().rev() {
            end = std::hint::select_unpredictable(pair.from() == attacker, end, place + 1);
            attacker = pair.from();
            runs[attacker - first] = (16 * place + (end - place).min(WINDOW)) as u32;
        }
    }

    /// The place of each pair, or else the list's length.
    #[inline(never)]
    fn locate(&self, pairs: &[PairKey], list: &[PairKey], places: &mut [u32; BATCH]) {
        let first = list[0].from();
        let nowhere = list.len() as u32;
        let runs = &self.runs[..];
        let receivers = &self.receivers[..];
        let Some(others) = runs.len().checked_sub(1) else { return };
        for (run, pair) in places.iter_mut().zip(pairs) {
            *run = runs[pair.from().wrapping_sub(first).min(others)];
        }
        dispatch!(Level::new(), simd => locate_in_runs(simd, pairs, receivers, nowhere, places));
    }
}

#[inline(always)]
fn locate_in_runs<S: Simd>(simd: S, pairs: &[PairKey], receivers: &[u32], nowhere: u32, runs: &mut [u32; BATCH]) {
    let mut equal = [0; BATCH];
    for ((equal, &run), pair) in equal.iter_mut().zip(&*runs).zip(pairs) {
        let start = run as usize / 16;
        *equal =
            u32x8::from_slice(simd, &receivers[start..start + WINDOW]).simd_eq(pair.to() as u32).to_bitmask() as u32;
    }
    for (run, equal) in runs[..pairs.len()].iter_mut().zip(equal) {
        let nth = equal.trailing_zeros();
        *run = std::hint::select_unpredictable(nth < *run % 16, *run / 16 + nth, nowhere);
    }
}

/// How many numbers there are from its first attacker to its last.
fn attackers(list: &[PairKey]) -> usize {
    list.first().zip(list.last()).map_or(0, |(first, last)| last.from() - first.from() + 1)
}
