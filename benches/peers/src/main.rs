//! Hitscope against other broad phases.
//!
//! ```text
//! peers [--check] [WORKLOAD...] [BOXES...]    the table of ratios; --check fails if one is under its floor
//! peers --alone [WORKLOAD...] [BOXES...]      Hitscope only, for a profiler
//! ```

use std::process::ExitCode;

use peers::contender::Hitscope;
use peers::race::{Runner, against_peers, race};
use peers::scene::{Scene, Workload};

/// How many times faster than the best peer Hitscope has to be.
const FLOORS: [(Workload, f64); 7] = [
    (Workload::Swarm, 3.0),
    (Workload::Bullets, 3.0),
    (Workload::Islands, 3.0),
    (Workload::Level, 2.0),
    (Workload::Column, 2.0),
    (Workload::Churn, 2.0),
    (Workload::Mixed, 1.5),
];
const LIBRARIES: [&str; 5] = ["broccoli", "parry2d", "Box2D", "static_aabb2d_index", "rstar"];

fn main() -> ExitCode {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let is_named = |workload: Workload, word: &String| format!("{workload:?}").eq_ignore_ascii_case(word);
    let is_size = |word: &String| word.parse().is_ok_and(|boxes: usize| boxes >= 100);
    let is_known = |word: &String| is_size(word) || FLOORS.iter().any(|&(workload, _)| is_named(workload, word));
    let unknown = flags.iter().find(|flag| !["--check", "--alone"].contains(&flag.as_str()));
    if let Some(word) = unknown.or(words.iter().find(|word| !is_known(word))) {
        eprintln!("error: {word:?} is no flag, no workload and no number of boxes from 100 up");
        return ExitCode::from(2);
    }
    let mut sizes: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let takes_all = sizes.len() == words.len();
    sizes.extend([10_000, 100_000].into_iter().take(if sizes.is_empty() { 2 } else { 0 }));
    let chosen =
        FLOORS.into_iter().filter(|&(workload, _)| takes_all || words.iter().any(|word| is_named(workload, word)));
    let cases = chosen.flat_map(|(workload, floor)| sizes.iter().map(move |&boxes| (workload, boxes, floor)));

    let all_hold = if has("--alone") {
        cases.for_each(|(workload, boxes, _)| alone(workload, boxes));
        true
    } else {
        table(cases)
    };
    ExitCode::from(u8::from(has("--check") && !all_hold))
}

fn alone(workload: Workload, boxes: usize) {
    let scene = Scene::new(workload, boxes);
    println!("{workload:?} {boxes}: {:.1} µs", race(&mut [Runner::new(&scene, Hitscope::new(&scene))], |_| ())[0]);
}

/// Says whether every ratio reaches its floor.
fn table(cases: impl Iterator<Item = (Workload, usize, f64)>) -> bool {
    println!("| Workload | Boxes | Hitscope, µs | {} | Ratio | Floor | Best variant |", LIBRARIES.join(" | "));
    println!("|{}", "---|".repeat(6 + LIBRARIES.len()));
    let mut all_hold = true;
    for (workload, boxes, floor) in cases {
        let (ours, peers) = against_peers(workload, boxes);
        let time_of = |library| {
            peers.iter().find(|(variant, _)| variant.library == library).map(|(_, time)| format!("{time:.0}"))
        };
        let times = LIBRARIES.map(|library| time_of(library).unwrap_or_else(|| "-".into())).join(" | ");
        let (best, time) = &peers[0];
        let (ratio, name) = (time / ours, format!("{workload:?}").to_lowercase());
        let verdict = if ratio < floor { " NOT MET" } else { "" };
        println!(
            "| {name} | {boxes} | {ours:.0} | {times} | {ratio:.1} | {floor}{verdict} | {}: {} |",
            best.library, best.name
        );
        all_hold &= ratio >= floor;
    }
    all_hold
}
