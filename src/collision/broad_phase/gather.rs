//! Listing the AABBs of the boxes of one layer class.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::entries::Entries;
use super::entry::{Entry, EntryBlock, Key};
use super::group::Group;
use super::layer_classes::LayerClass;
use super::proxies::Proxies;
use super::proxy_block::{CLASS, LOOSE, MAY_BE_SWEPT, OFF_CENTRE, ProxyBlock, SWINGS};
use crate::collision::block::{Block, flag};
use crate::collision::lanes::{LANES, block_of, level};
use crate::collision::store::Store;

/// A list makes room for so many blocks at a time.
const CHUNK: usize = 32;

/// Which boxes to gather, and where.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    /// Those that are asleep.
    Static,
    /// Those that are awake, on the way that the last pass tested.
    Tested,
    /// Those that are awake, on their way since the last pass. It leaves out those edited or redirected since.
    Present,
}

/// Makes the group a list of the selected boxes of the class.
#[inline(never)]
pub(super) fn gather(store: &Store, proxies: &Proxies, selection: Selection, class: LayerClass, group: &mut Group) {
    group.clear(class.masks, class.is_uniform);
    let list = &mut group.list;
    let source = Source { store, proxies, class: class.index as u32 };
    let has_left_out_swings = dispatch!(level(), simd => match selection {
        Selection::Static => source.gather(simd, &Vec::from_iter(0..store.blocks().len() as u32), Selection::Static, list),
        Selection::Tested => source.gather(simd, store.awake(), Selection::Tested, list),
        Selection::Present => source.gather(simd, store.awake(), Selection::Present, list),
    });
    if has_left_out_swings {
        source.gather_swings(list);
    }
    list.pad();
}

#[derive(Clone, Copy)]
struct Source<'a> {
    store: &'a Store,
    proxies: &'a Proxies,
    class: u32,
}

impl Source<'_> {
    /// From the blocks with these indices. It says whether it has left out any boxes that swing.
    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, indices: &[u32], selection: Selection, list: &mut Entries) -> bool {
        // A block that is new since the last pass has no proxies yet.
        let classes = &self.proxies.block_classes[..];
        let all_proxies = &self.proxies.blocks[..classes.len()];
        let blocks = &self.store.blocks()[..classes.len()];
        let (among, wanted) = match selection {
            Selection::Static => (flag::ASLEEP, flag::ASLEEP),
            Selection::Tested => (flag::ASLEEP, 0),
            Selection::Present => (flag::ASLEEP | flag::EDITED | flag::REDIRECTED, 0),
        };
        let mut any_swings = false;
        for chunk in indices.chunks(CHUNK) {
            let mut tail = list.tail(chunk.len() * LANES);
            for index in chunk.iter().map(|&index| index as usize) {
                if index >= classes.len() || classes[index] >> self.class & 1 == 0 {
                    continue;
                }
                let proxies = &all_proxies[index];
                let block = &blocks[index];
                let mut lanes =
                    proxies.flags.matching(simd, CLASS, self.class) & block.flags.matching(simd, among, wanted);
                if selection != Selection::Present
                    && proxies.flags.matching(simd, OFF_CENTRE | MAY_BE_SWEPT, 0).all_true()
                {
                    tail.push(proxies.centred_entries(simd, index, &block.to), lanes);
                    continue;
                }
                if selection == Selection::Tested {
                    let swinging = lanes & proxies.flags.matching(simd, SWINGS, SWINGS);
                    any_swings |= swinging.any_true();
                    lanes &= !swinging;
                }
                tail.push(any_entries(simd, index, block, proxies, selection), lanes);
            }
            let added = tail.len();
            list.lengthen(added);
        }
        any_swings
    }

    fn gather_swings(self, list: &mut Entries) {
        let swings = |&slot: &u32| {
            let proxies = self.proxies.blocks.get(block_of(slot));
            proxies.is_some_and(|proxies| proxies.flags.get(slot) & (CLASS | SWINGS) == self.class | SWINGS)
        };
        for tested in self.store.awake_slots().filter(swings).filter_map(|slot| self.store.tested(slot)) {
            list.push(Entry { aabb: tested.path().padded(), key: Key(tested.id.slot | Key::LOOSE) });
        }
    }
}

#[inline(always)]
fn any_entries<S: Simd>(
    simd: S,
    index: usize,
    block: &Block,
    proxies: &ProxyBlock,
    selection: Selection,
) -> EntryBlock<S> {
    if selection == Selection::Present {
        let mut entries = proxies.entries(simd, index, &block.pivots);
        // A piston that has passed right over a body must be found too.
        proxies.loosen(
            simd,
            &mut entries,
            [&block.to, &block.pivots],
            block.flags.matching(simd, flag::OTHER_START, 0),
        );
        return entries;
    }
    let mut entries = proxies.entries(simd, index, &block.to);
    if !proxies.flags.matching(simd, LOOSE | MAY_BE_SWEPT, 0).all_true() {
        proxies.loosen(
            simd,
            &mut entries,
            [&block.from, &block.to],
            proxies.flags.matching(simd, MAY_BE_SWEPT, MAY_BE_SWEPT),
        );
    }
    entries
}
