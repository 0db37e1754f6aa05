//! Bounds sorted by layers and size into groups, each with a grid of its own. It is built whole, by one counting sort.
//!
//! Groups whose layers cannot meet are never searched against each other, so a crowd of bullets that only hit the player
//! costs no more than its number. Sizes are kept apart so that one long floor does not widen every search.

mod search;

pub(super) use search::{Sink, Ways};

use super::census::{CLASSES, Census};
use super::columns::Columns;
use super::grid::{Grid, Survey};
use crate::collision::layers::Masks;
use crate::collision::lists::{expect, resize};
use crate::geometry::Bounds;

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

impl Groups {
    /// Makes room for this many entries.
    pub fn expect(&mut self, entries: usize) {
        expect(&mut self.groups, 16);
        expect(&mut self.starts, 3 * entries + 256);
        self.columns.expect(entries);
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
}

impl Bin {
    const EMPTY: Self = Self { survey: Survey::EMPTY, masks: Masks::NONE, group: 0 };
}
