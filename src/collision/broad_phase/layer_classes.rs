//! Sorts boxes into a few classes by their layers, so that classes which cannot hit each other are never compared.
//!
//! Each of the first masks to be seen counts as *common*, and is a class. Boxes with further masks are classed by *role*:
//! whether they can hit, and whether they can be hit. After many of those the common masks are chosen anew, from a sample.
//! Poor classes cost only time.

use arrayvec::ArrayVec;

use crate::collision::body::Body;
use crate::collision::layers::Masks;
use crate::collision::store::Store;

/// How many boxes are sampled to find the common masks.
const SAMPLE: usize = 128;
/// How many boxes of the sample must share their masks for those to be common.
const COMMON: usize = 4;
const MAX_COMMON: usize = 8;
const ROLES: usize = 4;
/// The role of a box that can both hit and be hit. Its class also takes the boxes of rare roles.
const BOTH_ROLES: usize = 3;
pub(super) const CLASSES: usize = MAX_COMMON + ROLES;

#[derive(Clone, Copy, Debug)]
pub(super) struct LayerClass {
    pub index: usize,
    /// The union of its boxes' masks.
    pub masks: Masks,
    /// All its boxes have just those.
    pub is_uniform: bool,
}

/// The layers in use. It may still count layers that no box has any more, but it leaves out none.
#[derive(Clone, Debug, Default)]
pub(super) struct LayerClasses {
    /// The union of the masks of all boxes.
    all: Masks,
    /// The union of the masks of the swept boxes.
    swept: Masks,
    /// Each class that has had a box.
    in_use: ArrayVec<LayerClass, CLASSES>,
    /// Most boxes differ, so a few more classes would only be more lists to compare.
    is_varied: bool,
    /// For each role, its class once it has one.
    of_role: [Option<usize>; ROLES],
    /// For each role, whether it is too rare for a class of its own.
    is_rare: [bool; ROLES],
    /// How many boxes have been classed by role since the classes were chosen.
    uncommon: usize,
}

impl LayerClasses {
    /// Gives the class of a new or edited box.
    #[inline]
    pub fn admit(&mut self, masks: Masks) -> LayerClass {
        let common = self.in_use.iter().find(|class| class.masks == masks && class.is_uniform);
        common.copied().unwrap_or_else(|| self.admit_rare(masks))
    }

    fn admit_rare(&mut self, masks: Masks) -> LayerClass {
        self.all = self.all.union(masks);
        let next = self.in_use.len();
        let is_uniform = !self.is_varied && self.in_use.iter().filter(|class| class.is_uniform).count() < MAX_COMMON;
        let mut index = next;
        if !is_uniform {
            let role = if self.is_rare[self.role(masks)] { BOTH_ROLES } else { self.role(masks) };
            index = *self.of_role[role].get_or_insert(next);
            self.uncommon += 1;
        }
        match self.in_use.get_mut(index) {
            Some(class) => class.masks = class.masks.union(masks),
            None => self.in_use.push(LayerClass { index, masks, is_uniform }),
        }
        self.in_use[index]
    }

    /// Notes the layers on which the box's whole move is tested, and says whether any of them is new.
    #[inline]
    pub fn note_sweep(&mut self, body: &Body) -> bool {
        let before = self.swept;
        if body.is_swept() {
            self.swept = self.swept.union(body.masks);
        }
        // A line of sight may meet a wall at any moment of the wall's move.
        self.swept.dst |= body.props().stopped_by;
        self.swept != before
    }

    /// Whether the box's whole move may be tested: it is swept, or its layers match those of a swept box.
    #[inline]
    pub fn may_be_swept(&self, body: &Body) -> bool {
        body.is_swept() || body.masks.interacts(self.swept)
    }

    pub fn all(&self) -> Masks {
        self.all
    }

    #[inline]
    pub fn in_use(&self) -> &[LayerClass] {
        &self.in_use
    }

    /// Whether choosing the classes anew costs little beside the uncommon boxes admitted since the last time.
    pub fn is_outdated(&self, store: &Store) -> bool {
        self.uncommon > store.slots().len() / 2 + SAMPLE / 4
    }

    /// Chooses the classes anew. Every box must then be admitted again.
    pub fn choose_anew(&mut self, store: &Store) {
        let bodies = store.slots().map(|slot| store.body(slot)).filter(|body| !body.destroyed);
        let all = bodies.fold(Masks::NONE, |all, body| all.union(body.masks));
        *self = Self { all, swept: self.swept, ..Self::default() };

        // Steps of the golden ratio fall in with no pattern in the order of creation.
        let slots = store.slots().len() as u64;
        let pick = |n: u32| store.body(((u64::from(n.wrapping_mul(0x9E37_79B9)) * slots) >> 32) as u32);
        let mut sample: ArrayVec<_, SAMPLE> =
            (0..SAMPLE as u32).map(pick).filter(|body| body.in_play()).map(|body| body.masks).collect();
        sample.sort_unstable_by_key(|masks| (masks.src.bits(), masks.dst.bits()));
        let mut role_counts = [0; ROLES];
        for &masks in &sample {
            role_counts[self.role(masks)] += 1;
        }
        self.is_rare = role_counts.map(|count| count < SAMPLE / 6);

        let mut runs: ArrayVec<_, SAMPLE> = sample.chunk_by(PartialEq::eq).filter(|run| run.len() >= COMMON).collect();
        runs.sort_unstable_by_key(|run| std::cmp::Reverse(run.len()));
        runs.truncate(MAX_COMMON);
        self.is_varied = 2 * runs.iter().map(|run| run.len()).sum::<usize>() <= sample.len();
        let common = runs.iter().filter(|run| !self.is_varied || run.len() >= SAMPLE / 8);
        self.in_use =
            common.enumerate().map(|(index, run)| LayerClass { index, masks: run[0], is_uniform: true }).collect();
    }

    pub fn forget_uncommon(&mut self) {
        self.uncommon = 0;
    }

    /// 1 if a box with these masks can hit, plus 2 if it can be hit.
    fn role(&self, masks: Masks) -> usize {
        usize::from(masks.hits(self.all)) + 2 * usize::from(self.all.hits(masks))
    }
}
