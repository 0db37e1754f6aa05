//! A box's two masks in one word, which takes a quarter of the cache and tests eight pairs at once.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::collision::Layers;
use crate::collision::layers::Masks;

/// `src` is the low half and `dst` the high. A layer past the first 16 shares the bit of one of those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ShortMasks(u32);

impl ShortMasks {
    #[inline]
    pub fn new(masks: Masks) -> Self {
        let fold =
            |layers: Layers| [0, 16, 32, 48].iter().fold(0, |bits, shift| bits | (layers.bits() >> shift) as u16);
        Self(u32::from(fold(masks.dst)) << 16 | u32::from(fold(masks.src)))
    }

    /// Whether no layers of these masks share a bit.
    pub fn is_exact(masks: Masks) -> bool {
        (masks.src | masks.dst).bits() >> 16 == 0
    }

    /// A bit for each of the attackers that may hit the receiver in its place.
    #[inline(always)]
    pub fn hits<S: Simd>(simd: S, attackers: &[Self; 64], receivers: &[Self; 64]) -> u64 {
        let mut misses = 0;
        for (attackers, receivers) in attackers.as_chunks::<8>().0.iter().zip(receivers.as_chunks::<8>().0).rev() {
            let shared =
                (u32x8::from_fn(simd, |lane| attackers[lane].0) >> 16) & u32x8::from_fn(simd, |lane| receivers[lane].0);
            misses = misses << 8 | shared.simd_eq(0).to_bitmask();
        }
        !misses
    }
}
