//! The workloads: seeded scenes of upright rectangles.

mod bouncing;
mod jumping;
mod steering;
mod walking;

use fastrand::Rng;

use self::bouncing::Bouncer;
use self::jumping::Jumper;
use self::steering::Steerer;
use self::walking::Walker;

/// Left, top, right and bottom. Edges that touch are a hit.
pub type Rect = [f32; 4];

/// How many square pixels a game scene has for each box.
const AREA: f32 = 900.0;

#[inline]
pub fn overlaps(a: &Rect, b: &Rect) -> bool {
    (a[0] <= b[2]) & (b[0] <= a[2]) & (a[1] <= b[3]) & (b[1] <= a[3])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// Enemies of 16 pixels that hit each other and turn by up to 0.4 radians a tick. A tenth are shots that live 90 ticks.
    Horde,
    /// Curving bullets of 4 pixels that live 90 ticks, against 16 hurt boxes.
    Danmaku,
    /// Walkers of a hurt box, a push box and a fist, which are resized and placed anew on every fourth tick.
    Brawl,
    /// Bodies that run, jump under gravity and land on platforms. They hit those and each other.
    Jumpers,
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
    /// Clusters of boxes of 2 to 2,000 pixels, on random layers.
    Mixed,
    /// Bullets, of which on each tick 2% are destroyed and created, and 1% teleported.
    Churn,
    /// A swarm in which every box is teleported on every tick.
    Chaos,
    /// Nothing, for the caller to add to.
    Empty,
}

impl Workload {
    pub const GAMES: [Self; 4] = [Self::Horde, Self::Danmaku, Self::Brawl, Self::Jumpers];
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
    pub resized: Vec<usize>,
    pub workload: Workload,
    /// What moves the boxes after the fixed ones. A scene has one kind.
    bouncers: Vec<Bouncer>,
    steerers: Vec<Steerer>,
    walkers: Vec<Walker>,
    jumpers: Vec<Jumper>,
    /// The width and height of a game scene.
    side: f32,
    tick: u32,
    random: Rng,
}

impl Scene {
    pub fn new(workload: Workload, boxes: usize) -> Self {
        let mut scene = Self {
            centres: Vec::new(),
            sizes: Vec::new(),
            rects: Vec::new(),
            src: Vec::new(),
            dst: Vec::new(),
            fixed: 0,
            replaced: Vec::new(),
            teleported: Vec::new(),
            resized: Vec::new(),
            workload,
            bouncers: Vec::new(),
            steerers: Vec::new(),
            walkers: Vec::new(),
            jumpers: Vec::new(),
            side: (AREA * boxes as f32).sqrt(),
            tick: 0,
            random: Rng::with_seed(0xC0FFEE ^ boxes as u64),
        };
        match workload {
            Workload::Horde => scene.horde(boxes),
            Workload::Danmaku => scene.danmaku(boxes),
            Workload::Brawl => scene.brawl(boxes),
            Workload::Jumpers => scene.jumpers(boxes),
            Workload::Swarm | Workload::Chaos => scene.swarms(boxes, 1),
            Workload::Islands => scene.swarms(boxes, 4),
            Workload::Bullets | Workload::Churn => scene.bullets(boxes),
            Workload::Level => scene.level(boxes),
            Workload::Column => scene.column(boxes),
            Workload::Mixed => scene.mixed(boxes),
            Workload::Empty => {}
        }
        scene
    }

    pub fn boxes(&self) -> usize {
        self.rects.len()
    }

    /// The game's own work. It is the same for every contender, and is not timed.
    pub fn step(&mut self) {
        self.tick += 1;
        self.replaced.clear();
        self.teleported.clear();
        self.resized.clear();
        self.bounce();
        self.steer();
        self.walk();
        self.jump();
        for index in self.fixed..self.boxes() {
            self.rects[index] = edges(self.centres[index], self.sizes[index]);
        }
    }

    pub fn add(&mut self, centre: [f32; 2], size: [f32; 2], [src, dst]: [u64; 2]) {
        self.centres.push(centre);
        self.sizes.push(size);
        self.rects.push(edges(centre, size));
        self.src.push(src);
        self.dst.push(dst);
    }

    pub fn point_in(&mut self, rect: Rect) -> [f32; 2] {
        [self.between(rect[0], rect[2]), self.between(rect[1], rect[3])]
    }

    fn anywhere(&mut self) -> [f32; 2] {
        self.point_in([0.0, 0.0, self.side, self.side])
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }
}

fn edges([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Rect {
    [x - width * 0.5, y - height * 0.5, x + width * 0.5, y + height * 0.5]
}
