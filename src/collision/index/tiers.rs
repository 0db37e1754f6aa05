//! When and how the tiers are indexed.

use std::sync::Arc;

use super::groups::{Items, Sink, Ways, Workshop};
use super::links::{self, Link};
use super::profile::Profile;
use super::{Costs, Index, Member, Tier};
use crate::collision::layers::Masks;
use crate::collision::store::{Move, Store};
use crate::geometry::{Bounds, Touching};

/// Buffers that one pass leaves to the next.
#[derive(Debug, Default)]
pub(in crate::collision) struct Buffers {
    workshop: Workshop,
    found: Vec<(u32, u32)>,
    stray_links: Vec<Link>,
    spare: Vec<Link>,
}

impl Index {
    /// Indexes again whichever of the first two tiers is due. What `spare` holds is lost.
    pub(super) fn sort_into_tiers(
        &mut self,
        store: &Store,
        contacts: &[Link],
        buffers: &mut Buffers,
        spare: &mut Vec<Link>,
    ) {
        let (profiles, moving) = (&mut self.profiles, self.cruisers.len() + self.strays.len());
        self.strays.retain(|&slot| {
            let profile = &mut profiles[slot as usize];
            profile.is_stray = profile.is_in_play();
            profile.is_stray
        });
        // Strays may be counted twice, as cruisers too, which only makes this a little early.
        let sleepers = self.cruisers.len().saturating_sub(store.awake().len());
        self.costs.of_sleepers += if 8 * sleepers > moving { sleepers } else { 0 };
        self.costs.of_strays += 2 * self.strays.len();
        let must_settle = self.costs.must_rebuild || self.costs.of_sleepers >= self.members.len().max(1);
        if must_settle {
            self.settle(store, contacts, &mut buffers.workshop);
        }
        if must_settle || self.costs.of_strays > self.cruisers.len() {
            self.give_rooms(store, buffers, spare);
        }
    }

    /// Lets all boxes rest that are asleep, and makes strays of the others.
    fn settle(&mut self, store: &Store, contacts: &[Link], workshop: &mut Workshop) {
        self.strays.clear();
        self.cruisers.clear();
        for (slot, profile) in (0..).zip(&mut self.profiles).filter(|(_, profile)| profile.is_in_play()) {
            let rests = store.is_asleep(slot);
            (profile.room, profile.is_stray) = (Bounds::NOWHERE, !rests);
            let member = &mut self.members[profile.rank as usize];
            (member.tier, member.is_plain) = (if rests { Tier::Resting } else { Tier::Stray }, profile.is_plain);
            if rests { &mut self.cruisers } else { &mut self.strays }.push(slot);
        }
        if Arc::get_mut(&mut self.resting).is_none() {
            self.resting = Arc::default();
        }
        let items = Listed { slots: &self.cruisers, profiles: &self.profiles, bounds: Some(&self.bounds), store };
        Arc::make_mut(&mut self.resting).rebuild(&items, &self.census, workshop);
        self.cruisers.clear();
        self.resting_links.clear();
        self.resting_links.extend(contacts.iter().filter(|link| both_rest(link, &self.members)));
        (self.costs.of_sleepers, self.costs.must_rebuild) = (0, false);
    }

    /// Makes cruisers of the strays, and gives all cruisers new rooms and links.
    #[inline(never)]
    fn give_rooms(&mut self, store: &Store, buffers: &mut Buffers, spare: &mut Vec<Link>) {
        let Costs { passes, needless, .. } = self.costs;
        if passes > 0 && !self.cruisers.is_empty() {
            self.lookahead =
                self.lookahead.balanced(needless as f32 / passes as f32 / self.cruisers.len() as f32, passes);
        }
        self.costs = Costs { of_sleepers: self.costs.of_sleepers, ..Costs::default() };
        let (profiles, members) = (&mut self.profiles[..], &mut self.members[..]);
        self.cruisers.retain(|&slot| profiles[slot as usize].is_in_play() && !profiles[slot as usize].is_stray);
        self.cruisers.append(&mut self.strays);
        for &slot in &self.cruisers {
            let (profile, Move { from, to }) = (&mut profiles[slot as usize], store.step(slot));
            (profile.room, profile.is_stray) =
                (self.lookahead.room(self.bounds[profile.rank as usize], to - from), false);
            let member = &mut members[profile.rank as usize];
            (member.tier, member.is_plain) = (Tier::Cruising, profile.is_plain);
        }
        let items = Listed { slots: &self.cruisers, profiles, bounds: None, store };
        self.cruising.rebuild(&items, &self.census, &mut buffers.workshop);

        self.resting_links.retain(|link| both_rest(link, members));
        self.links.clear();
        let mut linker = Linker { members, store, tier: None, links: &mut self.links };
        self.cruising.pairs(&mut buffers.found, &mut linker);
        self.cruising.pairs_with(
            &self.resting,
            &mut buffers.found,
            &mut Linker { tier: Some(Tier::Resting), ..linker },
        );
        links::sort(&mut self.links, spare, self.members.len());
        links::merge(&mut self.links, &self.resting_links);
    }

