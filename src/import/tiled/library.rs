//! Follows references: finds the tile that an id means, and completes an object from its template.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::model::{self, Point};
use super::shapes::{Form, Object, Tile, TileKind, Tileset};
use super::xml;
use crate::collision::{Data, Value};
use crate::geometry::DVec2;
use crate::import::budget::Outcome;
use crate::import::map::properties::over;
use crate::import::reader::{Reader, is_xml, json};

/// The top four bits of an id are flags.
const ID_BITS: u32 = 0x0FFF_FFFF;

/// The tilesets of one file, each with its first id.
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

/// The files read so far.
#[derive(Default)]
pub struct Library {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
}

impl Tilesets {
    pub fn tile(&self, gid: u32) -> Option<Tile> {
        let id = gid & ID_BITS;
        let (first, set) = self.0.iter().filter(|(first, _)| *first <= id).max_by_key(|(first, _)| first)?;
        let id = id - first;
        (id < set.count || set.kinds.contains_key(&id)).then(|| Tile { set: set.clone(), id, flags: gid & !ID_BITS })
    }
}

pub fn is_empty(gid: u32) -> bool {
    gid & ID_BITS == 0
}

impl Library {
    pub fn tilesets(&mut self, listed: Vec<model::Tileset>, reader: &mut Reader) -> Outcome<Tilesets> {
        listed
            .into_iter()
            .map(|set| Ok((set.firstgid, self.tileset(set, reader)?)))
            .collect::<Outcome<_>>()
            .map(Tilesets)
    }

    fn tileset(&mut self, set: model::Tileset, reader: &mut Reader) -> Outcome<Rc<Tileset>> {
        // Tiled's own marks for automapping are in no file, and have no shapes.
        let Some(source) = set.source.as_ref().filter(|source| !source.trim_start_matches("qrc").starts_with(":/"))
        else {
            return self.embedded(set, reader).map(Rc::new);
        };
        let path = reader.locate(source);
        if !self.tilesets.contains_key(&path) {
            let read = reader.follow("tileset", source, |reader, text| {
                self.tileset(if is_xml(text) { xml::parse(text, "tileset", xml::tileset) } else { json(text) }?, reader)
            })?;
            self.tilesets.insert(path.clone(), read);
        }
        Ok(self.tilesets[&path].clone())
    }

    fn embedded(&mut self, set: model::Tileset, reader: &mut Reader) -> Outcome<Tileset> {
        let size = DVec2::new(set.tilewidth, set.tileheight);
        let plain = |data| TileKind { size, shapes: Vec::new(), data };
        let mut kinds: HashMap<_, _> = set.tileproperties.into_iter().map(|(id, old)| (id, plain(old.0))).collect();
        for tile in set.tiles {
            let kind = kinds.entry(tile.id).or_insert_with(|| plain(Data::new()));
            kind.size.x = tile.width.or(tile.imagewidth).unwrap_or(size.x);
            kind.size.y = tile.height.or(tile.imageheight).unwrap_or(size.y);
            kind.data.extend(with_class(tile.properties.0, [tile.r#type, tile.class]));
            let group = tile.objectgroup.unwrap_or_default();
            for shape in group.objects {
                let shape = self.object(shape, &Tilesets(Vec::new()), reader)?;
                let mut data = over(&group.properties.0, &shape.data);
                if !shape.name.is_empty() {
                    data.entry("shape".into()).or_insert(shape.name.clone().into());
                }
                reader.budget.spend_on_boxes(1, &shape.name, &data)?;
                kind.shapes.push(Object { at: shape.at + DVec2::new(group.offsetx, group.offsety), data, ..shape });
            }
        }
        Ok(Tileset {
            name: set.name,
            count: set.tilecount.filter(|&count| count > 0).unwrap_or(u32::MAX),
            offset: vector(set.tileoffset),
            alignment: set.objectalignment,
            fills_cell: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            data: set.properties.0,
            plain: plain(Data::new()),
            kinds,
        })
    }

    pub fn object(&mut self, own: model::Object, tilesets: &Tilesets, reader: &mut Reader) -> Outcome<Object> {
        let base = own.template.as_ref().map(|source| self.template(source, reader)).transpose()?.unwrap_or_default();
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
            name: own.name.unwrap_or(base.name),
            at: DVec2::new(own.x, own.y),
            size: DVec2::new(own.width.unwrap_or(base.size.x), own.height.unwrap_or(base.size.y)),
            rotation: own.rotation.unwrap_or(base.rotation),
            data: over(&base.data, &with_class(own.properties.0, [own.r#type, own.class])),
            form,
        })
    }

    fn template(&mut self, source: &str, reader: &mut Reader) -> Outcome<Object> {
        let path = reader.locate(source);
        if !self.templates.contains_key(&path) {
            let read = reader.follow("template", source, |reader, text| {
                let file = if is_xml(text) { xml::parse(text, "template", xml::template) } else { json(text) }?;
                let tilesets = self.tilesets(file.tileset.into_iter().collect(), reader)?;
                self.object(file.object, &tilesets, reader)
            })?;
            self.templates.insert(path.clone(), read);
        }
        Ok(self.templates[&path].clone())
    }
}

/// Tiled 1.9 calls a class `class`, and all other versions `type`.
fn with_class(mut data: Data, spellings: [String; 2]) -> Data {
    if let Some(class) = spellings.into_iter().find(|class| !class.is_empty()) {
        data.entry("class".into()).or_insert(Value::Text(class));
    }
    data
}

fn vector(Point { x, y }: Point) -> DVec2 {
    DVec2::new(x, y)
}
