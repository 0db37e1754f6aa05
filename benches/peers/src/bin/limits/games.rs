//! What games do beyond moving plain boxes: rules, actors, walking on tiles, rollback, recording and calls on slices.

use std::hint::black_box;
use std::sync::Arc;

use fastrand::Rng;
use hitscope::{
    Actor, ActorDef, BoxDef, BoxId, Character, CollisionManager, Facing, Layers, Placed, SlideOptions, Vec2,
};
use peers::contender::Hitscope;
use peers::race::{Runner, WARM_UP, median, race, unevenness};
use peers::scene::{Scene, Workload};

use super::{Table, WORKLOADS, microseconds};

const BRAWLER: &str = include_str!("brawler.ron");
const KNIGHT: &str = include_str!("../../../../../levels/characters/knight.ron");
const SIZES: [usize; 3] = [300, 3_000, 30_000];

fn scenes() -> impl Iterator<Item = (String, Scene)> {
    let at_all_sizes = |workload| SIZES.map(|boxes| (format!("{workload:?} of {boxes}"), Scene::new(workload, boxes)));
    Workload::GAMES.into_iter().flat_map(at_all_sizes)
}

pub fn spikes(table: &mut Table) {
    let others = WORKLOADS.map(|workload| (format!("{workload:?} of 10000"), Scene::new(workload, 10_000)));
    for (name, scene) in scenes().chain(others) {
        let mut runner = Runner::new(&scene, Hitscope::new(&scene));
        table.row(
            format!("{name}: the 99th percentile of ticks against their mean"),
            unevenness(|| runner.run(1)),
            2.0,
        );
    }
    resting(table);
}

/// Guards on 100,000 tiles, who walk and rest in turn. Now and then those at rest are put to sleep, which is too rare to
/// show in a percentile.
fn resting(table: &mut Table) {
    let mut manager = CollisionManager::new();
    let solid = add_tiles(&mut manager, 2_000, 46);
    let places: Vec<_> =
        (0..1_000_u16).map(|guard| Vec2::new(30.0 * f32::from(guard), 128.0 * f32::from(guard % 46) - 12.0)).collect();
    let guard = |at: &Vec2| manager.create_box(BoxDef::rect(12.0, 24.0).at(at.x, at.y).dst(solid)).unwrap();
    let guards: Vec<_> = places.iter().map(guard).collect();
    let mut tick = |tick: u16| {
        for (time, (&id, &at)) in (tick..).zip(guards.iter().zip(&places)) {
            manager.set_position(id, at + Vec2::new(f32::from((time % 240).min(120)), 0.0)).unwrap();
        }
        black_box(manager.process_collide());
    };
    let ticks: Vec<_> = (0..4_000).map(|number| microseconds(|| tick(number))).skip(WARM_UP).collect();
    table.note("1,000 guards on 100,000 tiles: µs of the slowest tick", ticks.iter().copied().fold(0.0, f64::max));
    table.note("µs of the median tick", median(ticks));
}

pub fn recording(table: &mut Table) {
    for (name, scene) in scenes() {
        let mut recorded = Hitscope::new(&scene);
        // It is full before the timing starts, so each tick also drops the oldest.
        recorded.manager.start_recording(WARM_UP as u32 - 4, usize::MAX);
        let times = race(&mut [Runner::new(&scene, Hitscope::new(&scene)), Runner::new(&scene, recorded)], |_| ());
        table.row(format!("{name}: recorded against not"), times[1] / times[0], 1.5);
    }
}

pub fn slices(table: &mut Table) {
    for (name, scene) in scenes() {
        let contenders = [Hitscope::new(&scene), Hitscope::new(&scene).with_slices()];
        let times = race(&mut contenders.map(|contender| Runner::new(&scene, contender)), |_| ());
        table.note(format!("{name}: calls on slices against single calls"), times[1] / times[0]);
    }
}

/// Actors that walk about and attack at random.
#[derive(Clone)]
struct Melee {
    manager: CollisionManager,
    fighters: Vec<(Actor, Vec2)>,
    side: f32,
    tick: u32,
}

impl Melee {
    fn new(character: &str, fighters: usize, side: f32) -> Self {
        let character = Arc::new(Character::from_ron(character).unwrap());
        let mut random = Rng::with_seed(fighters as u64);
        let mut manager = CollisionManager::new();
        let spawn = |number| {
            let def =
                ActorDef::named(format!("fighter {number}")).at(random.f32() * side, random.f32() * side).clip("walk");
            let velocity = Vec2::new(0.0, random.f32() - 0.5);
            (Actor::spawn(&mut manager, &character, &def).unwrap(), velocity)
        };
        let fighters = (0..fighters).map(spawn).collect();
        Self { manager, fighters, side, tick: 0 }
    }

