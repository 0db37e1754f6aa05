//! The layers of maps, as the user is offered them.

use std::collections::HashMap;

use super::collider::Collider;
use super::model::SourceMap;

/// A layer to choose. Layers of one name count as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerChoice {
    pub name: String,
    pub cells: usize,
    /// The cells whose tiles have no collision shape.
    pub bare_cells: usize,
    /// Whether some cell is not yet filled by one box.
    pub can_be_made_solid: bool,
    pub objects: usize,
}

/// The layers that hold anything, in the order in which they first appear.
pub fn choices(maps: &[SourceMap]) -> Vec<LayerChoice> {
    let mut choices = Vec::new();
    let mut indices = HashMap::new();
    for layer in maps.iter().flat_map(|map| &map.layers) {
        let index = *indices.entry(&layer.name).or_insert(choices.len());
        if index == choices.len() {
            choices.push(LayerChoice { name: layer.name.clone(), ..LayerChoice::default() });
        }
        let choice = &mut choices[index];
        choice.objects += layer.objects.len();
        if let Some(grid) = &layer.grid {
            choice.cells += grid.cells.len();
            choice.bare_cells += grid.bare_cells();
            let solid = grid.layout.solid_parts();
            let is_solid = |collider: &Collider| {
                collider.parts.iter().map(|part| &part.placed).eq(solid.iter().map(|part| &part.placed))
            };
            choice.can_be_made_solid |= !grid.colliders.iter().all(is_solid);
        }
    }
    choices.retain(|choice| choice.cells + choice.objects > 0);
    choices
}
