//! A whole tick, from new positions to events that have been read: Hitscope's, and a peer's.

use std::hint::black_box;

use hitscope::{BoxDef, BoxId, CollisionManager, Event, Layers, Phase};

use crate::pairs::{PairDiff, PairKey, Presence};
use crate::peers::Broadphase;
use crate::scene::Scene;

pub trait Contender {
    fn tick(&mut self, scene: &Scene);

    /// The last tick's hits, sorted. It is not timed.
    fn hits(&self) -> Vec<PairKey>;
}

pub struct Hitscope {
    pub manager: CollisionManager,
    ids: Vec<BoxId>,
    dress: fn(BoxDef) -> BoxDef,
    /// If it makes its calls on slices, the one that it reads events into.
    read: Option<Vec<ReadEvent>>,
}

/// An event as another language would take it.
#[derive(Clone, Copy, Default)]
struct ReadEvent {
    _boxes: [u64; 2],
    begins: bool,
}

impl From<Event> for ReadEvent {
    fn from(event: Event) -> Self {
        Self { _boxes: [event.from().bits(), event.to().bits()], begins: event.phase() == Phase::Enter }
    }
}

impl Hitscope {
    pub fn new(scene: &Scene) -> Self {
        Self::dressed(scene, |def| def)
    }

    /// With every box changed so.
    pub fn dressed(scene: &Scene, dress: fn(BoxDef) -> BoxDef) -> Self {
        let mut ours = Self { manager: CollisionManager::new(), ids: Vec::new(), dress, read: None };
        ours.ids = (0..scene.boxes()).map(|index| ours.create(scene, index)).collect();
        ours
    }

    pub fn with_slices(self) -> Self {
        Self { read: Some(Vec::new()), ..self }
    }

    fn create(&mut self, scene: &Scene, index: usize) -> BoxId {
        let ([x, y], [width, height]) = (scene.centres[index], scene.sizes[index]);
        let (src, dst) = (Layers::from_bits(scene.src[index]), Layers::from_bits(scene.dst[index]));
        let def = BoxDef::rect(width, height).at(x, y).src(src).dst(dst).tag(index as u64);
        self.manager.create_box((self.dress)(def)).unwrap()
    }
}

impl Contender for Hitscope {
    fn tick(&mut self, scene: &Scene) {
        for &index in &scene.replaced {
            self.manager.destroy_box(self.ids[index]).unwrap();
            self.ids[index] = self.create(scene, index);
        }
        for &index in &scene.teleported {
            self.manager.teleport(self.ids[index], scene.centres[index]).unwrap();
        }
        for &index in &scene.resized {
            self.manager.set_size(self.ids[index], scene.sizes[index]).unwrap();
        }
        let first = if scene.teleported.len() == scene.boxes() { scene.boxes() } else { scene.fixed };
        if let Some(read) = &mut self.read {
            self.manager.set_positions(&self.ids[first..], &scene.centres[first..]).unwrap();
            read.resize(self.manager.process_collide().len(), ReadEvent::default());
            self.manager.read_events(0, read);
            black_box(read.iter().filter(|event| event.begins).count());
            return;
        }
        for (&id, &centre) in self.ids[first..].iter().zip(&scene.centres[first..]) {
            self.manager.set_position(id, centre).unwrap();
        }
        let events = self.manager.process_collide();
        black_box(events.iter().filter(|event| event.phase() == Phase::Enter).count());
    }

    fn hits(&self) -> Vec<PairKey> {
        let index = |id| self.manager.tag(id).unwrap() as u32;
        let mut hits: Vec<_> =
            self.manager.events().hits().map(|hit| PairKey::new(index(hit.from()), index(hit.to()))).collect();
        hits.sort_unstable();
        hits
    }
}

/// A broad phase, with Hitscope's own sort and the comparison that give its hits an order and phases.
///
/// A box that is replaced is just moved, which is the least that a peer could do about it.
pub struct Peer {
    broadphase: Box<dyn Broadphase>,
    hits: Vec<PairKey>,
    before: Vec<PairKey>,
    diff: PairDiff,
    events: Vec<(PairKey, Presence)>,
}

impl Peer {
    pub fn new(broadphase: Box<dyn Broadphase>) -> Self {
        Self { broadphase, hits: Vec::new(), before: Vec::new(), diff: PairDiff::default(), events: Vec::new() }
    }
}

impl Contender for Peer {
    fn tick(&mut self, scene: &Scene) {
        let Self { broadphase, hits, before, diff, events } = self;
        std::mem::swap(hits, before);
        hits.clear();
        broadphase.frame(scene, hits);
        events.clear();
        diff.compare(hits, before, |pairs, presences| {
            events.extend(pairs.iter().copied().zip(presences.iter().copied()))
        });
        black_box(events.iter().filter(|(_, presence)| *presence == Presence::Now).count());
    }

    fn hits(&self) -> Vec<PairKey> {
        self.hits.clone()
    }
}
