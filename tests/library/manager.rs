//! The manager's promises to a game.

use hitscope::{
    Blocked, BoxDef, BoxId, CollisionManager, Color, Data, Error, Event, Layers, Phase, PixelRect, Reason, Repeat,
    Value, Vec2,
};

use crate::random::{Dice, scene, stir};

/// A sword that lies in a slime.
pub fn duel<G>(sword: BoxDef) -> (CollisionManager<G>, BoxId, BoxId) {
    let mut manager = CollisionManager::default();
    let enemy = manager.layer("enemy").unwrap();
    let sword = manager.create_box(sword.named("sword").dst(enemy)).unwrap();
    let slime =
        BoxDef::rect(10.0, 10.0).named("slime").at(8.0, 0.0).src(enemy).owner("cave").tag(7).with_data("life", 3);
    let slime = manager.create_box(slime).unwrap();
    (manager, sword, slime)
}

pub fn sword() -> BoxDef {
    BoxDef::rect(10.0, 4.0)
}

#[test]
fn ids_and_events_are_small_and_the_manager_can_be_a_resource() {
    fn resource<T: Clone + Send + Sync + 'static>() {}
    resource::<CollisionManager<std::rc::Rc<u8>>>();
    assert_eq!((size_of::<BoxId>(), size_of::<Event>()), (8, 24));
}

#[test]
fn the_receiver_is_called_and_its_commands_count_from_the_next_tick() {
    let (mut manager, sword, slime) = duel(sword());
    manager.set_on_collide(sword, |_, _, _| panic!("nothing hits the sword")).unwrap();
    let callback = |log: &mut Vec<String>, hit: Event, commands: &mut hitscope::Commands<_>| {
        log.push(commands.manager().name(hit.from()).unwrap().into());
        commands.destroy_box(hit.to());
        commands.set_enabled(hit.to(), false);
    };
    manager.set_on_collide(slime, callback).unwrap();

    let mut log = Vec::new();
    let phases = [(); 3].map(|()| manager.process_collide_with(&mut log).first().map(Event::phase));
    assert_eq!(phases, [Some(Phase::Enter), Some(Phase::Exit), None]);
    assert_eq!(log, ["sword"]);
}

#[test]
fn a_blocked_contact_calls_nobody() {
    let (mut manager, _, slime) = duel(sword().repeat(Repeat::Once));
    manager.set_on_collide(slime, |hits: &mut u32, _, _| *hits += 1).unwrap();
    let mut hits = 0;
    let blocked = [(); 2].map(|()| manager.process_collide_with(&mut hits)[0].blocked());
    assert_eq!((hits, blocked), (1, [None, Some(Blocked::AlreadyHit)]));
}

#[test]
fn a_destroyed_box_is_readable_through_its_exit_and_its_id_is_never_another_s() {
    let (mut manager, _, slime) = duel(sword());
    manager.process_collide();
    manager.destroy_box(slime).unwrap();
    assert_eq!(manager.destroy_box(slime), Err(Error::NoSuchBox(slime)));
    assert_eq!(manager.process_collide()[0].phase(), Phase::Exit);
    let newer = manager.create_box(sword()).unwrap();
    assert_eq!((manager.name(slime), manager.owner(slime), manager.tag(slime)), (Ok("slime"), Ok(Some("cave")), Ok(7)));
    assert_eq!(manager.data(slime).unwrap()["life"], Value::Int(3));

    manager.process_collide();
    let newest = manager.create_box(sword()).unwrap();
    assert!(slime < newer && newer < newest);
    assert_eq!(manager.name(slime), Err(Error::NoSuchBox(slime)));
    assert_eq!(manager.set_position(slime, (1.0, 1.0)), Err(Error::NoSuchBox(slime)));
    assert_eq!(CollisionManager::new().position(newest), Err(Error::NoSuchBox(newest)));
}

