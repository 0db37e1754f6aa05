//! The description that an actor is spawned from.

use std::collections::BTreeMap;

use super::Character;
use super::def::index_among;
use crate::collision::{ActorTransform, Error, FieldValue, Layers};
use crate::geometry::{GeometryError, Placed, Shape, Turn, Vec2, check_number};
use crate::layer::layer_names;

/// Which way an actor looks. Characters are authored facing right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Mirrored about the pivot.
    Left,
    /// As authored.
    #[default]
    Right,
}

impl FieldValue for Facing {}

impl Facing {
    pub(crate) fn left_if(is_mirrored: bool) -> Self {
        if is_mirrored { Self::Left } else { Self::Right }
    }
}

/// How an actor starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorDef {
    /// Its boxes are called `name/box`.
    pub name: String,
    /// Where its pivot is.
    pub at: Vec2,
    /// Which way it looks.
    pub facing: Facing,
    /// Above zero. It applies to the boxes and to the frames' velocities.
    pub scale: f32,
    /// Degrees clockwise on screen. It turns the boxes and the frames' velocities about the pivot, after `facing`.
    pub angle: f32,
    /// How many ticks of its clip pass on each tick, from 0 to 1,000. See [`Actor::set_speed`](super::Actor::set_speed).
    pub speed: f32,
    /// The clip that it starts, if not its character's first.
    pub clip: Option<String>,
    /// A disabled actor still moves and plays, and its boxes are out of play.
    pub enabled: bool,
    /// The owner of its boxes, if not its own name. Actors that are to hit each other need different names or owners.
    pub owner: Option<String>,
    /// The layer to use wherever the character names the key. This is how two teams share a character.
    pub rename_layers: BTreeMap<String, String>,
    /// It is another actor's, and so has no reactions.
    pub(crate) is_projectile: bool,
}

impl ActorDef {
    /// An enabled actor at the origin, facing right.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            at: Vec2::ZERO,
            facing: Facing::Right,
            scale: 1.0,
            angle: 0.0,
            speed: 1.0,
            clip: None,
            enabled: true,
            owner: None,
            rename_layers: BTreeMap::new(),
            is_projectile: false,
        }
    }

    /// Sets where its pivot is.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { at: Vec2::new(x, y), ..self }
    }

    /// Sets which way it looks.
    #[must_use]
    pub fn facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// Sets [`angle`](Self#structfield.angle).
    #[must_use]
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets [`speed`](Self#structfield.speed).
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets the clip that it starts.
    #[must_use]
    pub fn clip(self, name: impl Into<String>) -> Self {
        Self { clip: Some(name.into()), ..self }
    }

    pub(crate) fn stance(&self) -> Stance {
        Stance { facing: self.facing, scale: self.scale, angle: self.angle }
    }

    /// What a manager and a level call its box of this name.
    pub(crate) fn name_of(&self, part: &str) -> String {
        format!("{}/{part}", self.name)
    }

    /// The name that each of the character's layers has for this actor.
    pub(crate) fn layer_names<'a>(&'a self, character: &'a Character) -> impl Iterator<Item = &'a str> + Clone {
        layer_names(&character.layers, Layers::ALL)
            .map(|name| self.rename_layers.get(name).map_or(name, String::as_str))
    }

    pub(crate) fn check_renames(&self, character: &Character) -> Result<(), Error> {
        for name in self.rename_layers.keys() {
            index_among("layer", name, layer_names(&character.layers, Layers::ALL))?;
        }
        Ok(())
    }
}

/// An actor's facing, scale and angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub facing: Facing,
    pub scale: f32,
    pub angle: f32,
}

impl Stance {
    pub const AUTHORED: Self = Self { facing: Facing::Right, scale: 1.0, angle: 0.0 };

    pub fn transform(self) -> ActorTransform {
        ActorTransform { scale: if self.facing == Facing::Left { -self.scale } else { self.scale }, angle: self.angle }
    }

    #[inline]
    pub fn vector(self, authored: Vec2) -> Vec2 {
        let unturned = self.unturned(authored);
        if self.is_turned() { Turn::degrees(self.angle).apply(unturned.wide()).narrow() } else { unturned }
    }

    pub fn is_turned(self) -> bool {
        self.angle != 0.0
    }

    /// Only mirrored and scaled.
    pub fn unturned(self, authored: Vec2) -> Vec2 {
        Vec2::new(if self.facing == Facing::Left { 0.0 - authored.x } else { authored.x }, authored.y) * self.scale
    }

    #[inline]
    pub fn placed(self, authored: &Placed) -> Placed {
        if self == Self::AUTHORED {
            return authored.clone();
        }
        let shape = match authored.shape {
            Shape::Rect(width, height) => Shape::Rect(width * self.scale, height * self.scale),
            Shape::Circle(radius) => Shape::Circle(radius * self.scale),
            Shape::Capsule(length, radius) => Shape::Capsule(length * self.scale, radius * self.scale),
            Shape::Polygon(ref points) => Shape::polygon(points.iter().map(|&point| self.unturned(point))),
        };
        let angle = if self.facing == Facing::Left { 0.0 - authored.angle } else { authored.angle };
        // Whole turns are dropped, so that the sum stays in range.
        let angle = if self.is_turned() { angle % 360.0 + self.angle % 360.0 } else { angle };
        Placed { shape, at: self.vector(authored.at), angle }
    }

    /// Whether every box of the character stays within range. If it is turned at all, they must at every angle.
    pub fn check(self, character: &Character) -> Result<(), GeometryError> {
        check_number("angle", self.angle)?;
        check_number("scale", self.scale)?;
        if self.scale <= 0.0 {
            return Err(GeometryError::NotPositive { what: "scale", value: self.scale });
        }
        if self.scale > 1.0 || self.is_turned() {
            let frames = character.clips.iter().flat_map(|clip| &clip.frames);
            for item in frames.flat_map(|frame| &frame.boxes) {
                let placed = Self { angle: 0.0, ..self }.placed(&item.placed);
                placed.check_range()?;
                if self.is_turned() {
                    check_number("the distance of a turned box from the pivot", placed.at.length())?;
                }
            }
        }
        Ok(())
    }
}
