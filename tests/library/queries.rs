//! Queries through the index, against asking each box alone.

use hitscope::{BoxDef, BoxId, CollisionManager, Layers, Placed, QueryFilter, Shape, Vec2};

use crate::random::{Dice, scene, stir};

/// Each box in a manager of its own, where no broad phase can lose it.
fn alone(manager: &CollisionManager) -> Vec<(BoxId, CollisionManager)> {
    let single = |id| {
        let mut single = CollisionManager::new();
        single.set_touching_hits(manager.touching_hits());
        single.create_box(manager.def(id).unwrap()).unwrap();
        (id, single)
    };
    manager.boxes().into_iter().map(single).collect()
}

#[test]
fn queries_see_the_boxes_as_they_are_now() {
    let (mut met, mut stopped) = (0, 0);
    for seed in 0..4 {
        let mut dice = Dice::new(seed, 200, true);
        let mut manager = scene(&mut dice, 200);
        for round in 0..12 {
            if round % 2 == 1 {
                manager.process_collide();
            }
            stir(&mut dice, &mut manager);
            let singles = alone(&manager);
            for _ in 0..5 {
                let (shape, layers) = (Placed::new(dice.shape(), dice.point()).angle(dice.angle()), dice.layers());
                let meeting = singles.iter().filter(|(_, one)| !one.query_shape(&shape, layers).unwrap().is_empty());
                let meeting: Vec<_> = meeting.map(|&(id, _)| id).collect();
                assert_eq!(manager.query_shape(&shape, layers).unwrap(), meeting, "seed {seed}");

                let to = shape.at + dice.offset(300);
                let casts = singles
                    .iter()
                    .filter_map(|(id, one)| Some((one.cast_shape(&shape, to, layers).unwrap()?.fraction, *id)));
                let first = casts.min_by(|a, b| a.partial_cmp(b).unwrap());
                assert_eq!(manager.cast_shape(&shape, to, layers).unwrap().map(|hit| (hit.fraction, hit.id)), first);
                met += meeting.len();
                stopped += usize::from(first.is_some_and(|(fraction, _)| fraction > 0.0));
            }
        }
    }
    assert!(met > 100 && stopped > 20, "{met} meetings and {stopped} stopped casts prove little");
}

#[test]
fn filtered_queries_find_what_a_loop_does() {
    let mut found = Vec::new();
    let mut hits = Vec::new();
    let mut listed = 0;
    let mut ignored = 0;
    let mut left = 0;
    for seed in 0..6 {
        let mut dice = Dice::new(seed, 200, true);
        let mut manager = scene(&mut dice, 200);
        for round in 0..10 {
            if round % 2 == 1 {
                manager.process_collide();
            }
            stir(&mut dice, &mut manager);
            let singles = alone(&manager);
            for _ in 0..5 {
                let shape = Placed::new(dice.shape(), dice.point()).angle(dice.angle());
                let to = shape.at + dice.offset(300);
                let layers = dice.layers();
                let mut filter = QueryFilter::new(layers).ignore_leaving(dice.rng.bool());
                filter.ignore_box = manager.cast_shape(&shape, to, layers).unwrap().map(|hit| hit.id);
                filter.ignore_owner = dice.rng.choice([None, Some("a"), Some("b")]).unwrap();
                let is_seen = |id| {
                    let is_owned = filter.ignore_owner.is_some() && manager.owner(id) == Ok(filter.ignore_owner);
                    Some(id) != filter.ignore_box && !is_owned
                };

                let mut meeting = Vec::new();
                let mut in_the_way = Vec::new();
                for (id, one) in &singles {
                    if is_seen(*id) && !one.query_shape(&shape, layers).unwrap().is_empty() {
                        meeting.push(*id);
                    }
                    let Some(hit) = one.cast_shape(&shape, to, layers).unwrap() else { continue };
                    let only_leaving = QueryFilter::new(layers).ignore_leaving(filter.ignore_leaving);
                    if !is_seen(*id) {
                        ignored += 1;
                    } else if one.cast_first(&shape, to, only_leaving).unwrap().is_none() {
                        left += 1;
                    } else {
                        in_the_way.push((hit.fraction, *id, hit.point));
                    }
                }
                in_the_way.sort_by(|a, b| a.0.total_cmp(&b.0));

                manager.query_all(&shape, filter, &mut found).unwrap();
                assert_eq!(found, meeting, "seed {seed}");
                manager.cast_all(&shape, to, filter, &mut hits).unwrap();
                let all: Vec<_> = hits.iter().map(|hit| (hit.fraction, hit.id, hit.point)).collect();
                assert_eq!(all, in_the_way, "seed {seed}");
                assert_eq!(manager.cast_first(&shape, to, filter).unwrap().as_ref(), hits.first());
                listed += hits.len();
            }
        }
    }
    assert!(listed > 500 && ignored > 200 && left > 20, "{listed} hits, {ignored} ignored, {left} left prove little");
}

