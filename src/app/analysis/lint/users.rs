//! Which boxes use each layer.

use crate::collision::Layers;
use crate::level::{Level, LevelBox};

/// For each layer, up to two boxes of different owners. That is enough for one of them to be able to meet any box.
pub(super) struct LayerUsers<'a> {
    level: &'a Level,
    by_layer: [[Option<usize>; 2]; Layers::MAX_COUNT],
}

impl<'a> LayerUsers<'a> {
    pub fn new(level: &'a Level, layers: impl Fn(&LevelBox) -> Layers) -> Self {
        let mut by_layer = [[None; 2]; Layers::MAX_COUNT];
        for (index, item) in level.boxes.iter().enumerate() {
            for layer in layers(item).indices() {
                by_layer[layer] = match by_layer[layer] {
                    [None, _] => [Some(index), None],
                    [Some(first), None] if may_meet(level, first, index) => [Some(first), Some(index)],
                    full => full,
                };
            }
        }
        Self { level, by_layer }
    }

    pub fn has_any(&self, layer: usize) -> bool {
        self.by_layer[layer][0].is_some()
    }

    /// A box that uses one of the layers, and that the box at `index` may meet.
    pub fn partner(&self, index: usize, layers: Layers) -> Option<usize> {
        layers
            .indices()
            .flat_map(|layer| self.by_layer[layer])
            .flatten()
            .find(|&other| may_meet(self.level, index, other))
    }
}

fn may_meet(level: &Level, a: usize, b: usize) -> bool {
    let owner = &level.boxes[a].def.owner;
    a != b && (owner.is_none() || *owner != level.boxes[b].def.owner)
}
