//! Box2D v3's dynamic tree, driven as its own broad phase drives it: fat boxes, `EnlargeProxy`,
//! a partial rebuild, category-mask queries. With `cached`, only boxes that left their fat box
//! query and candidate pairs persist; without, every box with a `dst` queries every frame.
use super::Broadphase;
use super::plan::*;
use crate::pairs::PairKey;
use crate::scene::{Rect, Scene, overlaps};
use boxdd_sys::ffi::*;
use std::ffi::c_void;

/// A category that every box has, so that one on no layer can still be found by the boxes that it hits.
const ANY: u64 = 1 << 63;

fn aabb(r: Rect) -> b2AABB {
    b2AABB { lowerBound: b2Vec2 { x: r[0], y: r[1] }, upperBound: b2Vec2 { x: r[2], y: r[3] } }
}
fn grow(r: Rect, m: f32) -> Rect {
    [r[0] - m, r[1] - m, r[2] + m, r[3] + m]
}
fn query<F: FnMut(u32)>(tree: &b2DynamicTree, r: Rect, mask: u64, mut f: F) {
    unsafe extern "C" fn call<F: FnMut(u32)>(_: i32, id: u64, f: *mut c_void) -> bool {
        unsafe { (*f.cast::<F>())(id as u32) };
        true
    }
    unsafe { b2DynamicTree_Query(tree, aabb(r), mask, Some(call::<F>), (&raw mut f).cast()) };
}

pub struct Box2d {
    plan: Plan,
    margin: f32,
    cached: bool,
    trees: Vec<b2DynamicTree>,
    proxy: Vec<i32>,
    fat: Vec<Rect>,
    moved: Vec<bool>,
    cache: Vec<(u32, u32)>,
    first: bool,
}

impl Box2d {
    pub fn new(scene: &Scene, split: Split, margin: f32, cached: bool) -> Self {
        let (plan, n) = (Plan::new(scene, split), scene.rects.len());
        let fat: Vec<_> = (0..n).map(|i| grow(scene.rects[i], if i < scene.fixed { 0.0 } else { margin })).collect();
        let mut proxy = vec![0; n];
        let build = |g: &Group| unsafe {
            let mut t = b2DynamicTree_Create(g.ids.len() as i32);
            for i in g.ids.iter().map(|&i| i as usize) {
                proxy[i] = b2DynamicTree_CreateProxy(&mut t, aabb(fat[i]), scene.src[i] | ANY, i as u64);
            }
            b2DynamicTree_Rebuild(&mut t, true);
            t
        };
        let trees = plan.groups.iter().map(build).collect();
        Box2d { plan, margin, cached, trees, proxy, fat, moved: vec![false; n], cache: vec![], first: true }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        self.trees.iter_mut().for_each(|t| unsafe { b2DynamicTree_Destroy(t) });
    }
}

impl Broadphase for Box2d {
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>) {
        let groups = &self.plan.groups;
        let all_dst = groups.iter().fold(0, |m, g| m | g.dst);
        for (g, tree) in groups.iter().zip(&mut self.trees) {
            if g.fixed || !(self.cached || g.src & all_dst != 0) {
                continue;
            }
            for i in g.ids.iter().map(|&i| i as usize) {
                let (r, f) = (scene.rects[i], self.fat[i]);
                let escaped = r[0] < f[0] || r[1] < f[1] || r[2] > f[2] || r[3] > f[3];
                self.moved[i] = escaped || self.first;
                if escaped {
                    self.fat[i] = grow(r, self.margin);
                    unsafe { b2DynamicTree_EnlargeProxy(tree, self.proxy[i], aabb(self.fat[i])) };
                }
            }
            unsafe { b2DynamicTree_Rebuild(tree, false) };
        }
        self.first = false;
        let hit = |a: u32, b: u32| overlaps(&scene.rects[a as usize], &scene.rects[b as usize]);
        let (cache, moved) = (&mut self.cache, &self.moved);
        cache.retain(|&(a, b)| !(moved[a as usize] | moved[b as usize]));
        for g in groups.iter().filter(|g| !g.fixed) {
            for (t, tree) in groups.iter().zip(&self.trees) {
                let back = self.cached && t.dst & g.src != 0;
                if g.dst & t.src == 0 && !back {
                    continue;
                }
                for &a in &g.ids {
                    let i = a as usize;
                    if !self.cached && scene.dst[i] & t.src != 0 {
                        query(tree, scene.rects[i], scene.dst[i], |b| {
                            if a != b && hit(a, b) {
                                hits.push(PairKey::new(a, b))
                            }
                        });
                    } else if self.cached && moved[i] {
                        query(tree, self.fat[i], if back { !0 } else { scene.dst[i] }, |b| {
                            let j = b as usize;
                            if (!moved[j] || a < b) && scene.dst[i] & scene.src[j] | scene.dst[j] & scene.src[i] != 0 {
                                cache.push((a, b))
                            }
                        });
                    }
                }
            }
        }
        let any = Job { query: 0, index: 0, known: None };
        cache.iter().filter(|p| hit(p.0, p.1)).for_each(|p| any.emit(scene, p.0, p.1, hits));
    }
}
