//! A level's starting state as it is written.

use serde::{Deserialize, Serialize};

use super::common::is_default;
use super::values::{Map, Point, point, vector};
use crate::collision::Recollection;
use crate::level::{PartyName, Start};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Start", deny_unknown_fields)]
pub struct StartFile {
    #[serde(default, skip_serializing_if = "is_default")]
    moves: Map<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    contacts: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    attacks: Vec<MemoryFile>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Attack", deny_unknown_fields)]
struct MemoryFile {
    attack: PartyFile,
    #[serde(default, skip_serializing_if = "is_default")]
    has_hit: Vec<(PartyFile, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    others: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "attack_or_target")]
enum PartyFile {
    Box(String),
    Named(String),
}

impl From<StartFile> for Start {
    fn from(StartFile { moves, contacts, attacks }: StartFile) -> Self {
        let party = |party| match party {
            PartyFile::Box(name) => PartyName::Box(name),
            PartyFile::Named(name) => PartyName::Named(name),
        };
        let memory = |MemoryFile { attack, has_hit, others }| Recollection {
            attack: party(attack),
            has_hit: has_hit.into_iter().map(|(target, ago)| (party(target), ago)).collect(),
            others,
        };
        let moves = moves.0.into_iter().map(|(name, from)| (name, vector(from))).collect();
        Self { moves, contacts, attacks: attacks.into_iter().map(memory).collect() }
    }
}

impl From<&Start> for StartFile {
    fn from(Start { moves, contacts, attacks }: &Start) -> Self {
        let party = |party: &PartyName| match party.clone() {
            PartyName::Box(name) => PartyFile::Box(name),
            PartyName::Named(name) => PartyFile::Named(name),
        };
        let memory = |memory: &Recollection<PartyName>| MemoryFile {
            attack: party(&memory.attack),
            has_hit: memory.has_hit.iter().map(|(target, ago)| (party(target), *ago)).collect(),
            others: memory.others,
        };
        let moves = Map(moves.iter().map(|(name, &from)| (name.clone(), point(from))).collect());
        Self { moves, contacts: contacts.clone(), attacks: attacks.iter().map(memory).collect() }
    }
}
