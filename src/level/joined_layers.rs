//! The layers of a level together with those that its actors bring.

use super::Level;
use crate::collision::{Layers, join_layers};
use crate::validate::{Checked, InvalidData};

impl Level {
    /// The names of the level's layers and then of those that its actors add, with each actor's numbering of them.
    pub(crate) fn joined_layers(&self) -> Checked<(Vec<String>, Vec<Vec<Layers>>)> {
        let mut names = self.settings.layer_names(Layers::ALL).map(Into::into).collect();
        let mut tables = Vec::new();
        for (index, actor) in self.actors.iter().enumerate() {
            let table = join_layers(&mut names, actor.def.layer_names(&actor.character));
            tables.push(table.map_err(|error| InvalidData::new("character", error).in_actor(index, &actor.def.name))?);
        }
        Ok((names, tables))
    }
}
