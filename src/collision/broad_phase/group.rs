//! The entries of one layer class, and grids of them if those are worth building.
//!
//! One grid serves a wide range of sizes. Entries get a further grid only where they would slow the rest: a few that are far
//! larger, such as a long floor among tiles, or small ones that crowd in cells made for larger ones.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::entries::{Columns, Entries};
use super::grid::{BuildScratch, Grid};
use super::layout::{FEW, Layout, Searchers, Sizes};
use crate::collision::lanes::{LANES, level};
use crate::collision::layers::Masks;
use crate::geometry::Vec2;

/// An entry that is this many times the mean size is far larger.
const OUTSIZED: f32 = 8.0;
/// Entries that have more than this many in their cell are crowded.
const CROWDED: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    /// The union of its entries' masks.
    pub masks: Masks,
    /// Every entry has just those masks.
    pub is_uniform: bool,
    pub list: Entries,
    /// Each with the part of the list that it holds. Those after the first `in_use` are kept for their memory.
    grids: Vec<(Range<usize>, Grid)>,
    in_use: usize,
}

impl Group {
    pub fn clear(&mut self, masks: Masks, is_uniform: bool) {
        self.masks = masks;
        self.is_uniform = is_uniform;
        self.list.clear();
        self.in_use = 0;
    }

    pub fn is_indexed(&self) -> bool {
        self.in_use > 0
    }

    #[inline(always)]
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.grids[..self.in_use].iter().map(|(_, grid)| grid)
    }

    /// Each grid, with the part of the list that it holds.
    pub fn parts(&self) -> &[(Range<usize>, Grid)] {
        &self.grids[..self.in_use]
    }

    /// What its entries are to a grid that they search. It must have some.
    pub fn as_searchers(&self) -> Searchers {
        let all = self.list.all();
        let [a, b, c] = [0, all.len() / 2, all.len() - 1].map(|at| all.get(at).aabb.size());
        // The smallest, since cells that are too large cost more than cells that are too small.
        Searchers { count: all.len(), size: a.min(b).min(c) }
    }

    /// Builds its grids, which puts the list in another order.
    pub fn index(&mut self, searchers: Searchers, scratch: &mut BuildScratch) {
        self.index_part(0..self.list.len(), searchers, scratch);
    }

    /// For a group that will only be searched.
    pub fn keep_only_grids(&mut self) {
        self.list = Entries::default();
        for (_, grid) in &mut self.grids {
            grid.cells = Vec::new();
        }
    }

    fn index_part(&mut self, part: Range<usize>, searchers: Searchers, scratch: &mut BuildScratch) {
        if self.in_use == self.grids.len() {
            self.grids.push(Default::default());
        }
        let grid = &mut self.grids[self.in_use].1;
        let list = &self.list;
        if let Err(limit) =
            dispatch!(level(), simd => try_build(simd, grid, list.part(part.clone()), searchers, scratch))
        {
            let middle = self.list.partition(part.clone(), |aabb| aabb.size().x <= limit.x && aabb.size().y <= limit.y);
            self.index_part(part.start..middle, searchers, scratch);
            self.index_part(middle..part.end, searchers, scratch);
        } else {
            self.grids[self.in_use].0 = part;
            self.in_use += 1;
        }
    }
}

/// If the entries do not suit one grid, it fails with a size that some of them fit and some do not.
#[inline(always)]
fn try_build<S: Simd>(
    simd: S,
    grid: &mut Grid,
    source: Columns,
    mut searchers: Searchers,
    scratch: &mut BuildScratch,
) -> Result<(), Vec2> {
    if source.len() < LANES || source.len() + searchers.count <= FEW {
        grid.count(simd, source, Layout::ONE_CELL, CROWDED, scratch);
    } else {
        let mut sizes = Sizes::of(simd, source);
        // Cells may be too large for a scene that is sparse as a whole and dense in places, so there is a second try.
        for is_last_try in [false, true] {
            let Sizes { smallest, mean, largest, least, finest } = sizes;
            let usual = mean.map(|side| side.max(least) * OUTSIZED);
            split_if(largest - usual, usual / 2.0)?;
            if !grid.count(simd, source, Layout::new(source.len(), sizes, searchers), CROWDED, scratch) {
                break;
            }
            split_if(mean / 4.0 - smallest.map(|side| side.max(least)), mean / 4.0)?;
            if is_last_try || searchers.size.magnitude().max(least) <= mean.x.min(mean.y) {
                break;
            }
            sizes.least = (least / 16.0).max(finest);
            searchers.size = Vec2::ZERO;
        }
    }
    grid.fill(source, scratch);
    Ok(())
}

/// Fails with the `limit` on the first axis that has some `excess`, and no limit on the other.
#[inline(always)]
fn split_if(excess: Vec2, limit: Vec2) -> Result<(), Vec2> {
    if excess.x > 0.0 {
        Err(Vec2::new(limit.x, f32::INFINITY))
    } else if excess.y > 0.0 {
        Err(Vec2::new(f32::INFINITY, limit.y))
    } else {
        Ok(())
    }
}
