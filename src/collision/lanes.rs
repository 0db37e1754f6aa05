//! Slots come in blocks of eight, so that one vector instruction works on a whole block. A slot's place in it is its *lane*.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, mask32x8, u32x8};

use crate::geometry::Vec2;

pub(super) const LANES: usize = 8;

/// A set of lanes, with a bit for each.
pub(super) type Lanes = u8;

#[inline(always)]
pub(super) fn block_of(slot: u32) -> usize {
    slot as usize / LANES
}

#[inline(always)]
pub(super) fn lane_of(slot: u32) -> usize {
    slot as usize % LANES
}

/// Eight numbers, counting up from `first`.
#[inline(always)]
pub(super) fn count_from<S: Simd>(simd: S, first: usize) -> u32x8<S> {
    u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u32
}

/// WebAssembly's `min` and `max` take many instructions to get NaN right, and there is none here.
#[inline(always)]
pub(super) fn lesser<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { b.simd_lt(a).select(b, a) } else { a.min(b) }
}

#[inline(always)]
pub(super) fn greater<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { a.simd_lt(b).select(b, a) } else { a.max(b) }
}

/// Stores the chosen lanes side by side, and leaves anything in the rest of the eight places.
#[inline(always)]
pub(super) fn store_chosen<S: Simd>(values: u32x8<S>, chosen: mask32x8<S>, places: &mut [u32]) {
    // In WebAssembly, compressing a whole block goes byte by byte.
    if cfg!(target_family = "wasm") {
        let (first, second) = values.split();
        let (of_first, of_second) = values.simd.split_mask32x8(chosen);
        first.compress(of_first).store_slice(&mut places[..LANES / 2]);
        second.compress(of_second).store_slice(&mut places[of_first.to_bitmask().count_ones() as usize..][..LANES / 2]);
    } else {
        values.compress(chosen).store_slice(&mut places[..LANES]);
    }
}

/// The indices of the bits that are set. The iterator's length is known, so `extend` checks the capacity only once.
#[inline(always)]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize % 64;
        word &= word.wrapping_sub(1);
        place
    })
}

/// A word with its lowest `count` bits set, or all.
#[inline(always)]
pub(super) fn first_bits(count: usize) -> u64 {
    u64::MAX >> 64_usize.saturating_sub(count).min(63)
}

/// A word of flags for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Flags(pub [u32; LANES]);

impl Flags {
    #[inline(always)]
    pub fn get(&self, slot: u32) -> u32 {
        self.0[lane_of(slot)]
    }

    #[inline(always)]
    pub fn has_any(&self, slot: u32, flags: u32) -> bool {
        self.get(slot) & flags != 0
    }

    /// Clears some of the slot's flags, and then sets some.
    #[inline(always)]
    pub fn change(&mut self, slot: u32, cleared: u32, set: u32) {
        self.0[lane_of(slot)] = self.get(slot) & !cleared | set;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x8<S> {
        u32x8::load_array(simd, self.0)
    }

    /// The lanes that have, of the flags `among`, just those that are `wanted`.
    #[inline(always)]
    pub fn matching<S: Simd>(&self, simd: S, among: u32, wanted: u32) -> mask32x8<S> {
        (self.load(simd) & among).simd_eq(wanted)
    }
}

#[inline(always)]
pub(super) fn flag_if(condition: bool, flag: u32) -> u32 {
    if condition { flag } else { 0 }
}

/// A point for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Points {
    x: [f32; LANES],
    y: [f32; LANES],
}

impl Points {
    #[inline(always)]
    pub fn get(&self, slot: u32) -> Vec2 {
        Vec2::new(self.x[lane_of(slot)], self.y[lane_of(slot)])
    }

    #[inline(always)]
    pub fn set(&mut self, slot: u32, point: Vec2) {
        self.x[lane_of(slot)] = point.x;
        self.y[lane_of(slot)] = point.y;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        [f32x8::load_array(simd, self.x), f32x8::load_array(simd, self.y)]
    }

    /// These points in the given lanes, and the `others` in the rest.
    #[inline(always)]
    pub fn or<S: Simd>(&self, simd: S, lanes: mask32x8<S>, others: &Self) -> Self {
        let [x, y] = self.load(simd);
        let [other_x, other_y] = others.load(simd);
        Self { x: lanes.select(x, other_x).to_array(), y: lanes.select(y, other_y).to_array() }
    }

    /// The lanes in which the two are equal.
    #[inline(always)]
    pub fn equal<S: Simd>(&self, simd: S, others: &Self) -> mask32x8<S> {
        let [x, y] = self.load(simd);
        let [other_x, other_y] = others.load(simd);
        x.simd_eq(other_x) & y.simd_eq(other_y)
    }
}

/// The vector instructions to use.
#[cfg(not(test))]
#[inline(always)]
pub(super) fn level() -> Level {
    Level::new()
}

#[cfg(test)]
thread_local!(static LEVEL: std::cell::Cell<Level> = Level::new().into());

#[cfg(test)]
pub(super) fn level() -> Level {
    LEVEL.get()
}

/// Runs a test as on a processor that has only the instructions that all of its kind have.
#[cfg(test)]
pub(super) fn with_plainest_level<T>(test: impl FnOnce() -> T) -> T {
    LEVEL.set(Level::baseline());
    let result = test();
    LEVEL.set(Level::new());
    result
}
