//! Joins rectangles into fewer that cover the same area.
//!
//! The method is greedy. Rectangles of equal extent that meet along one axis are joined, then those along the other,
//! and so on until none is left to join. Rows first suits floors and columns first suits walls, so both are tried.

/// A rectangle in whole units, so that edges meet exactly. `max` is just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct IntRect {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

/// Never returns more rectangles than it was given, and they overlap only where those did.
pub(super) fn merged(rects: Vec<IntRect>) -> Vec<IntRect> {
    let by_rows = joined(rects.clone(), 0);
    let by_columns = joined(rects, 1);
    let mut fewest = if by_columns.len() < by_rows.len() { by_columns } else { by_rows };
    fewest.sort_by_key(|rect| (rect.min[1], rect.min[0]));
    fewest
}

fn joined(mut rects: Vec<IntRect>, first_axis: usize) -> Vec<IntRect> {
    // Tiles need one round, and part-tiles two. The bound is for a spiral, which would take a round for each turn.
    for _ in 0..8 {
        let before = rects.len();
        join_along(&mut rects, first_axis);
        join_along(&mut rects, 1 - first_axis);
        if rects.len() == before {
            break;
        }
    }
    rects
}

/// Joins the rectangles that meet along an axis and have the same extent across it.
fn join_along(rects: &mut Vec<IntRect>, along: usize) {
    let lane = |rect: &IntRect| (rect.min[1 - along], rect.max[1 - along]);
    rects.sort_by_key(|rect| (lane(rect), rect.min[along]));
    rects.dedup_by(|next, run| {
        let meets = lane(next) == lane(run) && next.min[along] <= run.max[along];
        if meets {
            run.max[along] = run.max[along].max(next.max[along]);
        }
        meets
    });
}
