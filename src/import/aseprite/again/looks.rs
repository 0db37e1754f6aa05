//! Recognises a frame by its picture, since Aseprite gives frames no identity.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use image::RgbaImage;

use crate::character::{Cell, Character};
use crate::geometry::Vec2;

/// A sketch is this many squares a side.
const SKETCH: usize = 16;

/// A character, and what its cells show.
pub struct Version<'a> {
    pub character: &'a Character,
    looks: HashMap<Cell, Look>,
    /// The first cell that shows each picture.
    cells: HashMap<u64, Cell>,
}

pub struct Look {
    /// Of the visible pixels, wherever on the canvas they are.
    pub picture: u64,
    /// Where on the canvas that is.
    pub corner: Vec2,
    /// The sum of each channel in each square of the canvas.
    sketch: Vec<[u32; 4]>,
}

impl<'a> Version<'a> {
    pub fn new(character: &'a Character, used: impl Iterator<Item = Cell>, sheet: Option<&RgbaImage>) -> Self {
        let (mut looks, mut cells) = (HashMap::new(), HashMap::new());
        for (cell, sheet) in used.filter_map(|cell| Some((cell, sheet?))) {
            let canvas = character.cell_size.unwrap_or((cell.rect.w, cell.rect.h));
            let look = looks.entry(cell).or_insert_with(|| Look::of(cell, canvas, sheet));
            cells.entry(look.picture).or_insert(cell);
        }
        Self { character, looks, cells }
    }

    pub fn look(&self, cell: Option<Cell>) -> Option<&Look> {
        self.looks.get(&cell?)
    }

    pub fn cell_showing(&self, look: &Look) -> Option<Cell> {
        self.cells.get(&look.picture).copied()
    }
}

impl Look {
    fn of(cell: Cell, canvas: (u32, u32), sheet: &RgbaImage) -> Self {
        let span = |start: i32, length: u32, side: u32| {
            i64::from(start).max(0)..(i64::from(start) + i64::from(length)).min(side.into())
        };
        let square =
            |at: i64, side: u32| (at * SKETCH as i64 / i64::from(side.max(1))).clamp(0, SKETCH as i64 - 1) as usize;
        let (mut hasher, mut first, mut sketch) = (DefaultHasher::new(), None, vec![[0_u32; 4]; SKETCH * SKETCH]);
        let shift =
            (i64::from(cell.offset.0) - i64::from(cell.rect.x), i64::from(cell.offset.1) - i64::from(cell.rect.y));
        for y in span(cell.rect.y, cell.rect.h, sheet.height()) {
            for x in span(cell.rect.x, cell.rect.w, sheet.width()) {
                let (pixel, x, y) = (sheet[(x as u32, y as u32)].0, x + shift.0, y + shift.1);
                if pixel[3] > 0 {
                    let (first_x, first_y) = *first.get_or_insert((x, y));
                    (x - first_x, y - first_y, pixel).hash(&mut hasher);
                    let sums = &mut sketch[square(y, canvas.1) * SKETCH + square(x, canvas.0)];
                    *sums = std::array::from_fn(|channel| sums[channel].saturating_add(pixel[channel].into()));
                }
            }
        }
        let (x, y) = first.unwrap_or_default();
        Self { picture: hasher.finish(), corner: Vec2::new(x as f32, y as f32), sketch }
    }

    /// 0 for the same picture in the same place. The outline counts for more than the colours.
    pub fn difference(&self, other: &Self) -> u64 {
        if self.picture == other.picture {
            return (self.corner != other.corner).into();
        }
        let apart = |(a, b): (&[u32; 4], &[u32; 4])| {
            (0..4).map(|channel| u64::from(a[channel].abs_diff(b[channel])) * [1, 1, 1, 6][channel]).sum::<u64>()
        };
        2 + self.sketch.iter().zip(&other.sketch).map(apart).sum::<u64>()
    }
}
