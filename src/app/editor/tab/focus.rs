//! What the Why panel is about, which follows from the selection.

use super::preview::{DUMMY, SUBJECT};
use crate::app::editor::items::{Item, ItemKey, Items, Selection};
use crate::collision::BoxDef;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Nothing,
    /// A box or an actor, against the other or else against everything.
    Among(ItemKey, Option<ItemKey>),
    /// The attacking box and the receiving one.
    Pair(ItemKey, ItemKey),
}

impl Focus {
    pub(super) fn in_level(self, items: &Items, selection: &Selection) -> Self {
        let selected: Vec<_> = selection.iter().filter_map(|&key| items.get(key)).take(3).collect();
        match selected[..] {
            [only] => Self::Among(only.key, None),
            [a, b] if a.key.is_actor() || b.key.is_actor() => Self::Among(a.key, Some(b.key)),
            [a, b] => self.pair(a, b),
            _ => Self::Nothing,
        }
    }

    /// A character's box is asked about the dummy, which need not be selected for that. While the clip loops, only the
    /// whole of it can be read.
    pub(super) fn in_character(self, items: &Items, selection: &Selection, is_running: bool) -> Self {
        let only = selection.first().filter(|&&key| selection.len() == 1 && items.owns_box(key) && !is_running);
        let pair = only.and_then(|&key| {
            let own = items.get(key)?;
            let parts = items.iter().filter(|item| item.key.whole() == DUMMY && item.key != DUMMY);
            let opposite = parts.filter(|part| !own.def.dst.is_empty() || !part.def.dst.is_empty());
            let rank = |part: &Item| (!self.is_pair_of(own.key, part.key), !own.def.dst.intersects(part.def.src));
            Some(self.pair(own, opposite.min_by_key(rank)?))
        });
        pair.unwrap_or(if items.get(DUMMY).is_some() { Self::Among(SUBJECT, Some(DUMMY)) } else { Self::Nothing })
    }

    /// A pair keeps its direction while it stays selected, whatever is done to its layers.
    fn pair(self, a: Item, b: Item) -> Self {
        match attacks(a.def, b.def) {
            _ if self.is_pair_of(a.key, b.key) => self,
            true => Self::Pair(a.key, b.key),
            false => Self::Pair(b.key, a.key),
        }
    }

    fn is_pair_of(self, a: ItemKey, b: ItemKey) -> bool {
        self == Self::Pair(a, b) || self == Self::Pair(b, a)
    }
}

/// Whether `a` is the likelier attacker of the two.
pub fn attacks(a: &BoxDef, b: &BoxDef) -> bool {
    let rank = |a: &BoxDef, b: &BoxDef| (a.dst.intersects(b.src), !a.dst.is_empty(), a.src.is_empty());
    rank(a, b) >= rank(b, a)
}
