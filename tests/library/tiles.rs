//! Walls and floors of tiles behave as one solid would, whichever way they face and in whatever order they were created.

use fastrand::Rng;
use hitscope::{Actor, ActorDef, BoxDef, BoxId, Character, CollisionManager, Placed, Shape, Vec2};

use crate::slide::{SOLID, among};

const UP: Vec2 = Vec2::new(0.0, -1.0);

/// A scene is laid out as if it had a floor whose top is at y = 0, and then turned by this many quarters.
#[derive(Clone, Copy, Debug)]
struct Quarters(u8);

impl Quarters {
    fn point(self, point: impl Into<Vec2>) -> Vec2 {
        (0..self.0).fold(point.into(), |point, _| Vec2::new(-point.y, point.x))
    }

    fn def(self, def: BoxDef) -> BoxDef {
        let at = self.point(def.at);
        let angle = def.angle + 90.0 * f32::from(self.0);
        def.at(at.x, at.y).angle(angle)
    }
}

/// The 16 px tiles in these columns and rows. Tile (0, 0) has its top-left corner at the origin.
fn tiles(columns: std::ops::Range<i16>, rows: std::ops::Range<i16>) -> Vec<BoxDef> {
    let tile = |column, row| BoxDef::rect(16.0, 16.0).at(f32::from(column) * 16.0 + 8.0, f32::from(row) * 16.0 + 8.0);
    columns.flat_map(|column| rows.clone().map(move |row| tile(column, row))).collect()
}

fn shuffled(rng: &mut Rng, turn: Quarters, mut solids: Vec<BoxDef>) -> Vec<BoxDef> {
    rng.shuffle(&mut solids);
    solids.into_iter().map(|solid| turn.def(solid)).collect()
}

/// Each reaches 10 px below its centre.
fn bodies() -> [BoxDef; 4] {
    let diamond = Shape::polygon([(0.0, -10.0), (6.0, 0.0), (0.0, 10.0), (-6.0, 0.0)]);
    [BoxDef::rect(10.0, 20.0), BoxDef::circle(10.0), BoxDef::capsule(10.0, 5.0).angle(90.0), BoxDef::new(diamond)]
}

fn walk(manager: &mut CollisionManager, body: BoxId, by: Vec2, steps: u32) -> Vec2 {
    for _ in 0..steps {
        manager.move_and_slide(body, by, SOLID).unwrap();
    }
    manager.position(body).unwrap()
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2, case: impl std::fmt::Debug) {
    assert!((found - expected).length() < 0.01, "{found:?} is not {expected:?}: {case:?}");
}

#[test]
fn a_body_a_hair_into_a_floor_crosses_its_seams() {
    let (mut manager, body) = among(tiles(-2..10, 0..1), BoxDef::rect(10.0, 20.0).at(0.0, -9.95));
    assert_eq!(walk(&mut manager, body, Vec2::new(2.0, 0.0), 60), Vec2::new(120.0, -9.95));
}

#[test]
fn a_body_that_grows_while_standing_walks_on_even_in_a_corridor() {
    for ceiling in [Vec::new(), tiles(-2..10, -3..-2)] {
        let solids = [tiles(-2..10, 0..1), ceiling].concat();
        let (mut manager, body) = among(solids, BoxDef::rect(10.0, 32.0).at(3.0, -16.0));
        manager.set_size(body, (10.0, 34.0)).unwrap();
        assert_eq!(walk(&mut manager, body, Vec2::new(2.0, 1.0), 60), Vec2::new(123.0, -16.0));
    }
}

#[test]
fn a_body_at_any_depth_slides_along_and_goes_no_deeper() {
    let mut rng = Rng::with_seed(1);
    for case in 0..160 {
        let turn = Quarters(rng.u8(..4));
        let depth = rng.choice([0.001, 1.0 / 256.0, 0.005, 0.05, 1.0, 6.0, 15.0, 23.0]).unwrap();
        let start = Vec2::new(rng.choice([0.0, 5.0, -5.0, 8.0, 0.3, 11.02]).unwrap(), depth - 10.0);
        let by = Vec2::new(rng.choice([0.0, 2.0, -0.7, 19.0]).unwrap(), rng.choice([0.0, 0.5, 30.0]).unwrap());
        let body = turn.def(bodies()[case % 4].clone().at(start.x, start.y));
        let (mut manager, id) = among(shuffled(&mut rng, turn, tiles(-5..11, 0..4)), body.clone());
        for step in 1..=5_u8 {
            let slide = manager.move_and_slide(id, turn.point(by), SOLID).unwrap();
            let expected = start + Vec2::new(by.x * f32::from(step), 0.0);
            assert_near(slide.position, turn.point(expected), (&body, by, step));
            for hit in &slide.hits {
                assert_near(hit.normal, turn.point(UP), (&body, by, step));
            }
        }
        let before = manager.position(id).unwrap();
        assert_near(walk(&mut manager, id, turn.point((3.0, -40.0)), 1), before + turn.point((3.0, -40.0)), body);
    }
}

