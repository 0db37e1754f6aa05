//! The workloads: seeded scenes of upright rectangles that bounce around.

use fastrand::Rng;

/// Left, top, right and bottom. Edges that touch are a hit.
pub type Rect = [f32; 4];

#[inline]
pub fn overlaps(a: &Rect, b: &Rect) -> bool {
    (a[0] <= b[2]) & (b[0] <= a[2]) & (a[1] <= b[3]) & (b[1] <= a[3])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// Boxes of 8 to 24 pixels that all hit each other: two hits a box.
    Swarm,
    /// 95% are small, fast and hit the other 5%.
    Bullets,
    /// Four swarms, a million pixels apart.
    Islands,
    /// 95% are tiles and a few long walls, among which the rest move.
    Level,
    /// A swarm that is one box wide.
    Column,
    /// Bullets, of which on each tick 2% are destroyed and created, and 1% teleported.
    Churn,
    /// Clusters of boxes of 2 to 2,000 pixels, on random layers.
    Mixed,
    /// A swarm in which every box is teleported on every tick.
    Chaos,
    /// Nothing, for the caller to add to.
    Empty,
}

#[derive(Clone)]
struct Motion {
    velocity: [f32; 2],
    /// Where the centre bounces.
    pen: Rect,
}

/// Its lists are by box. A box that is destroyed leaves its place to the one that is created.
#[derive(Clone)]
pub struct Scene {
    /// Hitscope takes centres and sizes, and the peers take edges. The edges are rounded as Hitscope rounds its own.
    pub centres: Vec<[f32; 2]>,
    pub sizes: Vec<[f32; 2]>,
    pub rects: Vec<Rect>,
    pub src: Vec<u64>,
    pub dst: Vec<u64>,
    /// So many boxes, which come first, never move.
    pub fixed: usize,
    /// On the last step.
    pub replaced: Vec<usize>,
    pub teleported: Vec<usize>,
    pub workload: Workload,
    motions: Vec<Motion>,
    random: Rng,
}

impl Scene {
    pub fn new(workload: Workload, boxes: usize) -> Self {
        let (centres, sizes, rects, src, dst, fixed, replaced, teleported, motions) = Default::default();
        let random = Rng::with_seed(0xC0FFEE ^ boxes as u64);
        let mut scene =
            Self { centres, sizes, rects, src, dst, fixed, replaced, teleported, workload, motions, random };
        match workload {
            Workload::Empty => {}
            Workload::Swarm | Workload::Chaos => scene.swarms(boxes, 1),
            Workload::Islands => scene.swarms(boxes, 4),
            Workload::Bullets | Workload::Churn => scene.bullets(boxes),
            Workload::Level => scene.level(boxes),
            Workload::Column => scene.column(boxes),
            Workload::Mixed => scene.mixed(boxes),
        }
        scene
    }

    pub fn boxes(&self) -> usize {
        self.rects.len()
    }

    /// The game's own work. It is the same for every contender, and is not timed.
    pub fn step(&mut self) {
        for (index, Motion { velocity, pen }) in (self.fixed..).zip(&mut self.motions) {
            for (axis, at) in self.centres[index].iter_mut().enumerate() {
                let next = *at + velocity[axis];
                if (pen[axis]..=pen[axis + 2]).contains(&next) { *at = next } else { velocity[axis] = -velocity[axis] }
            }
        }
        if self.workload == Workload::Churn {
            let mut chosen = self.random.choose_multiple(0..self.boxes(), self.boxes() * 3 / 100);
            self.random.shuffle(&mut chosen);
            chosen.iter().for_each(|&index| self.centres[index] = self.point_in(self.motions[index].pen));
            self.teleported = chosen.split_off(self.boxes() * 2 / 100);
            self.replaced = chosen;
        }
        if self.workload == Workload::Chaos {
            self.teleported = (0..self.boxes()).collect();
            (0..self.boxes()).for_each(|index| self.centres[index] = self.point_in(self.motions[index].pen));
        }
        for index in self.fixed..self.boxes() {
            self.rects[index] = edges(self.centres[index], self.sizes[index]);
        }
    }

    fn swarms(&mut self, boxes: usize, swarms: usize) {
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

    fn bullets(&mut self, boxes: usize) {
        let scale = (boxes as f32 / 10_000.0).sqrt();
        for index in 0..boxes {
            let (size, speed, masks) =
                if index % 20 == 0 { ([32.0, 48.0], 2.0, [2, 0]) } else { ([4.0, 4.0], 6.0, [1, 2]) };
            self.add_mover(size, [0.0, 0.0, 1920.0 * scale, 1080.0 * scale], speed, masks);
        }
    }

    fn level(&mut self, boxes: usize) {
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
        (fixed..boxes).for_each(|_| self.add_mover([24.0, 32.0], [0.0, 0.0, width, height], 3.0, [2, 3]));
    }

    fn column(&mut self, boxes: usize) {
        for _ in 0..boxes {
            let size = [32.0, self.between(8.0, 24.0)];
            self.add_mover(size, [0.0, 0.0, 0.0, 16.0 * boxes as f32], 2.0, [1, 1]);
        }
    }

    fn mixed(&mut self, boxes: usize) {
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

    pub fn add(&mut self, centre: [f32; 2], size: [f32; 2], [src, dst]: [u64; 2]) {
        self.centres.push(centre);
        self.sizes.push(size);
        self.rects.push(edges(centre, size));
        self.src.push(src);
        self.dst.push(dst);
    }

    pub fn add_mover(&mut self, size: [f32; 2], pen: Rect, speed: f32, masks: [u64; 2]) {
        let (centre, velocity) = (self.point_in(pen), self.point_in([-speed, -speed, speed, speed]));
        self.add(centre, size, masks);
        self.motions.push(Motion { velocity, pen });
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    pub fn point_in(&mut self, rect: Rect) -> [f32; 2] {
        [self.between(rect[0], rect[2]), self.between(rect[1], rect[3])]
    }
}

fn edges([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Rect {
    [x - width * 0.5, y - height * 0.5, x + width * 0.5, y + height * 0.5]
}
