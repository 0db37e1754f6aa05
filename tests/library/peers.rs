//! Managers whose hashes agree, and who are given the same calls, go on agreeing.

use fastrand::Rng;
use hitscope::{BoxDef, BoxId, CollisionManager, Layers, Repeat};

fn blade() -> BoxDef {
    BoxDef::rect(4.0, 4.0).src(Layers::ALL).dst(Layers::ALL).attack("cut").repeat(Repeat::Every(3))
}

/// One of a few calls on one of a few boxes, so that different histories often end alike.
fn call(rng: &mut Rng, manager: &mut CollisionManager, ids: &[BoxId]) {
    let id = *rng.choice(ids).unwrap();
    // A call on a box that has been destroyed is refused, and changes nothing.
    let _ = match rng.u8(..8) {
        0..=2 => manager.destroy_box(id),
        3 => manager.set_enabled(id, false),
        4 => manager.freeze(id, 1),
        _ => {
            manager.process_collide();
            Ok(())
        }
    };
}

#[test]
fn equal_hashes_after_different_histories_mean_equal_futures() {
    let mut start = CollisionManager::new();
    let ids = [(); 3].map(|()| start.create_box(blade()).unwrap());
    start.process_collide();
    let mut futures = std::collections::BTreeMap::new();
    let mut meetings = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut manager = start.clone();
        for _ in 0..rng.u8(2..7) {
            call(&mut rng, &mut manager, &ids);
        }
        let hash = manager.state_hash();
        let future = [(); 4].map(|()| {
            for id in manager.boxes() {
                manager.set_enabled(id, true).unwrap();
            }
            (manager.create_box(blade()).unwrap(), manager.process_collide(), manager.state_hash())
        });
        if let Some(other) = futures.insert(hash, future.clone()) {
            assert_eq!(future, other, "seed {seed}");
            meetings += 1;
        }
    }
    assert!(meetings > 500, "{meetings} equal hashes prove little");
}

/// Two managers in which a blade has hit, and which differ in what `prepare` does with a spare blade far away.
fn after_a_hit(prepare: impl Fn(&mut CollisionManager, BoxId, bool)) -> [(CollisionManager, BoxId); 2] {
    [false, true].map(|peer| {
        let mut manager = CollisionManager::new();
        let sword = manager.create_box(blade()).unwrap();
        manager.create_box(BoxDef::circle(1.0).src(Layers::ALL)).unwrap();
        let spare = manager.create_box(blade().at(99.0, 0.0).enabled(false)).unwrap();
        prepare(&mut manager, spare, peer);
        (manager, sword)
    })
}

#[test]
fn the_hash_covers_whether_a_swing_went_on_through_the_last_pass() {
    let peers = after_a_hit(|manager, spare, was_in_play| {
        manager.set_enabled(spare, was_in_play).unwrap();
        manager.process_collide();
        manager.set_enabled(spare, false).unwrap();
    });
    assert_ne!(peers[0].0.state_hash(), peers[1].0.state_hash());
    let hits = peers.map(|(mut manager, sword)| {
        manager.set_enabled(sword, false).and(manager.set_enabled(sword, true)).unwrap();
        manager.process_collide().hits().count()
    });
    assert_eq!(hits, [1, 0]);
}

#[test]
fn the_hash_covers_the_attack_of_a_frozen_box_that_has_just_been_destroyed() {
    let peers = after_a_hit(|manager, spare, is_of_the_attack| {
        let def = manager.def(spare).unwrap().attack(if is_of_the_attack { "cut" } else { "kick" });
        manager.set_def(spare, def).unwrap();
        manager.process_collide();
        manager.freeze(spare, 1).and(manager.destroy_box(spare)).unwrap();
    });
    assert_ne!(peers[0].0.state_hash(), peers[1].0.state_hash());
    let waits = peers.map(|(mut manager, _)| (0..9).position(|_| manager.process_collide()[0].is_hit()));
    assert_eq!(waits, [Some(2), Some(3)]);
}
