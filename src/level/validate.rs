//! What a level must keep to, beyond its types.

use std::borrow::Cow;

use super::{Action, Hits, Level, LevelActor, LevelBox, Names, Role, Settings, Start};
use crate::character::Stance;
use crate::collision::{BoxDef, Layers};
use crate::declared::{
    Checked, InvalidData, check_count, check_def, check_layers, check_name, check_names_and_attacks, check_tick_rate,
    first_repeat, in_field, layer_names, name_is_taken, refuse, undeclared_layer,
};
use crate::geometry::{Shape, check_number, check_point};
use crate::limits::{MOST_BOXES, MOST_TICKS};
use crate::text::suggestion;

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
        self.check_together()?;
        if self.expect.is_empty() && self.start == Start::default() {
            return Ok(());
        }
        let names = self.names();
        self.check_expectations(&names).and(self.check_start(&names))
    }

    fn check_expectations(&self, names: &Names) -> Checked {
        self.expect.iter().enumerate().try_for_each(|(index, item)| {
            let unknown = [("from", &item.from), ("to", &item.to)].into_iter().find(|(_, name)| !names.has(name));
            let runs = if let Hits::During(runs) = &item.hits { &runs[..] } else { &[] };
            let checked = match (unknown, runs.iter().find(|run| run.is_empty())) {
                (Some((field, name)), _) => refuse(field, names.unknown(name)),
                (_, Some(run)) => {
                    refuse("hits", format!("the range ({}, {}) ends before it starts", run.start(), run.end()))
                }
                _ => Ok(()),
            };
            checked.map_err(|error| error.within("expect", index, format_args!("expectation {}", index + 1)))
        })
    }

    fn check_start(&self, names: &Names) -> Checked {
        if let Some(name) = self.start.box_names().find(|name| names.box_index(name).is_none()) {
            let nearest = suggestion(name, self.boxes.iter().map(|item| &*item.def.name));
            let cause = format!("in `start`, there is no box {name:?}.{nearest}");
            return Err(InvalidData::unknown_name("start", name, cause));
        }
        self.start.moves.values().try_for_each(|&from| in_field("start", check_point(from)))
    }

    /// Many actors of a character with many boxes make a short file of a huge level.
    pub(crate) fn check_size(&self) -> Checked {
        let of_actors: usize = self.actors.iter().map(|actor| actor.character.boxes.len().max(1)).sum();
        check_count("boxes", self.boxes.len() + of_actors, MOST_BOXES)
    }

    /// The rules that hold between its items.
    pub(crate) fn check_together(&self) -> Checked {
        self.check_size()?;
        check_names_and_attacks(self.boxes.iter().map(|item| &item.def))?;
        if self.actors.is_empty() {
            return Ok(());
        }
        self.joined_layers()?;
        let of_actors = self.actors.iter().enumerate().flat_map(|(index, actor)| {
            let parts = actor.character.box_names().map(|name| actor.def.name_of(name));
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
        check_count("ticks", self.ticks as usize, MOST_TICKS as usize)?;
        in_field("field", self.field.map_or(Ok(()), Shape::check_size))?;
        check_layers(&self.layers)
    }
}

impl LevelBox {
    pub(crate) fn check(&self, index: usize, settings: &Settings) -> Checked {
        let checked = check_def(&self.def, &settings.layers).and(self.role.check());
        checked.and_then(|()| self.check_actions(settings)).map_err(|error| error.in_box(index, &self.def.name))
    }

    fn check_actions(&self, settings: &Settings) -> Checked {
        self.role.actions().try_for_each(|(field, action)| match action {
            _ if action.is_for_actors() => refuse(field, format!("{} is for actors only", action.name())),
            _ if action.is_for_boxes() => {
                let mut def = BoxDef::circle(0.0).named("box");
                action.set_field(&mut def);
                check_def(&def, &settings.layers).or_else(|error| refuse(field, format!("{}: {error}", action.name())))
            }
            _ => Ok(()),
        })
    }
}

impl LevelActor {
    /// Its own values.
    pub(crate) fn check(&self, index: usize) -> Checked {
        let (def, stance) = (&self.def, Stance { facing: self.def.facing, scale: self.def.scale });
        let scale =
            stance.check(&self.character).or_else(|error| refuse("scale", format!("at scale {}, {error}", def.scale)));
        let checked = check_name(&def.name).and(in_field("at", check_point(def.at))).and(scale).and(self.role.check());
        let for_boxes = self.role.actions().find(|(_, action)| action.is_for_boxes());
        let actions =
            for_boxes.map_or(Ok(()), |(field, action)| refuse(field, format!("{} is for boxes only", action.name())));
        checked.and(actions).map_err(|error| error.in_actor(index, &def.name))
    }

    /// The clips, boxes and layers that it names, which an edit of its character can take away.
    pub(crate) fn check_references(&self, index: usize, settings: &Settings) -> Checked {
        self.check_names(settings).map_err(|error| error.in_actor(index, &self.def.name))
    }

    fn check_names(&self, settings: &Settings) -> Checked {
        let character = &self.character;
        if let Some(clip) = &self.def.clip {
            character.clip_index(clip).map_err(|error| InvalidData::new("clip", error))?;
        }
        self.def.check_renames(character).map_err(|error| InvalidData::new("rename_layers", error))?;
        for (field, action) in self.role.actions() {
            let (name, found) = match action {
                Action::Play(name) => (name, character.clip_index(name)),
                Action::DisableBox(name) | Action::EnableBox(name) => (name, character.box_index(name)),
                _ => continue,
            };
            found.map_err(|error| InvalidData::unknown_name(field, name, error))?;
        }
        let known = settings.layer_names(Layers::ALL).chain(layer_names(&character.layers, Layers::ALL));
        match self.def.rename_layers.values().find(|&to| known.clone().all(|name| name != to)) {
            Some(undeclared) => Err(undeclared_layer("rename_layers", undeclared, known)),
            None => Ok(()),
        }
    }
}

impl Role {
    fn check(&self) -> Checked {
        in_field("steer", self.steer.map_or(Ok(()), |speed| check_number("the speed", speed)))?;
        self.actions().try_for_each(|(field, action)| match *action {
            Action::Velocity(point) | Action::MoveTo(point) | Action::Teleport(point) | Action::Offset(point) => {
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