#[test]
fn getters_give_what_setters_took() {
    let (mut manager, id, _) = duel::<()>(sword());
    let (src, dst) = (Layers::from_bits(1 << 63), Layers::from_bits(6));
    manager.set_position(id, [3.0, 4.0]).unwrap();
    manager.set_size(id, (5.0, 6.0)).unwrap();
    manager.set_enabled(id, false).unwrap();
    manager.set_src(id, src).and(manager.set_dst(id, dst)).unwrap();
    assert_eq!((manager.position(id), manager.size(id)), (Ok(Vec2::new(3.0, 4.0)), Ok(Vec2::new(5.0, 6.0))));
    assert_eq!((manager.is_enabled(id), manager.src(id), manager.dst(id)), (Ok(false), Ok(src), Ok(dst)));
    assert_eq!(
        manager.def(id),
        Ok(BoxDef::rect(5.0, 6.0).named("sword").at(3.0, 4.0).enabled(false).src(src).dst(dst))
    );
}

#[test]
fn a_refused_call_names_the_value_and_changes_nothing() {
    let (mut manager, id, _) = duel::<()>(sword());
    let before = manager.def(id);
    let refusals = [
        (manager.set_position(id, (f32::NAN, 0.0)), "x is NaN"),
        (manager.teleport(id, (0.0, 4_000_001.0)), "y is 4000001"),
        (manager.set_size(id, (3.0, -1.0)), "height is -1"),
        (manager.set_angle(id, f32::INFINITY), "angle is inf"),
        (manager.set_def(id, sword().at(9.0, 9.0).max_targets(0)), "max_targets is 0"),
        (manager.create_box(BoxDef::circle(-2.0)).map(drop), "radius is -2"),
    ];
    for (refusal, words) in refusals {
        assert!(refusal.unwrap_err().to_string().contains(words), "{words}");
    }
    assert_eq!((manager.def(id), manager.boxes().len()), (before, 2));
}

#[test]
fn there_are_sixty_four_layers() {
    let mut manager = CollisionManager::new();
    let all: Layers = (0..64).map(|n| manager.layer(&n.to_string()).unwrap()).collect();
    assert_eq!((all, manager.layer("5")), (Layers::ALL, Ok(Layers::from_bits(32))));
    assert_eq!(manager.layer("more"), Err(Error::TooManyLayers("more".into())));
}

#[test]
fn wireframes_are_pink_when_enabled_and_grey_when_not() {
    let mut manager = CollisionManager::new();
    let tile = BoxDef::try_from(PixelRect::new(50, 100, 10, 20)).unwrap();
    let ids = [tile.clone(), tile.clone().enabled(false), tile].map(|def| manager.create_box(def).unwrap());
    manager.destroy_box(ids[2]).unwrap();

    let mut lines = Vec::new();
    manager.debug_render(&mut |from: Vec2, to: Vec2, color| lines.push(([from.x, from.y, to.x, to.y], color)));
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[0], ([50.0, 100.0, 60.0, 100.0], Color::rgb(255, 195, 195)));
    assert_eq!(lines[7], ([50.0, 120.0, 50.0, 100.0], Color::rgb(115, 115, 115)));
}

#[test]
fn a_freeze_holds_the_cooldown() {
    let (mut manager, sword, _) = duel(sword().repeat(Repeat::Every(2)));
    assert!(manager.process_collide()[0].is_hit());
    manager.freeze(sword, 2).unwrap();
    let ticks = [(); 4].map(|()| (manager.is_frozen(sword).unwrap(), manager.process_collide()[0].is_hit()));
    assert_eq!(ticks, [(true, false), (true, false), (false, false), (false, true)]);
}

#[test]
fn enabling_re_arms_unless_the_swing_goes_on() {
    let (mut manager, first, _) = duel(sword().attack("slash").repeat(Repeat::Once));
    let second = manager.create_box(manager.def(first).unwrap().enabled(false)).unwrap();
    let mut hits_with = |enabled: [bool; 2]| {
        manager.set_enabled(first, enabled[0]).and(manager.set_enabled(second, enabled[1])).unwrap();
        manager.process_collide().hits().count()
    };
    assert_eq!([[true, false], [false, true], [false, false], [true, true]].map(&mut hits_with), [1, 0, 0, 1]);
}

