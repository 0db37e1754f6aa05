//! A crowd of boxes of a few points each, as one picture, which costs far less than their triangles.

use egui::{Color32, ColorImage, Context, Pos2, Rect, Shape, TextureHandle, TextureOptions, vec2};

use crate::app::editor::tab::scene::Presence;
use crate::app::ui::theme;

/// The colour of a speck. Where specks coincide, the greatest shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(u8);

impl Ink {
    const NONE: Self = Self(0);
    const DISABLED: Self = Self(1);
    const NO_LAYER: Self = Self(2);
    const FIRST_LAYER: Self = Self(3);
    const CONTACT: Self = Self(u8::MAX);

    /// `layer` is the box's first `src` layer.
    pub fn of(presence: Presence, layer: Option<u8>) -> Self {
        match presence {
            Presence::InContact => Self::CONTACT,
            Presence::Enabled => layer.map_or(Self::NO_LAYER, |layer| Self(Self::FIRST_LAYER.0 + layer)),
            Presence::Disabled | Presence::Unplaced | Presence::Destroyed => Self::DISABLED,
        }
    }

    /// The colour of every ink, by its number.
    fn colors(layer_colors: &[Color32]) -> [Color32; 256] {
        let mut colors = [Color32::TRANSPARENT; 256];
        for (color, &layer_color) in colors[Self::FIRST_LAYER.0.into()..].iter_mut().zip(layer_colors) {
            *color = layer_color;
        }
        colors[usize::from(Self::DISABLED.0)] = theme::disabled();
        colors[usize::from(Self::NO_LAYER.0)] = theme::enabled();
        colors[usize::from(Self::CONTACT.0)] = theme::contact();
        colors
    }
}

/// A grid of cells over the viewport, each with the greatest ink drawn there.
pub struct Specks {
    origin: Pos2,
    /// One to a point, unless the graphics card takes no picture that large.
    cells_per_point: f32,
    size: [usize; 2],
    cells: Vec<Ink>,
}

impl Specks {
    pub fn new(ctx: &Context, viewport: Rect) -> Self {
        let longest = ctx.input(|input| input.max_texture_side) as f32;
        let cells_per_point = (viewport.size().max_elem() / longest).ceil().max(1.0).recip();
        let size = <[f32; 2]>::from(viewport.size() * cells_per_point).map(|side| (side.ceil() as usize).max(1));
        Self { origin: viewport.min.round(), cells_per_point, size, cells: vec![Ink::NONE; size[0] * size[1]] }
    }

    /// The outline of a small rectangle in or near the viewport.
    pub fn add(&mut self, rect: Rect, ink: Ink) {
        let [width, height] = self.size;
        let cell = |corner: Pos2| {
            // A cast rounds towards zero, so what lies a little outside is moved in and back.
            let at = (corner - self.origin) * self.cells_per_point + vec2(64.5, 64.5);
            [at.x as i32 - 64, at.y as i32 - 64]
        };
        let [left, top] = cell(rect.min);
        let [right, bottom] = cell(rect.max);
        let mut mark = |x: i32, y: i32| {
            if (x as usize) < width && (y as usize) < height {
                let cell = &mut self.cells[y as usize * width + x as usize];
                *cell = ink.max(*cell);
            }
        };
        for x in left..=right {
            mark(x, top);
            mark(x, bottom);
        }
        for y in top + 1..bottom {
            mark(left, y);
            mark(right, y);
        }
    }

    /// The shape shows for as long as the texture is kept.
    pub fn finish(self, ctx: &Context, layer_colors: &[Color32], texture: &mut Option<TextureHandle>) -> Shape {
        let colors = Ink::colors(layer_colors);
        let image = ColorImage::new(self.size, self.cells.iter().map(|&cell| colors[usize::from(cell.0)]).collect());
        let texture = match texture {
            Some(texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => texture.insert(ctx.load_texture("specks", image, TextureOptions::NEAREST)),
        };
        let rect = Rect::from_min_size(self.origin, texture.resolution_vec2() / self.cells_per_point);
        Shape::image(texture.id(), rect, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_contact_shows_over_other_specks_and_the_edges_cut_them() {
        let mut specks = Specks::new(&Context::default(), Rect::from_min_size(pos2(10.0, 10.0), vec2(4.0, 2.0)));
        specks.add(Rect::from_min_max(pos2(11.0, 10.0), pos2(11.2, 10.2)), Ink::CONTACT);
        specks.add(Rect::from_min_max(pos2(8.0, 8.0), pos2(11.0, 10.0)), Ink::of(Presence::Enabled, Some(1)));
        specks.add(Rect::from_min_max(pos2(13.0, 11.0), pos2(16.0, 14.0)), Ink::DISABLED);
        specks.add(Rect::from_min_max(pos2(15.0, 10.0), pos2(16.0, 11.0)), Ink::NO_LAYER);
        let cells: Vec<_> = specks.cells.iter().map(|cell| cell.0).collect();
        assert_eq!(cells, [4, 255, 0, 0, 0, 0, 0, 1]);
    }
}
