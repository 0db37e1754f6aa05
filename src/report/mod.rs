//! What the command line prints, for people and as JSON.

pub(crate) mod export;
pub(crate) mod json;
mod lazy;
pub(crate) mod picture;
pub(crate) mod plain;
mod svg;

use crate::collision::{BoxId, CollisionManager};

fn name(manager: &CollisionManager, id: BoxId) -> &str {
    manager.name(id).unwrap_or_default()
}
