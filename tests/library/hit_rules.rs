//! The hit rules against a plain model of docs/rules.md, which shares no code with the manager.
//!
//! Which boxes are in contact is the oracle's business. The model takes the contacts from the events, and says which of
//! them are blocked and why. It keeps a list of all hits, and searches it for every answer.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use hitscope::{Actor, ActorDef, Blocked, BoxDef, BoxId, Character, CollisionManager, Layers, Phase, Repeat, Vec2};

use crate::random::Dice;

/// An attack or a target.
#[derive(Clone, Debug, PartialEq)]
enum Party {
    Box(BoxId),
    /// All the boxes of the actor with this number that name no target.
    Actor(usize),
    /// An actor's names are its own.
    Named(Option<usize>, String),
}

#[derive(Clone)]
struct Known {
    def: BoxDef,
    actor: Option<usize>,
    /// Where the centre was before this tick's move; `None` if the box has no move.
    start: Option<Vec2>,
    frozen_ticks: u32,
}

#[derive(Clone, Copy)]
struct Contact {
    from: BoxId,
    to: BoxId,
    fraction: f32,
}

/// The last hit of an attack on a target.
struct Hit {
    attack: Party,
    target: Party,
    /// Not counting those on which the attack was frozen.
    ticks_ago: u32,
}

#[derive(Default)]
struct Model {
    boxes: BTreeMap<BoxId, Known>,
    hits: Vec<Hit>,
    /// The boxes that were in play on the last tick, with their attacks.
    in_play: Vec<(BoxId, Party)>,
}

impl Model {
    fn attack(&self, id: BoxId) -> Party {
        let Known { def, actor, .. } = &self.boxes[&id];
        def.attack.clone().map_or(Party::Box(id), |name| Party::Named(*actor, name))
    }

    fn target(&self, id: BoxId) -> Party {
        let Known { def, actor, .. } = &self.boxes[&id];
        let unnamed = actor.map_or(Party::Box(id), Party::Actor);
        def.target.clone().map_or(unnamed, |name| Party::Named(*actor, name))
    }

    fn known(&mut self, id: BoxId) -> &mut Known {
        self.boxes.get_mut(&id).unwrap()
    }

    fn rearm(&mut self, id: BoxId) {
        let attack = self.attack(id);
        self.hits.retain(|hit| hit.attack != attack);
    }

    fn set_enabled(&mut self, id: BoxId, enabled: bool) {
        let attack = self.attack(id);
        let swing_goes_on = self.in_play.iter().any(|(other, its)| *other != id && *its == attack);
        let known = self.known(id);
        let rearms = enabled && !known.def.enabled && known.actor.is_none() && !swing_goes_on;
        known.def.enabled = enabled;
        known.start = known.start.filter(|_| enabled);
        if rearms {
            self.rearm(id);
        }
    }

    /// What blocks each of the contacts, which are in event order.
    fn tick(&mut self, contacts: &[Contact]) -> Vec<Option<Blocked>> {
        self.pass_time();
        let mut turns: Vec<_> = (0..contacts.len()).collect();
        turns.sort_by(|&a, &b| self.arrival(contacts[a]).partial_cmp(&self.arrival(contacts[b])).unwrap());
        let mut blocked = vec![None; contacts.len()];
        for turn in turns {
            blocked[turn] = self.settle(contacts[turn], contacts);
        }
        self.in_play.clear();
        for id in self.boxes.keys().copied().collect::<Vec<_>>() {
            let known = self.known(id);
            known.start = known.def.enabled.then_some(known.def.at);
            if known.def.enabled {
                self.in_play.push((id, self.attack(id)));
            }
        }
        blocked
    }

    fn pass_time(&mut self) {
        let frozen = self.boxes.iter().filter(|(_, known)| known.frozen_ticks > 0);
        let frozen: Vec<_> = frozen.map(|(&id, _)| self.attack(id)).collect();
        for hit in self.hits.iter_mut().filter(|hit| !frozen.contains(&hit.attack)) {
            hit.ticks_ago += 1;
        }
        for known in self.boxes.values_mut() {
            known.frozen_ticks = known.frozen_ticks.saturating_sub(1);
        }
    }

