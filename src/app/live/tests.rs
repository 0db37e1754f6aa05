//! Both ends of the link, with their messages carried by hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::assembler::Size;
use super::session::{Problem, Session};
use super::*;
use crate::app::fuzzing;
use crate::character::{Actor, ActorDef, Character, Facing};
use crate::collision::{BoxDef, BoxId, BoxKind, CollisionManager, Repeat, Tick};
use crate::geometry::{Shape, Vec2};
use crate::live::protocol::{FromGame, Hello, MAGIC, VERSION, decode, encode};
use crate::live::{LiveEndpoint, LiveLink};

const KNIGHT: &str = include_str!("../../../levels/characters/knight.ron");
const STORED: &str = "tests/stored/live/protocol-1.live";

/// What a rollback takes back.
#[derive(Clone)]
pub struct Duel {
    pub manager: CollisionManager,
    pub actors: [Actor; 2],
}

impl Duel {
    /// The hero slashes whenever he can.
    pub fn tick(&mut self) {
        let Self { manager, actors } = self;
        for actor in &mut *actors {
            actor.advance(manager, Vec2::ZERO).unwrap();
        }
        if actors[0].is_free() {
            actors[0].play(manager, "slash").unwrap();
        }
        for hit in manager.process_collide().hits() {
            manager.react(hit, &mut *actors).unwrap();
        }
    }
}

pub struct TestGame {
    pub duel: Duel,
    pub link: LiveLink,
    pub endpoint: LiveEndpoint,
}

impl TestGame {
    /// Two knights so far apart, with a socket that has just opened.
    pub fn new(distance: f32) -> Self {
        let knight = Arc::new(Character::from_ron(KNIGHT).unwrap());
        let mut manager = CollisionManager::new();
        let defs = [ActorDef::named("hero"), ActorDef::named("rival").at(distance, 0.0).facing(Facing::Left)];
        let actors = defs.map(|def| Actor::spawn(&mut manager, &knight, &def).unwrap());
        let (link, mut endpoint) = LiveLink::with_endpoint(&mut manager);
        endpoint.set_open(true);
        Self { duel: Duel { manager, actors }, link, endpoint }
    }

    pub fn exchange(&mut self, session: &Session) {
        while let Some(message) = self.endpoint.take_message() {
            session.receive(&message).unwrap();
        }
        while let Some(message) = session.take_message() {
            assert!(self.endpoint.receive(&message));
        }
    }

    /// So many frames of a game that makes both of the link's calls.
    pub fn run(&mut self, frames: usize, session: &Session) {
        for _ in 0..frames {
            self.exchange(session);
            self.link.swap_characters(&mut self.duel.manager, &mut self.duel.actors);
            if self.link.may_tick() {
                self.duel.tick();
            }
        }
        self.exchange(session);
    }

    fn messages(&mut self) -> Vec<Vec<u8>> {
        std::iter::from_fn(|| self.endpoint.take_message()).collect()
    }
}

fn session() -> Session {
    Session::new([], || {})
}

fn capture(session: &Session) -> Capture {
    session.capture_since(None).unwrap().0
}

fn game_ticks(session: &Session) -> Vec<u32> {
    capture(session).passes.iter().map(|pass| pass.tick).collect()
}

/// The ticks of the hits, after holding the replay to the game's hashes.
fn replayed_hits(session: &Session) -> Vec<u32> {
    let (level, divergence) = capture(session).recording(Tick(0)..=Tick(u32::MAX), &|_| true).unwrap();
    assert_eq!(divergence, None);
    level.test().unwrap();
    let ticks = level.expect.iter().flat_map(|expected| expected.hits.ticks().unwrap().runs().to_vec());
    ticks.map(|run| run.start().0).collect()
}

#[test]
fn a_capture_that_begins_in_mid_swing_remembers_whom_that_has_hit() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    game.endpoint.set_open(false);
    for _ in 0..8 {
        game.duel.tick();
    }
    assert!(game.duel.actors[1].is_stunned() && game.endpoint.take_message().is_none());
    game.endpoint.set_open(true);
    game.run(40, session);
    assert_eq!(game_ticks(session), Vec::from_iter(9..48));
    assert_eq!(replayed_hits(session), [24]);
}

#[test]
fn a_rollback_takes_its_ticks_out_of_the_capture() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    game.run(4, session);
    let snapshot = game.duel.clone();
    game.run(10, session);
    assert_eq!(replayed_hits(session), [6]);

    game.duel = snapshot;
    game.duel.actors[1].teleport(&mut game.duel.manager, (200.0, 0.0)).unwrap();
    game.run(8, session);
    assert_eq!(game_ticks(session), Vec::from_iter(1..12));
    assert!(replayed_hits(session).is_empty());
}

#[test]
fn a_game_that_looks_ahead_before_each_tick_keeps_its_timeline() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    for _ in 0..12 {
        let mut trial = game.duel.clone();
        for _ in 0..3 {
            trial.tick();
        }
        game.duel.tick();
        game.exchange(session);
    }
    assert_eq!(game_ticks(session), Vec::from_iter(1..12));
    assert_eq!(replayed_hits(session), [6]);
}

