//! What the files of levels and of characters share.

use serde::{Deserialize, Serialize};

use super::values::{DataValue, HexColor, NumberFile, PointFile, StringMap, point, vector};
use crate::character::Facing;
use crate::collision::{Data, Layers, Repeat};
use crate::geometry::Shape;
use crate::layer::{Layer, layer_names};
use crate::support::text::find_name;
use crate::validate::{Checked, check_layers, undeclared_layer};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn data(file: StringMap<DataValue>) -> Data {
    file.0.into_iter().map(|(key, value)| (key, value.0)).collect()
}

pub fn data_file(data: &Data) -> StringMap<DataValue> {
    StringMap(data.iter().map(|(key, value)| (key.clone(), DataValue(value.clone()))).collect())
}

/// The name as it was declared, if it was typed in another letter case.
pub fn respell<'a>(typed: String, mut known: impl Iterator<Item = &'a str> + Clone) -> String {
    find_name(&typed, known.clone()).and_then(|index| known.nth(index)).map_or(typed, Into::into)
}

pub fn declared_layers(names: Vec<String>, colors: StringMap<HexColor>) -> Checked<Vec<Layer>> {
    let mut layers: Vec<_> = names.into_iter().map(Layer::new).collect();
    check_layers(&layers)?;
    for (name, HexColor(color)) in colors.0 {
        let index = find_layer("layer_colors", &name, layer_names(&layers, Layers::ALL))?;
        layers[index].color = Some(color);
    }
    Ok(layers)
}

pub fn named_layers(field: &'static str, names: &[String], layers: &[Layer]) -> Checked<Layers> {
    names.iter().map(|name| find_layer(field, name, layer_names(layers, Layers::ALL)).map(Layers::only)).collect()
}

pub fn layer_list(used: Layers, layers: &[Layer]) -> Vec<String> {
    layer_names(layers, used).map(Into::into).collect()
}

pub fn find_layer<'a>(field: &'static str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Checked<usize> {
    find_name(name, known.clone()).ok_or_else(|| undeclared_layer(field, name, known))
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "shape")]
pub enum ShapeFile {
    Rect(NumberFile, NumberFile),
    Circle(NumberFile),
    Capsule(NumberFile, NumberFile),
    Polygon(Vec<PointFile>),
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "repeat")]
pub enum RepeatFile {
    Once,
    Every(u32),
}

impl From<ShapeFile> for Shape {
    fn from(shape: ShapeFile) -> Self {
        match shape {
            ShapeFile::Rect(width, height) => Self::Rect(width.0, height.0),
            ShapeFile::Circle(radius) => Self::Circle(radius.0),
            ShapeFile::Capsule(length, radius) => Self::Capsule(length.0, radius.0),
            ShapeFile::Polygon(points) => Self::polygon(points.into_iter().map(vector)),
        }
    }
}

impl From<&Shape> for ShapeFile {
    fn from(shape: &Shape) -> Self {
        match *shape {
            Shape::Rect(width, height) => Self::Rect(NumberFile(width), NumberFile(height)),
            Shape::Circle(radius) => Self::Circle(NumberFile(radius)),
            Shape::Capsule(length, radius) => Self::Capsule(NumberFile(length), NumberFile(radius)),
            Shape::Polygon(ref points) => Self::Polygon(points.iter().copied().map(point).collect()),
        }
    }
}

impl From<RepeatFile> for Repeat {
    fn from(repeat: RepeatFile) -> Self {
        match repeat {
            RepeatFile::Once => Self::Once,
            RepeatFile::Every(ticks) => Self::Every(ticks),
        }
    }
}

impl From<Repeat> for RepeatFile {
    fn from(repeat: Repeat) -> Self {
        match repeat {
            Repeat::Once => Self::Once,
            Repeat::Every(ticks) => Self::Every(ticks),
        }
    }
}

impl Default for ShapeFile {
    fn default() -> Self {
        Self::Circle(NumberFile::default())
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "facing")]
pub enum FacingFile {
    Left,
    #[default]
    Right,
}

impl From<FacingFile> for Facing {
    fn from(facing: FacingFile) -> Self {
        if facing == FacingFile::Left { Self::Left } else { Self::Right }
    }
}

impl From<Facing> for FacingFile {
    fn from(facing: Facing) -> Self {
        if facing == Facing::Left { Self::Left } else { Self::Right }
    }
}
