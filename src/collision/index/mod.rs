//! Finds the boxes that are near each other, or near a query.
//!
//! A box in play is in one of three tiers, which are indexed the more often the less predictable their boxes are.
//!
//! - *Resting* boxes have not been set for a while. They are only ever looked up, so they cost a pass nothing.
//! - *Cruising* boxes each have a *room* that reaches some ticks ahead along their move. Those whose rooms overlap are
//!   *linked*, and until the rooms are used up a pass has only to test the links.
//! - *Strays* are new or edited, or have left their rooms. They are searched for on every pass.
//!
//! A box that leaves a tier stays in its index, and is passed over. A tier is indexed again, taking in those after it, as
//! soon as doing without has cost as much.

mod census;
mod columns;
mod grid;
mod groups;
mod links;
mod lookahead;
mod overlay;
mod probe;
mod profile;
mod tiers;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

pub(super) use links::Link;
pub(super) use overlay::Overlay;
pub(super) use probe::{Found, Probe};
pub(super) use profile::Grade;
pub(super) use tiers::Buffers;

use self::census::Census;
use self::groups::Groups;
use self::lookahead::Lookahead;
use self::profile::Profile;
use super::BoxId;
use super::layers::Masks;
use super::lists::{resize, warm};
use super::store::Store;
use crate::geometry::{Bounds, Touching};

/// A pass gives up on more links than this whose bounds overlap, rather than take all the memory there is.
pub(crate) const MOST_CONTACTS: usize = 5_000_000;

/// The boxes as the last pass saw them.
///
/// It knows them by *rank*: their order of creation, with few gaps. Unlike slots, ranks sort as events do.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// By slot.
    profiles: Vec<Profile>,
    /// By rank.
    ids: Vec<BoxId>,
    tiers: Vec<Tier>,
    grades: Vec<Grade>,
    /// No resting box has a later grade than the first, and no other box than the second.
    worst_resting: Grade,
    worst_moving: Grade,
    bounds: Vec<Bounds>,
    masks: Vec<Masks>,
    /// How many ranks belong to boxes that have been destroyed.
    gaps: usize,
    census: Census,

    resting: Arc<Groups>,
    /// The contacts among those.
    resting_links: Vec<Link>,
    cruising: Groups,
    /// By slot. It may hold some that have strayed.
    cruisers: Vec<u32>,
    links: Vec<Link>,
    straying: Groups,
    /// By slot.
    strays: Vec<u32>,

    lookahead: Lookahead,
    costs: Costs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tier {
    Resting,
    Cruising,
    Stray,
    OutOfPlay,
}

/// What putting off each indexing has cost, in boxes handled.
#[derive(Clone, Copy, Debug, Default)]
struct Costs {
    of_sleepers: usize,
    of_strays: usize,
    /// Since the rooms were given out: the passes, and the links tested in vain.
    passes: u32,
    needless: usize,
    /// The ranks have changed, so that no tier can be used.
    must_rebuild: bool,
}

impl Index {
    /// By rank.
    pub fn ids(&self) -> &[BoxId] {
        &self.ids
    }

    /// By rank.
    pub fn grades(&self) -> &[Grade] {
        &self.grades
    }

    pub fn is_all_plain(&self) -> bool {
        self.worst_resting.max(self.worst_moving) == Grade::Plain
    }

    pub fn link(&self, from: BoxId, to: BoxId) -> Link {
        Link::new(self.profiles[from.slot as usize].rank, self.profiles[to.slot as usize].rank)
    }

    /// A pass with nothing set would leave it as it is.
    pub fn is_at_rest(&self) -> bool {
        self.cruisers.is_empty() && self.strays.is_empty()
    }

    /// Takes in the bodies that were created or edited. It comes first in a pass.
    pub fn take_edits(&mut self, store: &mut Store, contacts: &mut [Link]) {
        if self.gaps > self.ids.len() / 3 + 64 {
            self.close_gaps(store, contacts);
        }
        resize(&mut self.profiles, store.slots().len(), Profile::VACANT);
        let more_slide = store.edited().fold(false, |more, slot| self.census.count(store.body(slot)) | more);
        self.census.refresh(store);
        let created = || store.edited().filter(|&slot| store.is_new(slot));
        let (first, ranks) = (self.ids.len(), self.ids.len() + created().count());
        resize(&mut self.ids, ranks, BoxId { serial: 0, slot: 0 });
        resize(&mut self.tiers, ranks, Tier::OutOfPlay);
        resize(&mut self.grades, ranks, Grade::Other);
        resize(&mut self.bounds, ranks, Bounds::NOWHERE);
        resize(&mut self.masks, ranks, Masks::NONE);
        for (rank, slot) in (first..).zip(created()) {
            (self.ids[rank], self.profiles[slot as usize].rank) = (store.id(slot), rank as u32);
        }
        self.gaps += store.edited().filter(|&slot| store.body(slot).destroyed).count();
        if more_slide {
            store.wake_all();
            store.slots().filter(|&slot| !store.body(slot).destroyed).for_each(|slot| self.renew(slot, store));
        }
        store.edited().for_each(|slot| self.renew(slot, store));
    }

