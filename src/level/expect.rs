//! What a level expects of its own run.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Level, TickSet};
use crate::character::Origin;
use crate::collision::Tick;
use crate::support::text::{count, printable};

/// How often, or when, one thing hits another in a run of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// The attacker: a box, an actor (its boxes), or else an owner (all that it owns at the start).
    pub from: String,
    /// The receiver, named likewise.
    pub to: String,
    /// What must happen.
    pub hits: Hits,
    /// Free text.
    pub note: String,
    pub(crate) origin: Origin,
}

/// What an [`Expectation`] asks for. A blocked contact is no hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hits {
    /// No hit.
    Never,
    /// Exactly this many hit events.
    Times(u32),
    /// This many hit events or more.
    AtLeast(u32),
    /// Hits on these ticks, and on no others.
    At(Vec<Tick>),
    /// Hits on every tick of these ranges, and on no others.
    During(Vec<RangeInclusive<Tick>>),
}

impl Expectation {
    /// One without a note.
    pub fn new(from: impl Into<String>, to: impl Into<String>, hits: Hits) -> Self {
        Self { from: from.into(), to: to.into(), hits, note: String::new(), origin: Origin::default() }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} -> {}", printable(&self.from), printable(&self.to))
    }
}

impl Hits {
    /// The plainest way to ask for these ticks.
    pub(crate) fn on(ticks: &TickSet) -> Self {
        match ticks.runs() {
            [] => Self::Never,
            runs if runs.iter().all(|run| run.start() == run.end()) => {
                Self::At(runs.iter().map(|run| *run.start()).collect())
            }
            runs => Self::During(runs.into()),
        }
    }

    /// `None` if it only counts hits.
    pub(crate) fn ticks(&self) -> Option<TickSet> {
        match self {
            Self::Never => Some(TickSet::default()),
            Self::Times(_) | Self::AtLeast(_) => None,
            Self::At(ticks) => Some(ticks.iter().map(|&tick| tick..=tick).collect()),
            Self::During(runs) => Some(runs.iter().cloned().collect()),
        }
    }
}

/// In words, such as "at least 2 hits" or "a hit on tick 9".
impl fmt::Display for Hits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ticks = self.ticks().unwrap_or_default();
        match (self, ticks.runs()) {
            (&Self::Times(times @ 1..), _) => write!(f, "exactly {}", count(times as usize, "hit")),
            (&Self::AtLeast(times), _) => write!(f, "at least {}", count(times as usize, "hit")),
            (_, []) => write!(f, "no hit"),
            (_, [only]) if only.start() == only.end() => write!(f, "a hit on {ticks}"),
            _ => write!(f, "hits on {ticks}"),
        }
    }
}

impl Level {
    pub(crate) fn expects_something(&self) -> bool {
        !self.expect.is_empty() || self.settings.expect_no_others
    }
}
