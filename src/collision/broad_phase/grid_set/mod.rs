//! AABBs grouped by layer class and size, with a loose grid for each group. It is built whole, by one counting sort.
//!
//! GridSet whose layers cannot meet are never searched against each other, so a crowd of bullets that only hit the player
//! costs no more than its number. Sizes are kept apart so that one long floor does not widen every search.

mod search;

pub(super) use search::{Directions, PairSink};

use super::columns::AabbColumns;
use super::grid::{GridStats, LooseGrid};
use super::layer_classes::{CLASSES, LayerClasses};
use crate::collision::layers::Masks;
use crate::collision::lists::{reserve, resize};
use crate::geometry::Bounds;

/// Sizes a factor of 2 apart, from under 2 pixels up.
const OCTAVES: usize = 24;
/// A group of no more than this many takes in smaller entries of any size.
const HANDFUL: usize = 32;

/// The items to put in the grids, numbered from 0.
pub(super) trait GridItems {
    fn count(&self) -> usize;
    /// The key that searches report for the item, and its AABB.
    fn entry(&self, item: usize) -> (u32, Bounds);
    fn masks(&self, item: usize) -> Masks;
}

#[derive(Clone, Debug)]
struct GridGroup {
    /// The union of its entries' masks.
    masks: Masks,
    /// Every entry has just those masks.
    is_uniform: bool,
    /// The size class of its largest entries.
    octave: usize,
    grid: LooseGrid,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GridSet {
    groups: Vec<GridGroup>,
    /// The entries of cell `c` are `starts[c]..starts[c + 1]` in the columns.
    starts: Vec<u32>,
    columns: AabbColumns,
}

/// Buffers that one rebuild leaves to the next.
#[derive(Debug, Default)]
pub(super) struct BuildScratch {
    /// For each item its bin, then its cell, then its place.
    marks: Vec<u32>,
    /// For each place, its item.
    order: Vec<u32>,
    /// One for each class and octave.
    bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug)]
struct Bin {
    stats: GridStats,
    masks: Masks,
    group: usize,
}

impl GridSet {
    pub fn reserve(&mut self, entries: usize) {
        reserve(&mut self.groups, 16);
        reserve(&mut self.starts, 3 * entries + 256);
        self.columns.reserve(entries);
    }

    #[inline(never)]
    pub fn rebuild(&mut self, items: &impl GridItems, classes: &LayerClasses, scratch: &mut BuildScratch) {
        let BuildScratch { marks, order, bins } = scratch;
        self.groups.clear();
        if items.count() == 0 {
            return;
        }
        bins.resize(CLASSES * OCTAVES, Bin::EMPTY);
        resize(marks, items.count(), 0);
        for (item, mark) in marks.iter_mut().enumerate() {
            let (_, aabb) = items.entry(item);
            let masks = items.masks(item);
            let octave = ((aabb.size().magnitude() as u32 | 1).ilog2() as usize).min(OCTAVES - 1);
            *mark = (classes.class(masks) * OCTAVES + octave) as u32;
            let bin = &mut bins[*mark as usize];
            bin.stats = bin.stats.union(GridStats::of(aabb));
            bin.masks = bin.masks.union(masks);
        }
        for (class, bins) in bins.chunks_mut(OCTAVES).enumerate() {
            self.add_groups(bins, LayerClasses::is_uniform(class));
        }
        for (item, mark) in marks.iter_mut().enumerate() {
            *mark = self.groups[bins[*mark as usize].group].grid.cell_of(items.entry(item).1);
        }

        self.starts.clear();
        let cells = self.cells();
        resize(&mut self.starts, cells + 1, 0);
        for &cell in marks.iter() {
            self.starts[cell as usize] += 1;
        }
        // Each cell's start begins at its end, and steps back as its entries are placed.
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        for mark in marks.iter_mut() {
            let start = &mut self.starts[*mark as usize];
            *start -= 1;
            *mark = *start;
        }
        resize(order, marks.len(), 0);
        for (item, &place) in (0..).zip(&*marks) {
            order[place as usize] = item;
        }
        self.columns.fill(order.iter().map(|&item| items.entry(item as usize)));
    }

    /// The key and the AABB of every entry.
    #[cfg(test)]
    pub fn entries(&self) -> impl Iterator<Item = (u32, Bounds)> {
        let count = if self.groups.is_empty() { 0 } else { self.starts[self.cells()] as usize };
        (0..count).map(|at| self.columns.view().get(at))
    }

    fn cells(&self) -> usize {
        self.groups.last().map_or(0, |group| group.grid.table().end)
    }

    /// Makes groups of the bins of one class, from the largest size down, and empties the bins.
    fn add_groups(&mut self, bins: &mut [Bin], is_uniform: bool) {
        let mut filled = bins.iter_mut().enumerate().rev().filter(|(_, bin)| bin.stats.count > 0).peekable();
        while let Some(&(top, _)) = filled.peek() {
            let mut stats = GridStats::EMPTY;
            let mut masks = Masks::NONE;
            while let Some((_, bin)) = filled.next_if(|(octave, bin)| {
                // A crowd does not have to share its cells with a few entries that are much larger.
                let is_crowd = bin.stats.count > 16 * stats.count;
                let max_octaves = if is_crowd { 2 } else { 3 };
                stats.count == 0 || stats.count + bin.stats.count <= HANDFUL || top - octave < max_octaves
            }) {
                stats = stats.union(bin.stats);
                masks = masks.union(bin.masks);
                *bin = Bin { group: self.groups.len(), ..Bin::EMPTY };
            }
            self.groups.push(GridGroup {
                masks,
                is_uniform,
                octave: top,
                grid: LooseGrid::new(stats, self.cells() as u32),
            });
        }
    }
}

impl Bin {
    const EMPTY: Self = Self { stats: GridStats::EMPTY, masks: Masks::NONE, group: 0 };
}
