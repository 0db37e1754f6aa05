//! Maps of any format, once read, and the levels that the user's choices make of them.

mod convex;
pub(super) mod figure;
mod lattice;
mod levels;

use std::collections::HashMap;

pub(super) use lattice::{Lattice, Stagger};
pub(super) use levels::levels;

use super::budget::{Budget, Outcome};
use super::properties::Properties;
use super::remarks::{Remarks, quoted};
use crate::collision::Data;
use crate::geometry::{DVec2, Placed, Vec2};

/// What a cell of a grid costs, empty or not. It makes the limit come to 4,096 × 4,096 cells.
pub(super) const BYTES_OF_A_CELL: u64 = 16;

/// What becomes one level.
#[derive(Default)]
pub(super) struct Map {
    pub name: String,
    /// The map's own properties.
    pub data: Data,
    pub size: Option<DVec2>,
    pub layers: Vec<MapLayer>,
    pub remarks: Remarks,
}

#[derive(Default)]
pub(super) struct MapLayer {
    /// The layer that its boxes are on.
    pub name: String,
    /// Other names that choose it along with its fellows.
    pub groups: Vec<String>,
    pub grid: Option<Grid>,
    pub objects: Vec<Thing>,
    /// They are made only if the layer is taken.
    pub remarks: Remarks,
}

/// Cells that each hold one of a few things.
#[derive(Default)]
pub(super) struct Grid {
    origin: DVec2,
    lattice: Lattice,
    /// Each is measured from its cell's top-left corner.
    things: Vec<Thing>,
    thing_by_id: HashMap<u32, u32>,
    /// The column, the row and an index into `things`.
    cells: Vec<(i32, i32, u32)>,
}

/// An object, an entity or a tile: something that is hit as one, however many boxes it takes.
#[derive(Default)]
pub(super) struct Thing {
    pub name: String,
    pub note: String,
    pub parts: Vec<Part>,
    pub properties: Properties,
}

pub(super) struct Part {
    pub placed: Placed,
    /// They override the thing's.
    pub properties: Properties,
}

/// A layer, as the user is offered it. Those of one name count as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerChoice {
    pub name: String,
    pub cells: usize,
    /// The cells whose tiles have no collision shape.
    pub bare_cells: usize,
    /// Some cell is not yet filled by one box.
    pub can_be_made_solid: bool,
    pub objects: usize,
}

impl From<Placed> for Part {
    fn from(placed: Placed) -> Self {
        Self { placed, properties: Properties::default() }
    }
}

impl MapLayer {
    /// Owns up to it, if the layer holds anything.
    pub fn ignore_parallax(&mut self) {
        if self.grid.as_ref().is_some_and(|grid| !grid.cells.is_empty()) || !self.objects.is_empty() {
            self.remarks.approximated("layer", "boxes do not scroll, so parallax is ignored", quoted(&self.name));
        }
    }
}

impl Grid {
    pub fn new(origin: DVec2, lattice: Lattice) -> Self {
        Self { origin, lattice, ..Self::default() }
    }

    /// Fills a cell with the thing of this id, which is made the first time that it is needed.
    pub fn put(&mut self, column: i32, row: i32, id: u32, make: impl FnOnce() -> Outcome<Thing>) -> Outcome {
        let index = match self.thing_by_id.get(&id) {
            Some(&index) => index,
            None => {
                self.things.push(make()?);
                *self.thing_by_id.entry(id).or_insert(self.things.len() as u32 - 1)
            }
        };
        self.cells.push((column, row, index));
        Ok(())
    }

    fn corner(&self, column: i32, row: i32) -> DVec2 {
        self.origin + self.lattice.corner(column, row)
    }

    fn bare_cells(&self) -> usize {
        self.cells.iter().filter(|&&(.., thing)| self.things[thing as usize].parts.is_empty()).count()
    }
}

impl Thing {
    fn data_of(&self, part: &Part) -> Data {
        part.properties.over(&self.properties).data()
    }

    pub fn paid_from(self, budget: &mut Budget) -> Outcome<Self> {
        // Each box has the name twice, as its own and as its target.
        budget.spend_on_things(self.parts.len().max(1), &self.name.repeat(2), &self.properties)?;
        for part in &self.parts {
            budget.spend(1, part.properties.overhead())?;
            budget.spend_on_data(1, &part.properties.data())?;
        }
        Ok(self)
    }
}

impl Map {
    fn field(&self) -> Option<Vec2> {
        let size = self.size?.narrow();
        (size.x > 0.0 && size.y > 0.0 && crate::geometry::check_point(size).is_ok()).then_some(size)
    }
}

/// The layers that hold anything, in the order in which they first appear.
pub(super) fn choices(maps: &[Map]) -> Vec<LayerChoice> {
    let (mut choices, mut places) = (Vec::new(), HashMap::new());
    for layer in maps.iter().flat_map(|map| &map.layers) {
        let place = *places.entry(&layer.name).or_insert_with(|| {
            choices.push(LayerChoice { name: layer.name.clone(), ..LayerChoice::default() });
            choices.len() - 1
        });
        choices[place].objects += layer.objects.len();
        if let Some(grid) = &layer.grid {
            choices[place].cells += grid.cells.len();
            choices[place].bare_cells += grid.bare_cells();
            let block = grid.lattice.block();
            let is_block =
                |thing: &Thing| thing.parts.iter().map(|part| &part.placed).eq(block.iter().map(|part| &part.placed));
            choices[place].can_be_made_solid |= !grid.things.iter().all(is_block);
        }
    }
    choices.retain(|choice| choice.cells + choice.objects > 0);
    choices
}
