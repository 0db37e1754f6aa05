//! Turning entries that overlap into pairs of an attacker and a receiver.

use super::group::Group;
use super::proxies::Proxies;
use super::search::PairSink;
use crate::collision::layers::Masks;
use crate::collision::pairs::{PairDiff, PairKey};
use crate::collision::store::Store;

/// A pass gives up on more candidate pairs than this, rather than take all the memory there is.
pub(crate) const MAX_CONTACTS: usize = 5_000_000;

/// Makes a [`PairKey`] for each direction in which the layers of two overlapping entries match.
pub(super) struct Collector<'a> {
    proxies: &'a Proxies,
    pairs: &'a mut Vec<PairKey>,
    /// The masks of all searchers and of all targets, for each that are uniform.
    masks: [Option<Masks>; 2],
    /// If one side is static and some of its boxes have woken, the store that knows which.
    woken: Option<&'a Store>,
    /// It has more than [`MAX_CONTACTS`], and takes no more.
    is_full: bool,
}

impl<'a> Collector<'a> {
    pub fn new(proxies: &'a Proxies, pairs: &'a mut Vec<PairKey>) -> Self {
        Self { proxies, pairs, masks: [None; 2], woken: None, is_full: false }
    }

    pub fn begin_search(&mut self, searchers: &Group, targets: &Group, woken: Option<&'a Store>) {
        self.masks = [searchers, targets].map(|group| group.is_uniform.then_some(group.masks));
        self.woken = woken;
    }

    fn add(&mut self, found: &[(u32, u32)]) {
        let ranks = self.proxies.ranks.by_slot();
        let key =
            move |&(searcher, target): &(u32, u32)| PairKey::new(ranks[searcher as usize], ranks[target as usize]);
        let [Some(searchers), Some(targets)] = self.masks else { return self.add_by_layers(found, key) };
        let start = self.pairs.len();
        self.pairs.extend(found.iter().map(key));
        if targets.hits(searchers) {
            if searchers.hits(targets) {
                self.pairs.extend_from_within(start..);
            }
            for pair in &mut self.pairs[start..start + found.len()] {
                *pair = pair.reversed();
            }
        }
    }

    /// Whether the layers match is hard to predict, so nothing branches on it.
    fn add_by_layers(&mut self, found: &[(u32, u32)], key: impl Fn(&(u32, u32)) -> PairKey) {
        const ROOM: usize = 256;
        let [searchers, targets] = self.masks;
        let masks = &self.proxies.masks;
        let mut hits = [PairKey::LAST; ROOM];
        for batch in found.chunks(ROOM / 2) {
            let mut count = 0;
            for pair in batch {
                let searcher = searchers.unwrap_or_else(|| masks.get(pair.0));
                let target = targets.unwrap_or_else(|| masks.get(pair.1));
                let key = key(pair);
                hits[count % ROOM] = key;
                count += usize::from(searcher.hits(target));
                hits[count % ROOM] = key.reversed();
                count += usize::from(target.hits(searcher));
            }
            self.pairs.extend_from_slice(&hits[..count]);
        }
    }
}

impl PairSink for Collector<'_> {
    fn take(&mut self, found: &mut [(u32, u32)]) {
        if self.is_full {
            return;
        }
        if let Some(store) = self.woken {
            for (searcher, target) in found.iter_mut() {
                // The pair of a box with itself is dropped later.
                let is_current = store.is_static(*searcher) | store.is_static(*target);
                *target = std::hint::select_unpredictable(is_current, *target, *searcher);
            }
        }
        self.add(found);
        // Repeats do not count towards the limit.
        if self.pairs.len() > 2 * MAX_CONTACTS {
            PairDiff::default().sort(self.pairs);
            self.is_full = self.pairs.len() > MAX_CONTACTS;
        }
    }

    fn is_full(&self) -> bool {
        self.is_full
    }
}
