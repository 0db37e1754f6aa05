//! A name of its own for each of a game's boxes, as a recording gives them.

use std::collections::BTreeMap;

use crate::live::protocol::{BoxState, Serial};
use crate::support::fresh_names::FreshNames;

pub struct BoxNames {
    /// What the game calls each, and what it is called here.
    known: BTreeMap<Serial, [String; 2]>,
    fresh: FreshNames,
}

impl BoxNames {
    pub fn new() -> Self {
        Self { known: BTreeMap::new(), fresh: FreshNames::among(std::iter::empty()) }
    }

    /// Says whether the name is a new one. After a rollback, a serial may be another box's.
    pub fn rename(&mut self, state: &mut BoxState) -> bool {
        if let Some([_, given]) = self.known.get(&state.serial).filter(|[own, _]| *own == state.name) {
            state.name.clone_from(given);
            return false;
        }
        let given = self.fresh.like(if state.name.is_empty() { "box" } else { &state.name });
        self.known.insert(state.serial, [std::mem::replace(&mut state.name, given.clone()), given]);
        true
    }

    pub fn retain(&mut self, is_kept: impl Fn(Serial) -> bool) {
        self.known.retain(|&serial, _| is_kept(serial));
        self.fresh = FreshNames::among(self.known.values().map(|[_, given]| given.as_str()));
    }
}