#[test]
#[cfg(feature = "editor")]
fn an_actor_that_has_lost_a_box_does_not_keep_a_character_from_the_others() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    game.run(2, session);
    let Duel { manager, actors } = &mut game.duel;
    manager.destroy_box(actors[0].box_id("blade").unwrap()).unwrap();
    session.send_character("Knight", KNIGHT.into());
    game.exchange(session);
    assert_eq!(game.link.swap_characters(&mut game.duel.manager, &mut game.duel.actors), 1);
    game.exchange(session);
    assert_eq!(session.take_outcomes(), [("Knight".into(), Ok(1))]);
}

#[test]
fn going_back_past_the_start_or_to_another_manager_begins_a_new_capture() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    let before_the_link = TestGame::new(24.0).duel;
    game.run(30, session);
    game.duel.manager.clone_from(&before_the_link.manager);
    game.duel.actors = before_the_link.actors;
    game.run(5, session);
    assert_eq!(game_ticks(session), [1, 2, 3, 4]);

    game.duel = TestGame::new(24.0).duel;
    game.link.watch(&mut game.duel.manager);
    game.run(12, session);
    assert_eq!(game_ticks(session), Vec::from_iter(1..12));
    assert_eq!(replayed_hits(session), [6]);
}

#[test]
fn passes_that_nobody_takes_are_dropped_and_a_snapshot_follows() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    // Each pass then holds a megabyte.
    let heavy = BoxDef::circle(1.0).with_data("text", "x".repeat(1 << 20));
    let id = game.duel.manager.create_box(heavy).unwrap();
    game.run(3, session);
    for tag in 0..100 {
        game.duel.manager.set_tag(id, tag).unwrap();
        game.duel.tick();
    }
    assert_eq!(game.messages().len(), 0);
    game.run(3, session);
    assert_eq!(game_ticks(session), [104, 105]);
    replayed_hits(session);
}

#[test]
fn a_capture_stays_within_twice_each_limit_and_goes_on_without_a_gap() {
    let large = Size { ticks: 1 << 20, new_boxes: 1 << 20, bytes: 1 << 30 };
    for half in [Size { ticks: 20, ..large }, Size { new_boxes: 20, ..large }, Size { bytes: 40_000, ..large }] {
        let session = &Session::of_size(half, BTreeSet::new(), Box::new(|| {}));
        let mut game = TestGame::new(24.0);
        let mut shot = None;
        for now in 0..200 {
            let new = game.duel.manager.create_box(BoxDef::circle(1.0).named("shot")).unwrap();
            if let Some(old) = shot.replace(new) {
                game.duel.manager.destroy_box(old).unwrap();
            }
            game.run(1, session);
            let ticks = game_ticks(session);
            assert!(ticks.len() <= 50 && (now < 50 || ticks.len() >= 10), "{half:?}: {ticks:?}");
            assert_eq!(ticks, Vec::from_iter(now + 1 - ticks.len() as u32..=now));
        }
        replayed_hits(session);
    }
}

#[test]
fn a_game_that_ignores_being_asked_for_a_snapshot_fills_no_memory() {
    let half = Size { ticks: 10, new_boxes: 1 << 20, bytes: 1 << 30 };
    let session = &Session::of_size(half, BTreeSet::new(), Box::new(|| {}));
    let mut game = TestGame::new(24.0);
    for _ in 0..100 {
        game.duel.tick();
        for message in game.messages() {
            session.receive(&message).unwrap();
        }
    }
    assert_eq!(capture(session).ticks(), 20);
    assert_eq!(std::iter::from_fn(|| session.take_message()).count(), 1);
}

#[test]
fn the_first_tick_that_differs_from_the_games_hash_is_told() {
    let session = &session();
    let mut game = TestGame::new(24.0);
    for _ in 0..12 {
        game.duel.tick();
    }
    for message in game.messages() {
        // The game's rival is where he was, and the editor is told that he has left.
        let changed = match decode(&message) {
            Ok(FromGame::Pass(mut pass)) if pass.tick == 3 => {
                pass.moves.push((4, [[900.0, 0.0]; 2]));
                encode(&FromGame::Pass(pass))
            }
            _ => message,
        };
        session.receive(&changed).unwrap();
    }
    let (_, divergence) = capture(session).recording(Tick(0)..=Tick(20), &|_| true).unwrap();
    let told = "The replay parts from the game on tick 6, which is the game's tick 7: \
        the game had 1 event, and the replay has 0 events.";
    assert_eq!(divergence.unwrap().to_string(), told);
}

