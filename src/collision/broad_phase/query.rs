//! Finding the entries of groups that a cast may meet.

use fearless_simd::{Simd, dispatch};

use super::cast::{AabbCast, CastStrip};
use super::entry::{Entry, Key};
use super::group::Group;
use crate::collision::lanes::level;
use crate::geometry::{Bounds, Vec2};

/// Visits, maybe more than once, each entry that the cast may meet, with the index of its group. `visit` returns how much of
/// the cast's move, from 0 to 1, is still of interest.
#[inline(always)]
pub(super) fn query(groups: &[&Group], cast: AabbCast, mut visit: impl FnMut(usize, Entry) -> f32) {
    if cast.by == Vec2::ZERO {
        let region = cast.aabb.padded();
        dispatch!(level(), simd => for (index, group) in groups.iter().enumerate() {
            around(simd, group, region, #[inline(always)] |entry| _ = visit(index, entry));
        });
    } else {
        let mut way = Way { cast, strip: cast.strip(), max_fraction: 1.0 };
        dispatch!(level(), simd => for (index, group) in groups.iter().enumerate() {
            way.search(simd, group, #[inline(always)] |entry| visit(index, entry));
        });
    }
}

#[inline(always)]
fn around<S: Simd>(simd: S, group: &Group, region: Bounds, mut visit: impl FnMut(Entry)) {
    if !group.is_indexed() {
        scan_list(simd, group, region, &mut visit);
    }
    for grid in group.grids() {
        grid.query(simd, region, &mut visit);
    }
}

#[inline(always)]
fn scan_list<S: Simd>(simd: S, group: &Group, region: Bounds, visit: impl FnMut(Entry)) {
    group.list.all().scan(simd, 0..group.list.len(), Entry { aabb: region, key: Key(0) }, visit);
}

/// The part of a cast's move that is still of interest.
struct Way {
    cast: AabbCast,
    strip: CastStrip,
    max_fraction: f32,
}

impl Way {
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, group: &Group, mut visit: impl FnMut(Entry) -> f32) {
        if !group.is_indexed() {
            scan_list(
                simd,
                group,
                self.strip.aabb,
                #[inline(always)]
                |entry| self.offer(entry, &mut visit),
            );
        }
        for grid in group.grids() {
            // The pieces are searched from the start of the move, so that an early hit spares the rest.
            let share = (grid.layout.pieces(self.cast.by) as f32).recip();
            let mut from = 0.0;
            while from <= self.max_fraction {
                let to = from + share;
                let region = self.cast.between(from, self.max_fraction.min(to));
                grid.query(
                    simd,
                    region,
                    #[inline(always)]
                    |entry| self.offer(entry, &mut visit),
                );
                from = if to >= self.max_fraction { f32::INFINITY } else { to };
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, entry: Entry, visit: &mut impl FnMut(Entry) -> f32) {
        if self.strip.may_meet(entry.aabb) {
            let fraction = visit(entry);
            if fraction < self.max_fraction {
                self.max_fraction = fraction;
                self.strip.aabb = self.cast.between(0.0, fraction);
            }
        }
    }
}
