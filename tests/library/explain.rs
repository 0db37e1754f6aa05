//! Explanations: their agreement with the pass, and their words.

use hitscope::{Axes, Blocked, BoxDef, Error, Phase, Reason, Repeat, Vec2};

use crate::manager::{duel, sword};
use crate::random::{Dice, scene, stir};

/// `explain` asks no index, so this is also the double loop for every shape.
#[test]
fn explanations_never_disagree_with_the_pass_whatever_was_set_since() {
    let (mut hits, mut blocked) = (0, 0);
    for (seed, boxes) in (0..).zip([12, 12, 25, 25, 25, 70]) {
        let mut dice = Dice::new(seed, boxes, true);
        let mut manager = scene(&mut dice, boxes);
        for _ in 0..10 {
            let (ids, events) = (manager.boxes(), manager.process_collide());
            stir(&mut dice, &mut manager);
            for (from, to) in ids.iter().flat_map(|&a| ids.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b) {
                let why = manager.explain(from, to).unwrap();
                let contact = events.iter().find(|e| (e.from(), e.to()) == (from, to) && e.phase() != Phase::Exit);
                let told = match why.reasons() {
                    [] => Some(None),
                    [Reason::Outranked { .. }] => Some(Some(Blocked::Outranked)),
                    [Reason::AlreadyHit { .. }] => Some(Some(Blocked::AlreadyHit)),
                    [Reason::Cooldown { .. }] => Some(Some(Blocked::Cooldown)),
                    [Reason::Spent { .. }] => Some(Some(Blocked::Spent)),
                    _ => None,
                };
                assert_eq!(told, contact.map(|event| event.blocked()), "seed {seed}: {why}");
                assert_eq!(manager.contact(from, to).unwrap().is_some(), contact.is_some());
                hits += usize::from(why.is_hit());
                blocked += usize::from(told.flatten().is_some());
            }
        }
    }
    assert!(hits > 100 && blocked > 100, "{hits} hits and {blocked} blocked contacts prove little");
}

#[test]
fn upright_rectangles_are_told_apart_by_axis() {
    let cases = [
        (
            (-8.0, 0.0),
            Axes::YOnly,
            "sword is 6 px from slime: they overlap on y only. Move or extend sword 6 px right.",
        ),
        (
            (8.0, 9.5),
            Axes::XOnly,
            "sword is 2.5 px from slime: they overlap on x only. Move or extend sword 2.5 px up.",
        ),
        (
            (21.0, -11.0),
            Axes::Neither,
            "5 px from slime: they overlap on neither axis. Move or extend sword 3 px left and 4 px down.",
        ),
    ];
    for ((x, y), axes, words) in cases {
        let (mut manager, sword, slime) = duel(sword().at(x, y));
        manager.process_collide();
        let why = manager.explain(sword, slime).unwrap();
        assert!(matches!(why.reasons(), [Reason::Apart { overlap, .. }] if *overlap == Some(axes)));
        assert!(why.to_string().contains(words), "{why}");
    }
}

#[test]
fn a_cooldown_says_how_long_is_left_even_after_a_re_arm() {
    let (mut manager, sword, slime) = duel(sword().repeat(Repeat::Every(5)));
    (0..3).for_each(|_| drop(manager.process_collide()));
    manager.rearm(sword).unwrap();
    let expected = "sword did not hit slime on tick 2.\nsword hit slime on tick 0, and may again in 3 ticks.";
    assert!(manager.explain(sword, slime).unwrap().to_string().starts_with(expected));
}

#[test]
fn layers_the_wrong_way_round_are_called_so() {
    let (mut manager, sword, slime) = duel(sword());
    manager.process_collide();
    assert!(
        manager.explain(slime, sword).unwrap().to_string().contains("the other way round, so that sword can hit slime")
    );
}

#[test]
fn what_cannot_be_explained_is_an_error() {
    let (mut manager, sword, slime) = duel(sword());
    assert_eq!(manager.explain(sword, slime).unwrap_err(), Error::NotTestedYet(sword));
    manager.process_collide();
    assert_eq!(manager.explain(sword, sword).unwrap_err(), Error::SameBox(sword));
}

#[test]
fn a_contact_has_the_middle_of_the_overlap_and_the_way_out() {
    let (mut manager, sword, slime) = duel(sword());
    manager.process_collide();
    let contact = manager.contact(sword, slime).unwrap().unwrap();
    assert_eq!((contact.point, contact.normal, contact.depth), (Vec2::new(4.0, 0.0), Vec2::new(1.0, 0.0), 2.0));
}

#[test]
fn a_swept_contact_is_at_the_first_touch() {
    let (mut manager, bullet, slime) = duel(BoxDef::circle(1.0).at(100.0, 2.0).swept(true));
    manager.process_collide();
    manager.set_position(bullet, (-100.0, 2.0)).unwrap();
    assert_eq!(manager.process_collide()[0].fraction(), Some(0.43));
    let contact = manager.contact(bullet, slime).unwrap().unwrap();
    assert!((contact.point - Vec2::new(13.0, 2.0)).length() < 1e-3, "{contact:?}");
    assert_eq!((contact.normal, contact.depth), (Vec2::new(-1.0, 0.0), 0.0));
}
