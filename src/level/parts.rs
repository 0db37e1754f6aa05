//! The boxes that a level's actors bring, as the level sees them.

use std::borrow::Cow;

use super::{ItemKey, Level, LevelBox, Role};
use crate::collision::{BoxDef, Layers, join_layers};
use crate::declared::{Checked, InvalidData, Layer};

impl Level {
    /// The names of the level's layers and then of those that its actors add, with each actor's numbering of them.
    pub(crate) fn joined_layers(&self) -> Checked<(Vec<String>, Vec<Vec<Layers>>)> {
        let mut names = self.settings.layer_names(Layers::ALL).map(Into::into).collect();
        let tables = self.actors.iter().enumerate().map(|(index, actor)| {
            let table = join_layers(&mut names, actor.def.layer_names(&actor.character));
            table.map_err(|error| InvalidData::new("character", error).in_actor(index, &actor.def.name))
        });
        let tables = tables.collect::<Checked<_>>()?;
        Ok((names, tables))
    }

    /// The joined layers, and every actor's boxes on them, in creation order. They have their actor's reactions, and no shape.
    pub(crate) fn parts(&self) -> (Vec<Layer>, Vec<LevelBox>) {
        let (names, tables) = self
            .joined_layers()
            .unwrap_or_else(|_| (self.settings.layer_names(Layers::ALL).map(Into::into).collect(), Vec::new()));
        let colored = self.actors.iter().flat_map(|actor| &actor.character.layers);
        let layer = |name: String| {
            self.settings
                .layers
                .iter()
                .chain(colored.clone())
                .find(|known| known.name == name)
                .cloned()
                .unwrap_or(Layer::new(name))
        };
        let parts = self.actors.iter().zip(&tables).flat_map(|(actor, table)| {
            actor.character.boxes.iter().enumerate().map(move |(index, item)| {
                let (name, owner) = (actor.def.name_of(&item.def.name), actor.def.owner.clone());
                let def = BoxDef {
                    name,
                    owner: owner.or(Some(actor.def.name.clone())),
                    at: actor.def.at,
                    ..item.def.clone()
                };
                let role = Role { script: Vec::new(), steer: None, ..actor.role.clone() };
                LevelBox {
                    def: def.with_layers_mapped(table),
                    role,
                    key: ItemKey::Actor(actor.key.number(), Some(index)),
                }
            })
        });
        (names.into_iter().map(layer).collect(), parts.collect())
    }

    /// The level with [`Self::parts`] in place of its actors, for questions about names and layers. A box's index in it
    /// is its id's ordinal in a replay.
    pub(crate) fn flattened(&self) -> Cow<'_, Self> {
        if self.actors.is_empty() {
            return Cow::Borrowed(self);
        }
        let (mut flat, (layers, parts)) = (Self { actors: Vec::new(), ..self.clone() }, self.parts());
        flat.settings.layers = layers;
        flat.boxes.extend(parts);
        Cow::Owned(flat)
    }
}
