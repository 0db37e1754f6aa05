//! Boxes of 16 pixels that all hit each other, with 900 square pixels for each. Its sums are exact in every language.

use hitscope::{BoxDef, BoxId, CollisionManager, Error};

/// They go there and back in so many ticks.
pub const PERIOD: i32 = 64;

#[derive(Clone)]
pub struct Crowd {
    pub boxes: Vec<BoxId>,
}

impl Crowd {
    pub fn new(manager: &mut CollisionManager, count: usize) -> Result<Self, Error> {
        let body = manager.layer("body")?;
        let boxes = (0..count).map(|_| manager.create_box(BoxDef::rect(16.0, 16.0).src(body).dst(body)));
        Ok(Self { boxes: boxes.collect::<Result<_, _>>()? })
    }

    pub fn positions(&self, tick: i32) -> Vec<[f32; 2]> {
        let side = (900 * self.boxes.len() as i32).isqrt();
        let steps = (tick % PERIOD - PERIOD / 2).abs();
        let mut random = 1;
        let mut coordinate = || {
            random = random * 3001 % 65537;
            (random % side + steps * (random % 5 - 2)) as f32
        };
        self.boxes.iter().map(|_| [coordinate(), coordinate()]).collect()
    }
}
