//! Actions as files have them.

use serde::{Deserialize, Serialize};

use super::common::{RepeatFile, ShapeFile, data, data_file, layer_list, named_layers};
use super::values::{DataValue, Map, Number, vector};
use crate::character::Facing;
use crate::declared::{Checked, Layer};
use crate::level::Action;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "action")]
pub enum ActionFile {
    Velocity(Number, Number),
    MoveTo(Number, Number),
    Teleport(Number, Number),
    Enable,
    Disable,
    Rearm,
    Freeze(u32),
    Destroy,
    Play(String),
    Face(FacingFile),
    DisableBox(String),
    EnableBox(String),
    Resume,
    Vanish,
    Appear,
    Offset(Number, Number),
    Shape(ShapeFile),
    Angle(Number),
    Src(Vec<String>),
    Dst(Vec<String>),
    Swept(bool),
    Owner(Option<String>),
    Attack(Option<String>),
    Target(Option<String>),
    Repeat(Option<RepeatFile>),
    MaxTargets(Option<u32>),
    Priority(i32),
    Data(Map<DataValue>),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "facing")]
pub enum FacingFile {
    Left,
    #[default]
    Right,
}

impl ActionFile {
    /// `field` is the list that holds it.
    pub fn into_action(self, field: &'static str, layers: &[Layer]) -> Checked<Action> {
        Ok(match self {
            Self::Velocity(x, y) => Action::Velocity(vector((x, y))),
            Self::MoveTo(x, y) => Action::MoveTo(vector((x, y))),
            Self::Teleport(x, y) => Action::Teleport(vector((x, y))),
            Self::Enable => Action::Enable,
            Self::Disable => Action::Disable,
            Self::Rearm => Action::Rearm,
            Self::Freeze(ticks) => Action::Freeze(ticks),
            Self::Destroy => Action::Destroy,
            Self::Play(clip) => Action::Play(clip),
            Self::Face(facing) => Action::Face(facing.into()),
            Self::DisableBox(name) => Action::DisableBox(name),
            Self::EnableBox(name) => Action::EnableBox(name),
            Self::Resume => Action::Resume,
            Self::Vanish => Action::Vanish,
            Self::Appear => Action::Appear,
            Self::Offset(x, y) => Action::Offset(vector((x, y))),
            Self::Shape(shape) => Action::Shape(shape.into()),
            Self::Angle(angle) => Action::Angle(angle.0),
            Self::Src(names) => Action::Src(named_layers(field, &names, layers)?),
            Self::Dst(names) => Action::Dst(named_layers(field, &names, layers)?),
            Self::Swept(swept) => Action::Swept(swept),
            Self::Owner(name) => Action::Owner(name),
            Self::Attack(name) => Action::Attack(name),
            Self::Target(name) => Action::Target(name),
            Self::Repeat(repeat) => Action::Repeat(repeat.map(Into::into)),
            Self::MaxTargets(most) => Action::MaxTargets(most),
            Self::Priority(priority) => Action::Priority(priority),
            Self::Data(values) => Action::Data(data(values)),
        })
    }

    pub fn new(action: &Action, layers: &[Layer]) -> Self {
        match *action {
            Action::Velocity(by) => Self::Velocity(Number(by.x), Number(by.y)),
            Action::MoveTo(at) => Self::MoveTo(Number(at.x), Number(at.y)),
            Action::Teleport(at) => Self::Teleport(Number(at.x), Number(at.y)),
            Action::Enable => Self::Enable,
            Action::Disable => Self::Disable,
            Action::Rearm => Self::Rearm,
            Action::Freeze(ticks) => Self::Freeze(ticks),
            Action::Destroy => Self::Destroy,
            Action::Play(ref clip) => Self::Play(clip.clone()),
            Action::Face(facing) => Self::Face(facing.into()),
            Action::DisableBox(ref name) => Self::DisableBox(name.clone()),
            Action::EnableBox(ref name) => Self::EnableBox(name.clone()),
            Action::Resume => Self::Resume,
            Action::Vanish => Self::Vanish,
            Action::Appear => Self::Appear,
            Action::Offset(by) => Self::Offset(Number(by.x), Number(by.y)),
            Action::Shape(ref shape) => Self::Shape(shape.into()),
            Action::Angle(angle) => Self::Angle(Number(angle)),
            Action::Src(used) => Self::Src(layer_list(used, layers)),
            Action::Dst(used) => Self::Dst(layer_list(used, layers)),
            Action::Swept(swept) => Self::Swept(swept),
            Action::Owner(ref name) => Self::Owner(name.clone()),
            Action::Attack(ref name) => Self::Attack(name.clone()),
            Action::Target(ref name) => Self::Target(name.clone()),
            Action::Repeat(repeat) => Self::Repeat(repeat.map(Into::into)),
            Action::MaxTargets(most) => Self::MaxTargets(most),
            Action::Priority(priority) => Self::Priority(priority),
            Action::Data(ref values) => Self::Data(data_file(values)),
        }
    }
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
