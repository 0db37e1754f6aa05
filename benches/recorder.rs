//! What the recorder costs in time and memory: `cargo bench --bench recorder`.

use std::alloc::System;
use std::error::Error;
use std::time::{Duration, Instant};

use hitscope::{BoxDef, CollisionManager, Vec2};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const BOUND: usize = 8 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut never, mut rng) = (CollisionManager::new(), fastrand::Rng::with_seed(1));
    let body = never.layer("body")?;
    for number in 0..1000 {
        let def = BoxDef::rect(12.0, 12.0).named(format!("m{number}")).src(body).dst(body);
        never.create_box(def.at(rng.f32() * 1600.0, rng.f32() * 900.0))?;
    }
    let [mut stopped, mut on] = [never.clone(), never.clone()];
    stopped.start_recording(600, BOUND);
    stopped.stop_recording();
    on.start_recording(600, BOUND);

    // They take turns, so that the machine's moods fall on all alike.
    let (mut times, ids) = ([const { Vec::<Duration>::new() }; 3], never.boxes());
    for tick in 0..3000 {
        let step = Vec2::new(if tick / 50 % 2 == 0 { 1.0 } else { -1.0 }, 0.0);
        for (manager, times) in [&mut never, &mut stopped, &mut on].into_iter().zip(&mut times) {
            let start = Instant::now();
            ids.iter().try_for_each(|&id| manager.set_position(id, manager.position(id)? + step))?;
            manager.process_collide();
            times.push(start.elapsed());
        }
    }
    let [never, stopped, recording] = times.map(|mut times| times.select_nth_unstable(1500).1.as_secs_f64());
    println!("1,000 movers, median tick: {:.0} µs with no recorder", never * 1e6);
    println!("turned off: {:.2} times that; on: {:.2} times that", stopped / never, recording / never);

    let (kept, before) = (on.recording().map_or(0, |level| level.settings.ticks), HEAP.stats());
    on.stop_recording();
    let held = (HEAP.stats() - before).bytes_deallocated;
    println!(
        "with a bound of {} KiB it kept {kept} ticks in {} KiB, its copy of the boxes included",
        BOUND >> 10,
        held >> 10
    );
    Ok(())
}
