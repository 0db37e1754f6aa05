//! Format 1 as serde sees it, and its conversion from and to the level.

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::values::{DataValue, HexColor, Map, Number, Point, point, vector};
use crate::collision::{BoxDef, Layers, Repeat, Tick};
use crate::geometry::Shape;
use crate::level::{Action, BoxKey, Layer, Level, LevelBox, LevelError, Settings, check_settings};
use crate::text::{find_name, suggestion};

/// Every word of the format that is not a field, as it is spelt.
pub(super) const KEYWORDS: &[&str] = &[
    "Level", "Rect", "Circle", "Capsule", "Polygon", "Once", "Every", "Velocity", "MoveTo", "Teleport", "Enable",
    "Disable", "Rearm", "Freeze", "Destroy", "Some", "None", "true", "false",
];

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct LevelFile {
    pub version: u32,
    name: Option<String>,
    note: Option<String>,
    tick_rate: Option<u32>,
    ticks: Option<u32>,
    touching_hits: Option<bool>,
    field: Option<Point>,
    #[serde(default)]
    layers: Vec<String>,
    #[serde(default)]
    layer_colors: Map<HexColor>,
    #[serde(default)]
    boxes: Vec<BoxFile>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Box", deny_unknown_fields)]
pub(super) struct BoxFile {
    name: String,
    at: Point,
    shape: ShapeFile,
    #[serde(default, skip_serializing_if = "is_default")]
    angle: Number,
    #[serde(default, skip_serializing_if = "is_default")]
    src: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    dst: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    enabled: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    swept: bool,
    #[serde(skip_serializing_if = "is_default")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    attack: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    repeat: Option<RepeatFile>,
    #[serde(skip_serializing_if = "is_default")]
    max_targets: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    data: Map<DataValue>,
    #[serde(default, skip_serializing_if = "is_default")]
    script: Vec<(u32, ActionFile)>,
    #[serde(default, skip_serializing_if = "is_default")]
    on_collide: Vec<ActionFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    on_hit: Vec<ActionFile>,
    #[serde(skip_serializing_if = "is_default")]
    steer: Option<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    locked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    note: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "shape")]
enum ShapeFile {
    Rect(Number, Number),
    Circle(Number),
    Capsule(Number, Number),
    Polygon(Vec<Point>),
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "repeat")]
enum RepeatFile {
    Once,
    Every(u32),
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "action")]
enum ActionFile {
    Velocity(Number, Number),
    MoveTo(Number, Number),
    Teleport(Number, Number),
    Enable,
    Disable,
    Rearm,
    Freeze(u32),
    Destroy,
}

impl LevelFile {
    pub fn into_level(self) -> Result<Level, LevelError> {
        let defaults = Settings::default();
        let mut settings = Settings {
            name: self.name.unwrap_or_default(),
            note: self.note.unwrap_or_default(),
            tick_rate: self.tick_rate.unwrap_or(defaults.tick_rate),
            ticks: self.ticks.unwrap_or(defaults.ticks),
            touching_hits: self.touching_hits.unwrap_or(defaults.touching_hits),
            field: self.field.map(vector),
            layers: self.layers.into_iter().map(|name| Layer { name, color: None }).collect(),
        };
        check_settings(&settings)?;
        for (name, HexColor(color)) in self.layer_colors.0 {
            let index = find_layer(&name, &settings).map_err(|cause| LevelError::in_settings("layer_colors", cause))?;
            settings.layers[index].color = Some(color);
        }
        let boxes = self.boxes.into_iter().enumerate().map(|(index, item)| item.into_box(index, &settings));
        let level = Level { boxes: boxes.collect::<Result<_, _>>()?, settings };
        level.validate().map(|()| level)
    }
}

fn find_layer(name: &str, settings: &Settings) -> Result<usize, String> {
    let known = settings.layers.iter().map(|layer| layer.name.as_str());
    find_name(name, known.clone())
        .ok_or_else(|| format!("the layer {name:?} is not declared in `layers`.{}", suggestion(name, known)))
}