#[test]
fn a_body_in_a_corner_of_tiles_leaves_along_either_wall_and_enters_neither() {
    let mut rng = Rng::with_seed(2);
    for case in 0..48 {
        let turn = Quarters(rng.u8(..4));
        let [into_wall, into_floor] = [(); 2].map(|()| rng.choice([0.0, 0.05, 2.0, 6.0]).unwrap());
        let start = Vec2::new(10.0 - into_wall, into_floor - 10.0);
        let body = turn.def([BoxDef::rect(20.0, 20.0), BoxDef::circle(10.0)][case % 2].clone().at(start.x, start.y));
        let solids = shuffled(&mut rng, turn, [tiles(-2..6, 0..2), tiles(-2..0, -6..0)].concat());
        for (by, moved) in [((-3.0, 4.0), (0.0, 0.0)), ((9.0, 4.0), (45.0, 0.0)), ((-3.0, -9.0), (0.0, -45.0))] {
            let (mut manager, id) = among(solids.clone(), body.clone());
            assert_near(walk(&mut manager, id, turn.point(by), 5), turn.point(start + moved.into()), (&body, by));
        }
    }
}

#[test]
fn a_body_in_a_floor_stops_at_a_wall_and_climbs_a_ramp() {
    let after = |more: Vec<BoxDef>, by: (f32, f32), steps| {
        let (mut manager, body) = among([tiles(-2..4, 0..1), more].concat(), BoxDef::rect(10.0, 20.0).at(0.0, -8.0));
        walk(&mut manager, body, by.into(), steps)
    };
    assert_eq!(after(tiles(3..4, -2..0), (7.0, 1.0), 10), Vec2::new(43.0, -8.0));
    let ramp = BoxDef::new(Shape::polygon([(0.0, 0.0), (200.0, -100.0), (200.0, 0.0)])).at(32.0, 0.0);
    let climbed = after(vec![ramp], (2.0, 0.0), 40);
    assert!(climbed.x > 60.0 && climbed.y < -25.0, "{climbed:?}");
}

#[test]
fn a_body_in_a_slope_of_tiles_slides_along_it() {
    let wedge = BoxDef::new(Shape::polygon([(0.0, 0.0), (16.0, -16.0), (16.0, 0.0)]));
    let mut solids = Vec::new();
    for step in -2..8 {
        solids.push(wedge.clone().at(16.0 * f32::from(step), -16.0 * f32::from(step)));
        solids.extend(tiles(step..step + 1, -step..2 - step));
    }
    for body in [BoxDef::rect(10.0, 20.0).at(-4.0, -9.0), BoxDef::circle(10.0).at(-5.0, -5.0)] {
        let (mut manager, id) = among(solids.clone(), body.clone());
        assert_near(walk(&mut manager, id, Vec2::new(4.0, 0.0), 30), body.at + Vec2::new(60.0, -60.0), body);
    }
}

#[test]
fn a_ray_at_a_seam_gives_the_wall_s_normal_and_the_tile_created_first() {
    for rows in [[8.0, -8.0], [-8.0, 8.0]] {
        let (manager, _) = among(rows.map(|y| BoxDef::rect(16.0, 16.0).at(108.0, y)), BoxDef::circle(0.0));
        let hit = manager.cast_ray((60.0, -40.0), (140.0, 40.0), SOLID).unwrap().unwrap();
        assert_eq!((hit.id, hit.fraction, hit.normal), (manager.boxes()[0], 0.5, Vec2::new(-1.0, 0.0)));
    }
}

/// A shape, and where its centre is when it touches a floor at or beside the seam at the origin.
fn on_a_seam(rng: &mut Rng) -> Placed {
    let x = rng.choice([0.0, 0.0, 5.0, -5.0, 0.01, -0.02]).unwrap();
    let body = bodies().get(rng.usize(..6)).cloned().map_or(BoxDef::rect(0.0, 0.0).at(x, 0.0), |def| def.at(x, -10.0));
    Placed::new(body.shape, body.at).angle(body.angle)
}

#[test]
fn casts_give_the_wall_s_normal_from_outside_from_its_surface_and_from_inside() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..400 {
        let turn = Quarters(rng.u8(..4));
        let mut manager = CollisionManager::new();
        manager.set_touching_hits(rng.bool());
        for tile in shuffled(&mut rng, turn, tiles(-3..3, 0..2)) {
            manager.create_box(tile.src(SOLID)).unwrap();
        }
        let way = Vec2::new(rng.choice([-40.0, -7.0, 13.0, 40.0, 300.0]).unwrap(), 40.0);
        let touching = on_a_seam(&mut rng);
        let start = touching.at - rng.choice([way, way, Vec2::ZERO, UP * 3.0]).unwrap();
        let shape = Placed::new(touching.shape, turn.point(start)).angle(touching.angle + 90.0 * f32::from(turn.0));
        let hit = manager.cast_shape(&shape, turn.point(touching.at + way), SOLID).unwrap().unwrap();
        assert!((hit.normal - turn.point(UP)).length() < 1e-3, "{turn:?}, {shape:?} by {way:?}: {hit:?}");
    }
}

