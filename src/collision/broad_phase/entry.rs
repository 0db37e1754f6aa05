//! A box as the broad phase lists it: its AABB and its slot.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use crate::collision::lanes::Lanes;
use crate::geometry::{Bounds, Touching};

/// An entry's slot, and two marks.
#[derive(Clone, Copy)]
pub(super) struct Key(pub u32);

impl Key {
    /// The box also has an entry in the row above. Two entries that both do are no pair, since that row has it.
    pub const CONTINUED: u32 = 1 << 31;
    /// The AABB is more than the box.
    pub const LOOSE: u32 = 1 << 30;

    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.0 & !(Self::CONTINUED | Self::LOOSE)
    }

    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.0 & Self::LOOSE == 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub aabb: Bounds,
    pub key: Key,
}

/// Eight entries.
#[derive(Clone, Copy)]
pub(super) struct EntryBlock<S: Simd> {
    pub left: f32x8<S>,
    pub top: f32x8<S>,
    pub right: f32x8<S>,
    pub bottom: f32x8<S>,
    pub keys: u32x8<S>,
}

impl<S: Simd> EntryBlock<S> {
    #[inline(always)]
    pub fn splat(simd: S, Entry { aabb, key }: Entry) -> Self {
        Self {
            left: f32x8::splat(simd, aabb.min.x),
            top: f32x8::splat(simd, aabb.min.y),
            right: f32x8::splat(simd, aabb.max.x),
            bottom: f32x8::splat(simd, aabb.max.y),
            keys: u32x8::splat(simd, key.0),
        }
    }

    /// The lanes in which the two overlap.
    #[inline(always)]
    pub fn overlapping(&self, other: &Self, touching: Touching) -> mask32x8<S> {
        match touching {
            Touching::Hits => {
                (self.left.simd_le(other.right) & other.left.simd_le(self.right))
                    & (self.top.simd_le(other.bottom) & other.top.simd_le(self.bottom))
            }
            Touching::Misses => {
                (self.left.simd_lt(other.right) & other.left.simd_lt(self.right))
                    & (self.top.simd_lt(other.bottom) & other.top.simd_lt(self.bottom))
            }
        }
    }

    /// Of those, the ones that are not both [continued](Key::CONTINUED).
    #[inline(always)]
    pub fn meeting(&self, other: &Self, touching: Touching) -> Lanes {
        // The mark is the sign bit.
        let both_continued = (self.keys & other.keys).bitcast::<i32x8<S>>().simd_lt(0);
        (self.overlapping(other, touching) & !both_continued).to_bitmask() as Lanes
    }
}
