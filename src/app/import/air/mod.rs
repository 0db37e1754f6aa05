//! MUGEN's animation files, as Ikemen GO reads them.

mod parse;

use std::collections::HashMap;

use self::parse::{AirAction, AirElement, actions};
use super::budget::{Budget, ImportResult, refuse};
use super::notes::{ImportNotes, quoted};
use super::roles::BoxRole;
use crate::character::{Character, Clip, End, Frame, FrameBox};
use crate::collision::{Data, Value};
use crate::geometry::{Placed, Shape};

/// `Clsn1` and `Clsn2`.
const ROLES: [BoxRole; 2] = [BoxRole::Attack, BoxRole::Hurt];
const FOR_EVER: i32 = -1;

/// Decodes the file. Only comments can be anything but ASCII, so an unknown encoding is no error.
pub(super) fn text(bytes: &[u8]) -> String {
    super::reader::text(bytes.into()).unwrap_or_else(|_| String::from_utf8_lossy(bytes).replace('\u{FEFF}', ""))
}

pub(super) fn read(text: &str, name: &str, budget: &mut Budget, notes: &mut ImportNotes) -> ImportResult<Character> {
    let actions = actions(text, notes);
    let most = [0, 1].map(|role| {
        actions.iter().flat_map(|action| &action.elements).map(|element| element.boxes[role].len()).max().unwrap_or(0)
    });
    let mut character = Character::new(Vec::new());
    character.name = name.into();
    for (role, most) in ROLES.into_iter().zip(most) {
        for number in 1..=most {
            role.declare(format!("{} {number}", role.word()), Some(role.word()), &mut character);
        }
    }

    let mut firsts = HashMap::new();
    for (index, action) in actions.iter().enumerate() {
        firsts.entry(action.number).or_insert(index);
    }
    for (index, (action, played)) in actions.iter().zip(played(&actions, &firsts)).enumerate() {
        if firsts[&action.number] != index {
            let why = "the first with a number is the one that plays";
            notes.skipped("repeated action", why, action.number.to_string());
            continue;
        }
        let Some(played) = played else {
            let why = "the action that it copies is missing, or the copies go in a circle";
            notes.skipped("action", why, action.number.to_string());
            continue;
        };
        let boxes = |element: &AirElement| 1 + element.boxes[0].len() + element.boxes[1].len();
        budget.spend_on_boxes(played.elements.iter().map(boxes).sum(), "", &Data::new())?;
        let mut clip = played.clip(action.number, most[0], notes);
        clip.note = action.title.clone();
        if clip.frames.is_empty() {
            notes.skipped("action", "it has no frame that lasts a tick", clip.name);
        } else {
            character.clips.push(clip);
        }
    }
    if character.clips.is_empty() {
        return refuse(
            "it has no [Begin Action] with a frame. Choose the character's .air file, and check that it is whole.",
        );
    }
    character.validate().or_else(|error| refuse(format!("{error}. Split it into smaller files.")))?;
    let why = "they are in the .sff file, which is not read, and their offsets and flips go with them. \
               Each frame's data names its sprite";
    notes.skipped("the pictures of character", why, quoted(name));
    Ok(character)
}

/// For each action, the one whose frames it plays: the one that it copies, or if it is empty the next, or else itself.
/// `firsts` has the index of the first action with each number.
fn played<'a>(actions: &'a [AirAction], firsts: &HashMap<i32, usize>) -> Vec<Option<&'a AirAction>> {
    let mut played = vec![None; actions.len()];
    let mut is_visited = vec![false; actions.len()];
    for start in 0..actions.len() {
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !is_visited[index]) {
            is_visited[index] = true;
            chain.push(index);
            let action = &actions[index];
            let following = actions.get(index + 1).filter(|_| action.elements.is_empty());
            match action.copies.or(following.map(|following| following.number)) {
                Some(number) => next = firsts.get(&number).copied(),
                None => played[index] = Some(action),
            }
        }
        // A chain that runs into itself ends on an action that has nothing yet.
        let end = next.and_then(|index| played[index]);
        for index in chain {
            played[index] = end;
        }
    }
    played
}

impl AirAction {
    /// `first_hurt` is the index of the character's first hurt box.
    fn clip(&self, number: i32, first_hurt: usize, notes: &mut ImportNotes) -> Clip {
        let mut clip = Clip::new(number.to_string(), Vec::new());
        for (index, element) in self.elements.iter().enumerate() {
            let place = || format!("element {} of action {number}", index + 1);
            if index == self.loop_start {
                clip.end = End::Loop(clip.frames.len());
            }
            match element.ticks {
                1.. => clip.frames.push(element.frame(first_hurt)),
                FOR_EVER if index + 1 == self.elements.len() => {
                    clip.frames.push(element.frame(first_hurt));
                    clip.end = End::Hold;
                }
                FOR_EVER => notes.skipped("frame", "Ikemen GO passes over a -1 that is not the last", place()),
                _ => notes.skipped("frame", "it lasts no tick", place()),
            }
        }
        if clip.end == End::Loop(clip.frames.len()) {
            clip.end = End::Hold;
        }
        clip
    }
}

impl AirElement {
    fn frame(&self, first_hurt: usize) -> Frame {
        let mut frame = Frame::new(self.ticks.max(1).unsigned_abs());
        let (group, image) = self.sprite;
        frame.data.insert("group".into(), Value::Int(group.into()));
        frame.data.insert("image".into(), Value::Int(image.into()));
        for (first, boxes) in [0, first_hurt].into_iter().zip(&self.boxes) {
            for (index, bounds) in (first..).zip(boxes.iter()) {
                let placed = Placed::new(Shape::Rect(bounds.size().x, bounds.size().y), bounds.center());
                frame.boxes.push(FrameBox::new(index, placed));
            }
        }
        frame
    }
}
