//! Merging the pairs that a lookup has not found into the previous ones.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::PairKey;
use super::lookup::{WINDOW, window};

const BATCH: usize = 256;

/// When a pair is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Now,
    Both,
    Before,
}

/// A stretch of the merged list.
#[derive(Debug)]
pub(super) struct Batch {
    pairs: [PairKey; BATCH + WINDOW],
    presences: [Presence; BATCH + WINDOW],
}

impl Default for Batch {
    fn default() -> Self {
        Self { pairs: [PairKey::LAST; _], presences: [Presence::Now; _] }
    }
}

/// What is left of two sorted lists. A pair that is in both goes on.
#[derive(Clone, Copy)]
pub(super) struct Merge<'a> {
    pub unseen: &'a [PairKey],
    pub previous: &'a [PairKey],
    /// For each previous pair, what the lookup has made of it.
    pub presences: &'a [Presence],
}

impl<'a> Merge<'a> {
    /// It is empty at the end.
    #[inline(never)]
    pub fn next_batch<'b>(&mut self, level: Level, batch: &'b mut Batch) -> (&'b [PairKey], &'b [Presence])
    where
        'a: 'b,
    {
        let Self { unseen, previous, presences } = *self;
        if unseen.is_empty() {
            self.advance(0, previous.len());
            return (previous, &presences[..previous.len()]);
        }
        if previous.is_empty() {
            let count = unseen.len().min(BATCH);
            self.advance(count, 0);
            return (&unseen[..count], &[Presence::Now; BATCH][..count]);
        }
        let count = if previous.len() >= WINDOW && previous.len() > 2 * unseen.len() {
            dispatch!(level, simd => self.merge_by_runs(simd, batch))
        } else {
            self.merge_singly(batch)
        };
        (&batch.pairs[..count], &batch.presences[..count])
    }

    /// Each step copies the previous pairs that come before the next unseen one, and then that one. It says how many it has
    /// written. Like the other, it has no branch that is hard to predict.
    #[inline(always)]
    fn merge_by_runs<S: Simd>(&mut self, simd: S, batch: &mut Batch) -> usize {
        let Self { unseen, previous, presences } = *self;
        let presences = &presences[..previous.len()];
        let mut previous_read = 0;
        let mut unseen_read = 0;
        let mut written = 0;
        while written < BATCH && unseen_read < unseen.len() && previous_read + WINDOW <= previous.len() {
            let new = unseen[unseen_read];
            let olds = &previous[previous_read..][..WINDOW];
            let run = window(simd, olds).simd_lt(new.0.cast_signed()).to_bitmask().count_ones() as usize;
            let is_repeat = window(simd, olds).simd_eq(new.0.cast_signed()).any_true();
            batch.pairs[written..][..WINDOW].copy_from_slice(olds);
            batch.presences[written..][..WINDOW].copy_from_slice(&presences[previous_read..][..WINDOW]);
            // After a full window these two are overwritten.
            batch.pairs[written + run] = new;
            batch.presences[written + run] = if is_repeat { Presence::Both } else { Presence::Now };
            previous_read += run + usize::from(is_repeat);
            unseen_read += usize::from(run < WINDOW);
            written += run + usize::from(run < WINDOW);
        }
        self.advance(unseen_read, previous_read);
        written
    }

    fn merge_singly(&mut self, batch: &mut Batch) -> usize {
        let Self { unseen, previous, presences } = *self;
        let count = previous.len().min(unseen.len()).min(BATCH);
        let mut previous_read = 0;
        let mut unseen_read = 0;
        for (pair, presence) in batch.pairs[..count].iter_mut().zip(&mut batch.presences) {
            let old = previous[previous_read];
            let new = unseen[unseen_read];
            let if_unseen = if old == new { Presence::Both } else { Presence::Now };
            *pair = old.min(new);
            *presence = std::hint::select_unpredictable(old < new, presences[previous_read], if_unseen);
            previous_read += usize::from(old <= new);
            unseen_read += usize::from(new <= old);
        }
        self.advance(unseen_read, previous_read);
        count
    }

    fn advance(&mut self, unseen: usize, previous: usize) {
        self.unseen = &self.unseen[unseen..];
        self.previous = &self.previous[previous..];
        self.presences = &self.presences[previous..];
    }
}