    fn restore(&mut self, snapshot: &Self) {
        self.manager.clone_from(&snapshot.manager);
        self.fighters.clone_from(&snapshot.fighters);
        self.tick = snapshot.tick;
    }

    /// Each fighter starts something new every 45 ticks.
    fn tick(&mut self) {
        let Self { manager, fighters, side, tick } = self;
        *tick += 1;
        for (number, (fighter, velocity)) in (0..).zip(fighters) {
            fighter.advance(manager, *velocity).unwrap();
            let time = *tick + 7 * number;
            if time.is_multiple_of(45) {
                let at = fighter.position();
                velocity.y = if (0.0..*side).contains(&at.y) { velocity.y } else { -at.y.signum() * velocity.y.abs() };
                let goes_left = at.x > *side || (at.x > 0.0 && time / 45 % 7 < 3);
                fighter.face(manager, if goes_left { Facing::Left } else { Facing::Right }).unwrap();
                let clip = ["walk", "slash", "walk", "poke", "lunge"][time as usize / 45 % 5];
                fighter.play(manager, if fighter.character().clips.len() > 1 { clip } else { "walk" }).unwrap();
            }
        }
        black_box(manager.process_collide().hits().count());
    }
}

/// Boxes with no owner and no rules, which a game puts where the fighters' are.
struct StandIns {
    manager: CollisionManager,
    /// For each of the fighters' boxes its id, that of its stand-in, and its place if it is in play.
    boxes: Vec<(BoxId, BoxId, Option<Placed>)>,
    /// What the coming tick is to set.
    poses: Vec<(BoxId, Option<Placed>)>,
    positions: Vec<(BoxId, Vec2)>,
}

impl StandIns {
    fn new(melee: &Melee) -> Self {
        let mut manager = CollisionManager::new();
        let stand_in = |id| {
            let BoxDef { shape, src, dst, .. } = melee.manager.def(id).unwrap();
            (id, manager.create_box(BoxDef::new(shape).src(src).dst(dst).enabled(false)).unwrap(), None)
        };
        let boxes = melee.manager.boxes().into_iter().map(stand_in).collect();
        Self { manager, boxes, poses: Vec::new(), positions: Vec::new() }
    }

    /// The game's own work, which is not timed.
    fn follow(&mut self, melee: &Melee) {
        let in_play = melee.fighters.iter().flat_map(|(fighter, _)| {
            (0..fighter.boxes().count()).map(|index| fighter.frame().boxes.iter().any(|item| item.index == index))
        });
        for ((original, id, last), in_play) in self.boxes.iter_mut().zip(in_play) {
            let placed = in_play.then(|| melee.manager.placed(*original).unwrap());
            let form = |placed: &Option<Placed>| placed.clone().map(|placed| (placed.shape, placed.angle));
            if form(&placed) != form(last) {
                self.poses.push((*id, placed.clone()));
            }
            self.positions.extend(placed.as_ref().map(|placed| (*id, placed.at)));
            *last = placed;
        }
    }

    fn tick(&mut self) {
        for (id, placed) in self.poses.drain(..) {
            self.manager.set_enabled(id, placed.is_some()).unwrap();
            if let Some(Placed { shape, angle, .. }) = placed {
                self.manager.set_shape(id, shape).unwrap();
                if self.manager.angle(id) != Ok(angle) {
                    self.manager.set_angle(id, angle).unwrap();
                }
            }
        }
        for (id, at) in self.positions.drain(..) {
            self.manager.set_position(id, at).unwrap();
        }
        black_box(self.manager.process_collide().hits().count());
    }
}

pub fn actors(table: &mut Table) {
    let casts = [("brawlers", BRAWLER, 3), ("knights", KNIGHT, 4)];
    for ((name, character, boxes_each), boxes) in casts.into_iter().flat_map(|cast| SIZES.map(|boxes| (cast, boxes))) {
        let mut melee = Melee::new(character, boxes / boxes_each, (900.0 * boxes as f32).sqrt());
        let mut stand_ins = StandIns::new(&melee);
        let mut round = || {
            let mut times = [0.0; 2];
            for _ in 0..45 {
                times[0] += microseconds(|| melee.tick());
                stand_ins.follow(&melee);
                times[1] += microseconds(|| stand_ins.tick());
            }
            times
        };
        let rounds: Vec<_> = (0..2 + 900_000 / boxes.max(3_000) / 3).map(|_| round()).skip(2).collect();
        let name = format!("{} {name}", boxes / boxes_each);
        table.note(format!("{name}: µs a tick"), median(rounds.iter().map(|times| times[0] / 45.0).collect()));
        let against_plain = median(rounds.iter().map(|times| times[0] / times[1]).collect());
        table.row(format!("{name} against plain boxes in their places"), against_plain, 1.5);
        let spikes = unevenness(|| microseconds(|| melee.tick()));
        table.row(format!("{name}: the 99th percentile of ticks against their mean"), spikes, 2.0);
    }
}

