//! Which boxes a name stands for.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use super::Level;
use crate::text::suggestion;

/// A level's boxes, actors and owners. Boxes are told by their places in creation order.
pub(crate) struct Names {
    meanings: BTreeMap<String, Vec<usize>>,
    /// The name of each box.
    boxes: Vec<String>,
    /// By a name in lower case, the only one that is spelt like that. It is made when first needed.
    spellings: OnceCell<HashMap<String, Option<String>>>,
}

impl Level {
    pub(crate) fn names(&self) -> Names {
        let mut boxes: Vec<_> = self.boxes.iter().map(|item| item.def.name.clone()).collect();
        let (mut meanings, mut actors) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, item) in self.boxes.iter().enumerate() {
            item.def.owner.iter().for_each(|owner| meanings.entry(owner.clone()).or_default().push(index));
        }
        for actor in &self.actors {
            let first = boxes.len();
            boxes.extend(actor.character.box_names().map(|name| actor.def.name_of(name)));
            actor
                .def
                .owner
                .iter()
                .for_each(|owner| meanings.entry(owner.clone()).or_default().extend(first..boxes.len()));
            actors.push((actor.def.name.clone(), (first..boxes.len()).collect()));
        }
        // An actor or a box takes its name from an owner.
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

    /// None for an unknown name.
    pub fn boxes(&self, name: &str) -> &[usize] {
        self.meanings.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn box_index(&self, name: &str) -> Option<usize> {
        self.boxes(name).first().copied().filter(|&index| self.boxes[index] == name)
    }

    /// The name as the level spells it, or else why there is none.
    pub fn spelling(&self, typed: &str) -> Result<&str, String> {
        self.find(typed).ok_or_else(|| self.unknown(typed))
    }

    /// Exactly, or else in another letter case if only one can be meant.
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
