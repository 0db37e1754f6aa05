//! A sprite's layers and cels, and the sheet that they flatten to.

use std::sync::Arc;

use image::RgbaImage;

use crate::app::import::budget::{Budget, ImportResult, refuse};
use crate::character::Cell;
use crate::collision::Data;
use crate::geometry::PixelRect;
use crate::support::limits::LONGEST_SIDE;

/// The advice for a sprite that is too large to flatten.
pub const EXPORT_INSTEAD: &str = "Export a trimmed sheet with JSON from Aseprite, and import that.";

#[derive(Default)]
pub struct Painting {
    /// From the bottom up. A group comes before its members.
    pub layers: Vec<SpriteLayer>,
    pub frames: Vec<Vec<Cel>>,
}

pub struct SpriteLayer {
    pub name: String,
    pub parent: Option<usize>,
    /// Multiplied by the opacity of the layer's groups, and 0 if the layer is hidden.
    pub opacity: u8,
    pub is_background: bool,
    pub tileset: Option<u32>,
    pub data: Data,
}

pub struct Cel {
    pub layer: usize,
    /// How many layers further up the cel is drawn.
    pub z_index: i16,
    pub x: i32,
    pub y: i32,
    pub opacity: u8,
    pub image: Arc<RgbaImage>,
}

/// The product of two fractions of 255.
pub fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

impl Painting {
    /// For each layer, whether it or a group around it has one of these names.
    pub fn within(&self, names: &[String]) -> Vec<bool> {
        let mut within = Vec::new();
        for layer in &self.layers {
            within.push(names.contains(&layer.name) || layer.parent.is_some_and(|parent| within[parent]));
        }
        within
    }

    /// Every frame at the canvas's full size, in a grid, without the layers that are `left_out`.
    pub fn sheet(
        &self,
        (width, height): (u32, u32),
        left_out: &[bool],
        budget: &mut Budget,
    ) -> ImportResult<(RgbaImage, Vec<Cell>)> {
        let count = self.frames.len() as u32;
        let for_a_square = (f64::from(count) * f64::from(height) / f64::from(width)).sqrt().ceil() as u32;
        let columns = for_a_square.min(LONGEST_SIDE / width).clamp(1, count);
        let size = (columns * width, count.div_ceil(columns) * height);
        budget.spend(u64::from(size.0) * u64::from(size.1), 4)?;
        if size.0.max(size.1) > LONGEST_SIDE {
            return refuse(format!("its frames need a sheet past the limit of 16,384 pixels a side. {EXPORT_INSTEAD}"));
        }
        let mut sheet = RgbaImage::new(size.0, size.1);
        let mut cells = Vec::new();
        for (index, cels) in (0..).zip(&self.frames) {
            budget.advance(index as usize, self.frames.len())?;
            let rect =
                PixelRect::new((index % columns * width) as i32, (index / columns * height) as i32, width, height);
            let mut shown: Vec<_> = cels.iter().filter(|cel| !left_out[cel.layer]).collect();
            shown.sort_by_key(|cel| (cel.layer as i64 + i64::from(cel.z_index), cel.z_index));
            for cel in shown {
                cel.draw(times(cel.opacity, self.layers[cel.layer].opacity), rect, &mut sheet);
            }
            cells.push(Cell { rect, offset: (0, 0) });
        }
        Ok((sheet, cells))
    }
}

impl Cel {
    fn draw(&self, opacity: u8, canvas: PixelRect, sheet: &mut RgbaImage) {
        let overlap =
            |start: i32, length: u32, side: u32| start.max(0)..(start + length.min(1 << 24) as i32).min(side as i32);
        let columns = overlap(self.x, self.image.width(), canvas.w);
        let rows = overlap(self.y, self.image.height(), canvas.h);
        if opacity == 0 || columns.is_empty() {
            return;
        }
        let sheet_width = sheet.width() as usize;
        let below = sheet.as_chunks_mut().0;
        let above = self.image.as_chunks().0;
        for y in rows {
            let from = (y - self.y) as usize * self.image.width() as usize + (columns.start - self.x) as usize;
            let to = (canvas.y + y) as usize * sheet_width + (canvas.x + columns.start) as usize;
            for (below, above) in below[to..][..columns.len()].iter_mut().zip(&above[from..]) {
                blend(below, *above, opacity);
            }
        }
    }
}

fn blend(below: &mut [u8; 4], above: [u8; 4], opacity: u8) {
    let cover = times(above[3], opacity);
    if cover == 255 {
        *below = above;
    } else if cover > 0 {
        let rest = u32::from(times(below[3], 255 - cover));
        let cover = u32::from(cover);
        let mixed = |channel: usize| {
            ((u32::from(above[channel]) * cover + u32::from(below[channel]) * rest) / (cover + rest)) as u8
        };
        *below = [mixed(0), mixed(1), mixed(2), (cover + rest) as u8];
    }
}
