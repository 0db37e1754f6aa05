//! Actors as the editor's tools see them, and what follows for them when their character changes.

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

/// Gives the actor a newer state of its character, and the new names of whatever that has renamed.
pub fn recast(actor: &mut LevelActor, new: &Arc<Character>, settings: &Settings, expect: &mut [Expectation]) {
    let old = std::mem::replace(&mut actor.character, new.clone());
    let [clips, boxes, layers] = [clips, boxes, layers].map(|names| [names(&old), names(new)]);
    actor.def.clip.iter_mut().for_each(|name| follow(name, &clips));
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
    for (mut from, mut to) in std::mem::take(&mut actor.def.rename_layers) {
        follow(&mut from, &layers);
        if settings.layer_names(Layers::ALL).all(|declared| declared != to) {
            follow(&mut to, &layers);
        }
        actor.def.rename_layers.insert(from, to);
    }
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
