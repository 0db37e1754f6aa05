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
mod profile;
mod tiers;

use std::sync::Arc;

pub(super) use links::Link;
pub(super) use overlay::{Loose, Overlay};
pub(super) use tiers::Buffers;

use self::census::Census;
use self::groups::Groups;
use self::lookahead::Lookahead;
use self::profile::Profile;
use super::BoxId;
use super::layers::Masks;
use super::store::Store;
use crate::geometry::{Bounds, Touching, Vec2};

/// The boxes as the last pass saw them.
///
/// It knows them by *rank*: their order of creation, with few gaps. Unlike slots, ranks sort as events do.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// By slot.
    profiles: Vec<Profile>,
    /// By rank.
    members: Vec<Member>,
    bounds: Vec<Bounds>,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub id: BoxId,
    /// If its bounds overlap those of another such box to which it is linked, that is a hit.
    pub is_plain: bool,
    tier: Tier,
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
    pub fn members(&self) -> &[Member] {
        &self.members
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
        if self.gaps > self.members.len() / 3 + 64 {
            self.close_gaps(store, contacts);
        }
        resize(&mut self.profiles, store.slots().len(), Profile::VACANT);
        let more_slide = store.edited().fold(false, |more, slot| self.census.count(store.body(slot)) | more);
        self.census.refresh(store);
        reserve(&mut self.members, store.created_since_pass().count());
        reserve(&mut self.bounds, store.created_since_pass().count());
        for slot in store.created_since_pass() {
            self.profiles[slot as usize].rank = self.members.len() as u32;
            self.members.push(Member { id: store.id(slot), is_plain: false, tier: Tier::OutOfPlay });
            self.bounds.push(Bounds::NOWHERE);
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
        self.add_strays(store, touching, buffers, near);
    }

    /// The same when [it is at rest](Self::is_at_rest).
    pub fn near_at_rest(&self, touching: Touching, near: &mut Vec<Link>) {
        near.clear();
        links::overlapping(&self.links, &self.bounds, touching, near);
    }

    /// Visits the slot, maybe more than once, of each box whose layers might meet these and that `bounds` may meet on
    /// their move `by`. `visit` returns how much of the move, from 0 to 1, is still of interest.
    pub fn search(&self, bounds: Bounds, by: Vec2, masks: Masks, visit: &mut dyn FnMut(u32) -> f32) {
        for groups in [&*self.resting, &self.cruising, &self.straying] {
            groups.search(bounds, by, masks, &mut |rank| visit(self.members[rank as usize].id.slot));
        }
    }

    /// A box that has been set can still be found by these bounds.
    fn covers(&self, slot: u32, bounds: Bounds) -> bool {
        self.profiles.get(slot as usize).is_some_and(|profile| !profile.is_stray && profile.room.holds(bounds))
    }

    fn renew(&mut self, slot: u32, store: &Store) {
        let profile = &mut self.profiles[slot as usize];
        profile.renew(store.body(slot), &self.census);
        // The links that it has were made for what it was, and need a closer look.
        let member = &mut self.members[profile.rank as usize];
        member.is_plain = profile.is_plain && !store.was_tested(slot);
        if !profile.is_in_play() {
            (member.tier, self.bounds[profile.rank as usize]) = (Tier::OutOfPlay, Bounds::NOWHERE);
        }
    }

    fn close_gaps(&mut self, store: &Store, contacts: &mut [Link]) {
        // A box that was destroyed for this very pass still has its exits to come.
        let stays = |member: &Member| {
            store.readable(member.id).is_ok_and(|body| !body.destroyed || store.is_edited(member.id.slot))
        };
        for (rank, member) in (0..).zip(self.members.iter().filter(|member| stays(member))) {
            self.profiles[member.id.slot as usize].rank = rank;
        }
        contacts
            .iter_mut()
            .for_each(|link| *link = self.link(self.members[link.from()].id, self.members[link.to()].id));
        let mut members = self.members.iter();
        self.bounds.retain(|_| members.next().is_some_and(stays));
        self.members.retain(stays);
        (self.gaps, self.costs.must_rebuild) = (0, true);
    }
}

/// A list that lasts grows by an eighth at a time. Doubling would waste too much, and less would allocate too often.
fn reserve<T>(list: &mut Vec<T>, more: usize) {
    if list.len() + more > list.capacity() {
        list.reserve_exact(more + (list.len() + more) / 8 + 8);
    }
}

fn resize<T: Clone>(list: &mut Vec<T>, len: usize, filling: T) {
    reserve(list, len.saturating_sub(list.len()));
    list.resize(len, filling);
}
