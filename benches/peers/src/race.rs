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

    fn of_peer(scene: &Scene, variant: &Variant) -> Self {
        Self::new(scene, Peer::new((variant.make)(scene)))
    }

    /// Returns the mean microseconds of a tick.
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

/// The 99th percentile of 1,000 ticks against their mean. `tick` makes one, and gives its time.
pub fn unevenness(mut tick: impl FnMut() -> f64) -> f64 {
    let mut ticks: Vec<_> = (0..WARM_UP + 1_000).map(|_| tick()).skip(WARM_UP).collect();
    ticks.sort_by(f64::total_cmp);
    ticks[990] * 1e3 / ticks.iter().sum::<f64>()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median microseconds of a tick, for each runner. `after_round` sees them all at the same frame.
pub fn race(runners: &mut [Runner], after_round: impl Fn(&[Runner])) -> Vec<f64> {
    let boxes = runners.iter().map(|runner| runner.scene.boxes()).max().unwrap_or(1);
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

/// Hitscope's microseconds, and those of the peers' finalists from the fastest on.
pub fn against_peers(workload: Workload, boxes: usize) -> (f64, Vec<(Variant, f64)>) {
    let scene = Scene::new(workload, boxes);
    let finalists = finalists(&scene);
    let mut runners = vec![Runner::new(&scene, Hitscope::new(&scene))];
    runners.extend(finalists.iter().map(|variant| Runner::of_peer(&scene, variant)));
    let times = race(&mut runners, |runners| {
        let ours = runners[0].contender.hits();
        for (Variant { library, name, .. }, runner) in finalists.iter().zip(&runners[1..]) {
            assert!(ours == runner.contender.hits(), "{library} ({name}) finds other pairs on {workload:?}");
        }
    });
    let mut peers: Vec<_> = finalists.into_iter().zip(times[1..].iter().copied()).collect();
    peers.sort_by(|a, b| a.1.total_cmp(&b.1));
    (times[0], peers)
}

/// Each library's best variant, and its two next best if they come within twice the best of all.
///
/// They are tried on at most 10,000 boxes, and for long enough that margins run out and refitted trees decay.
fn finalists(scene: &Scene) -> Vec<Variant> {
    let small = Scene::new(scene.workload, scene.boxes().min(10_000));
    let mut tried: Vec<(Variant, f64)> = Vec::new();
    for variant in variants(scene) {
        let fellows = tried.iter().filter(|(other, _)| other.library == variant.library);
        let hopeless = 3.0 * fellows.map(|(_, time)| *time).fold(f64::INFINITY, f64::min);
        let (mut runner, mut time) = (Runner::of_peer(&small, &variant), 0.0);
        for _ in 0..6 {
            time = if time < hopeless { runner.run(WARM_UP / 2) } else { time };
        }
        tried.push((variant, time));
    }
    tried.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (best, mut finalists) = (tried[0].1, Vec::<Variant>::new());
    for (variant, time) in tried {
        let places = if time < 2.0 * best { 3 } else { 1 };
        if finalists.iter().filter(|other| other.library == variant.library).count() < places {
            finalists.push(variant);
        }
    }
    finalists
}
