//! What follows for a level's items when its layers change.

use super::change::LevelChange;
use crate::app::editor::items::KeyedLevel;
use crate::collision::Layers;

/// Boxes that used the layer use `heir` instead, which is numbered as before the removal.
pub fn remove(change: &mut LevelChange, level: &KeyedLevel, removed: usize, heir: Layers) {
    let mut settings = level.settings.clone();
    if removed >= settings.layers.len() {
        return;
    }
    settings.layers.remove(removed);
    let mut table: Vec<_> = (0..settings.layers.len()).map(Layers::only).collect();
    table.insert(removed, Layers::NONE);
    table[removed] = heir.mapped(&table);
    change.set_settings(&level.settings, settings);
    for (key, item) in level.keyed_boxes().iter() {
        if item.layers_named().bits() >> removed != 0 {
            change.boxes.update(key, item, |item| item.map_layers(|layers| layers.mapped(&table)));
        }
    }
}

/// An actor is on the level's layers by name, so its `rename_layers` follows when one is renamed or removed.
pub fn keep_actors_on_theirs(change: &mut LevelChange, level: &KeyedLevel) {
    let Some(delta) = &change.settings else { return };
    let old = &delta.before.layers;
    let new = &delta.after.layers;
    let new_name = |name: &str| match old.iter().position(|layer| layer.name == name) {
        Some(index) if old.len() == new.len() => Some(new[index].name.clone()),
        Some(_) if new.iter().all(|layer| layer.name != name) => None,
        _ => Some(name.to_owned()),
    };
    for (key, actor) in level.keyed_actors().iter() {
        for (own, used) in actor.character.layers.iter().zip(actor.def.layer_names(&actor.character)) {
            let renamed = new_name(used);
            if renamed.as_deref() == Some(used) {
                continue;
            }
            change.actors.update(key, actor, |actor| {
                actor.def.rename_layers.remove(&own.name);
                if let Some(renamed) = renamed.filter(|renamed| *renamed != own.name) {
                    actor.def.rename_layers.insert(own.name.clone(), renamed);
                }
            });
        }
    }
}
