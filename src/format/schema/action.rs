//! Actions as files have them.

use serde::{Deserialize, Serialize};

use super::values::{Number, vector};
use crate::character::Facing;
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
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "facing")]
pub enum FacingFile {
    Left,
    #[default]
    Right,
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
            ActionFile::Play(clip) => Self::Play(clip),
            ActionFile::Face(facing) => Self::Face(facing.into()),
            ActionFile::DisableBox(name) => Self::DisableBox(name),
            ActionFile::EnableBox(name) => Self::EnableBox(name),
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
            Action::Play(ref clip) => Self::Play(clip.clone()),
            Action::Face(facing) => Self::Face(facing.into()),
            Action::DisableBox(ref name) => Self::DisableBox(name.clone()),
            Action::EnableBox(ref name) => Self::EnableBox(name.clone()),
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
