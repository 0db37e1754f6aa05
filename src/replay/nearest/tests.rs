//! The search against a tracker of every pair.

use fastrand::Rng;

use super::*;
use crate::collision::{BoxDef, Layers, Repeat};
use crate::geometry::{Shape, Vec2};

const SIDE: usize = 30;
const TICKS: usize = 8;

/// Whole numbers, so that many pairs tie.
fn point(rng: &mut Rng, most: i32) -> Vec2 {
    Vec2::new(rng.i32(-most..=most) as f32, rng.i32(-most..=most) as f32)
}

/// The manager after each pass of a run in which two groups drift, halt and turn back, and boxes are switched, turned and destroyed.
fn run(seed: u64) -> (Vec<CollisionManager>, Vec<BoxId>) {
    let mut rng = Rng::with_seed(seed);
    let mut manager = CollisionManager::new();
    manager.keep_destroyed();
    manager.set_touching_hits(rng.bool());
    let shapes = [Shape::Rect(2.0, 3.0), Shape::Circle(1.0), Shape::Capsule(3.0, 1.0)];
    let kinds = rng.usize(1..=3);
    let spread = [0, 15, 200][rng.usize(..3)];
    let layers = [1..2, 0..3, 2..3][rng.usize(..3)].clone();
    let mut boxes = Vec::new();
    for owner in ["red", if rng.u8(..6) == 0 { "red" } else { "blue" }] {
        let centre = point(&mut rng, 40);
        let velocity = point(&mut rng, 9) * f32::from(rng.bool());
        for _ in 0..SIDE {
            let mut def = BoxDef::new(shapes[rng.usize(..kinds)].clone()).owner(owner).repeat(Repeat::Once);
            def.at = centre + point(&mut rng, spread);
            def.src = Layers::from_bits(rng.u64(layers.clone()));
            def.dst = Layers::from_bits(1);
            def.swept = rng.u8(..10) == 0;
            boxes.push((manager.create_box(def).unwrap(), velocity));
        }
    }
    let switches = [0, 3, 30][rng.usize(..3)];
    let mut passes = Vec::new();
    // Tick 0 stands for a whole side that starts disabled, and a later one for the end of its attack.
    let switch_of_side = rng.usize(..2 * TICKS);
    for tick in 0..TICKS {
        let pace = [1.0, 1.0, 0.0, -1.0][rng.usize(..4)];
        for &(id, _) in boxes[..SIDE].iter().filter(|_| switch_of_side < TICKS) {
            let _ = manager.set_enabled(id, (tick <= switch_of_side) != (switch_of_side == 0));
        }
        for &(id, velocity) in &boxes {
            let Ok(at) = manager.position(id) else { continue };
            manager.set_position(id, at + velocity * pace).unwrap();
            match rng.u8(..100) {
                roll if roll >= switches => {}
                0 => manager.destroy_box(id).unwrap(),
                1 | 2 => manager.set_angle(id, rng.i32(0..4) as f32 * 45.0).unwrap(),
                _ => manager.set_enabled(id, rng.bool()).unwrap(),
            }
        }
        manager.process_collide();
        passes.push(manager.clone());
    }
    (passes, boxes.into_iter().map(|(id, _)| id).collect())
}

/// Holds the search's best pair after every tick to that of watching all pairs. Gives the last, and how many runs it took.
fn search(passes: &[CollisionManager], attackers: &[BoxId], receivers: &[BoxId]) -> (Approach, u32) {
    let mut all = ApproachTracker::new(attackers.iter().flat_map(|&from| receivers.iter().map(move |&to| (from, to))));
    let mut expected = Vec::new();
    for manager in passes {
        all.observe(manager);
        expected.push(all.best());
    }
    let mut search = NearestPair::between(attackers.into(), receivers.into());
    let mut runs = 0;
    loop {
        runs += 1;
        let mut found = Vec::new();
        for manager in passes {
            search.observe(manager);
            found.push(search.best());
        }
        if matches!(search.retry(), Ok(false)) {
            assert_eq!(found, expected);
            return (all.best().unwrap(), runs);
        }
    }
}

#[test]
fn the_best_pair_after_every_tick_is_that_of_watching_them_all() {
    let mut outcomes = BTreeSet::new();
    for seed in 0..50 {
        let (passes, ids) = run(seed);
        let (best, runs) = search(&passes[seed as usize % 3..], &ids[..SIDE], &ids[SIDE - seed as usize % 2..]);
        assert!(runs > 1, "so few pairs are all watched, which proves nothing");
        outcomes.insert(best.outcome);
    }
    assert!(outcomes.contains(&Outcome::Hit) && outcomes.contains(&Outcome::Miss));
}

/// Every pair's miss while enabled is overtaken by a nearer one while disabled.
#[test]
fn an_army_that_closes_in_takes_two_runs_unless_it_has_halted_on_the_way() {
    for (steps, is_plain) in [([0.0, 5.0, 10.0, 15.0], true), ([0.0, 0.0, 10.0, 15.0], false)] {
        let mut manager = CollisionManager::new();
        let def = BoxDef::circle(1.0).src(Layers::ALL).dst(Layers::ALL);
        let [red, blue] = [0.0, 500.0].map(|x| {
            Vec::from_iter((0..SIDE).map(|row| manager.create_box(def.clone().at(x, 4.0 * row as f32)).unwrap()))
        });
        let mut passes = Vec::new();
        for x in steps {
            for &id in &red {
                manager.set_position(id, (x, manager.position(id).unwrap().y)).unwrap();
                manager.set_enabled(id, x < 10.0).unwrap();
            }
            manager.process_collide();
            passes.push(manager.clone());
        }
        let (best, runs) = search(&passes, &red, &blue);
        assert_eq!((best.tick, runs == 2), (Tick(3), is_plain), "{runs} runs");
    }
}