/// Storeys of tiles, with a step here and there and a wall at each end.
fn add_tiles(manager: &mut CollisionManager, columns: u16, storeys: u16) -> Layers {
    let solid = manager.layer("solid").unwrap();
    for storey in 0..storeys {
        for column in 0..columns {
            let height = if column == 0 || column == columns - 1 { 8 } else { 1 + u16::from(column % 11 == 0) };
            for level in 0..height {
                let [x, y] = [f32::from(column), 8.0 * f32::from(storey) - f32::from(level)].map(|tiles| 16.0 * tiles);
                manager.create_box(BoxDef::rect(16.0, 16.0).at(x, y + 8.0).src(solid)).unwrap();
            }
        }
    }
    solid
}

/// 500 bodies that run and jump, and hit each other.
pub fn sliding(table: &mut Table) {
    /// Moves a body, and says whether it stands on a floor.
    type Slide = fn(&mut CollisionManager, BoxId, Vec2, Layers) -> bool;
    let calls: [(_, Slide); 2] = [
        ("move_and_slide", |manager, id, by, solid| {
            manager.move_and_slide(id, by, solid).unwrap().hits.iter().any(|hit| hit.normal.y < -0.7)
        }),
        ("move_and_slide_with", |manager, id, by, solid| {
            manager.move_and_slide_with(id, by, SlideOptions::new(solid)).unwrap().floor.is_some()
        }),
    ];
    for (name, slide) in calls {
        let mut random = Rng::with_seed(1);
        let mut manager = CollisionManager::new();
        let solid = add_tiles(&mut manager, 200, 20);
        let body = manager.layer("body").unwrap();
        let mut bodies = Vec::new();
        for _ in 0..500 {
            let def =
                BoxDef::rect(12.0, 24.0).at(32.0 + 3_000.0 * random.f32(), 128.0 * f32::from(random.u8(..20)) - 40.0);
            bodies.push((manager.create_box(def.src(body).dst(body)).unwrap(), Vec2::ZERO));
        }
        let mut tick = || {
            for (id, velocity) in &mut bodies {
                velocity.y += 0.5;
                if slide(&mut manager, *id, *velocity, solid) {
                    let jumps = random.u8(..20) == 0;
                    *velocity =
                        if jumps { Vec2::new(6.0 * random.f32() - 3.0, -6.0) } else { Vec2::new(velocity.x, 0.0) };
                }
            }
            black_box(manager.process_collide());
        };
        let time = median((0..500).map(|_| microseconds(&mut tick)).collect());
        table.note(format!("500 bodies in {name} on tiles: µs a tick"), time);
        table.row(
            format!("{name}: the 99th percentile of ticks against their mean"),
            unevenness(|| microseconds(&mut tick)),
            2.0,
        );
    }
}

/// Two knights on a stage of tiles. Each frame goes back 8 ticks, and plays them again with a snapshot of each.
pub fn rollback(table: &mut Table) {
    const TICKS: usize = 8;
    let mut melee = Melee::new(KNIGHT, 2, 60.0);
    add_tiles(&mut melee.manager, 60, 2);
    let mut straight = melee.clone();
    let mut snapshots = vec![melee.clone()];
    let mut frame = || {
        melee.restore(&snapshots[snapshots.len().min(2) - 1]);
        snapshots.clear();
        for _ in 0..TICKS {
            snapshots.push(melee.clone());
            melee.tick();
        }
    };
    let mut without_snapshots = || {
        for _ in 0..TICKS {
            straight.tick();
        }
    };
    let rounds: Vec<_> = (0..5_000).map(|_| [microseconds(&mut frame), microseconds(&mut without_snapshots)]).collect();
    table.note("A frame of rollback: µs", median(rounds.iter().map(|times| times[0]).collect()));
    table.note("That against its ticks alone", median(rounds.iter().map(|times| times[0] / times[1]).collect()));
    table.row(
        "Rollback: the 99th percentile of frames against their mean",
        unevenness(|| microseconds(&mut frame)),
        2.0,
    );
}
