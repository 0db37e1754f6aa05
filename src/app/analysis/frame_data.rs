//! The figures by which fighting games compare attacks.

use crate::character::{Character, Clip};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FrameData {
    /// The ticks before the first with an attack box.
    pub startup: u32,
    /// From there: ticks with an attack box and ticks without one, in turn, ending with the former.
    pub stretches: Vec<u32>,
    /// The ticks after the last with an attack box.
    pub recovery: u32,
    /// How far ahead of where the pivot began an attack box gets, in pixels.
    pub reach: f32,
}

impl FrameData {
    /// `None` for a clip that places no attack box.
    pub fn of(character: &Character, clip: &Clip) -> Option<Self> {
        let mut runs = vec![0_u32];
        let mut reach = f32::NEG_INFINITY;
        let mut end = 0_u32;
        for frame in &clip.frames {
            let start = end;
            end = start.saturating_add(frame.ticks);
            let attacks = frame.boxes.iter().filter(|item| character.boxes[item.index].is_attack());
            let front = attacks.map(|item| item.placed.bounds().max.x).reduce(f32::max);
            if let Some(front) = front {
                reach = reach.max(front + clip.travel(start).x.max(clip.travel(end - 1).x));
            }
            // The runs at even places are those without an attack box.
            if front.is_some() == (runs.len() % 2 == 1) {
                runs.push(0);
            }
            if let Some(ticks) = runs.last_mut() {
                *ticks = ticks.saturating_add(frame.ticks);
            }
        }
        let recovery = if runs.len() % 2 == 1 { runs.pop()? } else { 0 };
        let (&startup, stretches) = runs.split_first()?;
        Some(Self { startup, stretches: stretches.into(), recovery, reach })
    }
}
