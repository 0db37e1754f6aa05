//! static_aabb2d_index (packed Hilbert R-tree): rebuild each frame; self-joins query in tree order.
use super::Broadphase;
use super::plan::*;
use crate::pairs::PairKey;
use crate::scene::Scene;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

pub struct StaticAabb {
    plan: Plan,
    node_size: usize,
    trees: Vec<Option<StaticAABB2DIndex<f32>>>,
    stack: Vec<usize>,
}

impl StaticAabb {
    pub fn new(scene: &Scene, split: Split, node_size: usize) -> Self {
        let plan = Plan::new(scene, split);
        StaticAabb { trees: vec![None; plan.groups.len()], plan, node_size, stack: vec![] }
    }
}

impl Broadphase for StaticAabb {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        for (k, g) in self.plan.groups.iter().enumerate() {
            if self.plan.indexed(k) && !(g.fixed && self.trees[k].is_some()) {
                let mut b = StaticAABB2DIndexBuilder::new_with_node_size(g.ids.len(), self.node_size);
                for &i in &g.ids {
                    let r = scene.rects[i as usize];
                    b.add(r[0], r[1], r[2], r[3]);
                }
                self.trees[k] = Some(b.build().unwrap());
            }
        }
        for job in &self.plan.jobs {
            let (qs, ts) = (&self.plan.groups[job.query].ids, &self.plan.groups[job.index].ids);
            let tree = self.trees[job.index].as_ref().unwrap();
            if let Some(own) = &self.trees[job.query] {
                for (r, &q) in own.item_boxes().iter().zip(own.item_indices()) {
                    let mut visit = |t: usize| {
                        if !job.is_self() || q < t {
                            job.emit(scene, qs[q], ts[t], hits)
                        }
                    };
                    tree.visit_query_with_stack(r.min_x, r.min_y, r.max_x, r.max_y, &mut visit, &mut self.stack);
                }
            } else {
                for &q in qs {
                    let r = scene.rects[q as usize];
                    tree.visit_query_with_stack(
                        r[0],
                        r[1],
                        r[2],
                        r[3],
                        &mut |t: usize| job.emit(scene, q, ts[t], hits),
                        &mut self.stack,
                    );
                }
            }
        }
    }
}
