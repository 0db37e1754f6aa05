//! The document's boxes as they lie on the tick shown: what the canvas draws and the tools pick from.

use super::playback::Stage;
use crate::geometry::{Bounds, Placed, Vec2};
use crate::level::{BoxKey, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Destroyed,
    Disabled,
    Enabled,
    InContact,
}

#[derive(Clone, Debug)]
pub struct SceneBox {
    pub key: BoxKey,
    pub placed: Placed,
    pub bounds: Bounds,
    /// Where the document has it, which its script may have moved it from.
    pub authored_at: Vec2,
    /// Where this tick's move began.
    pub start: Vec2,
    pub presence: Presence,
    pub swept: bool,
    pub hidden: bool,
    pub locked: bool,
}

impl SceneBox {
    pub fn is_drawn(&self) -> bool {
        !self.hidden && self.presence != Presence::Destroyed
    }

    pub fn is_pickable(&self) -> bool {
        self.is_drawn() && !self.locked
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SceneContact {
    /// Indices into [`Scene::boxes`].
    pub from: usize,
    pub to: usize,
    pub is_hit: bool,
    /// When a sweep found them.
    pub fraction: Option<f32>,
}

#[derive(Debug, Default)]
pub struct Scene {
    /// One for each box of the level, in its order.
    pub boxes: Vec<SceneBox>,
    pub contacts: Vec<SceneContact>,
    /// Rises with every rebuild.
    pub revision: u64,
}

impl Scene {
    pub fn rebuild(&mut self, level: &Level, stage: &Stage) {
        self.revision += 1;
        self.boxes.clear();
        let mut index_by_ordinal = vec![None; stage.ids().len()];
        for (index, item) in level.boxes.iter().enumerate() {
            // Until boxes are added or removed in a run, the stage has them in the level's order.
            let id = stage.id_if_at(index, item.key).or_else(|| stage.id(item.key));
            id.into_iter().for_each(|id| index_by_ordinal[id.ordinal()] = Some(index));
            let tested = id.and_then(|id| stage.manager().tested(id));
            let placed = tested.map_or_else(|| item.def.placed(), |tested| tested.placed());
            self.boxes.push(SceneBox {
                key: item.key,
                bounds: placed.bounds(),
                authored_at: item.def.at,
                start: tested.map_or(placed.at, |tested| tested.start()),
                presence: match tested.filter(|tested| !tested.is_destroyed()) {
                    None => Presence::Destroyed,
                    Some(tested) if tested.is_enabled() => Presence::Enabled,
                    Some(_) => Presence::Disabled,
                },
                swept: tested.is_some_and(|tested| tested.is_swept()),
                hidden: item.hidden,
                locked: item.locked,
                placed,
            });
        }
        self.contacts.clear();
        for event in stage.manager().events().iter().filter(|event| event.is_contact()) {
            if let [Some(from), Some(to)] = [event.from(), event.to()].map(|id| index_by_ordinal[id.ordinal()]) {
                (self.boxes[from].presence, self.boxes[to].presence) = (Presence::InContact, Presence::InContact);
                self.contacts.push(SceneContact { from, to, is_hit: event.is_hit(), fraction: event.fraction() });
            }
        }
    }

    pub fn index_of(&self, key: BoxKey) -> Option<usize> {
        self.boxes.binary_search_by_key(&key, |item| item.key).ok()
    }

    pub fn get(&self, key: BoxKey) -> Option<&SceneBox> {
        self.index_of(key).map(|index| &self.boxes[index])
    }

    /// The boxes that the pointer can take within `reach` of a point. The smallest comes first, as it would be lost
    /// under the others.
    pub fn under(&self, point: Vec2, reach: f32) -> Vec<BoxKey> {
        let (spot, near) = (Placed::point(point), Bounds::between(point, point).grown(reach));
        let is_under = |item: &&SceneBox| {
            item.bounds.meets(near) && item.is_pickable() && item.placed.distance(&spot) <= reach.into()
        };
        let mut found: Vec<_> = self.boxes.iter().rev().filter(is_under).collect();
        let area = |item: &SceneBox| item.bounds.size().x * item.bounds.size().y;
        found.sort_by(|a, b| area(a).total_cmp(&area(b)));
        found.into_iter().map(|item| item.key).collect()
    }
}