#[test]
fn a_clone_given_the_same_calls_issues_the_same_ids_and_events() {
    let mut dice = Dice::new(7, 60, true);
    let mut manager = scene(&mut dice, 60);
    let play = |manager: &mut CollisionManager, seed| {
        let mut dice = Dice::new(seed, 60, true);
        [(); 8].map(|()| {
            stir(&mut dice, manager);
            (manager.process_collide(), manager.boxes())
        })
    };
    play(&mut manager, 1);
    let mut snapshot = manager.clone();
    assert_eq!(play(&mut manager, 4), play(&mut snapshot, 4));
}

#[test]
fn a_lasting_contact_hits_again_only_when_re_armed_or_given_another_rule() {
    let (mut manager, sword, slime) = duel(sword().repeat(Repeat::Once));
    let hits = |manager: &mut CollisionManager| {
        [(); 8].map(|()| manager.process_collide().hits().count()).into_iter().sum::<usize>()
    };
    assert_eq!((hits(&mut manager), hits(&mut manager)), (1, 0));
    manager.rearm(sword).unwrap();
    assert!(!manager.explain(sword, slime).unwrap().is_hit(), "the last pass is explained as it was");
    assert_eq!(hits(&mut manager), 1);
    manager.set_def(slime, manager.def(slime).unwrap().target("another")).unwrap();
    assert_eq!(hits(&mut manager), 1);
    manager.set_def(sword, manager.def(sword).unwrap().repeat(Repeat::Every(2))).unwrap();
    assert_eq!(hits(&mut manager), 4);
}

#[test]
fn a_pass_gives_up_on_too_many_contacts_and_the_next_finds_those_that_are_left() {
    let mut manager = CollisionManager::new();
    let layer = manager.layer("body").unwrap();
    let mut create = |x| manager.create_box(BoxDef::rect(4.0, 4.0).at(x, 0.0).src(layer).dst(layer)).unwrap();
    let (pair, heap): (_, Vec<_>) = ([create(100.0), create(101.0)], (0..2240).map(|_| create(0.0)).collect());
    heap.iter().for_each(|&id| manager.set_enabled(id, false).unwrap());
    (0..8).for_each(|_| assert_eq!(manager.process_collide().hits().count(), 2));
    heap.iter().for_each(|&id| manager.set_enabled(id, true).unwrap());
    let phases: Vec<_> = manager.process_collide().iter().map(|event| event.phase()).collect();
    assert!(phases == [Phase::Exit; 2] && heap.contains(&manager.overload().unwrap()));
    assert_eq!(manager.try_process_collide().err(), Some(Error::Overloaded(manager.overload().unwrap())));
    assert!(manager.events().is_empty());
    let why = manager.explain(pair[0], pair[1]).unwrap();
    let crowd = manager.overload().unwrap();
    assert!(!why.is_hit() && matches!(why.reasons(), [Reason::Overloaded { crowd: named, .. }] if *named == crowd));
    assert!(why.to_string().contains("overloaded") && why.to_string().contains(&format!("around {crowd},")), "{why}");
    assert_eq!(manager.contact(pair[0], pair[1]), Ok(None));
    heap.iter().for_each(|&id| manager.destroy_box(id).unwrap());
    let hits: Vec<_> = manager.try_process_collide().unwrap().hits().map(|hit| (hit.from(), hit.phase())).collect();
    assert_eq!((hits, manager.overload()), (pair.map(|id| (id, Phase::Enter)).into(), None));
    assert!(manager.explain(pair[0], pair[1]).unwrap().is_hit());
}

#[test]
fn a_box_is_found_by_name_and_its_data_read_by_kind() {
    let mut manager = CollisionManager::new();
    let def = BoxDef::circle(1.0).named("slime").with_data("life", 3).with_data("kind", "ice");
    let [first, second] = [def.clone(), def].map(|def| manager.create_box(def).unwrap());
    assert_eq!([manager.box_id("slime"), manager.box_id("bat")], [Some(first), None]);
    manager.destroy_box(first).unwrap();
    assert_eq!(manager.box_id("slime"), Some(second));
    let [life, kind] = ["life", "kind"].map(|key| &manager.data(second).unwrap()[key]);
    assert_eq!(
        (life.as_int(), life.as_float(), life.as_bool(), kind.as_text()),
        (Some(3), Some(3.0), None, Some("ice"))
    );
}

