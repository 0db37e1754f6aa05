//! A character's sprite sheet.

use std::io::Cursor;

use super::{Kind, Problem};
use crate::character::Character;
use crate::geometry::PixelRect;
use crate::support::text::count;

/// `read` is given the sheet's path as the character has it.
pub(crate) fn check_sheet(
    character: &Character,
    read: impl FnOnce(&str) -> Result<Vec<u8>, String>,
) -> Option<Problem> {
    let sheet = character.sheet.as_ref()?;
    let (kind, message) = match read(sheet) {
        Ok(bytes) => (Kind::CellOutsideSheet, cells_outside(character, size_of_png(&bytes)?)?),
        Err(cause) => {
            (Kind::MissingSheet, format!("The sheet {sheet:?} cannot be read: {cause} The boxes work without it."))
        }
    };
    Some(Problem { kind, message, boxes: Vec::new(), tick: None })
}

fn size_of_png(bytes: &[u8]) -> Option<(u32, u32)> {
    image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png).into_dimensions().ok()
}

/// Names the first frame whose cell does not lie within a sheet of this size, and counts the others.
pub(crate) fn cells_outside(character: &Character, (width, height): (u32, u32)) -> Option<String> {
    let fits = |start: i32, length: u32, size: u32| start >= 0 && i64::from(start) + i64::from(length) <= size.into();
    let cells = character.clips.iter().flat_map(|clip| {
        clip.frames.iter().enumerate().filter_map(move |(index, frame)| Some((clip, index, frame.cell?.rect)))
    });
    let mut outside = cells.filter(|(.., cell)| !fits(cell.x, cell.w, width) || !fits(cell.y, cell.h, height));
    let (clip, frame, PixelRect { x, y, w, h }) = outside.next()?;
    let others = match outside.count() {
        0 => String::new(),
        others => format!(" The same goes for {}.", count(others, "other frame")),
    };
    Some(format!(
        "Frame {frame} of {:?} has the cell ({x}, {y}, {w}, {h}), which reaches outside the sheet of {width} by \
         {height} pixels.{others} Pick another cell, or another sheet.",
        clip.name
    ))
}
