//! What the hit rules made of each contact, and which of that holds for the next pass too.
//!
//! Most blocked contacts are of an attack that hits once and goes on overlapping its victim. Deciding that again on every
//! pass would cost several times as much as finding the contact.

use super::event::order;
use super::{BoxId, Reason, Tick};

#[derive(Clone, Copy, Debug)]
struct Decision {
    pair: (BoxId, BoxId),
    /// `None` for a hit.
    block: Option<Reason>,
    validity: Validity,
}

/// For how long the contact stays blocked as it is, or as already hit if it is a hit. Re-arming its attack ends that, as does
/// a change to any box's rules.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Validity {
    OnePass,
    /// While no contact of its [entity](super::body::Body::entity) begins, ends or is swept, so that none can come to outrank another.
    WhileSteady,
    /// No other contact can outrank it.
    WhileInContact,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Decisions {
    /// The last pass's, in event order.
    latest: Vec<Decision>,
    /// During a pass, those of the pass before.
    previous: Vec<Decision>,
    previous_tick: Tick,
    are_invalid: bool,
    /// How many of `previous` sort before the contact in hand.
    previous_read: usize,
    /// The entities that have been re-armed since the pass before. During a pass, the next to come is last.
    rearmed: Vec<u32>,
}

impl Decisions {
    pub fn begin_pass(&mut self, now: Tick) {
        self.previous_tick = Tick(now.0.wrapping_sub(1));
        std::mem::swap(&mut self.previous, &mut self.latest);
        if std::mem::take(&mut self.are_invalid) {
            self.previous.clear();
        }
        self.previous_read = 0;
        self.rearmed.sort_unstable_by(|a, b| b.cmp(a));
    }

    pub fn end_pass(&mut self) {
        self.previous.clear();
        self.rearmed.clear();
    }

    pub fn note_rearmed(&mut self, entity: u32) {
        self.rearmed.push(entity);
    }

    /// The next pass repeats none.
    pub fn invalidate_all(&mut self) {
        self.are_invalid = true;
    }

    /// A pass must ask for the entities in order.
    #[inline]
    pub fn was_rearmed(&mut self, entity: u32) -> bool {
        while self.rearmed.pop_if(|rearmed| *rearmed < entity).is_some() {}
        self.rearmed.last() == Some(&entity)
    }

    /// Repeats the decision of the pass before, if it is valid for at least so long. A pass must ask for the
    /// contacts in order.
    #[inline]
    pub fn repeat(&mut self, pair: (BoxId, BoxId), at_least: Validity) -> Option<&Reason> {
        let order = |(from, to)| order(from, to);
        let unread = &self.previous[self.previous_read..];
        self.previous_read += unread.iter().take_while(|previous| order(previous.pair) < order(pair)).count();
        let previous = self.previous.get(self.previous_read)?;
        if previous.pair != pair || previous.validity < at_least {
            return None;
        }
        self.previous_read += 1;
        Some(self.latest.push_mut(*previous).block.get_or_insert(Reason::AlreadyHit { tick: Some(self.previous_tick) }))
    }

    /// Adds a hit, which may yet be blocked, and gives its index.
    #[inline]
    pub fn add(&mut self, pair: (BoxId, BoxId)) -> usize {
        self.latest.push(Decision { pair, block: None, validity: Validity::OnePass });
        self.latest.len() - 1
    }

    #[inline]
    pub fn block(&mut self, index: usize, reason: Reason) {
        self.latest[index].block = Some(reason);
    }

    #[inline]
    pub fn set_validity(&mut self, index: usize, validity: Validity) {
        self.latest[index].validity = validity;
    }

    /// Has a contact that was outranked stay so for as long as the one that outranked it stays blocked.
    pub fn copy_validity(&mut self, index: usize, best: usize) {
        self.latest[index].validity = self.latest[best].validity;
    }

    /// Why the last pass blocked this contact.
    pub fn block_reason(&self, pair: (BoxId, BoxId)) -> Option<Reason> {
        let index = self.latest.binary_search_by_key(&pair, |decision| decision.pair).ok()?;
        self.latest[index].block
    }

    /// About how many bytes a clone takes.
    #[cfg(feature = "editor")]
    pub fn footprint(&self) -> usize {
        size_of_val(&self.latest[..])
    }
}
