//! What a script, `on_hit` or `on_collide` can do to a box or an actor.

use super::Easing;
use crate::character::Facing;
use crate::collision::{BoxDef, Data, FieldValue, Layers, with_rule_fields};
use crate::geometry::{GeometryError, Shape, Vec2};

/// Who can do an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ActionTarget {
    Boxes,
    Actors,
    Both,
}

/// Declares [`Action`] and all that follows from its table, which is below.
macro_rules! actions {
    (
        steps { $($(#[$doc:meta])* $step:ident $(($($value:ident: $type:ty),*))? for $target:ident;)* }
        setters { $($(#[$setter_doc:meta])* $setter:ident for $setter_target:ident sets $field:ident: $field_type:ty;)* }
    ) => {
        /// One step of a script, `on_hit` or `on_collide`. Those that set a field of a box are for boxes only, but for `Angle`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Action {
            $($(#[$doc])* $step $(($($type),*))?,)*
            $(
                #[doc = concat!(
                    "Sets [`BoxDef::", stringify!($field), "`](BoxDef#structfield.", stringify!($field), ")."
                )]
                $(#[$setter_doc])*
                $setter($field_type),
            )*
        }

        /// An action without its values.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum ActionKind {
            $($step,)*
            $($setter,)*
        }

        impl ActionKind {
            #[cfg(all(test, feature = "editor"))]
            pub const ALL: &[Self] = &[$(Self::$step,)* $(Self::$setter,)*];

            /// As files spell it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$step => stringify!($step),)*
                    $(Self::$setter => stringify!($setter),)*
                }
            }

            pub fn target(self) -> ActionTarget {
                match self {
                    $(Self::$step => ActionTarget::$target,)*
                    $(Self::$setter => ActionTarget::$setter_target,)*
                }
            }
        }

        /// The pattern of every action that only sets a field of a box.
        macro_rules! field_action {
            () => { $($crate::level::Action::$setter(_))|* };
        }

        pub(crate) use field_action;

        impl Action {
            pub(crate) fn kind(&self) -> ActionKind {
                match self {
                    $(Self::$step { .. } => ActionKind::$step,)*
                    $(Self::$setter(_) => ActionKind::$setter,)*
                }
            }

            /// Every layer that it names.
            pub(crate) fn layers_named(&self) -> Layers {
                match self {
                    $(Self::$step $(($($value),*))? => Layers::NONE $($(| $value.layers())*)?,)*
                    $(Self::$setter(value) => value.layers(),)*
                }
            }

            #[cfg(feature = "cli")]
            pub(crate) fn map_layers(&mut self, map: &dyn Fn(Layers) -> Layers) {
                match self {
                    $(Self::$step $(($($value),*))? => { $($($value.map_layers(map);)*)? })*
                    $(Self::$setter(value) => value.map_layers(map),)*
                }
            }

            /// Whether its numbers are in range. The value of a field is checked as part of a box instead.
            pub(super) fn check_range(&self) -> Result<(), GeometryError> {
                match self {
                    $(Self::$step $(($($value),*))? => { $($($value.check_range()?;)*)? })*
                    field_action!() => {}
                }
                Ok(())
            }

            /// Does nothing unless the action sets a field.
            pub(crate) fn set_field(&self, def: &mut BoxDef) {
                match self {
                    $(Self::$step { .. })|* => {}
                    $(Self::$setter(value) => def.$field.clone_from(value),)*
                }
            }

            /// The actions that turn one box into the other, but for the four fields that no action sets.
            pub(crate) fn between(before: &BoxDef, after: &BoxDef) -> impl Iterator<Item = Self> + use<> {
                let BoxDef { name: _, at: _, enabled: _, tag: _, $($field),* } = after;
                [$((before.$field != *$field).then(|| Self::$setter($field.to_owned()))),*].into_iter().flatten()
            }
        }
    };
}

/// The table of actions. After a new row, the compiler asks for its file form, its effect, its export and its inspector.
macro_rules! action_table {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*) => {
        actions! {
            steps {
                /// Moves this many pixels a tick from now on.
                Velocity(velocity: Vec2) for Both;
                /// Goes to this position, and a sweep tests the way there. The velocity stays.
                MoveTo(at: Vec2) for Both;
                /// Goes to this position without a sweep. The velocity stays.
                Teleport(at: Vec2) for Both;
                /// Adds this to the velocity on each step from now on.
                Accelerate(acceleration: Vec2) for Both;
                /// Turns by this many degrees on each step from now on.
                Spin(degrees: f32) for Both;
                /// Clears the velocity and the acceleration, and arrives at this position on the last of so many steps.
                Glide(to: Vec2, steps: u32) for Both;
                /// Clears the spin, and arrives at this angle on the last of so many steps, by the whole difference.
                TurnTo(degrees: f32, steps: u32) for Both;
                /// Does a `Glide` or a `TurnTo` in steps that grow or shrink.
                Ease(easing: Easing, action: Box<Action>) for Both;
                /// Makes a copy of the template of this name.
                Spawn(template: String) for Both;
                /// Makes so many copies of the template, each turned this many degrees further than the last.
                Fan(template: String, count: u32, degrees: f32) for Both;
                /// Scripts only: does the action on its tick, and again every so many ticks.
                Every(ticks: u32, action: Box<Action>) for Both;
                /// Has a walker go this way from now on, each axis from -1 to 1.
                Walk(direction: Vec2) for Both;
                /// Has a walker jump off its floor or, while it is told to walk down, drop through a one-way platform.
                Jump for Both;
                /// Switches the box on. That re-arms its attack, unless another box of it was in play on the last tick.
                Enable for Both;
                /// Switches the box off. It goes on moving.
                Disable for Both;
                /// Makes the box's attack forget whom it has hit.
                Rearm for Both;
                /// Hitstop: skips the next so many motion steps, which then do not count towards a cooldown.
                Freeze(steps: u32) for Both;
                /// Removes the box for good.
                Destroy for Both;
                /// Starts an actor's clip from its first frame.
                Play(clip: String) for Actors;
                /// Waits until an actor is free, and then does the action. One that is waiting already is not added again.
                WhenFree(action: Box<Action>) for Actors;
                /// Turns an actor.
                Face(facing: Facing) for Actors;
                /// Switches one of an actor's boxes off, apart from the actor's own switch.
                DisableBox(name: String) for Actors;
                /// Switches it on again.
                EnableBox(name: String) for Actors;
                /// Sets how many ticks of an actor's clip pass on each tick, from 0 to 1,000.
                Speed(speed: f32) for Actors;
                /// `on_hit` and `on_collide` only: does the action if one of the tick's hits went through the layer of this name.
                On(layer: String, action: Box<Action>) for Both;
                /// Boxes only: enables it without re-arming it, as an actor enables its boxes.
                Resume for Boxes;
                /// Boxes only: takes it out of play without a place, as if it did not exist.
                Vanish for Boxes;
                /// Boxes only: undoes `Vanish`. It is not swept into its place, and not re-armed.
                Appear for Boxes;
                /// Boxes only: puts its centre this far from `at`, which is no move. This is how a frame poses a box.
                Offset(offset: Vec2) for Boxes;
                /// Boxes only: has it swing and aim as a box of an actor with this scale and angle, whose pivot is `at`.
                /// A negative scale faces left.
                Stance(scale: f32, degrees: f32) for Boxes;
                /// Boxes only: on this tick its offset has gone this far, and it has turned by up to 180 degrees either way,
                /// whatever its last pose was.
                SwingBy(shift: Vec2, degrees: f32) for Boxes;
                /// Boxes only: as `SwingBy`, by any angle, about the point from which `arm` leads to its centre.
                SpinBy(shift: Vec2, degrees: f32, arm: Vec2) for Boxes;
                /// Boxes only: it never hits the box of this name, as a child never hits its parent.
                Spare(receiver: String) for Boxes;
                /// Boxes only: for this many ticks, blocks its contacts with the box of this name as a game's filter does.
                Refuse(receiver: String, ticks: u32) for Boxes;
            }
            setters {
                Shape for Boxes sets shape: Shape;
                /// An actor is turned about its pivot.
                Angle for Both sets angle: f32;
                Src for Boxes sets src: Layers;
                Dst for Boxes sets dst: Layers;
                Swept for Boxes sets swept: bool;
                Owner for Boxes sets owner: Option<String>;
                Attack for Boxes sets attack: Option<String>;
                Target for Boxes sets target: Option<String>;
                $($action for Boxes sets $field: $type;)*
                Data for Boxes sets data: Data;
            }
        }
    };
}

with_rule_fields!(action_table);

/// Whatever looks at a role's actions is given those within an `On`, an `Every`, an `Ease` or a `WhenFree` instead.
impl FieldValue for Box<Action> {}

impl Action {
    /// What is done in the end, within any `On`, `Every`, `Ease` or `WhenFree`.
    pub(crate) fn effect(&self) -> &Self {
        self.nested().last().unwrap_or(self)
    }

    pub(crate) fn effect_mut(&mut self) -> &mut Self {
        let mut action = self;
        while let Self::On(_, inner) | Self::Every(_, inner) | Self::Ease(_, inner) | Self::WhenFree(inner) = action {
            action = inner;
        }
        action
    }

    pub(crate) fn easing(&self) -> Option<Easing> {
        self.nested().find_map(|action| if let Self::Ease(easing, _) = action { Some(*easing) } else { None })
    }

    /// What it has an actor do once that is free.
    pub(crate) fn deferred(&self) -> Option<&Self> {
        self.nested().find_map(|action| if let Self::WhenFree(inner) = action { Some(&**inner) } else { None })
    }

    /// Whether it is of a kind that the keys give, to a walker or else to a steered box.
    pub(crate) fn is_steering(&self, of_walker: bool) -> bool {
        match self {
            Self::Walk(_) | Self::Jump | Self::Play(_) => of_walker,
            Self::Velocity(_) => !of_walker,
            _ => false,
        }
    }

    /// The template that it makes copies of.
    pub(crate) fn spawned(&self) -> Option<&String> {
        if let Self::Spawn(name) | Self::Fan(name, ..) = self.effect() { Some(name) } else { None }
    }

    /// The box or the actor of the level that it names.
    pub(crate) fn item_named(&self) -> Option<&String> {
        if let Self::Refuse(name, _) | Self::Spare(name) = self.effect() { Some(name) } else { self.spawned() }
    }

    pub(crate) fn item_named_mut(&mut self) -> Option<&mut String> {
        match self.effect_mut() {
            Self::Spawn(name) | Self::Fan(name, ..) | Self::Refuse(name, _) | Self::Spare(name) => Some(name),
            _ => None,
        }
    }

    /// The layers of each `On` around its effect.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &str> {
        self.nested().filter_map(|action| if let Self::On(layer, _) = action { Some(&**layer) } else { None })
    }

    pub(crate) fn conditions_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let mut next = Some(self);
        std::iter::from_fn(move || {
            let Self::On(layer, inner) = next.take()? else { return None };
            next = Some(inner);
            Some(layer)
        })
    }

    /// Itself, and each action within it.
    pub(crate) fn nested(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |action| match action {
            Self::On(_, inner) | Self::Every(_, inner) | Self::Ease(_, inner) | Self::WhenFree(inner) => Some(&**inner),
            _ => None,
        })
    }

    pub(crate) fn name(&self) -> &'static str {
        self.kind().name()
    }

    pub(crate) fn target(&self) -> ActionTarget {
        self.kind().target()
    }
}
