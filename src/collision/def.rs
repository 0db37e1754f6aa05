//! The description that a box is created from.

use std::collections::BTreeMap;

use super::{Error, Layers};
use crate::geometry::{GeometryError, PixelRect, Placed, Shape, Vec2};

/// Values that a box carries for the game, such as its damage. The manager never reads them.
pub type Data = BTreeMap<String, Value>;

/// One value of a box's [`Data`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A fraction.
    Float(f64),
    /// A string.
    Text(String),
}

impl Value {
    /// The value of a [`Bool`](Self::Bool).
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value of an [`Int`](Self::Int).
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = *self { Some(value) } else { None }
    }

    /// The value of either kind of number, since a designer may type `2` for `2.0`.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(value) = *self { Some(value) } else { self.as_int().map(|whole| whole as f64) }
    }

    /// The value of a [`Text`](Self::Text).
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text);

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

/// Everything about a box. Start from a shape and chain the rest.
///
/// ```
/// use hitscope::{BoxDef, Repeat};
///
/// let sword = BoxDef::rect(30.0, 12.0).named("sword").at(25.0, -24.0).repeat(Repeat::Once).with_data("damage", 10);
/// assert!(sword.enabled);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxDef {
    /// What explanations call it. It may be empty, and need not be unique outside a level.
    pub name: String,
    /// The centre.
    pub at: Vec2,
    /// The form.
    pub shape: Shape,
    /// Degrees clockwise on screen.
    pub angle: f32,
    /// The layers it is on.
    pub src: Layers,
    /// The layers it hits.
    pub dst: Layers,
    /// A disabled box neither hits nor is hit.
    pub enabled: bool,
    /// Whether its whole move is tested, so that it cannot skip over a thin box.
    pub swept: bool,
    /// Boxes with the same owner never hit each other.
    pub owner: Option<String>,
    /// Boxes with the same attack name count as one blow.
    pub attack: Option<String>,
    /// Boxes with the same target name count as one victim.
    pub target: Option<String>,
    /// How often its attack may hit one target. With neither this nor `max_targets`, it hits on every tick.
    pub repeat: Option<Repeat>,
    /// How many targets its attack may hit, at least 1. Without `repeat` it hits each once.
    pub max_targets: Option<u32>,
    /// Of an attack's contacts with one target, the one with the highest priority hits.
    pub priority: i32,
    /// Values for the game.
    pub data: Data,
    /// A number for the game, such as an entity id. Level files do not keep it.
    pub tag: u64,
}

impl BoxDef {
    /// An enabled box of this shape at the origin, on no layer.
    pub fn new(shape: Shape) -> Self {
        Self {
            name: String::new(),
            at: Vec2::ZERO,
            shape,
            angle: 0.0,
            src: Layers::NONE,
            dst: Layers::NONE,
            enabled: true,
            swept: false,
            owner: None,
            attack: None,
            target: None,
            repeat: None,
            max_targets: None,
            priority: 0,
            data: Data::new(),
            tag: 0,
        }
    }

    /// A rectangle.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Shape::Rect(width, height))
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }

    /// All points within `radius` of a horizontal segment of this length.
    pub fn capsule(length: f32, radius: f32) -> Self {
        Self::new(Shape::Capsule(length, radius))
    }

    /// Sets [`name`](Self#structfield.name).
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the centre.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { at: Vec2::new(x, y), ..self }
    }

    /// Adds one value to [`data`](Self#structfield.data).
    #[must_use]
    pub fn with_data(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.data.insert(key.into(), value.into());
        self
    }

    pub(crate) fn placed(&self) -> Placed {
        Placed { shape: self.shape.clone(), at: self.at, angle: self.angle }
    }

    pub(crate) fn place(&mut self, placed: Placed) {
        Placed { shape: self.shape, at: self.at, angle: self.angle } = placed;
    }

    pub(crate) fn with_layers_mapped(self, table: &[Layers]) -> Self {
        Self { src: self.src.mapped(table), dst: self.dst.mapped(table), ..self }
    }

    pub(crate) fn effective_repeat(&self) -> Option<Repeat> {
        Repeat::in_effect(self.repeat, self.max_targets)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.placed().check()?;
        match (self.repeat, self.max_targets) {
            (Some(Repeat::Every(0)), _) => Err(Error::ZeroCount("the number in repeat: Every(0)")),
            (_, Some(0)) => Err(Error::ZeroCount("max_targets")),
            _ => Ok(()),
        }
    }
}

macro_rules! setters {
    ($($field:ident: $argument:ty),* $(,)?) => {
        impl BoxDef {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self#structfield.", stringify!($field), ").")]
            #[must_use]
            pub fn $field(self, $field: $argument) -> Self {
                Self { $field: $field.into(), ..self }
            }
        )*}
    };
}

setters!(angle: f32, src: Layers, dst: Layers, enabled: bool, swept: bool);
setters!(repeat: Repeat, max_targets: u32, priority: i32, tag: u64);

impl BoxDef {
    /// Sets [`owner`](Self#structfield.owner).
    #[must_use]
    pub fn owner(self, name: impl Into<String>) -> Self {
        Self { owner: Some(name.into()), ..self }
    }

    /// Sets [`attack`](Self#structfield.attack).
    #[must_use]
    pub fn attack(self, name: impl Into<String>) -> Self {
        Self { attack: Some(name.into()), ..self }
    }

    /// Sets [`target`](Self#structfield.target).
    #[must_use]
    pub fn target(self, name: impl Into<String>) -> Self {
        Self { target: Some(name.into()), ..self }
    }
}

impl From<Placed> for BoxDef {
    fn from(placed: Placed) -> Self {
        Self { at: placed.at, angle: placed.angle, ..Self::new(placed.shape) }
    }
}

impl TryFrom<PixelRect> for BoxDef {
    type Error = GeometryError;

    fn try_from(rect: PixelRect) -> Result<Self, GeometryError> {
        Placed::try_from(rect).map(Self::from)
    }
}
