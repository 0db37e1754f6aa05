//! The keys of a level that was read from a file.

use super::{ItemKey, Level};

impl Level {
    pub(crate) fn number_from(&mut self, first: usize) {
        for (number, item) in (first..).zip(&mut self.boxes) {
            item.key = ItemKey::Box(number);
        }
        for (number, actor) in (first..).zip(&mut self.actors) {
            actor.key = ItemKey::Actor(number, None);
        }
    }

    /// Where an item stands among the boxes or the actors of a level that is numbered without gaps.
    pub(crate) fn position_of(&self, key: ItemKey) -> Option<usize> {
        let first = match key {
            ItemKey::Box(_) => self.boxes.first()?.key,
            ItemKey::Actor(..) => self.actors.first()?.key,
        };
        key.number().checked_sub(first.number())
    }
}
