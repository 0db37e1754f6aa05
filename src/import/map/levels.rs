//! Applies the user's choices to maps.

use std::collections::{BTreeMap, BTreeSet};

use super::{Grid, Map, MapLayer, Part, Thing, figure};
use crate::collision::{BoxDef, Layers};
use crate::declared::Layer;
use crate::format::{Content, FileError};
use crate::fresh_names::FreshNames;
use crate::geometry::{Bounds, DVec2, Placed, Vec2};
use crate::import::budget::{Budget, Outcome, refuse};
use crate::import::merge::{Block, merged};
use crate::import::options::{MapOptions, resolve};
use crate::import::output::{Import, Made, Stems};
use crate::import::properties::{self, Properties};
use crate::import::remarks::{Fate, Remarks, quoted};
use crate::level::{Level, LevelBox};
use crate::text::count;

/// Edges nearer than one such part of a pixel are one edge. It is a power of two, so whole pixels stay whole.
const STEPS_A_PIXEL: f64 = 1024.0;

/// The names that one flag was given.
struct Chosen<'a>(BTreeSet<&'a str>);

impl<'a> Chosen<'a> {
    fn among(known: &BTreeSet<&'a str>, noun: &str, typed: &[String]) -> Outcome<Self> {
        typed.iter().map(|name| resolve(noun, name, known)).collect::<Outcome<_>>().map(Self)
    }

    fn has(&self, layer: &MapLayer) -> bool {
        layer.names().any(|name| self.0.contains(name))
    }
}

impl MapLayer {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().chain([&self.name]).map(String::as_str)
    }
}

pub fn levels(maps: &[Map], options: &MapOptions, budget: &mut Budget) -> Outcome<Import> {
    budget.advise("Take fewer layers (--only), or merge their tiles (--merge).");
    let layers = || maps.iter().flat_map(|map| &map.layers);
    let all = layers().flat_map(MapLayer::names).collect();
    let tiled = layers().filter(|layer| layer.grid.is_some()).flat_map(MapLayer::names).collect();
    let only = Chosen::among(&all, "layer", options.only.as_deref().unwrap_or_default())?;
    let solid = Chosen::among(&tiled, "layer of tiles", &options.solid)?;
    let merge = Chosen::among(&all, "layer", &options.merge)?;
    let is_taken = |layer: &MapLayer| options.only.is_none() || only.has(layer);

    let (mut import, mut stems) = (Import::default(), Stems::default());
    let (mut done, total) = (0, layers().filter(|layer| is_taken(layer)).count());
    for map in maps {
        let mut draft = Draft::new(map, budget, &mut import.remarks);
        for layer in map.layers.iter().filter(|layer| is_taken(layer)) {
            draft.budget.begin(done, total)?;
            draft.add_layer(layer, solid.has(layer), merge.has(layer))?;
            done += 1;
        }
        let level =
            draft.finish(options.probe).map_err(|error| error.within(format!("level {}", quoted(&map.name))))?;
        import.files.push(Made::document(&stems.like(&map.name), Content::Level(level)));
    }

    let names = |wanted: &dyn Fn(&MapLayer) -> bool| -> BTreeSet<_> {
        layers().filter(|layer| wanted(layer)).map(|layer| quoted(&layer.name)).collect()
    };
    for name in names(&|layer| !is_taken(layer)) {
        import.remarks.skipped("layer", "not among those chosen", name);
    }
    let is_bare = |grid: &Grid| grid.bare_cells() > 0;
    for name in names(&|layer| is_taken(layer) && !solid.has(layer) && layer.grid.as_ref().is_some_and(is_bare)) {
        let why = "a tile with no collision shape makes no box, unless its layer is made solid";
        import.remarks.skipped("the bare tiles of layer", why, name);
    }
    Ok(import)
}

