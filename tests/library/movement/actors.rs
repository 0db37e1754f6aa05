//! An actor moves as one of its boxes would.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, Character, Error, Facing};

use super::*;

fn knight_among(solids: impl IntoIterator<Item = BoxDef>) -> (CollisionManager, Actor, Vec<BoxId>, SlideOptions) {
    let mut manager = CollisionManager::new();
    let ground = manager.layer("ground").unwrap();
    let solids = solids.into_iter().map(|solid| manager.create_box(solid.src(ground)).unwrap()).collect();
    let knight = Arc::new(Character::load("levels/characters/knight.ron").unwrap());
    let hero = Actor::spawn(&mut manager, &knight, &ActorDef::named("hero")).unwrap();
    manager.process_collide();
    // The knight's own boxes are on one of these layers too.
    (manager, hero, solids, SlideOptions::new(!Layers::NONE))
}

#[test]
fn an_actor_moves_and_plays_as_advance_would_until_a_wall_stops_it() {
    let (mut manager, mut hero, _, options) = knight_among([floor(), block(60.0, -50.0, 70.0, 0.0)]);
    hero.play(&mut manager, "walk").unwrap();
    let mut free_manager = manager.clone();
    let mut free = hero.clone();
    for _ in 0..60 {
        free.advance(&mut free_manager, (0.5, 0.0)).unwrap();
        let moved = hero.advance_and_slide(&mut manager, "body", (0.5, 1.0), options).unwrap();
        assert_eq!(moved.position, Vec2::new(free.position().x.min(53.0), 0.0));
        assert_eq!((hero.position(), hero.frame_index()), (moved.position, free.frame_index()));
        assert_eq!(moved.velocity, Vec2::new(if moved.wall.is_some() { 0.0 } else { 0.5 }, 0.0));
        manager.process_collide();
        free_manager.process_collide();
    }
    assert_eq!(manager.position(hero.box_id("body").unwrap()), Ok(Vec2::new(54.0, -13.0)));
}

#[test]
fn a_frame_that_leans_into_a_wall_pushes_the_actor_back() {
    let (mut manager, mut hero, _, options) = knight_among([floor(), block(-20.0, -50.0, -6.0, 0.0)]);
    hero.face(&mut manager, Facing::Left).unwrap();
    hero.play(&mut manager, "slash").unwrap();
    for _ in 0..20 {
        let moved = hero.advance_and_slide(&mut manager, "body", (0.0, 1.0), options).unwrap();
        assert!(moved.floor.is_some() && moved.crushed_by.is_none());
        assert!(manager.placed(hero.box_id("body").unwrap()).unwrap().bounds().min.x >= -6.0);
        manager.process_collide();
    }
    assert_eq!(hero.position(), Vec2::new(3.0, 0.0));
}

#[test]
fn a_frozen_actor_keeps_its_velocity_and_rides_its_lift_even_with_its_box_off() {
    let (mut manager, mut hero, solids, options) = knight_among([floor()]);
    hero.set_box_enabled(&mut manager, "body", false).unwrap();
    hero.freeze(3);
    for tick in 1..=3_u8 {
        let lifted = Vec2::new(1.0, -2.0) * f32::from(tick);
        manager.set_position(solids[0], floor().at + lifted).unwrap();
        let moved = hero.advance_and_slide(&mut manager, "body", (5.0, -3.0), options).unwrap();
        assert_eq!((moved.position, moved.velocity), (lifted, Vec2::new(5.0, -3.0)));
        manager.process_collide();
    }
    assert!(!hero.is_frozen());
}

#[test]
fn a_refused_call_does_not_advance_the_actor() {
    let (mut manager, mut hero, _, options) = knight_among([floor()]);
    hero.freeze(1);
    let misspelt = hero.advance_and_slide(&mut manager, "bod", (1.0, 0.0), options);
    assert!(matches!(misspelt, Err(Error::NotInCharacter { .. })));
    assert!(hero.advance_and_slide(&mut manager, "body", (f32::NAN, 0.0), options).is_err());
    assert!(hero.advance_and_slide(&mut manager, "body", (1.0, 0.0), options.snap(-1.0)).is_err());
    assert!(hero.is_frozen());
}
