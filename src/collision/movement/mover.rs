//! A body on its way, and the solids around it.

use super::options::SlideOptions;
use super::slopes::Slopes;
use crate::collision::BoxId;
use crate::collision::world::World;
use crate::geometry::{Convex, DVec2, Vec2, slop};

pub(super) struct Mover<'a> {
    world: &'a World,
    id: BoxId,
    /// The body's shape, with its pivot at the origin.
    shape: Convex,
    /// The result of the last [`gather`](Self::gather), in creation order.
    nearby: &'a mut Vec<BoxId>,
    pub options: SlideOptions,
    pub slopes: Slopes,
    /// A depth or a gap that counts as a touch.
    pub slop: f64,
    /// Where the body's pivot has come to.
    pub at: DVec2,
    /// How much of the solids' moves is still to come: at 1 they are where the last pass saw them, at 0 where they are.
    pub lag: f64,
    pub ignores_one_way: bool,
}

pub(super) struct Solid {
    pub id: BoxId,
    pub convex: Convex,
    /// Its whole move since the last pass, or zero once the body has caught up with that.
    pub velocity: DVec2,
    pub is_one_way: bool,
}

impl<'a> Mover<'a> {
    pub fn new(world: &'a World, id: BoxId, by: Vec2, options: SlideOptions, nearby: &'a mut Vec<BoxId>) -> Self {
        let at = world.store.pivot(id.slot);
        Self {
            world,
            id,
            shape: world.store.form(id.slot).placed(Vec2::ZERO).convex(),
            nearby,
            options,
            slopes: Slopes::new(&options),
            // The positions of the body and of a solid have both been rounded.
            slop: slop(2.0 * (at.magnitude() + by.magnitude())),
            at: at.wide(),
            lag: if world.slid.contains(&id) { 0.0 } else { 1.0 },
            ignores_one_way: false,
        }
    }

    pub fn body(&self) -> Convex {
        self.shape.moved(self.at)
    }

    /// Finds the solids that may come within `margin` of the body on its move `by`, at any point of their own moves.
    pub fn gather(&mut self, by: DVec2, margin: f64) {
        let store = &self.world.store;
        let aabb = self.body().bounds().grown((margin + 2.0 * self.slop) as f32);
        let region = aabb.along(by.narrow());
        self.nearby.clear();
        self.world.query(aabb, by.narrow(), self.options.solid | self.options.one_way, |candidate| {
            self.nearby.push(candidate.id);
            1.0
        });
        self.nearby.sort_unstable();
        self.nearby.dedup();
        let is_own = |id: BoxId| id == self.id || store.body(id.slot).spares(store.body(self.id.slot));
        self.nearby.retain(|&id| store.swept_bounds(id.slot).meets(region) && !is_own(id));
    }

    /// The solids that were last gathered.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.nearby.iter().map(|&id| self.solid(id)).filter(|solid| !(solid.is_one_way && self.ignores_one_way))
    }

    pub fn solid(&self, id: BoxId) -> Solid {
        let store = &self.world.store;
        let body = store.body(id.slot);
        let pivot = store.pivot(id.slot).wide();
        let start = store.sweep_start(id.slot).filter(|_| self.lag > 0.0);
        let velocity = start.map_or(DVec2::ZERO, |start| pivot - start.wide());
        // Placed in double precision, a solid has the very same shape wherever it has moved to.
        let convex = store.form(id.slot).placed(Vec2::ZERO).convex().moved(pivot - velocity * self.lag);
        Solid { id, convex, velocity, is_one_way: body.masks.src.intersects(self.options.one_way) }
    }

    /// Whether the two overlap by more than a touch.
    pub fn is_inside(&self, body: &Convex, solid: &Solid) -> bool {
        body.separation(&solid.convex).distance < -self.slop
    }
}
