//! What going back in time and filtering a full log cost: `cargo bench --bench playback`.
//!
//! The editor's inside is private, so this compiles it in.

#![allow(dead_code, unused_imports, clippy::unwrap_used)]

#[path = "../src/character/mod.rs"]
mod character;
#[path = "../src/collision/mod.rs"]
mod collision;
#[path = "../src/declared.rs"]
mod declared;
#[path = "../src/editing/mod.rs"]
mod editing;
#[path = "../src/format/mod.rs"]
mod format;
#[path = "../src/fresh_names.rs"]
mod fresh_names;
#[path = "../src/geometry/mod.rs"]
mod geometry;
#[path = "../src/import/mod.rs"]
mod import;
#[path = "../src/job.rs"]
mod job;
#[path = "../src/level/mod.rs"]
mod level;
#[path = "../src/lint/mod.rs"]
mod lint;
#[path = "../src/paths.rs"]
mod paths;
#[path = "../src/replay/mod.rs"]
mod replay;
#[path = "../src/text.rs"]
mod text;

use std::time::{Duration, Instant};

use collision::{BoxDef, Tick};
use editing::playback::{Filter, Filtered, Interventions, Run};
use geometry::Vec2;
use level::{Action, ItemKey, Level, LevelBox};

const TEN_MINUTES: u32 = 10 * 60 * 60;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A thousand movers that swing to and fro, each in about one contact.
fn movers() -> Level {
    let (mut level, mut rng) = (Level::default(), fastrand::Rng::with_seed(1));
    let body = level.layer("body").unwrap();
    for number in 0..1000 {
        let def = BoxDef::rect(16.0, 16.0).at(rng.f32() * 900.0, rng.f32() * 900.0).src(body).dst(body);
        let (velocity, period) = (Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 3.0, rng.usize(100..200));
        let swings = (0..TEN_MINUTES).step_by(period).zip([velocity, -velocity].into_iter().cycle());
        let script = swings.map(|(tick, velocity)| (Tick(tick), Action::Velocity(velocity))).collect();
        level.boxes.push(LevelBox {
            role: level::Role { script, ..Default::default() },
            key: ItemKey::Box(number),
            ..LevelBox::new(def.named(format!("m{number}")))
        });
    }
    level
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn report(what: &str, time: Duration) {
    println!("{what:<32} {:>9.2} ms {:>8.2} frames", time.as_secs_f64() * 1e3, time.div_duration_f64(FRAME));
}

fn main() {
    let mut run = Run::new(&movers(), Interventions::default());
    let whole = timed(|| (0..TEN_MINUTES).for_each(|_| run.step()));
    report("the whole run", whole);

    let mut rng = fastrand::Rng::with_seed(2);
    let mut seek = |tick: Tick| {
        run.jump_towards(tick);
        while run.tick() != Some(tick) {
            run.step();
        }
    };
    let mut seeks: Vec<_> = (0..500).map(|_| timed(|| seek(Tick(rng.u32(..TEN_MINUTES))))).collect();
    seeks.sort();
    report("a seek, median", seeks[250]);
    report("a seek, slowest of 500", seeks[499]);
    println!("the slowest seek is {:.0} times quicker than the whole run", whole.div_duration_f64(seeks[499]));

    let (filter, mut filtered) = (Filter { text: "m12".into(), ..Filter::default() }, Filtered::default());
    let filtering = timed(|| filtered.update(run.log(), run.head(), &filter, &Default::default()));
    report(&format!("a new filter on {} rows", text::grouped(run.log().numbers().len())), filtering);
    if let Some(peak) =
        std::fs::read_to_string("/proc/self/status").unwrap_or_default().lines().find(|line| line.starts_with("VmHWM"))
    {
        println!("peak memory: {}", peak.trim_start_matches("VmHWM:").trim());
    }
}
