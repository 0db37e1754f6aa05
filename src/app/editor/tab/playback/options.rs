//! How the user likes a run to go.

use std::ops::RangeInclusive;

use crate::collision::Tick;

pub const SPEEDS: [f32; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

#[derive(Clone, Debug, PartialEq)]
pub struct PlaybackOptions {
    pub speed: f32,
    pub looping: bool,
    /// The ticks to loop over, if not all.
    pub range: Option<RangeInclusive<Tick>>,
    pub pause_on_hit: bool,
}

impl PlaybackOptions {
    pub const FOR_A_LEVEL: Self = Self { speed: 1.0, looping: false, range: None, pause_on_hit: false };
    pub const FOR_A_CLIP: Self = Self { looping: true, ..Self::FOR_A_LEVEL };

    pub fn speed_up(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    pub fn slow_down(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    /// The range keeps its end if that lies ahead, and else goes on to `last`.
    pub(super) fn loop_from(&mut self, start: Tick, last: Tick) {
        let end = self.range.as_ref().map(|range| *range.end()).filter(|&end| end >= start);
        self.range = Some(start..=end.unwrap_or(last));
        self.looping = true;
    }

    pub(super) fn loop_to(&mut self, end: Tick) {
        let start = self.range.as_ref().map(|range| *range.start()).filter(|&start| start <= end);
        self.range = Some(start.unwrap_or_default()..=end);
        self.looping = true;
    }
}