    /// The reasons, in the order in which they apply. A contact that none applies to is remembered as a hit.
    fn settle(&mut self, contact: Contact, all: &[Contact]) -> Option<Blocked> {
        let repeat = self.repeat(contact.from)?;
        let attack = self.attack(contact.from);
        let target = self.target(contact.to);
        let is_rival = |other: &&Contact| {
            self.repeat(other.from).is_some() && self.attack(other.from) == attack && self.target(other.to) == target
        };
        if all.iter().filter(is_rival).any(|&rival| self.rank(rival) < self.rank(contact)) {
            return Some(Blocked::Outranked);
        }
        let own_hits = || self.hits.iter().filter(|hit| hit.attack == attack);
        let most = self.boxes[&contact.from].def.max_targets.unwrap_or(u32::MAX);
        match (own_hits().find(|hit| hit.target == target), repeat) {
            (Some(_), Repeat::Once) => return Some(Blocked::AlreadyHit),
            (Some(hit), Repeat::Every(ticks)) if hit.ticks_ago < ticks => return Some(Blocked::Cooldown),
            (None, _) if own_hits().count() >= most as usize => return Some(Blocked::Spent),
            _ => {}
        }
        self.hits.retain(|hit| hit.attack != attack || hit.target != target);
        self.hits.push(Hit { attack, target, ticks_ago: 0 });
        None
    }

    /// `None` for a box that hits on every tick.
    fn repeat(&self, id: BoxId) -> Option<Repeat> {
        let def = &self.boxes[&id].def;
        def.repeat.or(def.max_targets.map(|_| Repeat::Once))
    }

    /// Of one attack's contacts with one target, the least is the best.
    fn rank(&self, Contact { from, to, fraction }: Contact) -> (i32, f32, i32, BoxId, BoxId) {
        (-self.boxes[&from].def.priority, fraction, -self.boxes[&to].def.priority, from, to)
    }

    /// The least is served first.
    fn arrival(&self, Contact { from, to, fraction }: Contact) -> (f32, f32, BoxId, BoxId) {
        let start = |id| self.boxes[&id].start.unwrap_or(self.boxes[&id].def.at);
        let apart = start(from) - start(to);
        (fraction, apart.dot(apart), from, to)
    }
}

const FIGHTER: &str = r#"Character(version: 1, layers: ["all"],
    boxes: [
        (name: "head", src: ["all"], priority: 1),
        (name: "body", src: ["all"]),
        (name: "shield", src: ["all"], target: "a"),
        (name: "hilt", dst: ["all"], attack: "a", repeat: Every(4), max_targets: 3),
        (name: "tip", dst: ["all"], attack: "a", repeat: Every(4), max_targets: 3, priority: 1, swept: true),
        (name: "boot", dst: ["all"], repeat: Once),
    ],
    clips: [(name: "fight", frames: [(ticks: 1, boxes: [
        (name: "head", at: (0, -8), shape: Rect(6, 6)),
        (name: "body", at: (0, 0), shape: Rect(8, 10)),
        (name: "shield", at: (-6, 0), shape: Rect(2, 10)),
        (name: "hilt", at: (6, 0), shape: Rect(8, 4)),
        (name: "tip", at: (12, 0), shape: Rect(8, 4)),
        (name: "boot", at: (2, 8), shape: Rect(8, 4)),
    ])])],
)"#;

/// A manager and the model, which are told the same.
struct Game {
    dice: Dice,
    manager: CollisionManager,
    model: Model,
    actors: Vec<Actor>,
}

impl Game {
    /// Its boxes lie close, so that most ticks have many contacts.
    fn new(seed: u64, boxes: usize, actors: usize) -> Self {
        let dice = Dice::huddled(seed, 14);
        let mut game = Self { dice, manager: CollisionManager::new(), model: Model::default(), actors: Vec::new() };
        let fighter = Arc::new(Character::from_ron(FIGHTER).unwrap());
        for number in 0..actors {
            let at = game.dice.point();
            let def = ActorDef::named(format!("fighter {number}")).at(at.x, at.y);
            let actor = Actor::spawn(&mut game.manager, &fighter, &def).unwrap();
            for id in actor.boxes() {
                game.introduce(id, Some(number));
            }
            game.actors.push(actor);
        }
        for _ in 0..boxes {
            game.create();
        }
        game
    }

    fn create(&mut self) {
        let id = self.manager.create_box(self.dice.def().src(Layers::ALL)).unwrap();
        self.introduce(id, None);
    }

