//! One pass's search: which groups are compared, and which of them get a grid.

use arrayvec::ArrayVec;

use super::collector::Collector;
use super::gather::{Selection, gather};
use super::grid::BuildScratch;
use super::group::Group;
use super::layer_classes::CLASSES;
use super::layout::Searchers;
use super::proxies::Proxies;
use super::search::{Search, SearchScratch};
use super::static_boxes::StaticBoxes;
use crate::collision::pairs::PairKey;
use crate::collision::store::Store;
use crate::geometry::Touching;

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
    let collector = Collector::new(store, proxies, pairs);
    let mut finder = PairFinder { touching, scratch: search.get_or_insert_default(), collector };
    for group in groups.iter().filter(|group| group.list.len() > 0) {
        finder.within(group);
        for targets in static_boxes.groups.iter() {
            finder.between(group, targets, static_boxes.has_any_woken(store));
        }
    }
    for Join { searchers, targets } in joins {
        finder.between(&groups[usize::from(searchers)], &groups[usize::from(targets)], false);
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
        groups.iter().map(|group| hits_itself(group).then(Searchers::default)).collect();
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
                // A grid is laid out for its largest group of searchers, if that is of any account beside its own entries.
                let expected = grids[targets].get_or_insert_default();
                if groups[searchers].list.len() > expected.count.max(groups[targets].list.len() / 2) {
                    *expected = groups[searchers].as_searchers();
                }
            }
            joins.push(Join { searchers: searchers as u8, targets: targets as u8 });
        }
    }
    for (group, searchers) in groups.iter_mut().zip(grids) {
        if let Some(searchers) = searchers {
            group.index(searchers, scratch);
        }
    }
    joins
}

struct PairFinder<'a> {
    touching: Touching,
    scratch: &'a mut SearchScratch,
    collector: Collector<'a>,
}

impl PairFinder<'_> {
    fn within(&mut self, group: &Group) {
        if let Some(mut search) = self.search(group, group, false) {
            search.within(group);
        }
    }

    /// `has_woken` says that the targets are static, and that some of them have woken.
    fn between(&mut self, searchers: &Group, targets: &Group, has_woken: bool) {
        if !targets.is_indexed()
            && let Some(mut search) = self.search(searchers, targets, has_woken)
        {
            search.between_lists(&searchers.list, &targets.list);
        }
        for grid in targets.grids() {
            if grid.entries.len() <= HANDFUL.min(searchers.list.len()) {
                // Such as the walls around a level.
                if let Some(mut search) = self.search(targets, searchers, has_woken) {
                    search.between_lists(&grid.entries, &searchers.list);
                }
            } else if let Some(mut search) = self.search(searchers, targets, has_woken) {
                search.in_grid(&searchers.list, 0..searchers.list.len(), grid);
            }
        }
    }

    /// `None` if their layers do not match.
    fn search(&mut self, searchers: &Group, targets: &Group, has_woken: bool) -> Option<Search<'_>> {
        self.collector.begin_search(searchers, targets, has_woken);
        let search = Search { touching: self.touching, scratch: self.scratch, sink: &mut self.collector };
        searchers.masks.interacts(targets.masks).then_some(search)
    }
}
