//! What a script or a reaction can do to a box.

use crate::geometry::Vec2;

/// One step of a script or a reaction.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Moves this many pixels a tick from now on.
    Velocity(Vec2),
    /// Goes to this position, and a sweep tests the way there. The velocity stays.
    MoveTo(Vec2),
    /// Goes to this position without a sweep. The velocity stays.
    Teleport(Vec2),
    /// Switches the box on. That re-arms its attack, unless another box of it was in play on the last tick.
    Enable,
    /// Switches the box off. It goes on moving.
    Disable,
    /// Makes the box's attack forget whom it has hit.
    Rearm,
    /// Hitstop: skips the next so many motion steps, which then do not count towards a cooldown.
    Freeze(u32),
    /// Removes the box for good.
    Destroy,
}

impl Action {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Velocity(_) => "Velocity",
            Self::MoveTo(_) => "MoveTo",
            Self::Teleport(_) => "Teleport",
            Self::Enable => "Enable",
            Self::Disable => "Disable",
            Self::Rearm => "Rearm",
            Self::Freeze(_) => "Freeze",
            Self::Destroy => "Destroy",
        }
    }
}
