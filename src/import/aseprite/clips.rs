//! Makes a character of a sprite's tags, timing and tracks.

use super::sprite::{Sprite, Tag};
use super::tracks::Track;
use crate::character::{Cell, Character, Clip, End, Frame, FrameBox};
use crate::collision::Data;
use crate::fresh_names::FreshNames;
use crate::geometry::Placed;
use crate::import::budget::{Budget, Outcome, refuse};
use crate::import::remarks::{Remarks, quoted};

/// A tag that repeats beyond this many frames just loops.
const LONGEST_REPEAT: usize = 1_000;

pub fn character(
    sprite: &Sprite,
    tracks: &[Track],
    cells: &[Option<Cell>],
    tick_rate: u32,
    budget: &mut Budget,
    remarks: &mut Remarks,
) -> Outcome<Character> {
    let mut character = Character::new(Vec::new());
    (character.name, character.tick_rate) = (sprite.name.clone(), tick_rate);
    (character.cell_size, character.pivot) = (Some(sprite.canvas), sprite.pivot());
    let mut frames: Vec<_> = cells.iter().map(|&cell| Frame { cell, ..Frame::new(1) }).collect();
    let mut names = FreshNames::among([].into_iter());
    for track in tracks {
        place(track, &mut names, &mut character, &mut frames)?;
    }

    let mut names = FreshNames::among([].into_iter());
    for tag in tags(sprite, remarks) {
        let (order, end) = playing_order(&tag, remarks);
        budget.spend_on_boxes(order.iter().map(|&index| 1 + frames[index].boxes.len()).sum(), "", &Data::new())?;
        let ticks = ticks(order.iter().map(|&index| sprite.durations[index]), tick_rate);
        let played = order.iter().zip(ticks).map(|(&index, ticks)| Frame { ticks, ..frames[index].clone() });
        let name = names.like(if tag.name.is_empty() { "clip" } else { &tag.name });
        character.clips.push(Clip { note: tag.note, end, ..Clip::new(name, played.collect()) });
    }
    Ok(character)
}

/// Declares as many boxes as the track ever has at once, and places them.
fn place(track: &Track, names: &mut FreshNames, character: &mut Character, frames: &mut [Frame]) -> Outcome {
    let most = track.frames.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let name = names.like(if track.name.is_empty() { "box" } else { &track.name });
    let first = character.boxes.len();
    for number in 1..=most {
        let own = if number == 1 { name.clone() } else { names.like(&format!("{name}/{number}")) };
        let index = track.role.declare(own, (most > 1).then_some(&name), character);
        character.boxes[index].note = track.note.clone();
    }
    for (number, (frame, rects)) in frames.iter_mut().zip(&track.frames).enumerate() {
        for (index, &rect) in (first..).zip(rects) {
            let too_far = |error| {
                refuse(format!("{}, frame {number}: {error}. Move it, or leave it out (--skip).", quoted(&track.name)))
            };
            let placed = Placed::try_from(rect).or_else(too_far)?;
            frame.boxes.push(FrameBox::new(index, Placed { at: placed.at - character.pivot, ..placed }));
        }
    }
    Ok(())
}

/// Those that have frames, or else one of all frames.
fn tags(sprite: &Sprite, remarks: &mut Remarks) -> Vec<Tag> {
    let (last, mut tags) = (sprite.durations.len() - 1, Vec::new());
    for tag in &sprite.tags {
        if tag.from > tag.to.min(last) {
            remarks.skipped("tag", "the sprite has none of its frames", quoted(&tag.name));
            continue;
        }
        if tag.to > last {
            remarks.approximated("tag", "it runs past the last frame, and ends there", quoted(&tag.name));
        }
        tags.push(Tag { to: tag.to.min(last), ..tag.clone() });
    }
    if tags.is_empty() {
        tags.push(Tag { name: "default".into(), to: last, ..Tag::default() });
    }
    let mut spans: Vec<_> = tags.iter().map(|tag| (tag.from, tag.to + 1)).chain([(last + 1, 0)]).collect();
    spans.sort_unstable();
    spans.into_iter().fold(0, |covered, (from, end)| {
        (covered..from).for_each(|index| remarks.skipped("frame", "no tag plays it", index.to_string()));
        covered.max(end)
    });
    tags
}

fn playing_order(tag: &Tag, remarks: &mut Remarks) -> (Vec<usize>, End) {
    let (round, shown) = (tag.round(), tag.frames_shown());
    if tag.repeat == 0 {
        return (round, End::Loop(0));
    }
    if shown > LONGEST_REPEAT.max(round.len()) {
        remarks.approximated("tag", "it repeats for more than 1,000 frames, so it loops", quoted(&tag.name));
        return (round, End::Loop(0));
    }
    if shown < round.len() {
        remarks.approximated("tag", "a ping-pong of one pass plays its way back too", quoted(&tag.name));
    }
    (round.iter().copied().cycle().take(shown.max(round.len())).collect(), End::Hold)
}

/// Each frame ends on the tick nearest to its true end, so that rounding does not add up. A frame too short for a tick
/// still gets one, which those after it give back as far as rounding down allows.
fn ticks(milliseconds: impl Iterator<Item = u32>, tick_rate: u32) -> impl Iterator<Item = u32> {
    // In thousandths of a tick.
    milliseconds.scan(0_i128, move |owed, duration| {
        let exact = i128::from(duration) * i128::from(tick_rate);
        let ticks = ((*owed + exact + 500) / 1000).max(exact / 1000).clamp(1, u32::MAX.into());
        *owed += exact - ticks * 1000;
        Some(ticks as u32)
    })
}
