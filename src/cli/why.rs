//! `hitscope why`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::collision::{BoxId, Tick};
use crate::format::FileError;
use crate::level::Level;
use crate::replay::{Closeness, Outcome, Replay, Study};
use crate::report::{json, plain};
use crate::text::{count, find_name, grouped, suggestion};

/// Two owners make a pair of every two of their boxes, and each pair is watched on every tick.
const MOST_PAIRS: usize = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level's file
    level: PathBuf,
    /// The attacker: a box, an actor or an owner
    from: String,
    /// The receiver: a box, an actor or an owner
    to: String,
    /// The tick to explain [default: the first hit, else the first contact, else the closest approach]
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let refuse = |cause: String| FileError::new(cause).in_file(&arguments.level);
    let mut replay = Replay::of_valid(&level);
    let nearest = nearest_to_a_hit(arguments, &level, replay.clone()).map_err(refuse)?;

    while replay.manager().tick() != Some(nearest.tick) {
        replay.step();
    }
    let why = replay.manager().explain(nearest.from, nearest.to).map_err(|error| refuse(error.to_string()))?;
    if arguments.json {
        return Ok(json::explanation(out, replay.manager(), &why)?);
    }
    plain::explanation(out, &why)?;
    if arguments.tick.is_some_and(|tick| tick >= level.settings.ticks) {
        writeln!(
            out,
            "The level has only {}, so a plain run ends before this one.",
            count(level.settings.ticks as usize, "tick")
        )?;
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

fn nearest_to_a_hit(arguments: &Arguments, level: &Level, mut replay: Replay) -> Result<Closeness, String> {
    let (attackers, receivers) = (resolve(&arguments.from, level, &replay)?, resolve(&arguments.to, level, &replay)?);
    if attackers.len().saturating_mul(receivers.len()) > MOST_PAIRS {
        return Err(format!("those make more than {} pairs. Name one box.", grouped(MOST_PAIRS)));
    }
    let pairs = attackers.iter().flat_map(|&from| receivers.iter().map(move |&to| (from, to)));
    let mut study = Study::new(pairs.filter(|(from, to)| from != to));
    let last = arguments.tick.unwrap_or(level.settings.ticks.saturating_sub(1));
    for tick in (0..=last).map(Tick) {
        replay.step();
        if arguments.tick.is_none_or(|asked| Tick(asked) == tick) {
            study.observe(replay.manager());
        }
    }
    let same = || format!("{:?} is both the attacker and the receiver, and a box never hits itself", arguments.from);
    study.ranking().first().copied().ok_or_else(same)
}

/// The box with this name, or the boxes of the actor, or else all that an owner of this name owns.
fn resolve(name: &str, level: &Level, replay: &Replay) -> Result<Vec<BoxId>, String> {
    let flat = level.flattened();
    let defs = || flat.boxes.iter().map(|item| &item.def);
    let names = defs().flat_map(|def| [Some(&*def.name), def.owner.as_deref()]).flatten();
    let known: BTreeSet<&str> = names.chain(level.actors.iter().map(|actor| &*actor.def.name)).collect();
    let unknown = || format!("there is no box, actor or owner {name:?}.{}", suggestion(name, known.iter().copied()));
    let name = find_name(name, known.iter().copied()).and_then(|index| known.iter().nth(index)).ok_or_else(unknown)?;
    let owned =
        || replay.ids().zip(defs()).filter(|(_, def)| def.owner.as_deref() == Some(name)).map(|(id, _)| id).collect();
    let of_actor = || replay.actor(name).map(|actor| actor.boxes().collect());
    let boxes: Vec<_> = replay.box_id(name).map(|id| vec![id]).or_else(of_actor).unwrap_or_else(owned);
    if boxes.is_empty() { Err(format!("the actor {name:?} has no boxes")) } else { Ok(boxes) }
}
