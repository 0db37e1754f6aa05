//! From queued passes to their messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::protocol::{self, BoxState, EventsHash, Group, Pass, Serial, Snapshot, name_of};
use super::wire::{RuleForm, Wire};
use crate::character::Character;
use crate::collision::{self, ActorFrame, Blocked, BoxId, Event, GroupId, PoseChange, QueuedPass, StateAfterPass};

/// Remembers the last pass, so that the next need not repeat its layers and frames.
#[derive(Debug, Default)]
pub(super) struct Encoder {
    last_pass: u64,
    layer_names: Arc<Vec<String>>,
    frames: BTreeMap<BoxId, ActorFrame>,
}

impl Encoder {
    /// With a snapshot if the pass has brought its state.
    pub fn encode(&mut self, queued: QueuedPass) -> (Pass, Option<Snapshot>) {
        let QueuedPass { number, parent, delta, layer_names, frames, state, .. } = queued;
        let frames = frames.into_iter().map(|frame| (frame.first_box, frame)).collect();
        let before = std::mem::replace(self, Self { last_pass: number, layer_names, frames });
        let before = (before.last_pass == parent).then_some(before);

        let has_new_layers = before.as_ref().is_none_or(|before| before.layer_names != self.layer_names);
        let is_new = |now: &&ActorFrame| {
            !before.as_ref().and_then(|before| before.frames.get(&now.first_box)).is_some_and(|old| are_alike(old, now))
        };
        let pose_changes: FxHashMap<_, _> = delta.pose_changes.iter().copied().collect();
        let mut boxes: Vec<_> =
            delta.states.iter().map(|(id, state)| box_state(*id, state, pose_changes.get(id))).collect();
        boxes.sort_unstable_by_key(|state| state.serial);
        let filtered = delta.events.iter().filter(|event| event.blocked() == Some(Blocked::Filtered));
        let pass = Pass {
            number,
            parent,
            tick: delta.tick.0,
            touching_hits: delta.touching_hits,
            layers: has_new_layers.then(|| self.layer_names.to_vec()),
            boxes,
            moves: delta.moves().map(|(id, step)| (serial(id), [step.from.into(), step.to.into()])).collect(),
            frozen: delta.frozen.iter().copied().map(serial).collect(),
            rearmed: delta.rearmed().map(group).collect(),
            filtered: filtered.map(pair).collect(),
            frames: self.frames.values().filter(is_new).filter_map(actor_frame).collect(),
            events: EventsHash::of(&delta.events, serial),
        };
        (pass, state.map(|state| self.snapshot(&state, &delta)))
    }

    fn snapshot(&self, state: &StateAfterPass, delta: &collision::TickDelta) -> Snapshot {
        let mut boxes: Vec<_> =
            state.boxes.iter().map(|(id, state, pivot)| (box_state(*id, state, None), pivot.to_wire())).collect();
        boxes.sort_unstable_by_key(|(state, _)| state.serial);
        let (histories, conditions) = state.memory(delta.tick);
        let sent = |own: &GroupId| Some(group(own));
        Snapshot {
            after: self.last_pass,
            layers: self.layer_names.to_vec(),
            boxes,
            contacts: delta.events.iter().filter(|event| event.is_contact()).map(pair).collect(),
            attacks: histories.iter().filter_map(|history| history.map(sent, sent)).collect(),
            conditions: conditions.map(sent, sent),
            frames: self.frames.values().filter_map(actor_frame).collect(),
        }
    }
}

fn serial(id: BoxId) -> Serial {
    id.ordinal() as Serial
}

fn pair(event: &Event) -> [Serial; 2] {
    [event.from(), event.to()].map(serial)
}

fn group(group: &GroupId) -> Group {
    match group {
        GroupId::Alone(id) => Group::Alone(serial(*id)),
        GroupId::Named(scope, name) => Group::Named(scope.map(serial), name.to_string()),
    }
}

fn box_state(id: BoxId, state: &collision::BoxState, pose_change: Option<&PoseChange>) -> BoxState {
    let def = state.def();
    BoxState {
        serial: serial(id),
        shape: def.shape.to_wire(),
        angle: def.angle,
        src: def.src.bits(),
        dst: def.dst.bits(),
        enabled: def.enabled,
        swept: def.swept,
        is_placed: state.is_placed(),
        is_destroyed: state.is_destroyed(),
        rules: RuleForm::all_of(&def),
        offset: state.offset().into(),
        actor: state.actor().map(serial),
        transform: state.pose().transform.to_wire(),
        pose_change: pose_change.map(|change| (change.shift.into(), change.degrees)),
        name: def.name,
        owner: def.owner,
        attack: def.attack,
        target: def.target,
        data: def.data.into_iter().map(|(key, value)| (key, value.to_wire())).collect(),
    }
}

fn are_alike(a: &ActorFrame, b: &ActorFrame) -> bool {
    Arc::ptr_eq(&a.character, &b.character) && (a.clip, a.frame, a.transform) == (b.clip, b.frame, b.transform)
}

fn actor_frame(shown: &ActorFrame) -> Option<protocol::ActorFrame> {
    let character: &Character = shown.character.downcast_ref()?;
    Some(protocol::ActorFrame {
        first_box: serial(shown.first_box),
        character: name_of(character).into(),
        clip: character.clips[shown.clip].name.clone(),
        frame: shown.frame as u32,
        transform: shown.transform.to_wire(),
    })
}
