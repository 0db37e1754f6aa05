//! Grids find what a double loop does, and the broad phase keeps its invariants while boxes come, move, sleep, change and go.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;

use super::entry::{Entry, Key};
use super::grid::BuildScratch;
use super::group::Group;
use super::search::{PairSink, Search, SearchScratch};
use crate::collision::lanes::with_plainest_level;
use crate::collision::{BoxDef, BoxId, CollisionManager, Layers, Repeat};
use crate::geometry::{Bounds, Shape, Touching, Vec2};

fn any_point(rng: &mut Rng, size: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * size
}

fn any_def(rng: &mut Rng, layers: u64) -> BoxDef {
    let shapes = [
        Shape::Rect(12.0, 8.0),
        Shape::Rect(90.0, 4.0),
        Shape::Circle(5.0),
        Shape::polygon([(3.0, 3.0), (9.0, 4.0), (4.0, 30.0)]),
    ];
    let mut def = BoxDef::new(rng.choice(shapes).unwrap());
    def.at = any_point(rng, 300.0);
    // Of many layers, some have the same bit in short masks.
    let shift = if layers > 4 { 16 * rng.u8(..2) } else { 0 };
    def.src = Layers::from_bits(rng.u64(1..layers) << shift);
    def.dst = Layers::from_bits(rng.u64(0..layers) << shift);
    def.enabled = rng.u8(0..10) > 0;
    def.swept = rng.u8(0..200) == 0;
    def.repeat = (rng.u8(0..10) == 0).then_some(Repeat::Once);
    def.owner = (rng.u8(0..10) == 0).then(|| "red".into());
    def
}

fn validate(manager: &CollisionManager) {
    let world = &manager.world;
    world.broad_phase.validate(&world.store, world.touching);
}

#[test]
fn it_is_valid_after_every_pass() {
    let mut passes_with_woken_boxes = 0;
    let mut renumberings = 0;
    for (seed, layers) in [(0, 2), (1, 4), (2, 8)] {
        let rng = &mut Rng::with_seed(seed);
        let mut manager = CollisionManager::new();
        manager.set_touching_hits(seed != 1);
        let mut boxes: Vec<(BoxId, Vec2)> = Vec::new();
        for _ in 0..30 {
            while boxes.len() < 140 {
                let velocity = if rng.bool() { Vec2::ZERO } else { any_point(rng, 4.0) };
                boxes.push((manager.create_box(any_def(rng, layers)).unwrap(), velocity));
            }
            for &(id, velocity) in &boxes {
                manager.set_position(id, manager.position(id).unwrap() + velocity).unwrap();
            }
            manager.set_def(boxes[rng.usize(..140)].0, any_def(rng, layers)).unwrap();
            manager.set_angle(boxes[rng.usize(..140)].0, 45.0 * f32::from(rng.u8(..4))).unwrap();
            for left in (134..140).rev() {
                manager.destroy_box(boxes.swap_remove(rng.usize(..left)).0).unwrap();
            }

            let ranks_before = manager.world.broad_phase.ranks().ids.len();
            manager.process_collide();
            validate(&manager);
            let world = &manager.world;
            passes_with_woken_boxes += usize::from(world.broad_phase.static_boxes.has_any_woken(&world.store));
            renumberings += usize::from(world.broad_phase.ranks().ids.len() < ranks_before);
        }
    }
    assert!(passes_with_woken_boxes > 30, "{passes_with_woken_boxes} passes prove little");
    assert!(renumberings >= 3);
}

#[test]
#[should_panic = "each box has one entry"]
fn validation_notices_a_lost_entry() {
    let mut manager = CollisionManager::new();
    manager.create_box(BoxDef::rect(4.0, 4.0).src(Layers::ALL)).unwrap();
    for _ in 0..9 {
        manager.process_collide();
    }
    Arc::make_mut(&mut manager.world.broad_phase.static_boxes.groups).clear();
    validate(&manager);
}

