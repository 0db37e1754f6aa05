//! Bounds sorted by layers and size into groups, each with a grid of its own. It is built whole, by one counting sort.
//!
//! Groups whose layers cannot meet are never searched against each other, so a crowd of bullets that only hit the player
//! costs no more than its number. Sizes are kept apart so that one long floor does not widen every search.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::census::{CLASSES, Census};
use super::columns::Columns;
use super::grid::{Grid, Survey};
use super::resize;
use crate::collision::layers::Masks;
use crate::geometry::{Bounds, Vec2};

/// Sizes a factor of 2 apart, from under 2 pixels up.
const OCTAVES: usize = 24;
/// A group of no more than this many takes in smaller entries of any size.
const HANDFUL: usize = 32;

/// What is to be indexed, by number.
pub(super) trait Items {
    fn count(&self) -> usize;
    fn entry(&self, item: usize) -> (u32, Bounds);
    fn masks(&self, item: usize) -> Masks;
}

#[derive(Clone, Debug)]
struct Group {
    /// Of all its members together, and whether each has just those.
    masks: Masks,
    is_uniform: bool,
    octave: usize,
    grid: Grid,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    groups: Vec<Group>,
    starts: Vec<u32>,
    columns: Columns,
}

/// Buffers that one building leaves to the next.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    /// For each item its bin, then its cell, then its place.
    marks: Vec<u32>,
    order: Vec<u32>,
    /// One for each class and octave.
    bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug)]
struct Bin {
    survey: Survey,
    masks: Masks,
    group: usize,
}

/// Who hits whom among the pairs that two groups yield, where all those pairs are alike.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub forwards: bool,
    pub backwards: bool,
}

/// Takes the pairs that a search finds, as the searcher's key and the other's.
pub(super) trait Sink {
    fn take(&mut self, pairs: &mut Vec<(u32, u32)>, ways: Option<Ways>);
}

impl Groups {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    #[inline(never)]
    pub fn rebuild(&mut self, items: &impl Items, census: &Census, Workshop { marks, order, bins }: &mut Workshop) {
        self.groups.clear();
        if items.count() == 0 {
            return;
        }
        bins.resize(CLASSES * OCTAVES, Bin::EMPTY);
        resize(marks, items.count(), 0);
        for (item, mark) in marks.iter_mut().enumerate() {
            let (bounds, masks) = (items.entry(item).1, items.masks(item));
            let octave = ((bounds.size().magnitude() as u32 | 1).ilog2() as usize).min(OCTAVES - 1);
            *mark = (census.class(masks) * OCTAVES + octave) as u32;
            let bin = &mut bins[*mark as usize];
            (bin.survey, bin.masks) = (bin.survey.and(Survey::of(bounds)), bin.masks.union(masks));
        }
        bins.chunks_mut(OCTAVES).enumerate().for_each(|(class, bins)| self.gather(bins, Census::is_uniform(class)));
        for (item, mark) in marks.iter_mut().enumerate() {
            *mark = self.groups[bins[*mark as usize].group].grid.cell_of(items.entry(item).1);
        }

        self.starts.clear();
        let cells = self.cells();
        resize(&mut self.starts, cells + 1, 0);
        marks.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        self.starts.iter_mut().fold(0, |before, start| {
            *start += before;
            *start
        });
        for mark in marks.iter_mut() {
            let start = &mut self.starts[*mark as usize];
            *start -= 1;
            *mark = *start;
        }
        resize(order, marks.len(), 0);
        (0..).zip(&*marks).for_each(|(item, &place)| order[place as usize] = item);
        self.columns.fill(order.iter().map(|&item| items.entry(item as usize)));
    }

    fn cells(&self) -> usize {
        self.groups.last().map_or(0, |group| group.grid.table().end)
    }

    /// Makes groups of the bins of one class, from the largest size down, and empties the bins.
    fn gather(&mut self, bins: &mut [Bin], is_uniform: bool) {
        let mut filled = bins.iter_mut().enumerate().rev().filter(|(_, bin)| bin.survey.count > 0).peekable();
        while let Some(&(top, _)) = filled.peek() {
            let (mut survey, mut masks) = (Survey::EMPTY, Masks::default());
            // A crowd does not have to share its cells with a few that are much larger.
            while let Some((_, bin)) = filled.next_if(|(octave, bin)| {
                let is_crowd = bin.survey.count > 16 * survey.count;
                survey.count == 0
                    || survey.count + bin.survey.count <= HANDFUL
                    || top - octave < if is_crowd { 2 } else { 3 }
            }) {
                (survey, masks) = (survey.and(bin.survey), masks.union(bin.masks));
                *bin = Bin { group: self.groups.len(), ..Bin::EMPTY };
            }
            self.groups.push(Group { masks, is_uniform, octave: top, grid: Grid::new(survey, self.cells() as u32) });
        }
    }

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
        let (start, end) = (self.starts[start] as usize, self.starts[end] as usize);
        for first in (start..end).step_by(BATCH).take_while(|_| ways.forwards || ways.backwards) {
            let batch = first..end.min(first + BATCH);
            dispatch!(Level::new(), simd => self.join_batch(simd, batch, host, &target.grid, is_own, found));
            sink.take(found, (searchers.is_uniform && target.is_uniform).then_some(ways));
        }
    }

    #[inline(always)]
    fn join_batch<S: Simd>(
        &self,
        simd: S,
        batch: Range<usize>,
        host: &Self,
        &grid: &Grid,
        is_own: bool,
        found: &mut Vec<(u32, u32)>,
    ) {
        let (searchers, targets, starts) = (self.columns.view(), host.columns.view(), &host.starts[..]);
        for at in batch {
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
                        |other| found.push((key, other)),
                    );
                },
            );
        }
    }

    /// Visits, maybe more than once, each key whose layers might meet these and that `bounds` meet on their move `by`.
    /// `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn search(&self, bounds: Bounds, by: Vec2, masks: Masks, visit: &mut dyn FnMut(u32) -> f32) {
        if !self.is_empty() {
            dispatch!(Level::new(), simd => self.search_with(simd, bounds, by, masks, visit));
        }
    }

    #[inline(always)]
    fn search_with<S: Simd>(&self, simd: S, bounds: Bounds, by: Vec2, masks: Masks, visit: &mut dyn FnMut(u32) -> f32) {
        let (mut wanted, slack, targets) = (1.0, 4.0 * f32::EPSILON * by.magnitude(), self.columns.view());
        for group in self.groups.iter().filter(|group| masks.interacts(group.masks)) {
            let pieces = group.grid.pieces(by);
            for piece in 0..pieces {
                let (from, to) = (piece as f32 / pieces as f32, (piece + 1) as f32 / pieces as f32);
                if from > wanted {
                    break;
                }
                let region = bounds.moved(by * from).union(bounds.moved(by * to.min(wanted))).grown(slack).padded();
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
                            |key| wanted = visit(key),
                        );
                    },
                );
            }
        }
    }
}

impl Bin {
    const EMPTY: Self = Self { survey: Survey::EMPTY, masks: Masks::NONE, group: 0 };
}
