//! `hitscope why`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::progress::{running, with_progress};
use crate::app::progress::Progress;
use crate::app::report::{json, plain};
use crate::collision::Tick;
use crate::format::FileError;
use crate::level::{Group, Level, Names};
use crate::replay::{Approach, Outcome, PairSearch, Replay};
use crate::support::limits::MAX_TICKS;
use crate::support::text::count;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level's file
    level: PathBuf,
    /// The attacker: a box, an actor, a template or an owner
    from: String,
    /// The receiver: a box, an actor, a template or an owner
    to: String,
    /// The tick to explain [default: the first hit, else the first contact, else the closest approach]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..i64::from(MAX_TICKS)))]
    tick: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let refuse = |cause: String| FileError::new(cause).in_file(&arguments.level);
    let mut replay = Replay::of_valid(&level);
    let nearest =
        with_progress("Running", |progress| nearest_to_a_hit(arguments, &level, &replay, progress)).map_err(refuse)?;
    running(&arguments.level, nearest.tick.0, |keep_going| {
        for _ in 0..=nearest.tick.0 {
            replay.step_for(keep_going)?;
        }
        Ok(())
    })?;
    let why = replay.manager().explain(nearest.from, nearest.to).map_err(|error| refuse(error.to_string()))?;
    if arguments.json {
        return Ok(json::explanation(out, replay.manager(), &why)?);
    }
    plain::explanation(out, &why)?;
    if arguments.tick.is_some_and(|tick| tick >= level.settings.ticks) {
        let length = count(level.settings.ticks as usize, "tick");
        writeln!(out, "The level has only {length}, so a plain run ends before this one.")?;
    } else if arguments.tick.is_none() {
        let chosen = match nearest.outcome {
            Outcome::Hit => "first hit",
            Outcome::Blocked => "first contact",
            Outcome::Miss => "closest approach",
        };
        writeln!(out, "That is their {chosen}. Ask about another tick with --tick.")?;
    }
    Ok(())
}

fn nearest_to_a_hit(
    arguments: &Arguments,
    level: &Level,
    start: &Replay,
    progress: &Progress,
) -> Result<Approach, String> {
    let names = level.names();
    let groups = [resolve(&arguments.from, &names)?, resolve(&arguments.to, &names)?];
    let mut search = PairSearch::between(groups[0].clone(), groups[1].clone(), start);
    let mut was_in_play = [false; 2];
    let last = arguments.tick.unwrap_or(level.settings.ticks.saturating_sub(1));
    loop {
        let mut replay = start.clone();
        for tick in (0..=last).map(Tick) {
            replay.step_for(&progress.of_run(last)).map_err(|error| error.to_string())?;
            if arguments.tick.is_none_or(|asked| Tick(asked) == tick) {
                search.observe(&replay);
                for (was_in_play, group) in was_in_play.iter_mut().zip(&groups) {
                    *was_in_play = *was_in_play || !replay.ids_in(group).is_empty();
                }
            }
        }
        if !search.retry().map_err(|error| error.to_string())? {
            break;
        }
    }
    if let Some((name, _)) = [&arguments.from, &arguments.to].into_iter().zip(was_in_play).find(|&(_, was)| !was) {
        let when = arguments.tick.map_or("any tick".into(), |tick| format!("tick {tick}"));
        return Err(format!(
            "{name:?} stands for copies, and there is no such copy on {when}. Each lives from its Spawn or Fan until it is destroyed"
        ));
    }
    let same = || format!("{:?} is both the attacker and the receiver, and a box never hits itself", arguments.from);
    search.best().ok_or_else(same)
}

fn resolve(typed: &str, names: &Names) -> Result<Group, String> {
    let name = names.spelling(typed)?;
    let group = names.group(name);
    if group.boxes.is_empty() { Err(format!("the actor {name:?} has no boxes")) } else { Ok(group) }
}
