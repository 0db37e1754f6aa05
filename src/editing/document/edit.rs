//! The ways to change a document, and the change that each comes to.

use std::collections::HashMap;

use super::actors::{edit_as_box, mending};
use super::change::{Delta, find};
use super::{Change, Selection};
use crate::collision::{Error, Layers};
use crate::editing::rig::Draft;
use crate::fresh_names::FreshNames;
use crate::level::{Expectation, ItemKey, Level, LevelActor, LevelBox, Settings};

pub enum Edit {
    /// An actor takes what it has in common with a box, and so it does for the key of one of its boxes.
    Boxes(Vec<ItemKey>, Box<dyn Fn(&mut LevelBox)>),
    Actors(Vec<ItemKey>, Box<dyn Fn(&mut LevelActor)>),
    /// For a character.
    Draft(Box<dyn FnOnce(&mut Draft)>),
    Settings(Box<dyn FnOnce(&mut Settings)>),
    /// Adds the items of another level, joining its layers by name and renaming those whose names are taken.
    Insert(Level),
    Remove(Selection),
    RemoveLayer(usize),
    Expect(Vec<Expectation>),
    /// Puts a level without actors in the place of the whole.
    Replace(Level),
    /// Takes out what the level names of its characters that they no longer have.
    Mend,
}

impl Edit {
    pub fn boxes(keys: impl IntoIterator<Item = ItemKey>, change: impl Fn(&mut LevelBox) + 'static) -> Self {
        Self::Boxes(keys.into_iter().collect(), Box::new(change))
    }

    pub fn settings(change: impl FnOnce(&mut Settings) + 'static) -> Self {
        Self::Settings(Box::new(change))
    }

    pub fn actors(keys: impl IntoIterator<Item = ItemKey>, change: impl Fn(&mut LevelActor) + 'static) -> Self {
        Self::Actors(keys.into_iter().collect(), Box::new(change))
    }

    pub fn draft(change: impl FnOnce(&mut Draft) + 'static) -> Self {
        Self::Draft(Box::new(change))
    }

    /// New items take keys from `next_number` on.
    pub(super) fn into_change(self, level: &Level, next_number: usize) -> Result<Change, Error> {
        let mut change = Change::default();
        let actors = |keys: &[ItemKey]| {
            let keys: Selection = keys.iter().map(|key| key.whole()).filter(|key| key.is_actor()).collect();
            keys.into_iter().filter_map(|key| find(&level.actors, key))
        };
        match self {
            Self::Boxes(keys, edit) => {
                keys.iter()
                    .filter_map(|&key| find(&level.boxes, key))
                    .for_each(|item| change.boxes.update(item, &edit));
                actors(&keys).for_each(|actor| change.actors.update(actor, |actor| edit_as_box(actor, &edit)));
                share_attack_rules(&mut change, level);
            }
            Self::Actors(keys, edit) => actors(&keys).for_each(|actor| change.actors.update(actor, &edit)),
            Self::Draft(_) => {}
            Self::Settings(edit) => {
                let mut settings = level.settings.clone();
                edit(&mut settings);
                change.set_settings(&level.settings, settings);
            }
            Self::Insert(guest) => insert(&mut change, level, guest, next_number)?,
            Self::Remove(keys) => {
                for key in keys {
                    change.boxes.set(key, find(&level.boxes, key), None);
                    change.actors.set(key, find(&level.actors, key), None);
                }
            }
            Self::RemoveLayer(index) => remove_layer(&mut change, level, index),
            Self::Expect(expect) => change.expect = Delta::following(None, level.expect.clone(), expect),
            Self::Mend => return Ok(mending(level).unwrap_or_default()),
            Self::Replace(new) => return Ok(replacement(level, new, next_number)),
        }
        follow_layers(&mut change, level);
        Ok(change)
    }
}

fn insert(change: &mut Change, level: &Level, guest: Level, next_number: usize) -> Result<(), Error> {
    let mut settings = level.settings.clone();
    let used: Layers = guest.boxes.iter().flat_map(LevelBox::layers_ever).collect();
    let join = |(index, name): (usize, &str)| if used.has(index) { settings.layer(name) } else { Ok(Layers::NONE) };
    let table = guest.settings.layer_names(Layers::ALL).enumerate().map(join).collect::<Result<Vec<_>, _>>()?;
    // The level declares its actors' layers, so that its own boxes can be ticked for them.
    for name in guest.actors.iter().flat_map(|actor| actor.def.layer_names(&actor.character)) {
        settings.layer(name)?;
    }
    change.set_settings(&level.settings, settings);

    let taken = level.boxes.iter().map(|item| &*item.def.name).chain(level.actors.iter().map(|actor| &*actor.def.name));
    let mut names = FreshNames::among(taken);
    for (key, mut item) in (next_number..).map(ItemKey::Box).zip(guest.boxes) {
        item.def.name = names.like(&item.def.name);
        item.map_layers(|layers| layers.mapped(&table));
        change.boxes.set(key, None, Some(LevelBox { key, ..item }));
    }
    for (key, mut actor) in (next_number..).map(|number| ItemKey::Actor(number, None)).zip(guest.actors) {
        actor.def.name = names.like(&actor.def.name);
        change.actors.set(key, None, Some(LevelActor { key, ..actor }));
    }
    share_attack_rules(change, level);
    Ok(())
}

