//! One pass's search: which groups are compared, which of them get a grid, and the sorted pairs that come of it.

use arrayvec::ArrayVec;

use super::gather::{Selection, gather};
use super::grid::BuildScratch;
use super::group::Group;
use super::layer_classes::CLASSES;
use super::layout::Visitors;
use super::proxies::Proxies;
use super::search::{PairSink, Search, SearchScratch};
use super::static_boxes::StaticBoxes;
use crate::collision::pairs::{PairDiff, PairKey};
use crate::collision::store::Store;
use crate::geometry::Touching;

/// A pass gives up on more candidate pairs than this, rather than take all the memory there is.
pub(crate) const MAX_CONTACTS: usize = 5_000_000;
/// Up to this many boxes test a whole list sooner than its boxes could look them up in a grid.
const HANDFUL: usize = 32;
/// Two lists that make no more pairs than this are compared without a grid.
const FEW_PAIRS: usize = 4096;

/// Buffers that one pass leaves to the next.
#[derive(Debug, Default)]
pub(in crate::collision) struct BroadPhaseScratch {
    groups: Vec<Group>,
    build: BuildScratch,
    search: Option<Box<SearchScratch>>,
}

/// Adds the pairs of boxes that are not both static, whose AABBs overlap and whose layers match.
pub(super) fn find_pairs(
    store: &Store,
    proxies: &Proxies,
    static_boxes: &StaticBoxes,
    touching: Touching,
    scratch: &mut BroadPhaseScratch,
    pairs: &mut Vec<PairKey>,
) {
    let BroadPhaseScratch { groups, build, search } = scratch;
    let classes = proxies.classes.in_use();
    groups.resize_with(classes.len(), Group::default);
    for (&class, group) in classes.iter().zip(groups.iter_mut()) {
        gather(store, proxies, Selection::Tested, class, group);
    }
    let joins = plan(groups, build);
    let collector = Collector { proxies, directions: None, woken: None, pairs, is_full: false };
    let mut finder = PairFinder { touching, scratch: search.get_or_insert_default(), collector };
    for group in groups.iter().filter(|group| group.list.len() > 0) {
        finder.within(group);
        for targets in static_boxes.groups.iter() {
            finder.between(group, targets, static_boxes.has_any_woken(store).then_some(store));
        }
    }
    for Join { searchers, targets } in joins {
        finder.between(&groups[usize::from(searchers)], &groups[usize::from(targets)], None);
    }
}

/// Two groups whose layers match.
struct Join {
    searchers: u8,
    targets: u8,
}

/// Chooses which group of each join searches the other, and builds the grids that are needed.
///
/// Building a grid costs several times as much for each box as searching one. So of two groups the smaller is searched,
/// unless the larger has a grid anyway.
fn plan(groups: &mut [Group], scratch: &mut BuildScratch) -> ArrayVec<Join, { CLASSES * CLASSES / 2 }> {
    let is_short = |smaller: &Group, larger: &Group| smaller.list.len().saturating_mul(larger.list.len()) <= FEW_PAIRS;
    let hits_itself = |group: &Group| group.masks.hits(group.masks) && !is_short(group, group);
    let mut grids: ArrayVec<_, CLASSES> =
        groups.iter().map(|group| hits_itself(group).then(Visitors::default)).collect();
    let mut joins = ArrayVec::new();
    for first in 0..groups.len() {
        for second in (0..first).filter(|&second| groups[first].masks.interacts(groups[second].masks)) {
            let mut sides = [first, second];
            sides.sort_by_key(|&side| groups[side].list.len());
            let [smaller, larger] = sides;
            if groups[smaller].list.len() == 0 {
                continue;
            }
            let needs_no_grid = groups[smaller].list.len() <= HANDFUL || is_short(&groups[smaller], &groups[larger]);
            let [searchers, targets] = if needs_no_grid || grids[larger].is_some() { sides } else { [larger, smaller] };
            if !needs_no_grid {
                let visitors = grids[targets].get_or_insert_default();
                if groups[searchers].list.len() > visitors.count.max(groups[targets].list.len() / 2) {
                    *visitors = groups[searchers].as_visitors();
                }
            }
            joins.push(Join { searchers: searchers as u8, targets: targets as u8 });
        }
    }
    for (group, visitors) in groups.iter_mut().zip(grids) {
        if let Some(visitors) = visitors {
            group.index(visitors, scratch);
        }
    }
    joins
}

