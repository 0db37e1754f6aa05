//! Handing each pass to the live link, without ever waiting for it.
//!
//! Every pass has a number, and knows that of the pass that it follows. So whoever reads them can tell a rollback, and a pass
//! that was dropped, from the usual course.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, Receiver, Sender};

use super::delta::{BoxState, TickDelta};
use super::hit_memory::HitMemory;
use super::rules::Rules;
use super::store::Store;
use super::{ActorTransform, BoxId, Conditions, HitHistory, Tick};
use crate::geometry::Vec2;

/// While the queue holds more than this, passes are dropped.
const MAX_QUEUED_BYTES: usize = 32 << 20;

/// The frame that an actor was on.
#[derive(Clone, Debug)]
pub(crate) struct ActorFrame {
    pub first_box: BoxId,
    /// A `Character`, which this module cannot name.
    pub character: Arc<dyn Any + Send + Sync>,
    pub clip: usize,
    pub frame: usize,
    pub transform: ActorTransform,
}

/// The state that a pass left.
pub(crate) struct StateAfterPass {
    /// Each with its pivot, in no order.
    pub boxes: Vec<(BoxId, BoxState, Vec2)>,
    memory: HitMemory,
}

impl StateAfterPass {
    fn new(store: &Store, rules: &Rules) -> Self {
        let tested = store.slots().filter_map(|slot| store.tested(slot)).filter(|tested| !tested.is_destroyed());
        let boxes = tested.map(|tested| (tested.id, BoxState::new(tested.body, tested.form), tested.step.to));
        Self { boxes: boxes.collect(), memory: rules.memory.clone() }
    }

    /// What the rules remember, as the tick after this one will count it.
    pub fn memory(&self, tick: Tick) -> (Vec<HitHistory>, Conditions) {
        let mut conditions = self.memory.conditions();
        conditions.invulnerable.retain_mut(|(_, ticks_left)| {
            *ticks_left -= 1;
            *ticks_left > 0
        });
        (self.memory.histories(tick.next()).collect(), conditions)
    }
}

pub(crate) struct QueuedPass {
    /// From 1.
    pub number: u64,
    /// The number of the pass that it follows, or 0.
    pub parent: u64,
    pub delta: Arc<TickDelta>,
    pub layer_names: Arc<Vec<String>>,
    /// Of the actors that were advanced or posed for it. An actor's last counts.
    pub frames: Vec<ActorFrame>,
    /// If the reader needs a snapshot.
    pub state: Option<StateAfterPass>,
    bytes: usize,
}

/// What the two ends of the queue share.
#[derive(Debug)]
pub(crate) struct PassQueue {
    sender: Sender<QueuedPass>,
    is_open: AtomicBool,
    wants_snapshot: AtomicBool,
    passes: AtomicU64,
    /// The number of the last pass that brought its state.
    last_snapshot: AtomicU64,
    bytes: AtomicUsize,
}

impl PassQueue {
    pub fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) > MAX_QUEUED_BYTES
    }
}

/// The reading end. The queue takes no pass until it is opened.
#[derive(Debug)]
pub(crate) struct PassReader {
    pub queue: Arc<PassQueue>,
    receiver: Receiver<QueuedPass>,
}

impl PassReader {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        let queue = PassQueue {
            sender,
            is_open: false.into(),
            wants_snapshot: false.into(),
            passes: 0.into(),
            last_snapshot: 0.into(),
            bytes: 0.into(),
        };
        Self { queue: queue.into(), receiver }
    }

    pub fn set_open(&self, is_open: bool) {
        self.queue.is_open.store(is_open, Relaxed);
        self.start_afresh();
    }

    /// Has the next pass bring its state.
    pub fn ask_for_snapshot(&self) {
        self.queue.wants_snapshot.store(true, Relaxed);
    }

    /// A queue that has filled up is dropped whole, since the present matters more than that past.
    pub fn take(&self) -> Option<QueuedPass> {
        if self.queue.is_full() {
            self.start_afresh();
        }
        self.pop()
    }

    fn start_afresh(&self) {
        while self.pop().is_some() {}
        self.ask_for_snapshot();
    }

    fn pop(&self) -> Option<QueuedPass> {
        let pass = self.receiver.try_recv().ok()?;
        self.queue.bytes.fetch_sub(pass.bytes, Relaxed);
        Some(pass)
    }
}

impl Drop for PassReader {
    fn drop(&mut self) {
        self.set_open(false);
    }
}

/// A manager's end. A clone feeds the same queue, and goes on from the same pass.
#[derive(Clone, Debug)]
pub(super) struct Feed {
    pub queue: Arc<PassQueue>,
    last_pass: u64,
    frames: Vec<ActorFrame>,
}

impl Feed {
    pub fn new(queue: Arc<PassQueue>) -> Self {
        Self { queue, last_pass: 0, frames: Vec::new() }
    }

    pub fn wants_pass(&self) -> bool {
        self.queue.is_open() && !self.queue.is_full()
    }

    pub fn note_frame(&mut self, frame: ActorFrame) {
        // A game that poses actors and runs no pass must not use ever more memory.
        if self.frames.len() < MAX_QUEUED_BYTES / size_of::<ActorFrame>() {
            self.frames.push(frame);
        }
    }

    /// To be called after every pass, with its delta if that was [wanted](Self::wants_pass).
    pub fn end_pass(&mut self, delta: Option<Arc<TickDelta>>, store: &Store, rules: &Rules, names: &Arc<Vec<String>>) {
        let number = self.queue.passes.fetch_add(1, Relaxed) + 1;
        let parent = std::mem::replace(&mut self.last_pass, number);
        let Some(delta) = delta.filter(|_| self.wants_pass()) else { return self.frames.clear() };

        let room = Vec::with_capacity(self.frames.len());
        let frames = std::mem::replace(&mut self.frames, room);
        let is_asked = self.queue.wants_snapshot.swap(false, Relaxed);
        // A game that looks ahead takes its trial passes back on every frame, and the snapshot with them.
        let undoes_snapshot = parent < self.queue.last_snapshot.load(Relaxed);
        let state = (is_asked || undoes_snapshot).then(|| StateAfterPass::new(store, rules));
        if state.is_some() {
            self.queue.last_snapshot.store(number, Relaxed);
        }
        // A pass counts for half the queue at most, or a huge one would be dropped every time. A state that was asked for does
        // not count, since there is one at a time.
        let unasked = state.as_ref().filter(|_| !is_asked).map_or(0, |state| size_of_val(&state.boxes[..]));
        let bytes = delta.bytes() + size_of::<QueuedPass>() + size_of_val(&frames[..]) + unasked;
        let bytes = bytes.min(MAX_QUEUED_BYTES / 2);
        self.queue.bytes.fetch_add(bytes, Relaxed);
        // A reader that has gone has closed the queue too.
        let _ = self.queue.sender.send(QueuedPass {
            number,
            parent,
            delta,
            layer_names: names.clone(),
            frames,
            state,
            bytes,
        });
    }
}
