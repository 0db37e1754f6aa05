//! parry2d's `Bvh`, one per group.
use super::Broadphase;
use super::plan::*;
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene, overlaps};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update {
    /// Exact leaves; refit every frame, `optimize_incremental` every so many frames.
    Refit(u32),
    /// As rapier: leaves with this margin, change detection and a cache of candidate pairs.
    Fat(f32),
    Rebuild,
}

fn aabb(r: Rect) -> Aabb {
    Aabb::new(Vector::new(r[0], r[1]), Vector::new(r[2], r[3]))
}

pub struct Parry {
    plan: Plan,
    update: Update,
    /// Join two trees by simultaneous traversal rather than by one query per box.
    dual: bool,
    trees: Vec<(Bvh, BvhWorkspace)>,
    cache: Vec<Vec<(u32, u32)>>,
    moved: Vec<bool>,
    tick: u32,
}

impl Parry {
    pub fn new(scene: &Scene, split: Split, update: Update, dual: bool) -> Self {
        let plan = Plan::new(scene, split);
        let build = |g: &Group| {
            let leaves: Vec<_> = g.ids.iter().map(|&i| aabb(scene.rects[i as usize])).collect();
            (Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves), BvhWorkspace::default())
        };
        let trees = plan.groups.iter().map(build).collect();
        Parry {
            cache: vec![vec![]; plan.groups.len()],
            moved: vec![true; scene.rects.len()],
            plan,
            update,
            dual,
            trees,
            tick: 0,
        }
    }
}

impl Broadphase for Parry {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        let margin = if let Update::Fat(m) = self.update { m } else { 0.0 };
        for (k, (g, (tree, ws))) in self.plan.groups.iter().zip(&mut self.trees).enumerate() {
            if g.fixed || !(self.dual || self.plan.indexed(k)) {
                continue;
            }
            for (leaf, &i) in g.ids.iter().enumerate() {
                let status = tree.insert_or_update_partially(aabb(scene.rects[i as usize]), leaf as u32, margin);
                if margin > 0.0 {
                    self.moved[i as usize] = self.tick == 0 || !matches!(status, BvhLeafUpdateStatus::Unchanged);
                }
            }
            match self.update {
                Update::Rebuild => tree.rebuild(ws, BvhBuildStrategy::Binned),
                Update::Refit(every) if !self.tick.is_multiple_of(every) => tree.refit(ws),
                Update::Fat(_) if !self.tick.is_multiple_of(4) => tree.refit(ws),
                _ => {
                    tree.optimize_incremental(ws);
                    tree.refit(ws);
                }
            }
        }
        for job in &self.plan.jobs {
            let (qs, ts) = (&self.plan.groups[job.query].ids, &self.plan.groups[job.index].ids);
            let hit = |a: u32, b: u32| overlaps(&scene.rects[a as usize], &scene.rects[b as usize]);
            if job.is_self() {
                let (tree, ws) = &mut self.trees[job.index];
                if margin == 0.0 {
                    tree.traverse_bvtt_single_tree::<false>(ws, &mut |a, b| {
                        job.emit(scene, ts[a as usize], ts[b as usize], hits)
                    });
                    continue;
                }
                let (cache, moved) = (&mut self.cache[job.index], &self.moved);
                cache.retain(|&(a, b)| !(moved[a as usize] | moved[b as usize]));
                let mut found = |a: u32, b: u32| {
                    let (a, b) = (ts[a as usize], ts[b as usize]);
                    let (i, j) = (a as usize, b as usize);
                    if (moved[i] | moved[j])
                        && (job.known.is_some() || scene.dst[i] & scene.src[j] | scene.dst[j] & scene.src[i] != 0)
                    {
                        cache.push((a, b));
                    }
                };
                if self.tick == 0 {
                    tree.traverse_bvtt_single_tree::<false>(ws, &mut found);
                } else {
                    tree.traverse_bvtt_single_tree::<true>(ws, &mut found);
                }
                cache.iter().filter(|p| hit(p.0, p.1)).for_each(|p| job.emit(scene, p.0, p.1, hits));
            } else if self.dual {
                // `leaf_pairs` does not check the roots' children, hence the exact test.
                for (a, b) in self.trees[job.query].0.leaf_pairs(&self.trees[job.index].0, |a, b| a.intersects(b)) {
                    let (a, b) = (qs[a as usize], ts[b as usize]);
                    if hit(a, b) {
                        job.emit(scene, a, b, hits);
                    }
                }
            } else {
                for &q in qs {
                    for t in self.trees[job.index].0.intersect_aabb(&aabb(scene.rects[q as usize])) {
                        if margin == 0.0 || hit(q, ts[t as usize]) {
                            job.emit(scene, q, ts[t as usize], hits);
                        }
                    }
                }
            }
        }
        self.tick += 1;
    }
}
