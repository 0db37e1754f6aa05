//! Turning entries that overlap into pairs of an attacker and a receiver.

use fearless_simd::{Simd, dispatch};

use super::group::Group;
use super::proxies::Proxies;
use super::search::{CHUNK, PairSink};
use super::short_masks::ShortMasks;
use crate::collision::lanes::{bits, first_bits, level};
use crate::collision::layers::Masks;
use crate::collision::pairs::{PairDiff, PairKey};
use crate::collision::store::Store;

/// A pass gives up on more candidate pairs than this, rather than take all the memory there is.
pub(crate) const MAX_CONTACTS: usize = 5_000_000;

/// Makes a [`PairKey`] for each direction in which the layers of two overlapping entries match.
pub(super) struct Collector<'a> {
    store: &'a Store,
    proxies: &'a Proxies,
    pairs: &'a mut Vec<PairKey>,
    /// The masks of all searchers and of all targets, for each that are uniform.
    masks: [Option<Masks>; 2],
    /// One side is static, and some of its boxes have woken.
    has_woken: bool,
    /// It has more than [`MAX_CONTACTS`], and takes no more.
    is_full: bool,
}

impl<'a> Collector<'a> {
    pub fn new(store: &'a Store, proxies: &'a Proxies, pairs: &'a mut Vec<PairKey>) -> Self {
        Self { store, proxies, pairs, masks: [None; 2], has_woken: false, is_full: false }
    }

    pub fn begin_search(&mut self, searchers: &Group, targets: &Group, has_woken: bool) {
        self.masks = [searchers, targets].map(|group| group.is_uniform.then_some(group.masks));
        self.has_woken = has_woken;
    }

    fn add(&mut self, found: &[(u32, u32)]) {
        let ranks = self.proxies.ranks.by_slot();
        let key =
            move |&(searcher, target): &(u32, u32)| PairKey::new(ranks[searcher as usize], ranks[target as usize]);
        let [Some(searchers), Some(targets)] = self.masks else {
            return dispatch!(level(), simd => self.add_by_layers(simd, found));
        };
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

    /// For a search in which the boxes of one side or both differ in their layers.
    #[inline(always)]
    fn add_by_layers<S: Simd>(&mut self, simd: S, found: &[(u32, u32)]) {
        let Proxies { ranks, masks: table, classes, .. } = self.proxies;
        let [mut searchers, mut targets] =
            self.masks.map(|masks| [masks.map(ShortMasks::new).unwrap_or_default(); CHUNK]);
        let start = self.pairs.len();
        for batch in found.chunks(CHUNK) {
            if self.masks[0].is_none() {
                table.get_each(batch.iter().map(|pair| pair.0), &mut searchers);
            }
            if self.masks[1].is_none() {
                table.get_each(batch.iter().map(|pair| pair.1), &mut targets);
            }
            for nth in bits(ShortMasks::hits(simd, &searchers, &targets) & first_bits(batch.len())) {
                self.pairs.push(ranks.pair_key(batch[nth].0, batch[nth].1));
            }
            for nth in bits(ShortMasks::hits(simd, &targets, &searchers) & first_bits(batch.len())) {
                self.pairs.push(ranks.pair_key(batch[nth].1, batch[nth].0));
            }
        }
        if !ShortMasks::is_exact(classes.all()) {
            let is_miss = |pair: &mut PairKey| {
                let [attacker, receiver] = ranks.slots(*pair).map(|slot| self.store.body(slot).masks);
                !attacker.hits(receiver)
            };
            self.pairs.extract_if(start.., is_miss).count();
        }
    }
}

impl PairSink for Collector<'_> {
    fn take(&mut self, found: &mut [(u32, u32)]) {
        if self.is_full {
            return;
        }
        if self.has_woken {
            for (searcher, target) in found.iter_mut() {
                // The pair of a box with itself is dropped later.
                let is_current = self.store.is_static(*searcher) | self.store.is_static(*target);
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
