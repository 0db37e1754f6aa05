//! Copies of templates, and the projectiles of frames.

use std::sync::Arc;

use hitscope::{Actor, ActorDef, Character, CollisionManager, Facing};

use super::{MAGE, Run, assert_refused, parse};

fn turret(turret: &str, shot: &str, more: &str) -> String {
    format!(
        r#"boxes: [
            (name: "turret", at: (100, 0), shape: Circle(20), src: ["hurt"], {turret}),
            (name: "shot", at: (10, 0), shape: Circle(1), dst: ["hurt"], template: true, {shot}),
            {more}
        ]"#
    )
}

#[test]
fn a_copy_starts_from_its_spawner_s_place_and_then_goes_its_own_way() {
    let spawner = r#"script: [(0, Spin(90)), (0, Velocity(0, 100)), (1, Fan("Shot", 2, 90))]"#;
    let mut run = Run::of(&turret(spawner, "lifetime: 4, script: [(0, Velocity(5, 0)), (2, Angle(1))]", ""));
    assert!(run.to(1).is_empty(), "it never hits its spawner");
    assert_eq!([run.pose(1, "shot#1"), run.pose(1, "shot#2")], [(100.0, 110.0, 90.0), (90.0, 100.0, 180.0)]);
    assert_eq!([run.pose(3, "shot#1"), run.pose(4, "shot#2")], [(100.0, 120.0, 91.0), (75.0, 100.0, 181.0)]);
    run.to(5);
    assert!(!run.has("shot#1"));
}

