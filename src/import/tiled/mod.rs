//! Maps from Tiled, in XML and JSON.

mod cells;
mod library;
mod model;
mod shapes;
mod xml;

use self::library::{Library, Tilesets};
use self::model::{Cells, Chunk, Layer, MapFile};
use super::budget::{Outcome, refuse};
use super::map::properties::over;
use super::map::{Grid, Map, MapLayer, Thing};
use super::reader::{Reader, is_xml, json};
use super::remarks::quoted;
use crate::collision::Data;
use crate::geometry::DVec2;

pub(super) fn read(text: &str, name: &str, reader: &mut Reader) -> Outcome<Map> {
    let file: MapFile = if is_xml(text) { xml::parse(text, "map", xml::map) } else { json(text) }?;
    if let Some(orientation) = file.orientation.filter(|orientation| orientation != "orthogonal") {
        return refuse(format!(
            "the map's orientation is {}, and only orthogonal maps can be imported, since the others' coordinates \
             are not pixels on a square grid. Draw its collision on an orthogonal map.",
            quoted(&orientation)
        ));
    }
    let (cell, mut library) = (DVec2::new(file.tilewidth, file.tileheight), Library::default());
    let size = (!file.infinite).then(|| DVec2::new(f64::from(file.width) * cell.x, f64::from(file.height) * cell.y));
    let tilesets = library.tilesets(file.tilesets, reader)?;
    let map = Map { name: name.into(), data: file.properties.0, size, ..Map::default() };
    let mut walk = Walk { map, cell, cells: (file.width, file.height), tilesets, library, reader };
    let count = file.layers.len();
    for (index, layer) in file.layers.into_iter().enumerate() {
        walk.reader.budget.begin(index, count)?;
        walk.layer(layer, &Inherited::default())?;
    }
    Ok(walk.map)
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
    data: Data,
}

struct Walk<'a, 'b> {
    map: Map,
    cell: DVec2,
    /// The map's columns and rows.
    cells: (u32, u32),
    tilesets: Tilesets,
    library: Library,
    reader: &'a mut Reader<'b>,
}

impl Walk<'_, '_> {
    fn layer(&mut self, layer: Layer, outer: &Inherited) -> Outcome {
        let name = if layer.name.is_empty() { "unnamed".into() } else { layer.name.clone() };
        let mut own = Inherited {
            groups: outer.groups.clone(),
            offset: outer.offset + DVec2::new(layer.offsetx, layer.offsety),
            has_parallax: outer.has_parallax
                || [layer.parallaxx, layer.parallaxy].iter().flatten().any(|&by| by != 1.0),
            data: over(&outer.data, &layer.properties.0),
        };
        own.data.extend((!layer.class.is_empty()).then(|| ("layer_class".into(), layer.class.clone().into())));
        self.reader.budget.spend_on_boxes(1, &own.groups.concat(), &own.data)?;
        let mut made = MapLayer { name, groups: outer.groups.clone(), ..MapLayer::default() };
        let place = format!("layer {}", quoted(&made.name));
        match &*layer.r#type {
            "group" => {
                own.groups.push(made.name);
                return layer.layers.into_iter().try_for_each(|inner| self.layer(inner, &own));
            }
            "tilelayer" => self.tiles(layer, &own, &mut made).map_err(|error| error.within(place))?,
            "objectgroup" => self.objects(layer, &own, &mut made).map_err(|error| error.within(place))?,
            "imagelayer" => made.remarks.skipped("image layer", "a picture has no shape", quoted(&made.name)),
            _ => made.remarks.skipped("layer", "it is of an unknown type", quoted(&made.name)),
        }
        if own.has_parallax && (made.grid.is_some() || !made.objects.is_empty()) {
            made.remarks.approximated("layer", "boxes do not scroll, so parallax is ignored", quoted(&made.name));
        }
        self.map.layers.push(made);
        Ok(())
    }

    fn objects(&mut self, layer: Layer, own: &Inherited, made: &mut MapLayer) -> Outcome {
        let count = layer.objects.len();
        for (index, object) in layer.objects.into_iter().enumerate() {
            self.reader.budget.advance(index, count)?;
            let object = self.library.object(object, &self.tilesets, self.reader)?;
            let thing = object.thing(&made.name, own.offset, &own.data, &mut made.remarks);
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
        let grid = made.grid.insert(Grid::new(own.offset, self.cell));
        let count = layer.chunks.len();
        for (done, chunk) in whole.into_iter().chain(layer.chunks).enumerate() {
            budget.advance(done.min(count), count)?;
            let ids = cells::ids(&chunk.data, &compression, (chunk.width, chunk.height), budget)?;
            for (index, gid) in (0..).zip(ids).filter(|&(_, gid)| !library::is_empty(gid)) {
                let column = chunk.x.saturating_add_unsigned(index % chunk.width);
                let row = chunk.y.saturating_add_unsigned(index / chunk.width);
                grid.put(column, row, gid, || {
                    let thing = self.tilesets.tile(gid).map(|tile| tile.in_cell(self.cell, &mut made.remarks));
                    let thing = thing.unwrap_or_else(|| {
                        made.remarks.skipped("tile id", "no tileset of the map has it", gid.to_string());
                        Thing::default()
                    });
                    Thing { data: over(&own.data, &thing.data), ..thing }.paid_from(budget)
                })?;
            }
        }
        Ok(())
    }
}
