//! A character's sprite sheet.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::{Kind, Problem};
use crate::character::Character;
use crate::format::{base_folder, check_is_file};
use crate::geometry::PixelRect;
use crate::text::count;

/// `file` is the character's.
pub(crate) fn check_sheet(character: &Character, file: &Path) -> Option<Problem> {
    let sheet = character.sheet.as_ref()?;
    let path = base_folder(file, sheet).join(sheet);
    let (kind, message) = match check_is_file(&path) {
        Ok(()) => (Kind::CellOutsideSheet, cells_outside(character, size_of_png(&path)?)?),
        Err(cause) => {
            (Kind::MissingSheet, format!("The sheet {sheet:?} cannot be read: {cause} The boxes work without it."))
        }
    };
    Some(Problem { kind, message, boxes: Vec::new(), tick: None })
}

fn size_of_png(path: &Path) -> Option<(u32, u32)> {
    let file = BufReader::new(File::open(path).ok()?);
    image::ImageReader::with_format(file, image::ImageFormat::Png).into_dimensions().ok()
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
