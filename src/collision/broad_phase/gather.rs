//! Listing the AABBs of the boxes of one layer class.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::entries::{Entries, Entry, Key};
use super::group::Group;
use super::layer_classes::LayerClass;
use super::proxies::Proxies;
use super::proxy_block::{CLASS, LOOSE, MAY_BE_SWEPT, ProxyBlock, SWINGS};
use crate::collision::block::flag;
use crate::collision::lanes::{LANES, level};
use crate::collision::store::Store;

/// A list makes room for so many blocks at a time.
const CHUNK: usize = 16;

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
    group.clear(class.masks, class.is_uniform());
    let all: Vec<u32>;
    let blocks = if selection == Selection::Static {
        all = (0..store.blocks().len() as u32).collect();
        &all
    } else {
        store.awake()
    };
    let source = Source { store, proxies: &proxies.blocks, selection, class: class.index as u32 };
    if dispatch!(level(), simd => source.gather(simd, blocks, &mut group.list)) {
        source.gather_swings(&mut group.list);
    }
    group.list.pad();
}

#[derive(Clone, Copy)]
struct Source<'a> {
    store: &'a Store,
    proxies: &'a [ProxyBlock],
    selection: Selection,
    class: u32,
}

impl Source<'_> {
    /// Says whether it has left out any boxes that swing.
    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, blocks: &[u32], list: &mut Entries) -> bool {
        let Self { store, proxies, selection, class } = self;
        let store_blocks = store.blocks();
        let is_present = selection == Selection::Present;
        let among = if is_present { flag::ASLEEP | flag::EDITED | flag::REDIRECTED } else { flag::ASLEEP };
        let wanted = if selection == Selection::Static { flag::ASLEEP } else { 0 };
        let mut any_swings = false;
        for chunk in blocks.chunks(CHUNK) {
            let mut tail = list.tail(chunk.len() * LANES);
            for &index in chunk {
                // A block that is new since the last pass has no proxies yet.
                let Some(proxies) = proxies.get(index as usize) else { continue };
                let mut lanes = proxies.flags.matching(simd, CLASS, class);
                if lanes.all_false() {
                    continue;
                }
                let block = &store_blocks[index as usize];
                lanes &= block.flags.matching(simd, among, wanted);
                let way = if is_present { [&block.to, &block.pivots] } else { [&block.from, &block.to] };
                let mut entries = proxies.entries(simd, index as usize, way[1]);
                if is_present {
                    // A piston that has passed right over a body must be found too.
                    proxies.loosen(simd, &mut entries, way, block.flags.matching(simd, flag::OTHER_START, 0));
                } else if !proxies.flags.matching(simd, LOOSE | MAY_BE_SWEPT, 0).all_true() {
                    proxies.loosen(simd, &mut entries, way, proxies.flags.matching(simd, MAY_BE_SWEPT, MAY_BE_SWEPT));
                    if selection == Selection::Tested {
                        let swinging = lanes & proxies.flags.matching(simd, SWINGS, SWINGS);
                        any_swings |= swinging.any_true();
                        lanes &= !swinging;
                    }
                }
                tail.push(entries, lanes);
            }
            let added = tail.len();
            list.lengthen(added);
        }
        any_swings
    }

    fn gather_swings(self, list: &mut Entries) {
        let swings = |&slot: &u32| {
            let proxies = self.proxies.get(slot as usize / LANES);
            proxies.is_some_and(|proxies| proxies.flags.get(slot) & (CLASS | SWINGS) == self.class | SWINGS)
        };
        for tested in self.store.awake_slots(flag::ASLEEP, 0).filter(swings).filter_map(|slot| self.store.tested(slot))
        {
            list.push(Entry { aabb: tested.path().padded(), key: Key(tested.id.slot | Key::LOOSE) });
        }
    }
}
