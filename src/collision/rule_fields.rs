//! The table of a box's hit-rule fields, and the types of their values.

use super::{BoxKind, Data, Layers};
use crate::geometry::{GeometryError, Shape, Vec2, check_number, check_point};

/// Hands the table of rule fields to another macro, after any tokens in braces that the caller adds.
///
/// A row has the field's documentation, name, type and default, the argument of its setter on `BoxDef`, and the action
/// that sets it. The default must be the type's own, which files leave out.
///
/// One row puts a field in `BoxDef`, the manager, `state_hash`, recordings, the files of levels and of characters, and
/// `export`. The compiler then asks for its place in the inspector. For a new type it also asks for [`FieldValue`] and for
/// the traits that hash, save and export it.
macro_rules! with_rule_fields {
    ($consumer:ident $($own:tt)?) => {
        $consumer! {
            $($own)?
            /// How often its attack may hit one target. With neither this nor `max_targets`, it hits on every tick.
            repeat: Option<$crate::collision::Repeat> = None, setter(Repeat), Repeat;
            /// How many targets its attack may hit, at least 1. Without `repeat` it hits each once.
            max_targets: Option<u32> = None, setter(u32), MaxTargets;
            /// Of an attack's contacts with one target, the one with the highest priority hits.
            priority: i32 = 0, setter(i32), Priority;
            /// Whether its whole turn since the last tick is tested, so that a blade cannot skip over its victim.
            swing: bool = false, setter(bool), Swing;
            /// It does not hit what lies behind a box on one of these layers, as seen from its origin.
            stopped_by: $crate::collision::Layers = $crate::collision::Layers::NONE, setter(Layers), StoppedBy;
            /// Where its attack comes from, for `stopped_by`: measured from its centre, or from its actor's pivot.
            origin: Option<$crate::geometry::Vec2> = None, setter(Vec2), Origin;
            /// After a hit on its target, for how many ticks nothing hits that target. The tick of the hit is the first.
            invulnerable_for: u32 = 0, setter(u32), InvulnerableFor;
            /// When two boxes that have it meet, the attack with the lower number is beaten, and in a tie both are.
            clash: Option<i32> = None, setter(i32), Clash;
            /// What it is for in a fight, if its layers do not tell: with a `dst` it is an attack, and else a hurt box.
            kind: Option<$crate::collision::BoxKind> = None, setter(BoxKind), Kind;
        }
    };
}

pub(crate) use with_rule_fields;

/// How often an attack may hit one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// Once, until the attack is re-armed.
    Once,
    /// Again after this many ticks, which is at least 1.
    Every(u32),
}

impl Repeat {
    /// `max_targets` alone implies `Once`.
    pub(super) fn in_effect(repeat: Option<Self>, max_targets: Option<u32>) -> Option<Self> {
        repeat.or(max_targets.map(|_| Self::Once))
    }
}

/// The value of a rule field or of an action. It tells which layers it names, and whether it is in range.
pub(crate) trait FieldValue {
    fn layers(&self) -> Layers {
        Layers::NONE
    }

    fn map_layers(&mut self, _map: &dyn Fn(Layers) -> Layers) {}

    fn check_range(&self) -> Result<(), GeometryError> {
        Ok(())
    }
}

impl FieldValue for bool {}
impl FieldValue for u32 {}
impl FieldValue for i32 {}
impl FieldValue for String {}
impl FieldValue for Repeat {}
impl FieldValue for Data {}
impl FieldValue for BoxKind {}

impl FieldValue for f32 {
    fn check_range(&self) -> Result<(), GeometryError> {
        check_number("the number", *self)
    }
}

impl FieldValue for Vec2 {
    fn check_range(&self) -> Result<(), GeometryError> {
        check_point(*self)
    }
}

impl FieldValue for Shape {
    fn check_range(&self) -> Result<(), GeometryError> {
        self.check()
    }
}

impl FieldValue for Layers {
    fn layers(&self) -> Layers {
        *self
    }

    fn map_layers(&mut self, map: &dyn Fn(Layers) -> Layers) {
        *self = map(*self);
    }
}

impl<T: FieldValue> FieldValue for Option<T> {
    fn layers(&self) -> Layers {
        self.as_ref().map_or(Layers::NONE, T::layers)
    }

    fn map_layers(&mut self, map: &dyn Fn(Layers) -> Layers) {
        if let Some(value) = self {
            value.map_layers(map);
        }
    }

    fn check_range(&self) -> Result<(), GeometryError> {
        self.as_ref().map_or(Ok(()), T::check_range)
    }
}