#[test]
fn a_refused_query_leaves_the_list_alone() {
    let mut manager = CollisionManager::new();
    manager.create_box(BoxDef::circle(5.0).src(Layers::ALL)).unwrap();
    let filter = QueryFilter::new(Layers::ALL);
    let mut hits = Vec::new();
    manager.cast_all(&Placed::point((9.0, 0.0)), (0.0, 0.0), filter, &mut hits).unwrap();
    assert!(manager.cast_all(&Placed::point((9.0, 0.0)), (f32::NAN, 0.0), filter, &mut hits).is_err());
    assert_eq!(hits.len(), 1);
}

#[test]
fn a_point_finds_enabled_boxes_on_its_layers() {
    let mut manager = CollisionManager::new();
    let [red, blue] = ["red", "blue"].map(|name| manager.layer(name).unwrap());
    let defs =
        [BoxDef::circle(5.0).src(red), BoxDef::circle(5.0).src(blue), BoxDef::circle(5.0).src(red).enabled(false)];
    let ids = defs.map(|def| manager.create_box(def).unwrap());
    assert_eq!(manager.query_point((3.0, 4.0), red).unwrap(), ids[..1]);
    assert_eq!(manager.query_point((3.0, 4.0), Layers::ALL).unwrap(), ids[..2]);
    assert_eq!(manager.query_point((4.0, 4.0), Layers::ALL).unwrap(), []);
    assert!(manager.query_point((f32::NAN, 0.0), red).is_err());
}

#[test]
fn a_cast_gives_the_point_and_normal_on_the_box() {
    let mut manager = CollisionManager::new();
    manager.create_box(BoxDef::circle(5.0).at(20.0, 0.0).src(Layers::ALL)).unwrap();
    let ray = manager.cast_ray((0.0, -3.0), (32.0, -3.0), Layers::ALL).unwrap().unwrap();
    assert_eq!(ray.fraction, 0.5);
    assert!(
        (ray.point - Vec2::new(16.0, -3.0)).length() < 1e-3 && (ray.normal - Vec2::new(-0.8, -0.6)).length() < 1e-3
    );

    let ball = manager
        .cast_shape(&Placed::new(Shape::Circle(5.0), (20.0, 50.0)), (20.0, -50.0), Layers::ALL)
        .unwrap()
        .unwrap();
    assert_eq!((ball.fraction, ball.normal), (0.4, Vec2::new(0.0, 1.0)));
}

#[test]
fn boxes_that_a_change_of_touching_has_woken_are_still_found() {
    let mut manager = CollisionManager::new();
    let tile = manager.create_box(BoxDef::rect(16.0, 16.0).src(Layers::ALL)).unwrap();
    for _ in 0..12 {
        manager.process_collide();
    }
    assert_eq!(manager.query_point((1.0, 1.0), Layers::ALL).unwrap(), [tile]);
    manager.set_touching_hits(false);
    assert_eq!(manager.query_point((1.0, 1.0), Layers::ALL).unwrap(), [tile]);
}
