//! A pair of boxes as one integer.

/// A small number for an attacker, and one for a receiver. Keys sort by the first, and then by the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PairKey(pub(super) u64);

impl PairKey {
    /// Sorts after the key of every real pair.
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(from: u32, to: u32) -> Self {
        Self(u64::from(from) << 32 | u64::from(to))
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(self.0.rotate_left(32))
    }
}
