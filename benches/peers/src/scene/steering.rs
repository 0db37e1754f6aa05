//! Boxes that turn as they go, and shots that are replaced when their time is up.

use std::f32::consts::{PI, TAU};

use super::Scene;

const LIFETIME: u32 = 90;
const BODY: u64 = 1;
const SHOT: u64 = 2;

#[derive(Clone)]
pub(super) struct Steerer {
    /// In radians.
    heading: f32,
    speed: f32,
    /// The least and the most that it turns on a tick.
    turn: [f32; 2],
    /// For a shot, on which tick of each `LIFETIME` it is replaced.
    birthday: Option<u32>,
}

impl Scene {
    pub(super) fn horde(&mut self, boxes: usize) {
        for index in 0..boxes {
            if index % 10 == 0 { self.add_shot(6.0, 0.0) } else { self.add_wanderer([16.0, 16.0], [BODY, BODY]) }
        }
    }

    pub(super) fn danmaku(&mut self, boxes: usize) {
        for _ in 0..16 {
            self.add_wanderer([24.0, 32.0], [BODY, 0]);
        }
        for _ in 16..boxes {
            let speed = self.between(2.0, 5.0);
            let turn = self.between(-0.06, 0.06);
            self.add_shot(speed, turn);
        }
    }

    pub(super) fn steer(&mut self) {
        let mut steerers = std::mem::take(&mut self.steerers);
        for (index, steerer) in steerers.iter_mut().enumerate() {
            steerer.heading += self.between(steerer.turn[0], steerer.turn[1]);
            let [x, y] = self.centres[index];
            let next = [x + steerer.speed * steerer.heading.cos(), y + steerer.speed * steerer.heading.sin()];
            if steerer.birthday == Some(self.tick % LIFETIME) {
                steerer.heading = self.between(0.0, TAU);
                self.centres[index] = self.anywhere();
                self.replaced.push(index);
            } else if next.iter().all(|at| (0.0..=self.side).contains(at)) {
                self.centres[index] = next;
            } else {
                steerer.heading += PI;
            }
        }
        self.steerers = steerers;
    }

    fn add_wanderer(&mut self, size: [f32; 2], masks: [u64; 2]) {
        let speed = self.between(1.0, 2.5);
        self.add_steerer(size, masks, Steerer { heading: 0.0, speed, turn: [-0.4, 0.4], birthday: None });
    }

    fn add_shot(&mut self, speed: f32, turn: f32) {
        let birthday = Some(self.random.u32(..LIFETIME));
        self.add_steerer([4.0, 4.0], [SHOT, BODY], Steerer { heading: 0.0, speed, turn: [turn, turn], birthday });
    }

    fn add_steerer(&mut self, size: [f32; 2], masks: [u64; 2], steerer: Steerer) {
        let centre = self.anywhere();
        let heading = self.between(0.0, TAU);
        self.add(centre, size, masks);
        self.steerers.push(Steerer { heading, ..steerer });
    }
}
