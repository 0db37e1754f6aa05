//! Finds the rectangles that are painted on a cel.

use super::painting::Cel;
use crate::geometry::PixelRect;
use crate::import::merge::{Block, merged};

/// A patch that takes more rectangles than this was not painted with the rectangle tool.
const MOST_IN_A_PATCH: usize = 4;

/// The rectangles in reading order, and whether they are just what was painted.
///
/// Each patch of one colour is a rectangle, filled or only outlined, or a few that overlap. Any other gives its bounds.
pub fn rectangles(cel: &Cel) -> (Vec<PixelRect>, bool) {
    let (mut blocks, mut is_exact) = (Vec::<Block>::new(), true);
    for patch in patches(cel) {
        let Some(bounds) = patch.iter().copied().reduce(around) else { continue };
        // The filling of an outline, in another colour, adds nothing.
        if blocks.iter().any(|&earlier| around(earlier, bounds) == earlier) {
            continue;
        }
        let [width, height] = [0, 1].map(|axis| bounds.max[axis] - bounds.min[axis]);
        let on_border = |pixel: &&Block| {
            (0..2).any(|axis| pixel.min[axis] == bounds.min[axis] || pixel.max[axis] == bounds.max[axis])
        };
        let is_framed =
            patch.iter().filter(on_border).count() as i64 == width * height - (width - 2).max(0) * (height - 2).max(0);
        let pieces = if is_framed { vec![bounds] } else { merged(patch) };
        is_exact &= pieces.len() <= MOST_IN_A_PATCH;
        blocks.extend(if pieces.len() <= MOST_IN_A_PATCH { pieces } else { vec![bounds] });
        if blocks.len() > MOST_ON_A_CEL {
            break;
        }
    }
    let rect = |Block { min, max }: Block| {
        PixelRect::new(cel.x + min[0] as i32, cel.y + min[1] as i32, (max[0] - min[0]) as u32, (max[1] - min[1]) as u32)
    };
    (blocks.into_iter().map(rect).collect(), is_exact)
}

/// More than these are a picture, and the search stops.
pub const MOST_ON_A_CEL: usize = 64;

fn around(a: Block, b: Block) -> Block {
    Block { min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])), max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])) }
}

/// The pixels of each connected patch of one colour, whatever their opacity.
fn patches(cel: &Cel) -> impl Iterator<Item = Vec<Block>> {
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
        Some(patch)
    })
}
