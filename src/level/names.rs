//! Which boxes a name stands for.

use std::collections::BTreeMap;

use super::Level;
use crate::text::{find_name, suggestion};

/// A level's boxes, actors and owners. Boxes are told by their places in creation order.
pub(crate) struct Names {
    meanings: BTreeMap<String, Vec<usize>>,
    /// The name of each box.
    boxes: Vec<String>,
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
        Names { meanings, boxes }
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
        let exact = self.meanings.get_key_value(typed).map(|(name, _)| name.as_str());
        exact.or_else(|| self.all().nth(find_name(typed, self.all())?)).ok_or_else(|| self.unknown(typed))
    }

    pub fn unknown(&self, typed: &str) -> String {
        format!("there is no box, actor or owner {typed:?}.{}", suggestion(typed, self.all()))
    }
}
