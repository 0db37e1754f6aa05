//! What the Why panel is about, which follows from the selection.

use super::document::Document;
use super::rig::{DUMMY, SUBJECT};
use crate::level::{ItemKey, LevelBox};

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
    /// A pair keeps its direction while it stays selected, whatever is done to its layers.
    pub(super) fn following(self, document: &Document, is_running: bool) -> Self {
        let mut selected = document.selection().iter().filter_map(|&key| document.get(key));
        let (first, mut second, third) = (selected.next(), selected.next(), selected.next());
        if document.rig().is_some() {
            // A character's box is asked about the dummy, which need not be selected for that. While the clip loops,
            // only the whole of it can be read.
            let own = first.filter(|item| second.is_none() && document.owns_box(item.key) && !is_running);
            let parts = document.items().filter(|item| item.key.whole() == DUMMY && item.key != DUMMY);
            second = own.and_then(|own| {
                let opposite = parts.filter(|part| !own.def.dst.is_empty() || !part.def.dst.is_empty());
                opposite.min_by_key(|part| (!self.is_pair_of(own.key, part.key), !own.def.dst.intersects(part.def.src)))
            });
            if second.is_none() {
                return document.get(DUMMY).map_or(Self::Nothing, |_| Self::Among(SUBJECT, Some(DUMMY)));
            }
        }
        match (first, second, third) {
            (Some(only), None, _) => Self::Among(only.key, None),
            (Some(a), Some(b), None) if a.key.is_actor() || b.key.is_actor() => Self::Among(a.key, Some(b.key)),
            (Some(a), Some(b), None) if self.is_pair_of(a.key, b.key) => self,
            (Some(a), Some(b), None) if attacks(a, b) => Self::Pair(a.key, b.key),
            (Some(a), Some(b), None) => Self::Pair(b.key, a.key),
            _ => Self::Nothing,
        }
    }

    fn is_pair_of(self, a: ItemKey, b: ItemKey) -> bool {
        self == Self::Pair(a, b) || self == Self::Pair(b, a)
    }
}

/// Whether `a` is the likelier attacker of the two.
pub fn attacks(a: &LevelBox, b: &LevelBox) -> bool {
    let claim =
        |a: &LevelBox, b: &LevelBox| (a.def.dst.intersects(b.def.src), !a.def.dst.is_empty(), a.def.src.is_empty());
    claim(a, b) >= claim(b, a)
}
