//! broccoli: rebuild each frame, in last frame's order; static trees are kept as `TreeData`.
//!
//! `find_colliding_pairs_with` (6.3.0) tests containment, and `find_all_intersect_rect` leaves
//! out touching edges, so joins across groups use the latter with the query grown by one ulp.
use super::Broadphase;
use super::plan::*;
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene};
use broccoli::{Tree, TreeData, aabb::pin::AabbPin, axgeom};

type Item = (axgeom::Rect<f32>, u32);
fn rect<const SWAP: bool>(r: Rect) -> axgeom::Rect<f32> {
    if SWAP { broccoli::rect(r[1], r[3], r[0], r[2]) } else { broccoli::rect(r[0], r[2], r[1], r[3]) }
}

/// `SWAP` hands broccoli y as x, the way round its quadratic case on `column`.
pub struct Broccoli<const SWAP: bool> {
    plan: Plan,
    items: Vec<Vec<Item>>,
    kept: Vec<Option<TreeData<f32>>>,
}

impl<const SWAP: bool> Broccoli<SWAP> {
    pub fn new(scene: &Scene, split: Split) -> Self {
        let plan = Plan::new(scene, split);
        let mut items: Vec<Vec<Item>> = plan
            .groups
            .iter()
            .map(|g| g.ids.iter().map(|&i| (rect::<SWAP>(scene.rects[i as usize]), i)).collect())
            .collect();
        let kept =
            plan.groups.iter().zip(&mut items).map(|(g, v)| g.fixed.then(|| Tree::new(v).get_tree_data())).collect();
        Broccoli { plan, items, kept }
    }
}

impl<const SWAP: bool> Broadphase for Broccoli<SWAP> {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        for (g, items) in self.items.iter_mut().enumerate().filter(|x| self.plan.indexed(x.0)) {
            let mut tree = match &self.kept[g] {
                Some(data) => Tree::from_tree_data(items, data),
                None => {
                    items.iter_mut().for_each(|it| it.0 = rect::<SWAP>(scene.rects[it.1 as usize]));
                    Tree::new(items)
                }
            };
            for job in self.plan.jobs.iter().filter(|j| j.index == g) {
                if job.is_self() {
                    tree.find_colliding_pairs(|a, b| job.emit(scene, a.1, b.1, hits));
                    continue;
                }
                for &q in &self.plan.groups[job.query].ids {
                    let r = scene.rects[q as usize];
                    let mut grown = rect::<SWAP>([r[0].next_down(), r[1].next_down(), r[2].next_up(), r[3].next_up()]);
                    tree.find_all_intersect_rect(AabbPin::new(&mut grown), |_, t| job.emit(scene, q, t.1, hits));
                }
            }
        }
    }
}
