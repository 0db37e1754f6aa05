//! The pixels of a sprite sheet, and what can be measured in them.

use crate::character::Cell;
use crate::geometry::{PixelRect, Vec2};
use crate::support::limits::LONGEST_SIDE;
use crate::support::text::grouped;

pub struct Pixels(pub image::RgbaImage);

impl Pixels {
    pub fn decode(png: Vec<u8>) -> Result<Self, String> {
        let file = std::io::Cursor::new(png);
        let mut reader = image::ImageReader::with_format(file, image::ImageFormat::Png);
        let mut limits = image::Limits::default();
        limits.max_image_width = Some(LONGEST_SIDE);
        limits.max_image_height = Some(LONGEST_SIDE);
        reader.limits(limits);
        reader.decode().map(|image| Self(image.into_rgba8())).map_err(|error| match error {
            image::ImageError::Limits(_) => format!(
                "it is past the limit of {} pixels a side, or of 512 MiB unpacked.",
                grouped(LONGEST_SIDE as usize)
            ),
            other => other.to_string(),
        })
    }

    /// The smallest rectangle around the pixels of `area` that are at least half opaque.
    pub fn opaque_within(&self, area: PixelRect) -> Option<PixelRect> {
        let span = |start: i32, length: u32, size: u32| {
            start.max(0) as u32..(i64::from(start) + i64::from(length)).clamp(0, size.into()) as u32
        };
        let columns = span(area.x, area.w, self.0.width());
        let rows = span(area.y, area.h, self.0.height());
        let opaque = rows
            .flat_map(|y| columns.clone().map(move |x| [x, y, x, y]))
            .filter(|&[x, y, ..]| self.0[(x, y)][3] >= 128);
        let [left, top, right, bottom] =
            opaque.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some(PixelRect::new(left as i32, top as i32, right - left + 1, bottom - top + 1))
    }

    /// The cell cut to its opaque pixels, which stay where they are.
    pub fn trimmed(&self, cell: Cell) -> Option<Cell> {
        let rect = self.opaque_within(cell.rect)?;
        let shifted = |offset: i32, new: i32, old: i32| offset.saturating_add(new.saturating_sub(old));
        let offset = (shifted(cell.offset.0, rect.x, cell.rect.x), shifted(cell.offset.1, rect.y, cell.rect.y));
        Some(Cell { rect, offset })
    }

    /// Where the sprite in a cell stands, from the cell's corner: under the middle of its lowest rows.
    pub fn feet_within(&self, cell: PixelRect) -> Option<Vec2> {
        let sprite = self.opaque_within(cell)?;
        let rows = sprite.h.div_ceil(8);
        let feet =
            self.opaque_within(PixelRect { y: sprite.y + (sprite.h - rows) as i32, h: rows, ..sprite })?.bounds();
        Some(Vec2::new(feet.center().x.round(), feet.max.y) - cell.bounds().min)
    }

    /// The whole cells of this size, row by row.
    pub fn grid(&self, (width, height): (u32, u32)) -> impl Iterator<Item = impl Iterator<Item = PixelRect>> {
        let columns = self.0.width() / width.max(1);
        let rows = self.0.height() / height.max(1);
        let cell =
            move |column: u32, row: u32| PixelRect::new((column * width) as i32, (row * height) as i32, width, height);
        (0..rows).map(move |row| (0..columns).map(move |column| cell(column, row)))
    }

    /// The smallest cells, at least 8 pixels each way, whose borders cut through no sprite.
    pub fn likely_cell_size(&self) -> (u32, u32) {
        let (width, height) = self.0.dimensions();
        let side = |length: u32, across: u32, is_opaque: &dyn Fn(u32, u32) -> bool| {
            let cuts = |at: u32| (0..across).any(|other| is_opaque(at - 1, other) && is_opaque(at, other));
            let fits = |&side: &u32| length.is_multiple_of(side) && !(side..length).step_by(side as usize).any(cuts);
            (8..length).find(fits).unwrap_or(length)
        };
        (side(width, height, &|x, y| self.0[(x, y)][3] > 0), side(height, width, &|y, x| self.0[(x, y)][3] > 0))
    }
}
