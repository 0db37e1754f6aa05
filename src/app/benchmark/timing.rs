//! Taking times, and printing them.

use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort();
    times[times.len() / 2]
}

pub fn against_a_frame(what: &str, time: Duration) {
    against(what, time, "a 60 Hz frame", FRAME);
}

pub fn against(what: &str, time: Duration, other: &str, other_time: Duration) {
    let [ms, other_ms] = [time, other_time].map(|time| time.as_secs_f64() * 1e3);
    println!("{what:<40} {ms:>9.2} ms {:>8.3} of {other} ({other_ms:.1} ms)", ms / other_ms);
}
