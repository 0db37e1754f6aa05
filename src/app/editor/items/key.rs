//! What the editor knows an item by.

use std::collections::BTreeSet;

/// Tells an item from the others of its level through renames and edits. Keys rise in creation order, and none is used
/// twice in a document, so one that is kept too long means nothing rather than another item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemKey {
    Box(usize),
    /// An actor, or its box of this index.
    Actor(usize, Option<usize>),
}

pub type Selection = BTreeSet<ItemKey>;

impl ItemKey {
    pub const fn number(self) -> usize {
        let (Self::Box(number) | Self::Actor(number, _)) = self;
        number
    }

    /// For an actor's box, its index in the character.
    pub fn part(self) -> Option<usize> {
        if let Self::Actor(_, part) = self { part } else { None }
    }

    /// For an actor, its box of this index.
    pub fn with_part(self, part: Option<usize>) -> Self {
        if let Self::Actor(number, _) = self { Self::Actor(number, part) } else { self }
    }

    /// For an actor's box, the actor.
    pub fn whole(self) -> Self {
        self.with_part(None)
    }

    pub fn is_actor(self) -> bool {
        matches!(self, Self::Actor(_, None))
    }
}
