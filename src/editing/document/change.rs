//! The difference between two states of a document. It grows with what differs, not with the level.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::editing::rig::Draft;
use crate::format::Source;
use crate::level::{Expectation, ItemKey, Level, LevelActor, LevelBox, Settings, Start};

/// A value before and after.
#[derive(Clone, Debug)]
pub struct Delta<T> {
    pub before: T,
    pub after: T,
}

impl<T: Clone + PartialEq> Delta<T> {
    /// `earlier` followed by a step from `before` to `after`, unless that comes to nothing.
    pub fn following(earlier: Option<Box<Self>>, before: T, after: T) -> Option<Box<Self>> {
        let before = earlier.map_or(before, |earlier| earlier.before);
        (before != after).then(|| Box::new(Self { before, after }))
    }

    fn absorb(earlier: &mut Option<Box<Self>>, later: &Option<Box<Self>>) {
        if let Some(later) = later {
            *earlier = Self::following(earlier.take(), later.before.clone(), later.after.clone());
        }
    }

    fn reversed(&self) -> Box<Self> {
        Box::new(Self { before: self.after.clone(), after: self.before.clone() })
    }
}

pub trait Item: Clone + PartialEq {
    fn key(&self) -> ItemKey;
    fn name(&self) -> &str;
}

impl Item for LevelBox {
    fn key(&self) -> ItemKey {
        self.key
    }

    fn name(&self) -> &str {
        &self.def.name
    }
}

impl Item for LevelActor {
    fn key(&self) -> ItemKey {
        self.key
    }

    fn name(&self) -> &str {
        &self.def.name
    }
}

/// A document keeps its items in the order of their keys.
pub fn find<T: Item>(items: &[T], key: ItemKey) -> Option<&T> {
    items.binary_search_by_key(&key, T::key).ok().map(|index| &items[index])
}

/// `None` on one side is an item added or removed.
#[derive(Clone, Debug)]
pub struct Deltas<T>(pub BTreeMap<ItemKey, Box<Delta<Option<T>>>>);

impl<T> Default for Deltas<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Item> Deltas<T> {
    pub fn set(&mut self, key: ItemKey, before: Option<&T>, after: Option<T>) {
        let delta = Delta::following(self.0.remove(&key), before.cloned(), after);
        self.0.extend(delta.map(|delta| (key, delta)));
    }

    /// Items with the same key are taken for the same.
    pub fn between(old: &[T], new: Vec<T>) -> Self {
        let mut deltas = Self::default();
        old.iter()
            .filter(|item| find(&new, item.key()).is_none())
            .for_each(|item| deltas.set(item.key(), Some(item), None));
        new.into_iter().for_each(|item| deltas.set(item.key(), find(old, item.key()), Some(item)));
        deltas
    }

    /// Changes an item further.
    pub fn update(&mut self, item: &T, edit: impl FnOnce(&mut T)) {
        let mut edited = self.0.get(&item.key()).and_then(|delta| delta.after.clone()).unwrap_or_else(|| item.clone());
        edit(&mut edited);
        self.set(item.key(), Some(item), Some(edited));
    }

    pub fn after(&self) -> impl Iterator<Item = &T> {
        self.0.values().flat_map(|delta| &delta.after)
    }

    pub fn added(&self) -> impl Iterator<Item = ItemKey> {
        self.0.iter().filter(|(_, delta)| delta.before.is_none()).map(|(&key, _)| key)
    }

    /// The key of each item that is removed, with that of the added one of its name.
    fn successors(&self) -> impl Iterator<Item = (ItemKey, ItemKey)> {
        let added: HashMap<_, _> = self.after().map(|item| (item.name(), item.key())).collect();
        let removed = self.0.values().flat_map(|delta| &delta.before);
        removed.filter_map(move |item| Some((item.key(), *added.get(item.name())?)))
    }

    fn renames(&self) -> bool {
        self.0.values().any(|delta| {
            delta.after.is_some() && delta.before.as_ref().map(T::name) != delta.after.as_ref().map(T::name)
        })
    }

    fn absorb(&mut self, later: &Self) {
        later.0.iter().for_each(|(&key, delta)| self.set(key, delta.before.as_ref(), delta.after.clone()));
    }

