//! A crowd of boxes of a few points each, as one picture, which costs far less than their triangles.

use egui::{Color32, ColorImage, Context, Pos2, Rect, Shape, TextureHandle, TextureOptions, vec2};

use crate::editing::scene::Presence;
use crate::ui::theme;

/// For each of its cells, the speck there that says most.
pub struct Specks {
    origin: Pos2,
    /// One to a point, unless the graphics card takes no picture that large.
    cells_per_point: f32,
    size: [usize; 2],
    cells: Vec<Presence>,
}

impl Specks {
    pub fn new(ctx: &Context, viewport: Rect) -> Self {
        let longest = ctx.input(|input| input.max_texture_side) as f32;
        let cells_per_point = (viewport.size().max_elem() / longest).ceil().max(1.0).recip();
        let size = <[f32; 2]>::from(viewport.size() * cells_per_point).map(|side| (side.ceil() as usize).max(1));
        Self {
            origin: viewport.min.round(),
            cells_per_point,
            size,
            cells: vec![Presence::Destroyed; size[0] * size[1]],
        }
    }

    /// The outline of a small rectangle in or near the viewport.
    pub fn add(&mut self, rect: Rect, presence: Presence) {
        let [width, height] = self.size;
        let cell = |corner: Pos2| {
            // A cast rounds towards zero, so what lies a little outside is moved in and back.
            let at = (corner - self.origin) * self.cells_per_point + vec2(64.5, 64.5);
            [at.x as i32 - 64, at.y as i32 - 64]
        };
        let ([left, top], [right, bottom]) = (cell(rect.min), cell(rect.max));
        let mut mark = |x: i32, y: i32| {
            if (x as usize) < width && (y as usize) < height {
                let cell = &mut self.cells[y as usize * width + x as usize];
                *cell = presence.max(*cell);
            }
        };
        (left..=right).for_each(|x| [top, bottom].into_iter().for_each(|y| mark(x, y)));
        (top + 1..bottom).for_each(|y| [left, right].into_iter().for_each(|x| mark(x, y)));
    }

    /// The shape shows for as long as the texture is kept.
    pub fn finish(self, ctx: &Context, texture: &mut Option<TextureHandle>) -> Shape {
        let colors =
            [Color32::TRANSPARENT, Color32::TRANSPARENT, theme::disabled(), theme::enabled(), theme::contact()];
        let image = ColorImage::new(self.size, self.cells.iter().map(|&cell| colors[cell as usize]).collect());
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
        specks.add(Rect::from_min_max(pos2(11.0, 10.0), pos2(11.2, 10.2)), Presence::InContact);
        specks.add(Rect::from_min_max(pos2(8.0, 8.0), pos2(11.0, 10.0)), Presence::Enabled);
        specks.add(Rect::from_min_max(pos2(13.0, 11.0), pos2(16.0, 14.0)), Presence::Disabled);
        specks.add(Rect::from_min_max(pos2(15.0, 10.0), pos2(16.0, 11.0)), Presence::Enabled);
        let cells: Vec<_> = specks.cells.iter().map(|&cell| cell as u8).collect();
        assert_eq!(cells, [3, 4, 0, 0, 0, 0, 0, 2]);
    }
}