#[test]
fn contacts_give_the_wall_s_normal_whether_the_tiles_hit_or_are_hit() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let turn = Quarters(rng.u8(..4));
        let is_swept = rng.bool();
        let way = Vec2::new(rng.choice([-2.0, 0.0, 1.0, 2.0]).unwrap(), 2.0);
        let touching = turn.def(BoxDef::from(on_a_seam(&mut rng)).swept(is_swept));
        let solids = shuffled(&mut rng, turn, tiles(-3..3, 0..2)).into_iter().map(|tile| tile.dst(SOLID));
        let (mut manager, body) = among(solids, touching.clone());
        manager.set_position(body, touching.at - turn.point(way)).unwrap();
        manager.process_collide();
        manager.set_position(body, touching.at + turn.point(way)).unwrap();
        let mut events = manager.process_collide().to_vec();
        events.retain(|event| event.from() == body || event.to() == body);
        assert!(events.len() >= 2);
        for event in events {
            let contact = manager.contact(event.from(), event.to()).unwrap().unwrap();
            let expected = turn.point(if event.to() == body { UP } else { -UP });
            assert!((contact.normal - expected).length() < 1e-3, "{touching:?} by {way:?}: {event:?} {contact:?}");
            assert!(is_swept || (contact.depth - 2.0).abs() < 1e-3, "{touching:?}: {contact:?}");
        }
    }
}

#[test]
fn the_end_of_a_wall_and_boxes_that_only_crowd_each_other_keep_their_own_normals() {
    let (manager, _) = among(tiles(0..3, 0..1), BoxDef::circle(0.0).at(0.0, -99.0));
    let ball = Placed::new(Shape::Circle(5.0), (-33.0, -44.0));
    assert_near(manager.cast_shape(&ball, (0.0, 0.0), SOLID).unwrap().unwrap().normal, Vec2::new(-0.6, -0.8), ball);

    let crowd = [0.0, -12.0].map(|x| BoxDef::rect(16.0, 16.0).at(x, 8.0));
    let (mut manager, body) = among(crowd, BoxDef::rect(10.0, 10.0).at(-12.0, -2.0));
    manager.process_collide();
    let contact = manager.contact(body, manager.boxes()[0]).unwrap().unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::new(1.0, 0.0), 1.0));
}

#[test]
fn a_wall_that_is_turned_or_far_from_the_origin_has_no_seams_either() {
    let mut rng = Rng::with_seed(5);
    // The sides of a 3-4-5 triangle, and its angle.
    let (along, up, angle) = (Vec2::new(0.8, 0.6), Vec2::new(0.6, -0.8), 36.869_9);
    for (along, up, angle, origin) in
        [(along, up, angle, 0.0), (along, up, angle, 700.3), (Vec2::new(1.0, 0.0), UP, 0.0, -1e5)]
    {
        let place = |x: f32, y: f32| Vec2::new(origin, origin) + along * x - up * y;
        let turned = |def: BoxDef| {
            let at = place(def.at.x, def.at.y);
            let angle = def.angle + angle;
            def.at(at.x, at.y).angle(angle)
        };
        for body in bodies() {
            let solids = shuffled(&mut rng, Quarters(0), tiles(-2..8, 0..2)).into_iter().map(turned);
            let (mut manager, id) = among(solids, turned(body.clone().at(0.0, -7.0)));
            let end = walk(&mut manager, id, along * 4.0 - up, 20);
            assert!((end - place(80.0, -7.0)).length() < 0.05, "{body:?} from {origin} ends at {end:?}");
            manager.destroy_box(id).unwrap();
            for (seam, slant) in [(0.0, 30.0), (16.0, -30.0), (32.0, 0.0), (48.0, 9.0)] {
                let ray = manager.cast_ray(place(seam - slant, -30.0), place(seam + slant, 30.0), SOLID).unwrap();
                // A ray along a seam may slip between tiles that rounding has parted.
                assert!(ray.is_some() || slant == 0.0);
                if let Some(hit) = ray.filter(|hit| hit.fraction < 0.501) {
                    assert_near(hit.normal, up, (origin, seam, hit));
                }
            }
        }
    }
}

#[test]
fn an_actor_s_box_that_a_frame_has_put_into_a_floor_slides_along_it() {
    let text = r#"Character(version: 1, boxes: [(name: "body")],
        clips: [(name: "crouch", frames: [(ticks: 1, boxes: [(name: "body", at: (2, -8), shape: Rect(12, 20))])])])"#;
    let (mut manager, _) = among(tiles(-2..10, 0..1), BoxDef::circle(0.0).at(0.0, -99.0));
    let actor = Actor::spawn(&mut manager, &Character::from_ron(text).unwrap().into(), &ActorDef::named("a")).unwrap();
    assert_eq!(walk(&mut manager, actor.box_id("body").unwrap(), Vec2::new(2.0, 1.0), 30), Vec2::new(62.0, -8.0));
}
