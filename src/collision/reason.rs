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
    /// A box turned through the other between two ticks, and does not swing. It comes with [`Apart`](Self::Apart) or
    /// [`Touching`](Self::Touching).
    #[non_exhaustive]
    SwungThrough {
        /// The box that turned.
        turned: BoxId,
        /// When they began to meet, from 0 to 1.
        fraction: f32,
    },
    /// The game's filter refused the contact.
    Filtered,
    /// The line from the attack's origin met another box first.
    #[non_exhaustive]
    Obstructed {
        /// The first box in the way.
        by: BoxId,
    },
    /// The attack has been in a clash.
    #[non_exhaustive]
    Clashed {
        /// The box that it clashed with. `None` if that was before the level began.
        with: Option<BoxId>,
        /// Whether it was beaten. If not, this is its contact with the loser, which hits only once.
        beaten: bool,
    },
    /// The target was hit too few ticks ago.
    #[non_exhaustive]
    Invulnerable {
        /// In how many ticks it may be hit again.
        ticks_left: u32,
    },
}

impl Reason {
    #[inline]
    pub(crate) fn blocked(&self) -> Option<Blocked> {
        match self {
            Self::Outranked { .. } => Some(Blocked::Outranked),
            Self::AlreadyHit { .. } => Some(Blocked::AlreadyHit),
            Self::Cooldown { .. } => Some(Blocked::Cooldown),
            Self::Spent { .. } => Some(Blocked::Spent),
            Self::Filtered => Some(Blocked::Filtered),
            Self::Obstructed { .. } => Some(Blocked::Obstructed),
            Self::Clashed { .. } => Some(Blocked::Clashed),
            Self::Invulnerable { .. } => Some(Blocked::Invulnerable),
            _ => None,
        }
    }

    /// For boxes that went through each other between two ticks, when they began to.
    pub(crate) fn crossing(self) -> Option<f32> {
        match self {
            Self::PassedThrough { fraction } | Self::SwungThrough { fraction, .. } => Some(fraction),
            _ => None,
        }
    }

    /// A box beside the attacker and the receiver that it names.
    pub(crate) fn third_box(self) -> Option<BoxId> {
        match self {
            Self::Overloaded { crowd: id } | Self::Obstructed { by: id } => Some(id),
            Self::Clashed { with, .. } => with,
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
