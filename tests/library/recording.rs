//! Recordings and rollback, under random calls of the whole API.

use std::collections::HashMap;
use std::sync::Arc;

use hitscope::{
    Actor, ActorDef, Blocked, BoxDef, BoxId, Character, CollisionManager, Events, Facing, Layers, Level, Phase, Repeat,
    Replay, Tick, Vec2,
};

use crate::random::{Dice, scene, stir};

const UNBOUNDED: usize = usize::MAX;

#[derive(Clone)]
pub struct Game {
    pub manager: CollisionManager,
    actors: Vec<Actor>,
    has_every_rule: bool,
}

impl Game {
    pub fn new(dice: &mut Dice) -> Self {
        let mut manager = scene(dice, 12);
        manager.layer("hurt").unwrap();
        Self { manager, actors: Vec::new(), has_every_rule: false }
    }

    pub fn with_every_rule(mut self) -> Self {
        self.manager.set_filter(|(), contact, manager| {
            let lane = |id| manager.position(id).map(|at| at.y as i32 / 3 % 4);
            lane(contact.from()) != lane(contact.to())
        });
        Self { has_every_rule: true, ..self }
    }

    pub fn tick(&mut self, dice: &mut Dice, knight: &Arc<Character>) -> Events {
        let Self { manager, actors, has_every_rule } = self;
        stir(dice, manager);
        if *has_every_rule {
            let at = dice.point();
            let born = dice.def().at(at.x, at.y);
            if dice.rng.u8(..6) == 0 {
                manager.create_box(dice.with_attack_rules(born, [Layers::ALL; 2])).unwrap();
            }
            for id in manager.boxes() {
                let def = manager.def(id).unwrap();
                match dice.rng.u8(..12) {
                    0 => manager.set_def(id, dice.with_attack_rules(def, [Layers::ALL; 2]).swing(dice.rng.bool())),
                    1 | 2 => manager.set_angle(id, dice.angle()),
                    _ => Ok(()),
                }
                .unwrap();
            }
        }
        for _ in 0..dice.rng.usize(..5) {
            let Some(id) = dice.rng.choice(manager.boxes()) else { break };
            let (at, name) =
                (manager.position(id).unwrap(), ["", "twin", "twin 2", "hero", "hero/blade"][dice.rng.usize(..5)]);
            match dice.rng.u8(..9) {
                0 => manager.rearm(id),
                1 | 2 => manager.freeze(id, dice.rng.u32(..4)),
                3 => manager.set_owner(id, Some(name).filter(|name| !name.is_empty())),
                4 | 5 => manager.set_def(id, dice.def().at(at.x, at.y).named(name).with_data("n", f64::NAN)),
                6 => manager.set_enabled(id, false).and(manager.set_enabled(id, true)),
                _ => manager.set_position(id, at + Vec2::new(dice.rng.f32(), 0.1)),
            }
            .unwrap();
        }
        if dice.rng.u8(..16) == 0 {
            manager.set_touching_hits(!manager.touching_hits());
        }
        if actors.len() < 3 {
            let at = dice.offset(20);
            let mut def = ActorDef::named(["hero", "rival", "a"][dice.rng.usize(..3)]);
            (def.at, def.clip) = (at, Some("combo".into()));
            actors.push(Actor::spawn(manager, knight, &def).unwrap());
        }
        // An actor refuses every call once `stir` has destroyed one of its boxes.
        let mut act = |actor: &mut Actor| {
            match dice.rng.u8(..40) {
                0 => actor.play(manager, "slash")?,
                1 => actor.face(manager, [Facing::Left, Facing::Right][dice.rng.usize(..2)])?,
                2 => actor.freeze(3),
                3..6 => actor.set_box_enabled(manager, "blade", dice.rng.u8(..3) > 0)?,
                6 => actor.set_scale(manager, 0.7 + dice.rng.f32())?,
                _ => {}
            }
            actor.advance(manager, dice.offset(2) * 0.3)
        };
        let broken: Vec<_> = actors.extract_if(.., |actor| act(actor).is_err()).collect();
        broken.into_iter().for_each(|actor| actor.destroy(manager));
        manager.process_collide()
    }
}

fn knight() -> Arc<Character> {
    Character::load("levels/characters/knight.ron").unwrap().into()
}

type Seen = (usize, usize, Phase, Option<Blocked>, Option<f32>);

