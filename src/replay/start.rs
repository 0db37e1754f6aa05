//! Taking up a level's starting state.

use super::Replay;
use crate::collision::{BoxId, CollisionManager, Party, Recollection};
use crate::geometry::Vec2;
use crate::level::{Level, PartyName, Start};

/// A [`Start`], in ids.
#[derive(Debug)]
pub(super) struct Underway {
    moves: Vec<(BoxId, Vec2)>,
    contacts: Vec<(BoxId, BoxId)>,
    attacks: Vec<Recollection>,
}

impl Underway {
    pub fn of(level: &Level, replay: &Replay) -> Option<Self> {
        let start = Some(&level.start).filter(|&start| *start != Start::default())?;
        let names = level.names();
        let id = |name: &str| replay.boxes.get(names.box_index(name)?).map(|created| created.id);
        let party = |party: &PartyName| match party {
            PartyName::Box(name) => id(name).map(Party::Alone),
            PartyName::Named(name) => Some(Party::Named(None, name.as_str().into())),
        };
        Some(Self {
            moves: start.moves.iter().filter_map(|(name, &from)| Some((id(name)?, from))).collect(),
            contacts: start
                .contacts
                .iter()
                .filter_map(|(from, to)| id(from).zip(id(to)))
                .filter(|(from, to)| from != to)
                .collect(),
            attacks: start.attacks.iter().filter_map(|memory| memory.map(party, party)).collect(),
        })
    }

    pub fn resume(&self, manager: &mut CollisionManager) {
        self.moves.iter().for_each(|&(id, from)| manager.resume_move(id, from));
        manager.resume_contacts(self.contacts.iter().copied());
        self.attacks.iter().for_each(|memory| manager.resume_attack(memory.clone()));
    }
}