impl PairSink for BTreeSet<(u32, u32)> {
    fn take(&mut self, found: &mut [(u32, u32)]) {
        self.extend(found.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))));
    }

    fn is_full(&self) -> bool {
        false
    }
}

/// Whole numbers, so that edges touch. Each gives the corner and the size of a box.
const SPREADS: [fn(&mut Rng) -> [i32; 4]; 8] = [
    |rng| [rng.i32(-150..150), rng.i32(-150..150), rng.i32(0..24), rng.i32(0..24)],
    // A column, and a row.
    |rng| [0, rng.i32(0..2000), 30, rng.i32(4..20)],
    |rng| [rng.i32(0..2000), 0, rng.i32(4..20), 30],
    // Sizes of every order.
    |rng| [rng.i32(0..3000), rng.i32(0..3000), 1 << rng.u8(..11), 1 << rng.u8(..11)],
    // Tiles and a few long walls.
    |rng| {
        [
            16 * rng.i32(0..30),
            16 * rng.i32(0..30),
            if rng.u8(..40) == 0 { 5000 } else { 16 },
            if rng.u8(..40) == 0 { 5000 } else { 16 },
        ]
    },
    // A dense cloud of specks among large boxes.
    |rng| {
        if rng.bool() {
            [rng.i32(0..30), rng.i32(0..30), 2, 2]
        } else {
            [rng.i32(-9000..9000), rng.i32(-9000..9000), 900, 900]
        }
    },
    // Two heaps of small boxes, far apart.
    |rng| [rng.i32(0..2) * 90_000 + rng.i32(0..16), rng.i32(0..2) * 90_000 + rng.i32(0..16), 1, 1],
    // Heaps at the ends of the range.
    |rng| [rng.i32(-1..=1) * 3_999_000 + rng.i32(0..60), rng.i32(-1..=1) * 3_999_000 + rng.i32(0..60), 8, 8],
];

fn any_group(rng: &mut Rng, spread: fn(&mut Rng) -> [i32; 4], slots: std::ops::Range<u32>) -> (Group, Vec<Bounds>) {
    let mut group = Group::default();
    let mut aabbs = Vec::new();
    for slot in slots {
        let [x, y, width, height] = spread(rng).map(|number| number as f32);
        let aabb = Bounds { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) };
        group.list.push(Entry { aabb, key: Key(slot) });
        aabbs.push(aabb);
    }
    group.list.pad();
    (group, aabbs)
}

/// Gives the most grids that a group had.
fn grids_find_what_a_double_loop_does(seed: u64) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let scratch = &mut SearchScratch::default();
    let mut most_grids = 0;
    for (nth, spread) in SPREADS.into_iter().enumerate() {
        for (count, touching) in
            [(rng.u32(1..20), Touching::Hits), (300, Touching::Hits), (rng.u32(20..200), Touching::Misses)]
        {
            let (mut targets, mut aabbs) = any_group(rng, spread, 0..count);
            let (searchers, more) = any_group(rng, SPREADS[(nth + count as usize) % SPREADS.len()], count..count + 150);
            aabbs.extend(more);
            targets.index(searchers.as_searchers(), &mut BuildScratch::default());
            most_grids = most_grids.max(targets.grids().count());

            let mut found = BTreeSet::new();
            let mut search = Search { touching, scratch, sink: &mut found };
            search.within(&targets);
            for grid in targets.grids() {
                grid.validate();
                search.in_grid(&searchers.list, 0..searchers.list.len(), grid);
            }
            let pairs = (0..count).flat_map(|a| (a + 1..count + 150).map(move |b| (a, b)));
            let wanted = pairs.filter(|&(a, b)| touching.admits_overlap(aabbs[a as usize], aabbs[b as usize]));
            assert!(found == wanted.collect(), "spread {nth} with {count} boxes");
        }
    }
    most_grids
}

#[test]
fn grids_find_what_a_double_loop_does_with_every_instruction_set() {
    assert!(grids_find_what_a_double_loop_does(1) > 2, "sizes were never split");
    with_plainest_level(|| grids_find_what_a_double_loop_does(2));
}
