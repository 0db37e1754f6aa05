//! Giving a living actor another version of its character.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, BoxDef, BoxId, Character, CollisionManager, Error, Facing, Vec2};

const FENCER: &str = r#"Character(version: 1, layers: ["hurt"],
    boxes: [(name: "body", src: ["hurt"]), (name: "blade", dst: ["hurt"], repeat: Once, data: {"damage": 1})],
    clips: [
        (name: "idle", frames: [(ticks: 1, boxes: [(name: "body", at: (0, 0), shape: Rect(4, 4))])]),
        (name: "thrust", frames: [(ticks: 2), (ticks: 50, boxes: [(name: "blade", at: (10, 0), shape: Rect(10, 2))])]),
    ])"#;

fn fencer(changes: &[(&str, &str)]) -> Arc<Character> {
    let text = changes.iter().fold(FENCER.to_owned(), |text, (old, new)| text.replace(old, new));
    Character::from_ron(&text).unwrap().into()
}

/// A fencer in mid-thrust, facing left, and a post at this distance before him.
fn thrusting(distance: f32) -> (CollisionManager<u32>, Actor, BoxId) {
    let mut manager = CollisionManager::default();
    let hurt = manager.layer("hurt").unwrap();
    let post = manager.create_box(BoxDef::rect(2.0, 2.0).at(100.0 - distance, 0.0).src(hurt)).unwrap();
    let def = ActorDef::named("ada").at(100.0, 0.0).facing(Facing::Left).clip("thrust");
    let mut actor = Actor::spawn(&mut manager, &fencer(&[]), &def).unwrap();
    for _ in 0..5 {
        hits(&mut manager, &mut actor);
    }
    (manager, actor, post)
}

fn hits(manager: &mut CollisionManager<u32>, actor: &mut Actor) -> usize {
    actor.advance(manager, Vec2::ZERO).unwrap();
    manager.process_collide_with(&mut 0).hits().count()
}

#[test]
fn a_longer_blade_hits_at_once_with_its_new_data_and_its_old_id() {
    let (mut manager, mut actor, _) = thrusting(25.0);
    let blade = actor.box_id("blade").unwrap();
    assert_eq!(hits(&mut manager, &mut actor), 0);
    actor
        .set_character(&mut manager, &fencer(&[("Rect(10, 2)", "Rect(30, 2)"), ("\"damage\": 1", "\"damage\": 7")]))
        .unwrap();
    assert_eq!((actor.clip().name.as_str(), actor.frame_index(), actor.box_id("blade")), ("thrust", 1, Ok(blade)));
    assert_eq!(hits(&mut manager, &mut actor), 1);
    assert_eq!(manager.data(blade).unwrap()["damage"], 7.into());
}

#[test]
fn a_blow_that_has_landed_does_not_land_again() {
    let (mut manager, mut actor, post) = thrusting(12.0);
    actor.set_character(&mut manager, &fencer(&[("Rect(10, 2)", "Rect(12, 2)")])).unwrap();
    assert_eq!(hits(&mut manager, &mut actor), 0);
    assert!(manager.explain(actor.box_id("blade").unwrap(), post).unwrap().to_string().contains("already"));
}

#[test]
fn new_boxes_keep_what_the_game_gave_their_namesakes() {
    let (mut manager, mut actor, _) = thrusting(50.0);
    let [body, blade] = ["body", "blade"].map(|name| actor.box_id(name).unwrap());
    manager.set_tag(body, 9).unwrap();
    manager.set_owner(body, Some("team")).unwrap();
    manager.set_on_collide(body, |calls: &mut u32, _, _| *calls += 1).unwrap();
    actor.set_box_enabled(&mut manager, "blade", false).unwrap();

    let changes =
        [("boxes: [(name: \"body\", src", "boxes: [(name: \"hat\"), (name: \"body\", src"), ("thrust", "lunge")];
    actor.set_character(&mut manager, &fencer(&changes)).unwrap();
    assert!(!manager.contains(body) && !manager.contains(blade) && manager.boxes().len() == 4);
    let [hat, body, blade] = ["hat", "body", "blade"].map(|name| actor.box_id(name).unwrap());
    assert_eq!(
        (manager.tag(body), manager.owner(hat), manager.is_enabled(blade)),
        (Ok(9), Ok(Some("team")), Ok(false))
    );
    assert_eq!((actor.clip().name.as_str(), manager.name(hat)), ("idle", Ok("ada/hat")));

    let hurt = manager.layer("hurt").unwrap();
    manager.create_box(BoxDef::circle(1.0).at(100.0, 0.0).dst(hurt)).unwrap();
    let mut calls = 0;
    manager.process_collide_with(&mut calls);
    assert_eq!(calls, 1);
}

#[test]
fn a_shorter_clip_goes_on_from_its_last_frame_and_a_bad_character_changes_nothing() {
    let (mut manager, mut actor, _) = thrusting(50.0);
    let mut empty = Character::clone(&fencer(&[]));
    empty.clips.clear();
    let before = manager.state_hash();
    assert!(matches!(actor.set_character(&mut manager, &empty.into()), Err(Error::InvalidCharacter(_))));
    assert_eq!(manager.state_hash(), before);

    actor.set_character(&mut manager, &fencer(&[("(ticks: 2), (ticks: 50", "(ticks: 1")])).unwrap();
    hits(&mut manager, &mut actor);
    assert_eq!((actor.clip().name.as_str(), actor.frame_index()), ("thrust", 0));
}
