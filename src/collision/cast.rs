//! Asking which boxes are in the way of a ray or a moving shape. Like a query, a cast sees the boxes as they are now.

use super::broad_phase::QueryCandidate;
use super::world::World;
use super::{BoxId, CollisionManager, Error, Layers, QueryFilter};
use crate::geometry::{
    Bounds, Convex, DVec2, Departure, Placed, SolidsAt, Terrain, Vec2, cast_slop, check_point, sweep_upright,
};

/// A box in the way of a ray or a moving shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The box.
    pub id: BoxId,
    /// How much of the way was free, from 0 to 1. It is 0 for a cast that starts inside the box.
    pub fraction: f32,
    /// Where they touch.
    pub point: Vec2,
    /// The unit direction out of the box there. On a seam between tiles it is that of the wall that they form.
    pub normal: Vec2,
}

impl<G> CollisionManager<G> {
    /// The first enabled box on any of `layers` that the line from `from` to `to` meets.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// let solid = manager.layer("solid")?;
    /// let wall = manager.create_box(BoxDef::rect(10.0, 100.0).at(55.0, 0.0).src(solid))?;
    ///
    /// let hit = manager.cast_ray((0.0, 0.0), (100.0, 0.0), solid)?.unwrap();
    /// assert_eq!((hit.id, hit.fraction, hit.normal), (wall, 0.5, (-1.0, 0.0).into()));
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        layers: Layers,
    ) -> Result<Option<CastHit>, Error> {
        self.cast_shape(&Placed::point(from), to, layers)
    }

    /// The first enabled box on any of `layers` that the shape meets as its centre moves to `to`. Of several that it
    /// meets at once, the one created first.
    pub fn cast_shape(&self, shape: &Placed, to: impl Into<Vec2>, layers: Layers) -> Result<Option<CastHit>, Error> {
        self.cast_first(shape, to, QueryFilter::new(layers))
    }

    /// [`cast_shape`](Self::cast_shape) with a filter. For a ray, the shape is a [`Placed::point`]. It allocates nothing.
    pub fn cast_first(
        &self,
        shape: &Placed,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, Error> {
        Ok(Cast::new(&self.world, shape, to.into(), filter)?.first())
    }

    /// Replaces the contents of `hits` with every box that the shape meets as its centre moves to `to`, each once, in the
    /// order in which it meets them. Those met at once are in creation order. It allocates nothing once the list has grown.
    pub fn cast_all(
        &self,
        shape: &Placed,
        to: impl Into<Vec2>,
        filter: QueryFilter,
        hits: &mut Vec<CastHit>,
    ) -> Result<(), Error> {
        Cast::new(&self.world, shape, to.into(), filter)?.all(hits);
        Ok(())
    }
}

struct Cast<'a> {
    world: &'a World,
    filter: QueryFilter<'a>,
    start: &'a Placed,
    end: Placed,
    /// The AABB of `end`, if it is exactly that.
    upright_end: Option<Bounds>,
    by: DVec2,
}

impl<'a> Cast<'a> {
    fn new(world: &'a World, start: &'a Placed, to: Vec2, filter: QueryFilter<'a>) -> Result<Self, Error> {
        start.check()?;
        check_point(to)?;
        let end = Placed { at: to, ..start.clone() };
        Ok(Self { world, filter, start, upright_end: end.upright(), end, by: to.wide() - start.at.wide() })
    }

    fn first(&self) -> Option<CastHit> {
        let mut first: Option<(f64, BoxId)> = None;
        self.visit_candidates(|candidate| {
            if let Some(fraction) = self.sweep(candidate)
                && first.is_none_or(|first| (fraction, candidate.id) < first)
                && !self.passes_over(candidate.id, fraction)
            {
                first = Some((fraction, candidate.id));
            }
            first.map_or(1.0, |(fraction, _)| fraction as f32 + 1e-5)
        });
        first.map(|(fraction, id)| self.hit(id, fraction))
    }

    /// The list is all the memory that it has, so it sorts bare hits there, and sweeps again for what `f32` leaves out.
    fn all(&self, hits: &mut Vec<CastHit>) {
        hits.clear();
        self.visit_candidates(|candidate| {
            if let Some(fraction) = self.sweep(candidate) {
                let id = candidate.id;
                hits.push(CastHit { id, fraction: fraction as f32, point: Vec2::ZERO, normal: Vec2::ZERO });
            }
            1.0
        });
        hits.sort_unstable_by_key(|hit| hit.id);
        hits.dedup_by_key(|hit| hit.id);

        let exact =
            |hit: &CastHit| self.sweep(QueryCandidate { id: hit.id, exact_aabb: None }).unwrap_or(hit.fraction.into());
        hits.retain(|hit| !self.passes_over(hit.id, exact(hit)));
        hits.sort_unstable_by(|a, b| {
            a.fraction.total_cmp(&b.fraction).then_with(|| exact(a).total_cmp(&exact(b))).then(a.id.cmp(&b.id))
        });
        for hit in hits {
            *hit = self.hit(hit.id, exact(hit));
        }
    }

    #[inline]
    fn visit_candidates(&self, visit: impl FnMut(QueryCandidate) -> f32) {
        self.world.query(self.start.bounds(), self.by.narrow(), self.filter.layers, visit);
    }

    /// The fraction at which the shape meets the box.
    #[inline]
    fn sweep(&self, QueryCandidate { id, exact_aabb }: QueryCandidate) -> Option<f64> {
        let World { store, touching, .. } = self.world;
        let sweep = match self.upright_end.zip(exact_aabb) {
            Some((own, other)) => sweep_upright(own, self.by, other, *touching),
            None => self.end.sweep(self.by, &store.placed(id.slot), *touching),
        };
        sweep.map(|sweep| sweep.fraction)
    }

