//! The manager against a plain double loop, which shares no code with it. `hit_rules` has the model of `blocked`.

use std::collections::{BTreeMap, BTreeSet};

use hitscope::{BoxDef, BoxId, CollisionManager, Phase, Shape, Vec2};

use crate::random::{Call, Dice};

struct Known {
    def: BoxDef,
    /// Where its move began; `None` while it has none.
    start: Option<Vec2>,
}

#[derive(Default)]
struct Oracle {
    boxes: BTreeMap<BoxId, Known>,
    contacts: BTreeSet<(BoxId, BoxId)>,
    touching_hits: bool,
}

impl Oracle {
    fn note(&mut self, id: BoxId, call: Call) {
        let Some(Known { def, start }) = self.boxes.get_mut(&id) else {
            let Call::Create(def) = call else { panic!("{call:?} on an unknown box") };
            self.boxes.insert(id, Known { def, start: None });
            return;
        };
        match call {
            Call::Create(_) => panic!("{id} was issued twice"),
            Call::Destroy(_) => drop(self.boxes.remove(&id)),
            Call::Move(_, by) => def.at += by,
            Call::Teleport(_, at) => (def.at, *start) = (at, start.map(|_| at)),
            Call::Enable(_, enabled) => (def.enabled, *start) = (enabled, start.filter(|_| enabled)),
            Call::Reshape(_, shape, angle) => (def.shape, def.angle) = (shape, angle),
            Call::Relayer(_, src, dst) => (def.src, def.dst) = (src, dst),
            Call::Sweep(_, swept) => def.swept = swept,
        }
    }

    fn tick(&mut self) -> Vec<(BoxId, BoxId, Phase)> {
        let mut now = BTreeSet::new();
        for (&from, a) in &self.boxes {
            for (&to, b) in &self.boxes {
                let allowed = from != to && a.def.enabled && b.def.enabled && a.def.dst.intersects(b.def.src);
                if allowed && (a.def.owner.is_none() || a.def.owner != b.def.owner) && self.finds(a, b, (from, to)) {
                    now.insert((from, to));
                }
            }
        }
        let phase = |pair| match (self.contacts.contains(pair), now.contains(pair)) {
            (false, _) => Phase::Enter,
            (true, true) => Phase::Stay,
            (true, false) => Phase::Exit,
        };
        let events = now.union(&self.contacts).map(|pair| (pair.0, pair.1, phase(pair))).collect();
        self.contacts = now;
        self.boxes.values_mut().for_each(|known| known.start = known.def.enabled.then_some(known.def.at));
        events
    }

    /// Seen from `b`, the centre of `a` goes along a segment, and they meet where that is within a rectangle of both sizes.
    fn finds(&self, a: &Known, b: &Known, pair: (BoxId, BoxId)) -> bool {
        let wide = |v: Vec2| [f64::from(v.x), f64::from(v.y)];
        let half = wide((size(&a.def) + size(&b.def)) * 0.5);
        let within = |value: f64, most: f64| value.abs() < most || (self.touching_hits && value.abs() == most);
        let meet_at = |[x, y]: [f64; 2]| within(x, half[0]) && within(y, half[1]);
        let end = wide(a.def.at - b.def.at);
        let start = wide(a.start.unwrap_or(a.def.at) - b.start.unwrap_or(b.def.at));
        if meet_at(end) || !(a.def.swept || b.def.swept) || start == end {
            return meet_at(end);
        }
        // A segment meets a rectangle unless x, y or its own normal parts them.
        let (way, middle) = ([0, 1].map(|i| end[i] - start[i]), [0, 1].map(|i| end[i].midpoint(start[i])));
        let crosses = (0..2).all(|i| within(middle[i], half[i] + way[i].abs() / 2.0))
            && within(way[0] * middle[1] - way[1] * middle[0], way[0].abs() * half[1] + way[1].abs() * half[0]);
        let has_area = self.touching_hits || (half[0] > 0.0 && half[1] > 0.0);
        crosses && has_area && !(meet_at(start) && self.contacts.contains(&pair))
    }
}

fn size(def: &BoxDef) -> Vec2 {
    let Shape::Rect(width, height) = def.shape else { panic!("the oracle knows only rectangles") };
    if def.angle % 180.0 == 0.0 { Vec2::new(width, height) } else { Vec2::new(height, width) }
}

