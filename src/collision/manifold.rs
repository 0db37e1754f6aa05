//! The point, normal and depth of a contact.

use super::broad_phase::AabbCast;
use super::contact::TestedPair;
use super::world::World;
use super::{BoxId, CollisionManager, Error, TestedBox};
use crate::geometry::{Bounds, Convex, DVec2, Terrain, Vec2, cast_slop};

/// Where two boxes meet: for a swept pair at their first touch, and otherwise as they lie on the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The middle of the touch or overlap: the place for a spark.
    pub point: Vec2,
    /// The unit direction from the attacker into the receiver. Where either is a tile in a wall, it is at right angles to
    /// the wall, and never leads through a seam.
    pub normal: Vec2,
    /// Moving the receiver this far along `normal`, or the attacker against it, leaves them touching.
    pub depth: f32,
}

impl<G> CollisionManager<G> {
    /// The point, normal and depth of the contact of `from` with `to` on the last pass, if there was one.
    pub fn contact(&self, from: BoxId, to: BoxId) -> Result<Option<Contact>, Error> {
        let pair = self.world.tested_pair(from, to)?;
        let in_contact = self.events().find(from, to).is_some_and(|event| event.is_contact());
        Ok(self.world.meeting(pair).filter(|_| in_contact).map(|fraction| self.world.contact(pair, fraction)))
    }
}

impl World {
    /// For a contact that began at `fraction`.
    fn contact(&self, pair: TestedPair, fraction: f64) -> Contact {
        let overlapped_all_along = fraction == 0.0 && pair.from.placed().distance(&pair.to.placed()) <= 0.0;
        let moment = if overlapped_all_along { 1.0 } else { fraction };
        let near = pair.proximity(moment);
        let was_swept_to = pair.is_swept() && fraction > 0.0;
        let mut normal = -self.wall_normal(pair, moment, -near.normal, was_swept_to);
        if normal == near.normal {
            normal = self.wall_normal(pair.reversed(), moment, near.normal, was_swept_to);
        }
        let depth = if fraction > 0.0 && fraction < 1.0 {
            0.0
        } else if normal == near.normal {
            0.0 - near.distance
        } else {
            pair.from.convex_at(moment).depth_along(normal, &pair.to.convex_at(moment))
        };
        Contact { point: near.middle.narrow(), normal: normal.narrow(), depth: depth.max(0.0) as f32 }
    }

    /// The direction out of the wall that `pair.to` is a tile of, or `normal` if it stands alone.
    fn wall_normal(&self, pair: TestedPair, moment: f64, normal: DVec2, was_swept_to: bool) -> DVec2 {
        let TestedPair { from: body, to: tile, .. } = pair;
        let relative = body.travel() - tile.travel();
        let slop = cast_slop(body.end().wide(), relative);
        let solids_at = |point, visit: &mut dyn FnMut(&Convex)| self.visit_tiles_like(tile, body, point, slop, visit);
        let terrain = Terrain { solids_at, slop };
        // The wall is taken where its move ends, since that is where the broad phase has it.
        let convex = body.convex_at(moment).moved(tile.travel() * (1.0 - moment));
        let travel = if was_swept_to { relative } else { DVec2::ZERO };
        terrain.outer_normal(&convex, &tile.placed().convex(), normal, travel)
    }

    /// Visits the boxes near a point that moved as `tile` did, and that `body` can hit or be hit by as it can with `tile`.
    fn visit_tiles_like(
        &self,
        tile: TestedBox,
        body: TestedBox,
        point: DVec2,
        slop: f64,
        visit: &mut dyn FnMut(&Convex),
    ) {
        let own = body.body.masks;
        let directions = |other: TestedBox| (own.hits(other.body.masks), other.body.masks.hits(own));
        let is_alike = |&other: &TestedBox| {
            let is_tested_with_body =
                other.id != body.id && other.body.in_play() && !other.body.has_owner_of(body.body);
            let moved_alike = (other.travel() - tile.travel()).length() <= slop;
            is_tested_with_body && directions(other) == directions(tile) && moved_alike
        };
        let aabb = Bounds::between(point.narrow(), point.narrow()).grown(slop as f32);
        self.broad_phase.query_tested(&self.store, AabbCast { aabb, by: Vec2::ZERO, masks: own }, &mut |slot| {
            if let Some(other) = self.store.tested(slot).filter(is_alike) {
                visit(&other.placed().convex());
            }
        });
    }
}
