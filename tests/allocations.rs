//! A program of its own, since it counts the allocations of the whole process.

#![allow(clippy::unwrap_used)]

use std::alloc::System;
use std::sync::Arc;

use hitscope::{
    Actor, ActorDef, BoxDef, Character, CharacterBox, Clip, CollisionManager, Frame, FrameBox, Placed, QueryFilter,
    Shape, SlideOptions, Vec2,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// One test, since the harness would allocate for another while this one counts.
#[test]
fn allocations_are_as_few_as_promised() {
    a_steady_tick_allocates_nothing();
    a_second_actor_costs_the_same_however_long_its_clips();
    steady_queries_allocate_nothing();
    steady_movement_allocates_nothing();
    a_replay_keeps_nothing_of_dead_copies();
}

/// The shots have children, named attacks and named targets, and both hit and are hit by something that remembers them.
fn a_replay_keeps_nothing_of_dead_copies() {
    let level = hitscope::Level::from_ron(
        r#"Level(version: 1, layers: ["a", "b"], boxes: [
            (name: "turret", at: (0, 0), shape: Circle(1), script: [(0, Every(1, Fan("shot", 2, 9)))]),
            (name: "shot", at: (0, 0), shape: Circle(1), src: ["b"], dst: ["a"], attack: "x", target: "y", repeat: Once, template: true, lifetime: 9, script: [(0, Velocity(2, 0))]),
            (name: "tail", at: (2, 0), shape: Circle(1), dst: ["a"], attack: "z", repeat: Once, parent: "shot", lifetime: 5),
            (name: "lava", at: (8, 0), shape: Circle(4), src: ["a"], dst: ["b"], repeat: Once),
        ])"#,
    );
    let mut replay = hitscope::Replay::new(&level.unwrap()).unwrap();
    let mut run = |ticks| (0..ticks).map(|_| replay.step().hits().count()).sum::<usize>();
    run(500);
    let region = Region::new(HEAP);
    assert!(run(3000) > 15_000);
    let change = region.change();
    let kept = change.bytes_allocated.saturating_sub(change.bytes_deallocated);
    assert!(kept < 20_000, "6,000 copies left {kept} bytes behind");
}

/// A body is put inside a floor of tiles, runs over their seams and up a ramp, and is pushed back by a piston.
fn steady_movement_allocates_nothing() {
    let mut manager = CollisionManager::new();
    let solid = manager.layer("solid").unwrap();
    for tile in 0..20_u8 {
        manager.create_box(BoxDef::rect(16.0, 16.0).at(f32::from(tile) * 16.0, 8.0).src(solid)).unwrap();
    }
    manager.create_box(BoxDef::new(Shape::polygon([(40.0, 0.0), (200.0, -60.0), (200.0, 0.0)])).src(solid)).unwrap();
    let piston = manager.create_box(BoxDef::rect(8.0, 200.0).src(solid)).unwrap();
    let body = manager.create_box(BoxDef::rect(10.0, 20.0)).unwrap();
    let mut lap = || {
        manager.teleport(body, (8.0, -7.0)).unwrap();
        manager.teleport(piston, (140.0, 0.0)).unwrap();
        let mut was_pushed = false;
        for tick in 0..50_u8 {
            manager.set_position(piston, (140.0 - f32::from(tick), 0.0)).unwrap();
            let moved = manager.move_and_slide_with(body, (3.0, 1.0), SlideOptions::new(solid)).unwrap();
            was_pushed |= moved.carried.x < 0.0;
            manager.process_collide();
        }
        assert!(was_pushed);
    };
    for _ in 0..3 {
        lap();
    }
    let region = Region::new(HEAP);
    lap();
    let change = region.change();
    assert_eq!(change.allocations + change.reallocations, 0);
}

/// Among tiles, so that normals are sought at corners and seams, and between moves, so that the index for queries is built.
fn steady_queries_allocate_nothing() {
    let mut manager = CollisionManager::new();
    let solid = manager.layer("solid").unwrap();
    for tile in 0..200_u8 {
        let def = BoxDef::rect(16.0, 16.0).at(f32::from(tile % 50) * 16.0, f32::from(tile / 50) * 16.0 + 8.0);
        manager.create_box(def.src(solid)).unwrap();
    }
    let movers: Vec<_> =
        (0..150).map(|_| manager.create_box(BoxDef::circle(3.0).src(solid).owner("swarm")).unwrap()).collect();
    let filter = QueryFilter::new(solid).ignore_box(movers[0]).ignore_owner("hero").ignore_leaving(true);
    let shapes = [Shape::Rect(0.0, 0.0), Shape::Circle(4.0), Shape::polygon([(0.0, 0.0), (4.0, -9.0), (-4.0, -9.0)])];
    let mut found = Vec::new();
    let mut hits = Vec::new();
    let mut play = || {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = || Vec2::new(f32::from(random.u8(..100)), f32::from(random.i8(-6..6))) * 8.0;
        let mut count = 0;
        for _ in 0..6 {
            for &id in &movers {
                manager.set_position(id, point()).unwrap();
                let shape = Placed::new(shapes[count % shapes.len()].clone(), point());
                manager.query_all(&shape, filter, &mut found).unwrap();
                manager.cast_all(&shape, shape.at + Vec2::new(32.0, 32.0), filter, &mut hits).unwrap();
                let first = manager.cast_first(&shape, point(), filter).unwrap();
                count += found.len() + hits.len() + usize::from(first.is_some());
            }
            manager.process_collide();
        }
        count
    };
    play();
    play();
    let region = Region::new(HEAP);
    let count = play();
    let change = region.change();
    assert!(count > 3_000, "{count} answers prove little");
    assert_eq!(change.allocations + change.reallocations, 0);
}

fn a_second_actor_costs_the_same_however_long_its_clips() {
    let [short, long] = [1, 500].map(|frames| {
        let mut frame = Frame::new(1);
        frame
            .boxes
            .push(FrameBox::new(0, Placed::new(Shape::polygon([(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)]), Vec2::ZERO)));
        let mut character = Character::new(vec![Clip::new("idle", vec![frame; frames])]);
        character.boxes.push(CharacterBox::new(BoxDef::circle(1.0).named("body")));
        let character = Arc::new(character);
        let mut manager = CollisionManager::new();
        let mut def = ActorDef::named("giant");
        def.scale = 2.0;
        let _first = Actor::spawn(&mut manager, &character, &def).unwrap();
        let region = Region::new(HEAP);
        Actor::spawn(&mut manager, &character, &def).unwrap();
        region.change().allocations
    });
    assert_eq!(short, long);
}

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
