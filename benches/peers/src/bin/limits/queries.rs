//! Queries against parry's, on a tree that was built for the very positions that are queried.

use std::hint::black_box;

use hitscope::{Layers, Placed, Shape};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::Ray;
use peers::race::median;
use peers::scene::Workload;

use super::{Table, microseconds, warmed_up};

/// Gives a figure that the two sides must agree on.
type Query<'a> = &'a dyn Fn([f32; 2], [f32; 2]) -> f32;

pub fn measure(table: &mut Table) {
    for (workload, boxes) in [(Workload::Swarm, 10_000), (Workload::Level, 100_000)] {
        let (mut scene, ours) = warmed_up(workload, boxes);
        let leaves: Vec<_> =
            scene.rects.iter().map(|&[a, b, c, d]| Aabb::new(Vector::new(a, b), Vector::new(c, d))).collect();
        let (tree, manager) = (Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves), &ours.manager);
        let (world, reach) = (tree.root_aabb(), [-500.0, -500.0, 500.0, 500.0]);
        let world = [world.mins.x, world.mins.y, world.maxs.x, world.maxs.y];
        let probes: Vec<_> = (0..5_000).map(|_| (scene.point_in(world), scene.point_in(reach))).collect();

        // Like ours, its result is a list in order.
        let within = |[x, y]: [f32; 2], half: f32| {
            let mut found: Vec<_> = tree
                .intersect_aabb(&Aabb::new(Vector::new(x - half, y - half), Vector::new(x + half, y + half)))
                .collect();
            found.sort_unstable();
            found.len() as f32
        };
        let queries: [(_, Query, Query); 3] = [
            ("points", &|at, _| manager.query_point(at, Layers::ALL).unwrap().len() as f32, &|at, _| within(at, 0.0)),
            (
                "squares of 64",
                &|at, _| {
                    manager.query_shape(&Placed::new(Shape::Rect(64.0, 64.0), at), Layers::ALL).unwrap().len() as f32
                },
                &|at, _| within(at, 32.0),
            ),
            (
                "rays of up to 700",
                &|at, by| {
                    manager
                        .cast_ray(at, [at[0] + by[0], at[1] + by[1]], Layers::ALL)
                        .unwrap()
                        .map_or(1.0, |hit| hit.fraction)
                },
                &|at, by| {
                    let ray = Ray::new(at.into(), by.into());
                    let cast = |leaf: u32, most| {
                        parry2d::query::RayCast::cast_local_ray(&leaves[leaf as usize], &ray, most, true)
                    };
                    tree.cast_ray(&ray, 1.0, cast).map_or(1.0, |(_, fraction)| fraction)
                },
            ),
        ];
        for (name, ours, theirs) in queries {
            let differing = probes.iter().filter(|&&(at, by)| (ours(at, by) - theirs(at, by)).abs() > 1e-3).count();
            assert!(differing <= 2, "{differing} {name} differ from parry's, which is more than rounding explains");
            let time = |query: Query| microseconds(|| probes.iter().for_each(|&(at, by)| _ = black_box(query(at, by))));
            table.row(
                format!("{workload:?} of {boxes}: {name} against parry's"),
                median((0..9).map(|_| time(ours) / time(theirs)).collect()),
                1.0,
            );
        }
    }
}