#[test]
fn a_reaction_spawns_from_where_it_died_and_that_copy_does_not_move_at_once() {
    let spark = r#"(name: "spark", at: (0, 1), shape: Circle(1), template: true, script: [(0, Velocity(1, 0))]),
        (name: "post", at: (150, 0), shape: Circle(1), src: ["hurt"]),"#;
    let shot = r#"script: [(0, Velocity(10, 0))], on_hit: [Destroy, Spawn("spark")]"#;
    let mut run = Run::of(&turret(r#"owner: "red", script: [(0, Spawn("shot"))]"#, shot, spark));
    assert_eq!(run.to(4), ["4 shot#1 post"]);
    assert_eq!([run.at(5, "spark#1"), run.at(6, "spark#1")], [(150.0, 1.0).into(), (151.0, 1.0).into()]);
    assert_eq!(run.0.manager().owner(run.0.box_id("spark#1").unwrap()), Ok(Some("red")));
}

#[test]
fn each_copy_has_its_own_attack_which_its_children_share() {
    let more = r#"(name: "tail", at: (-5, 0), shape: Circle(1), dst: ["hurt"], attack: "a", repeat: Once, parent: "shot"),
        (name: "post", at: (150, 0), shape: Rect(40, 2), src: ["hurt"]),"#;
    let shot = r#"attack: "a", repeat: Once, lifetime: 30, script: [(0, Velocity(5, 0))]"#;
    let mut run = Run::of(&turret(r#"owner: "red", script: [(0, Every(3, Spawn("shot")))]"#, shot, more));
    assert_eq!(run.to(9), ["4 shot#1 post", "7 shot#2 post"]);
    run.to(30);
    assert!(!run.has("tail#1") && run.at(31, "tail#2").x == 245.0);
}

#[test]
fn a_parried_shot_hits_its_spawner() {
    let shot = r#"script: [(2, Owner("hero"))]"#;
    assert_eq!(Run::of(&turret(r#"script: [(0, Spawn("shot"))]"#, shot, "")).to(2), ["2 shot#1 turret"]);
}

#[test]
fn a_template_s_name_stands_for_all_its_copies_and_a_number_for_one() {
    let level = |expect: &str| {
        let post = r#"(name: "post", at: (150, 0), shape: Circle(1), src: ["hurt"]), (name: "far", at: (150, 9), shape: Circle(1), src: ["hurt"])"#;
        let boxes =
            turret(r#"script: [(0, Every(10, Spawn("shot")))]"#, "lifetime: 8, script: [(0, Velocity(10, 0))]", post);
        parse(&format!("ticks: 30, {boxes}, {expect}")).unwrap()
    };
    level(
        r#"expect: [(from: "shot", to: "post", hits: At([4, 14, 24])), (from: "shot#2", to: "post", hits: At([14]))]"#,
    )
    .test()
    .unwrap();
    let failure = level(r#"expect: [(from: "shot#3", to: "far", hits: Times(1))], expect_no_others: true"#)
        .test()
        .unwrap_err()
        .to_string();
    assert!(
        failure.contains("7 px short on tick 24") && failure.contains("shot -> post") && failure.contains("3 hits"),
        "{failure}"
    );
}

#[test]
fn a_spawn_past_the_limit_is_not_made_and_is_told() {
    let level =
        parse(&format!("expect_no_others: true, {}", turret(r#"script: [(3, Fan("shot", 2000000, 1))]"#, "", "")))
            .unwrap();
    assert!(
        level
            .test()
            .unwrap_err()
            .to_string()
            .contains("on tick 3, spawning \"shot\" would make more than 2,000,000 boxes")
    );
    let mut run = Run(hitscope::Replay::new(&level).unwrap());
    run.to(2);
    assert_eq!(run.0.fault(), None);
    run.to(4);
    assert!(run.0.fault().is_some() && !run.has("shot#1"));
}

#[test]
fn spawns_that_never_end_or_name_no_template_are_refused() {
    assert_refused(&turret("", r#"script: [(0, Spawn("shot"))]"#, ""), &["box \"shot\"", "tick 0"]);
    let child =
        r#"(name: "tail", at: (0, 0), shape: Circle(1), parent: "shot", script: [(0, Every(5, Fan("shot", 2, 9)))])"#;
    assert_refused(&turret("", "", child), &["tick 0"]);
    assert!(parse(&turret("", r#"script: [(1, Spawn("shot"))]"#, "")).is_ok());
    assert_refused(&turret(r#"on_collide: [Spawn("shop")]"#, "", ""), &["no such template", "\"shot\""]);
    assert_refused(&turret("", r#"script: [(1, Spawn("turret"))]"#, ""), &["template: true"]);
    let endless = MAGE.replace(r#"(ticks: 1, velocity"#, r#"(ticks: 1, spawns: [(clip: "fly")], velocity"#);
    assert!(Character::from_ron(&endless).unwrap_err().to_string().contains("without end"));
}

#[test]
fn a_frame_s_projectile_outlives_its_clip_and_its_sender() {
    let level = |post: f32| {
        format!(
            r#"boxes: [(name: "post", at: ({post}, -10), shape: Rect(30, 2), src: ["hurt"])],
            actors: [(name: "mage", character: "m", at: (0, 0), facing: Left, script: [(2, Play("cast")), (6, Destroy)])],
            expect: [(from: "mage/ball", to: "post", hits: At([12]))]"#
        )
    };
    let mut run = Run::of(&level(-70.0));
    assert_eq!([run.at(3, "mage#1/ball"), run.at(9, "mage#1/ball")], [(-10.0, -10.0).into(), (-40.0, -10.0).into()]);
    assert_eq!(run.to(13), ["12 mage#1/ball post"]);
    assert!(!run.has("mage#1/ball"), "it ends when it has hit");
    parse(&level(-70.0)).unwrap().test().unwrap();

    let mut run = Run::of(&level(900.0));
    assert!(run.to(22).is_empty() && run.has("mage#1/ball"));
    assert!(run.to(23).is_empty() && !run.has("mage#1/ball"));
}

#[test]
fn a_game_takes_each_spawn_once_even_from_a_frame_that_speed_skips() {
    let mage = Arc::new(Character::from_ron(MAGE).unwrap());
    let mut manager = CollisionManager::new();
    let mut def = ActorDef::named("mage").at(100.0, 0.0).facing(Facing::Left).speed(5.0).clip("cast");
    def.scale = 2.0;
    let mut actor = Actor::spawn(&mut manager, &mage, &def).unwrap();
    manager.process_collide();
    actor.advance(&mut manager, (0.0, 0.0)).unwrap();
    assert_eq!(actor.clip().name, "idle");
    let [shot] = &actor.take_spawns(&manager)[..] else { panic!("one projectile is due") };
    assert_eq!((shot.def.at, shot.def.owner.as_deref(), shot.lifetime), ((80.0, -20.0).into(), Some("mage"), 20));
    assert_eq!(Actor::spawn(&mut manager, &mage, &shot.def).unwrap().frame_velocity(), (-10.0, 0.0).into());
    assert!(actor.take_spawns(&manager).is_empty());
}

#[test]
fn a_snapshot_of_the_boss_runs_on_alike() {
    let mut run = Run(hitscope::Replay::new(&hitscope::Level::load("levels/boss.ron").unwrap()).unwrap());
    run.to(100);
    let mut snapshot = Run(run.0.clone());
    let hits = run.to(700);
    assert!(hits.iter().any(|hit| hit.contains("bullet#")));
    assert_eq!(hits, snapshot.to(700));
    assert_eq!(run.0.manager().state_hash(), snapshot.0.manager().state_hash());
}

#[test]
fn an_owner_s_name_stands_for_the_copies_that_it_owns() {
    let gun = |owner: &str, x: u32| {
        format!(
            r#"(name: "{owner} gun", at: ({x}, 0), shape: Circle(1), owner: "{owner}", script: [(0, Spawn("shot"))])"#
        )
    };
    let passes = |expect: &str| {
        let level = parse(&format!(
            r#"ticks: 1, expect: [{expect}], boxes: [{}, {},
                (name: "shot", at: (0, 0), shape: Circle(1), dst: ["hurt"], template: true),
                (name: "post", at: (100, 0), shape: Circle(3), src: ["hurt"])]"#,
            gun("red", 0),
            gun("blue", 100)
        ));
        level.unwrap().test().map_err(|error| error.to_string())
    };
    passes(r#"(from: "blue", to: "post", hits: Times(1)), (from: "red", to: "post", hits: Never)"#).unwrap();
    assert!(passes(r#"(from: "red", to: "post", hits: Times(1))"#).unwrap_err().contains("96 px short"));
}

#[test]
fn a_copy_spares_its_spawner_after_that_has_changed_sides() {
    let mut run = Run::of(
        r#"boxes: [
            (name: "gun", at: (0, 0), shape: Circle(9), src: ["hurt"], owner: "red", script: [(0, Spawn("shot")), (1, Owner("blue"))]),
            (name: "shot", at: (0, 0), shape: Circle(1), dst: ["hurt"], template: true, script: [(2, Owner(None))])]"#,
    );
    assert_eq!(run.to(4), [""; 0]);
}

#[test]
fn a_teleport_only_restarts_the_move_of_a_copy_and_of_its_child() {
    let mut run = Run::of(
        r#"boxes: [
            (name: "gun", at: (0, 0), shape: Circle(1), script: [(0, Spawn("shot"))]),
            (name: "shot", at: (0, 0), shape: Circle(1), dst: ["hurt"], swept: true, template: true, script: [(0, Velocity(50, 0))], on_hit: [Teleport(0, 100)]),
            (name: "tail", at: (0, 20), shape: Circle(1), dst: ["hurt"], swept: true, parent: "shot"),
            (name: "first", at: (50, 0), shape: Circle(1), src: ["hurt"]),
            (name: "between", at: (50, 70), shape: Rect(200, 9), src: ["hurt"]),
            (name: "second", at: (25, 110), shape: Rect(2, 30), src: ["hurt"])]"#,
    );
    assert_eq!(run.to(2), ["1 shot#1 first", "2 shot#1 second", "2 tail#1 second"]);
}

#[test]
fn a_copy_with_long_data_counts_as_many_boxes() {
    let shot = format!(r#"data: {{"text": "{}"}}"#, "x".repeat(400_000));
    let mut run = Run::of(&turret(r#"script: [(0, Fan("shot", 30000, 1))]"#, &shot, ""));
    run.to(0);
    assert!(run.0.fault().is_some_and(|fault| fault.contains("shot")) && !run.has("shot#1"));
}

#[test]
fn a_clip_that_is_replaced_before_its_first_pass_sends_nothing_off() {
    let text = super::MAGE.replacen("(ticks: 1, boxes", r#"(ticks: 1, spawns: [(clip: "fly")], boxes"#, 1);
    let mage = hitscope::Character::from_ron(&text).unwrap().into();
    let mut manager = hitscope::CollisionManager::new();
    let mut actor = hitscope::Actor::spawn(&mut manager, &mage, &hitscope::ActorDef::named("a").clip("cast")).unwrap();
    actor.play(&mut manager, "cast").unwrap();
    assert_eq!(actor.take_spawns(&manager).len(), 1);
}

#[test]
fn a_child_of_a_copy_re_arms_the_attack_that_it_shares_with_the_copy() {
    let golem = Character::from_ron(
        r#"Character(version: 1, layers: ["hurt"], boxes: [(name: "fist", dst: ["hurt"], attack: "slam", repeat: Once)],
            clips: [(name: "rest", frames: [(ticks: 1, boxes: [(name: "fist", at: (0, 0), shape: Circle(4))])])])"#,
    );
    let golem = Arc::new(golem.unwrap());
    let level = hitscope::Level::from_ron_with(
        r#"Level(version: 1, layers: ["hurt"],
            boxes: [
                (name: "altar", at: (0, 0), shape: Circle(1), script: [(0, Spawn("golem"))]),
                (name: "rock", at: (50, 0), shape: Circle(1), dst: ["hurt"], attack: "slam", repeat: Once, parent: "golem", script: [(5, Rearm)]),
                (name: "victim", at: (0, 0), shape: Circle(4), src: ["hurt"]),
            ],
            actors: [(name: "golem", character: "g", at: (0, 0), template: true)])"#,
        |_| Some(golem.clone()),
    );
    let mut run = Run(hitscope::Replay::new(&level.unwrap()).unwrap());
    assert_eq!(run.to(8), ["0 golem#1/fist victim", "5 golem#1/fist victim"]);
}