    /// Whether the filter leaves out a box that the shape meets at this fraction.
    #[inline]
    fn passes_over(&self, id: BoxId, fraction: f64) -> bool {
        self.filter.ignores(id, &self.world.store) || (self.filter.ignore_leaving && self.leaves(id, fraction))
    }

    fn leaves(&self, id: BoxId, fraction: f64) -> bool {
        let body = self.start.convex();
        let solid = self.world.store.placed(id.slot).convex();
        let touch = body.moved(self.by * fraction).proximity(&solid).middle;
        let departure = Departure { body, by: self.by, slop: cast_slop(touch, self.by) };
        departure.leaves(&solid, touch, &self.terrain(departure.slop))
    }

    fn hit(&self, id: BoxId, fraction: f64) -> CastHit {
        self.plain_ray_hit(id, fraction).unwrap_or_else(|| self.any_hit(id, fraction))
    }

    /// A short cut for a ray and an upright rectangle, where one side is clearly the nearest and is no seam.
    fn plain_ray_hit(&self, id: BoxId, fraction: f64) -> Option<CastHit> {
        self.upright_end.filter(|end| end.min == end.max)?;
        let solid = self.world.store.placed(id.slot).upright()?;
        let at = self.start.at.wide() + self.by * fraction;
        let margin = 4.0 * cast_slop(at, self.by);
        let side = solid.clearly_nearest_side(at, margin)?;
        let is_clear = if fraction > 0.0 {
            side.normal.wide().dot(self.by) < 0.0
        } else {
            side.depth > margin && !self.may_be_seam(solid, side.nearest_point, margin as f32)
        };
        let point = if fraction > 0.0 { side.nearest_point } else { self.start.at };
        is_clear.then_some(CastHit { id, fraction: fraction as f32, point, normal: side.normal })
    }

    /// Whether some box near this point of the solid's outline may lie against the solid without overlapping it.
    fn may_be_seam(&self, solid: Bounds, point: Vec2, margin: f32) -> bool {
        let overlaps = |other: Bounds| solid.gaps(other).x.max(solid.gaps(other).y) < -margin;
        let mut may_be_seam = false;
        self.world.query(Bounds::between(point, point).grown(margin), Vec2::ZERO, self.filter.layers, |candidate| {
            may_be_seam |= !candidate.exact_aabb.is_some_and(overlaps);
            1.0
        });
        may_be_seam
    }

    fn any_hit(&self, id: BoxId, fraction: f64) -> CastHit {
        let by = self.by;
        let body = self.start.convex().moved(by * fraction);
        let solid = self.world.store.placed(id.slot).convex();
        let near = body.proximity(&solid);
        let terrain = self.terrain(cast_slop(near.middle, by));
        let normal = if fraction > 0.0 {
            // At a corner, or on a line, two directions lead out. The one that faces the cast is meant.
            let facing = by.unit().filter(|_| near.normal.dot(by) <= 0.0);
            terrain.first_touch_normal(&body, &solid, &near, -facing.unwrap_or(near.normal), by)
        } else {
            terrain.outer_normal(&body, &solid, -near.normal, DVec2::ZERO)
        };
        CastHit { id, fraction: fraction as f32, point: near.middle.narrow(), normal: normal.narrow() }
    }

    /// A box that the filter ignores is no part of any wall.
    fn terrain(&self, slop: f64) -> Terrain<impl SolidsAt> {
        let store = &self.world.store;
        let solids_at = move |point: DVec2, visit: &mut dyn FnMut(&Convex)| {
            let aabb = Bounds::between(point.narrow(), point.narrow()).grown(slop as f32);
            self.world.query(aabb, Vec2::ZERO, self.filter.layers, |QueryCandidate { id, .. }| {
                if !self.filter.ignores(id, store) {
                    visit(&store.placed(id.slot).convex());
                }
                1.0
            });
        };
        Terrain { solids_at, slop }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::BoxDef;

    #[test]
    fn the_short_cut_for_rays_gives_what_the_full_measure_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut manager = CollisionManager::new();
        for _ in 0..60 {
            let [x, y, width, height] = [0..12, 0..12, 0..3, 0..3].map(|range| 8.0 * f32::from(random.u8(range)));
            manager.create_box(BoxDef::rect(2.0 * width, 2.0 * height).at(2.0 * x, 2.0 * y).src(Layers::ALL)).unwrap();
        }
        manager.process_collide();
        let mut short_cuts = [0; 2];
        for _ in 0..2000 {
            let [from, to] = [(); 2].map(|()| Vec2::new(f32::from(random.u8(..200)), f32::from(random.u8(..200))));
            let start = Placed::point(from);
            let cast = Cast::new(&manager.world, &start, to, QueryFilter::new(Layers::ALL)).unwrap();
            let Some(CastHit { id, .. }) = cast.first() else { continue };
            let fraction = cast.sweep(QueryCandidate { id, exact_aabb: None }).unwrap();
            let Some(quick) = cast.plain_ray_hit(id, fraction) else { continue };
            let full = cast.any_hit(id, fraction);
            assert!(quick.normal == full.normal && (quick.point - full.point).length() < 1e-9, "{quick:?} {full:?}");
            short_cuts[usize::from(fraction > 0.0)] += 1;
        }
        assert!(short_cuts.iter().all(|&count| count > 200), "{short_cuts:?} prove little");
    }
}
