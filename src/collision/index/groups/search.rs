//! Finding the entries that meet each other, or a probe.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::{Group, Groups};
use crate::collision::index::Probe;
use crate::collision::index::columns::Tally;
use crate::collision::index::grid::Grid;

/// Who hits whom among the pairs that two groups yield, where all those pairs are alike.
#[derive(Clone, Copy)]
pub(in crate::collision::index) struct Ways {
    pub forwards: bool,
    pub backwards: bool,
}

/// Takes the pairs that a search finds, as the searcher's key and the other's.
pub(in crate::collision::index) trait Sink {
    fn take(&mut self, pairs: &mut Vec<(u32, u32)>, ways: Option<Ways>);

    /// The search may stop.
    fn is_full(&self) -> bool;
}

impl Groups {
    /// Finds, maybe more than once, each two of its entries whose bounds meet and whose layers might.
    pub fn pairs(&self, found: &mut Vec<(u32, u32)>, sink: &mut dyn Sink) {
        for (index, group) in self.groups.iter().enumerate() {
            self.join(group, self, None, found, sink);
            for other in &self.groups[..index] {
                // Small boxes search among large ones, which takes fewer cells than the other way round.
                let (small, large) = if group.octave < other.octave { (group, other) } else { (other, group) };
                self.join(small, self, Some(large), found, sink);
            }
        }
    }

    /// The same for one of its entries and one of the other's, which are not walked through.
    pub fn pairs_with(&self, other: &Self, found: &mut Vec<(u32, u32)>, sink: &mut dyn Sink) {
        for group in &self.groups {
            other.groups.iter().for_each(|target| self.join(group, other, Some(target), found, sink));
        }
    }

    /// With no `target`, the searchers are joined with themselves.
    fn join(
        &self,
        searchers: &Group,
        host: &Self,
        target: Option<&Group>,
        found: &mut Vec<(u32, u32)>,
        sink: &mut dyn Sink,
    ) {
        const BATCH: usize = 256;
        let (is_own, target) = (target.is_none(), target.unwrap_or(searchers));
        let ways = Ways { forwards: searchers.masks.hits(target.masks), backwards: target.masks.hits(searchers.masks) };
        let Range { start, end } = searchers.grid.table();
        let (mut next, end) = (self.starts[start] as usize, self.starts[end] as usize);
        while next < end && (ways.forwards || ways.backwards) && !sink.is_full() {
            let batch = next..end.min(next + BATCH);
            next = dispatch!(Level::new(), simd => self.join_batch(simd, batch, host, &target.grid, is_own, found));
            sink.take(found, (searchers.is_uniform && target.is_uniform).then_some(ways));
        }
    }

    /// Gives the first searcher that it has not got to. In a heap of boxes it stops early, so that `found` stays short.
    #[inline(always)]
    fn join_batch<S: Simd>(
        &self,
        simd: S,
        batch: Range<usize>,
        host: &Self,
        &grid: &Grid,
        is_own: bool,
        found: &mut Vec<(u32, u32)>,
    ) -> usize {
        const PLENTY: usize = 1 << 16;
        let (searchers, targets, starts) = (self.columns.view(), host.columns.view(), &host.starts[..]);
        let (mut tally, mut count, mut at) = (Tally::EMPTY, 0, batch.start);
        while at < batch.end && found.len() < PLENTY {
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
                            if count >= Tally::BLOCKS {
                                tally.read(std::mem::take(&mut count), targets.keys(), found);
                            }
                            (tally.lanes[count], tally.origins[count]) = (lanes, (key, start as u32));
                            count += 1;
                        },
                    );
                },
            );
            at += 1;
        }
        tally.read(count, targets.keys(), found);
        at
    }

    /// Visits, maybe more than once, each key that the probe may meet within the `wanted` part of its move, and
    /// says whether its layers are sure to meet the probe's.
    #[inline(always)]
    pub fn search<S: Simd>(&self, simd: S, probe: Probe, wanted: &mut f32, mut visit: impl FnMut(u32, bool, &mut f32)) {
        for group in self.groups.iter().filter(|group| probe.masks.interacts(group.masks)) {
            let (pieces, targets) = (group.grid.pieces(probe.by), self.columns.view());
            let share = (pieces as f32).recip();
            for piece in 0..pieces {
                let from = piece as f32 * share;
                if from > *wanted {
                    break;
                }
                let region = probe.between(from, wanted.min(from + share + 4.0 * f32::EPSILON));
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
                                    visit(
                                        targets.keys()[start + lanes.trailing_zeros() as usize],
                                        group.is_uniform,
                                        wanted,
                                    );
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
