//! The description that a box is created from.

use super::{BoxKind, Data, Error, FieldValue, Layers, Repeat, Value, with_rule_fields};
use crate::geometry::{GeometryError, PixelRect, Placed, Shape, Vec2, check_number, check_point};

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

macro_rules! box_def {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*) => {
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
            $($(#[$doc])* pub $field: $type,)*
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
                    $($field: $default,)*
                    data: Data::new(),
                    tag: 0,
                }
            }

            /// Every layer that one of its fields names.
            pub(crate) fn layers_named(&self) -> Layers {
                self.src | self.dst $(| self.$field.layers())*
            }

            pub(crate) fn map_layers(&mut self, map: &dyn Fn(Layers) -> Layers) {
                self.src = map(self.src);
                self.dst = map(self.dst);
                $(self.$field.map_layers(map);)*
            }

            /// The name and the value of each rule field.
            #[inline]
            pub(crate) fn rule_fields(&self) -> impl Iterator<Item = (&'static str, &dyn FieldValue)> {
                [$((stringify!($field), &self.$field as &dyn FieldValue)),*].into_iter()
            }
        }

        setters!($($field: $argument),*);
    };
}

with_rule_fields!(box_def);
setters!(angle: f32, src: Layers, dst: Layers, enabled: bool, swept: bool, tag: u64);

impl BoxDef {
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
        self.shape = placed.shape;
        self.at = placed.at;
        self.angle = placed.angle;
    }

    pub(crate) fn with_layers_mapped(mut self, table: &[Layers]) -> Self {
        self.map_layers(&|layers| layers.mapped(table));
        self
    }

    pub(crate) fn effective_repeat(&self) -> Option<Repeat> {
        Repeat::in_effect(self.repeat, self.max_targets)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_point(self.at)?;
        check_number("angle", self.angle)?;
        self.shape.check()?;
        for (_, value) in self.rule_fields() {
            value.check_range()?;
        }
        match (self.repeat, self.max_targets) {
            (Some(Repeat::Every(0)), _) => Err(Error::ZeroCount("the number in repeat: Every(0)")),
            (_, Some(0)) => Err(Error::ZeroCount("max_targets")),
            _ => Ok(()),
        }
    }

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

impl BoxDef {
    /// Its [`kind`](Self#structfield.kind), or else `Attack` if it hits some layer and `Hurt` if not.
    pub(crate) fn effective_kind(&self) -> BoxKind {
        BoxKind::of(self.kind, self.dst)
    }
}