#[test]
fn only_local_pages_and_those_that_are_allowed_get_in() {
    let session = Session::new(["https://Game.example/".into()], || {});
    assert!(session.admits(None));
    for origin in
        ["http://localhost:5173", "https://127.0.0.2", "http://[::1]:80", "http://a.localhost", "https://game.example"]
    {
        assert!(session.admits(Some(origin)), "{origin}");
    }
    let foreign =
        ["http://localhost.example", "http://127.0.0.1.example", "http://localhost@example.com", "http://10.0.0.1"];
    for origin in foreign.into_iter().chain(["https://game.example:8", "http://game.example", "null", "localhost", ""])
    {
        assert!(!session.admits(Some(origin)), "{origin}");
        assert_eq!(session.problem(), Some(Problem::Origin(origin.into())));
    }
}

#[test]
fn a_bad_message_is_refused_with_its_cause() {
    let hello = |protocol| encode(&Hello { magic: MAGIC, protocol, library: "9.9\u{1b}".into() });
    let newer = session().receive(&[hello(VERSION + 1), vec![1, 2]].concat()).unwrap_err();
    assert!(newer.contains("speaks version 2") && newer.contains("Update the editor") && !newer.contains('\u{1b}'));
    assert!(session().receive(b"GET / HTTP/1.1").unwrap_err().contains("not that of Hitscope"));

    let mut game = TestGame::new(24.0);
    game.duel.tick();
    let [_, pass, snapshot] = &game.messages()[..] else { panic!() };
    let Ok(FromGame::Pass(mut far)) = decode(pass) else { panic!() };
    far.moves[0].1[1][0] = f32::NAN;
    for (message, cause) in [
        (snapshot[..20].to_vec(), "cut short"),
        ([&pass[..], &[0]].concat(), "past its end"),
        (vec![9], "malformed"),
        (encode(&FromGame::Pass(far)), "its box #0 is not valid"),
    ] {
        let session = session();
        session.receive(&hello(VERSION)).unwrap();
        assert!(session.receive(&message).unwrap_err().contains(cause), "{cause}");
    }
}

/// A game that uses every field of the protocol, as the fuzzer reads it.
fn every_field() -> Vec<u8> {
    let mut game = TestGame::new(24.0);
    let manager = &mut game.duel.manager;
    let [wall, blade] = ["wall", "blade"].map(|name| manager.layer(name).unwrap());
    let corners = Shape::polygon([(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)]);
    let defs = [
        BoxDef::capsule(9.0, 2.0)
            .named("axe")
            .attack("axe")
            .src(blade)
            .dst(blade | wall)
            .clash(2)
            .swing(true)
            .priority(1),
        BoxDef::circle(5.0).src(blade).dst(blade).clash(1).repeat(Repeat::Every(2)).max_targets(3).swept(true),
        BoxDef::new(corners).src(wall).target("wall").invulnerable_for(9).kind(BoxKind::Guard).owner("map"),
        BoxDef::rect(4.0, 4.0).dst(wall).stopped_by(blade).origin(Vec2::new(1.0, 2.0)).with_data("text", "é"),
    ];
    let data =
        |def: BoxDef| def.at(0.0, 200.0).with_data("flag", true).with_data("whole", -3).with_data("fraction", 0.5);
    let ids = defs.map(|def| manager.create_box(data(def)).unwrap());
    let refused: BoxId = ids[3];
    manager.set_filter(move |(), contact, _| contact.from() != refused);
    game.link.may_tick();
    for tick in 0..12_u8 {
        let manager = &mut game.duel.manager;
        manager.set_angle(ids[0], 20.0 * f32::from(tick)).unwrap();
        match tick {
            3 => manager.rearm(ids[1]).unwrap(),
            4 => manager.set_touching_hits(false),
            5 => manager.destroy_box(ids[2]).unwrap(),
            _ => {}
        }
        game.duel.tick();
    }
    let mut messages = game.messages();
    messages.push(encode(&FromGame::Swapped { character: "Knight".into(), outcome: Ok(2) }));
    messages.iter().flat_map(|message| [&(message.len() as u16).to_le_bytes()[..], message].concat()).collect()
}

#[test]
fn a_game_of_the_first_protocol_still_replays() {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(STORED, every_field()).unwrap();
    }
    let session = &session();
    let stored = std::fs::read(STORED).unwrap();
    let mut rest = &stored[..];
    while let Some((length, more)) = rest.split_first_chunk() {
        let message;
        (message, rest) = more.split_at(u16::from_le_bytes(*length).into());
        session.receive(message).unwrap();
    }
    assert_eq!(game_ticks(session), Vec::from_iter(1..12));
    assert_eq!(replayed_hits(session), [6, 2]);
}

#[test]
fn no_damaged_stream_makes_either_end_panic() {
    let sound = every_field();
    let mut rng = fastrand::Rng::with_seed(21);
    let mut taken = 0;
    for _ in 0..1_500 {
        let mut bytes = sound.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = [0, 1, 0x7f, 0xff, rng.u8(..), bytes[at].wrapping_add(1)][rng.usize(..6)];
        }
        taken += usize::from(fuzzing::live(&bytes));
    }
    assert!((100..1_400).contains(&taken), "{taken}");
}