    fn introduce(&mut self, id: BoxId, actor: Option<usize>) {
        let def = self.manager.def(id).unwrap();
        self.model.boxes.insert(id, Known { def, actor, start: None, frozen_ticks: 0 });
    }

    /// One of the things that a game does between two ticks.
    fn call(&mut self) {
        let id = self.dice.rng.choice(self.manager.boxes()).unwrap();
        match self.model.boxes[&id].actor {
            Some(number) => self.call_on_actor(number),
            None => self.call_on_box(id),
        }
    }

    fn call_on_box(&mut self, id: BoxId) {
        let Self { dice, manager, model, .. } = self;
        match dice.rng.u8(..12) {
            0 => {
                // A frozen box is thawed first: the rules do not say whether it holds a cooldown as it goes.
                manager.freeze(id, 0).and(manager.destroy_box(id)).unwrap();
                model.boxes.remove(&id);
                self.create();
            }
            1 => {
                manager.rearm(id).unwrap();
                model.rearm(id);
            }
            2..=4 => {
                let enabled = dice.rng.u8(..3) > 0;
                manager.set_enabled(id, enabled).unwrap();
                model.set_enabled(id, enabled);
            }
            5 => {
                let ticks = dice.rng.u32(..5);
                manager.freeze(id, ticks).unwrap();
                model.known(id).frozen_ticks = ticks;
            }
            6 => {
                let old = &mut model.known(id).def;
                *old = dice.def().src(Layers::ALL).at(old.at.x, old.at.y).enabled(old.enabled);
                manager.set_def(id, old.clone()).unwrap();
            }
            _ => {
                let at = dice.point();
                manager.set_position(id, at).unwrap();
                model.known(id).def.at = at;
            }
        }
    }

    fn call_on_actor(&mut self, number: usize) {
        let Self { dice, manager, model, actors } = self;
        let actor = &mut actors[number];
        match dice.rng.u8(..8) {
            0 => {
                actor.play(manager, "fight").unwrap();
                for id in actor.boxes() {
                    model.rearm(id);
                }
            }
            1 | 2 => {
                let enabled = dice.rng.u8(..3) > 0;
                actor.set_enabled(manager, enabled).unwrap();
                for id in actor.boxes() {
                    model.set_enabled(id, enabled);
                }
            }
            3 => {
                actor.freeze(1);
                actor.advance(manager, Vec2::ZERO).unwrap();
                for id in actor.boxes() {
                    model.known(id).frozen_ticks = 1;
                }
            }
            _ => {
                let by = dice.point() - actor.position();
                actor.set_position(manager, actor.position() + by).unwrap();
                for id in actor.boxes() {
                    model.known(id).def.at += by;
                }
            }
        }
    }
}

#[test]
fn every_contact_of_random_games_is_blocked_as_the_model_says() {
    let mut seen = HashMap::<_, usize>::new();
    for seed in 0..24 {
        let mut game = Game::new(seed, [4, 10, 20][seed as usize % 3], [0, 2][seed as usize % 2]);
        for tick in 0..60 {
            for _ in 0..game.dice.calls_this_tick(12) {
                game.call();
            }
            let mut events = game.manager.process_collide().to_vec();
            assert!(events.iter().all(|event| event.phase() != Phase::Exit || event.blocked().is_none()));
            events.retain(|event| event.phase() != Phase::Exit);
            let contacts: Vec<_> = events
                .iter()
                .map(|event| Contact { from: event.from(), to: event.to(), fraction: event.fraction().unwrap_or(1.0) })
                .collect();
            for (event, blocked) in events.iter().zip(game.model.tick(&contacts)) {
                assert_eq!(event.blocked(), blocked, "seed {seed}, tick {tick}: {event:?}");
                assert_eq!(event.is_hit(), blocked.is_none());
                *seen.entry(blocked).or_default() += 1;
            }
        }
    }
    let reasons = [Blocked::Outranked, Blocked::AlreadyHit, Blocked::Cooldown, Blocked::Spent];
    for outcome in reasons.map(Some).into_iter().chain([None]) {
        let times = seen.get(&outcome).copied().unwrap_or(0);
        assert!(times > 500, "{times} contacts with {outcome:?} prove little");
    }
}
