//! The ways to change a document, and the change that each comes to.

use std::collections::{HashMap, HashSet};

use super::change::index_of;
use super::{Change, Selection};
use crate::collision::{Error, Layers};
use crate::level::{BoxKey, Level, LevelBox, Settings};

pub enum Edit {
    Boxes(Vec<BoxKey>, Box<dyn Fn(&mut LevelBox)>),
    Settings(Box<dyn FnOnce(&mut Settings)>),
    /// Adds the boxes of another level, joining its layers by name and renaming boxes whose names are taken.
    Insert(Level),
    Remove(Selection),
    RemoveLayer(usize),
}

impl Edit {
    pub fn boxes(keys: impl IntoIterator<Item = BoxKey>, change: impl Fn(&mut LevelBox) + 'static) -> Self {
        Self::Boxes(keys.into_iter().collect(), Box::new(change))
    }

    pub fn settings(change: impl FnOnce(&mut Settings) + 'static) -> Self {
        Self::Settings(Box::new(change))
    }

    /// New boxes take keys from `next_key` on.
    pub(super) fn into_change(self, level: &Level, next_key: BoxKey) -> Result<Change, Error> {
        let mut change = Change::default();
        let find = |key| index_of(level, key).map(|index| &level.boxes[index]);
        match self {
            Self::Boxes(keys, edit) => {
                keys.into_iter().filter_map(find).for_each(|item| update(&mut change, item, &edit));
                share_attack_rules(&mut change, level);
            }
            Self::Settings(edit) => {
                let mut settings = level.settings.clone();
                edit(&mut settings);
                change.set_settings(&level.settings, settings);
            }
            Self::Insert(guest) => insert(&mut change, level, guest, next_key)?,
            Self::Remove(keys) => keys.into_iter().for_each(|key| change.set_box(key, find(key), None)),
            Self::RemoveLayer(index) => remove_layer(&mut change, level, index),
        }
        Ok(change)
    }
}

fn update(change: &mut Change, item: &LevelBox, edit: impl FnOnce(&mut LevelBox)) {
    let mut edited = change.boxes.get(&item.key).and_then(|delta| delta.after.clone()).unwrap_or_else(|| item.clone());
    edit(&mut edited);
    change.set_box(item.key, Some(item), Some(edited));
}

fn insert(change: &mut Change, level: &Level, guest: Level, next_key: BoxKey) -> Result<(), Error> {
    let mut settings = level.settings.clone();
    let used: Layers = guest.boxes.iter().map(|item| item.def.src | item.def.dst).collect();
    let join = |(index, name): (usize, &str)| if used.has(index) { settings.layer(name) } else { Ok(Layers::NONE) };
    let table = guest.settings.layer_names(Layers::ALL).enumerate().map(join).collect::<Result<Vec<_>, _>>()?;
    change.set_settings(&level.settings, settings);

    let mut names = FreshNames::among(level.boxes.iter().map(|item| item.def.name.as_str()));
    for (key, mut item) in (next_key.0..).map(BoxKey).zip(guest.boxes) {
        item.def.name = names.like(&item.def.name);
        change.set_box(key, None, Some(LevelBox { def: item.def.with_layers_mapped(&table), key, ..item }));
    }
    share_attack_rules(change, level);
    Ok(())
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
    for item in level.boxes.iter().filter(|item| (item.def.src | item.def.dst).bits() >> removed != 0) {
        update(change, item, |item| item.def = item.def.clone().with_layers_mapped(&table));
    }
}

/// The boxes of an attack must agree on its rules. So rules set on one box go to all, and a box that joins takes theirs.
fn share_attack_rules(change: &mut Change, level: &Level) {
    let rules_of = |item: &LevelBox| (item.def.repeat, item.def.max_targets);
    let (mut rules, mut joining) = (HashMap::new(), Vec::new());
    for delta in change.boxes.values() {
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
            update(change, item, |item| (item.def.repeat, item.def.max_targets) = agreed);
        }
    }
}

/// Gives out names that are not taken: "wall", then "wall 2", "wall 3" and so on.
pub struct FreshNames {
    taken: HashSet<String>,
    /// Where each stem's count has got to, so that a thousand copies do not each count from the start.
    last_numbers: HashMap<String, u64>,
}

impl FreshNames {
    pub fn among<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(Into::into).collect(), last_numbers: HashMap::new() }
    }

    pub fn like(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.last_numbers.entry(stem.into()).or_insert(1);
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }
}
