//! Maps from Tiled, in XML and JSON.

mod cells;
mod classes;
mod library;
mod model;
mod project;
mod property;
mod shapes;
mod xml;

use self::library::{Library, Tilesets};
use self::model::{Cells, Chunk, Layer, MapFile};
use super::budget::{Outcome, refuse};
use super::map::{Grid, Lattice, Map, MapLayer, Stagger, Thing};
use super::properties::Properties;
use super::reader::{Reader, is_xml, json};
use super::remarks::quoted;
use crate::geometry::DVec2;

pub(super) fn read(text: &str, name: &str, reader: &mut Reader) -> Outcome<Map> {
    let file: MapFile = if is_xml(text) { xml::parse(text, "map", xml::map) } else { json(text) }?;
    let lattice = lattice(&file)?;
    let mut library = Library::new(reader);
    let tilesets = library.tilesets(file.tilesets, reader)?;
    let map = Map {
        name: name.into(),
        data: library.classes.resolve(&file.properties, &file.class, "map", &mut reader.budget)?.data(),
        size: (!file.infinite).then(|| lattice.extent(file.width, file.height)),
        ..Map::default()
    };
    let is_hexagonal = file.orientation.as_deref() == Some("hexagonal");
    let mut walk = Walk { map, lattice, is_hexagonal, cells: (file.width, file.height), tilesets, library, reader };
    let count = file.layers.len();
    for (index, layer) in file.layers.into_iter().enumerate() {
        walk.reader.budget.begin(index, count)?;
        walk.layer(layer, &Inherited::default())?;
    }
    Ok(Map { remarks: walk.library.into_remarks(), ..walk.map })
}

fn lattice(file: &MapFile) -> Outcome<Lattice> {
    let cell = DVec2::new(file.tilewidth, file.tileheight);
    let side = match file.orientation.as_deref() {
        None | Some("orthogonal") => return Ok(Lattice::rectangular(cell)),
        Some("staggered") => 0.0,
        Some("hexagonal") => file.hexsidelength,
        Some(other) => {
            return refuse(format!(
                "the map's orientation is {}, and only orthogonal, staggered and hexagonal maps can be imported, since \
                 the others' coordinates are not pixels. Draw its collision on one of those.",
                quoted(other)
            ));
        }
    };
    let stagger = Stagger { shifts_columns: file.staggeraxis == "x", shifts_even: file.staggerindex == "even", side };
    // Tiled rounds these cells down to an even size, so that half of one is whole pixels.
    let even = |length: f64| length - length % 2.0;
    Ok(Lattice { cell: DVec2::new(even(cell.x), even(cell.y)), stagger: Some(stagger) })
}

pub(super) fn not_a_map(kind: &str) -> String {
    format!("this is a Tiled {kind}, not a map. Import a map that uses it.")
}

/// What a layer has from the groups around it, and from itself.
#[derive(Default)]
struct Inherited {
    groups: Vec<String>,
    offset: DVec2,
    has_parallax: bool,
    properties: Properties,
}

struct Walk<'a, 'b> {
    map: Map,
    lattice: Lattice,
    is_hexagonal: bool,
    /// The map's columns and rows.
    cells: (u32, u32),
    tilesets: Tilesets,
    library: Library,
    reader: &'a mut Reader<'b>,
}

