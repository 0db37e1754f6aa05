//! Actors as the editor's tools see them, and what follows for them when their character changes.

use super::Change;
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, Layers};
use crate::declared::layer_names;
use crate::level::{Action, Level, LevelActor, LevelBox};

/// An actor as a box, so that moving, renaming and scripting need not know the difference.
pub fn stand_in(actor: &LevelActor) -> LevelBox {
    let ActorDef { name, at, enabled, owner, .. } = actor.def.clone();
    LevelBox {
        def: BoxDef { name, at, enabled, owner, ..BoxDef::rect(0.0, 0.0) },
        role: actor.role.clone(),
        key: actor.key,
    }
}

pub fn edit_as_box(actor: &mut LevelActor, edit: impl Fn(&mut LevelBox)) {
    let mut item = stand_in(actor);
    edit(&mut item);
    let def = &mut actor.def;
    (def.name, def.at, def.enabled, def.owner) = (item.def.name, item.def.at, item.def.enabled, item.def.owner);
    actor.role = item.role;
}

/// Whether a replay under way cannot take the change, because it alters which boxes there are or how layers are numbered.
pub fn restages(change: &Change, level: &Level) -> bool {
    let only_moves = |before: &LevelActor, after: &LevelActor| {
        before.path == after.path && ActorDef { at: after.def.at, ..before.def.clone() } == after.def
    };
    let mut actors = change.actors.0.values().map(|delta| delta.before.as_ref().zip(delta.after.as_ref()));
    actors.any(|both| !both.is_some_and(|(before, after)| only_moves(before, after)))
        || (change.settings.is_some() && !level.actors.is_empty())
}

/// Makes the actor use the new names of whatever was renamed between two states of its character.
pub fn follow_renames(actor: &mut LevelActor, old: &Character, new: &Character) {
    let clip = |name: &mut String| follow(name, old.clip_names(), new.clip_names());
    actor.def.clip.iter_mut().for_each(clip);
    for action in actor.role.actions_mut() {
        match action {
            Action::Play(name) => clip(name),
            Action::DisableBox(name) | Action::EnableBox(name) => follow(name, old.box_names(), new.box_names()),
            _ => {}
        }
    }
    let mut renames: Vec<_> = std::mem::take(&mut actor.def.rename_layers).into_iter().collect();
    renames.iter_mut().for_each(|(name, _)| {
        follow(name, layer_names(&old.layers, Layers::ALL), layer_names(&new.layers, Layers::ALL))
    });
    actor.def.rename_layers.extend(renames);
}

/// A name was renamed if it is gone from a list of the same length, and another has its place.
fn follow<'a>(
    name: &mut String,
    old: impl Iterator<Item = &'a str> + Clone,
    new: impl Iterator<Item = &'a str> + Clone,
) {
    if old.clone().count() == new.clone().count()
        && new.clone().all(|kept| kept != name)
        && let Some((_, renamed)) = old.zip(new).find(|(was, _)| was == name)
    {
        *name = renamed.into();
    }
}
