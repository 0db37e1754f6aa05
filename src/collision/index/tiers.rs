//! When and how the tiers are indexed.

use std::sync::Arc;

use super::columns::bits;
use super::groups::{Items, Sink, Ways, Workshop};
use super::links::{self, Link};
use super::profile::Profile;
use super::{Costs, Grade, Index, MOST_CONTACTS, Tier};
use crate::collision::layers::Masks;
use crate::collision::lists::expect;
use crate::collision::store::{Move, Store};
use crate::geometry::{Bounds, Touching};

/// Rooms overlap more than their boxes do, and a search may find a pair twice.
const MOST_LINKS: usize = 2 * MOST_CONTACTS;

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
        self.costs.of_strays += self.strays.len();
        let must_settle = self.costs.must_rebuild || self.costs.of_sleepers >= self.ids.len().max(1);
        if must_settle {
            self.settle(store, contacts, &mut buffers.workshop);
        }
        if must_settle
            || self.costs.of_strays > self.cruisers.len()
            || self.strays.len() > most_strays(self.cruisers.len())
        {
            self.give_rooms(store, buffers, spare);
        }
    }

    /// Makes room at once for the links and strays that a scene with so many contacts will come to have.
    pub fn expect(&mut self, contacts: usize, buffers: &mut Buffers, near: &mut Vec<Link>) {
        let links = 5 * contacts / 2 + self.cruisers.len() / 2 + 1024;
        [&mut self.links, near].into_iter().for_each(|list| expect(list, links));
        [&mut buffers.stray_links, &mut buffers.spare].into_iter().for_each(|list| expect(list, links / 4));
        expect(&mut buffers.found, 1024);
        self.straying.expect(most_strays(self.cruisers.len()));
    }

    /// Lets all boxes rest that are asleep, and makes strays of the others.
    fn settle(&mut self, store: &Store, contacts: &[Link], workshop: &mut Workshop) {
        self.strays.clear();
        // There are no cruisers after this, and meanwhile their list holds the boxes that rest.
        self.cruisers.clear();
        for (slot, profile) in (0..).zip(&mut self.profiles).filter(|(_, profile)| profile.is_in_play()) {
            let rests = store.is_asleep(slot);
            (profile.room, profile.is_stray) = (Bounds::NOWHERE, !rests);
            let rank = profile.rank as usize;
            (self.tiers[rank], self.grades[rank]) = (if rests { Tier::Resting } else { Tier::Stray }, profile.grade);
            if rests { &mut self.cruisers } else { &mut self.strays }.push(slot);
        }
        self.worst_resting =
            self.cruisers.iter().map(|&slot| self.profiles[slot as usize].grade).max().unwrap_or_default();
        if Arc::get_mut(&mut self.resting).is_none() {
            self.resting = Arc::default();
        }
        let items =
            Listed { slots: &self.cruisers, profiles: &self.profiles, bounds: Some(&self.bounds), masks: &self.masks };
        Arc::make_mut(&mut self.resting).rebuild(&items, &self.census, workshop);
        if self.cruisers.len() > 2 * self.strays.len() {
            // The other tiers would keep the memory of a whole level that has come to rest.
            (self.cruising, self.straying, self.cruisers, *workshop) = Default::default();
            self.straying.expect(most_strays(self.strays.len()));
        }
        self.cruisers.clear();
        self.resting_links.clear();
        self.resting_links.extend(contacts.iter().filter(|link| both_rest(link, &self.tiers)));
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
        let (profiles, tiers, masks) = (&mut self.profiles[..], &mut self.tiers[..], &self.masks[..]);
        let cruises = |profile: &Profile| profile.is_stray || profile.room != Bounds::NOWHERE;
        if 4 * (self.cruisers.len() + self.strays.len()) > profiles.len() {
            // In the order of their slots, what follows reads memory in order too.
            self.cruisers.clear();
            self.cruisers.extend((0..).zip(&*profiles).filter(|(_, profile)| cruises(profile)).map(|(slot, _)| slot));
        } else {
            self.cruisers.retain(|&slot| cruises(&profiles[slot as usize]) && !profiles[slot as usize].is_stray);
            self.cruisers.extend_from_slice(&self.strays);
        }
        self.strays.clear();
        let mut worst = Grade::Plain;
        for &slot in &self.cruisers {
            let (profile, Move { from, to }) = (&mut profiles[slot as usize], store.step(slot));
            (profile.room, profile.is_stray) =
                (self.lookahead.room(self.bounds[profile.rank as usize], to - from), false);
            (tiers[profile.rank as usize], self.grades[profile.rank as usize]) = (Tier::Cruising, profile.grade);
            worst = worst.max(profile.grade);
        }
        self.worst_moving = worst;
        let items = Listed { slots: &self.cruisers, profiles, bounds: None, masks: &self.masks };
        self.cruising.rebuild(&items, &self.census, &mut buffers.workshop);

        self.resting_links.retain(|link| both_rest(link, tiers));
        self.links.clear();
        let mut linker = Linker { masks, tiers, tier: None, links: &mut self.links };
        self.cruising.pairs(&mut buffers.found, &mut linker);
        self.cruising.pairs_with(
            &self.resting,
            &mut buffers.found,
            &mut Linker { tier: Some(Tier::Resting), ..linker },
        );
        if self.links.len() > MOST_LINKS {
            self.take_rooms_back();
        }
        links::sort(&mut self.links, spare, self.ids.len());
        links::merge(&mut self.links, &self.resting_links);
    }

    /// The rooms are too crowded to be linked, which the boxes themselves need not be.
    fn take_rooms_back(&mut self) {
        self.links.clear();
        (self.cruising, self.lookahead) = Default::default();
        self.strays.append(&mut self.cruisers);
        for &slot in &self.strays {
            let profile = &mut self.profiles[slot as usize];
            (profile.room, profile.is_stray) = (Bounds::NOWHERE, true);
        }
    }

    /// Searches for the strays, and adds to `near` those of their links whose bounds overlap.
    #[inline(never)]
    pub(super) fn add_strays(&mut self, touching: Touching, buffers: &mut Buffers, near: &mut Vec<Link>) {
        let Buffers { workshop, found, stray_links, spare } = buffers;
        self.strays.iter().for_each(|&slot| self.tiers[self.profiles[slot as usize].rank as usize] = Tier::Stray);
        let items =
            Listed { slots: &self.strays, profiles: &self.profiles, bounds: Some(&self.bounds), masks: &self.masks };
        self.straying.rebuild(&items, &self.census, workshop);

        spare.clear();
        let (tiers, masks) = (&self.tiers[..], &self.masks[..]);
        self.straying.pairs(found, &mut Linker { masks, tiers, tier: None, links: spare });
        for (tier, groups) in [(Tier::Resting, &*self.resting), (Tier::Cruising, &self.cruising)] {
            self.straying.pairs_with(groups, found, &mut Linker { masks, tiers, tier: Some(tier), links: spare });
        }
        if spare.len() > MOST_LINKS {
            // That is too many for the pass, which needs no more than to see so.
            return std::mem::swap(near, spare);
        }
        stray_links.clear();
        links::overlapping(spare, &self.bounds, touching, stray_links);
        links::sort(stray_links, spare, masks.len());
        links::merge(near, stray_links);
    }
}

