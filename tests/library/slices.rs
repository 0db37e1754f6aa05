//! Calls on slices do what single calls do, and ids go to integers and back.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, BoxDef, BoxId, Character, CollisionManager, Error, Event, Layers, Vec2};

fn any_box() -> BoxDef {
    BoxDef::rect(12.0, 12.0).src(Layers::ALL).dst(Layers::ALL)
}

/// Boxes rest long enough to sleep, are teleported and queried between moves, and some are an actor's, which have an offset.
#[test]
fn setting_positions_at_once_is_setting_them_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut singly = CollisionManager::new();
    let mut ids: Vec<_> = (0..40).map(|nth| singly.create_box(any_box().swept(nth % 9 == 0)).unwrap()).collect();
    let knight = Arc::new(Character::load("levels/characters/knight.ron").unwrap());
    ids.extend(Actor::spawn(&mut singly, &knight, &ActorDef::named("hero")).unwrap().boxes());
    let mut at_once = singly.clone();
    for tick in 0..60 {
        let chosen = &ids[..[ids.len(), 20, 20, 8][tick / 15]];
        let places: Vec<_> = chosen.iter().map(|_| [random.f32(), random.f32()].map(|share| 90.0 * share)).collect();
        for manager in [&mut singly, &mut at_once] {
            match tick % 5 {
                1 => manager.teleport(ids[0], (5.0, 5.0)).unwrap(),
                2 => _ = manager.query_point((0.0, 0.0), Layers::ALL).unwrap(),
                _ => {}
            }
        }
        for (&id, &at) in chosen.iter().zip(&places) {
            singly.set_position(id, at).unwrap();
        }
        at_once.set_positions(chosen, &places).unwrap();
        assert!(at_once.query_point(places[0], Layers::ALL).unwrap().contains(&ids[0]));
        assert_eq!(at_once.state_hash(), singly.state_hash(), "tick {tick}");
        assert_eq!(at_once.process_collide(), singly.process_collide(), "tick {tick}");
    }
}

#[test]
fn if_one_position_is_refused_none_is_set() {
    let mut manager = CollisionManager::new();
    let [first, second, gone] = [(); 3].map(|()| manager.create_box(any_box()).unwrap());
    manager.destroy_box(gone).unwrap();
    let before = manager.state_hash();
    let valid = Vec2::new(1.0, 2.0);

    assert_eq!(manager.set_positions(&[first, gone], &[valid; 2]), Err(Error::NoSuchBox(gone)));
    for wrong in [f32::NAN, f32::NEG_INFINITY, 4_000_001.0] {
        let refusal = manager.set_positions(&[first, second], &[valid, Vec2::new(0.0, wrong)]);
        assert!(matches!(refusal, Err(Error::Geometry(_))), "{wrong}");
    }
    let refusal = manager.set_positions(&[first, second], &[valid]).unwrap_err();
    assert_eq!(refusal.to_string(), "each id needs one position, but the lengths are 2 for ids and 1 for positions");
    assert_eq!(manager.state_hash(), before);
}

#[test]
fn events_are_read_a_slice_at_a_time() {
    let mut manager = CollisionManager::new();
    for _ in 0..3 {
        manager.create_box(any_box()).unwrap();
    }
    let events = manager.process_collide();
    let mut slice: [Option<Event>; 4] = [None; 4];
    assert_eq!(manager.read_events(0, &mut slice), 4);
    assert_eq!(slice, [0, 1, 2, 3].map(|nth| Some(events[nth])));
    assert_eq!(manager.read_events(4, &mut slice), 2);
    assert_eq!(slice, [4, 5, 2, 3].map(|nth| Some(events[nth])));
    assert_eq!([6, 7, usize::MAX].map(|first| manager.read_events(first, &mut slice)), [0; 3]);
}

#[test]
fn an_id_comes_back_from_its_bits_and_no_other_number_names_a_box() {
    let mut manager = CollisionManager::new();
    let [gone, kept] = [(); 2].map(|()| manager.create_box(any_box()).unwrap());
    manager.destroy_box(gone).unwrap();
    for _ in 0..2 {
        manager.process_collide();
    }
    assert_eq!(BoxId::from_bits(kept.bits()), kept);
    assert!(gone.bits() < kept.bits());
    for high in [0, 1, 2, u32::MAX] {
        for low in [0, 1, 2, 7, 8, u32::MAX] {
            let id = BoxId::from_bits(u64::from(high) << 32 | u64::from(low));
            let answers =
                [manager.name(id).is_ok(), manager.set_position(id, (1.0, 1.0)).is_ok(), manager.contains(id)];
            assert_eq!(answers, [id == kept; 3], "{high}, {low}");
            assert!(manager.explain(id, kept).is_err());
        }
    }
}
