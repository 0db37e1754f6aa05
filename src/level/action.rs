//! What a script or a reaction can do to a box or an actor.

use crate::character::Facing;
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
    /// Starts an actor's clip from its first frame.
    Play(String),
    /// Turns an actor.
    Face(Facing),
    /// Switches one of an actor's boxes off, apart from the actor's own switch.
    DisableBox(String),
    /// Switches it on again.
    EnableBox(String),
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
            Self::Play(_) => "Play",
            Self::Face(_) => "Face",
            Self::DisableBox(_) => "DisableBox",
            Self::EnableBox(_) => "EnableBox",
        }
    }

    pub(crate) fn is_for_actors(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Face(_) | Self::DisableBox(_) | Self::EnableBox(_))
    }
}
