//! Wireframes, for any engine to draw.

use super::CollisionManager;
use crate::geometry::Vec2;

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Color {
    /// The wireframe of an enabled box.
    pub const ENABLED: Self = Self::rgb(255, 195, 195);
    /// The wireframe of a disabled box.
    pub const DISABLED: Self = Self::rgb(115, 115, 115);

    /// The colour with these parts of red, green and blue.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// Such as `#56b4e9`.
    pub(crate) fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}

/// What [`CollisionManager::debug_render`] draws with. A closure that draws a line is one.
///
/// ```
/// use hitscope::{BoxDef, CollisionManager, Color};
///
/// let mut manager = CollisionManager::new();
/// manager.create_box(BoxDef::rect(10.0, 10.0))?;
///
/// let mut colors = Vec::new();
/// manager.debug_render(&mut |_from, _to, color| colors.push(color));
/// assert_eq!(colors, [Color::rgb(255, 195, 195); 4]);
/// # Ok::<(), hitscope::Error>(())
/// ```
pub trait DebugPainter {
    /// Draws a line between two points of the world.
    fn line(&mut self, from: Vec2, to: Vec2, color: Color);

    /// Draws the closed outline of one box; by default, line by line.
    fn outline(&mut self, points: &[Vec2], color: Color) {
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }
}

impl<F: FnMut(Vec2, Vec2, Color)> DebugPainter for F {
    fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self(from, to, color);
    }
}

impl<G> CollisionManager<G> {
    /// Draws every box where it is now, in creation order, in [`Color::ENABLED`] or [`Color::DISABLED`].
    /// An actor's box that its frame does not place is left out.
    pub fn debug_render(&self, painter: &mut (impl DebugPainter + ?Sized)) {
        let store = &self.world.store;
        for id in self.boxes() {
            let body = store.body(id.slot);
            if body.is_placed {
                let color = if body.enabled { Color::ENABLED } else { Color::DISABLED };
                painter.outline(&store.placed(id.slot).outline(), color);
            }
        }
    }
}
