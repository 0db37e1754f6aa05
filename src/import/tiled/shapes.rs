//! Where Tiled draws tiles and objects, and so where their shapes are.

use std::collections::HashMap;
use std::rc::Rc;

use crate::geometry::DVec2;
use crate::import::map::figure::{Figure, Transform};
use crate::import::map::{Part, Thing};
use crate::import::properties::Properties;
use crate::import::remarks::{Remarks, quoted};

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// On a hexagonal map two flags turn a tile clockwise by so many degrees, and none flips it diagonally.
const HEXAGONAL_TURNS: [(u32, f64); 2] = [(1 << 29, 60.0), (1 << 28, 120.0)];

pub struct Tileset {
    pub name: String,
    /// A collection of images may list tiles beyond it.
    pub count: u32,
    pub offset: DVec2,
    /// Such as `topleft`: the point of a tile object that its position gives.
    pub alignment: String,
    pub fills_cell: bool,
    pub keeps_aspect: bool,
    pub properties: Properties,
    pub kinds: HashMap<u32, TileKind>,
    /// Any tile that is not listed.
    pub plain: TileKind,
}

#[derive(Clone, Default)]
pub struct TileKind {
    pub class: String,
    pub size: DVec2,
    /// Measured from the picture's top-left corner.
    pub shapes: Vec<Object>,
    pub properties: Properties,
}

/// A tile as it is used, flipped or not.
#[derive(Clone)]
pub struct Tile {
    pub set: Rc<Tileset>,
    pub id: u32,
    pub flags: u32,
}

/// An object with all that its template gives.
#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub at: DVec2,
    pub size: DVec2,
    pub rotation: f64,
    pub form: Form,
    pub properties: Properties,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon(Rc<[DVec2]>),
    Line(Rc<[DVec2]>),
    Text,
    /// None if no tileset has it.
    Tile(Option<Tile>),
    /// It is in a template that is missing.
    Unknown,
}

impl Tile {
    pub fn kind(&self) -> &TileKind {
        self.set.kinds.get(&self.id).unwrap_or(&self.set.plain)
    }

    /// Its shapes in a cell of a grid, measured from that cell's top-left corner.
    pub fn in_cell(&self, cell: DVec2, is_hexagonal: bool, remarks: &mut Remarks) -> Vec<Part> {
        let frame = if self.set.fills_cell { cell } else { self.kind().size };
        let to = self.picture_in(frame, is_hexagonal).then(Transform::shift(DVec2::new(0.0, cell.y)));
        self.parts(to, remarks)
    }

    /// How much the picture is stretched to fill a frame.
    fn scale_in(&self, frame: DVec2) -> DVec2 {
        let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
        let (x, y) = (ratio(frame.x, self.kind().size.x), ratio(frame.y, self.kind().size.y));
        if self.set.keeps_aspect { DVec2::new(x.min(y), x.min(y)) } else { DVec2::new(x, y) }
    }

    /// The tileset's offset stretches with the picture, but does not flip.
    fn offset_in(&self, frame: DVec2) -> DVec2 {
        let scale = self.scale_in(frame);
        DVec2::new(self.set.offset.x * scale.x, self.set.offset.y * scale.y)
    }

    /// From the picture to a frame whose bottom-left corner is the origin.
    fn picture_in(&self, frame: DVec2, is_hexagonal: bool) -> Transform {
        let (scale, sign) = (self.scale_in(frame), |flag| if self.flags & flag == 0 { 1.0 } else { -1.0 });
        let mut to = Transform::shift(self.kind().size * -0.5).then(Transform::scale(scale.x, scale.y));
        let mut centre = DVec2::new(frame.x, -frame.y) * 0.5;
        if self.flags & FLIPPED_DIAGONALLY != 0 && !is_hexagonal {
            to = to.then(Transform { x: DVec2::new(0.0, 1.0), y: DVec2::new(1.0, 0.0), origin: DVec2::default() });
            centre = DVec2::new(frame.y, -frame.x) * 0.5;
        }
        to = to.then(Transform::scale(sign(FLIPPED_HORIZONTALLY), sign(FLIPPED_VERTICALLY)));
        for (flag, degrees) in HEXAGONAL_TURNS {
            if is_hexagonal && self.flags & flag != 0 {
                to = to.then(Transform::turn(degrees));
            }
        }
        to.then(Transform::shift(centre + self.offset_in(frame)))
    }

