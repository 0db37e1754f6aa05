//! A clip's data, between that of its boxes and that of its frames.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, Character, CollisionManager, Data, Level, Replay, Value};

const BOXER: &str = r#"Character(version: 1, layers: ["hurt"],
    boxes: [(name: "body", src: ["hurt"]), (name: "fist", dst: ["hurt"], data: {"damage": 1, "push": 2})],
    clips: [
        (name: "idle", frames: [(ticks: 1, boxes: [(name: "body", at: (0, 0), shape: Circle(4))])]),
        (name: "jab", end: Play("tap"), data: {"damage": 30, "stun": 9}, frames: [
            (ticks: 1, boxes: [(name: "fist", at: (9, 0), shape: Circle(3))]),
            (ticks: 1, boxes: [(name: "fist", at: (9, 0), shape: Circle(3), data: {"damage": 50})]),
        ]),
        (name: "tap", frames: [(ticks: 1, boxes: [(name: "fist", at: (9, 0), shape: Circle(3))])]),
    ],
)"#;

fn numbers(entries: &[(&str, i64)]) -> Data {
    entries.iter().map(|&(key, number)| (key.into(), Value::Int(number))).collect()
}

#[test]
fn a_box_carries_it_while_the_clip_plays_and_so_does_a_recording() {
    let boxer = Arc::new(Character::from_ron(BOXER).unwrap());
    let mut manager = CollisionManager::new();
    manager.start_recording(10, usize::MAX);
    let mut hero = Actor::spawn(&mut manager, &boxer, &ActorDef::named("hero").clip("jab")).unwrap();
    Actor::spawn(&mut manager, &boxer, &ActorDef::named("rival").at(10.0, 0.0)).unwrap();
    let mut live = Vec::new();
    for _ in 0..3 {
        hero.advance(&mut manager, (0.0, 0.0)).unwrap();
        manager.process_collide();
        live.push(manager.data(hero.box_id("fist").unwrap()).unwrap().clone());
    }
    let want = [
        numbers(&[("damage", 30), ("push", 2), ("stun", 9)]),
        numbers(&[("damage", 50), ("push", 2), ("stun", 9)]),
        numbers(&[("damage", 1), ("push", 2)]),
    ];
    assert_eq!(live, want);

    let saved = manager.recording().unwrap().to_ron().unwrap();
    let mut replay = Replay::new(&Level::from_ron(&saved).unwrap()).unwrap();
    for data in want {
        let fist = replay.step().hits().next().unwrap().from();
        assert_eq!(*replay.manager().data(fist).unwrap(), data);
    }
}

#[test]
fn a_value_that_is_no_number_is_refused_with_its_clip() {
    let mut boxer = Character::from_ron(BOXER).unwrap();
    boxer.clips[1].data.insert("damage".into(), f64::NAN.into());
    let error = boxer.validate().unwrap_err().to_string();
    assert!(error.contains("clip \"jab\"") && error.contains("damage"), "{error}");
}

/// A character keeps only so much merged data.
#[test]
fn every_frame_has_its_data_however_much_there_is() {
    use hitscope::{Actor, ActorDef, BoxDef, CharacterBox, Clip, CollisionManager, Frame, FrameBox, Placed, Value};

    let mut character = hitscope::Character::load("levels/characters/knight.ron").unwrap();
    let frame = |damage: i64| {
        let mut item = FrameBox::new(character.boxes.len(), Placed::point((0.0, 0.0)));
        item.data.insert("damage".into(), damage.into());
        let mut frame = Frame::new(1);
        frame.boxes.push(item);
        frame
    };
    let clip = Clip::new("read", (0..24).map(frame).collect());
    character.clips.push(clip);
    character
        .boxes
        .push(CharacterBox::new(BoxDef::rect(0.0, 0.0).named("book").with_data("text", "x".repeat(1 << 20))));

    let mut manager = CollisionManager::new();
    let mut actor = Actor::spawn(&mut manager, &character.into(), &ActorDef::named("reader").clip("read")).unwrap();
    for damage in 0..24 {
        actor.advance(&mut manager, (0.0, 0.0)).unwrap();
        manager.process_collide();
        let data = manager.data(actor.box_id("book").unwrap()).unwrap();
        assert_eq!((&data["damage"], data.len()), (&Value::Int(damage), 2));
    }
}