impl Walk<'_, '_> {
    fn layer(&mut self, layer: Layer, outer: &Inherited) -> Outcome {
        let name = if layer.name.is_empty() { "unnamed".into() } else { layer.name.clone() };
        let mut own = self.inherit(&layer, outer).map_err(|error| error.within(format!("layer {}", quoted(&name))))?;
        if layer.r#type != "group" {
            return self.leaf(layer, name, &own);
        }
        own.groups.push(name);
        for inner in layer.layers {
            self.layer(inner, &own)?;
        }
        Ok(())
    }

    fn inherit(&mut self, layer: &Layer, outer: &Inherited) -> Outcome<Inherited> {
        let budget = &mut self.reader.budget;
        let mut properties = self.library.classes.resolve(&layer.properties, &layer.class, "layer", budget)?;
        properties.label("layer_class", &layer.class);
        let own = Inherited {
            groups: outer.groups.clone(),
            offset: outer.offset + DVec2::new(layer.offsetx, layer.offsety),
            has_parallax: outer.has_parallax
                || [layer.parallaxx, layer.parallaxy].iter().flatten().any(|&by| by != 1.0),
            properties: properties.over(&outer.properties),
        };
        budget.spend_on_things(1, &own.groups.concat(), &own.properties)?;
        Ok(own)
    }

    /// A layer that is no group.
    fn leaf(&mut self, layer: Layer, name: String, own: &Inherited) -> Outcome {
        let mut made = MapLayer { name, groups: own.groups.clone(), ..MapLayer::default() };
        let place = format!("layer {}", quoted(&made.name));
        match &*layer.r#type {
            "tilelayer" => self.tiles(layer, own, &mut made).map_err(|error| error.within(place))?,
            "objectgroup" => self.objects(layer, own, &mut made).map_err(|error| error.within(place))?,
            "imagelayer" => made.remarks.skipped("image layer", "a picture has no shape", quoted(&made.name)),
            _ => made.remarks.skipped("layer", "it is of an unknown type", quoted(&made.name)),
        }
        if own.has_parallax {
            made.ignore_parallax();
        }
        self.map.layers.push(made);
        Ok(())
    }

    fn objects(&mut self, layer: Layer, own: &Inherited, made: &mut MapLayer) -> Outcome {
        let count = layer.objects.len();
        for (index, object) in layer.objects.into_iter().enumerate() {
            self.reader.budget.advance(index, count)?;
            let object = self.library.object(object, &self.tilesets, self.reader)?;
            let thing = object.thing(&made.name, own.offset, &own.properties, &mut made.remarks);
            made.objects.push(thing.paid_from(&mut self.reader.budget)?);
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Layer, own: &Inherited, made: &mut MapLayer) -> Outcome {
        let (width, height) = (layer.width.unwrap_or(self.cells.0), layer.height.unwrap_or(self.cells.1));
        // An infinite layer with no chunks still has an element for them.
        let is_blank = |data: &Cells| {
            matches!(data, Cells::Ids(ids) if ids.is_empty())
                || matches!(data, Cells::Base64(text) if text.trim().is_empty())
        };
        let whole = layer.data.filter(|data| self.map.size.is_some() || !is_blank(data)).map(|data| Chunk {
            x: 0,
            y: 0,
            width,
            height,
            data,
        });
        let (compression, budget) = (layer.compression.unwrap_or_default(), &mut self.reader.budget);
        let grid = made.grid.insert(Grid::new(own.offset, self.lattice));
        let count = layer.chunks.len();
        for (done, chunk) in whole.into_iter().chain(layer.chunks).enumerate() {
            budget.advance(done.min(count), count)?;
            let ids = cells::ids(&chunk.data, &compression, (chunk.width, chunk.height), budget)?;
            for (index, gid) in (0..).zip(ids).filter(|&(_, gid)| !library::is_empty(gid)) {
                let column = chunk.x.saturating_add_unsigned(index % chunk.width);
                let row = chunk.y.saturating_add_unsigned(index / chunk.width);
                grid.put(column, row, gid, || {
                    let mut thing = Thing { properties: own.properties.clone(), ..Thing::default() };
                    if let Some(tile) = self.tilesets.tile(gid) {
                        thing.parts = tile.in_cell(self.lattice.cell, self.is_hexagonal, &mut made.remarks);
                        thing.properties = self.library.properties_of(&tile, budget)?.over(&own.properties);
                    } else {
                        made.remarks.skipped("tile id", "no tileset of the map has it", gid.to_string());
                    }
                    thing.paid_from(budget)
                })?;
            }
        }
        Ok(())
    }
}
