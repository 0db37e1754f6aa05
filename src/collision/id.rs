//! Which box, and which tick.

use std::fmt;

/// Names one box of one manager. Ids are ordered by creation, and a destroyed box's id never names another.
///
/// An id does not know its manager. Managers that are given the same calls issue equal ids, which rollback depends on, so
/// an id that is handed to another manager acts on that one's box with the equal id, if it has one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId {
    pub(super) serial: u32,
    pub(super) slot: u32,
}

impl BoxId {
    /// The id as one integer, for another language to hold. These sort as the ids do.
    #[inline]
    pub const fn bits(self) -> u64 {
        (self.serial as u64) << 32 | self.slot as u64
    }

    /// The id with these [`bits`](Self::bits). A manager refuses one that it has not issued.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self { serial: (bits >> 32) as u32, slot: bits as u32 }
    }

    /// How many boxes its manager had created before it.
    pub(crate) fn ordinal(self) -> usize {
        self.serial as usize
    }

    /// A small number that no other readable box has.
    #[cfg(feature = "editor")]
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }
}

impl fmt::Display for BoxId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "box #{}", self.serial)
    }
}

impl fmt::Debug for BoxId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One pass of the manager, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u32);

impl Tick {
    /// Wraps, so that a server may run for years.
    pub(crate) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    #[cfg(feature = "editor")]
    pub(crate) fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