/// A level in the making.
struct Draft<'a, 'b> {
    map: &'a Map,
    /// Each with the name of its layer.
    boxes: Vec<(&'a str, LevelBox)>,
    /// The rectangles that wait to be merged, by layer and by the text of their data.
    blocks: BTreeMap<(&'a str, String), (Properties, Vec<Block>)>,
    names: FreshNames,
    budget: &'a mut Budget<'b>,
    remarks: &'a mut Remarks,
}

impl<'a, 'b> Draft<'a, 'b> {
    fn new(map: &'a Map, budget: &'a mut Budget<'b>, remarks: &'a mut Remarks) -> Self {
        Self {
            map,
            boxes: Vec::new(),
            blocks: BTreeMap::new(),
            names: FreshNames::among([].into_iter()),
            budget,
            remarks,
        }
    }

    fn add_layer(&mut self, layer: &'a MapLayer, solid: bool, merge: bool) -> Outcome {
        self.remarks.extend(&layer.remarks);
        for object in &layer.objects {
            let loose = self.set_aside(&layer.name, object, &object.parts, &[DVec2::default()], merge)?;
            self.add(&layer.name, &object.name, object, &loose, DVec2::default())?;
        }
        let Some(grid) = &layer.grid else { return Ok(()) };
        let block = grid.lattice.block();
        let mut corners = vec![Vec::new(); grid.things.len()];
        grid.cells.iter().for_each(|&(column, row, thing)| corners[thing as usize].push(grid.corner(column, row)));
        let mut loose = Vec::new();
        for (thing, corners) in grid.things.iter().zip(&corners) {
            let parts =
                self.set_aside(&layer.name, thing, if solid { &block } else { &thing.parts }, corners, merge)?;
            // Paid for at once, so that too many fail before any is made.
            for part in &parts {
                self.budget.spend_on_things(corners.len(), &layer.name, &part.properties.over(&thing.properties))?;
            }
            loose.push(parts);
        }
        let has_boxes = |(_, cell): &(usize, &(i32, i32, u32))| !loose[cell.2 as usize].is_empty();
        for (index, &(column, row, thing)) in grid.cells.iter().enumerate().filter(has_boxes) {
            self.budget.advance(index, grid.cells.len())?;
            let (name, thing) = (format!("{} {column},{row}", layer.name), thing as usize);
            self.add(&layer.name, &name, &grid.things[thing], &loose[thing], grid.corner(column, row))?;
        }
        Ok(())
    }

    /// Keeps for merging those parts that can be merged, once for each corner, and returns the rest.
    fn set_aside<'p>(
        &mut self,
        layer: &'a str,
        thing: &Thing,
        parts: &'p [Part],
        corners: &[DVec2],
        merge: bool,
    ) -> Outcome<Vec<&'p Part>> {
        let mut loose = Vec::new();
        for part in parts {
            let has_area = |bounds: &Bounds| f64::from(bounds.size().x.min(bounds.size().y)) * STEPS_A_PIXEL > 2.0;
            let Some(bounds) = part.placed.upright().filter(|bounds| merge && has_area(bounds)) else {
                loose.push(part);
                continue;
            };
            self.budget.spend(corners.len() as u64, super::BYTES_OF_A_CELL)?;
            let properties = part.properties.over(&thing.properties);
            let steps = |point: DVec2| [point.x, point.y].map(|value| (value * STEPS_A_PIXEL).round() as i64);
            let block = |&corner: &DVec2| Block {
                min: steps(corner + bounds.min.wide()),
                max: steps(corner + bounds.max.wide()),
            };
            self.blocks
                .entry((layer, format!("{:?}", properties.data())))
                .or_insert((properties, Vec::new()))
                .1
                .extend(corners.iter().map(block));
        }
        Ok(loose)
    }

    fn add(&mut self, layer: &'a str, name: &str, thing: &Thing, parts: &[&Part], corner: DVec2) -> Outcome {
        if parts.is_empty() {
            return Ok(());
        }
        let name = self.names.like(name);
        for (index, part) in parts.iter().enumerate() {
            let mut def = BoxDef::from(Placed { at: (corner + part.placed.at.wide()).narrow(), ..part.placed.clone() });
            def.name = if index == 0 { name.clone() } else { self.names.like(&format!("{name}/{}", index + 1)) };
            def.target = (parts.len() > 1).then(|| name.clone());
            def.data = thing.data_of(part);
            let mut item = LevelBox::new(def);
            item.role.note = thing.note.clone();
            self.boxes.push((layer, item));
        }
        Ok(())
    }

