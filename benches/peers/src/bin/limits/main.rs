//! Hitscope against its own limits: small and huge scenes, memory, what games do, cliffs, queries and snapshots.
//!
//! ```text
//! limits [--check] [SECTION...]    --check fails if a figure is past its limit
//! ```
//!
//! It is a program of its own because it counts allocations, which would slow the peers that make many.

mod cliffs;
mod games;
mod live;
mod queries;

use std::alloc::System;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use hitscope::{BoxDef, Repeat, Shape};
use peers::contender::{Contender, Hitscope};
use peers::race::{Runner, WARM_UP, against_peers, median, race};
use peers::scene::{Scene, Workload};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Section = (&'static str, fn(&mut Table));
const SECTIONS: [Section; 15] = [
    ("small", small),
    ("huge", huge),
    ("memory", memory),
    ("idle", idle),
    ("spikes", games::spikes),
    ("actors", games::actors),
    ("sliding", games::sliding),
    ("rollback", games::rollback),
    ("recording", games::recording),
    ("live", live::measure),
    ("slices", games::slices),
    ("cliffs", cliffs::measure),
    ("shapes", shapes),
    ("queries", queries::measure),
    ("snapshots", snapshots),
];
const WORKLOADS: [Workload; 8] = [
    Workload::Swarm,
    Workload::Bullets,
    Workload::Islands,
    Workload::Level,
    Workload::Column,
    Workload::Churn,
    Workload::Mixed,
    Workload::Chaos,
];

struct Table {
    all_hold: bool,
}

impl Table {
    fn row(&mut self, what: impl std::fmt::Display, figure: f64, limit: f64) {
        println!("| {what} | {figure:.2} | {limit}{} |", if figure <= limit { "" } else { " NOT MET" });
        self.all_hold &= figure <= limit;
    }

    fn note(&self, what: impl std::fmt::Display, figure: f64) {
        println!("| {what} | {figure:.2} | |");
    }
}

fn main() -> ExitCode {
    let (check, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word == "--check");
    if let Some(word) = words.iter().find(|word| SECTIONS.iter().all(|(name, _)| name != word)) {
        eprintln!("error: {word:?} is none of the sections: {}", SECTIONS.map(|(name, _)| name).join(", "));
        return ExitCode::from(2);
    }
    let mut table = Table { all_hold: true };
    println!("| What | Measured | Limit |\n|---|---|---|");
    for (_, measure) in SECTIONS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name)) {
        measure(&mut table);
    }
    ExitCode::from(u8::from(!check.is_empty() && !table.all_hold))
}

type Dress = fn(BoxDef) -> BoxDef;

/// How many times as long a tick of the second takes as one of the first.
fn ratio(cases: [(Scene, Dress); 2]) -> f64 {
    let times = race(&mut cases.map(|(scene, dress)| Runner::new(&scene, Hitscope::dressed(&scene, dress))), |_| ());
    times[1] / times[0]
}

fn play(scene: &mut Scene, ours: &mut Hitscope, ticks: usize) {
    for _ in 0..ticks {
        scene.step();
        ours.tick(scene);
    }
}

fn warmed_up(workload: Workload, boxes: usize) -> (Scene, Hitscope) {
    let mut scene = Scene::new(workload, boxes);
    let mut ours = Hitscope::new(&scene);
    play(&mut scene, &mut ours, WARM_UP);
    (scene, ours)
}

fn microseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn small(table: &mut Table) {
    for workload in WORKLOADS {
        let (ours, peers) = against_peers(workload, 100);
        table.row(format!("{workload:?} of 100: µs a tick"), ours, (1.5 * peers[0].1).max(10.0).floor());
    }
}

fn huge(table: &mut Table) {
    for workload in [Workload::Swarm, Workload::Bullets, Workload::Level] {
        let cases = [100_000, 1_000_000].map(|boxes| (Scene::new(workload, boxes), (|def| def) as Dress));
        table.row(format!("{workload:?}: 1,000,000 against 100,000"), ratio(cases), 20.0);
    }
}

fn memory(table: &mut Table) {
    for workload in WORKLOADS {
        let ((mut scene, mut ours), mut allocations) = (warmed_up(workload, 100_000), 0);
        for _ in 0..WARM_UP {
            scene.step();
            let region = Region::new(HEAP);
            ours.tick(&scene);
            allocations += region.change().allocations + region.change().reallocations;
        }
        let region = Region::new(HEAP);
        drop(ours.manager);
        table.row(
            format!("{workload:?}: bytes a box, with its contacts"),
            region.change().bytes_deallocated as f64 / 1e5,
            250.0,
        );
        table.row(format!("{workload:?}: allocations in {WARM_UP} steady ticks"), allocations as f64, 0.0);
    }
}

fn idle(table: &mut Table) {
    let with = |still: usize| {
        let mut scene = Scene::new(Workload::Empty, 0);
        (0..still).for_each(|index| {
            scene.add([(index % 300) as f32 * 20.0, (index / 300) as f32 * 20.0], [16.0, 16.0], [1, 1])
        });
        scene.fixed = still;
        (0..1_000).for_each(|_| scene.add_mover([16.0, 16.0], [-900.0, 0.0, -200.0, 700.0], 2.0, [1, 1]));
        (scene, (|def| def) as Dress)
    };
    table.row("1,000 movers beside 100,000 still boxes, against beside 100", ratio([with(100), with(100_000)]), 1.2);
}

fn shapes(table: &mut Table) {
    let dresses: [(_, Dress); 3] = [
        ("Circles", |mut def| {
            def.shape = Shape::Circle((def.shape.size().x + def.shape.size().y) / 4.0);
            def
        }),
        ("Swept bullets", |def| if def.dst.is_empty() { def } else { def.swept(true) }),
        ("Bullets that hit once", |def| if def.dst.is_empty() { def } else { def.repeat(Repeat::Once) }),
    ];
    for (name, dress) in dresses {
        let scene = Scene::new(Workload::Bullets, 10_000);
        table.row(format!("{name} against plain bullets"), ratio([(scene.clone(), |def| def), (scene, dress)]), 3.0);
    }
}

/// A snapshot shares what a tick then has to copy, so that tick is measured too.
fn snapshots(table: &mut Table) {
    let (mut scene, mut ours) = warmed_up(Workload::Swarm, 10_000);
    let mut round = |with_snapshots: bool| {
        let (mut copying, mut ticking) = (0.0, 0.0);
        for _ in 0..32 {
            scene.step();
            let mut snapshot = None;
            if with_snapshots {
                copying += microseconds(|| ours.manager.clone_from(snapshot.insert(black_box(ours.manager.clone()))));
            }
            ticking += microseconds(|| ours.tick(&scene));
            copying += microseconds(|| drop(snapshot));
        }
        (copying, ticking)
    };
    let rounds: Vec<_> = (0..9).map(|_| (round(false).1, round(true))).collect();
    let copying = median(rounds.iter().map(|(plain, (copying, _))| copying / plain).collect());
    table.row("A snapshot and a restore of swarm against its tick", copying, 1.0);
    table.note(
        "The tick after that against a usual one",
        median(rounds.iter().map(|(plain, (_, ticking))| ticking / plain).collect()),
    );
}