    /// Searches for the strays, and adds to `near` those of their links whose bounds overlap.
    #[inline(never)]
    pub(super) fn add_strays(
        &mut self,
        store: &Store,
        touching: Touching,
        buffers: &mut Buffers,
        near: &mut Vec<Link>,
    ) {
        let Buffers { workshop, found, stray_links, spare } = buffers;
        self.strays
            .iter()
            .for_each(|&slot| self.members[self.profiles[slot as usize].rank as usize].tier = Tier::Stray);
        let items = Listed { slots: &self.strays, profiles: &self.profiles, bounds: Some(&self.bounds), store };
        self.straying.rebuild(&items, &self.census, workshop);

        spare.clear();
        let members = &self.members[..];
        self.straying.pairs(found, &mut Linker { members, store, tier: None, links: spare });
        for (tier, groups) in [(Tier::Resting, &*self.resting), (Tier::Cruising, &self.cruising)] {
            self.straying.pairs_with(groups, found, &mut Linker { members, store, tier: Some(tier), links: spare });
        }
        stray_links.clear();
        links::overlapping(spare, &self.bounds, touching, stray_links);
        links::sort(stray_links, spare, members.len());
        links::merge(near, stray_links);
    }
}

fn both_rest(link: &Link, members: &[Member]) -> bool {
    members[link.from()].tier == Tier::Resting && members[link.to()].tier == Tier::Resting
}

/// The boxes of a tier, by their bounds or else by their rooms.
struct Listed<'a> {
    slots: &'a [u32],
    profiles: &'a [Profile],
    bounds: Option<&'a [Bounds]>,
    store: &'a Store,
}

impl Items for Listed<'_> {
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn entry(&self, item: usize) -> (u32, Bounds) {
        let Profile { rank, room, .. } = self.profiles[self.slots[item] as usize];
        (rank, self.bounds.map_or(room, |bounds| bounds[rank as usize]))
    }

    #[inline(always)]
    fn masks(&self, item: usize) -> Masks {
        self.store.body(self.slots[item]).masks
    }
}

/// Makes a link of each way in which the layers of a pair match.
struct Linker<'a> {
    members: &'a [Member],
    store: &'a Store,
    /// The one being searched, if some of its boxes may have left it.
    tier: Option<Tier>,
    links: &'a mut Vec<Link>,
}

impl Sink for Linker<'_> {
    fn take(&mut self, pairs: &mut Vec<(u32, u32)>, ways: Option<Ways>) {
        pairs.retain(|&(a, b)| a != b && self.tier.is_none_or(|tier| self.members[b as usize].tier == tier));
        let masks = |rank: u32| self.store.body(self.members[rank as usize].id.slot).masks;
        match ways {
            Some(Ways { forwards, backwards }) => {
                self.links
                    .extend(pairs[..if forwards { pairs.len() } else { 0 }].iter().map(|&(a, b)| Link::new(a, b)));
                self.links
                    .extend(pairs[..if backwards { pairs.len() } else { 0 }].iter().map(|&(a, b)| Link::new(b, a)));
            }
            None => {
                for batch in pairs.chunks(32) {
                    let hits = |&(a, b): &(u32, u32)| {
                        u64::from(masks(a).hits(masks(b))) | u64::from(masks(b).hits(masks(a))) << 1
                    };
                    let mut bits = batch.iter().rev().fold(0, |bits, pair| bits << 2 | hits(pair));
                    while bits != 0 {
                        let (bit, (a, b)) = (bits.trailing_zeros(), batch[bits.trailing_zeros() as usize / 2]);
                        self.links.push(std::hint::select_unpredictable(
                            bit % 2 == 0,
                            Link::new(a, b),
                            Link::new(b, a),
                        ));
                        bits &= bits - 1;
                    }
                }
            }
        }
        pairs.clear();
    }
}
