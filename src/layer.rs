//! The layers that a level or a character declares.

use crate::collision::{Color, Layers};

/// A layer that a level or a character declares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Unique in its file.
    pub name: String,
    /// Its colour in the editor, which otherwise picks one.
    pub color: Option<Color>,
    /// False for one that a level only uses, which the editor offers to repair. Saving does not declare it.
    pub(crate) is_declared: bool,
}

impl Layer {
    /// A layer without a colour of its own.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), color: None, is_declared: true }
    }
}

pub(crate) fn layer_names(declared: &[Layer], layers: Layers) -> impl Iterator<Item = &str> + Clone {
    declared
        .iter()
        .enumerate()
        .filter(move |&(index, _)| index < Layers::MAX_COUNT && layers.has(index))
        .map(|(_, layer)| &*layer.name)
}
