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
const FLOORS: [(Workload, f64); 12] = [
    (Workload::Horde, 2.0),
    (Workload::Danmaku, 2.0),
    (Workload::Brawl, 2.0),
    (Workload::Jumpers, 2.0),
    (Workload::Swarm, 3.0),
    (Workload::Bullets, 3.0),
    (Workload::Islands, 3.0),
    (Workload::Level, 2.0),
    (Workload::Column, 2.0),
    (Workload::Mixed, 1.5),
    (Workload::Churn, 1.5),
    (Workload::Chaos, 1.5),
];
const PEERS: [&str; 7] = ["plain loop", "uniform grid", "broccoli", "parry2d", "Box2D", "static_aabb2d_index", "rstar"];

struct Case {
    workload: Workload,
    boxes: usize,
    floor: f64,
}

fn main() -> ExitCode {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let is_size = |word: &String| word.parse().is_ok_and(|boxes: usize| boxes >= 100);
    let is_known = |word: &String| is_size(word) || FLOORS.iter().any(|&(workload, _)| name(workload) == *word);
    let unknown = flags.iter().find(|flag| !["--check", "--alone"].contains(&flag.as_str()));
    if let Some(word) = unknown.or(words.iter().find(|word| !is_known(word))) {
        eprintln!("error: {word:?} is no flag, no workload and no number of boxes from 100 up");
        return ExitCode::from(2);
    }
    let cases = cases(&words);
    if has("--alone") {
        alone(&cases);
        return ExitCode::SUCCESS;
    }
    let all_hold = table(&cases);
    ExitCode::from(u8::from(has("--check") && !all_hold))
}

fn name(workload: Workload) -> String {
    format!("{workload:?}").to_lowercase()
}

/// The workloads that the words name at the sizes that they give, or else all at their usual sizes.
fn cases(words: &[String]) -> Vec<Case> {
    let given: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let mut cases = Vec::new();
    for (workload, floor) in FLOORS {
        let usual: &[_] = if Workload::GAMES.contains(&workload) { &[300, 3_000, 30_000] } else { &[10_000, 100_000] };
        let sizes = if given.is_empty() { usual } else { &given };
        if given.len() == words.len() || words.contains(&name(workload)) {
            cases.extend(sizes.iter().map(|&boxes| Case { workload, boxes, floor }));
        }
    }
    cases
}

fn alone(cases: &[Case]) {
    for &Case { workload, boxes, .. } in cases {
        let scene = Scene::new(workload, boxes);
        let time = race(&mut [Runner::new(&scene, Hitscope::new(&scene))], |_| ())[0];
        println!("{} {boxes}: {time:.1} µs", name(workload));
    }
}

/// Says whether every ratio reaches its floor.
fn table(cases: &[Case]) -> bool {
    println!("| Workload | Boxes | Hitscope, µs | {} | Ratio | Floor | Best variant |", PEERS.join(" | "));
    println!("|{}", "---|".repeat(6 + PEERS.len()));
    let mut all_hold = true;
    for &Case { workload, boxes, floor } in cases {
        let (ours, peers) = against_peers(workload, boxes);
        let time_of = |library| peers.iter().find(|(variant, _)| variant.library == library).map(|(_, time)| *time);
        let times = PEERS.map(|library| time_of(library).map_or_else(|| "-".into(), figure)).join(" | ");
        let (best, time) = &peers[0];
        let ratio = time / ours;
        let verdict = if ratio < floor { " NOT MET" } else { "" };
        println!(
            "| {} | {boxes} | {} | {times} | {ratio:.1} | {floor}{verdict} | {}: {} |",
            name(workload),
            figure(ours),
            best.library,
            best.name
        );
        all_hold &= ratio >= floor;
    }
    all_hold
}

fn figure(microseconds: f64) -> String {
    format!("{microseconds:.*}", usize::from(microseconds < 100.0))
}
