//! Asking which boxes are at a place, or in the way of a move.
//!
//! Queries see the boxes as they are now, whether or not a pass has run since they were set.

use super::broad_phase::QueryCandidate;
use super::world::World;
use super::{BoxId, CollisionManager, Error, Layers};
use crate::geometry::{Bounds, DVec2, Placed, Terrain, Vec2, cast_slop, check_point, sweep_upright};

/// The first box in the way of a ray or a moving shape.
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
    /// The enabled boxes on any of `layers` that hold the point, in creation order.
    pub fn query_point(&self, point: impl Into<Vec2>, layers: Layers) -> Result<Vec<BoxId>, Error> {
        self.query_shape(&Placed::point(point.into()), layers)
    }

    /// The enabled boxes on any of `layers` that meet the shape, in creation order.
    pub fn query_shape(&self, shape: &Placed, layers: Layers) -> Result<Vec<BoxId>, Error> {
        shape.check()?;
        let World { store, touching, .. } = &self.world;
        let upright = shape.upright();
        Ok(self.world.gather(shape.bounds(), Vec2::ZERO, layers, |candidate| match upright.zip(candidate.exact_aabb) {
            Some((own, other)) => touching.admits_overlap(own, other),
            None => shape.meets(&store.placed(candidate.id.slot), *touching),
        }))
    }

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
        self.cast_shape(&Placed::point(from.into()), to, layers)
    }

    /// The first enabled box on any of `layers` that the shape meets as its centre moves to `to`. Of several that it
    /// meets at once, the one created first.
    pub fn cast_shape(&self, shape: &Placed, to: impl Into<Vec2>, layers: Layers) -> Result<Option<CastHit>, Error> {
        let to = to.into();
        shape.check()?;
        check_point(to)?;
        Ok(self.world.cast(shape, to, layers))
    }
}

impl World {
    /// The boxes whose AABBs may come within `margin` of the shape's on its move `by`, in creation order.
    pub fn along(&self, shape: &Placed, margin: f32, by: Vec2, layers: Layers) -> Vec<BoxId> {
        self.gather(shape.bounds().grown(margin), by, layers, |_| true)
    }

    fn gather(&self, aabb: Bounds, by: Vec2, layers: Layers, is_wanted: impl Fn(QueryCandidate) -> bool) -> Vec<BoxId> {
        let mut found = Vec::new();
        self.query(aabb, by, layers, |candidate| {
            if is_wanted(candidate) {
                found.reserve(if found.is_empty() { 32 } else { 1 });
                found.push(candidate.id);
            }
            1.0
        });
        found.sort_unstable_by_key(|id| id.serial);
        found.dedup();
        found
    }

    fn cast(&self, shape: &Placed, to: Vec2, layers: Layers) -> Option<CastHit> {
        let arrived = Placed { at: to, ..shape.clone() };
        let by = to.wide() - shape.at.wide();
        let mut first: Option<(f64, BoxId)> = None;
        let upright = arrived.upright();
        self.query(shape.bounds(), by.narrow(), layers, |QueryCandidate { id, exact_aabb }| {
            let sweep = match upright.zip(exact_aabb) {
                Some((own, other)) => sweep_upright(own, by, other, self.touching),
                None => arrived.sweep(by, &self.store.placed(id.slot), self.touching),
            };
            if let Some(sweep) = sweep
                && first.is_none_or(|first| (sweep.fraction, id) < first)
            {
                first = Some((sweep.fraction, id));
            }
            first.map_or(1.0, |(fraction, _)| fraction as f32 + 1e-5)
        });
        let (fraction, id) = first?;
        let body = shape.convex().moved(by * fraction);
        let solid = self.store.placed(id.slot).convex();
        let near = body.proximity(&solid);
        let slop = cast_slop(near.middle, by);
        let solids_at = |point: DVec2| {
            let ids = self.along(&Placed::point(point.narrow()), slop as f32, Vec2::ZERO, layers);
            ids.into_iter().map(|id| self.store.placed(id.slot).convex()).collect()
        };
        let terrain = Terrain { solids_at, slop };
        let normal = if fraction > 0.0 {
            // At a corner, or on a line, two directions lead out. The one that faces the cast is meant.
            let facing = by.unit().filter(|_| near.normal.dot(by) <= 0.0);
            terrain.first_touch_normal(&body, &solid, &near, -facing.unwrap_or(near.normal), by)
        } else {
            terrain.outer_normal(&body, &solid, -near.normal, DVec2::ZERO)
        };
        Some(CastHit { id, fraction: fraction as f32, point: near.middle.narrow(), normal: normal.narrow() })
    }
}