    /// Makes every move the tested one.
    #[inline(never)]
    pub fn take_moves(&mut self, store: &mut Store) {
        warm(&self.bounds, store.awake().len());
        let (profiles, bounds, strays) = (&mut self.profiles[..], &mut self.bounds[..], &mut self.strays);
        store.commit_moves(
            #[inline(always)]
            |bodies, slot, step| {
                let profile = &mut profiles[slot as usize];
                let now = profile.bounds(step, || &bodies[slot as usize]);
                // A box that has been destroyed may have lost its rank.
                if profile.is_in_play() {
                    bounds[profile.rank as usize] = now;
                    if !profile.room.holds(now) && !profile.is_stray {
                        profile.is_stray = true;
                        strays.push(slot);
                    }
                }
            },
        );
    }

    /// Lists in order the links whose bounds overlap, which every contact is among. `contacts` are the last pass's.
    pub fn near(
        &mut self,
        store: &Store,
        touching: Touching,
        contacts: &[Link],
        buffers: &mut Buffers,
        near: &mut Vec<Link>,
    ) {
        self.sort_into_tiers(store, contacts, buffers, near);
        self.near_at_rest(touching, near);
        self.costs.passes += 1;
        self.costs.needless += self.links.len() - near.len();
        self.add_strays(touching, buffers, near);
    }

    /// The same when [it is at rest](Self::is_at_rest).
    pub fn near_at_rest(&self, touching: Touching, near: &mut Vec<Link>) {
        near.clear();
        links::overlapping(&self.links, &self.bounds, touching, near);
    }

    /// Visits, maybe more than once, each box that the probe may meet. `visit` returns how much of its move, from 0 to 1,
    /// is still of interest. Unless they are wanted `as_tested`, boxes may be anywhere in their rooms.
    pub fn search(&self, probe: Probe, as_tested: bool, visit: &mut dyn FnMut(Found) -> f32) {
        dispatch!(Level::new(), simd => {
            let (mut wanted, mut path) = (1.0, probe.path());
            for (tier, groups) in [(Tier::Resting, &*self.resting), (Tier::Cruising, &self.cruising), (Tier::Stray, &self.straying)] {
                groups.search(simd, probe, &mut wanted, #[inline(always)] |rank, layers_match, wanted| {
                    let (rank, bounds) = (rank as usize, self.bounds[rank as usize]);
                    if !as_tested || path.may_meet(bounds) {
                        let is_certain = as_tested && layers_match && self.tiers[rank] == tier && self.grades[rank] != Grade::Other;
                        let rest = visit(Found { id: self.ids[rank], certain: is_certain.then_some(bounds) });
                        if rest < *wanted {
                            (*wanted, path.around) = (rest, probe.between(0.0, rest));
                        }
                    }
                });
            }
        });
    }

    /// Visits, maybe more than once, each resting box that the probe may meet.
    pub fn search_resting(&self, probe: Probe, visit: &mut dyn FnMut(BoxId)) {
        dispatch!(Level::new(), simd => self.resting.search(simd, probe, &mut 1.0, #[inline(always)] |rank, _, _| {
            if self.tiers[rank as usize] == Tier::Resting {
                visit(self.ids[rank as usize]);
            }
        }));
    }

    /// The slots of all other boxes in play, and maybe of some that no longer are.
    pub fn unrested(&self) -> impl Iterator<Item = u32> {
        let cruisers = self.cruisers.iter().filter(|&&slot| !self.profiles[slot as usize].is_stray);
        cruisers.chain(&self.strays).copied()
    }

    /// A box that has been set can still be found by these bounds.
    fn covers(&self, slot: u32, bounds: Bounds) -> bool {
        self.profiles.get(slot as usize).is_some_and(|profile| !profile.is_stray && profile.room.holds(bounds))
    }

    fn renew(&mut self, slot: u32, store: &Store) {
        let profile = &mut self.profiles[slot as usize];
        profile.renew(store.body(slot), &self.census);
        let rank = profile.rank as usize;
        self.masks[rank] = store.body(slot).masks;
        // The links that it has were made for what it was, and need a closer look.
        self.grades[rank] = if store.is_new(slot) { profile.grade } else { Grade::Other };
        if !profile.is_in_play() {
            (self.tiers[rank], self.bounds[rank]) = (Tier::OutOfPlay, Bounds::NOWHERE);
        } else {
            self.worst_moving = self.worst_moving.max(self.grades[rank]);
        }
    }

    fn close_gaps(&mut self, store: &Store, contacts: &mut [Link]) {
        // A box that was destroyed for this very pass still has its exits to come.
        let stays = |&id: &BoxId| store.readable(id).is_ok_and(|body| !body.destroyed || store.is_edited(id.slot));
        for (rank, id) in (0..).zip(self.ids.iter().filter(|id| stays(id))) {
            self.profiles[id.slot as usize].rank = rank;
        }
        contacts.iter_mut().for_each(|link| *link = self.link(self.ids[link.from()], self.ids[link.to()]));
        let mut kept = 0;
        for rank in 0..self.ids.len() {
            if stays(&self.ids[rank]) {
                (self.ids[kept], self.bounds[kept], self.masks[kept]) =
                    (self.ids[rank], self.bounds[rank], self.masks[rank]);
                kept += 1;
            }
        }
        self.ids.truncate(kept);
        self.bounds.truncate(kept);
        self.masks.truncate(kept);
        // The rebuilding sets these afresh for all that are in play.
        self.tiers.clear();
        self.grades.clear();
        (self.gaps, self.costs.must_rebuild) = (0, true);
    }
}