fn seen(events: &Events, place: impl Fn(BoxId) -> usize) -> Vec<Seen> {
    events
        .iter()
        .map(|event| (place(event.from()), place(event.to()), event.phase(), event.blocked(), event.fraction()))
        .collect()
}

/// Numbers the boxes of a run's events in creation order, which is all that two managers' ids have in common.
fn numbered(run: &[Events]) -> Vec<Vec<Seen>> {
    let mut ids: Vec<_> = run.iter().flatten().flat_map(|event| [event.from(), event.to()]).collect();
    ids.sort_unstable();
    ids.dedup();
    run.iter().map(|events| seen(events, |id| ids.binary_search(&id).unwrap())).collect()
}

fn replayed(level: &Level) -> Vec<Events> {
    let mut replay = Replay::new(level).unwrap();
    (0..level.settings.ticks).map(|_| replay.step()).collect()
}

/// Gives how often each outcome came on the first tick of a recording.
fn replay_recordings(seeds: u64, new_game: fn(&mut Dice) -> Game) -> HashMap<Option<Blocked>, u32> {
    let (knight, mut blocked_at_the_start) = (knight(), HashMap::new());
    for seed in 0..seeds {
        let mut dice = Dice::new(3 * seed, 12, seed % 2 == 0);
        let (mut game, begins, kept) = (new_game(&mut dice), dice.rng.usize(..30), dice.rng.usize(1..40));
        let mut run = Vec::new();
        for tick in 0..50 {
            if tick == begins {
                stir(&mut dice, &mut game.manager);
                game.manager.start_recording(kept as u32, UNBOUNDED);
            }
            run.push(game.tick(&mut dice, &knight));
        }
        let run = &run[begins.max(50 - kept)..];
        let level = Level::from_ron(&game.manager.recording().unwrap().to_ron().unwrap()).unwrap();
        for (tick, (game, replay)) in numbered(run).iter().zip(numbered(&replayed(&level))).enumerate() {
            assert_eq!(*game, replay, "seed {seed}, tick {tick}");
        }
        assert_eq!(level.settings.ticks as usize, run.len());
        level.test().unwrap();
        run[0].iter().for_each(|event| *blocked_at_the_start.entry(event.blocked()).or_default() += 1);
    }
    blocked_at_the_start
}

#[test]
fn a_recording_replays_to_the_events_that_the_game_saw() {
    let blocked_at_the_start = replay_recordings(300, Game::new);
    for blocked in [Blocked::AlreadyHit, Blocked::Cooldown, Blocked::Spent] {
        assert!(blocked_at_the_start[&Some(blocked)] > 20, "too few recordings began in mid-swing");
    }
}

#[test]
fn a_recording_keeps_swings_refusals_walls_clashes_and_invulnerability() {
    let blocked_at_the_start = replay_recordings(80, |dice| Game::new(dice).with_every_rule());
    for blocked in [Blocked::Filtered, Blocked::Obstructed, Blocked::Clashed, Blocked::Invulnerable] {
        assert!(blocked_at_the_start[&Some(blocked)] > 10, "too few recordings began with {blocked:?}");
    }
}

#[test]
fn a_restored_snapshot_repeats_ids_events_hashes_and_the_recording() {
    let knight = knight();
    for seed in 0..60 {
        let mut dice = Dice::new(3 * seed, 12, true);
        let mut game = if seed < 40 { Game::new(&mut dice) } else { Game::new(&mut dice).with_every_rule() };
        game.manager.start_recording(15, UNBOUNDED);
        (0..20).for_each(|_| drop(game.tick(&mut dice, &knight)));
        let snapshot = game.clone();
        let play = |game: &mut Game, seed| {
            let mut dice = Dice::new(seed, 12, true);
            let tick = |_| (game.tick(&mut dice, &knight), game.manager.boxes(), game.manager.state_hash());
            ((0..10).map(tick).collect::<Vec<_>>(), game.manager.recording().unwrap())
        };
        let first = play(&mut game, 999);
        game = snapshot.clone();
        assert_ne!(play(&mut game, 1002).0[9].2, first.0[9].2, "seed {seed}");
        game = snapshot;
        assert!(play(&mut game, 999) == first, "seed {seed}");
    }
}

/// A sword that has just hit a slime.
fn mid_swing() -> (CollisionManager, BoxId, BoxId) {
    let mut manager = CollisionManager::new();
    let enemy = manager.layer("enemy").unwrap();
    let sword = manager.create_box(BoxDef::rect(9.0, 9.0).named("sword").dst(enemy).repeat(Repeat::Once)).unwrap();
    let slime = manager.create_box(BoxDef::circle(4.0).named("slime").src(enemy)).unwrap();
    manager.process_collide();
    (manager, sword, slime)
}

