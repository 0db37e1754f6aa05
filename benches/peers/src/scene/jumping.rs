//! Bodies that run along storeys of platforms, jump and land.

use super::Scene;

const GROUND: u64 = 1;
const BODY: u64 = 2;
const PLATFORM: [f32; 2] = [128.0, 16.0];
const SIZE: [f32; 2] = [12.0, 24.0];
const STOREY: f32 = 96.0;
const GRAVITY: f32 = 0.5;

#[derive(Clone)]
pub(super) struct Jumper {
    velocity: [f32; 2],
    /// The height of its centre when it stands.
    rest: f32,
}

impl Scene {
    pub(super) fn jumpers(&mut self, boxes: usize) {
        let storeys = (self.side / STOREY).ceil() as usize;
        for storey in 0..storeys {
            for column in 0..(self.side / PLATFORM[0]).ceil() as usize {
                let centre = [(column as f32 + 0.5) * PLATFORM[0], storey as f32 * STOREY + PLATFORM[1] / 2.0];
                self.add(centre, PLATFORM, [GROUND, 0]);
            }
        }
        self.fixed = self.boxes();
        for _ in self.fixed..boxes {
            let rest = self.random.usize(..storeys) as f32 * STOREY - SIZE[1] / 2.0;
            let x = self.between(0.0, self.side);
            let velocity = [self.between(-3.0, 3.0), 0.0];
            self.add([x, rest], SIZE, [BODY, GROUND | BODY]);
            self.jumpers.push(Jumper { velocity, rest });
        }
    }

    pub(super) fn jump(&mut self) {
        let mut jumpers = std::mem::take(&mut self.jumpers);
        for (index, Jumper { velocity, rest }) in (self.fixed..).zip(&mut jumpers) {
            let [x, y] = self.centres[index];
            if y == *rest && self.random.u8(..20) == 0 {
                *velocity = self.point_in([-3.0, -8.0, 3.0, -4.0]);
            }
            if !(0.0..=self.side).contains(&(x + velocity[0])) {
                velocity[0] = -velocity[0];
            }
            velocity[1] = if y == *rest { velocity[1].min(0.0) } else { velocity[1] + GRAVITY };
            self.centres[index] = [x + velocity[0], rest.min(y + velocity[1])];
        }
        self.jumpers = jumpers;
    }
}
