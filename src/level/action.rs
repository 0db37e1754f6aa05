//! What a script or a reaction can do to a box or an actor.

use crate::character::Facing;
use crate::collision::{BoxDef, Data, Layers, Repeat};
use crate::geometry::{Shape, Vec2};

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
    /// Boxes only: enables it without re-arming it, as an actor enables its boxes.
    Resume,
    /// Boxes only: takes it out of play without a place, as if it did not exist.
    Vanish,
    /// Boxes only: undoes `Vanish`. It is not swept into its place, and not re-armed.
    Appear,
    /// Boxes only: puts its centre this far from `at`, which is no move. This is how a frame poses a box.
    Offset(Vec2),
    /// Boxes only: sets [`BoxDef::shape`](BoxDef#structfield.shape).
    Shape(Shape),
    /// Boxes only: sets [`BoxDef::angle`](BoxDef#structfield.angle).
    Angle(f32),
    /// Boxes only: sets [`BoxDef::src`](BoxDef#structfield.src).
    Src(Layers),
    /// Boxes only: sets [`BoxDef::dst`](BoxDef#structfield.dst).
    Dst(Layers),
    /// Boxes only: sets [`BoxDef::swept`](BoxDef#structfield.swept).
    Swept(bool),
    /// Boxes only: sets [`BoxDef::owner`](BoxDef#structfield.owner).
    Owner(Option<String>),
    /// Boxes only: sets [`BoxDef::attack`](BoxDef#structfield.attack).
    Attack(Option<String>),
    /// Boxes only: sets [`BoxDef::target`](BoxDef#structfield.target).
    Target(Option<String>),
    /// Boxes only: sets [`BoxDef::repeat`](BoxDef#structfield.repeat).
    Repeat(Option<Repeat>),
    /// Boxes only: sets [`BoxDef::max_targets`](BoxDef#structfield.max_targets).
    MaxTargets(Option<u32>),
    /// Boxes only: sets [`BoxDef::priority`](BoxDef#structfield.priority).
    Priority(i32),
    /// Boxes only: sets [`BoxDef::data`](BoxDef#structfield.data).
    Data(Data),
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
            Self::Resume => "Resume",
            Self::Vanish => "Vanish",
            Self::Appear => "Appear",
            Self::Offset(_) => "Offset",
            Self::Shape(_) => "Shape",
            Self::Angle(_) => "Angle",
            Self::Src(_) => "Src",
            Self::Dst(_) => "Dst",
            Self::Swept(_) => "Swept",
            Self::Owner(_) => "Owner",
            Self::Attack(_) => "Attack",
            Self::Target(_) => "Target",
            Self::Repeat(_) => "Repeat",
            Self::MaxTargets(_) => "MaxTargets",
            Self::Priority(_) => "Priority",
            Self::Data(_) => "Data",
        }
    }

    pub(crate) fn is_for_actors(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Face(_) | Self::DisableBox(_) | Self::EnableBox(_))
    }

    pub(crate) fn is_for_boxes(&self) -> bool {
        let is_for_both = matches!(
            self,
            Self::Velocity(_)
                | Self::MoveTo(_)
                | Self::Teleport(_)
                | Self::Enable
                | Self::Disable
                | Self::Rearm
                | Self::Freeze(_)
                | Self::Destroy
        );
        !is_for_both && !self.is_for_actors()
    }

    pub(super) fn layers_mut(&mut self) -> Option<&mut Layers> {
        if let Self::Src(layers) | Self::Dst(layers) = self { Some(layers) } else { None }
    }
}

/// The actions that set one field of a box.
macro_rules! field_actions {
    ($($action:ident: $field:ident),*) => {
        impl Action {
            /// Does nothing unless the action sets a field.
            pub(crate) fn set_field(&self, def: &mut BoxDef) {
                match self {
                    $(Self::$action(value) => def.$field.clone_from(value),)*
                    _ => {}
                }
            }

            /// What turns one box into the other, but for name, position and `enabled`.
            pub(crate) fn between(before: &BoxDef, after: &BoxDef) -> impl Iterator<Item = Self> + use<> {
                [$((before.$field != after.$field).then(|| Self::$action(after.$field.to_owned()))),*].into_iter().flatten()
            }
        }
    };
}

field_actions!(
    Shape: shape, Angle: angle, Src: src, Dst: dst, Swept: swept, Owner: owner, Attack: attack, Target: target,
    Repeat: repeat, MaxTargets: max_targets, Priority: priority, Data: data
);
