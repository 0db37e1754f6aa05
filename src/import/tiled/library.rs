//! Follows references: finds the tile that an id means, and completes an object from its template and its class.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::classes::Classes;
use super::model::{self, Point};
use super::shapes::{Form, Object, Tile, TileKind, Tileset};
use super::xml;
use crate::geometry::DVec2;
use crate::import::budget::{Budget, Outcome};
use crate::import::properties::Properties;
use crate::import::reader::{Reader, is_xml, json};
use crate::import::remarks::{Remarks, quoted, quoted_path};

/// The top four bits of an id are flags.
const ID_BITS: u32 = 0x0FFF_FFFF;

/// The tilesets of one file, each with its first id. One whose file is missing still has its ids.
pub struct Tilesets(Vec<(u32, Option<Rc<Tileset>>)>);

/// The files read so far, or found to be missing.
#[derive(Default)]
pub struct Library {
    pub classes: Classes,
    remarks: Remarks,
    tilesets: HashMap<PathBuf, Option<Rc<Tileset>>>,
    templates: HashMap<PathBuf, Option<Object>>,
}

impl Tilesets {
    pub fn tile(&self, gid: u32) -> Option<Tile> {
        let id = gid & ID_BITS;
        let (first, set) = self.0.iter().filter(|(first, _)| *first <= id).max_by_key(|(first, _)| first)?;
        let set = set.as_ref()?;
        let id = id - first;
        (id < set.count || set.kinds.contains_key(&id)).then(|| Tile { set: set.clone(), id, flags: gid & !ID_BITS })
    }
}

pub fn is_empty(gid: u32) -> bool {
    gid & ID_BITS == 0
}

impl Library {
    /// With the classes of the map's project.
    pub fn new(reader: &mut Reader) -> Self {
        let mut remarks = Remarks::default();
        let classes = super::project::classes(reader, &mut remarks);
        Self { classes, remarks, ..Self::default() }
    }

    pub fn into_remarks(mut self) -> Remarks {
        for class in &self.classes.unknown {
            let why =
                "no .tiled-project beside or above the map defines it, so only the members that are set come through";
            self.remarks.skipped("the defaults of custom type", why, quoted(class));
        }
        self.remarks
    }

    pub fn tilesets(&mut self, listed: Vec<model::Tileset>, reader: &mut Reader) -> Outcome<Tilesets> {
        let mut tilesets = Vec::new();
        for set in listed {
            tilesets.push((set.firstgid, self.tileset(set, reader)?));
        }
        Ok(Tilesets(tilesets))
    }

    fn tileset(&mut self, set: model::Tileset, reader: &mut Reader) -> Outcome<Option<Rc<Tileset>>> {
        // Tiled's own marks for automapping are in no file, and have no shapes.
        let Some(source) = set.source.as_ref().filter(|source| !source.trim_start_matches("qrc").starts_with(":/"))
        else {
            return Ok(Some(self.embedded(set, reader)?.into()));
        };
        let path = reader.locate(source);
        if !self.tilesets.contains_key(&path) {
            let read = reader.follow_if_there("tileset", source, |reader, text| {
                self.tileset(if is_xml(text) { xml::parse(text, "tileset", xml::tileset) } else { json(text) }?, reader)
            })?;
            if read.is_none() {
                let why = "its file is missing or unreadable, so its tiles have no shapes or data. Put it there, and \
                           import again";
                self.remarks.skipped("tileset", why, quoted_path(source));
            }
            self.tilesets.insert(path.clone(), read.flatten());
        }
        Ok(self.tilesets[&path].clone())
    }

    fn embedded(&mut self, set: model::Tileset, reader: &mut Reader) -> Outcome<Tileset> {
        let plain = TileKind { size: DVec2::new(set.tilewidth, set.tileheight), ..TileKind::default() };
        let mut kinds = HashMap::new();
        for (id, old) in set.tileproperties {
            let properties = self.classes.complete(&old, &mut reader.budget)?;
            kinds.insert(id, TileKind { properties, ..plain.clone() });
        }
        for tile in set.tiles {
            self.describe(kinds.entry(tile.id).or_insert_with(|| plain.clone()), tile, reader)?;
        }
        Ok(Tileset {
            name: set.name,
            count: set.tilecount.filter(|&count| count > 0).unwrap_or(u32::MAX),
            offset: vector(set.tileoffset),
            alignment: set.objectalignment,
            fills_cell: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            properties: self.classes.resolve(&set.properties, &set.class, "tileset", &mut reader.budget)?,
            plain,
            kinds,
        })
    }

