//! Runs that end early.

use std::fmt;

use super::Replay;
use crate::collision::{Events, MOST_CONTACTS, Tick};
use crate::text::grouped;

/// Is told of each tick before it is run, and says whether it is still wanted.
pub(crate) type Watcher<'a> = &'a dyn Fn(Tick) -> bool;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Halt {
    Abandoned,
    /// With the name of a box in the crowd.
    Overloaded(Tick, String),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Abandoned => f.write_str("the run was given up"),
            Self::Overloaded(tick, name) => write!(
                f,
                "tick {tick} has more than {} contacts, which is the limit. Spread out the boxes around {name:?}, or \
                 put them on layers that do not hit each other.",
                grouped(MOST_CONTACTS)
            ),
        }
    }
}

impl Replay {
    pub(crate) fn step_for(&mut self, watcher: Watcher) -> Result<Events, Halt> {
        let events = watcher(self.next_tick()).then(|| self.step()).ok_or(Halt::Abandoned)?;
        self.check_load().map(|()| events)
    }

    /// Whether the last pass could be trusted to find every contact.
    pub(crate) fn check_load(&self) -> Result<(), Halt> {
        let Some(id) = self.manager.overload() else { return Ok(()) };
        Err(Halt::Overloaded(self.manager.tick().unwrap_or_default(), self.manager.name(id).unwrap_or_default().into()))
    }
}
