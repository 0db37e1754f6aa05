//! Format 1 as serde sees it, and its conversion from and to levels and characters.

mod action;
mod character;
mod common;
mod expect;
mod level;
mod start;
mod values;

pub(super) use character::{CharacterBoxFile, CharacterFile, EndFile, FrameFile};
pub(super) use expect::ExpectationFile;
pub(crate) use level::CharacterLoader;
pub(super) use level::{ActorFile, BoxFile, LevelFile};
use ron::extensions::Extensions;
pub(super) use start::StartFile;
pub(super) use values::{HexColor, Map, point};

/// Every word of the format that is not a field, as it is spelt.
pub(super) const KEYWORDS: &str = "Level Character Rect Circle Capsule Polygon Once Every Velocity MoveTo Teleport Enable \
    Disable Rearm Freeze Destroy Play Face DisableBox EnableBox Left Right Hold Loop Some None true false \
    Resume Vanish Appear Offset Shape Angle Src Dst Swept Owner Attack Target Repeat MaxTargets Priority Data \
    Never Times AtLeast At During Box Named";

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}
