//! All of a manager's state but its callbacks.
//!
//! It is not generic, so that the pass is compiled once, in this crate.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::block::flag;
use super::body::Body;
use super::broad_phase::{AabbCast, BroadPhase, BroadPhaseScratch, QueryCandidate};
use super::contact::TestedPair;
#[cfg(feature = "live")]
use super::feed::{Feed, PassQueue};
use super::form::Form;
use super::journal::Journal;
use super::layers::Masks;
use super::narrow_phase::NarrowPhaseScratch;
use super::pairs::{PairDiff, PairKey};
use super::rules::Rules;
use super::store::Store;
use super::{BoxDef, BoxId, Error, Events, GroupId, Layers, Phase, Tick};
use crate::geometry::{Bounds, Shape, Touching, Vec2, check_point};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub store: Store,
    pub broad_phase: BroadPhase,
    pub rules: Rules,
    pub layer_names: Arc<Vec<String>>,
    /// The layers that the game has asked for by name. The others have only come with a level or a character.
    pub named_by_game: Layers,
    pub touching: Touching,
    pub last: LastPass,
    /// The bodies that the solids' moves since the last pass have already carried and pushed.
    pub slid: FxHashSet<BoxId>,
    pub journal: Option<Box<Journal>>,
    #[cfg(feature = "live")]
    pub feed: Option<Feed>,
    pub scratch: PassScratch,
}

#[derive(Clone, Debug)]
pub(super) struct LastPass {
    /// `None` before the first.
    pub tick: Option<Tick>,
    pub touching: Touching,
    pub events: Events,
    /// The pairs of the events that are no exit.
    pub contacts: Vec<PairKey>,
    /// If the pass gave up, one of the boxes in the crowd that overloaded it.
    pub overload: Option<BoxId>,
}

/// Buffers that one pass leaves to the next. A clone starts without them.
#[derive(Debug, Default)]
pub(super) struct PassScratch {
    pub broad_phase: BroadPhaseScratch,
    pub diff: PairDiff,
    pub candidate_pairs: Vec<PairKey>,
    pub narrow_phase: NarrowPhaseScratch,
    /// Each named attack with each box that it is in contact with, in order. It is filled when a line of sight asks.
    pub named_contacts: Vec<(GroupId, BoxId)>,
    /// Events that the game still held when the next were made, to be overwritten once it has let go of them.
    pub spare_events: Option<Events>,
    pub nearby_solids: Vec<BoxId>,
}

