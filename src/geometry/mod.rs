//! Shapes, and how two of them lie to each other.
//!
//! Units are pixels, x runs right and y down, and angles are degrees, clockwise on screen.

// Each module uses only those above it.
mod vector;

mod bounds;

mod error;

mod half_plane;

mod polygon;

#[cfg(any(test, feature = "cli"))]
mod hull;

mod shape;

mod transform;

mod convex;

mod placed;

mod pixel_rect;

mod pair;

mod shifts;

mod swing;

mod sight;

mod surface;

mod departure;

#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub(crate) use convex::{Convex, Proximity};
pub(crate) use departure::Departure;
pub use error::{GeometryError, MAX_COORDINATE};
pub(crate) use error::{check_number, check_point, is_in_range};
pub(crate) use half_plane::HalfPlane;
#[cfg(feature = "editor")]
pub(crate) use hull::overlap;
pub(crate) use pair::{Sweep, Touching, sweep_upright};
pub use pixel_rect::PixelRect;
pub use placed::Placed;
pub use shape::Shape;
pub(crate) use sight::Segment;
pub(crate) use surface::{SolidsAt, Surface, Terrain, cast_slop, slop};
pub(crate) use swing::{RigidMotion, Swinging};
pub(crate) use transform::Transform;
pub use vector::Vec2;
pub(crate) use vector::{DVec2, Turn};
#[cfg(feature = "cli")]
pub(crate) use {hull::convex_hull, polygon::MAX_POINTS};
