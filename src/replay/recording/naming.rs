//! Names for a recording: the game's own wherever a level can hold them.

use std::collections::{BTreeMap, BTreeSet};

use crate::collision::{BoxDef, BoxId, BoxState, Layers, Party, Tape, Value};
use crate::declared::Layer;
use crate::fresh_names::FreshNames;
use crate::level::PartyName;

pub struct Naming {
    pub layers: Vec<Layer>,
    boxes: BTreeMap<BoxId, String>,
    attacks: BTreeMap<Party, String>,
    targets: BTreeMap<Party, String>,
}

impl Naming {
    pub fn new<'a>(tape: &Tape, layers: impl Iterator<Item = &'a str>, is_wanted: impl Fn(BoxId) -> bool) -> Self {
        let changed = tape.pages().flat_map(|page| page.states.iter().map(|(id, state)| (*id, state)));
        let states = tape.boxes().map(|(id, state, _)| (id, state)).chain(changed).filter(|&(id, _)| is_wanted(id));
        let (mut names, mut occupied, mut parties) =
            (BTreeMap::new(), Layers::NONE, [BTreeMap::new(), BTreeMap::new()]);
        for (id, state) in states {
            let def = state.def();
            let actor = state.actor().map(|_| def.name.rsplit_once('/').map_or("actor", |(actor, _)| actor));
            for (party, wanted) in state.parties(id).into_iter().zip(&mut parties) {
                let name = match (&party, actor) {
                    (Party::Named(_, name), None) => name.to_string(),
                    (Party::Named(_, name), Some(actor)) => format!("{actor}/{name}"),
                    (Party::Alone(_), Some(actor)) => actor.into(),
                    (Party::Alone(_), None) => continue,
                };
                wanted.insert(party, name);
            }
            occupied |= def.src;
            names.insert(id, def.name);
        }
        // Only a target stands for a whole actor.
        parties[0].retain(|attack, _| matches!(attack, Party::Named(..)));
        let [attacks, targets] =
            parties.map(|wanted| distinct(wanted, |party| matches!(party, Party::Named(None, _)), None));
        Self {
            layers: declared(layers.collect(), occupied),
            boxes: distinct(names, |_| false, Some("box")),
            attacks,
            targets,
        }
    }

    /// `None` if it is left out.
    pub fn of_box(&self, id: BoxId) -> Option<String> {
        self.boxes.get(&id).cloned()
    }

    pub fn attack(&self, attack: &Party) -> Option<PartyName> {
        self.party(attack, &self.attacks)
    }

    pub fn target(&self, target: &Party) -> Option<PartyName> {
        self.party(target, &self.targets)
    }

    /// The box as a level can hold it, at the origin.
    pub fn def(&self, id: BoxId, state: &BoxState) -> BoxDef {
        let ([attack, target], mut def) = (state.parties(id), state.def());
        for value in def.data.values_mut() {
            if let Value::Float(number) = *value
                && !number.is_finite()
            {
                *value = number.to_string().into();
            }
        }
        BoxDef {
            name: self.of_box(id).unwrap_or_default(),
            dst: def.dst & (0..self.layers.len()).map(Layers::only).collect(),
            attack: self.attacks.get(&attack).cloned(),
            target: self.targets.get(&target).cloned(),
            tag: 0,
            ..def
        }
    }

    fn party(&self, party: &Party, named: &BTreeMap<Party, String>) -> Option<PartyName> {
        let alone = || if let Party::Alone(id) = party { self.of_box(*id).map(PartyName::Box) } else { None };
        named.get(party).cloned().map(PartyName::Named).or_else(alone)
    }
}

/// The named layers, and any bits beyond them that a box is on.
fn declared(named: Vec<&str>, occupied: Layers) -> Vec<Layer> {
    let count = named.len().max(occupied.indices().last().map_or(0, |last| last + 1));
    let name = |bit: usize| {
        named.get(bit).filter(|name| !name.is_empty()).map_or_else(|| format!("bit {bit}"), |&name| name.into())
    };
    distinct((0..count).map(|bit| (bit, name(bit))).collect(), |_| false, None).into_values().map(Layer::new).collect()
}

/// Of those that want one name, the first with a right to it keeps it, or else the first. The rest get numbers.
fn distinct<K: Ord>(
    mut wanted: BTreeMap<K, String>,
    has_a_right: impl Fn(&K) -> bool,
    unnamed: Option<&str>,
) -> BTreeMap<K, String> {
    let mut fresh = FreshNames::among(wanted.values().map(String::as_str));
    let mut given: BTreeSet<_> =
        wanted.iter().filter(|(key, _)| has_a_right(key)).map(|(_, name)| name.clone()).collect();
    for (_, name) in wanted.iter_mut().filter(|(key, _)| !has_a_right(key)) {
        match unnamed.filter(|_| name.is_empty()) {
            Some(unnamed) => *name = fresh.like(unnamed),
            None if !given.insert(name.clone()) => *name = fresh.like(name),
            None => {}
        }
    }
    wanted
}
