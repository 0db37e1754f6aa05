//! What a level must keep to, beyond its types.

use std::borrow::Cow;

use super::{Action, Level, LevelActor, LevelBox, Role, Settings};
use crate::character::Stance;
use crate::collision::Layers;
use crate::declared::{
    Checked, InvalidData, check_def, check_layers, check_name, check_names_and_attacks, check_tick_rate, first_repeat,
    in_field, layer_names, name_is_taken, refuse, undeclared_layer,
};
use crate::geometry::{Shape, check_number, check_point};

impl Level {
    /// Checks that the level can be run and saved. Loading, saving and replaying all do so themselves.
    pub fn validate(&self) -> Result<(), InvalidData> {
        self.settings.check()?;
        self.boxes.iter().enumerate().try_for_each(|(index, item)| item.check(index, &self.settings))?;
        let mut checked_characters = std::collections::HashSet::new();
        for (index, actor) in self.actors.iter().enumerate() {
            if checked_characters.insert(std::sync::Arc::as_ptr(&actor.character)) {
                actor
                    .character
                    .validate()
                    .map_err(|error| InvalidData::new("character", error).in_actor(index, &actor.def.name))?;
            }
            actor.check(index)?;
            actor.check_references(index, &self.settings)?;
        }
        self.check_together()
    }

    /// The rules that hold between its items.
    pub(crate) fn check_together(&self) -> Checked {
        check_names_and_attacks(self.boxes.iter().map(|item| &item.def))?;
        if self.actors.is_empty() {
            return Ok(());
        }
        self.joined_layers()?;
        let of_actors = self.actors.iter().enumerate().flat_map(|(index, actor)| {
            let parts = actor.character.box_names().map(|name| format!("{}/{name}", actor.def.name));
            [actor.def.name.clone()].into_iter().chain(parts).map(move |name| (index, name))
        });
        let of_boxes = self.boxes.iter().map(|item| Cow::from(&item.def.name));
        let repeated = first_repeat(of_boxes.chain(of_actors.clone().map(|(_, name)| name.into())));
        let repeated = repeated.and_then(|position| of_actors.clone().nth(position - self.boxes.len()));
        repeated.map_or(Ok(()), |(index, name)| Err(name_is_taken().in_actor(index, &name)))
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Checked {
        check_tick_rate(self.tick_rate)?;
        in_field("field", self.field.map_or(Ok(()), Shape::check_size))?;
        check_layers(&self.layers)
    }
}

impl LevelBox {
    pub(crate) fn check(&self, index: usize, settings: &Settings) -> Checked {
        let for_actors = self.role.actions().find(|(_, action)| action.is_for_actors());
        let actions =
            for_actors.map_or(Ok(()), |(field, action)| refuse(field, format!("{} is for actors only", action.name())));
        check_def(&self.def, &settings.layers)
            .and(self.role.check())
            .and(actions)
            .map_err(|error| error.in_box(index, &self.def.name))
    }
}

impl LevelActor {
    /// Its own values.
    pub(crate) fn check(&self, index: usize) -> Checked {
        let (def, stance) = (&self.def, Stance { facing: self.def.facing, scale: self.def.scale });
        let scale =
            stance.check(&self.character).or_else(|error| refuse("scale", format!("at scale {}, {error}", def.scale)));
        let checked = check_name(&def.name).and(in_field("at", check_point(def.at))).and(scale).and(self.role.check());
        checked.map_err(|error| error.in_actor(index, &def.name))
    }

    /// The clips, boxes and layers that it names, which an edit of its character can take away.
    pub(crate) fn check_references(&self, index: usize, settings: &Settings) -> Checked {
        let character = &self.character;
        let named = self.role.actions().filter_map(|(field, action)| match action {
            Action::Play(clip) => Some((field, character.clip_index(clip).err()?)),
            Action::DisableBox(name) | Action::EnableBox(name) => Some((field, character.box_index(name).err()?)),
            _ => None,
        });
        let clip = self.def.clip.iter().filter_map(|name| Some(("clip", character.clip_index(name).err()?)));
        let renames = self.def.check_renames(character).err().map(|error| ("rename_layers", error));
        let broken = clip.chain(renames).chain(named).next();
        let known = settings.layer_names(Layers::ALL).chain(layer_names(&character.layers, Layers::ALL));
        let mut undeclared = self.def.rename_layers.values().filter(|&to| known.clone().all(|name| name != to));
        let error = broken.map(|(field, error)| InvalidData::new(field, error));
        let error = error.or_else(|| Some(undeclared_layer("rename_layers", undeclared.next()?, known.clone())));
        error.map_or(Ok(()), |error| Err(error.in_actor(index, &self.def.name)))
    }
}

impl Role {
    fn check(&self) -> Checked {
        in_field("steer", self.steer.map_or(Ok(()), |speed| check_number("the speed", speed)))?;
        self.actions().try_for_each(|(field, action)| match *action {
            Action::Velocity(point) | Action::MoveTo(point) | Action::Teleport(point) => {
                in_field(field, check_point(point))
            }
            _ => Ok(()),
        })
    }
}

impl InvalidData {
    pub(crate) fn in_actor(self, index: usize, name: &str) -> Self {
        self.within("actors", index, format_args!("actor {name:?}"))
    }
}
