//! What a character's tab shows, as a level that tests it.

use super::{DummyKind, Rig};
use crate::character::{ActorDef, Character, Facing};
use crate::collision::BoxDef;
use crate::geometry::{Bounds, Vec2};
use crate::level::{Expectation, Hits, Level, LevelActor, LevelBox};
use crate::replay::{Halt, blessed};

/// It is run while the user waits.
const LONGEST_TRIAL: u32 = 3600;

impl Rig {
    /// The clip played at the dummy and at one a pixel further off, facing either way, expecting what happens now.
    /// `path` is that of the character.
    pub fn trial(&self, path: &str) -> Result<Level, Halt> {
        let mut level = self.level();
        let Ok([subject, dummy]) = <[_; 2]>::try_from(std::mem::take(&mut level.actors)) else { return Ok(level) };
        let (clip, Vec2 { x: distance, y: drop }) = (self.draft.clip(), self.dummy.offset);
        let pitch = (span_of_boxes(&subject.character)
            + span_of_boxes(&dummy.character)
            + drop.abs()
            + clip.travel(clip.ticks()).y.abs())
        .ceil()
            + 16.0;
        let ways = [(Facing::Right, "right", 1.0), (Facing::Left, "left", -1.0)];
        let rows = ways.into_iter().flat_map(|way| [distance, distance + 1.0].map(|distance| (way, distance)));
        for (row, ((facing, side, sign), distance)) in (0_u8..).zip(rows) {
            let (at, name) = (Vec2::new(0.0, pitch * f32::from(row)), |who: &str| format!("{who} {side} {distance}"));
            let attacker = ActorDef { name: name(&subject.def.name), at, facing, ..subject.def.clone() };
            let (name, at) = (name(&dummy.def.name), at + Vec2::new(distance * sign, drop));
            level.expect.push(Expectation::new(&attacker.name, &name, Hits::Never));
            level.actors.push(LevelActor::new(attacker, path, subject.character.clone()));
            if let DummyKind::Post = self.dummy.kind {
                let (body, placed) =
                    (&dummy.character.boxes[0].def, &dummy.character.clips[0].frames[0].boxes[0].placed);
                level.boxes.push(LevelBox::new(BoxDef {
                    name,
                    at: at + placed.at,
                    shape: placed.shape.clone(),
                    ..body.clone()
                }));
            } else {
                let facing = if facing == dummy.def.facing { Facing::Right } else { Facing::Left };
                let path = if dummy.path.is_empty() { path } else { &dummy.path };
                level.actors.push(LevelActor::new(
                    ActorDef { name, at, facing, ..dummy.def.clone() },
                    path,
                    dummy.character.clone(),
                ));
            }
        }
        level.settings.name = format!("{} {}", subject.def.name, clip.name);
        level.settings.note.clear();
        (level.settings.ticks, level.settings.expect_no_others) = (level.settings.ticks.min(LONGEST_TRIAL), true);
        // A miss is told of the whole actor, and a hit of the box that lands it.
        level.expect = blessed(&level, false, &|_| true)?.into_iter().filter(|item| item.hits == Hits::Never).collect();
        level.expect = blessed(&level, true, &|_| true)?;
        Ok(level)
    }
}

/// From the highest box of any frame to the lowest.
fn span_of_boxes(character: &Character) -> f32 {
    let boxes = character.clips.iter().flat_map(|clip| &clip.frames).flat_map(|frame| &frame.boxes);
    boxes.map(|item| item.placed.bounds()).fold(Bounds::between(Vec2::ZERO, Vec2::ZERO), Bounds::union).size().y
}