    fn describe(&mut self, kind: &mut TileKind, tile: model::Tile, reader: &mut Reader) -> Outcome {
        kind.size.x = tile.width.or(tile.imagewidth).unwrap_or(kind.size.x);
        kind.size.y = tile.height.or(tile.imageheight).unwrap_or(kind.size.y);
        kind.class = first_given([&tile.r#type, &tile.class]);
        kind.properties = self.classes.complete(&tile.properties, &mut reader.budget)?.over(&kind.properties);
        let group = tile.objectgroup.unwrap_or_default();
        let shared = self.classes.resolve(&group.properties, &group.class, "layer", &mut reader.budget)?;
        for shape in group.objects {
            let mut shape = self.object(shape, &Tilesets(Vec::new()), reader)?;
            shape.at += DVec2::new(group.offsetx, group.offsety);
            shape.properties = shape.properties.over(&shared);
            shape.properties.label("shape", &shape.name);
            reader.budget.spend_on_things(1, &shape.name, &shape.properties)?;
            kind.shapes.push(shape);
        }
        Ok(())
    }

    /// An object with all that it inherits. Its own properties win, then its template's, its tile's and its class's.
    pub fn object(&mut self, own: model::Object, tilesets: &Tilesets, reader: &mut Reader) -> Outcome<Object> {
        let mut object = self.over_template(own, tilesets, reader)?;
        let tile = object.tile().cloned();
        object.properties =
            self.inherited(&object.properties, &object.class, tile.as_ref(), "object", &mut reader.budget)?;
        Ok(object)
    }

    /// The properties of a tile in a cell.
    pub fn properties_of(&mut self, tile: &Tile, budget: &mut Budget) -> Outcome<Properties> {
        self.inherited(&Properties::default(), "", Some(tile), "tile", budget)
    }

    fn inherited(
        &mut self,
        own: &Properties,
        class: &str,
        tile: Option<&Tile>,
        used_as: &'static str,
        budget: &mut Budget,
    ) -> Outcome<Properties> {
        let class = first_given([class, tile.map_or("", |tile| &tile.kind().class)]);
        let defaults = self.classes.defaults(&class, used_as, budget)?;
        let mut properties = tile.map_or_else(|| own.clone(), |tile| own.over(&tile.kind().properties)).over(&defaults);
        properties.label("class", &class);
        if let Some(tile) = tile {
            properties = properties.over(&tile.set.properties);
        }
        Ok(properties)
    }

    fn over_template(&mut self, own: model::Object, tilesets: &Tilesets, reader: &mut Reader) -> Outcome<Object> {
        let size = DVec2::new(own.width, own.height);
        // Tiled takes a size over the template's only if it has both sides.
        let has_size = size.x > 0.0 && size.y > 0.0;
        let base = match &own.template {
            None => Object { size, ..Object::default() },
            Some(source) => {
                self.template(source, reader)?.unwrap_or(Object { form: Form::Unknown, ..Object::default() })
            }
        };
        let points = |points: Vec<Point>| points.into_iter().map(vector).collect();
        let form = match (own.gid.filter(|&gid| !is_empty(gid)), own.polygon, own.polyline) {
            (Some(gid), ..) => Form::Tile(tilesets.tile(gid)),
            (_, Some(polygon), _) => Form::Polygon(points(polygon)),
            (_, _, Some(line)) => Form::Line(points(line)),
            _ if own.text.is_some() => Form::Text,
            _ if own.ellipse => Form::Ellipse,
            _ if own.capsule => Form::Capsule,
            _ if own.point => Form::Point,
            _ => base.form,
        };
        Ok(Object {
            id: own.id,
            name: first_given([&own.name, &base.name]),
            class: first_given([&own.r#type, &own.class, &base.class]),
            at: DVec2::new(own.x, own.y),
            size: if has_size { size } else { base.size },
            rotation: own.rotation.unwrap_or(base.rotation),
            properties: self.classes.complete(&own.properties, &mut reader.budget)?.over(&base.properties),
            form,
        })
    }

    fn template(&mut self, source: &str, reader: &mut Reader) -> Outcome<Option<Object>> {
        let path = reader.locate(source);
        if !self.templates.contains_key(&path) {
            let read = reader.follow_if_there("template", source, |reader, text| {
                let file = if is_xml(text) { xml::parse(text, "template", xml::template) } else { json(text) }?;
                let tilesets = self.tilesets(file.tileset.into_iter().collect(), reader)?;
                self.over_template(file.object, &tilesets, reader)
            })?;
            if read.is_none() {
                let why = "its file is missing or unreadable, so its objects have only what they set themselves. Put \
                           it there, and import again";
                self.remarks.skipped("template", why, quoted_path(source));
            }
            self.templates.insert(path.clone(), read);
        }
        Ok(self.templates[&path].clone())
    }
}

/// The first that is not empty.
fn first_given<const N: usize>(texts: [&str; N]) -> String {
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default().into()
}

fn vector(Point { x, y }: Point) -> DVec2 {
    DVec2::new(x, y)
}
