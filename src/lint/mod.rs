//! Settings that are legal, and probably not what was meant.

mod actors;
mod freezes;
mod layers;
mod sheet;
mod tunnels;
mod users;

pub(crate) use actors::check_character;
pub(crate) use sheet::{cells_outside, check_sheet};
pub(crate) use tunnels::Tunnels;

use crate::collision::Tick;
use crate::level::Level;
use crate::replay::{Halt, Replay, Watcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    InertBox,
    NobodyOnLayer,
    UnusedLayer,
    Tunnelling,
    EndlessFreeze,
    TickRate,
    UnplacedBox,
    BrokenReference,
    MissingSheet,
    CellOutsideSheet,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::InertBox => "inert_box",
            Self::NobodyOnLayer => "nobody_on_layer",
            Self::UnusedLayer => "unused_layer",
            Self::Tunnelling => "tunnelling",
            Self::EndlessFreeze => "endless_freeze",
            Self::TickRate => "tick_rate",
            Self::UnplacedBox => "unplaced_box",
            Self::BrokenReference => "broken_reference",
            Self::MissingSheet => "missing_sheet",
            Self::CellOutsideSheet => "cell_outside_sheet",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub kind: Kind,
    /// With the remedy.
    pub message: String,
    /// Indices into the boxes of the flattened level, or of the character; for a pair, the attacker first.
    pub boxes: Vec<usize>,
    pub tick: Option<Tick>,
}

/// The problems that show without running the level.
pub(crate) fn without_running(level: &Level) -> Vec<Problem> {
    let flat = level.flattened();
    [actors::check(level), layers::check(&flat, level.settings.layers.len()), freezes::check(&flat)].concat()
}

/// All problems of a valid level, which takes a whole run of it.
pub(crate) fn check(level: &Level, watcher: Watcher) -> Result<Vec<Problem>, Halt> {
    let (mut replay, mut tunnels) = (Replay::of_valid(level), Tunnels::default());
    for _ in 0..level.settings.ticks {
        replay.step_for(watcher)?;
        tunnels.observe(replay.manager());
    }
    Ok([tunnels.problems(), without_running(level)].concat())
}
