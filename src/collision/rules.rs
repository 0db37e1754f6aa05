//! The hit rules: which contacts are hits.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::body::Body;
use super::memory::{Memories, Note, Party};
use super::store::Store;
use super::{Blocked, BoxId, Event, Reason, Repeat, Tested, Tick};

/// A contact that the rules have a say in.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    attack: Party,
    target: Party,
    pair: (BoxId, BoxId),
    /// Its place among the events.
    event: usize,
    /// And among the verdicts.
    verdict: usize,
    priorities: (i32, i32),
    fraction: f64,
    /// Squared, between the centres before their moves.
    distance: f64,
    repeat: Repeat,
    max_targets: Option<u32>,
    is_on_actor: bool,
}

impl Claim {
    /// `None` when the attacker has no rule, and so hits on every tick.
    #[inline]
    fn new(from: Tested, to: Tested, fraction: f64, event: usize, verdict: usize) -> Option<Self> {
        let (attacker, receiver) = (from.body.traits(), to.body.traits());
        let repeat = from.body.repeat()?;
        let apart = from.start().wide() - to.start().wide();
        Some(Self {
            attack: Party::attack(from.id, from.body),
            target: Party::target(to.id, to.body),
            pair: (from.id, to.id),
            event,
            verdict,
            priorities: (attacker.priority, receiver.priority),
            fraction,
            distance: apart.dot(apart),
            repeat,
            max_targets: attacker.max_targets,
            is_on_actor: receiver.actor.is_some(),
        })
    }

    /// Once its target has been hit, no other contact and no passing of time can change its verdict.
    fn is_final(&self) -> bool {
        self.repeat == Repeat::Once
            && self.parties() == (&Party::Alone(self.pair.0), &Party::Alone(self.pair.1))
            && !self.is_on_actor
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

/// What the rules made of a contact.
#[derive(Clone, Copy, Debug)]
struct Verdict {
    pair: (BoxId, BoxId),
    objection: Option<Reason>,
    /// The objection that the next pass would find, if that is known already. It saves looking into the memories.
    next: Option<Reason>,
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
    /// Those of the last pass, in event order.
    verdicts: Vec<Verdict>,
    /// During a pass, those of the one before, and how many of them it has come past.
    precedents: Vec<Verdict>,
    passed: usize,
}

impl Rules {
    pub fn rearm(&mut self, id: BoxId, body: &Body) {
        self.forget_attack(Party::attack(id, body));
    }

    pub fn rearm_all(&mut self) {
        self.memories = Memories::default();
        forget_outlook(&mut self.verdicts);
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
        let standing = |body: &Body| {
            (body.repeat(), body.traits().attack.is_some(), body.traits().target.is_some(), body.traits().actor)
        };
        if before.is_some_and(|before| standing(before) != standing(after)) {
            forget_outlook(&mut self.verdicts);
        }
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

    /// Begins a pass's verdicts. It then recalls or claims each contact, in order, and lastly decides the claims.
    pub fn open(&mut self) {
        std::mem::swap(&mut self.precedents, &mut self.verdicts);
        self.passed = 0;
    }

    /// What blocks the contact, if the last pass settled that.
    #[inline]
    pub fn recall(&mut self, pair: (BoxId, BoxId)) -> Option<Blocked> {
        self.passed += self.precedents[self.passed..].iter().take_while(|precedent| precedent.pair < pair).count();
        let next = self.precedents.get(self.passed).filter(|precedent| precedent.pair == pair)?.next?;
        self.verdicts.push(Verdict { pair, objection: Some(next), next: Some(next) });
        next.blocked()
    }

    /// `event` is the contact's place among the events. An attacker with no rule hits, and needs no claim.
    #[inline]
    pub fn claim(&mut self, from: Tested, to: Tested, fraction: f64, event: usize) -> Option<Claim> {
        let claim = Claim::new(from, to, fraction, event, self.verdicts.len())?;
        self.verdicts.push(Verdict { pair: claim.pair, objection: None, next: None });
        Some(claim)
    }

    /// Decides the claims of a pass, and uses them up. Those that are no hit get their events marked.
    pub fn decide(&mut self, claims: &mut Vec<Claim>, now: Tick, store: &Store, events: &mut [Event]) {
        self.hold_frozen_cooldowns(now, store);
        self.precedents.clear();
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
                let objection = self.memories.objection(claim.parties(), claim.repeat, claim.max_targets, now);
                if let Some(reason) = objection {
                    self.block(claim, reason, events);
                } else {
                    let hit = Note::Hit { attack: claim.attack.clone(), target: claim.target.clone() };
                    self.note(hit, now, |id| store.readable(id).is_ok());
                }
                let next = objection.unwrap_or(Reason::AlreadyHit { tick: Some(now) });
                self.verdicts[claim.verdict].next =
                    (claim.is_final() && matches!(next, Reason::AlreadyHit { .. })).then_some(next);
            }
        }
        claims.clear();
    }

    /// Why the last pass blocked this contact.
    #[inline]
    pub fn objection(&self, from: BoxId, to: BoxId) -> Option<Reason> {
        self.verdicts[self.verdicts.binary_search_by_key(&(from, to), |verdict| verdict.pair).ok()?].objection
    }

    /// Hashes all that later verdicts depend on, besides the boxes as they are now.
    pub fn hash(&self, store: &Store, now: Tick, hasher: &mut impl Hasher) {
        (&self.frozen, &self.in_play).hash(hasher);
        // A box that has just been destroyed still holds its attack's cooldown for one pass.
        for &id in self.frozen.keys() {
            store.readable(id).ok().map(|body| Party::attack(id, body)).hash(hasher);
        }
        // Whether enabling a box re-arms it depends on what it was on the last pass.
        for slot in store.slots() {
            if let Some(attack) = store.tested(slot).and_then(|tested| attack_in_play(tested.body)) {
                (slot, attack).hash(hasher);
            }
        }
        self.memories.hash(now, hasher);
    }

    /// About how many bytes a clone takes.
    pub fn footprint(&self) -> usize {
        self.memories.footprint() + size_of_val(&self.verdicts[..])
    }

    fn block(&mut self, claim: &Claim, reason: Reason, events: &mut [Event]) {
        events[claim.event].blocked = reason.blocked();
        self.verdicts[claim.verdict].objection = Some(reason);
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
        if let Party::Alone(id) = attack {
            let [first, end] = [false, true].map(|past| {
                self.verdicts.partition_point(|verdict| verdict.pair.0 < id || past && verdict.pair.0 == id)
            });
            forget_outlook(&mut self.verdicts[first..end]);
        }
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

fn forget_outlook(verdicts: &mut [Verdict]) {
    verdicts.iter_mut().for_each(|verdict| verdict.next = None);
}