    fn parts(&self, to: Transform, remarks: &mut Remarks) -> Vec<Part> {
        let name = format!("in tile {} of {}", self.id, quoted(&self.set.name));
        let mut parts = Vec::new();
        for shape in &self.kind().shapes {
            let pieces = shape.outline(to, &name, remarks).into_iter();
            parts.extend(pieces.map(|part| Part { properties: shape.properties.clone(), ..part }));
        }
        parts
    }

    /// The top-left corner of a tile object of this size, from its position.
    fn top_left(&self, size: DVec2) -> DVec2 {
        let (across, down) = match &*self.set.alignment {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        -DVec2::new(size.x * across, size.y * down)
    }
}

impl Object {
    pub fn tile(&self) -> Option<&Tile> {
        if let Form::Tile(tile) = &self.form { tile.as_ref() } else { None }
    }

    /// As a thing of the layer named, which is shifted by `offset` and whose properties are `inherited`.
    pub fn thing(&self, layer: &str, offset: DVec2, inherited: &Properties, remarks: &mut Remarks) -> Thing {
        let name = match self.properties.text("class") {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(class) if !class.is_empty() => format!("{class} #{}", self.id),
            _ => format!("{layer} #{}", self.id),
        };
        let to = Transform::shift(offset);
        let mut parts = Vec::new();
        if let Some(tile) = self.tile() {
            let size = self.size_as(tile);
            let bottom_left = Transform::shift(tile.top_left(size) + DVec2::new(0.0, size.y));
            parts = tile.parts(tile.picture_in(size, false).then(bottom_left).then(self.placement()).then(to), remarks);
        }
        if parts.is_empty() {
            parts = self.outline(to, &quoted(&name), remarks);
        }
        // Other objects' properties refer to it by this number.
        let note = if self.name.is_empty() { String::new() } else { format!("Object {}", self.id) };
        Thing { name, note, parts, properties: self.properties.over(inherited) }
    }

    fn placement(&self) -> Transform {
        Transform::turn(self.rotation).then(Transform::shift(self.at))
    }

    /// Old maps give a tile object no size of its own.
    fn size_as(&self, tile: &Tile) -> DVec2 {
        let or = |own: f64, other: f64| if own == 0.0 { other } else { own };
        DVec2::new(or(self.size.x, tile.kind().size.x), or(self.size.y, tile.kind().size.y))
    }

    fn outline(&self, to: Transform, name: &str, remarks: &mut Remarks) -> Vec<Part> {
        let mut corner = DVec2::default();
        let figure = match &self.form {
            Form::Rect => Figure::Rect(self.size),
            Form::Ellipse => Figure::Ellipse(self.size),
            Form::Capsule => Figure::Capsule(self.size),
            Form::Point => Figure::Rect(DVec2::default()),
            Form::Polygon(points) => Figure::Polygon(points.to_vec()),
            Form::Line(points) => Figure::Line(points.to_vec()),
            Form::Text => {
                remarks.skipped("text object", "text has no shape", name);
                return Vec::new();
            }
            Form::Tile(Some(tile)) => {
                let size = self.size_as(tile);
                corner = tile.top_left(size) + tile.offset_in(size);
                Figure::Rect(size)
            }
            Form::Unknown | Form::Tile(None) if self.size.x == 0.0 || self.size.y == 0.0 => {
                remarks.skipped("object", "it has its size from a template or a tile that is missing", name);
                return Vec::new();
            }
            Form::Unknown => {
                remarks.approximated("object", "its template is missing, so it is taken for a rectangle", name);
                Figure::Rect(self.size)
            }
            Form::Tile(None) => {
                remarks.approximated("tile object", "no tileset has its tile, so it gives its outline", name);
                corner.y = -self.size.y;
                Figure::Rect(self.size)
            }
        };
        let to = Transform::shift(corner).then(self.placement()).then(to);
        figure.place(to, name, remarks).into_iter().map(Part::from).collect()
    }
}