impl BoxFile {
    fn into_box(self, index: usize, settings: &Settings) -> Result<LevelBox, LevelError> {
        let layers = |field, names: &[String]| {
            let found = names.iter().map(|name| find_layer(name, settings).map(Layers::only));
            found.collect::<Result<Layers, _>>().map_err(|cause| LevelError::in_box(index, &self.name, field, cause))
        };
        let def = BoxDef {
            src: layers("src", &self.src)?,
            dst: layers("dst", &self.dst)?,
            name: self.name,
            at: vector(self.at),
            shape: self.shape.into(),
            angle: self.angle.0,
            enabled: self.enabled.unwrap_or(true),
            swept: self.swept,
            owner: self.owner,
            attack: self.attack,
            target: self.target,
            repeat: self.repeat.map(|repeat| match repeat {
                RepeatFile::Once => Repeat::Once,
                RepeatFile::Every(ticks) => Repeat::Every(ticks),
            }),
            max_targets: self.max_targets,
            priority: self.priority,
            data: self.data.0.into_iter().map(|(key, value)| (key, value.0)).collect(),
            tag: 0,
        };
        Ok(LevelBox {
            def,
            note: self.note,
            script: self.script.into_iter().map(|(tick, action)| (Tick(tick), action.into())).collect(),
            on_collide: self.on_collide.into_iter().map(Into::into).collect(),
            on_hit: self.on_hit.into_iter().map(Into::into).collect(),
            steer: self.steer.map(|speed| speed.0),
            hidden: self.hidden,
            locked: self.locked,
            key: BoxKey(index),
        })
    }

    pub fn new(item: &LevelBox, settings: &Settings) -> Self {
        let def = &item.def;
        Self {
            name: def.name.clone(),
            at: point(def.at),
            shape: (&def.shape).into(),
            angle: Number(def.angle),
            src: settings.layer_names(def.src).map(Into::into).collect(),
            dst: settings.layer_names(def.dst).map(Into::into).collect(),
            enabled: (!def.enabled).then_some(false),
            swept: def.swept,
            owner: def.owner.clone(),
            attack: def.attack.clone(),
            target: def.target.clone(),
            repeat: def.repeat.map(|repeat| match repeat {
                Repeat::Once => RepeatFile::Once,
                Repeat::Every(ticks) => RepeatFile::Every(ticks),
            }),
            max_targets: def.max_targets,
            priority: def.priority,
            data: Map(def.data.iter().map(|(key, value)| (key.clone(), DataValue(value.clone()))).collect()),
            script: item.script.iter().map(|(tick, action)| (tick.0, action.into())).collect(),
            on_collide: item.on_collide.iter().map(Into::into).collect(),
            on_hit: item.on_hit.iter().map(Into::into).collect(),
            steer: item.steer.map(Number),
            hidden: item.hidden,
            locked: item.locked,
            note: item.note.clone(),
        }
    }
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
            Shape::Rect(width, height) => Self::Rect(Number(width), Number(height)),
            Shape::Circle(radius) => Self::Circle(Number(radius)),
            Shape::Capsule(length, radius) => Self::Capsule(Number(length), Number(radius)),
            Shape::Polygon(ref points) => Self::Polygon(points.iter().copied().map(point).collect()),
        }
    }
}

impl From<ActionFile> for Action {
    fn from(action: ActionFile) -> Self {
        match action {
            ActionFile::Velocity(x, y) => Self::Velocity(vector((x, y))),
            ActionFile::MoveTo(x, y) => Self::MoveTo(vector((x, y))),
            ActionFile::Teleport(x, y) => Self::Teleport(vector((x, y))),
            ActionFile::Enable => Self::Enable,
            ActionFile::Disable => Self::Disable,
            ActionFile::Rearm => Self::Rearm,
            ActionFile::Freeze(ticks) => Self::Freeze(ticks),
            ActionFile::Destroy => Self::Destroy,
        }
    }
}

impl From<&Action> for ActionFile {
    fn from(action: &Action) -> Self {
        match *action {
            Action::Velocity(by) => Self::Velocity(Number(by.x), Number(by.y)),
            Action::MoveTo(at) => Self::MoveTo(Number(at.x), Number(at.y)),
            Action::Teleport(at) => Self::Teleport(Number(at.x), Number(at.y)),
            Action::Enable => Self::Enable,
            Action::Disable => Self::Disable,
            Action::Rearm => Self::Rearm,
            Action::Freeze(ticks) => Self::Freeze(ticks),
            Action::Destroy => Self::Destroy,
        }
    }
}
