//! Repeating a game's passes on another manager.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::collision::{
    ActorTransform, BoxDef, BoxId, CollisionManager, GroupId, Layers, MirroredBox, Move, PoseChange, Tick, Value,
};
use crate::geometry::Shape;
use crate::live::protocol::{ActorFrame, BoxState, EventsHash, Group, Pass, Serial, Snapshot};
use crate::live::wire::Wire;
use crate::support::text::{count, grouped};

/// Knows which of a manager's boxes is which of the game's. It passes over whatever names a box that it does not know.
#[derive(Clone, Debug, Default)]
pub struct Mirror {
    /// Every box of the manager, in creation order.
    boxes: Arc<Vec<(Serial, BoxId)>>,
    /// By the first box of each actor.
    frames: BTreeMap<BoxId, Arc<ActorFrame>>,
    divergence: Option<Divergence>,
}

/// The first tick on which the replay did not find the game's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Divergence {
    pub tick: Tick,
    game_tick: u32,
    /// In the game, and in the replay.
    events: [u32; 2],
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [game, replay] = self.events.map(|events| count(events as usize, "event"));
        let [tick, game_tick] = [self.tick.0, self.game_tick].map(|tick| grouped(tick as usize));
        write!(f, "The replay parts from the game on tick {tick}, which is the game's tick {game_tick}: ")?;
        if game == replay {
            write!(f, "each has {game}, but not the same.")
        } else {
            write!(f, "the game had {game}, and the replay has {replay}.")
        }
    }
}

impl Mirror {
    /// Creates a box ahead of its time, unplaced, so that it can be asked about from the start. They must come in order.
    pub fn reserve(&mut self, manager: &mut CollisionManager, serial: Serial, def: &BoxDef) -> Option<BoxId> {
        if self.boxes.last().is_some_and(|&(last, _)| last >= serial) {
            return self.id(serial);
        }
        let id = manager.create_box(BoxDef::rect(0.0, 0.0).named(&def.name).src(def.src).dst(def.dst)).ok()?;
        let _ = manager.set_placed(id, false);
        Arc::make_mut(&mut self.boxes).push((serial, id));
        Some(id)
    }

    /// For a manager that has run no pass.
    pub fn begin(&mut self, manager: &mut CollisionManager, snapshot: &Snapshot) {
        manager.rename_layers(snapshot.layers.clone());
        for (state, pivot) in &snapshot.boxes {
            if let Some(id) = self.set_box(manager, state) {
                manager.mirror_move(id, Move::none((*pivot).into()));
            }
        }
        let contacts = snapshot.contacts.iter().filter_map(|&pair| self.pair(pair)).filter(|(from, to)| from != to);
        let contacts: Vec<_> = contacts.filter(|&(from, to)| manager.contains(from) && manager.contains(to)).collect();
        manager.resume_contacts(contacts.into_iter());
        let group = |group: &Group| self.group(group);
        for history in snapshot.attacks.iter().filter_map(|history| history.map(group, group)) {
            manager.resume_attack(history);
        }
        manager.resume_conditions(snapshot.conditions.map(group, group));
        self.set_frames(manager, &snapshot.frames);
    }

    /// Does all that the game did before the pass.
    pub fn prepare(&mut self, manager: &mut CollisionManager, pass: &Pass) {
        manager.set_touching_hits(pass.touching_hits);
        if let Some(names) = &pass.layers {
            manager.rename_layers(names.clone());
        }
        for state in &pass.boxes {
            self.set_box(manager, state);
        }
        for &(serial, [from, to]) in &pass.moves {
            if let Some(id) = self.id(serial) {
                manager.mirror_move(id, Move { from: from.into(), to: to.into() });
            }
        }
        for id in pass.frozen.iter().filter_map(|&serial| self.id(serial)) {
            manager.mirror_freeze(id);
        }
        for attack in pass.rearmed.iter().filter_map(|attack| self.group(attack)) {
            manager.mirror_rearm(attack);
        }
        let refused: BTreeSet<_> = pass.filtered.iter().filter_map(|&pair| self.pair(pair)).collect();
        if refused.is_empty() {
            manager.clear_filter();
        } else {
            manager.set_filter(move |_, contact, _| !refused.contains(&(contact.from(), contact.to())));
        }
        self.set_frames(manager, &pass.frames);
    }

    /// Holds the events of the pass that the manager has just run to the game's.
    pub fn check(&mut self, manager: &CollisionManager, pass: &Pass) {
        let own = EventsHash::of(manager.events(), |id| self.boxes[id.ordinal()].0);
        if own != pass.events && self.divergence.is_none() {
            let tick = manager.tick().unwrap_or_default();
            self.divergence = Some(Divergence { tick, game_tick: pass.tick, events: [pass.events.count, own.count] });
        }
    }

    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    fn id(&self, serial: Serial) -> Option<BoxId> {
        Some(self.boxes[self.boxes.binary_search_by_key(&serial, |&(known, _)| known).ok()?].1)
    }

    fn pair(&self, [from, to]: [Serial; 2]) -> Option<(BoxId, BoxId)> {
        self.id(from).zip(self.id(to))
    }

    fn group(&self, group: &Group) -> Option<GroupId> {
        Some(match group {
            Group::Alone(serial) => GroupId::Alone(self.id(*serial)?),
            Group::Named(None, name) => GroupId::Named(None, name.as_str().into()),
            Group::Named(Some(actor), name) => GroupId::Named(Some(self.id(*actor)?), name.as_str().into()),
        })
    }

    fn set_box(&mut self, manager: &mut CollisionManager, state: &BoxState) -> Option<BoxId> {
        let def = definition(state);
        let id = self.reserve(manager, state.serial, &def)?;
        let (shift, degrees) = state.pose_change.unwrap_or_default();
        let mirrored = MirroredBox {
            def,
            offset: state.offset.into(),
            transform: state.transform.as_ref().map(ActorTransform::from_wire),
            pose_change: PoseChange { shift: shift.into(), degrees, arm: None },
            is_placed: state.is_placed,
            is_destroyed: state.is_destroyed,
            actor: state.actor.map(|first| self.id(first).unwrap_or(id)),
        };
        manager.mirror_box(id, mirrored);
        if state.is_destroyed {
            self.frames.remove(&id);
        }
        Some(id)
    }

    fn set_frames(&mut self, manager: &CollisionManager, frames: &[ActorFrame]) {
        for frame in frames {
            if let Some(id) = self.id(frame.first_box).filter(|&id| manager.contains(id)) {
                self.frames.insert(id, frame.clone().into());
            }
        }
    }
}

#[cfg(feature = "editor")]
impl Mirror {
    /// The serial and the id of every box, in creation order.
    pub fn boxes(&self) -> &[(Serial, BoxId)] {
        &self.boxes
    }

    /// Those of the living actors, by their first boxes.
    pub fn frames(&self) -> &BTreeMap<BoxId, Arc<ActorFrame>> {
        &self.frames
    }
}

/// Placed at the origin.
pub fn definition(state: &BoxState) -> BoxDef {
    let mut def = BoxDef {
        name: state.name.clone(),
        angle: state.angle,
        src: Layers::from_bits(state.src),
        dst: Layers::from_bits(state.dst),
        enabled: state.enabled,
        swept: state.swept,
        owner: state.owner.clone(),
        attack: state.attack.clone(),
        target: state.target.clone(),
        data: state.data.iter().map(|(key, value)| (key.clone(), Value::from_wire(value))).collect(),
        ..BoxDef::new(Shape::from_wire(&state.shape))
    };
    for rule in &state.rules {
        rule.set_in(&mut def);
    }
    def
}
