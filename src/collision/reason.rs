//! The ways in which a hit can fail.

use super::{Blocked, BoxId, Tick};

/// A condition of a hit that failed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// This box had been destroyed.
    Destroyed(BoxId),
    /// This box was disabled.
    Disabled(BoxId),
    /// This box belongs to an actor whose frame did not place it.
    Inactive(BoxId),
    /// The two have the same owner.
    SameOwner,
    /// The attacker's `dst` and the receiver's `src` share no layer.
    #[non_exhaustive]
    Layers {
        /// The receiver's `dst` does share one with the attacker's `src`.
        reverse: bool,
    },
    /// They did not meet.
    #[non_exhaustive]
    Apart {
        /// The distance between them, in pixels.
        gap: f32,
        /// For two upright rectangles, on which axis they do overlap.
        overlap: Option<Axes>,
    },
    /// They only touched, and touching does not hit.
    Touching,
    /// They met between two ticks, and neither is swept. It comes with [`Apart`](Self::Apart) or
    /// [`Touching`](Self::Touching).
    #[non_exhaustive]
    PassedThrough {
        /// When they began to meet, from 0 to 1.
        fraction: f32,
    },
    /// Another contact of the same attack with the same target ranked higher.
    #[non_exhaustive]
    Outranked {
        /// The attacker of that contact.
        from: BoxId,
        /// Its receiver.
        to: BoxId,
    },
    /// The attack hits each target once, and has hit this one.
    #[non_exhaustive]
    AlreadyHit {
        /// When it did. `None` if that was before the level began, as in a recording begun in mid-swing.
        tick: Option<Tick>,
    },
    /// The attack hit this target too few ticks ago.
    #[non_exhaustive]
    Cooldown {
        /// When it did. `None` if that was before the level began, as in a recording begun in mid-swing.
        tick: Option<Tick>,
        /// In how many ticks it may again, not counting frozen ones.
        ticks_left: u32,
    },
    /// The attack has hit as many other targets as it may.
    #[non_exhaustive]
    Spent {
        /// That many.
        max_targets: u32,
    },
    /// The pass had too many contacts to test, and reported none. See [`CollisionManager::overload`](crate::CollisionManager::overload).
    #[non_exhaustive]
    Overloaded {
        /// One of the boxes in the crowd.
        crowd: BoxId,
    },
}

impl Reason {
    pub(crate) fn blocked(self) -> Option<Blocked> {
        match self {
            Self::Outranked { .. } => Some(Blocked::Outranked),
            Self::AlreadyHit { .. } => Some(Blocked::AlreadyHit),
            Self::Cooldown { .. } => Some(Blocked::Cooldown),
            Self::Spent { .. } => Some(Blocked::Spent),
            _ => None,
        }
    }
}

/// The axis on which two upright rectangles that are apart still overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// One is above the other.
    XOnly,
    /// They are side by side.
    YOnly,
    /// They lie diagonally.
    Neither,
}
