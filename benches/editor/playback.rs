//! Going back in time, and filtering a full log.

use crate::collision::Tick;
use crate::editing::playback::{Filter, Filtered, Interventions, Run};
use crate::timing::{against_a_frame, timed};
use crate::{levels, text};

const TEN_MINUTES: u32 = 10 * 60 * 60;

pub fn measure() {
    let mut run = Run::new(&levels::movers(1000, TEN_MINUTES), Interventions::default());
    let whole = timed(|| (0..TEN_MINUTES).for_each(|_| run.step()));
    against_a_frame("the whole run", whole);

    let mut rng = fastrand::Rng::with_seed(2);
    let mut seek = |tick: Tick| {
        run.jump_towards(tick);
        while run.tick() != Some(tick) {
            run.step();
        }
    };
    let mut seeks: Vec<_> = (0..500).map(|_| timed(|| seek(Tick(rng.u32(..TEN_MINUTES))))).collect();
    seeks.sort();
    against_a_frame("a seek, median", seeks[250]);
    against_a_frame("a seek, slowest of 500", seeks[499]);
    println!("the slowest seek is {:.0} times quicker than the whole run", whole.div_duration_f64(seeks[499]));

    let (filter, mut filtered) = (Filter { text: "m12".into(), ..Filter::default() }, Filtered::default());
    let filtering = timed(|| filtered.update(run.log(), run.head(), &filter, &Default::default()));
    against_a_frame(&format!("a new filter on {} rows", text::grouped(run.log().numbers().len())), filtering);
    if let Some(peak) =
        std::fs::read_to_string("/proc/self/status").unwrap_or_default().lines().find(|line| line.starts_with("VmHWM"))
    {
        println!("peak memory: {}", peak.trim_start_matches("VmHWM:").trim());
    }
}
