//! Scenes that make a careless broad phase quadratic. Each keeps its contacts per box as it grows.

use hitscope::{Repeat, Shape};
use peers::scene::{Scene, Workload};

use super::{Dress, Table, ratio};

type Cliff = (&'static str, fn(usize) -> Scene, Dress);

pub fn measure(table: &mut Table) {
    let cliffs: [Cliff; 11] = [
        ("Bullets on one spot", |boxes| pile(boxes, 1), |def| def),
        ("Bullets of 63 layers on one spot", |boxes| pile(boxes, 63), |def| def),
        ("A few boxes as large as the world", giants, |def| def),
        (
            "Thin diagonal capsules",
            |boxes| spread(boxes, 100.0, 2.0, |_| [1, 1]),
            |mut def| {
                def.shape = Shape::Capsule(200.0, 1.0);
                def.angle(45.0)
            },
        ),
        (
            "Swept bullets at 200 pixels a tick",
            |boxes| spread(boxes, 60.0, 200.0, |index| if index % 20 == 0 { [2, 0] } else { [1, 2] }),
            |def| def.swept(true),
        ),
        ("Spread to the ends of the range", far_flung, |def| def),
        ("Small boxes in two rooms, far apart", rooms, |def| def),
        ("A dense cloud of specks among large boxes", specks, |def| def),
        ("Everything teleporting", |boxes| Scene::new(Workload::Chaos, boxes), |def| def),
        (
            "64 layers",
            |boxes| spread(boxes, 12.0, 2.0, |index| [1 << (index % 64), 0x0101_0101_0101_0101 << (index / 64 % 8)]),
            |def| def,
        ),
        ("One attack on all", one_attack, |def| {
            if def.dst.is_empty() { def } else { def.attack("blast").repeat(Repeat::Every(10)) }
        }),
    ];
    for (name, scene, dress) in cliffs {
        table.row(
            format!("{name}: 50,000 against 5,000"),
            ratio([5_000, 50_000].map(|boxes| (scene(boxes), dress))),
            20.0,
        );
    }
}

fn side(boxes: usize, spacing: f32) -> f32 {
    (boxes as f32).sqrt() * spacing
}

fn spread(boxes: usize, spacing: f32, speed: f32, masks: fn(usize) -> [u64; 2]) -> Scene {
    let (mut scene, side) = (Scene::new(Workload::Empty, boxes), side(boxes, spacing));
    (0..boxes).for_each(|index| scene.add_mover([8.0, 8.0], [0.0, 0.0, side, side], speed, masks(index)));
    scene
}

fn pile(boxes: usize, layers: usize) -> Scene {
    let mut scene = Scene::new(Workload::Empty, boxes);
    scene.add_mover([32.0, 48.0], [0.0, 0.0, 4.0, 4.0], 1.0, [1, 0]);
    (1..boxes).for_each(|index| scene.add_mover([4.0, 4.0], [0.0, 0.0, 4.0, 4.0], 1.0, [2 << (index % layers), 1]));
    scene
}

fn giants(boxes: usize) -> Scene {
    let (mut scene, side) = (spread(boxes, 16.0, 2.0, |_| [1, 1]), side(boxes, 16.0));
    (0..3)
        .for_each(|_| scene.add_mover([side, side], [0.45 * side, 0.45 * side, 0.55 * side, 0.55 * side], 2.0, [1, 1]));
    scene
}

/// In pairs, anywhere.
fn far_flung(boxes: usize) -> Scene {
    let mut scene = Scene::new(Workload::Empty, boxes);
    for _ in 0..boxes / 2 {
        let [x, y] = scene.point_in([-3_999_000.0, -3_999_000.0, 3_999_000.0, 3_999_000.0]);
        (0..2).for_each(|_| scene.add_mover([16.0, 16.0], [x, y, x + 40.0, y + 40.0], 2.0, [1, 1]));
    }
    scene
}

/// As in a game that measures in metres.
fn rooms(boxes: usize) -> Scene {
    let mut scene = Scene::new(Workload::Empty, boxes);
    let side = side(boxes / 2, 1.0);
    for corner in [0.0, 20_000.0].into_iter().cycle().take(boxes) {
        scene.add_mover([0.5, 0.5], [corner, corner, corner + side, corner + side], 0.1, [1, 1]);
    }
    scene
}

fn specks(boxes: usize) -> Scene {
    let mut scene = Scene::new(Workload::Empty, boxes);
    let [cloud, world] = [4.0, 2_000.0].map(|spacing| side(boxes / 2, spacing));
    for _ in 0..boxes / 2 {
        scene.add_mover([2.0, 2.0], [-1_000.0 - cloud, 0.0, -1_000.0, cloud], 1.0, [1, 1]);
        scene.add_mover([1_000.0, 1_000.0], [0.0, 0.0, world, world], 4.0, [1, 1]);
    }
    scene
}

fn one_attack(boxes: usize) -> Scene {
    let (mut scene, side) = (spread(boxes, 16.0, 2.0, |_| [1, 0]), side(boxes, 16.0));
    scene.add_mover([3.0 * side, 3.0 * side], [0.0, 0.0, side, side], 2.0, [0, 1]);
    scene
}
