//! Times contenders in turn, on the same frames.

use std::time::Instant;

use crate::contender::{Contender, Hitscope, Peer};
use crate::peers::{Variant, variants};
use crate::scene::{Scene, Workload};

/// Long enough for every cache to be in its steady state.
pub const WARM_UP: usize = 64;

pub struct Runner {
    scene: Scene,
    contender: Box<dyn Contender>,
    /// The mean microseconds of a tick, for each round.
    rounds: Vec<f64>,
}

impl Runner {
    pub fn new(scene: &Scene, contender: impl Contender + 'static) -> Self {
        Self { scene: scene.clone(), contender: Box::new(contender), rounds: Vec::new() }
    }

    pub fn run(&mut self, frames: usize) -> f64 {
        let mut seconds = 0.0;
        for _ in 0..frames {
            self.scene.step();
            let start = Instant::now();
            self.contender.tick(&self.scene);
            seconds += start.elapsed().as_secs_f64();
        }
        seconds * 1e6 / frames as f64
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median microseconds of a tick, for each runner. `after_round` sees them all at the same frame.
pub fn race(runners: &mut [Runner], after_round: impl Fn(&[Runner])) -> Vec<f64> {
    let boxes = runners.iter().map(|runner| runner.scene.len()).max().unwrap_or(1);
    let (rounds, frames) = (if boxes < 100_000 { 9 } else { 5 }, (320_000 / boxes).clamp(16, 400));
    runners.iter_mut().for_each(|runner| _ = runner.run(WARM_UP));
    for _ in 0..rounds {
        for runner in runners.iter_mut() {
            let mean = runner.run(frames);
            runner.rounds.push(mean);
        }
        after_round(runners);
    }
    runners.iter().map(|runner| median(runner.rounds.clone())).collect()
}

/// Hitscope's microseconds, and those of each library's best variant.
pub fn against_peers(workload: Workload, boxes: usize) -> (f64, Vec<(Variant, f64)>) {
    let scene = Scene::new(workload, boxes);
    let finalists = finalists(&scene);
    let mut runners = vec![Runner::new(&scene, Hitscope::new(&scene))];
    runners.extend(finalists.iter().map(|variant| Runner::new(&scene, Peer::new((variant.make)(&scene)))));
    let times = race(&mut runners, |runners| {
        let ours = runners[0].contender.hits();
        for (variant, runner) in finalists.iter().zip(&runners[1..]) {
            assert!(ours == runner.contender.hits(), "{} {} finds other pairs on {workload:?}", variant.library, variant.name);
        }
    });
    (times[0], finalists.into_iter().zip(times[1..].iter().copied()).collect())
}

/// Tries every variant briefly. One whose first ticks are hopeless beside the best so far is not tried further.
fn finalists(scene: &Scene) -> Vec<Variant> {
    let mut best: Vec<(Variant, f64)> = Vec::new();
    for variant in variants(scene) {
        let to_beat = best.iter().position(|(other, _)| other.library == variant.library);
        let mut runner = Runner::new(scene, Peer::new((variant.make)(scene)));
        runner.run(1);
        let glance = runner.run(2);
        if to_beat.is_some_and(|index| glance > 3.0 * best[index].1) {
            continue;
        }
        // Margins delay a variant's cost, so the trial lasts until they have been used up.
        let frames = if variant.has_margin { WARM_UP } else { 8 } * (10_000 / scene.len()).max(1);
        runner.run(frames / 2);
        let time = runner.run(frames / 2);
        match to_beat {
            Some(index) if time < best[index].1 => best[index] = (variant, time),
            Some(_) => {}
            None => best.push((variant, time)),
        }
    }
    best.into_iter().map(|(variant, _)| variant).collect()
}
