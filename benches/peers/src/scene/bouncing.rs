//! Boxes that keep their course until they bounce.

use super::{Rect, Scene, Workload};

#[derive(Clone)]
pub(super) struct Bouncer {
    velocity: [f32; 2],
    /// Where the centre bounces.
    pen: Rect,
}

impl Scene {
    pub fn add_mover(&mut self, size: [f32; 2], pen: Rect, speed: f32, masks: [u64; 2]) {
        let centre = self.point_in(pen);
        let velocity = self.point_in([-speed, -speed, speed, speed]);
        self.add(centre, size, masks);
        self.bouncers.push(Bouncer { velocity, pen });
    }

    pub(super) fn bounce(&mut self) {
        for (index, Bouncer { velocity, pen }) in (self.fixed..).zip(&mut self.bouncers) {
            for (axis, at) in self.centres[index].iter_mut().enumerate() {
                let next = *at + velocity[axis];
                if (pen[axis]..=pen[axis + 2]).contains(&next) { *at = next } else { velocity[axis] = -velocity[axis] }
            }
        }
        let mut jumping = match self.workload {
            Workload::Churn => self.random.choose_multiple(0..self.boxes(), self.boxes() * 3 / 100),
            Workload::Chaos => (0..self.boxes()).collect(),
            _ => return,
        };
        if self.workload == Workload::Churn {
            self.random.shuffle(&mut jumping);
            self.replaced.extend(jumping.drain(..self.boxes() * 2 / 100));
        }
        self.teleported = jumping;
        for index in [self.replaced.clone(), self.teleported.clone()].concat() {
            self.centres[index] = self.point_in(self.bouncers[index].pen);
        }
    }

    pub(super) fn swarms(&mut self, boxes: usize, swarms: usize) {
        let side = (512.0 * (boxes / swarms) as f32).sqrt();
        for swarm in (0..boxes).map(|index| index % swarms) {
            let (size, x, y) = (
                [self.between(8.0, 24.0), self.between(8.0, 24.0)],
                (swarm % 2) as f32 * 1e6,
                (swarm / 2) as f32 * 1e6,
            );
            self.add_mover(size, [x, y, x + side, y + side], 2.0, [1, 1]);
        }
    }

    pub(super) fn bullets(&mut self, boxes: usize) {
        let scale = (boxes as f32 / 10_000.0).sqrt();
        for index in 0..boxes {
            let (size, speed, masks) =
                if index % 20 == 0 { ([32.0, 48.0], 2.0, [2, 0]) } else { ([4.0, 4.0], 6.0, [1, 2]) };
            self.add_mover(size, [0.0, 0.0, 1920.0 * scale, 1080.0 * scale], speed, masks);
        }
    }

    pub(super) fn level(&mut self, boxes: usize) {
        let (fixed, columns) = (boxes - boxes / 20, (5.0 * (boxes as f32).sqrt()) as u32);
        let (mut column, mut row, mut run) = (0, 3, self.random.u32(4..=20));
        while self.boxes() < fixed - 6 {
            self.add([column as f32 * 16.0 + 8.0, row as f32 * 16.0 + 8.0], [16.0, 16.0], [1, 0]);
            (column, run) = (column + 1, run - 1);
            if run == 0 {
                (column, run) = (column + self.random.u32(2..=12), self.random.u32(4..=20));
            }
            if column >= columns {
                (column, row) = (0, row + 4);
            }
        }
        let (width, height) = (columns as f32 * 16.0, (row + 4) as f32 * 16.0);
        for share in [0.0, 0.5, 1.0] {
            self.add([width / 2.0, share * height - 8.0], [width, 16.0], [1, 0]);
            self.add([share * width - 8.0, height / 2.0], [16.0, height], [1, 0]);
        }
        self.fixed = fixed;
        for _ in fixed..boxes {
            self.add_mover([24.0, 32.0], [0.0, 0.0, width, height], 3.0, [2, 3]);
        }
    }

    pub(super) fn column(&mut self, boxes: usize) {
        for _ in 0..boxes {
            let size = [32.0, self.between(8.0, 24.0)];
            self.add_mover(size, [0.0, 0.0, 0.0, 16.0 * boxes as f32], 2.0, [1, 1]);
        }
    }

    pub(super) fn mixed(&mut self, boxes: usize) {
        let clusters = boxes.div_ceil(500);
        let side = 16_000.0 * (clusters as f32).sqrt();
        let clusters: Vec<_> = (0..clusters).map(|_| self.point_in([0.0, 0.0, side, side])).collect();
        for cluster in clusters.iter().cycle().take(boxes) {
            let width = 2.0 * 1000_f32.powf(self.random.f32());
            let height = (width * self.between(0.5, 1.5)).clamp(2.0, 2000.0);
            let [x, y] = cluster.map(|middle| middle + (0..3).map(|_| self.between(-2000.0, 2000.0)).sum::<f32>());
            let masks = [1 << self.random.u8(..8), self.random.u64(..256) & self.random.u64(..256)];
            self.add_mover([width, height], [x - 200.0, y - 200.0, x + 200.0, y + 200.0], 4.0, masks);
        }
    }
}
