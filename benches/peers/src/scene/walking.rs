//! Walkers of three boxes, which change with each frame of an animation.

use super::{Rect, Scene};

const TICKS_A_FRAME: u32 = 4;
const HURT: u64 = 1;
const PUSH: u64 = 2;

/// For each of a walker's boxes: its masks, the range of its size, and that of its offset when it faces right.
const PARTS: [([u64; 2], Rect, Rect); 3] = [
    ([HURT, 0], [16.0, 30.0, 24.0, 40.0], [-3.0, -2.0, 3.0, 2.0]),
    ([PUSH, PUSH], [12.0, 26.0, 16.0, 32.0], [-1.0, 0.0, 1.0, 3.0]),
    ([0, HURT], [6.0, 6.0, 28.0, 14.0], [10.0, -12.0, 30.0, 8.0]),
];

#[derive(Clone)]
pub(super) struct Walker {
    at: [f32; 2],
    velocity: [f32; 2],
    offsets: [[f32; 2]; 3],
    /// On which tick of each frame's it goes on to the next.
    beat: u32,
}

impl Scene {
    pub(super) fn brawl(&mut self, boxes: usize) {
        for _ in 0..boxes / PARTS.len() {
            let at = self.anywhere();
            for (masks, [width, height, ..], _) in PARTS {
                self.add(at, [width, height], masks);
            }
            let beat = self.random.u32(..TICKS_A_FRAME);
            self.walkers.push(Walker { at, velocity: [1.0, 0.0], offsets: [[0.0; 2]; 3], beat });
        }
    }

    pub(super) fn walk(&mut self) {
        let mut walkers = std::mem::take(&mut self.walkers);
        for (number, walker) in walkers.iter_mut().enumerate() {
            if self.random.u8(..30) == 0 {
                walker.velocity = self.point_in([-2.0, -1.0, 2.0, 1.0]);
            }
            for (at, velocity) in walker.at.iter_mut().zip(&mut walker.velocity) {
                if (0.0..=self.side).contains(&(*at + *velocity)) { *at += *velocity } else { *velocity = -*velocity }
            }
            for (part, (_, sizes, offsets)) in PARTS.into_iter().enumerate() {
                let index = PARTS.len() * number + part;
                if self.tick % TICKS_A_FRAME == walker.beat {
                    let [x, y] = self.point_in(offsets);
                    walker.offsets[part] = [x * walker.velocity[0].signum(), y];
                    self.sizes[index] = self.point_in(sizes);
                    self.resized.push(index);
                }
                self.centres[index] = [0, 1].map(|axis| walker.at[axis] + walker.offsets[part][axis]);
            }
        }
        self.walkers = walkers;
    }
}
