//! A level with a key for each of its boxes and actors.

use std::ops::Deref;
use std::sync::Arc;

use super::ItemKey;
use crate::app::live::Capture;
use crate::level::{Level, LevelActor, LevelBox};

#[derive(Clone, Debug, Default)]
pub struct KeyedLevel {
    level: Level,
    /// One for each box, in rising order.
    box_keys: Vec<ItemKey>,
    actor_keys: Vec<ItemKey>,
    /// For a live game, which is run in place of any script. A box's key is then its serial in the game.
    pub capture: Option<Arc<Capture>>,
}

impl Deref for KeyedLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

impl KeyedLevel {
    /// Numbers its boxes, and its actors too, from `first` on.
    pub fn new(level: Level, first: usize) -> Self {
        let box_keys = (first..).take(level.boxes.len()).map(ItemKey::Box).collect();
        let actor_keys = (first..).take(level.actors.len()).map(|number| ItemKey::Actor(number, None)).collect();
        Self { level, box_keys, actor_keys, capture: None }
    }

    /// For changes that neither add nor remove a box or an actor.
    pub fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }

    pub fn keyed_boxes(&self) -> Keyed<'_, LevelBox> {
        Keyed { keys: &self.box_keys, items: &self.level.boxes }
    }

    pub fn keyed_actors(&self) -> Keyed<'_, LevelActor> {
        Keyed { keys: &self.actor_keys, items: &self.level.actors }
    }

    /// By its place among the boxes and then the actors.
    pub fn key_at(&self, item: usize) -> ItemKey {
        self.box_keys.get(item).copied().unwrap_or_else(|| self.actor_keys[item - self.box_keys.len()])
    }

    /// The key of each box in a replay, by its place in creation order.
    pub fn keys_by_ordinal(&self) -> impl Iterator<Item = ItemKey> {
        let parts = self
            .keyed_actors()
            .iter()
            .flat_map(|(key, actor)| (0..actor.character.boxes.len()).map(move |index| key.with_part(Some(index))));
        self.box_keys.iter().copied().chain(parts)
    }

    /// Replaces, adds or removes each box. `None` removes.
    pub fn put_boxes<'a>(&mut self, boxes: impl Iterator<Item = (ItemKey, Option<&'a LevelBox>)>) {
        put(&mut self.box_keys, &mut self.level.boxes, boxes);
    }

    pub fn put_actors<'a>(&mut self, actors: impl Iterator<Item = (ItemKey, Option<&'a LevelActor>)>) {
        put(&mut self.actor_keys, &mut self.level.actors, actors);
    }
}

/// `changes` come in the order of their keys.
fn put<'a, T: Clone + 'a>(
    keys: &mut Vec<ItemKey>,
    items: &mut Vec<T>,
    changes: impl Iterator<Item = (ItemKey, Option<&'a T>)>,
) {
    let mut added = Vec::new();
    let mut removed = Vec::new();
    for (key, item) in changes {
        match (keys.binary_search(&key), item) {
            (Ok(index), Some(item)) => items[index].clone_from(item),
            (Err(end), Some(item)) if end == keys.len() => {
                keys.push(key);
                items.push(item.clone());
            }
            (Err(_), Some(item)) => added.push((key, item.clone())),
            (_, None) => removed.push(key),
        }
    }
    if added.is_empty() && removed.is_empty() {
        return;
    }
    let kept = keys.drain(..).zip(items.drain(..)).filter(|(key, _)| removed.binary_search(key).is_err());
    let mut all: Vec<_> = kept.chain(added).collect();
    all.sort_by_key(|&(key, _)| key);
    for (key, item) in all {
        keys.push(key);
        items.push(item);
    }
}

/// The boxes or the actors of a level, with their keys.
pub struct Keyed<'a, T> {
    keys: &'a [ItemKey],
    items: &'a [T],
}

impl<'a, T> Keyed<'a, T> {
    pub fn get(&self, key: ItemKey) -> Option<&'a T> {
        Some(&self.items[self.keys.binary_search(&key).ok()?])
    }

    pub fn at(&self, index: usize) -> Option<(ItemKey, &'a T)> {
        Some((*self.keys.get(index)?, &self.items[index]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (ItemKey, &'a T)> + Clone + use<'a, T> {
        self.keys.iter().copied().zip(self.items)
    }
}
