//! Actors as the editor's tools see them, and what follows for them when their character changes.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Change;
use super::change::Delta;
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, Layers};
use crate::declared::Layer;
use crate::level::{Action, Expectation, Level, LevelActor, LevelBox, Settings, Start};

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

/// Gives the actors that play the character at `path` a newer state of it, and the new names of whatever that has
/// renamed. Tells whether the level's file would differ for it.
pub fn recast(level: &mut Level, path: &str, new: &Arc<Character>) -> bool {
    let others = level.actors.iter().filter(|actor| actor.path != path);
    let of_others = others.flat_map(|actor| actor.def.layer_names(&actor.character));
    let shared: HashSet<String> = level.settings.layer_names(Layers::ALL).chain(of_others).map(Into::into).collect();
    let expected = level.expect.clone();
    let mut differs = false;
    for actor in level.actors.iter_mut().filter(|actor| actor.path == path) {
        let before = actor.clone();
        actor.character = new.clone();
        follow_clips_and_boxes(actor, &before.character, &mut level.expect);
        follow_layers(&mut actor.def, [layers(&before.character), layers(new)], &shared);
        differs |= *actor != before;
    }
    differs || level.expect != expected
}

fn follow_clips_and_boxes(actor: &mut LevelActor, old: &Character, expect: &mut [Expectation]) {
    let clips = [clips(old), clips(&actor.character)];
    let boxes = [boxes(old), boxes(&actor.character)];
    if let Some(name) = &mut actor.def.clip {
        follow(name, &clips);
    }
    for action in actor.role.actions_mut() {
        match action {
            Action::Play(name) => follow(name, &clips),
            Action::DisableBox(name) | Action::EnableBox(name) => follow(name, &boxes),
            _ => {}
        }
    }
    let prefix = actor.def.name_of("");
    for name in
        expect.iter_mut().flat_map(|item| [&mut item.from, &mut item.to]).filter(|name| name.starts_with(&prefix))
    {
        let mut part = name.split_off(prefix.len());
        follow(&mut part, &boxes);
        name.push_str(&part);
    }
}

/// Layers join by name, so the actor stays on those that it shares with the rest of the level, and joins no others.
fn follow_layers(def: &mut ActorDef, layers: [Names; 2], shared: &HashSet<String>) {
    let renamed = |name: &str| {
        let mut name = name.to_owned();
        follow(&mut name, &layers);
        name
    };
    for &(own, _) in &layers[0] {
        let before = def.rename_layers.get(own).map_or(own, String::as_str);
        let is_bound = shared.contains(before) || shared.contains(&renamed(before));
        let used = if is_bound { before.to_owned() } else { renamed(before) };
        if renamed(own) != own || used != before {
            def.rename_layers.remove(own);
            if renamed(own) != used {
                def.rename_layers.insert(renamed(own), used);
            }
        }
    }
}

/// The layers that actors have been kept on by `rename_layers`, which a file must declare.
pub fn undeclared_layers(level: &Level) -> BTreeSet<String> {
    let mut undeclared = BTreeSet::new();
    for actor in &level.actors {
        let is_known = |name: &String| {
            level.settings.layers.iter().chain(&actor.character.layers).any(|layer| layer.name == *name)
        };
        undeclared.extend(actor.def.rename_layers.values().filter(|name| !is_known(name)).cloned());
    }
    undeclared
}

/// The change that takes out of a level whatever it names of its characters that they no longer have, if there is any.
pub fn mending(level: &Level) -> Option<Change> {
    let mut change = Change::default();
    level.actors.iter().for_each(|actor| change.actors.update(actor, |actor| mend(actor, &level.settings)));
    if !level.actors.is_empty() && (!level.expect.is_empty() || level.start != Start::default()) {
        let names = level.names();
        let expect = level.expect.iter().filter(|item| names.has(&item.from) && names.has(&item.to)).cloned().collect();
        change.expect = Delta::following(None, level.expect.clone(), expect);
        let start = level.start.renamed(|name| names.box_index(name).map(|_| name.into()));
        change.start = Delta::following(None, level.start.clone(), start);
    }
    Some(change).filter(|change| !change.is_empty())
}

fn mend(LevelActor { def, role, character, .. }: &mut LevelActor, settings: &Settings) {
    let is_sound = |action: &Action| match action {
        Action::Play(clip) => character.clip_index(clip).is_ok(),
        Action::DisableBox(name) | Action::EnableBox(name) => character.box_index(name).is_ok(),
        _ => true,
    };
    role.script.retain(|(_, action)| is_sound(action));
    role.on_collide.retain(is_sound);
    role.on_hit.retain(is_sound);
    def.clip.take_if(|clip| character.clip_index(clip).is_err());
    let has = |layers: &[Layer], name: &str| layers.iter().any(|layer| layer.name == name);
    def.rename_layers
        .retain(|from, to| has(&character.layers, from) && (has(&character.layers, to) || has(&settings.layers, to)));
}

/// Each name, with where it stood in the file that was read.
type Names<'a> = Vec<(&'a str, Option<usize>)>;

fn clips(character: &Character) -> Names<'_> {
    character.clips.iter().map(|clip| (&*clip.name, clip.origin.0)).collect()
}

fn boxes(character: &Character) -> Names<'_> {
    character.boxes.iter().map(|item| (&*item.def.name, item.origin.0)).collect()
}

fn layers(character: &Character) -> Names<'_> {
    character.layers.iter().map(|layer| (&*layer.name, None)).collect()
}

/// A name that is gone was renamed if a new one has its origin, or else its place in a list of the same length.
fn follow(name: &mut String, [old, new]: &[Names; 2]) {
    let place = |names: &Names, name: &str| names.iter().position(|(known, _)| *known == name);
    let (Some(was), None) = (place(old, name), place(new, name)) else { return };
    let of_origin = new.iter().filter(|(_, origin)| origin.is_some() && *origin == old[was].1);
    let mut heirs = of_origin.chain(new.get(was).filter(|_| old.len() == new.len()));
    if let Some((heir, _)) = heirs.find(|(heir, _)| place(old, heir).is_none()) {
        *name = (*heir).into();
    }
}
