//! Moving a body among solid boxes.
//!
//! A solid stops the body only once the body is a small *slop* deep in it, and the body is then put back on its surface.
//! The side of the next floor tile is never reached that deep before the floor itself is, so seams do not snag.

use super::world::World;
use super::{BoxId, CastHit, CollisionManager, Error, Layers};
use crate::geometry::{Convex, DVec2, Placed, Proximity, Vec2, check_point};

/// In pixels, near the origin. Far from it the slop grows to stay above the rounding of a position.
const SLOP: f64 = 1.0 / 256.0;

/// Enough for a move across several slopes; what is left after that many is dropped.
const MOST_SLIDES: usize = 8;

/// What came of [`CollisionManager::move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the body's centre is now.
    pub position: Vec2,
    /// The solids that stopped or turned it, in order. A floor's normal points up: its `y` is negative.
    pub hits: Vec<CastHit>,
}

impl<G> CollisionManager<G> {
    /// Moves a box by `by`, sliding along the enabled boxes on the `solid` layers instead of entering them.
    ///
    /// However long the move, it does not tunnel, and it does not catch on the seams between tiles. Boxes with the
    /// body's owner are not solid to it. A body that starts inside a solid can move out of it or along it, not deeper.
    ///
    /// ```
    /// use hitscope::{BoxDef, CollisionManager};
    ///
    /// let mut manager = CollisionManager::new();
    /// let ground = manager.layer("ground")?;
    /// for x in [0.0, 16.0, 32.0] {
    ///     manager.create_box(BoxDef::rect(16.0, 16.0).at(x, 8.0).src(ground))?;
    /// }
    /// let hero = manager.create_box(BoxDef::rect(10.0, 20.0).at(0.0, -15.0))?;
    ///
    /// let slide = manager.move_and_slide(hero, (30.0, 50.0), ground)?;
    /// assert_eq!(slide.position, (30.0, -10.0).into());
    /// assert!(slide.hits.iter().any(|hit| hit.normal.y < -0.7), "it stands on a floor");
    /// # Ok::<(), hitscope::Error>(())
    /// ```
    pub fn move_and_slide(&mut self, id: BoxId, by: impl Into<Vec2>, solid: Layers) -> Result<Slide, Error> {
        let by = by.into();
        check_point(by).and(check_point(self.position(id)? + by))?;
        let slide = Mover::new(&self.world, id, by, solid).slide(by.wide());
        self.set_position(id, slide.position)?;
        Ok(slide)
    }
}

struct Mover<'a> {
    world: &'a World,
    id: BoxId,
    solid: Layers,
    slop: f64,
    /// How far it has come.
    moved: DVec2,
}

struct Obstacle {
    id: BoxId,
    fraction: f64,
    near: Proximity,
}

impl<'a> Mover<'a> {
    fn new(world: &'a World, id: BoxId, by: Vec2, solid: Layers) -> Self {
        let far = world.store.position(id.slot).magnitude() + by.magnitude();
        Self { world, id, solid, slop: SLOP.max((far * f32::EPSILON).into()), moved: DVec2::ZERO }
    }

    fn slide(mut self, mut left: DVec2) -> Slide {
        let (wanted, mut done) = (left, 0.0);
        let mut hits: Vec<CastHit> = Vec::new();
        for _ in 0..MOST_SLIDES {
            let Some(obstacle) = self.first_obstacle(left) else {
                self.moved += left;
                break;
            };
            let into = obstacle.near.normal;
            self.moved += left * obstacle.fraction + into * obstacle.near.distance.max(-2.0 * self.slop);
            done += (1.0 - done) * obstacle.fraction;
            left = left * (1.0 - obstacle.fraction);
            left = left - into * left.dot(into);
            hits.push(obstacle.hit(done));
            // In a corner, sliding along one wall leads back into the other.
            if left.dot(wanted) <= 0.0 {
                break;
            }
        }
        // A move too short to reach the slop has not been stopped, and must not sink in little by little.
        for (id, solid) in self.solids(DVec2::ZERO) {
            let near = self.convex().proximity(&solid);
            if near.distance < 0.0 && near.distance >= -self.slop {
                self.moved += near.normal * near.distance;
                if near.normal.dot(wanted) > 0.0 && hits.iter().all(|hit| hit.id != id) {
                    hits.push(Obstacle { id, fraction: 1.0, near }.hit(1.0));
                }
            }
        }
        Slide { position: self.position(), hits }
    }

    fn first_obstacle(&self, by: DVec2) -> Option<Obstacle> {
        let body = self.convex();
        let obstacles = self.solids(by).filter_map(|(id, solid)| {
            let fraction = body.approach(by, &solid, -self.slop)?;
            let near = body.moved(by * fraction).proximity(&solid);
            (near.normal.dot(by) > 1e-9 * by.length()).then_some(Obstacle { id, fraction, near })
        });
        // Met at the same moment, the floor underfoot counts before the corner of the next tile.
        let tie = 1e-6 / by.length();
        obstacles.reduce(|first, next| {
            let lead = first.fraction - next.fraction;
            if lead > tie || (lead >= -tie && next.near.width > first.near.width) { next } else { first }
        })
    }

    fn solids(&self, by: DVec2) -> impl Iterator<Item = (BoxId, Convex)> + use<'a> {
        let (store, own) = (&self.world.store, self.id);
        let owner = store.body(own.slot).traits().owner.as_ref();
        let here = Placed { at: self.position(), ..store.placed(own.slot) };
        let near = self.world.along(&here, self.slop as f32, by.narrow(), self.solid).into_iter();
        near.filter(move |&id| id != own && (owner.is_none() || owner != store.body(id.slot).traits().owner.as_ref()))
            .map(move |id| (id, store.placed(id.slot).convex()))
    }

    fn convex(&self) -> Convex {
        self.world.store.placed(self.id.slot).convex().moved(self.moved)
    }

    fn position(&self) -> Vec2 {
        // Rounding off what the slop leaves behind lets a body land exactly on a floor at 0 too.
        let exact = self.world.store.position(self.id.slot).wide() + self.moved;
        exact.narrow().map(|v| if v.abs() < 1e-9 { 0.0 } else { v })
    }
}

impl Obstacle {
    fn hit(&self, fraction: f64) -> CastHit {
        CastHit {
            id: self.id,
            fraction: fraction as f32,
            point: self.near.ends[1].narrow(),
            normal: (-self.near.normal).narrow(),
        }
    }
}
