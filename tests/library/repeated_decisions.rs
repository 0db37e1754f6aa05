//! A pass repeats the decisions that still hold. One with a filter makes them all anew, so the two must agree.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, Blocked, Character, CollisionManager, Facing, Repeat};

/// A flail has three boxes of one attack, which come and go, and two hurt boxes.
const FLAIL: &str = r#"Character(version: 1, name: "Flail", layers: ["hurt"],
    boxes: [
        (name: "head", src: ["hurt"], priority: 1),
        (name: "chain", dst: ["hurt"], attack: "flail", repeat: Once),
        (name: "legs", src: ["hurt"]),
        (name: "boot", dst: ["hurt"], repeat: Once, max_targets: 2),
        (name: "ball", dst: ["hurt"], attack: "flail", repeat: Once, priority: 2),
        (name: "spike", dst: ["hurt"], attack: "flail", repeat: Once, priority: 1),
    ],
    clips: [(name: "whirl", end: Loop(0), frames: [
        (ticks: 5, rearm: true, boxes: [(name: "head", at: (0, -8), shape: Rect(8, 8)), (name: "legs", at: (0, 4), shape: Rect(8, 16)), (name: "chain", at: (12, 0), shape: Rect(20, 4)), (name: "ball", at: (22, 0), shape: Circle(6))]),
        (ticks: 5, boxes: [(name: "head", at: (0, -8), shape: Rect(8, 8)), (name: "legs", at: (0, 4), shape: Rect(8, 16)), (name: "chain", at: (12, 0), shape: Rect(20, 4)), (name: "boot", at: (8, 8), shape: Rect(20, 20))]),
        (ticks: 5, boxes: [(name: "legs", at: (0, 4), shape: Rect(8, 16)), (name: "chain", at: (12, 0), shape: Rect(20, 4)), (name: "ball", at: (18, 0), shape: Circle(6)), (name: "spike", at: (14, 0), shape: Rect(8, 8))]),
    ])],
)"#;

#[test]
fn repeated_decisions_are_those_that_would_be_made_anew() {
    let flail = Arc::new(Character::from_ron(FLAIL).unwrap());
    let mut counts = [0; 2];
    for seed in 0..4 {
        let [repeating, deciding] = [false, true].map(|has_filter| play(&flail, seed, has_filter));
        assert_eq!(repeating, deciding, "seed {seed}");
        for (count, blocked) in counts.iter_mut().zip([Blocked::AlreadyHit, Blocked::Outranked]) {
            *count += repeating.iter().filter(|(event, _)| event.blocked() == Some(blocked)).count();
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?} prove little");
}

/// Every event, with its explanation.
fn play(character: &Arc<Character>, seed: u64, has_filter: bool) -> Vec<(hitscope::Event, String)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut manager = CollisionManager::new();
    if has_filter {
        manager.set_filter(|_, _, _| true);
    }
    let spawn = |number| {
        let def = ActorDef::named(format!("a{number}")).at(90.0 * random.f32(), 40.0 * random.f32());
        Actor::spawn(&mut manager, character, &def).unwrap()
    };
    let mut actors: Vec<_> = (0..10).map(spawn).collect();
    let mut events = Vec::new();
    for _ in 0..90 {
        for actor in &mut actors {
            actor.advance(&mut manager, (random.f32() - 0.5, 0.0)).unwrap();
            let any_box = actor.boxes().nth(random.usize(..6)).unwrap();
            let def = manager.def(any_box).unwrap();
            match random.u8(..150) {
                0..3 => actor.face(&mut manager, if random.bool() { Facing::Left } else { Facing::Right }).unwrap(),
                3..6 => manager.rearm(any_box).unwrap(),
                6 => manager.set_def(any_box, def.priority(random.i32(0..3))).unwrap(),
                7 => manager.set_swept(any_box, !def.swept).unwrap(),
                8..12 => manager.set_enabled(any_box, random.u8(..4) > 0).unwrap(),
                12 => manager.set_def(any_box, def.repeat(Repeat::Every(4))).unwrap(),
                _ => {}
            }
        }
        let explain =
            |manager: &CollisionManager, event: hitscope::Event| manager.explain(event.from(), event.to()).unwrap();
        events.extend(manager.process_collide().into_iter().map(|event| (event, explain(&manager, event).to_string())));
    }
    events
}