impl Clone for PassScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    pub fn new() -> Self {
        Self {
            store: Store::default(),
            broad_phase: BroadPhase::default(),
            rules: Rules::default(),
            layer_names: Arc::default(),
            named_by_game: Layers::NONE,
            touching: Touching::Hits,
            last: LastPass {
                tick: None,
                touching: Touching::Hits,
                events: Events::default(),
                contacts: Vec::new(),
                overload: None,
            },
            slid: FxHashSet::default(),
            journal: None,
            #[cfg(feature = "live")]
            feed: None,
            scratch: PassScratch::default(),
        }
    }

    #[cfg(feature = "live")]
    pub fn feed_to(&mut self, queue: Arc<PassQueue>) {
        if !self.feed.as_ref().is_some_and(|feed| Arc::ptr_eq(&feed.queue, &queue)) {
            self.feed = Some(Feed::new(queue));
            self.rules.history_ops.get_or_insert_default();
        }
    }

    pub fn create(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        let id = self.store.create(def)?;
        self.broad_phase.note_set(id.slot, &self.store);
        Ok(id)
    }

    /// The fast path of a move, which `unless` are further flags to rule out. It says whether it applied.
    #[inline(always)]
    pub fn try_move_fast(&mut self, id: BoxId, at: Vec2, unless: u32) -> bool {
        let applies = !self.broad_phase.is_queried() && self.store.can_move_fast(id, at, unless);
        if applies {
            self.store.move_fast([(id, at)]);
        }
        applies
    }

    /// The same for a teleport.
    #[inline(always)]
    pub fn try_teleport_fast(&mut self, id: BoxId, at: Vec2, unless: u32) -> bool {
        let has_applied = self.try_move_fast(id, at, unless | flag::OTHER_START);
        if has_applied {
            self.store.mark_as_teleported(id.slot);
        }
        has_applied
    }

    pub fn set_centre(&mut self, id: BoxId, centre: Vec2, teleports: bool) -> Result<(), Error> {
        self.store.check_alive(id)?;
        let has_offset = self.store.has_any(id.slot, flag::HAS_OFFSET);
        self.put(id.slot, if has_offset { centre - self.store.form(id.slot).offset } else { centre }, teleports)
    }

    pub fn set_pivot(&mut self, id: BoxId, pivot: Vec2, teleports: bool) -> Result<(), Error> {
        self.store.check_alive(id)?;
        self.put(id.slot, pivot, teleports)
    }

    #[inline(always)]
    fn put(&mut self, slot: u32, pivot: Vec2, teleports: bool) -> Result<(), Error> {
        check_point(pivot)?;
        if teleports {
            self.store.teleport(slot, pivot);
        } else {
            self.store.move_to(slot, pivot);
        }
        self.broad_phase.note_set(slot, &self.store);
        Ok(())
    }

    pub fn edit(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let was_enabled = self.store.alive(id)?.enabled;
        self.edit_without_rearming(id, change)?;
        let body = self.store.body(id.slot);
        if !was_enabled && body.enabled && body.props().actor.is_none() {
            self.rules.rearm_on_enable(id, &self.store);
        }
        Ok(())
    }

    #[inline]
    pub fn edit_without_rearming(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        self.store.check_alive(id)?;
        self.store.edit(id.slot, change);
        self.broad_phase.note_set(id.slot, &self.store);
        Ok(())
    }

    #[inline]
    pub fn edit_form(&mut self, id: BoxId, change: impl FnOnce(&mut Form)) -> Result<(), Error> {
        self.store.check_alive(id)?;
        self.store.edit_form(id.slot, change);
        self.broad_phase.note_set(id.slot, &self.store);
        Ok(())
    }

    /// Replaces all that a valid definition says, but the position.
    pub fn redefine(&mut self, id: BoxId, def: BoxDef) -> Result<(), Error> {
        let (body, Form { shape, angle, .. }) = Body::new(def);
        self.edit_form(id, |form| {
            form.shape = shape;
            form.angle = angle;
        })?;
        self.edit(id, |old| old.redefine(body))
    }

    pub fn destroy(&mut self, id: BoxId) -> Result<(), Error> {
        self.edit_without_rearming(id, |body| body.destroyed = true)
    }

    pub fn set_size(&mut self, id: BoxId, size: Vec2) -> Result<(), Error> {
        Shape::check_size(size)?;
        let shape = &self.store.alive_form(id)?.shape;
        if !matches!(shape, Shape::Rect(..)) {
            return self.set_shape(id, shape.resized(size));
        }
        self.store.reshape(id.slot, Shape::Rect(size.x, size.y));
        self.broad_phase.note_set(id.slot, &self.store);
        Ok(())
    }

    pub fn set_shape(&mut self, id: BoxId, shape: Shape) -> Result<(), Error> {
        shape.check()?;
        self.store.check_alive(id)?;
        self.store.reshape(id.slot, shape);
        self.broad_phase.note_set(id.slot, &self.store);
        Ok(())
    }

    pub fn set_touching(&mut self, touching: Touching) {
        if self.touching != touching {
            self.touching = touching;
            self.store.wake_all();
            self.broad_phase.forget_queries();
        }
    }

    /// The two boxes as the last pass saw them.
    pub fn tested_pair(&self, from: BoxId, to: BoxId) -> Result<TestedPair<'_>, Error> {
        let tested = |id| {
            self.store.readable(id)?;
            self.store.tested(id.slot).ok_or(Error::NotTestedYet(id))
        };
        let pair = TestedPair { from: tested(from)?, to: tested(to)?, touching: self.last.touching };
        if from == to { Err(Error::SameBox(from)) } else { Ok(pair) }
    }

    /// [`TestedPair::meeting`] once the pass is over, when its events tell what was in contact on the tick before.
    pub fn meeting(&self, pair: TestedPair) -> Option<f64> {
        pair.meeting(|| self.were_in_contact(pair))
    }

    /// On the tick before the last pass.
    pub fn were_in_contact(&self, pair: TestedPair) -> bool {
        self.last.events.find(pair.from.id, pair.to.id).is_some_and(|event| event.phase != Phase::Enter)
    }

    /// Visits, maybe more than once, each box in play on one of `layers` that `aabb` may meet on its move `by`,
    /// as the boxes are now. `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn query(&self, aabb: Bounds, by: Vec2, layers: Layers, mut visit: impl FnMut(QueryCandidate) -> f32) {
        let masks = Masks { src: Layers::NONE, dst: layers };
        let mut max_fraction = 1.0;
        self.broad_phase.query(&self.store, AabbCast { aabb, by, masks }, &mut |candidate| {
            let is_wanted = |body: &Body| body.in_play() && masks.hits(body.masks);
            if candidate.exact_aabb.is_some() || self.store.readable(candidate.id).is_ok_and(is_wanted) {
                max_fraction = visit(candidate);
            }
            max_fraction
        });
    }
}
