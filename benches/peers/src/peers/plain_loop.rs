//! Every box against every box of each layer that it can meet.

use super::Broadphase;
use super::plan::{Plan, Split};
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene, overlaps};

pub struct PlainLoop {
    plan: Plan,
    /// The rectangles of the inner loop, side by side.
    inner: Vec<Rect>,
}

impl PlainLoop {
    pub fn new(scene: &Scene, split: Split) -> Self {
        Self { plan: Plan::new(scene, split), inner: Vec::new() }
    }
}

impl Broadphase for PlainLoop {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        for job in &self.plan.jobs {
            let targets = &self.plan.groups[job.index].ids;
            self.inner.clear();
            self.inner.extend(targets.iter().map(|&target| scene.rects[target as usize]));
            for (nth, &query) in self.plan.groups[job.query].ids.iter().enumerate() {
                let rect = scene.rects[query as usize];
                let first = if job.is_self() { nth + 1 } else { 0 };
                for (other, &target) in self.inner[first..].iter().zip(&targets[first..]) {
                    if overlaps(&rect, other) {
                        job.emit(scene, query, target, hits);
                    }
                }
            }
        }
    }
}
