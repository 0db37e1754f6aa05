//! Finds the rectangles that are painted on a cel.
//!
//! A flood fill splits the cel into patches of one colour. A patch is taken for a rectangle, filled or outlined, that
//! other colours may partly hide, or else for a few rectangles that overlap. Any other patch gives its bounds. Last, a
//! rectangle that only fills the outline of another is dropped.

use std::collections::BTreeMap;

use super::painting::Cel;
use crate::app::import::merge::{IntRect, merged};
use crate::geometry::PixelRect;

/// A cel with more patches than this is a picture.
pub const MAX_PATCHES: usize = 64;
/// A patch that takes more rectangles than this was not painted with the rectangle tool.
const MAX_IN_A_PATCH: usize = 4;
const MAX_OUTLINE_WIDTH: i64 = 2;

type Colour = [u8; 3];
/// Connected pixels of one colour, whatever their opacity.
type Patch = Vec<IntRect>;

/// The rectangles in reading order, and whether they are just what was painted. Returns `None` for a picture.
pub fn rectangles(cel: &Cel) -> Option<(Vec<PixelRect>, bool)> {
    let mut by_colour = BTreeMap::<_, Vec<_>>::new();
    for (index, (colour, patch)) in patches(cel).enumerate() {
        if index == MAX_PATCHES {
            return None;
        }
        by_colour.entry(colour).or_default().push(patch);
    }
    let mut rects = Vec::new();
    let mut is_exact = true;
    for mut patches in by_colour.into_values() {
        // Another outline that crosses this one cuts it into pieces.
        let whole = patches.concat();
        if is_rectangle(&whole, cel)
            && whole.iter().all(|&pixel| depth(pixel, bounds(&whole)) < MAX_OUTLINE_WIDTH)
            && is_hollow(bounds(&whole), cel)
        {
            patches = vec![whole];
        }
        for patch in patches {
            let around = bounds(&patch);
            let pieces = if is_rectangle(&patch, cel) { vec![around] } else { merged(patch) };
            let is_line = |piece: &IntRect| (0..2).any(|axis| piece.max[axis] - piece.min[axis] == 1);
            let is_plain = pieces.len() == 1 || pieces.len() <= MAX_IN_A_PATCH && !pieces.iter().all(is_line);
            is_exact &= is_plain;
            rects.extend(if is_plain { pieces } else { vec![around] });
        }
    }
    let fills = |inner: IntRect, outer: &IntRect| {
        (1..=MAX_OUTLINE_WIDTH)
            .any(|by| inner.min.map(|at| at - by) == outer.min && inner.max.map(|at| at + by) == outer.max)
    };
    let mut boxes: Vec<_> =
        rects.iter().copied().filter(|&rect| !rects.iter().any(|outer| fills(rect, outer))).collect();
    boxes.sort_by_key(|rect| (rect.min[1], rect.min[0]));
    let on_canvas = |IntRect { min, max }: IntRect| {
        PixelRect::new(cel.x + min[0] as i32, cel.y + min[1] as i32, (max[0] - min[0]) as u32, (max[1] - min[1]) as u32)
    };
    Some((boxes.into_iter().map(on_canvas).collect(), is_exact))
}

fn bounds(pixels: &[IntRect]) -> IntRect {
    pixels.iter().fold(pixels[0], |a, b| IntRect {
        min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
        max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
    })
}

/// How many pixels lie between `pixel` and the nearest edge.
fn depth(pixel: IntRect, within: IntRect) -> i64 {
    (0..2).fold(i64::MAX, |least, axis| {
        least.min(pixel.min[axis] - within.min[axis]).min(within.max[axis] - pixel.max[axis])
    })
}

fn is_painted(cel: &Cel, x: i64, y: i64) -> bool {
    cel.image[(x as u32, y as u32)][3] > 0
}

/// Whether the border of the pixels' bounds is all painted, and mostly by these pixels.
fn is_rectangle(pixels: &[IntRect], cel: &Cel) -> bool {
    let around @ IntRect { min: [left, top], max: [right, bottom] } = bounds(pixels);
    let own = pixels.iter().filter(|&&pixel| depth(pixel, around) == 0).count() as i64;
    own > (right - left) + (bottom - top) - 2
        && (left..right).all(|x| is_painted(cel, x, top) && is_painted(cel, x, bottom - 1))
        && (top..bottom).all(|y| is_painted(cel, left, y) && is_painted(cel, right - 1, y))
}

fn is_hollow(IntRect { min, max }: IntRect, cel: &Cel) -> bool {
    (min[1]..max[1]).any(|y| (min[0]..max[0]).any(|x| !is_painted(cel, x, y)))
}

fn patches(cel: &Cel) -> impl Iterator<Item = (Colour, Patch)> {
    let width = i64::from(cel.image.width());
    let height = i64::from(cel.image.height());
    let mut unseen: Vec<_> = cel
        .image
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue, alpha]| (alpha > 0).then_some([red, green, blue]))
        .collect();
    (0..width * height).filter_map(move |start| {
        let colour = unseen[start as usize]?;
        let mut patch = Vec::new();
        let mut edge = vec![(start % width, start / width)];
        while let Some((x, y)) = edge.pop() {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            if is_inside && unseen[(y * width + x) as usize].take_if(|own| *own == colour).is_some() {
                patch.push(IntRect { min: [x, y], max: [x + 1, y + 1] });
                edge.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
            }
        }
        Some((colour, patch))
    })
}
