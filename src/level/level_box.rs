//! A box of a level.

use super::Action;
use crate::collision::{BoxDef, Tick};

/// Tells a box from the others of its level through renames and edits. The boxes of a file are numbered as listed,
/// and new ones take higher numbers, so keys rise with creation order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BoxKey(pub usize);

/// A box, and what it does when its level is replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelBox {
    /// The box as it starts. Its name is unique in the level.
    pub def: BoxDef,
    /// Free text.
    pub note: String,
    /// What it does on which tick. The entries of one tick run in the order given.
    pub script: Vec<(Tick, Action)>,
    /// What it does on the tick after it was hit.
    pub on_collide: Vec<Action>,
    /// What it does on the tick after it landed a hit.
    pub on_hit: Vec<Action>,
    /// The pixels a tick at which the arrow keys steer it while the editor runs the level.
    pub steer: Option<f32>,
    /// The editor does not draw it. It still collides.
    pub hidden: bool,
    /// The editor's canvas does not select or move it.
    pub locked: bool,
    pub(crate) key: BoxKey,
}

impl LevelBox {
    /// The box, doing nothing.
    pub fn new(def: BoxDef) -> Self {
        let (note, script, on_collide, on_hit, key) = Default::default();
        Self { def, note, script, on_collide, on_hit, steer: None, hidden: false, locked: false, key }
    }
}

/// Leaves out the key, which is not part of what a file says.
impl PartialEq for LevelBox {
    fn eq(&self, other: &Self) -> bool {
        let Self { def, note, script, on_collide, on_hit, steer, hidden, locked, key: _ } = self;
        (def, note, script, on_collide, on_hit)
            == (&other.def, &other.note, &other.script, &other.on_collide, &other.on_hit)
            && (*steer, *hidden, *locked) == (other.steer, other.hidden, other.locked)
    }
}