    fn add_merged(&mut self) -> Outcome {
        let mut kinds = BTreeMap::new();
        for ((layer, _), (properties, blocks)) in std::mem::take(&mut self.blocks) {
            *kinds.entry(layer).or_insert(0) += 1;
            let (blocks, thing) = (merged(blocks), Thing { properties, ..Thing::default() });
            self.budget.spend_on_boxes(blocks.len(), layer, &thing.properties.data())?;
            for Block { min, max } in blocks {
                let [min, max] = [min, max].map(|[x, y]| DVec2::new(x as f64, y as f64) * (1.0 / STEPS_A_PIXEL));
                self.add(
                    layer,
                    &format!("{layer} block"),
                    &thing,
                    &[&figure::upright(min, max).into()],
                    DVec2::default(),
                )?;
            }
        }
        for (layer, _) in kinds.into_iter().filter(|&(_, kinds)| kinds > 1) {
            self.remarks.add(
                Fate::Kept,
                "the boxes with unlike properties of layer",
                "only rectangles with the same properties are merged",
                quoted(layer),
            );
        }
        Ok(())
    }

    fn finish(mut self, probe: bool) -> Outcome<Level> {
        self.add_merged()?;
        self.remarks.extend(&self.map.remarks);
        let mut level = Level::default();
        (level.settings.name, level.settings.field) = (self.map.name.clone(), self.map.field());
        if !self.map.data.is_empty() {
            level.settings.note = properties::as_note(&self.map.data);
            let why = "a level has no data of its own, so they are in its note";
            self.remarks.approximated("the properties of level", why, quoted(&self.map.name));
        }
        let mut used: BTreeSet<_> = self.boxes.iter().map(|&(layer, _)| layer).collect();
        if used.len() > Layers::MOST {
            let (used, most) = (count(used.len(), "layer"), Layers::MOST);
            return refuse(format!(
                "it has boxes on {used}, but a level has at most {most}. Take fewer of them (--only)."
            ));
        }
        let layers = self.map.layers.iter().filter(|layer| used.remove(&*layer.name));
        level.settings.layers = layers.map(|layer| Layer::new(&layer.name)).collect();
        for (layer, mut item) in self.boxes {
            item.def.src = level.layer(layer).map_err(|error| FileError::new(error.to_string()))?;
            level.boxes.push(item);
        }
        if probe {
            level.settings.make_time_to_steer();
            level
                .boxes
                .insert(0, LevelBox::probe(self.names.like(LevelBox::PROBE), open_space(&level), &level.settings));
        }
        level
            .validate()
            .or_else(|error| refuse(format!("{error}. Move or remove it, or leave its layer out (--only).")))?;
        Ok(level)
    }
}

/// Of the points of a coarse lattice over the level, the one nearest its middle that no box is close to.
fn open_space(level: &Level) -> Vec2 {
    const POINTS: usize = 33;
    const CLEARANCE: f32 = 10.0;
    let boxes = || level.boxes.iter().map(|item| item.def.placed().bounds());
    let all = boxes().reduce(Bounds::union).unwrap_or_default();
    let step = all.size().map(|side| side.max(1.0) / (POINTS - 1) as f32);
    let mut is_taken = [[false; POINTS]; POINTS];
    for Bounds { min, max } in boxes().map(|bounds| bounds.grown(CLEARANCE).moved(-all.min)) {
        let span =
            |from: f32, to: f32, step: f32| (from / step).ceil() as usize..((to / step + 1.0) as usize).min(POINTS);
        span(min.y, max.y, step.y)
            .for_each(|row| span(min.x, max.x, step.x).for_each(|column| is_taken[row][column] = true));
    }
    let points = (0..POINTS).flat_map(|row| (0..POINTS).map(move |column| (column, row)));
    let rank = |&(column, row): &(usize, usize)| {
        (is_taken[row][column], column.abs_diff(POINTS / 2).pow(2) + row.abs_diff(POINTS / 2).pow(2))
    };
    let (column, row) = points.min_by_key(rank).unwrap_or_default();
    (all.min + Vec2::new(column as f32 * step.x, row as f32 * step.y)).map(f32::round)
}
