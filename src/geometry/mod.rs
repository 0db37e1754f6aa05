//! Shapes, and how two of them lie to each other.
//!
//! Units are pixels, x runs right and y down, and angles are degrees, clockwise on screen.

mod bounds;
mod convex;
mod pair;
mod pixel_rect;
mod placed;
mod polygon;
mod shape;
mod surface;
#[cfg(test)]
mod tests;
mod vector;

pub use bounds::Bounds;
pub(crate) use convex::{Convex, Proximity};
pub(crate) use pair::{Sweep, Touching, sweep_upright};
pub use pixel_rect::PixelRect;
pub use placed::Placed;
pub(crate) use polygon::{MOST_POINTS, convex_hull, overlap};
pub use shape::{GeometryError, MAX_COORDINATE, Shape};
pub(crate) use shape::{check_number, check_point};
pub(crate) use surface::{Surface, Terrain, cast_slop, slop};
pub use vector::Vec2;
pub(crate) use vector::{DVec2, Turn};
