//! The figures that a map editor draws, as our shapes.

use std::f64::consts::TAU;

use super::convex::{self, Cover};
use crate::app::import::notes::ImportNotes;
use crate::geometry::{DVec2, Placed, Shape, Turn};

/// A multiple of four, so that an upright ellipse keeps its bounds. The outline is off by under 1% of a radius.
const CORNERS_OF_AN_ELLIPSE: u32 = 24;

/// The first three fill a size from the origin. A point is a rectangle of no size.
pub enum Figure {
    Rect(DVec2),
    Ellipse(DVec2),
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

/// Where a figure's axes and origin end up.
#[derive(Clone, Copy)]
pub struct Transform {
    pub x: DVec2,
    pub y: DVec2,
    pub origin: DVec2,
}

impl Transform {
    pub fn scale(x: f64, y: f64) -> Self {
        Self { x: DVec2::new(x, 0.0), y: DVec2::new(0.0, y), origin: DVec2::default() }
    }

    pub fn shift(origin: DVec2) -> Self {
        Self { origin, ..Self::scale(1.0, 1.0) }
    }

    pub fn turn(degrees: f64) -> Self {
        let turn = Turn::degrees(degrees as f32);
        Self { x: turn.apply(DVec2::new(1.0, 0.0)), y: turn.apply(DVec2::new(0.0, 1.0)), origin: DVec2::default() }
    }

    pub fn then(self, next: Self) -> Self {
        Self { x: next.vector(self.x), y: next.vector(self.y), origin: next.point(self.origin) }
    }

    fn vector(self, vector: DVec2) -> DVec2 {
        self.x * vector.x + self.y * vector.y
    }

    fn point(self, point: DVec2) -> DVec2 {
        self.origin + self.vector(point)
    }

    fn is_skewed(self) -> bool {
        self.x.dot(self.y).abs() > 1e-6 * self.x.length() * self.y.length()
    }
}

fn nearly_equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * a.abs().max(b.abs())
}

impl Figure {
    /// The shapes that cover the figure. Notes refer to it as `name`.
    pub fn place(&self, to: Transform, name: &str, notes: &mut ImportNotes) -> Vec<Placed> {
        let moved = |points: &[DVec2]| points.iter().map(|&point| to.point(point)).collect::<Vec<_>>();
        match *self {
            Self::Rect(size) => {
                let corners = moved(&[DVec2::default(), DVec2::new(size.x, 0.0), size, DVec2::new(0.0, size.y)]);
                let width = to.x.length() * size.x.abs();
                let height = to.y.length() * size.y.abs();
                if to.x.x * to.x.y == 0.0 && to.y.x * to.y.y == 0.0 {
                    vec![upright(corners[0], corners[2])]
                } else if to.is_skewed() {
                    polygon(corners, name, notes)
                } else {
                    let shape = Shape::Rect(width as f32, height as f32);
                    vec![Placed::new(shape, to.point(size * 0.5).narrow()).angle(degrees(to.x))]
                }
            }
            Self::Ellipse(size) => {
                let centre = to.point(size * 0.5);
                let across = to.x * (size.x / 2.0);
                let down = to.y * (size.y / 2.0);
                if !to.is_skewed() && nearly_equal(across.length(), down.length()) {
                    return vec![Placed::new(Shape::Circle(across.length() as f32), centre.narrow())];
                }
                notes.approximated("ellipse", "one that is no circle becomes a polygon of 24 corners", name);
                let corner = |step: u32| {
                    let angle = TAU * f64::from(step) / f64::from(CORNERS_OF_AN_ELLIPSE);
                    centre + across * libm::cos(angle) + down * libm::sin(angle)
                };
                polygon((0..CORNERS_OF_AN_ELLIPSE).map(corner).collect(), name, notes)
            }
            Self::Capsule(size) => {
                if to.is_skewed() || !nearly_equal(to.x.length(), to.y.length()) {
                    notes.approximated("capsule", "its tile is stretched, but its ends stay round", name);
                }
                let across = to.x * size.x;
                let down = to.y * size.y;
                let (long, short) = if across.length() >= down.length() { (across, down) } else { (down, across) };
                let shape = Shape::Capsule((long.length() - short.length()) as f32, (short.length() / 2.0) as f32);
                vec![Placed::new(shape, to.point(size * 0.5).narrow()).angle(degrees(long))]
            }
            Self::Polygon(ref points) => polygon(moved(points), name, notes),
            Self::Line(ref points) => line(moved(points), to.origin),
        }
    }
}

/// The rectangle between two opposite corners.
pub fn upright(a: DVec2, b: DVec2) -> Placed {
    Placed::new(Shape::Rect((b.x - a.x).abs() as f32, (b.y - a.y).abs() as f32), ((a + b) * 0.5).narrow())
}

fn degrees(direction: DVec2) -> f32 {
    libm::atan2(direction.y, direction.x).to_degrees() as f32
}

fn polygon(points: Vec<DVec2>, name: &str, notes: &mut ImportNotes) -> Vec<Placed> {
    let Cover { pieces, is_exact } = convex::cover(&points);
    if pieces.is_empty() {
        notes.approximated("polygon", "one with no area becomes a line", name);
        return line(points, DVec2::default());
    }
    if !is_exact {
        notes.approximated("polygon", "its outline crosses itself, so what is inside it is a guess", name);
    }
    pieces
}

/// A capsule of no thickness for each stretch. A line that goes nowhere is a point.
fn line(mut points: Vec<DVec2>, origin: DVec2) -> Vec<Placed> {
    points.dedup();
    let stretch = |&[from, to]: &[DVec2; 2]| {
        Placed::new(Shape::Capsule((to - from).length() as f32, 0.0), ((from + to) * 0.5).narrow())
            .angle(degrees(to - from))
    };
    match points[..] {
        [] => vec![upright(origin, origin)],
        [only] => vec![upright(only, only)],
        _ => points.array_windows().map(stretch).collect(),
    }
}
