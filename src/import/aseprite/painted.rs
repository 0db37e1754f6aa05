//! Finds the rectangles that are painted on a cel.

use std::collections::BTreeMap;

use super::painting::Cel;
use crate::geometry::PixelRect;
use crate::import::merge::{Block, merged};

/// More patches than these are a picture.
pub const MOST_PATCHES: usize = 64;
/// A patch that takes more rectangles than this was not painted with the rectangle tool.
const MOST_IN_A_PATCH: usize = 4;
const THICKEST_OUTLINE: i64 = 2;

type Colour = [u8; 3];
/// Connected pixels of one colour, whatever their opacity.
type Patch = Vec<Block>;

/// The rectangles in reading order, and whether they are just what was painted. Nothing, if it is a picture.
///
/// A patch is a rectangle, filled or outlined, that other colours may partly hide; or a few that overlap. Any other
/// gives its bounds.
pub fn rectangles(cel: &Cel) -> Option<(Vec<PixelRect>, bool)> {
    let mut by_colour = BTreeMap::<_, Vec<_>>::new();
    for (count, (colour, patch)) in (1..).zip(patches(cel)) {
        by_colour.entry(colour).or_default().push(Some(patch).filter(|_| count <= MOST_PATCHES)?);
    }
    let (mut blocks, mut is_exact) = (Vec::new(), true);
    for mut patches in by_colour.into_values() {
        // Another outline that crosses this one cuts it into pieces.
        let whole = patches.concat();
        if is_rectangle(&whole, cel)
            && whole.iter().all(|&pixel| depth(pixel, bounds(&whole)) < THICKEST_OUTLINE)
            && is_hollow(bounds(&whole), cel)
        {
            patches = vec![whole];
        }
        for patch in patches {
            let around = bounds(&patch);
            let pieces = if is_rectangle(&patch, cel) { vec![around] } else { merged(patch) };
            let is_line = |piece: &Block| (0..2).any(|axis| piece.max[axis] - piece.min[axis] == 1);
            let is_plain = pieces.len() == 1 || pieces.len() <= MOST_IN_A_PATCH && !pieces.iter().all(is_line);
            is_exact &= is_plain;
            blocks.extend(if is_plain { pieces } else { vec![around] });
        }
    }
    let fills = |inner: Block, outer: &Block| {
        (1..=THICKEST_OUTLINE)
            .any(|by| inner.min.map(|at| at - by) == outer.min && inner.max.map(|at| at + by) == outer.max)
    };
    let mut boxes: Vec<_> =
        blocks.iter().copied().filter(|&block| !blocks.iter().any(|outer| fills(block, outer))).collect();
    boxes.sort_by_key(|block| (block.min[1], block.min[0]));
    let rect = |Block { min, max }: Block| {
        PixelRect::new(cel.x + min[0] as i32, cel.y + min[1] as i32, (max[0] - min[0]) as u32, (max[1] - min[1]) as u32)
    };
    Some((boxes.into_iter().map(rect).collect(), is_exact))
}

fn bounds(pixels: &[Block]) -> Block {
    pixels.iter().fold(pixels[0], |a, b| Block {
        min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
        max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
    })
}

/// How many pixels lie between one and the nearest edge.
fn depth(pixel: Block, within: Block) -> i64 {
    (0..2).fold(i64::MAX, |least, axis| {
        least.min(pixel.min[axis] - within.min[axis]).min(within.max[axis] - pixel.max[axis])
    })
}

fn is_painted(cel: &Cel, x: i64, y: i64) -> bool {
    cel.image[(x as u32, y as u32)][3] > 0
}

/// The border of their bounds is all painted, and mostly by them.
fn is_rectangle(pixels: &[Block], cel: &Cel) -> bool {
    let around @ Block { min: [left, top], max: [right, bottom] } = bounds(pixels);
    let own = pixels.iter().filter(|&&pixel| depth(pixel, around) == 0).count() as i64;
    own > (right - left) + (bottom - top) - 2
        && (left..right).all(|x| is_painted(cel, x, top) && is_painted(cel, x, bottom - 1))
        && (top..bottom).all(|y| is_painted(cel, left, y) && is_painted(cel, right - 1, y))
}

fn is_hollow(Block { min, max }: Block, cel: &Cel) -> bool {
    (min[1]..max[1]).any(|y| (min[0]..max[0]).any(|x| !is_painted(cel, x, y)))
}

fn patches(cel: &Cel) -> impl Iterator<Item = (Colour, Patch)> {
    let (width, height) = (i64::from(cel.image.width()), i64::from(cel.image.height()));
    let mut unseen: Vec<_> = cel
        .image
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue, alpha]| (alpha > 0).then_some([red, green, blue]))
        .collect();
    (0..width * height).filter_map(move |start| {
        let colour = unseen[start as usize]?;
        let (mut patch, mut edge) = (Vec::new(), vec![(start % width, start / width)]);
        while let Some((x, y)) = edge.pop() {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            if is_inside && unseen[(y * width + x) as usize].take_if(|own| *own == colour).is_some() {
                patch.push(Block { min: [x, y], max: [x + 1, y + 1] });
                edge.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
            }
        }
        Some((colour, patch))
    })
}
