//! The changes that a callback asks for.

use super::CollisionManager;
use crate::collision::{BoxId, Error, Layers};
use crate::geometry::{Vec2, check_point};

/// Lets a callback read the manager and queue changes to it.
///
/// The changes are made in order once every callback of the tick has run. One to a box that is gone does nothing.
pub struct Commands<'a, G = ()> {
    manager: &'a CollisionManager<G>,
    queue: Vec<QueuedCall>,
}

pub(super) struct QueuedCall(BoxId, BoxCall);

enum BoxCall {
    Destroy,
    Enabled(bool),
    Position(Vec2),
    Teleport(Vec2),
    Src(Layers),
    Dst(Layers),
    Rearm,
    Freeze(u32),
}

impl<'a, G> Commands<'a, G> {
    pub(super) fn new(manager: &'a CollisionManager<G>) -> Self {
        Self { manager, queue: Vec::new() }
    }

    pub(super) fn into_queue(self) -> Vec<QueuedCall> {
        self.queue
    }

    /// The manager as the pass left it, for reading names, data and contacts.
    pub fn manager(&self) -> &'a CollisionManager<G> {
        self.manager
    }

    /// Queues [`CollisionManager::destroy_box`].
    pub fn destroy_box(&mut self, id: BoxId) {
        self.queue.push(QueuedCall(id, BoxCall::Destroy));
    }

    /// Queues [`CollisionManager::set_enabled`].
    pub fn set_enabled(&mut self, id: BoxId, enabled: bool) {
        self.queue.push(QueuedCall(id, BoxCall::Enabled(enabled)));
    }

    /// Queues [`CollisionManager::set_position`], unless the position is out of range.
    pub fn set_position(&mut self, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error> {
        self.place(id, at.into(), BoxCall::Position)
    }

    /// Queues [`CollisionManager::teleport`], unless the position is out of range.
    pub fn teleport(&mut self, id: BoxId, at: impl Into<Vec2>) -> Result<(), Error> {
        self.place(id, at.into(), BoxCall::Teleport)
    }

    /// Queues [`CollisionManager::set_src`].
    pub fn set_src(&mut self, id: BoxId, layers: Layers) {
        self.queue.push(QueuedCall(id, BoxCall::Src(layers)));
    }

    /// Queues [`CollisionManager::set_dst`].
    pub fn set_dst(&mut self, id: BoxId, layers: Layers) {
        self.queue.push(QueuedCall(id, BoxCall::Dst(layers)));
    }

    /// Queues [`CollisionManager::rearm`].
    pub fn rearm(&mut self, id: BoxId) {
        self.queue.push(QueuedCall(id, BoxCall::Rearm));
    }

    /// Queues [`CollisionManager::freeze`].
    pub fn freeze(&mut self, id: BoxId, ticks: u32) {
        self.queue.push(QueuedCall(id, BoxCall::Freeze(ticks)));
    }

    fn place(&mut self, id: BoxId, at: Vec2, call: fn(Vec2) -> BoxCall) -> Result<(), Error> {
        check_point(at)?;
        self.queue.push(QueuedCall(id, call(at)));
        Ok(())
    }
}

impl QueuedCall {
    pub fn apply<G>(self, manager: &mut CollisionManager<G>) {
        let Self(id, call) = self;
        // The values were checked when they were queued, so the only refusal is of a box that is gone.
        let _ = match call {
            BoxCall::Destroy => manager.destroy_box(id),
            BoxCall::Enabled(enabled) => manager.set_enabled(id, enabled),
            BoxCall::Position(at) => manager.set_position(id, at),
            BoxCall::Teleport(at) => manager.teleport(id, at),
            BoxCall::Src(layers) => manager.set_src(id, layers),
            BoxCall::Dst(layers) => manager.set_dst(id, layers),
            BoxCall::Rearm => manager.rearm(id),
            BoxCall::Freeze(ticks) => manager.freeze(id, ticks),
        };
    }
}
