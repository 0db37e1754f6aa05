//! rstar: `bulk_load` each frame; tree-against-tree where both sides have one, else a query per box.
use super::Broadphase;
use super::plan::*;
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use std::ops::ControlFlow;

type Item = GeomWithData<Rectangle<[f32; 2]>, u32>;
fn aabb(r: Rect) -> AABB<[f32; 2]> {
    AABB::from_corners([r[0], r[1]], [r[2], r[3]])
}

pub struct Rstar {
    plan: Plan,
    dual: bool,
    trees: Vec<Option<RTree<Item>>>,
}

impl Rstar {
    pub fn new(scene: &Scene, split: Split, dual: bool) -> Self {
        let plan = Plan::new(scene, split);
        Rstar { trees: vec![None; plan.groups.len()], plan, dual }
    }
}

impl Broadphase for Rstar {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        for (k, g) in self.plan.groups.iter().enumerate() {
            if self.plan.indexed(k) && !(g.fixed && self.trees[k].is_some()) {
                let items = g.ids.iter().map(|&i| Item::new(Rectangle::from_aabb(aabb(scene.rects[i as usize])), i));
                self.trees[k] = Some(RTree::bulk_load(items.collect()));
            }
        }
        for job in &self.plan.jobs {
            let tree = self.trees[job.index].as_ref().unwrap();
            let mut found = |q: u32, t: u32| {
                if !job.is_self() || q < t {
                    job.emit(scene, q, t, hits)
                }
                ControlFlow::<()>::Continue(())
            };
            match &self.trees[job.query] {
                Some(own) if self.dual => {
                    own.intersection_candidates_with_other_tree(tree).for_each(|(a, b)| _ = found(a.data, b.data))
                }
                Some(own) => own.iter().for_each(|a| {
                    _ = tree
                        .locate_in_envelope_intersecting_int(rstar::RTreeObject::envelope(a), |t| found(a.data, t.data))
                }),
                None => self.plan.groups[job.query].ids.iter().for_each(|&q| {
                    _ = tree.locate_in_envelope_intersecting_int(aabb(scene.rects[q as usize]), |t| found(q, t.data))
                }),
            }
        }
    }
}