#[test]
fn every_event_of_random_games_is_the_double_loop_s() {
    let mut events = 0;
    for (seed, boxes) in (0..).zip([3, 10, 10, 40, 40, 40, 90, 90, 90, 250, 250, 250]) {
        let mut dice = Dice::new(seed, boxes, false);
        let (mut manager, mut oracle) = (CollisionManager::new(), Oracle::default());
        for tick in 0..30 {
            if tick % 10 == 0 {
                oracle.touching_hits = dice.rng.bool();
                manager.set_touching_hits(oracle.touching_hits);
            }
            for _ in 0..if tick == 0 { boxes } else { dice.calls_this_tick(boxes) } {
                let ids = if tick == 0 { Vec::new() } else { manager.boxes() };
                let call = dice.call(&ids);
                oracle.note(call.apply(&mut manager), call);
            }
            let found: Vec<_> = manager.process_collide().iter().map(|e| (e.from(), e.to(), e.phase())).collect();
            assert_eq!(found, oracle.tick(), "seed {seed}, tick {tick}");
            events += found.len();
        }
    }
    assert!(events > 5_000, "{events} events prove little");
}

/// Past a few dozen boxes of one kind the broad phase uses a grid, and folds it.
#[test]
fn a_crowd_of_one_kind_gives_the_double_loop_s_events() {
    for seed in 0..3 {
        let mut dice = Dice::new(seed, 500, false);
        let (mut manager, mut oracle) = (CollisionManager::new(), Oracle { touching_hits: true, ..Oracle::default() });
        let all = manager.layer("all").unwrap();
        for _ in 0..500 {
            let (size, at) = (Vec2::new(10.0, 10.0) + dice.offset(5), dice.point());
            let call = Call::Create(BoxDef::rect(size.x, size.y).at(at.x, at.y).src(all).dst(all));
            oracle.note(call.apply(&mut manager), call);
        }
        for movers in [0, 0, 100, 500] {
            for id in manager.boxes().into_iter().take(movers) {
                let call = Call::Move(id, dice.offset(9));
                oracle.note(call.apply(&mut manager), call);
            }
            let found: Vec<_> = manager.process_collide().iter().map(|e| (e.from(), e.to(), e.phase())).collect();
            assert!(found.len() > 100);
            assert_eq!(found, oracle.tick(), "seed {seed}");
        }
    }
}

/// Most boxes keep their course, as in a game, and some fall asleep, wake or go, so that ranks are renumbered.
#[test]
fn boxes_that_fly_stop_and_turn_give_the_double_loop_s_events() {
    for (seed, boxes) in (0..).zip([20, 70, 130, 130]) {
        let mut dice = Dice::new(seed, boxes, false);
        let (mut manager, mut oracle) =
            (CollisionManager::new(), Oracle { touching_hits: seed != 2, ..Oracle::default() });
        manager.set_touching_hits(oracle.touching_hits);
        let mut courses = BTreeMap::new();
        for tick in 0..120 {
            let mut calls: Vec<_> = courses.iter().map(|(&id, &by)| Call::Move(id, by)).collect();
            let (ids, is_calm) = (manager.boxes(), tick / 20 % 3 == 1);
            calls.extend((ids.len()..boxes).map(|_| Call::Create(dice.def())).map(|call| match call {
                Call::Create(def) if seed % 2 == 1 => {
                    Call::Create(BoxDef::new(def.shape).at(def.at.x, def.at.y).src(def.src).dst(def.dst))
                }
                call => call,
            }));
            calls.extend(ids.iter().filter(|_| !is_calm && dice.rng.u8(..40) == 0).map(|&id| Call::Destroy(id)));
            for call in calls {
                oracle.note(call.apply(&mut manager), call);
            }
            let call = dice.call(&manager.boxes());
            if !is_calm && (seed % 2 == 0 || !matches!(call, Call::Create(_) | Call::Sweep(..))) {
                oracle.note(call.apply(&mut manager), call);
            }
            courses.retain(|&id, _| manager.contains(id) && dice.rng.u8(..25) > 0);
            for id in manager.boxes().into_iter().filter(|_| !is_calm) {
                if dice.rng.u8(..25) == 0 {
                    courses.insert(id, dice.offset(2));
                }
            }
            let found: Vec<_> = manager.process_collide().iter().map(|e| (e.from(), e.to(), e.phase())).collect();
            assert_eq!(found, oracle.tick(), "seed {seed}, tick {tick}");
            if tick % 7 == 0 {
                manager = manager.clone();
            }
        }
    }
}
