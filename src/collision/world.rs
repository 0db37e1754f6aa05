//! All of a manager's state but its callbacks.
//!
//! It is not generic, so that the pass is compiled once, in this crate.

use std::sync::Arc;

use super::body::Body;
use super::contact::Pair;
use super::index::{Found, Index, Link, Overlay, Probe};
use super::journal::Journal;
use super::layers::Masks;
use super::pass::Scratch;
use super::rules::Rules;
use super::store::Store;
use super::{BoxDef, BoxId, Error, Events, Layers, Tick};
use crate::geometry::{Bounds, Touching, Vec2, check_point};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub store: Store,
    /// Clones share it until a box has to be moved in it.
    pub index: Arc<Index>,
    pub overlay: Overlay,
    pub rules: Rules,
    pub layer_names: Arc<Vec<String>>,
    /// The layers that the game has asked for by name. The others have only come with a level or a character.
    pub named_by_game: Layers,
    pub touching: Touching,
    pub last: LastPass,
    pub journal: Option<Box<Journal>>,
    pub scratch: Scratch,
}

#[derive(Clone, Debug)]
pub(super) struct LastPass {
    /// `None` before the first.
    pub tick: Option<Tick>,
    pub touching: Touching,
    pub events: Events,
    /// Those of its events that are no exit.
    pub contacts: Vec<Link>,
    /// One of the boxes in a crowd that it gave up on.
    pub overload: Option<BoxId>,
}

impl World {
    pub fn new() -> Self {
        Self {
            store: Store::default(),
            index: Arc::default(),
            overlay: Overlay::default(),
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
            journal: None,
            scratch: Scratch::default(),
        }
    }

    pub fn create(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        self.store.create(def).inspect(|id| self.overlay.note(id.slot, &self.index, &self.store))
    }

    pub fn set_centre(&mut self, id: BoxId, centre: Vec2, teleports: bool) -> Result<(), Error> {
        self.set_pivot(id, centre - self.store.alive(id)?.offset, teleports)
    }

    pub fn set_pivot(&mut self, id: BoxId, pivot: Vec2, teleports: bool) -> Result<(), Error> {
        self.store.alive(id)?;
        check_point(pivot)?;
        if teleports {
            self.store.teleport(id.slot, pivot)
        } else {
            self.store.move_to(id.slot, pivot)
        }
        self.overlay.note(id.slot, &self.index, &self.store);
        Ok(())
    }

    pub fn edit(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let was_enabled = self.store.alive(id)?.enabled;
        self.edit_without_rearming(id, change)?;
        let body = self.store.body(id.slot);
        if !was_enabled && body.enabled && body.traits().actor.is_none() {
            self.rules.rearm_on_enable(id, &self.store);
        }
        Ok(())
    }

    pub fn edit_without_rearming(&mut self, id: BoxId, change: impl FnOnce(&mut Body)) -> Result<(), Error> {
        self.store.alive(id)?;
        self.store.edit(id.slot, change);
        self.overlay.note(id.slot, &self.index, &self.store);
        Ok(())
    }

    pub fn set_touching(&mut self, touching: Touching) {
        if std::mem::replace(&mut self.touching, touching) != touching {
            self.store.wake_all();
        }
    }

    /// The two boxes as the last pass saw them.
    pub fn tested_pair(&self, from: BoxId, to: BoxId) -> Result<Pair<'_>, Error> {
        let tested =
            |id| self.store.readable(id).and_then(|_| self.store.tested(id.slot).ok_or(Error::NotTestedYet(id)));
        let pair = Pair { from: tested(from)?, to: tested(to)?, touching: self.last.touching };
        if from == to { Err(Error::SameBox(from)) } else { Ok(pair) }
    }

    /// Visits, maybe more than once, each box in play on one of `layers` that `bounds` may meet on their move `by`,
    /// as the boxes are now. `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn search(&self, bounds: Bounds, by: Vec2, layers: Layers, mut visit: impl FnMut(Found) -> f32) {
        let (masks, mut wanted) = (Masks { src: Layers::NONE, dst: layers }, 1.0);
        self.overlay.search(&self.index, &self.store, Probe { bounds, by, masks }, &mut |found| {
            let is_wanted = |body: &Body| body.in_play() && masks.hits(body.masks);
            if found.certain.is_some() || self.store.readable(found.id).is_ok_and(is_wanted) {
                wanted = visit(found);
            }
            wanted
        });
    }
}
