//! `hitscope run`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::Failure;
use super::progress::{halted, showing_if};
use crate::collision::Tick;
use crate::level::Level;
use crate::replay::Replay;
use crate::report::{json, plain};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level's file
    level: PathBuf,
    /// Run this many ticks instead of the level's own number
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Print one JSON object per event and line
    #[arg(long)]
    json: bool,
    /// Print only the totals
    #[arg(long, conflicts_with = "json")]
    summary: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let (mut replay, mut totals) = (Replay::of_valid(&level), plain::Totals::default());
    let print = if arguments.json { json::event } else { plain::event };
    let ticks = arguments.ticks.unwrap_or(level.settings.ticks);
    // Events that scroll by show the progress themselves.
    showing_if(arguments.summary || !std::io::stdout().is_terminal(), "Running", |progress| {
        (0..ticks).map(Tick).try_for_each(|tick| {
            let events = replay.step_for(&progress.watcher(ticks)).map_err(|halt| halted(&arguments.level, &halt))?;
            totals.add_tick(&events);
            let listed = if arguments.summary { &[] } else { &events[..] };
            listed.iter().try_for_each(|&event| print(out, replay.manager(), tick, event)).map_err(Failure::from)
        })
    })?;
    if !arguments.json {
        writeln!(out, "{totals}")?;
    }
    Ok(())
}