/// More than these are not worth searching for apart from so many cruisers.
fn most_strays(cruisers: usize) -> usize {
    cruisers / 4 + 8
}

fn both_rest(link: &Link, tiers: &[Tier]) -> bool {
    tiers[link.from()] == Tier::Resting && tiers[link.to()] == Tier::Resting
}

/// The boxes of a tier, by their bounds or else by their rooms.
struct Listed<'a> {
    slots: &'a [u32],
    profiles: &'a [Profile],
    bounds: Option<&'a [Bounds]>,
    masks: &'a [Masks],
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
        self.masks[self.profiles[self.slots[item] as usize].rank as usize]
    }
}

/// Makes a link of each way in which the layers of a pair match.
struct Linker<'a> {
    masks: &'a [Masks],
    tiers: &'a [Tier],
    /// The one being searched, if some of its boxes may have left it.
    tier: Option<Tier>,
    links: &'a mut Vec<Link>,
}

impl Sink for Linker<'_> {
    fn is_full(&self) -> bool {
        self.links.len() > MOST_LINKS
    }

    fn take(&mut self, pairs: &mut Vec<(u32, u32)>, ways: Option<Ways>) {
        pairs.retain(|&(a, b)| a != b && self.tier.is_none_or(|tier| self.tiers[b as usize] == tier));
        let masks = |rank: u32| self.masks[rank as usize];
        match ways {
            Some(Ways { forwards, backwards }) => {
                if forwards {
                    self.links.extend(pairs.iter().map(|&(a, b)| Link::new(a, b)));
                }
                if backwards {
                    self.links.extend(pairs.iter().map(|&(a, b)| Link::new(b, a)));
                }
            }
            None => {
                for batch in pairs.chunks(32) {
                    let hits = |&(a, b): &(u32, u32)| {
                        u64::from(masks(a).hits(masks(b))) | u64::from(masks(b).hits(masks(a))) << 1
                    };
                    let ways = batch.iter().rev().fold(0, |ways, pair| ways << 2 | hits(pair));
                    self.links.extend(bits(ways).map(|bit| {
                        let (a, b) = batch[bit / 2];
                        std::hint::select_unpredictable(bit % 2 == 0, Link::new(a, b), Link::new(b, a))
                    }));
                }
            }
        }
        pairs.clear();
    }
}
