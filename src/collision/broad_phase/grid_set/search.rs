//! Finding the entries that overlap each other, or that a cast may meet.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::{GridGroup, GridSet};
use crate::collision::broad_phase::cast::AabbCast;
use crate::collision::broad_phase::columns::MaskBatch;
use crate::collision::broad_phase::grid::LooseGrid;

/// Who hits whom among the pairs that two groups yield, where all those pairs are alike.
#[derive(Clone, Copy)]
pub(in crate::collision::broad_phase) struct Directions {
    pub forwards: bool,
    pub backwards: bool,
}

/// Takes the overlapping entries that a search finds.
pub(in crate::collision::broad_phase) trait PairSink {
    /// Drains `found`, which holds pairs of keys with the searching entry's first. Without `directions`, their layers are
    /// yet to be tested.
    fn take(&mut self, found: &mut Vec<(u32, u32)>, directions: Option<Directions>);

    /// The search may stop.
    fn is_full(&self) -> bool;
}

impl GridSet {
    /// Finds, maybe more than once, each two of its entries whose AABBs overlap and whose layers may match.
    pub fn pairs(&self, found: &mut Vec<(u32, u32)>, sink: &mut dyn PairSink) {
        for (index, group) in self.groups.iter().enumerate() {
            self.join(group, self, None, found, sink);
            for other in &self.groups[..index] {
                // Small boxes search among large ones, which takes fewer cells than the other way round.
                if group.octave < other.octave {
                    self.join(group, self, Some(other), found, sink);
                } else {
                    self.join(other, self, Some(group), found, sink);
                }
            }
        }
    }

    /// As [`pairs`](Self::pairs), between its entries and the other's. The cost grows with the number of its own.
    pub fn pairs_with(&self, other: &Self, found: &mut Vec<(u32, u32)>, sink: &mut dyn PairSink) {
        for group in &self.groups {
            for target in &other.groups {
                self.join(group, other, Some(target), found, sink);
            }
        }
    }

    /// Searches the `target` group of `host` for each entry of `searchers`. With no target, they search their own group.
    fn join(
        &self,
        searchers: &GridGroup,
        host: &Self,
        target: Option<&GridGroup>,
        found: &mut Vec<(u32, u32)>,
        sink: &mut dyn PairSink,
    ) {
        const BATCH: usize = 256;
        let is_own = target.is_none();
        let target = target.unwrap_or(searchers);
        let forwards = searchers.masks.hits(target.masks);
        let backwards = target.masks.hits(searchers.masks);
        let table = searchers.grid.table();
        let mut next = self.starts[table.start] as usize;
        let end = self.starts[table.end] as usize;
        while next < end && (forwards || backwards) && !sink.is_full() {
            let batch = next..end.min(next + BATCH);
            next = dispatch!(Level::new(), simd => self.join_batch(simd, batch, host, &target.grid, is_own, found));
            let is_uniform = searchers.is_uniform && target.is_uniform;
            sink.take(found, is_uniform.then_some(Directions { forwards, backwards }));
        }
    }

    /// Returns the first entry that has yet to search. In a heap of boxes it stops early, so that `found` stays short.
    #[inline(always)]
    fn join_batch<S: Simd>(
        &self,
        simd: S,
        batch: Range<usize>,
        host: &Self,
        &grid: &LooseGrid,
        is_own: bool,
        found: &mut Vec<(u32, u32)>,
    ) -> usize {
        const MAX_FOUND: usize = 1 << 16;
        let searchers = self.columns.view();
        let targets = host.columns.view();
        let starts = &host.starts[..];
        let mut masks = MaskBatch::EMPTY;
        let mut count = 0;
        let mut at = batch.start;
        while at < batch.end && found.len() < MAX_FOUND {
            let (key, region) = searchers.get(at);
            grid.ranges(
                starts,
                region,
                is_own.then_some(at),
                #[inline(always)]
                |range| {
                    targets.scan(
                        simd,
                        range,
                        region,
                        #[inline(always)]
                        |start, lanes| {
                            if count >= MaskBatch::BLOCKS {
                                masks.read(count, targets.keys(), found);
                                count = 0;
                            }
                            masks.lanes[count] = lanes;
                            masks.origins[count] = (key, start as u32);
                            count += 1;
                        },
                    );
                },
            );
            at += 1;
        }
        masks.read(count, targets.keys(), found);
        at
    }

    /// Visits, maybe more than once, each entry that the cast may meet within `max_fraction` of its move. `visit` gets the
    /// key, whether its layers are sure to match the cast's, and `max_fraction`, which it may lower.
    #[inline(always)]
    pub fn query<S: Simd>(
        &self,
        simd: S,
        cast: AabbCast,
        max_fraction: &mut f32,
        mut visit: impl FnMut(u32, bool, &mut f32),
    ) {
        for group in self.groups.iter().filter(|group| cast.masks.interacts(group.masks)) {
            let pieces = group.grid.pieces(cast.by);
            let targets = self.columns.view();
            let share = (pieces as f32).recip();
            for piece in 0..pieces {
                let from = piece as f32 * share;
                if from > *max_fraction {
                    break;
                }
                let region = cast.between(from, max_fraction.min(from + share + 4.0 * f32::EPSILON));
                group.grid.ranges(
                    &self.starts,
                    region,
                    None,
                    #[inline(always)]
                    |range| {
                        targets.scan(
                            simd,
                            range,
                            region,
                            #[inline(always)]
                            |start, mut lanes| {
                                while lanes != 0 {
                                    let key = targets.keys()[start + lanes.trailing_zeros() as usize];
                                    visit(key, group.is_uniform, max_fraction);
                                    lanes &= lanes - 1;
                                }
                            },
                        );
                    },
                );
            }
        }
    }
}
