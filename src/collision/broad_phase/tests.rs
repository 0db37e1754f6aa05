//! The broad phase keeps its invariants while boxes come, move, sleep, change and go.

use std::sync::Arc;

use fastrand::Rng;

use super::Tier;
use crate::collision::{BoxDef, BoxId, CollisionManager, Layers, Repeat};
use crate::geometry::{Shape, Vec2};

fn any_point(rng: &mut Rng, size: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * size
}

fn any_def(rng: &mut Rng) -> BoxDef {
    let shapes = [Shape::Rect(12.0, 8.0), Shape::Rect(90.0, 4.0), Shape::Circle(5.0)];
    let mut def = BoxDef::new(rng.choice(shapes).unwrap());
    def.at = any_point(rng, 200.0);
    def.src = Layers::from_bits(rng.u64(0..8));
    def.dst = Layers::from_bits(rng.u64(0..8));
    def.enabled = rng.u8(0..10) > 0;
    def.swept = rng.u8(0..200) == 0;
    def.repeat = (rng.u8(0..10) == 0).then_some(Repeat::Once);
    def
}

fn validate(manager: &CollisionManager) {
    let world = &manager.world;
    world.broad_phase.validate(&world.store, world.touching);
}

#[test]
fn it_is_valid_after_every_pass() {
    let mut passes_with_every_tier = 0;
    let mut compactions = 0;
    for seed in 0..3 {
        let rng = &mut Rng::with_seed(seed);
        let mut manager = CollisionManager::new();
        manager.set_touching_hits(seed != 1);
        let mut boxes: Vec<(BoxId, Vec2)> = Vec::new();
        for _ in 0..150 {
            while boxes.len() < 80 {
                let velocity = if rng.bool() { Vec2::ZERO } else { any_point(rng, 4.0) };
                boxes.push((manager.create_box(any_def(rng)).unwrap(), velocity));
            }
            for &(id, velocity) in &boxes {
                manager.set_position(id, manager.position(id).unwrap() + velocity).unwrap();
            }
            manager.set_def(boxes[rng.usize(0..80)].0, any_def(rng)).unwrap();
            manager.destroy_box(boxes.swap_remove(rng.usize(0..80)).0).unwrap();

            let ranks_before = manager.world.broad_phase.ids.len();
            manager.process_collide();
            validate(&manager);
            let tiers = &manager.world.broad_phase.tiers;
            let has_every_tier = [Tier::Static, Tier::Cached, Tier::Uncached].iter().all(|tier| tiers.contains(tier));
            passes_with_every_tier += usize::from(has_every_tier);
            compactions += usize::from(tiers.len() < ranks_before);
        }
    }
    assert!(passes_with_every_tier > 100, "{passes_with_every_tier} passes prove little");
    assert!(compactions > 0);
}

#[test]
#[should_panic = "is not cached"]
fn validation_notices_a_lost_pair() {
    let mut manager = CollisionManager::new();
    for _ in 0..2 {
        manager.create_box(BoxDef::rect(4.0, 4.0).src(Layers::ALL).dst(Layers::ALL)).unwrap();
    }
    manager.process_collide();
    Arc::make_mut(&mut manager.world.broad_phase).cached_pairs.pop();
    validate(&manager);
}