#[test]
fn the_hash_tells_every_difference_that_matters_and_no_other() {
    let (manager, sword, slime) = mid_swing();
    let after = |change: &dyn Fn(&mut CollisionManager) -> Result<(), hitscope::Error>| {
        let mut changed = manager.clone();
        change(&mut changed).unwrap();
        changed.state_hash()
    };
    let mut hashes = vec![
        manager.state_hash(),
        after(&|manager| manager.rearm(sword)),
        after(&|manager| manager.freeze(sword, 1)),
        after(&|manager| manager.set_position(slime, (1e-6, 0.0))),
        after(&|manager| manager.teleport(slime, (1e-6, 0.0))),
        after(&|manager| manager.set_angle(slime, 1.0)),
        after(&|manager| manager.set_owner(slime, Some(""))),
        after(&|manager| manager.destroy_box(slime)),
        after(&|manager| manager.create_box(BoxDef::circle(1.0)).and_then(|id| manager.destroy_box(id))),
    ];
    hashes.sort_unstable();
    assert!(hashes.windows(2).all(|two| two[0] != two[1]));
    let mut recorded = manager.clone();
    recorded.start_recording(9, UNBOUNDED);
    recorded.set_position(slime, (-0.0, 0.0)).unwrap();
    assert_eq!(recorded.state_hash(), manager.state_hash());
}

#[test]
fn a_recording_has_the_games_names_and_says_where_a_replay_differs() {
    let (mut manager, sword, slime) = mid_swing();
    assert_eq!(manager.recording(), None);
    manager.start_recording(9, UNBOUNDED);
    manager.create_box(manager.def(slime).unwrap().at(40.0, 0.0)).unwrap();
    manager.process_collide();
    manager.rearm(sword).unwrap();
    manager.process_collide();

    let mut level = manager.recording().unwrap();
    assert_eq!(level.boxes.iter().map(|item| &item.def.name).collect::<Vec<_>>(), ["sword", "slime", "slime 2"]);
    let mut replay = Replay::new(&level).unwrap();
    replay.step();
    let [from, to] = ["sword", "slime"].map(|name| replay.box_id(name).unwrap());
    assert!(
        replay.manager().explain(from, to).unwrap().to_string().contains("already hit slime before the level began")
    );

    level.boxes[1].def.at.x = 9.5;
    level.boxes[2].def.at.x = 1.0;
    let report = level.test().unwrap_err().to_string();
    assert!(report.contains("1 px short on tick 1") && report.contains("sword -> slime 2"), "{report}");
    manager.stop_recording();
    assert_eq!(manager.recording(), None);
}

#[test]
fn the_memory_bound_shortens_a_recording_and_leaves_it_exact() {
    let (mut manager, sword, _) = mid_swing();
    manager.start_recording(1000, 10_000);
    let mut tick =
        |tick| manager.set_position(sword, (tick as f32 % 7.0 * 3.0, 0.0)).map(|()| manager.process_collide()).unwrap();
    let run: Vec<_> = (0..500).map(&mut tick).collect();
    let level = manager.recording().unwrap();
    let kept = level.settings.ticks as usize;
    assert!((10..100).contains(&kept), "{kept}");
    assert_eq!(numbered(&replayed(&level)), numbered(&run[500 - kept..]));
    assert!(level.settings.note.contains(&format!("tick {}", Tick(501 - kept as u32))));
}

#[test]
fn boxes_that_move_among_still_ones_take_hardly_more_room_than_boxes_that_move_together() {
    let [together, apart] = [1, 8].map(|step| {
        let mut manager = CollisionManager::new();
        let ids: Vec<_> = (0..128 * step).map(|_| manager.create_box(BoxDef::rect(1.0, 1.0)).unwrap()).collect();
        manager.process_collide();
        manager.start_recording(600, 200_000);
        for tick in 1..=100_u8 {
            for &id in ids.iter().step_by(step) {
                manager.set_position(id, (f32::from(tick), 0.0)).unwrap();
            }
            manager.process_collide();
        }
        manager.recording().unwrap().settings.ticks
    });
    assert!(together < 100 && 5 * apart > 4 * together, "{together} and {apart} ticks");
}
