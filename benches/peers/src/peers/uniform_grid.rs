//! A uniform grid over the scene for each layer, with a list in each cell of the boxes that reach into it.

use super::Broadphase;
use super::plan::{Plan, Split};
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene, overlaps};

pub struct UniformGrid {
    plan: Plan,
    cells: Cells,
    /// One for each group.
    grids: Vec<Grid>,
}

#[derive(Clone, Copy)]
struct Cells {
    origin: [f32; 2],
    per_pixel: f32,
    columns: usize,
    rows: usize,
}

#[derive(Default)]
struct Grid {
    lists: Vec<Vec<u32>>,
    /// The cells that are not empty.
    used: Vec<usize>,
}

impl UniformGrid {
    /// Whether so few cells of this size cover the scene that anyone would allocate them.
    pub fn suits(scene: &Scene, cell: f32) -> bool {
        let Cells { columns, rows, .. } = Cells::new(scene, cell);
        columns * rows <= 16 * scene.boxes() + 4096
    }

    pub fn new(scene: &Scene, split: Split, cell: f32) -> Self {
        let plan = Plan::new(scene, split);
        let cells = Cells::new(scene, cell);
        let grid = |_| Grid { lists: vec![Vec::new(); cells.columns * cells.rows], used: Vec::new() };
        Self { grids: plan.groups.iter().map(grid).collect(), plan, cells }
    }
}

impl Broadphase for UniformGrid {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        let cells = self.cells;
        for (index, (group, grid)) in self.plan.groups.iter().zip(&mut self.grids).enumerate() {
            if self.plan.indexed(index) && (!group.fixed || grid.used.is_empty()) {
                grid.fill(cells, scene, &group.ids);
            }
        }
        for job in &self.plan.jobs {
            let grid = &self.grids[job.index];
            let mut test = |cell: usize, query: u32, targets: &[u32]| {
                let a = &scene.rects[query as usize];
                for &target in targets {
                    let b = &scene.rects[target as usize];
                    // Two boxes may share several cells. The one with the corner of their overlap reports them.
                    if overlaps(a, b) && cells.at(a[0].max(b[0]), a[1].max(b[1])) == cell {
                        job.emit(scene, query, target, hits);
                    }
                }
            };
            if job.is_self() {
                for &cell in &grid.used {
                    let list = &grid.lists[cell];
                    for (nth, &query) in list.iter().enumerate() {
                        test(cell, query, &list[nth + 1..]);
                    }
                }
            } else {
                for &query in &self.plan.groups[job.query].ids {
                    cells.visit(scene.rects[query as usize], |cell| test(cell, query, &grid.lists[cell]));
                }
            }
        }
    }
}

impl Grid {
    fn fill(&mut self, cells: Cells, scene: &Scene, ids: &[u32]) {
        for cell in self.used.drain(..) {
            self.lists[cell].clear();
        }
        for &id in ids {
            cells.visit(scene.rects[id as usize], |cell| {
                if self.lists[cell].is_empty() {
                    self.used.push(cell);
                }
                self.lists[cell].push(id);
            });
        }
    }
}

impl Cells {
    fn new(scene: &Scene, cell: f32) -> Self {
        let least = |edge: usize| scene.rects.iter().map(|rect| rect[edge]).fold(f32::MAX, f32::min);
        let most = |edge: usize| scene.rects.iter().map(|rect| rect[edge]).fold(f32::MIN, f32::max);
        let count = |axis: usize| ((most(axis + 2) - least(axis)) / cell) as usize + 1;
        Self { origin: [least(0), least(1)], per_pixel: cell.recip(), columns: count(0), rows: count(1) }
    }

    fn column(self, x: f32) -> usize {
        (((x - self.origin[0]) * self.per_pixel) as u32 as usize).min(self.columns - 1)
    }

    fn row(self, y: f32) -> usize {
        (((y - self.origin[1]) * self.per_pixel) as u32 as usize).min(self.rows - 1)
    }

    fn at(self, x: f32, y: f32) -> usize {
        self.row(y) * self.columns + self.column(x)
    }

    fn visit(self, [left, top, right, bottom]: Rect, mut visit: impl FnMut(usize)) {
        for row in self.row(top)..self.row(bottom) + 1 {
            for column in self.column(left)..self.column(right) + 1 {
                visit(row * self.columns + column);
            }
        }
    }
}
