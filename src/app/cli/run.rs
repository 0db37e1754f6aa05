//! `hitscope run`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::Failure;
use super::progress::{run_error, with_progress_if};
use crate::app::report::{json, plain};
use crate::collision::Tick;
use crate::level::Level;
use crate::replay::Replay;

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
    let mut replay = Replay::of_valid(&level);
    let mut totals = plain::Totals::default();
    let print = if arguments.json { json::event } else { plain::event };
    let ticks = arguments.ticks.unwrap_or(level.settings.ticks);
    // Events that scroll by show the progress themselves.
    let shows_progress = arguments.summary || !std::io::stdout().is_terminal();
    with_progress_if(shows_progress, "Running", |progress| -> Result<(), Failure> {
        for tick in (0..ticks).map(Tick) {
            let events =
                replay.step_for(&progress.of_run(ticks)).map_err(|error| run_error(&arguments.level, &error))?;
            totals.add_tick(&events);
            if !arguments.summary {
                for &event in events.iter() {
                    print(out, replay.manager(), tick, event)?;
                }
            }
        }
        Ok(())
    })?;
    if !arguments.json {
        writeln!(out, "{totals}")?;
    }
    Ok(())
}
