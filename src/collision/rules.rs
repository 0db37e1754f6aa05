//! The hit rules: which contacts are hits.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::body::Body;
use super::memory::{Memories, Note, Party};
use super::store::Store;
use super::{BoxId, Event, Reason, Repeat, Tested, Tick};

/// A contact that the rules have a say in.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    attack: Party,
    target: Party,
    pair: (BoxId, BoxId),
    /// Its place among the events.
    event: usize,
    priorities: (i32, i32),
    fraction: f64,
    /// Squared, between the centres before their moves.
    distance: f64,
    repeat: Repeat,
    max_targets: Option<u32>,
}

impl Claim {
    /// `None` when the attacker has no rule, and so hits on every tick.
    #[inline]
    pub fn new(from: Tested, to: Tested, fraction: f64, event: usize) -> Option<Self> {
        let (attacker, receiver) = (from.body.traits(), to.body.traits());
        let repeat = from.body.repeat()?;
        let apart = from.start().wide() - to.start().wide();
        Some(Self {
            attack: Party::attack(from.id, from.body),
            target: Party::target(to.id, to.body),
            pair: (from.id, to.id),
            event,
            priorities: (attacker.priority, receiver.priority),
            fraction,
            distance: apart.dot(apart),
            repeat,
            max_targets: attacker.max_targets,
        })
    }

    fn parties(&self) -> (&Party, &Party) {
        (&self.attack, &self.target)
    }

    /// Among the contacts of one attack with one target, the best comes first.
    fn by_rank(&self, other: &Self) -> Ordering {
        (other.priorities.0.cmp(&self.priorities.0))
            .then(self.fraction.total_cmp(&other.fraction))
            .then(other.priorities.1.cmp(&self.priorities.1))
            .then(self.pair.cmp(&other.pair))
    }

    /// Among targets, the one reached first comes first.
    fn by_arrival(&self, other: &Self) -> Ordering {
        (self.fraction.total_cmp(&other.fraction))
            .then(self.distance.total_cmp(&other.distance))
            .then(self.pair.cmp(&other.pair))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub memories: Memories,
    /// The changes to `memories` that the journal has yet to take. `None` when there is no journal.
    pub notes: Option<Vec<Note>>,
    /// How many boxes of each named attack were in play on the last pass.
    in_play: BTreeMap<Arc<str>, u32>,
    /// How many more passes each frozen box sits out.
    pub frozen: BTreeMap<BoxId, u32>,
    /// The contacts that the last pass blocked, in event order.
    blocked: Vec<((BoxId, BoxId), Reason)>,
}

impl Rules {
    pub fn rearm(&mut self, id: BoxId, body: &Body) {
        self.forget_attack(Party::attack(id, body));
    }

    pub fn rearm_all(&mut self) {
        self.memories = Memories::default();
    }

    /// Enabling a box starts a new swing, unless it takes over from another box of its attack.
    pub fn rearm_on_enable(&mut self, id: BoxId, store: &Store) {
        let body = store.body(id.slot);
        let attack = body.traits().attack.as_ref();
        let in_play = attack.and_then(|name| self.in_play.get(name)).copied().unwrap_or(0);
        let itself = store.tested(id.slot).is_some_and(|tested| attack_in_play(tested.body) == attack);
        if in_play <= u32::from(itself) {
            self.rearm(id, body);
        }
    }

    pub fn freeze(&mut self, id: BoxId, ticks: u32) {
        match ticks {
            0 => self.frozen.remove(&id),
            _ => self.frozen.insert(id, ticks),
        };
    }

    pub fn is_frozen(&self, id: BoxId) -> bool {
        self.frozen.contains_key(&id)
    }

    pub fn forget(&mut self, id: BoxId) {
        self.forget_attack(Party::Alone(id));
    }

    pub fn note_change(&mut self, before: Option<&Body>, after: &Body) {
        if let Some(name) = attack_in_play(after) {
            *self.in_play.entry(name.clone()).or_default() += 1;
        }
        if let Some(name) = before.and_then(attack_in_play)
            && let Some(count) = self.in_play.get_mut(name)
        {
            *count -= 1;
            if *count == 0 {
                self.in_play.remove(name);
            }
        }
    }

    /// Decides the claims of a pass, and uses them up. Those that are no hit get their events marked.
    pub fn decide(&mut self, claims: &mut Vec<Claim>, now: Tick, store: &Store, events: &mut [Event]) {
        self.hold_frozen_cooldowns(now, store);
        self.blocked.clear();
        claims.sort_unstable_by(|a, b| a.parties().cmp(&b.parties()).then_with(|| a.by_rank(b)));
        claims.dedup_by(|worse, best| {
            let outranked = worse.parties() == best.parties();
            if outranked {
                self.block(worse, Reason::Outranked { from: best.pair.0, to: best.pair.1 }, events);
            }
            outranked
        });
        for attack in claims.chunk_by_mut(|a, b| a.attack == b.attack) {
            attack.sort_unstable_by(Claim::by_arrival);

            for claim in attack {
                match self.memories.objection(claim.parties(), claim.repeat, claim.max_targets, now) {
                    Some(reason) => self.block(claim, reason, events),
                    None => {
                        self.note(Note::Hit { attack: claim.attack.clone(), target: claim.target.clone() }, now, |id| {
                            store.readable(id).is_ok()
                        })
                    }
                }
            }
        }
        claims.clear();
        self.blocked.sort_unstable_by_key(|&(pair, _)| pair);
    }

    /// Why the last pass blocked this contact.
    #[inline]
    pub fn objection(&self, from: BoxId, to: BoxId) -> Option<Reason> {
        self.blocked.binary_search_by_key(&(from, to), |&(pair, _)| pair).ok().map(|index| self.blocked[index].1)
    }

    /// About how many bytes a clone takes.
    pub fn footprint(&self) -> usize {
        self.memories.footprint() + size_of_val(&self.blocked[..])
    }

    fn block(&mut self, claim: &Claim, reason: Reason, events: &mut [Event]) {
        events[claim.event].blocked = reason.blocked();
        self.blocked.push((claim.pair, reason));
    }

    fn hold_frozen_cooldowns(&mut self, now: Tick, store: &Store) {
        let mut frozen = std::mem::take(&mut self.frozen);
        frozen.retain(|&id, ticks_left| {
            let Ok(body) = store.readable(id) else { return false };
            self.note(Note::Hold(Party::attack(id, body)), now, |_| true);
            *ticks_left -= 1;
            *ticks_left > 0 && !body.destroyed
        });
        self.frozen = frozen;
    }

    fn forget_attack(&mut self, attack: Party) {
        self.note(Note::Rearm(attack), Tick::default(), |_| true);
    }

    fn note(&mut self, note: Note, now: Tick, exists: impl Fn(BoxId) -> bool) {
        if self.memories.take(&note, now, exists)
            && let Some(notes) = &mut self.notes
        {
            notes.push(note);
        }
    }
}

fn attack_in_play(body: &Body) -> Option<&Arc<str>> {
    body.traits().attack.as_ref().filter(|_| body.in_play() && body.traits().actor.is_none())
}
