//! Asking which boxes are at a place.
//!
//! Queries see the boxes as they are now, whether or not a pass has run since they were set.

use super::broad_phase::QueryCandidate;
use super::world::World;
use super::{BoxId, CollisionManager, Error, Layers, QueryFilter};
use crate::geometry::{Bounds, Placed, Touching, Vec2, sweep_upright};

impl<G> CollisionManager<G> {
    /// The enabled boxes on any of `layers` that hold the point, in creation order.
    pub fn query_point(&self, point: impl Into<Vec2>, layers: Layers) -> Result<Vec<BoxId>, Error> {
        self.query_shape(&Placed::point(point), layers)
    }

    /// The enabled boxes on any of `layers` that meet the shape, in creation order.
    pub fn query_shape(&self, shape: &Placed, layers: Layers) -> Result<Vec<BoxId>, Error> {
        let mut found = Vec::new();
        self.query_all(shape, QueryFilter::new(layers), &mut found)?;
        Ok(found)
    }

    /// Replaces the contents of `found` with the boxes that meet the shape, in creation order. It allocates nothing once
    /// that list has grown.
    pub fn query_all(&self, shape: &Placed, filter: QueryFilter, found: &mut Vec<BoxId>) -> Result<(), Error> {
        shape.check()?;
        let World { store, touching, .. } = &self.world;
        let upright = shape.upright();
        let meets = |candidate: QueryCandidate| match upright.zip(candidate.exact_aabb) {
            Some((own, other)) => touching.admits_overlap(own, other),
            None => shape.meets(&store.placed(candidate.id.slot), *touching),
        };
        let is_wanted = |candidate| meets(candidate) && !filter.ignores(candidate.id, store);
        self.world.gather(shape.bounds(), Vec2::ZERO, filter.layers, is_wanted, found);
        Ok(())
    }
}

impl World {
    /// The boxes whose AABBs come within `margin` of the shape's on its move `by`, in creation order.
    pub fn along(&self, shape: &Placed, margin: f32, by: Vec2, layers: Layers) -> Vec<BoxId> {
        let mut found = Vec::new();
        let aabb = shape.bounds().grown(margin);
        // The index may offer further boxes, and what comes of a move must not depend on which.
        let is_on_way = |candidate: QueryCandidate| {
            let other = candidate.exact_aabb.unwrap_or_else(|| self.store.placed(candidate.id.slot).bounds());
            sweep_upright(aabb.moved(by), by.wide(), other, Touching::Hits).is_some()
        };
        self.gather(aabb, by, layers, is_on_way, &mut found);
        found
    }

    fn gather(
        &self,
        aabb: Bounds,
        by: Vec2,
        layers: Layers,
        is_wanted: impl Fn(QueryCandidate) -> bool,
        found: &mut Vec<BoxId>,
    ) {
        found.clear();
        self.query(aabb, by, layers, |candidate| {
            if is_wanted(candidate) {
                found.reserve(if found.capacity() == 0 { 32 } else { 1 });
                found.push(candidate.id);
            }
            1.0
        });
        found.sort_unstable_by_key(|id| id.serial);
        found.dedup();
    }
}