struct PairFinder<'a> {
    touching: Touching,
    scratch: &'a mut SearchScratch,
    collector: Collector<'a>,
}

impl<'a> PairFinder<'a> {
    fn within(&mut self, group: &Group) {
        if let Some(mut search) = self.search(group, group, None) {
            search.within(group);
        }
    }

    /// With `woken`, the targets are static, and some of them have woken in that store.
    fn between(&mut self, searchers: &Group, targets: &Group, woken: Option<&'a Store>) {
        if !targets.is_indexed()
            && let Some(mut search) = self.search(searchers, targets, woken)
        {
            search.between_lists(&searchers.list, &targets.list);
        }
        for grid in targets.grids() {
            if grid.entries.len() <= HANDFUL.min(searchers.list.len()) {
                // Such as the walls around a level.
                if let Some(mut search) = self.search(targets, searchers, woken) {
                    search.between_lists(&grid.entries, &searchers.list);
                }
            } else if let Some(mut search) = self.search(searchers, targets, woken) {
                search.in_grid(&searchers.list, 0..searchers.list.len(), grid);
            }
        }
    }

    /// `None` if their layers do not match.
    fn search(&mut self, searchers: &Group, targets: &Group, woken: Option<&'a Store>) -> Option<Search<'_>> {
        let forwards = searchers.masks.hits(targets.masks);
        let backwards = targets.masks.hits(searchers.masks);
        self.collector.directions =
            (searchers.is_uniform && targets.is_uniform).then_some(Directions { forwards, backwards });
        self.collector.woken = woken;
        (forwards || backwards).then_some(Search {
            touching: self.touching,
            scratch: self.scratch,
            sink: &mut self.collector,
        })
    }
}

/// Whether a searcher hits its target, and whether it is hit by it.
#[derive(Clone, Copy)]
struct Directions {
    forwards: bool,
    backwards: bool,
}

/// Makes a [`PairKey`] for each direction in which the layers of two overlapping entries match.
struct Collector<'a> {
    proxies: &'a Proxies,
    /// `None` unless they are the same for all pairs.
    directions: Option<Directions>,
    woken: Option<&'a Store>,
    pairs: &'a mut Vec<PairKey>,
    /// It has more than [`MAX_CONTACTS`], and takes no more.
    is_full: bool,
}

impl Collector<'_> {
    fn add(&mut self, found: &[(u32, u32)]) {
        let ranks = self.proxies.ranks.by_slot();
        let masks = &self.proxies.masks[..ranks.len()];
        let key = move |&(a, b): &(u32, u32)| PairKey::new(ranks[a as usize], ranks[b as usize]);
        let start = self.pairs.len();
        match self.directions {
            Some(Directions { backwards: false, .. }) => self.pairs.extend(found.iter().map(key)),
            Some(Directions { forwards: false, .. }) => self.pairs.extend(found.iter().map(key).map(PairKey::reversed)),
            Some(_) => {
                self.pairs.extend(found.iter().map(key));
                self.pairs.extend_from_within(start..);
                for pair in &mut self.pairs[start..start + found.len()] {
                    *pair = pair.reversed();
                }
            }
            None => {
                // Whether the layers match is hard to predict, so nothing branches on it.
                let mut hits = [PairKey::LAST; 256];
                for batch in found.chunks(hits.len() / 2) {
                    let mut count = 0;
                    for pair @ &(a, b) in batch {
                        let [a, b] = [masks[a as usize], masks[b as usize]];
                        hits[count % 256] = key(pair);
                        count += usize::from(a.hits(b));
                        hits[count % 256] = key(pair).reversed();
                        count += usize::from(b.hits(a));
                    }
                    self.pairs.extend_from_slice(&hits[..count]);
                }
            }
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