/// An actor is on the level's layers by name, so its `rename_layers` follows when one is renamed or removed.
fn follow_layers(change: &mut Change, level: &Level) {
    let Some((old, new)) = change.settings.as_ref().map(|delta| (&delta.before.layers, &delta.after.layers)) else {
        return;
    };
    let heir = |name: &str| match old.iter().position(|layer| layer.name == name) {
        Some(index) if old.len() == new.len() => Some(new[index].name.clone()),
        Some(_) if new.iter().all(|layer| layer.name != name) => None,
        _ => Some(name.to_owned()),
    };
    for actor in &level.actors {
        let uses = actor.character.layers.iter().zip(actor.def.layer_names(&actor.character));
        let changes: Vec<_> = uses.map(|(own, used)| (&own.name, used, heir(used))).collect();
        change.actors.update(actor, |actor| {
            for (own, _, heir) in changes.into_iter().filter(|(_, used, heir)| heir.as_deref() != Some(used)) {
                actor.def.rename_layers.remove(own);
                actor.def.rename_layers.extend(heir.filter(|heir| heir != own).map(|heir| (own.clone(), heir)));
            }
        });
    }
}

fn replacement(level: &Level, new: Level, next_number: usize) -> Change {
    let expect = Delta::following(None, level.expect.clone(), new.expect);
    let mut change =
        Change { expect, start: Delta::following(None, level.start.clone(), new.start), ..Change::default() };
    change.set_settings(&level.settings, new.settings);
    level.boxes.iter().for_each(|item| change.boxes.set(item.key, Some(item), None));
    level.actors.iter().for_each(|item| change.actors.set(item.key, Some(item), None));
    for (key, item) in (next_number..).map(ItemKey::Box).zip(new.boxes) {
        change.boxes.set(key, None, Some(LevelBox { key, ..item }));
    }
    change
}

fn remove_layer(change: &mut Change, level: &Level, removed: usize) {
    let mut settings = level.settings.clone();
    if removed >= settings.layers.len() {
        return;
    }
    let mut table: Vec<_> = (0..settings.layers.len() - 1).map(Layers::only).collect();
    table.insert(removed, Layers::NONE);
    settings.layers.remove(removed);
    change.set_settings(&level.settings, settings);
    for item in level.boxes.iter().filter(|item| Layers::from_iter(item.layers_ever()).bits() >> removed != 0) {
        change.boxes.update(item, |item| item.map_layers(|layers| layers.mapped(&table)));
    }
}

/// The boxes of an attack must agree on its rules. So rules set on one box go to all, and a box that joins takes theirs.
fn share_attack_rules(change: &mut Change, level: &Level) {
    let rules_of = |item: &LevelBox| (item.def.repeat, item.def.max_targets);
    let (mut rules, mut joining) = (HashMap::new(), Vec::new());
    for delta in change.boxes.0.values() {
        let Some((after, attack)) = delta.after.as_ref().and_then(|item| Some((item, item.def.attack.clone()?))) else {
            continue;
        };
        match delta.before.as_ref().filter(|before| before.def.attack == after.def.attack) {
            Some(before) if rules_of(before) != rules_of(after) => drop(rules.insert(attack, rules_of(after))),
            Some(_) => {}
            None => joining.push(after.clone()),
        }
    }
    if rules.is_empty() && joining.is_empty() {
        return;
    }
    for item in level
        .boxes
        .iter()
        .filter(|item| joining.binary_search_by_key(&item.key, |item| item.key).is_err())
        .chain(&joining)
    {
        let Some(attack) = &item.def.attack else { continue };
        let agreed = *rules.entry(attack.clone()).or_insert(rules_of(item));
        if agreed != rules_of(item) {
            change.boxes.update(item, |item| (item.def.repeat, item.def.max_targets) = agreed);
        }
    }
}
