//! What an actor does for the live link: taking another version of its character, and telling which frame it is on.

use std::sync::Arc;

use super::Actor;
use crate::character::prepared::Prepared;
use crate::character::stun::Stun;
use crate::character::{ActorDef, Character};
use crate::collision::{BoxDef, BoxId, CollisionManager, Error, Layers};

impl Actor {
    /// Has it play another version of its character, such as one that has just been saved, and go on where it is.
    ///
    /// Clips and boxes are matched by name. It starts the first clip if its own is gone. Its boxes keep their owners, tags,
    /// switches and callbacks. They also keep their ids, and whom they have hit, unless the character's list of boxes
    /// has changed.
    pub fn set_character<G>(
        &mut self,
        manager: &mut CollisionManager<G>,
        character: &Arc<Character>,
    ) -> Result<(), Error> {
        self.check(manager)?;
        let prepared = Prepared::of(character);
        prepared.validate()?;
        prepared.check_stance(self.stance)?;
        let def = ActorDef { rename_layers: self.renames.clone(), ..ActorDef::named(&*self.name) };
        let layers = manager.join_layers(def.layer_names(character))?;
        self.take_boxes(manager, character, &def, &layers)?;

        let old = std::mem::replace(&mut self.character, character.clone());
        self.prepared = prepared;
        self.due_spawns.carry_over(&old, character);
        match self.playhead.carried_over(&old, character) {
            Some(playhead) => self.playhead = playhead,
            None => self.begin_clip(manager, 0),
        }
        if !character.is_busy_in(self.clip()) {
            self.move_began = None;
        }
        for id in self.boxes() {
            manager.start_swing_afresh(id);
        }
        self.pose(manager)
    }

    #[inline]
    #[cfg_attr(not(feature = "live"), expect(unused_variables))]
    pub(super) fn tell_live_link<G>(&self, manager: &mut CollisionManager<G>) {
        #[cfg(feature = "live")]
        manager.note_frame(|| {
            Some(crate::collision::ActorFrame {
                first_box: self.boxes().next()?,
                character: self.character.clone(),
                clip: self.playhead.clip,
                frame: self.playhead.frame,
                transform: self.stance.transform(),
            })
        });
    }

    fn take_boxes<G>(
        &mut self,
        manager: &mut CollisionManager<G>,
        character: &Character,
        def: &ActorDef,
        layers: &[Layers],
    ) -> Result<(), Error> {
        let namesakes: Vec<_> =
            character.box_names().map(|name| self.character.box_index(name).ok().map(|old| self.boxes[old])).collect();
        let new_defs = character.boxes.iter().zip(&namesakes).map(|(item, namesake)| {
            let named = BoxDef { name: def.name_of(&item.def.name), ..item.def.clone() };
            self.continued(manager, named.with_layers_mapped(layers), *namesake)
        });
        let new_defs: Vec<_> = new_defs.collect();
        if character.box_names().eq(self.character.box_names()) {
            for (id, new) in self.boxes().zip(new_defs) {
                manager.redefine(id, |old| *old = BoxDef { shape: old.shape.clone(), angle: old.angle, ..new })?;
            }
            return Ok(());
        }

        let ids = manager.create_parts(new_defs.into_iter())?;
        for (&id, namesake) in ids.iter().zip(&namesakes) {
            if let Some((old, _)) = *namesake {
                manager.hand_over_callback(old, id);
            }
        }
        self.clone().destroy(manager);
        self.boxes = ids.into_iter().zip(namesakes).map(|(id, old)| (id, old.is_none_or(|(_, is_on)| is_on))).collect();
        self.set_speed(manager, self.speed)?;
        self.boxes().next().map_or(Ok(()), |first| manager.set_actor_stun(first, self.stun.map(Stun::hash_key)))
    }

    /// The definition, with what the game has given to the box that it replaces.
    fn continued<G>(&self, manager: &CollisionManager<G>, def: BoxDef, old: Option<(BoxId, bool)>) -> BoxDef {
        let model = old.map(|(id, _)| id).or(self.boxes().next());
        BoxDef {
            at: self.at,
            owner: model.map_or(Some(self.name()), |id| manager.owner(id).unwrap_or_default()).map(Into::into),
            enabled: self.enabled && old.is_none_or(|(_, is_on)| is_on),
            tag: old.and_then(|(id, _)| manager.tag(id).ok()).unwrap_or_default(),
            ..def
        }
    }
}