#[test]
fn an_id_acts_on_the_box_with_the_equal_id_in_any_manager() {
    let (_, _, slime) = duel::<()>(sword());
    let (other, _, its_slime) = duel::<()>(BoxDef::circle(1.0));
    assert_eq!((slime, other.name(slime)), (its_slime, Ok("slime")));
}

#[test]
fn data_and_tags_that_are_set_reach_hashes_and_recordings_and_rearm_nothing() {
    let (mut manager, blade, slime) = duel::<()>(sword().repeat(Repeat::Once));
    manager.start_recording(10, 1 << 20);
    assert_eq!(manager.process_collide().hits().count(), 1);
    let snapshot = manager.clone();
    let wounded = Data::from([("life".into(), 2.into())]);

    manager.set_data(slime, wounded.clone()).unwrap();
    let with_data = manager.state_hash();
    manager.set_tag(blade, 9).unwrap();
    assert!(snapshot.state_hash() != with_data && with_data != manager.state_hash());
    assert_eq!((manager.data(slime), manager.tag(blade)), (Ok(&wounded), Ok(9)));
    assert_eq!((&snapshot.data(slime).unwrap()["life"], snapshot.tag(blade)), (&Value::Int(3), Ok(0)));

    assert_eq!(manager.process_collide()[0].blocked(), Some(Blocked::AlreadyHit));
    let level = manager.recording().unwrap();
    level.test().unwrap();
    assert_eq!(level.boxes[0].role.script, []);
    assert_eq!(level.boxes[1].role.script, [(hitscope::Tick(1), hitscope::Action::Data(wounded))]);

    manager.destroy_box(slime).unwrap();
    assert_eq!(manager.set_tag(slime, 1), Err(Error::NoSuchBox(slime)));
    assert_eq!(manager.set_data(slime, Data::new()), Err(Error::NoSuchBox(slime)));
}

#[test]
fn a_box_created_by_a_callback_is_as_one_created_after_the_pass() {
    let (mut manager, _, slime) = duel::<Vec<BoxId>>(BoxDef::rect(10.0, 10.0));
    let life = || Data::from([("life".into(), 1.into())]);
    let mut by_hand = manager.clone();
    let split = move |made: &mut Vec<BoxId>, _, commands: &mut hitscope::Commands<_>| {
        assert!(commands.create_box(BoxDef::circle(-1.0)).is_err());
        for tag in 0..3 {
            let id = commands.create_box(BoxDef::circle(1.0)).unwrap();
            assert!(!commands.manager().contains(id));
            commands.set_tag(id, tag);
            commands.set_data(id, life());
            made.push(id);
        }
        commands.destroy_box(made[0]);
    };
    manager.set_on_collide(slime, split).unwrap();

    // Destroying a varying number has the new boxes take used slots, fresh ones, and both.
    for tick in 0..12 {
        let mut made = Vec::new();
        manager.process_collide_with(&mut made);
        by_hand.process_collide_with(&mut Vec::new());
        for (tag, &id) in (0..).zip(&made) {
            let mut def = BoxDef::circle(1.0).tag(tag);
            def.data = life();
            assert_eq!(by_hand.create_box(def), Ok(id));
        }
        by_hand.destroy_box(made[0]).unwrap();
        assert_eq!(manager.state_hash(), by_hand.state_hash());
        for &id in &made[1..][..tick % 3] {
            manager.destroy_box(id).unwrap();
            by_hand.destroy_box(id).unwrap();
        }
    }
}

#[test]
fn owners_stay_apart_while_thousands_of_names_come_and_go() {
    let mut manager = CollisionManager::new();
    let def = BoxDef::rect(8.0, 8.0).src(Layers::ALL).dst(Layers::ALL);
    let [hero, sword, shot] = [(); 3].map(|()| manager.create_box(def.clone().owner("hero")).unwrap());
    for number in 0..2_000 {
        let is_parried = number % 7 == 0;
        manager.set_owner(shot, Some(&if is_parried { "hero".into() } else { format!("turret {number}") })).unwrap();
        let hits = Vec::from_iter(manager.process_collide().hits().map(|hit| (hit.from(), hit.to())));
        assert_eq!(hits, &[(hero, shot), (sword, shot), (shot, hero), (shot, sword)][..if is_parried { 0 } else { 4 }]);
    }
}
