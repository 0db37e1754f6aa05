//! A box's *rank* is its place in creation order, with few gaps. Unlike slots, ranks sort as events do.

use crate::collision::BoxId;
use crate::collision::lists::{push, resize};
use crate::collision::pairs::PairKey;

#[derive(Clone, Debug, Default)]
pub(in crate::collision) struct Ranks {
    /// The id of each rank. A rank is a gap once another box has its slot.
    pub ids: Vec<BoxId>,
    by_slot: Vec<u32>,
}

impl Ranks {
    /// Boxes must be added in creation order.
    #[inline]
    pub(super) fn add(&mut self, id: BoxId) {
        if id.slot as usize >= self.by_slot.len() {
            resize(&mut self.by_slot, id.slot as usize + 1, 0);
        }
        self.by_slot[id.slot as usize] = self.ids.len() as u32;
        push(&mut self.ids, id);
    }

    #[inline(always)]
    pub(super) fn by_slot(&self) -> &[u32] {
        &self.by_slot
    }

    /// Of two slots.
    #[inline(always)]
    pub fn pair_key(&self, from: u32, to: u32) -> PairKey {
        PairKey::new(self.by_slot[from as usize], self.by_slot[to as usize])
    }

    #[inline(always)]
    pub fn slots(&self, pair: PairKey) -> [u32; 2] {
        [self.ids[pair.from()].slot, self.ids[pair.to()].slot]
    }

    pub(super) fn has_many_gaps(&self) -> bool {
        self.ids.len() > self.by_slot.len() + self.by_slot.len() / 2 + 64
    }

    /// Renumbers the ranks without gaps, and the pairs with them.
    pub(super) fn close_gaps(&mut self, mut pairs: [&mut [PairKey]; 2]) {
        for pair in pairs.iter_mut().flat_map(|pairs| pairs.iter_mut()) {
            let [from, to] = self.slots(*pair);
            *pair = PairKey::new(from, to);
        }
        let mut kept = 0;
        for rank in 0..self.ids.len() {
            // Gaps come at random, so nothing branches on them.
            let id = self.ids[rank];
            let own_rank = &mut self.by_slot[id.slot as usize];
            let stays = *own_rank == rank as u32;
            *own_rank = std::hint::select_unpredictable(stays, kept, *own_rank);
            self.ids[kept as usize] = id;
            kept += u32::from(stays);
        }
        self.ids.truncate(kept as usize);
        for pair in pairs.into_iter().flatten() {
            *pair = self.pair_key(pair.from() as u32, pair.to() as u32);
        }
    }
}
