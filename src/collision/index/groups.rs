//! Boxes sorted by layers and size into groups, each with a grid of its own.
//!
//! Groups whose layers cannot meet are never searched against each other, so a crowd of bullets that only hit the player
//! costs no more than its number. Sizes are kept apart so that one long floor does not widen every cell.

use arrayvec::ArrayVec;

use super::grid::{Entry, Grid};
use crate::collision::layers::Masks;
use crate::geometry::{Bounds, Vec2};

/// A box to be indexed.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Item {
    pub slot: u32,
    pub bounds: Bounds,
    pub masks: Masks,
}

/// How many boxes are looked at to find the common masks, and how many of those make one common.
const SAMPLE: usize = 64;
const COMMON: usize = 4;
/// Each common pair of masks is a class, and all others share one more.
const CLASSES: usize = SAMPLE / COMMON + 1;
/// Sizes a factor of 8 apart: under 4 pixels, under 32, and so on.
const SIZES: usize = 9;

#[derive(Clone, Debug, Default)]
struct Group {
    masks: Masks,
    size: usize,
    unsorted: Vec<Entry>,
    grid: Grid,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// Those past `used` are kept for their allocations.
    groups: Vec<Group>,
    used: usize,
}

impl Groups {
    pub fn of(items: &[Item]) -> Self {
        let mut built = Self::default();
        built.rebuild(items);
        built.groups.iter_mut().for_each(|group| group.unsorted = Vec::new());
        built
    }

    pub fn rebuild(&mut self, items: &[Item]) {
        let common = common_masks(items);
        let mut group_of = [[None::<u8>; SIZES]; CLASSES];
        self.used = 0;
        for item in items {
            let class = common.iter().position(|&masks| masks == item.masks).unwrap_or(CLASSES - 1);
            let size = if items.len() < SAMPLE { 0 } else { size_class(item.bounds) };
            let index = *group_of[class][size].get_or_insert_with(|| self.open_group(size));
            let group = &mut self.groups[usize::from(index)];
            group.masks = group.masks.union(item.masks);
            group.unsorted.push(Entry { bounds: item.bounds, slot: item.slot });
        }
        for group in &mut self.groups[..self.used] {
            group.grid.rebuild(&group.unsorted);
            group.unsorted.clear();
        }
    }

    fn open_group(&mut self, size: usize) -> u8 {
        if self.used == self.groups.len() {
            self.groups.push(Group::default());
        }
        (self.groups[self.used].masks, self.groups[self.used].size) = (Masks::default(), size);
        self.used += 1;
        self.used as u8 - 1
    }

    fn all(&self) -> &[Group] {
        &self.groups[..self.used]
    }

    /// Visits once each two of its boxes whose bounds meet and whose layers might.
    pub fn pairs(&self, mut visit: impl FnMut(u32, u32)) {
        for (index, group) in self.all().iter().enumerate() {
            if group.masks.hits(group.masks) {
                group.grid.pairs(&mut visit);
            }
            for other in &self.all()[..index] {
                // Small boxes search among large ones, which takes fewer cells than the other way round.
                let (small, large) = if group.size < other.size { (group, other) } else { (other, group) };
                small.search_in(large, &mut visit);
            }
        }
    }

    /// Like [`Self::pairs`], for one of its boxes and one of `other`'s, which are not walked through.
    pub fn pairs_with(&self, other: &Self, mut visit: impl FnMut(u32, u32)) {
        for group in self.all() {
            other.all().iter().for_each(|other| group.search_in(other, &mut visit));
        }
    }

    /// Visits, maybe more than once, each box that `masks` might hit and that `bounds` meet on their move `by`.
    /// `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn search(&self, bounds: Bounds, by: Vec2, masks: Masks, mut visit: impl FnMut(u32) -> f32) {
        let mut wanted = 1.0;
        for group in self.all().iter().filter(|group| masks.hits(group.masks)) {
            let pieces = group.grid.pieces(by);
            for piece in 0..pieces {
                let [from, to] = [piece, piece + 1].map(|piece| piece as f32 / pieces as f32);
                if from > wanted {
                    break;
                }
                let slack = 4.0 * f32::EPSILON * by.magnitude();
                let region = bounds.moved(by * from).union(bounds.moved(by * to)).grown(slack).padded();
                group.grid.search(region, |slot| wanted = visit(slot));
            }
        }
    }
}

impl Group {
    fn search_in(&self, other: &Self, visit: &mut impl FnMut(u32, u32)) {
        if self.masks.interacts(other.masks) {
            for entry in self.grid.entries() {
                other.grid.search(entry.bounds, |slot| visit(entry.slot, slot));
            }
        }
    }
}

fn common_masks(items: &[Item]) -> ArrayVec<Masks, CLASSES> {
    let mut common = ArrayVec::new();
    if items.len() >= SAMPLE {
        // Steps of the golden ratio fall in with no pattern in the order of creation.
        let pick = |n: usize| (u64::from((n as u32).wrapping_mul(0x9E37_79B9)) * items.len() as u64) >> 32;
        let mut sample: [Masks; SAMPLE] = std::array::from_fn(|n| items[pick(n) as usize].masks);
        sample.sort_unstable_by_key(|masks| (masks.src.bits(), masks.dst.bits()));
        common.extend(sample.chunk_by(PartialEq::eq).filter(|run| run.len() >= COMMON).map(|run| run[0]));
    }
    common
}

fn size_class(bounds: Bounds) -> usize {
    let side = bounds.size().magnitude() as u32;
    ((side.max(1).ilog2() as usize + 1) / 3).min(SIZES - 1)
}
