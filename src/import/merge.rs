//! Joins rectangles into fewer that cover the same area.

/// A rectangle in whole units, so that edges meet exactly. `max` is just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

/// Never more than it was given, and they overlap only where those did. Rows first suits floors and columns first
/// suits walls, so it tries both.
pub(super) fn merged(blocks: Vec<Block>) -> Vec<Block> {
    let (by_rows, by_columns) = (joined(blocks.clone(), 0), joined(blocks, 1));
    let mut fewest = if by_columns.len() < by_rows.len() { by_columns } else { by_rows };
    fewest.sort_by_key(|block| (block.min[1], block.min[0]));
    fewest
}

fn joined(mut blocks: Vec<Block>, first_axis: usize) -> Vec<Block> {
    // Tiles need one round, and part-tiles two. The bound is for a spiral, which would take a round for each turn.
    for _ in 0..8 {
        let before = blocks.len();
        join_along(&mut blocks, first_axis);
        join_along(&mut blocks, 1 - first_axis);
        if blocks.len() == before {
            break;
        }
    }
    blocks
}

/// Joins those that meet along an axis and have the same extent across it.
fn join_along(blocks: &mut Vec<Block>, along: usize) {
    let lane = |block: &Block| (block.min[1 - along], block.max[1 - along]);
    blocks.sort_by_key(|block| (lane(block), block.min[along]));
    blocks.dedup_by(|next, run| {
        let meets = lane(next) == lane(run) && next.min[along] <= run.max[along];
        if meets {
            run.max[along] = run.max[along].max(next.max[along]);
        }
        meets
    });
}
