//! The difference between two states of a level. It grows with what differs, not with the level.

use std::collections::BTreeMap;

use crate::level::{BoxKey, Level, LevelBox, Settings};

/// A value before and after.
#[derive(Clone, Debug)]
pub struct Delta<T> {
    pub before: T,
    pub after: T,
}

impl<T: Clone> Delta<T> {
    fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Change {
    pub settings: Option<Box<Delta<Settings>>>,
    /// `None` on one side is a box added or removed.
    pub boxes: BTreeMap<BoxKey, Box<Delta<Option<LevelBox>>>>,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.settings.is_none() && self.boxes.is_empty()
    }

    /// It gives a box a name that it did not have.
    pub fn renames(&self) -> bool {
        fn name(item: &Option<LevelBox>) -> Option<&str> {
            item.as_ref().map(|item| item.def.name.as_str())
        }
        self.boxes.values().any(|delta| delta.after.is_some() && name(&delta.before) != name(&delta.after))
    }

    pub fn set_settings(&mut self, before: &Settings, after: Settings) {
        let before = self.settings.take().map_or_else(|| before.clone(), |earlier| earlier.before);
        self.settings = (before != after).then(|| Box::new(Delta { before, after }));
    }

    pub fn set_box(&mut self, key: BoxKey, before: Option<&LevelBox>, after: Option<LevelBox>) {
        let before = self.boxes.remove(&key).map_or_else(|| before.cloned(), |earlier| earlier.before);
        if before != after {
            self.boxes.insert(key, Box::new(Delta { before, after }));
        }
    }

    /// Becomes this change followed by `later`.
    pub fn absorb(&mut self, later: &Self) {
        if let Some(settings) = &later.settings {
            self.set_settings(&settings.before, settings.after.clone());
        }
        for (&key, item) in &later.boxes {
            self.set_box(key, item.before.as_ref(), item.after.clone());
        }
    }

    pub fn reversed(&self) -> Self {
        Self {
            settings: self.settings.as_ref().map(|settings| Box::new(settings.reversed())),
            boxes: self.boxes.iter().map(|(&key, item)| (key, Box::new(item.reversed()))).collect(),
        }
    }

    pub fn apply(&self, level: &mut Level) {
        if let Some(settings) = &self.settings {
            level.settings = settings.after.clone();
        }
        let (mut added, mut removes) = (Vec::new(), false);
        for (&key, item) in &self.boxes {
            match (index_of(level, key), &item.after) {
                (Some(index), Some(after)) => level.boxes[index] = after.clone(),
                (None, Some(after)) => added.push(after.clone()),
                (_, None) => removes = true,
            }
        }
        if removes {
            level.boxes.retain(|item| self.boxes.get(&item.key).is_none_or(|delta| delta.after.is_some()));
        }
        if !added.is_empty() {
            level.boxes.append(&mut added);
            level.boxes.sort_by_key(|item| item.key);
        }
    }
}

/// A document keeps its boxes in the order of their keys.
pub fn index_of(level: &Level, key: BoxKey) -> Option<usize> {
    level.boxes.binary_search_by_key(&key, |item| item.key).ok()
}
