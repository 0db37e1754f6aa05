//! Finding the pairs that passed or swung through each other between two ticks.
//!
//! Each box that turned, or moved further than it is thick, looks along its way: for static boxes in the broad phase, and for moving
//! ones in a [`Bvh`], which is built only if some box needs it. Each pair that turns up is then swept.

use super::broad_phase::AabbCast;
use super::bvh::{Bvh, BvhVolume};
use super::contact::TestedPair;
use super::world::World;
use super::{BoxId, CollisionManager, TestedBox};
use crate::geometry::{DVec2, Vec2};

impl<G> CollisionManager<G> {
    /// The pairs that the last pass would have found with `swing`, or if they are fast with `swept`, in event order. It must
    /// follow the pass at once.
    pub(crate) fn tunnels(&self) -> Vec<(BoxId, BoxId)> {
        let mut missed = Vec::new();
        self.world.crossings(|pair| {
            for pair in [pair, pair.reversed()] {
                if self.world.is_tunnel(pair) {
                    missed.push((pair.from.id, pair.to.id));
                }
            }
        });
        missed.sort_unstable();
        missed.dedup();
        missed
    }
}

impl World {
    fn is_tunnel(&self, pair: TestedPair) -> bool {
        let has_turned = pair.from.if_it_swung().or(pair.to.if_it_swung()).is_some();
        let is_candidate = pair.layers_match() && !pair.same_owner() && (has_turned || is_fast(pair));
        let passed = || is_fast(pair) && pair.passed_through().is_some();
        let swung = || pair.swung_through(self.were_in_contact(pair)).is_some();
        is_candidate && self.meeting(pair).is_none() && (passed() || swung())
    }

    /// Visits, maybe more than once and either way round, every fast or turning pair in play that may have met on its way.
    fn crossings(&self, mut visit: impl FnMut(TestedPair)) {
        let in_play = |slot| self.store.tested(slot).filter(|tested| tested.body.in_play());
        let mut offer = |mover: TestedBox, other: u32| {
            if let Some(other) = in_play(other) {
                visit(TestedPair { from: mover, to: other, touching: self.last.touching });
            }
        };
        let moving = || self.store.awake_slots().filter_map(in_play);
        let mut volumes: Vec<_> = moving().map(BvhVolume::of).collect();
        let Some(all) = volumes.iter().copied().reduce(BvhVolume::union) else { return };
        let mut bvh = None;
        for mover in moving().filter(|tested| tested.travel() != DVec2::ZERO || tested.if_it_swung().is_some()) {
            let thickness = thickness(mover);
            let swinging = mover.if_it_swung();
            if swinging.is_some() || mover.travel().length() > thickness.into() {
                let aabb = mover.path().union(swinging.unwrap_or(mover).path());
                let cast = AabbCast { aabb, by: Vec2::ZERO, masks: mover.body.masks };
                self.broad_phase.query_static(cast, &mut |other| offer(mover, other));
            }
            // The faster box of a pair is the one to find it, so a box need only look for what is fast for itself.
            let own = BvhVolume::of(mover);
            let may_cross = |others: &BvhVolume| {
                let may_interact = (own.may_hit(others) || others.may_hit(&own)) && !own.has_owner_of(others);
                let is_quick = swinging.is_some() || own.top_speed_against(others) > thickness;
                may_interact && is_quick && own.may_meet(others)
            };
            if may_cross(&all)
                && let Some(bvh) = bvh.get_or_insert_with(|| Bvh::new(&mut volumes))
            {
                bvh.search(&may_cross, &mut |other| offer(mover, other.slot));
            }
        }
    }
}

/// Slow boxes clip each other's corners all the time, and nobody misses those hits. A tunnel takes a move that is longer
/// than the faster box is thick.
fn is_fast(TestedPair { from, to, .. }: TestedPair) -> bool {
    let faster = if to.travel().length() > from.travel().length() { to } else { from };
    (from.travel() - to.travel()).length() > thickness(faster).into()
}

fn thickness(tested: TestedBox) -> f32 {
    let size = tested.form.shape.size();
    size.x.min(size.y)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::collision::{BoxDef, Layers};
    use crate::geometry::Shape;

    /// Flocks that rest, fly and rest again, so that boxes fall asleep and wake.
    #[test]
    fn the_tunnels_are_those_of_asking_every_pair() {
        let mut tunnels = 0;
        for seed in 0..6 {
            let mut rng = Rng::with_seed(seed);
            let mut point = |most: f32| Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * most;
            let velocities = [Vec2::ZERO, point(80.0), point(80.0), point(6.0)];
            let mut manager = CollisionManager::new();
            let mut boxes = Vec::new();
            for number in 0..40 {
                let shape = [Shape::Rect(2.0, 9.0), Shape::Circle(2.0), Shape::Capsule(20.0, 0.5)][number % 3].clone();
                let mut def = BoxDef::new(shape).src(Layers::from_bits(1)).dst(Layers::from_bits(number as u64 % 5));
                def.at = point(90.0);
                def.owner = (number % 7 < 3).then(|| "red".into());
                boxes.push((manager.create_box(def).unwrap(), velocities[number % 4]));
            }
            for direction in [0, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1_i8] {
                for &(id, velocity) in &boxes {
                    manager.set_position(id, manager.position(id).unwrap() + velocity * direction.into()).unwrap();
                    if seed % 2 == 1 && id.ordinal() % 5 == 2 && direction != 0 {
                        manager.set_angle(id, manager.angle(id).unwrap() + 110.0).unwrap();
                    }
                }
                manager.process_collide();
                manager.world.broad_phase.validate(&manager.world.store, manager.world.touching);
                let mut expected = Vec::new();
                for &(from, _) in &boxes {
                    let pairs = boxes.iter().filter_map(|&(to, _)| manager.world.tested_pair(from, to).ok());
                    expected.extend(pairs.filter(|&pair| manager.world.is_tunnel(pair)).map(|pair| (from, pair.to.id)));
                }
                assert_eq!(manager.tunnels(), expected, "seed {seed}");
                tunnels += expected.len();
            }
        }
        assert!(tunnels > 100, "{tunnels} tunnels prove little");
    }
}