    fn reversed(&self) -> Self {
        Self(self.0.iter().map(|(&key, delta)| (key, delta.reversed())).collect())
    }

    fn apply(&self, items: &mut Vec<T>) {
        let (mut added, mut removes) = (Vec::new(), false);
        for (key, delta) in &self.0 {
            match (items.binary_search_by_key(key, T::key), &delta.after) {
                (Ok(index), Some(after)) => items[index] = after.clone(),
                (Err(_), Some(after)) => added.push(after.clone()),
                (_, None) => removes = true,
            }
        }
        if removes {
            items.retain(|item| self.0.get(&item.key()).is_none_or(|delta| delta.after.is_some()));
        }
        if !added.is_empty() {
            items.append(&mut added);
            items.sort_by_key(T::key);
        }
    }
}

/// For each item before a reload, the one of its name after it.
pub struct Successors(HashMap<ItemKey, ItemKey>);

impl Successors {
    pub fn of(&self, key: ItemKey) -> Option<ItemKey> {
        Some(match *self.0.get(&key.whole())? {
            ItemKey::Actor(number, _) => ItemKey::Actor(number, key.part()),
            whole => whole,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Change {
    pub settings: Option<Box<Delta<Settings>>>,
    pub boxes: Deltas<LevelBox>,
    pub actors: Deltas<LevelActor>,
    pub expect: Option<Box<Delta<Vec<Expectation>>>>,
    pub start: Option<Box<Delta<Start>>>,
    /// All that a character's document ever changes.
    pub draft: Option<Box<Delta<Draft>>>,
    /// The text that the items stand in, when another has been read. Such a change is a step of its own.
    pub source: Option<Box<Delta<Arc<Source>>>>,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        let Self { settings, boxes, actors, expect, start, draft, source } = self;
        settings.is_none()
            && boxes.0.is_empty()
            && actors.0.is_empty()
            && expect.is_none()
            && start.is_none()
            && draft.is_none()
            && source.is_none()
    }

    /// It gives a box or an actor a name that it did not have.
    pub fn renames(&self) -> bool {
        self.boxes.renames() || self.actors.renames()
    }

    /// It changes boxes of the level, adds and removes none, and leaves all else alone.
    pub fn only_alters_boxes(&self) -> bool {
        let stays = |delta: &Delta<Option<LevelBox>>| delta.before.is_some() && delta.after.is_some();
        self.settings.is_none() && self.actors.0.is_empty() && self.boxes.0.values().all(|delta| stays(delta))
    }

    /// For a change to another text, which gives every item a new key.
    pub fn successors(&self) -> Option<Successors> {
        self.source.as_ref().map(|_| Successors(self.boxes.successors().chain(self.actors.successors()).collect()))
    }

    pub fn keys(&self) -> impl Iterator<Item = ItemKey> {
        self.boxes.0.keys().chain(self.actors.0.keys()).copied()
    }

    pub fn set_settings(&mut self, before: &Settings, after: Settings) {
        self.settings = Delta::following(self.settings.take(), before.clone(), after);
    }

    /// Becomes this change followed by `later`.
    pub fn absorb(&mut self, later: &Self) {
        Delta::absorb(&mut self.settings, &later.settings);
        self.boxes.absorb(&later.boxes);
        self.actors.absorb(&later.actors);
        Delta::absorb(&mut self.expect, &later.expect);
        Delta::absorb(&mut self.start, &later.start);
        Delta::absorb(&mut self.draft, &later.draft);
    }

    pub fn reversed(&self) -> Self {
        Self {
            settings: self.settings.as_deref().map(Delta::reversed),
            boxes: self.boxes.reversed(),
            actors: self.actors.reversed(),
            expect: self.expect.as_deref().map(Delta::reversed),
            start: self.start.as_deref().map(Delta::reversed),
            draft: self.draft.as_deref().map(Delta::reversed),
            source: self.source.as_deref().map(Delta::reversed),
        }
    }

    pub fn apply(&self, level: &mut Level) {
        self.settings.iter().for_each(|delta| level.settings = delta.after.clone());
        self.boxes.apply(&mut level.boxes);
        self.actors.apply(&mut level.actors);
        self.expect.iter().for_each(|delta| level.expect.clone_from(&delta.after));
        self.start.iter().for_each(|delta| level.start.clone_from(&delta.after));
    }
}
