//! Sets of layers.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use super::Error;
use crate::support::text::find_name;

/// A set of the 64 layers, as a bit mask. [`CollisionManager::layer`](crate::CollisionManager::layer) gives one by
/// name, and `|` joins them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layers(u64);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u64::MAX);

    pub(crate) const MAX_COUNT: usize = 64;

    /// The set whose bit `n` stands for the `n`th layer named.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The mask, in which bit `n` stands for the `n`th layer named.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it holds no layer.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two share a layer.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn only(index: usize) -> Self {
        Self(1 << index)
    }

    pub(crate) fn has(self, index: usize) -> bool {
        self.intersects(Self::only(index))
    }

    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        let rest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), rest)
            .take_while(|&bits| bits != 0)
            .map(|bits| bits.trailing_zeros() as usize)
    }

    /// The same layers under another numbering, in which layer `n` is `table[n]`.
    pub(crate) fn mapped(self, table: &[Self]) -> Self {
        self.indices().filter_map(|index| table.get(index).copied()).collect()
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Layers> for Layers {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Layers({:#b})", self.0)
    }
}

/// Finds each of the names among the known ones, in another letter case if only one can be meant, or else adds it.
pub(crate) fn join_layers<'a>(
    known: &mut Vec<String>,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<Vec<Layers>, Error> {
    let mut joined = Vec::new();
    for name in names.clone() {
        // A known name that is also among the new names is not a mistyping of another of them.
        let is_meant = |&index: &usize| known[index] == name || names.clone().all(|other| other != known[index]);
        let index = find_name(name, known.iter().map(String::as_str)).filter(is_meant).unwrap_or(known.len());
        if index == Layers::MAX_COUNT {
            return Err(Error::TooManyLayers(name.into()));
        }
        if index == known.len() {
            known.push(name.into());
        }
        joined.push(Layers::only(index));
    }
    Ok(joined)
}

/// The two masks of a box, or the union of those of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Masks {
    pub src: Layers,
    pub dst: Layers,
}

impl Masks {
    pub const NONE: Self = Self { src: Layers::NONE, dst: Layers::NONE };

    #[inline]
    pub fn hits(self, other: Self) -> bool {
        self.dst.intersects(other.src)
    }

    #[inline]
    pub fn interacts(self, other: Self) -> bool {
        self.hits(other) | other.hits(self)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { src: self.src | other.src, dst: self.dst | other.dst }
    }
}
