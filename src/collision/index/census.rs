//! Which layers are in use, and the classes that boxes fall into by theirs.

use arrayvec::ArrayVec;

use crate::collision::body::Body;
use crate::collision::layers::Masks;
use crate::collision::store::Store;

/// How many boxes are looked at to find the common masks, and how many of those make one common.
const SAMPLE: usize = 128;
const COMMON: usize = 4;
const MOST_COMMON: usize = 6;
/// Each common pair of masks is a class. The rest are told apart by whether they can hit and whether they can be hit.
pub(super) const CLASSES: usize = MOST_COMMON + 4;

/// It may lag behind the boxes, but leaves out no layer.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    all: Masks,
    /// Of the boxes that are swept.
    swept: Masks,
    common: ArrayVec<Masks, MOST_COMMON>,
    /// The roles that are too rare for a class of their own.
    is_rare: [bool; 4],
    /// Boxes counted in since it was taken afresh.
    edits: usize,
}

impl Census {
    /// Takes in a new or edited box, and says whether more boxes now slide.
    pub fn count(&mut self, body: &Body) -> bool {
        let before = self.swept;
        if body.in_play() {
            self.all = self.all.union(body.masks);
            self.swept = if body.swept { before.union(body.masks) } else { before };
        }
        self.edits += 1;
        self.swept != before
    }

    /// Takes it afresh once that costs little beside the edits.
    pub fn refresh(&mut self, store: &Store) {
        let slots = store.slots().len();
        if self.edits < slots / 2 + SAMPLE / 2 {
            return;
        }
        (self.all, self.swept) = Default::default();
        store.slots().for_each(|slot| _ = self.count(store.body(slot)));
        self.edits = 0;

        // Steps of the golden ratio fall in with no pattern in the order of creation.
        let pick = |n: u32| store.body(((u64::from(n.wrapping_mul(0x9E37_79B9)) * slots as u64) >> 32) as u32);
        let mut sample: ArrayVec<_, SAMPLE> =
            (0..SAMPLE as u32).map(pick).filter(|body| body.in_play()).map(|body| body.masks).collect();
        sample.sort_unstable_by_key(|masks| (masks.src.bits(), masks.dst.bits()));
        let mut roles = [0; 4];
        sample.iter().for_each(|&masks| roles[self.role(masks)] += 1);
        self.is_rare = roles.map(|count| count < SAMPLE / 6);
        let mut runs: ArrayVec<_, SAMPLE> = sample.chunk_by(PartialEq::eq).filter(|run| run.len() >= COMMON).collect();
        runs.sort_unstable_by_key(|run| std::cmp::Reverse(run.len()));
        // Where most boxes differ, a few more classes would only be more groups to search.
        let is_worth_it = 2 * runs.iter().take(MOST_COMMON).map(|run| run.len()).sum::<usize>() > sample.len();
        self.common = runs
            .iter()
            .take(MOST_COMMON)
            .filter(|run| is_worth_it || run.len() >= SAMPLE / 8)
            .map(|run| run[0])
            .collect();
    }

    #[inline]
    pub fn class(&self, masks: Masks) -> usize {
        let by_role = || MOST_COMMON + Some(self.role(masks)).filter(|&role| !self.is_rare[role]).unwrap_or(3);
        self.common.iter().position(|&common| common == masks).unwrap_or_else(by_role)
    }

    /// 1 if it can hit, and 2 more if it can be hit.
    #[inline]
    fn role(&self, masks: Masks) -> usize {
        usize::from(masks.hits(self.all)) + 2 * usize::from(self.all.hits(masks))
    }

    /// All boxes of the class have the same masks.
    pub fn is_uniform(class: usize) -> bool {
        class < MOST_COMMON
    }

    /// A box that is not swept itself still slides along its move when the other of a pair is.
    pub fn slides(&self, body: &Body) -> bool {
        body.swept || body.masks.interacts(self.swept)
    }
}
