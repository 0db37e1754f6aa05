//! `hitscope run`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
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
    for tick in (0..arguments.ticks.unwrap_or(level.settings.ticks)).map(Tick) {
        let events = replay.step();
        totals.add_tick(&events);
        if !arguments.summary {
            events.into_iter().try_for_each(|event| print(out, replay.manager(), tick, event))?;
        }
    }
    if !arguments.json {
        writeln!(out, "{totals}")?;
    }
    Ok(())
}
