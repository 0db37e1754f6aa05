//! A program of its own, since it counts the allocations of the whole process.

#![allow(clippy::unwrap_used)]

use std::alloc::System;

use hitscope::{BoxDef, CollisionManager, Vec2};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_steady_tick_allocates_nothing() {
    for (movers, still) in [(30, 0), (300, 0), (1_500, 0), (200, 2_000)] {
        let (mut random, mut manager) = (fastrand::Rng::with_seed(movers), CollisionManager::new());
        let (all, side) = (manager.layer("all").unwrap(), ((movers + still) as f32 * 512.0).sqrt());
        let mut point = |most: f32| Vec2::new(random.f32(), random.f32()) * most;
        let mut boxes = Vec::new();
        for _ in 0..movers + still {
            let (at, size) = (point(side), point(16.0) + Vec2::new(8.0, 8.0));
            let id = manager.create_box(BoxDef::rect(size.x, size.y).at(at.x, at.y).src(all).dst(all)).unwrap();
            boxes.push((id, at, point(4.0) - Vec2::new(2.0, 2.0)));
        }
        let mut play = |ticks| {
            for _ in 0..ticks {
                for (id, at, velocity) in &mut boxes[..movers as usize] {
                    let turned = |at: f32, speed: f32| if (0.0..side).contains(&(at + speed)) { speed } else { -speed };
                    *velocity = Vec2::new(turned(at.x, velocity.x), turned(at.y, velocity.y));
                    *at += *velocity;
                    manager.set_position(*id, *at).unwrap();
                }
                assert!(!manager.process_collide().is_empty());
            }
        };
        play(10);
        let region = Region::new(HEAP);
        play(150);
        let change = region.change();
        assert_eq!(change.allocations + change.reallocations, 0, "{movers} movers, {still} still");
    }
}
