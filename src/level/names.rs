//! Which boxes a name stands for.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use super::Level;
use crate::support::text::suggestion;

/// The names of a level's boxes, actors and owners. A box is given by its place in creation order.
pub(crate) struct Names {
    /// The boxes that each name stands for.
    meanings: BTreeMap<String, Vec<usize>>,
    /// The name of each box.
    boxes: Vec<String>,
    /// By a name in lower case, the only one that is spelt like that. It is made when first needed.
    spellings: OnceCell<HashMap<String, Option<String>>>,
}

impl Level {
    pub(crate) fn names(&self) -> Names {
        let mut boxes: Vec<_> = self.boxes.iter().map(|item| item.def.name.clone()).collect();
        let mut meanings = BTreeMap::<_, Vec<_>>::new();
        let mut actors = Vec::new();
        for (index, item) in self.boxes.iter().enumerate() {
            if let Some(owner) = &item.def.owner {
                meanings.entry(owner.clone()).or_default().push(index);
            }
        }
        for actor in &self.actors {
            let first = boxes.len();
            boxes.extend(actor.character.box_names().map(|name| actor.def.name_of(name)));
            if let Some(owner) = &actor.def.owner {
                meanings.entry(owner.clone()).or_default().extend(first..boxes.len());
            }
            actors.push((actor.def.name.clone(), (first..boxes.len()).collect()));
        }
        // Where names clash, a box's comes before an actor's, and an actor's before an owner's.
        meanings.extend(actors);
        meanings.extend(boxes.iter().enumerate().map(|(index, name)| (name.clone(), vec![index])));
        Names { meanings, boxes, spellings: OnceCell::new() }
    }
}

impl Names {
    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.meanings.keys().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.meanings.contains_key(name)
    }

    /// The boxes that the name stands for. It is empty for an unknown name.
    pub fn boxes(&self, name: &str) -> &[usize] {
        self.meanings.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn box_index(&self, name: &str) -> Option<usize> {
        self.boxes(name).first().copied().filter(|&index| self.boxes[index] == name)
    }

    /// The name that matches exactly, or else in another letter case if only one can be meant.
    pub fn find(&self, typed: &str) -> Option<&str> {
        let exact = self.meanings.get_key_value(typed).map(|(name, _)| name.as_str());
        exact.or_else(|| self.spellings.get_or_init(|| self.by_lower_case()).get(&typed.to_lowercase())?.as_deref())
    }

    fn by_lower_case(&self) -> HashMap<String, Option<String>> {
        let mut spellings = HashMap::new();
        for name in self.all() {
            spellings.entry(name.to_lowercase()).and_modify(|only| *only = None).or_insert_with(|| Some(name.into()));
        }
        spellings
    }

    pub fn unknown(&self, typed: &str) -> String {
        format!("there is no box, actor or owner {typed:?}.{}", suggestion(typed, self.all()))
    }
}
