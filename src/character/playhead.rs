//! A place in a character's clips, and moving it on at any speed.

use super::{Character, End};
use crate::collision::Error;
use crate::geometry::Vec2;
use crate::support::limits::MAX_CLIP_SPEED;

/// Time that falls short of a frame's end by this share of a step has reached it. A speed such as 0.7 is a little less as an
/// `f32`, and ten steps of it are still to make seven ticks.
const ROUNDING: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Playhead {
    pub clip: usize,
    pub frame: usize,
    /// How many ticks of the frame are over.
    elapsed: f64,
}

/// What a playhead passed in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// Each frame's velocity as authored, times the time spent in it.
    pub travel: Vec2,
    /// For all the frames that it entered, if any.
    pub entry: Option<FrameEntry>,
}

/// What entering a frame does, beyond posing the boxes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameEntry {
    /// A clip begins or loops, so no box swings into its pose.
    pub starts_over: bool,
    pub rearms: bool,
}

impl FrameEntry {
    pub const NEW_CLIP: Self = Self { starts_over: true, rearms: true };
}

pub(crate) fn check_speed(speed: f32) -> Result<(), Error> {
    if (0.0..=MAX_CLIP_SPEED).contains(&speed) { Ok(()) } else { Err(Error::SpeedOutOfRange(speed)) }
}

impl Playhead {
    pub fn at_start_of(clip: usize) -> Self {
        Self { clip, frame: 0, elapsed: 0.0 }
    }

    /// Goes on by `speed` ticks, or to the start of a frame with an attack box that those would skip. Every frame takes a
    /// tick or more, so the limit on speed bounds the loop. `on_entry` is shown the start of each frame that it enters.
    /// Unless it `may_leave` its clip, one that ends in `Play` holds.
    #[inline]
    pub fn advance(
        &mut self,
        character: &Character,
        speed: f32,
        may_leave: bool,
        mut on_entry: impl FnMut(Self),
    ) -> Progress {
        let mut progress = Progress::default();
        let mut time = f64::from(speed);
        let rounding = ROUNDING * time.min(1.0);
        loop {
            let frame = &character.clips[self.clip].frames[self.frame];
            let rest = f64::from(frame.ticks) - self.elapsed;
            let next = if time + rounding >= rest { self.next(character, may_leave) } else { None };
            let Some((next, entry)) = next else {
                self.elapsed += time;
                progress.travel += frame.velocity * time as f32;
                return progress;
            };
            if progress.entry.is_some() && character.has_attack_box(frame) {
                return progress;
            }
            progress.travel += frame.velocity * rest as f32;
            let all = progress.entry.get_or_insert_default();
            all.starts_over |= entry.starts_over;
            all.rearms |= entry.rearms;
            time = (time - rest).max(0.0);
            *self = next;
            on_entry(next);
        }
    }

    /// The nearest place in the `new` character's clip of the same name, if it has one.
    pub fn carried_over(self, old: &Character, new: &Character) -> Option<Self> {
        let clip = new.clip_index(&old.clips[self.clip].name).ok()?;
        let frames = &new.clips[clip].frames;
        let frame = self.frame.min(frames.len() - 1);
        Some(Self { clip, frame, elapsed: self.elapsed.min(frames[frame].ticks.into()) })
    }

    /// How many whole ticks of the clip are over.
    #[cfg(feature = "editor")]
    pub fn tick(self, character: &Character) -> u32 {
        character.clips[self.clip].start_of(self.frame).saturating_add(self.elapsed as u32)
    }

    /// Whether it is past the time of a last frame that holds.
    #[inline]
    pub fn has_ended(self, character: &Character) -> bool {
        let ticks = character.clips[self.clip].frames[self.frame].ticks;
        self.elapsed >= f64::from(ticks) && self.next(character, true).is_none()
    }

    /// The start of the frame that follows. `None` on a last frame that holds.
    fn next(self, character: &Character, may_leave: bool) -> Option<(Self, FrameEntry)> {
        let clip = &character.clips[self.clip];
        let within_clip = |frame: usize| {
            let entry = FrameEntry { starts_over: frame <= self.frame, rearms: clip.frames[frame].rearm };
            Some((Self { frame, elapsed: 0.0, ..self }, entry))
        };
        match &clip.end {
            _ if self.frame + 1 < clip.frames.len() => within_clip(self.frame + 1),
            End::Hold => None,
            End::Play(_) if !may_leave => None,
            &End::Loop(frame) => within_clip(frame),
            End::Play(name) => Some((Self::at_start_of(character.clip_index(name).ok()?), FrameEntry::NEW_CLIP)),
        }
    }
}
