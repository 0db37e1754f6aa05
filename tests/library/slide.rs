//! A body among solids.

use fastrand::Rng;
use hitscope::{BoxDef, BoxId, CollisionManager, Layers, Vec2};

pub const SOLID: Layers = Layers::from_bits(1);

fn bodies() -> [BoxDef; 3] {
    [BoxDef::rect(16.0, 16.0), BoxDef::circle(8.0), BoxDef::capsule(6.0, 5.0).angle(90.0)]
}

pub fn among(solids: impl IntoIterator<Item = BoxDef>, body: BoxDef) -> (CollisionManager, BoxId) {
    let mut manager = CollisionManager::new();
    for solid in solids {
        manager.create_box(solid.src(SOLID)).unwrap();
    }
    let body = manager.create_box(body.src(SOLID).dst(SOLID)).unwrap();
    (manager, body)
}

#[test]
fn a_body_pressed_on_a_floor_crosses_every_seam_at_full_speed() {
    for origin in [0.0, 1000.5, -100_000.0] {
        for by in [(1.0, 1.0), (0.5, 9.0), (4.0, 0.0), (2.0, 0.001), (-8.0, 0.25), (16.0, 16.0)] {
            for body in bodies() {
                let tiles =
                    (-50..50).rev().map(|n| BoxDef::rect(16.0, 16.0).at(origin + 16.0 * n as f32, origin + 8.0));
                let (mut manager, body) = among(tiles, body.at(origin, origin - 8.0));
                for step in 1..=40 {
                    let slide = manager.move_and_slide(body, by, SOLID).unwrap();
                    let expected = Vec2::new(origin + by.0 * step as f32, origin - 8.0);
                    assert!(
                        (slide.position - expected).length() < 0.01,
                        "{:?} by {by:?}: {slide:?}",
                        manager.def(body)
                    );
                    assert!(slide.hits.iter().all(|hit| hit.normal.y < -0.99), "{slide:?}");
                }
            }
        }
    }
}

#[test]
fn a_body_stops_in_a_corner_exactly() {
    let walls = [BoxDef::rect(200.0, 2.0).at(0.0, 21.0), BoxDef::rect(2.0, 200.0).at(51.0, 0.0)];
    let (mut manager, body) = among(walls, BoxDef::rect(10.0, 10.0));
    let slide = manager.move_and_slide(body, (9000.0, 9000.0), SOLID).unwrap();
    assert_eq!((slide.position, manager.position(body)), (Vec2::new(45.0, 15.0), Ok(slide.position)));
    assert_eq!(
        slide.hits.iter().map(|hit| hit.normal).collect::<Vec<_>>(),
        [Vec2::new(0.0, -1.0), Vec2::new(-1.0, 0.0)]
    );
}

#[test]
fn a_body_climbs_a_slope_and_fits_a_corridor_of_its_own_height() {
    let (mut manager, body) = among([BoxDef::capsule(400.0, 0.0).at(20.0, 0.0).angle(-45.0)], BoxDef::rect(10.0, 10.0));
    let climbed = manager.move_and_slide(body, (30.0, 0.0), SOLID).unwrap().position;
    assert!((climbed - Vec2::new(20.0, -10.0)).length() < 0.01, "{climbed:?}");

    let corridor = [-10.0, 10.0].map(|y| BoxDef::rect(50.0, 10.0).at(40.0, y));
    let (mut manager, body) = among(corridor, BoxDef::rect(10.0, 10.0));
    assert_eq!(manager.move_and_slide(body, (100.0, 0.0), SOLID).unwrap().position, Vec2::new(100.0, 0.0));
}

#[test]
fn a_body_that_starts_inside_can_leave_and_cannot_go_deeper() {
    let (mut manager, body) = among([BoxDef::rect(100.0, 100.0).at(0.0, 52.0)], BoxDef::rect(10.0, 10.0));
    assert!(manager.move_and_slide(body, (0.0, 20.0), SOLID).unwrap().position.y <= 0.0);
    assert!(manager.move_and_slide(body, (0.0, -20.0), SOLID).unwrap().position.y <= -20.0);
}

#[test]
fn no_move_leaves_a_room_with_thin_walls_or_ends_in_its_furniture() {
    let mut rng = Rng::with_seed(9);
    for body in bodies() {
        let walls = [(0.0, 100.0, 0.0), (0.0, -100.0, 0.0), (100.0, 0.0, 90.0), (-100.0, 0.0, 90.0)];
        let walls = walls.map(|(x, y, angle)| BoxDef::rect(200.0, 0.0).at(x, y).angle(angle));
        let furniture = [BoxDef::circle(25.0).at(70.0, 70.0), BoxDef::rect(90.0, 10.0).at(-60.0, -70.0).angle(20.0)];
        let (mut manager, body) = among(walls.into_iter().chain(furniture), body);
        for _ in 0..400 {
            let speed = [3.0, 60.0, 5000.0][rng.usize(..3)];
            let at = manager
                .move_and_slide(body, Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * speed, SOLID)
                .unwrap()
                .position;
            assert!(at.x.abs() < 100.0 && at.y.abs() < 100.0, "it escaped to {at:?}");
            for hit in manager.process_collide().hits() {
                assert!(manager.contact(body, hit.to()).unwrap().unwrap().depth < 0.02, "it sank in at {at:?}");
            }
        }
    }
}

/// The index offers a solid all along its way since the last pass. These bodies start inside another.
#[test]
fn a_slide_does_not_depend_on_where_the_solids_have_been() {
    let scenes = [
        ([[48.0, 38.0, 12.0, 22.0, 45.0], [29.0, 28.0, 14.0, 20.0, 0.0], [49.0, 40.0, 22.0, 18.0, 0.0]], (-6.0, 8.0)),
        ([[33.0, 27.0, 8.0, 20.0, 45.0], [15.0, 42.0, 12.0, 8.0, 45.0], [17.0, 46.0, 2.0, 20.0, 45.0]], (3.0, 8.0)),
    ];
    for (solids, by) in scenes {
        for have_moved in [false, true] {
            let mut manager = CollisionManager::new();
            let solid = manager.layer("solid").unwrap();
            let body = manager.create_box(BoxDef::rect(10.0, 14.0).at(30.0, 30.0)).unwrap();
            let ids = solids.map(|[x, y, width, height, angle]| {
                let def = BoxDef::rect(width, height).angle(angle).src(solid);
                manager.create_box(if have_moved { def.at(30.0, 30.0) } else { def.at(x, y) }).unwrap()
            });
            manager.process_collide();
            manager.set_positions(&ids, &solids.map(|[x, y, ..]| [x, y])).unwrap();
            assert_eq!(manager.move_and_slide(body, by, solid).unwrap().position, Vec2::new(30.0, 38.0));
        }
    }
}
