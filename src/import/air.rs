//! MUGEN's animation files, as Ikemen GO reads them.

use std::collections::HashSet;
use std::iter::Peekable;
use std::rc::Rc;

use super::budget::{Budget, Outcome, refuse};
use super::remarks::{Remarks, quoted};
use super::roles::BoxRole;
use crate::character::{Character, Clip, End, Frame, FrameBox};
use crate::collision::{Data, Value};
use crate::geometry::{Bounds, MAX_COORDINATE, Placed, Shape, Vec2};

/// `Clsn1` and `Clsn2`.
const ROLES: [BoxRole; 2] = [BoxRole::Attack, BoxRole::Hurt];
const FOR_EVER: i32 = -1;

/// The boxes of each role.
type Boxes = [Rc<[Bounds]>; 2];

struct Action {
    number: i32,
    /// The comment above it, which is all the name that it has.
    title: String,
    elements: Vec<Element>,
    loop_start: usize,
}

/// A frame, as the file has it.
struct Element {
    sprite: (i32, i32),
    ticks: i32,
    boxes: Boxes,
}

struct Line<'a> {
    number: usize,
    /// Trimmed, in lower case and without the comment.
    code: String,
    comment: &'a str,
}

/// Only comments can be anything but ASCII, so those in an unknown encoding are let go.
pub(super) fn text(bytes: &[u8]) -> String {
    super::reader::text(bytes.into()).unwrap_or_else(|_| String::from_utf8_lossy(bytes).replace('\u{FEFF}', ""))
}

pub(super) fn read(text: &str, name: &str, budget: &mut Budget, remarks: &mut Remarks) -> Outcome<Character> {
    let actions = actions(text, remarks);
    let most = [0, 1].map(|role| {
        actions.iter().flat_map(|action| &action.elements).map(|element| element.boxes[role].len()).max().unwrap_or(0)
    });
    let mut character = Character::new(Vec::new());
    character.name = name.into();
    for (role, most) in ROLES.into_iter().zip(most) {
        let names = (1..=most).map(|number| format!("{} {number}", role.word()));
        names.for_each(|name| _ = role.declare(name, Some(role.word()), &mut character));
    }

    // An action with no frames plays the next one's.
    let mut played = Vec::new();
    for action in actions.iter().rev() {
        played.push(if action.elements.is_empty() { played.last().copied().unwrap_or(action) } else { action });
    }
    let mut numbers = HashSet::new();
    for (action, played) in actions.iter().zip(played.into_iter().rev()) {
        if !numbers.insert(action.number) {
            remarks.skipped(
                "repeated action",
                "the first with a number is the one that plays",
                action.number.to_string(),
            );
            continue;
        }
        let boxes = |element: &Element| 1 + element.boxes[0].len() + element.boxes[1].len();
        budget.spend_on_boxes(played.elements.iter().map(boxes).sum(), "", &Data::new())?;
        let mut clip = played.clip(action.number, most[0], remarks);
        clip.note = action.title.clone();
        if clip.frames.is_empty() {
            remarks.skipped("action", "it has no frame that lasts a tick", clip.name);
        } else {
            character.clips.push(clip);
        }
    }
    if character.clips.is_empty() {
        return refuse(
            "it has no [Begin Action] with a frame. Choose the character's .air file, and check that it is whole.",
        );
    }
    let why = "they are in the .sff file, which is not read, and their offsets and flips go with them. Each frame's data names its sprite";
    remarks.skipped("the pictures of character", why, quoted(name));
    Ok(character)
}

impl Action {
    /// `first_hurt` is the index of the character's first hurt box.
    fn clip(&self, number: i32, first_hurt: usize, remarks: &mut Remarks) -> Clip {
        let mut clip = Clip::new(number.to_string(), Vec::new());
        for (index, element) in self.elements.iter().enumerate() {
            let place = |index: usize| format!("element {} of action {number}", index + 1);
            if index == self.loop_start {
                clip.end = End::Loop(clip.frames.len());
            }
            if element.ticks > 0 || element.ticks == FOR_EVER {
                clip.frames.push(element.frame(first_hurt));
            } else {
                remarks.skipped("frame", "it lasts no tick", place(index));
            }
            if element.ticks == FOR_EVER {
                let unreached = index + 1..self.elements.len();
                unreached
                    .for_each(|index| remarks.skipped("frame", "it follows one that lasts for ever", place(index)));
                clip.end = End::Hold;
                break;
            }
        }
        if clip.end == End::Loop(clip.frames.len()) {
            clip.end = End::Hold;
        }
        clip
    }
}

impl Element {
    fn frame(&self, first_hurt: usize) -> Frame {
        let mut frame = Frame::new(self.ticks.max(1).unsigned_abs());
        frame.data = [("group", self.sprite.0), ("image", self.sprite.1)]
            .map(|(key, number)| (key.into(), Value::Int(number.into())))
            .into();
        for (first, boxes) in [0, first_hurt].into_iter().zip(&self.boxes) {
            let placed = |bounds: &Bounds| Placed::new(Shape::Rect(bounds.size().x, bounds.size().y), bounds.center());
            frame.boxes.extend((first..).zip(boxes.iter()).map(|(index, bounds)| FrameBox::new(index, placed(bounds))));
        }
        frame
    }
}

fn actions(text: &str, remarks: &mut Remarks) -> Vec<Action> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).map(|(number, line)| {
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        Line { number, code: code.trim().to_ascii_lowercase(), comment }
    });
    let (mut lines, mut actions, mut title) = (lines.peekable(), Vec::new(), "");
    while let Some(line) = lines.next() {
        let Some(number) = line.action_number() else {
            if line.code.contains("begin action") {
                remarks.skipped(
                    "action",
                    "Ikemen GO does not take its header for one",
                    format!("line {}", line.number),
                );
            }
            title = line.title_after(title);
            continue;
        };
        let mut action =
            Action { number, title: line.title().unwrap_or(title).into(), elements: Vec::new(), loop_start: 0 };
        title = action.read(&mut lines, remarks);
        actions.push(action);
    }
    actions
}

impl Action {
    /// Reads up to the next section, and returns the comment that stands above that.
    fn read<'a>(&mut self, lines: &mut Peekable<impl Iterator<Item = Line<'a>>>, remarks: &mut Remarks) -> &'a str {
        let (mut defaults, mut next) = (Boxes::default(), Boxes::default());
        let (mut loop_start, mut title) = (0, "");
        while let Some(line) = lines.next_if(|line| !line.code.starts_with('[')) {
            title = line.title_after(title);
            if let Some((sprite, ticks)) = line.frame() {
                self.elements.push(Element { sprite, ticks, boxes: std::mem::replace(&mut next, defaults.clone()) });
                // So a mark after the last frame counts for nothing.
                self.loop_start = loop_start;
            } else if line.code.starts_with("loopstart") {
                loop_start = self.elements.len();
            } else if let Some((role, is_default, count)) = line.box_header() {
                next[role] = box_list(&line, count, lines, remarks).into();
                if is_default {
                    defaults[role] = next[role].clone();
                }
            } else if line.code.starts_with("interpolate") {
                // It moves the picture, and never the boxes.
            } else if !line.code.is_empty() {
                remarks.skipped("line", "Ikemen GO makes nothing of it either", line.number.to_string());
            }
        }
        title
    }
}

fn box_list<'a>(
    header: &Line,
    count: usize,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    remarks: &mut Remarks,
) -> Vec<Bounds> {
    let mut boxes = Vec::new();
    while boxes.len() < count
        && let Some(corners) = lines.peek().and_then(Line::corners)
    {
        // Half the limit, so that a box's size is within it too.
        let [x1, y1, x2, y2] = corners.map(|value| (value as f32).clamp(-MAX_COORDINATE / 2.0, MAX_COORDINATE / 2.0));
        if let Some(line) = lines.next().filter(|_| [x1, y1, x2, y2] != corners.map(|value| value as f32)) {
            remarks.approximated(
                "box",
                "it is cut off 2,000,000 pixels from the axis",
                format!("line {}", line.number),
            );
        }
        boxes.push(Bounds::between(Vec2::new(x1, y1), Vec2::new(x2, y2)));
    }
    if boxes.len() < count {
        let why = "it has fewer boxes than it announces. Ikemen GO loses all that follow a blank line or a comment, and so they are left out";
        remarks.approximated("box list", why, format!("line {}", header.number));
    }
    boxes
}

impl<'a> Line<'a> {
    fn action_number(&self) -> Option<i32> {
        let section = self.code.strip_prefix('[')?.strip_suffix(']')?;
        section.trim_start().strip_prefix("begin ")?.trim_start().strip_prefix("action ").map(integer)
    }

    fn title(&self) -> Option<&'a str> {
        let title = self.comment.trim_matches(|letter: char| letter.is_whitespace() || ";-=*#".contains(letter));
        (!title.is_empty() && !title.contains(char::REPLACEMENT_CHARACTER)).then_some(title)
    }

    /// The comment that would title an action after this line: the first of those since the last code or gap.
    fn title_after(&self, before: &'a str) -> &'a str {
        match before {
            _ if !self.code.is_empty() || self.comment.is_empty() => "",
            "" => self.title().unwrap_or_default(),
            _ => before,
        }
    }

    fn frame(&self) -> Option<((i32, i32), i32)> {
        let fields: Vec<_> = self.code.split(',').take(5).map(integer).collect();
        let [group, image, _, _, ticks] = fields[..] else { return None };
        self.code.starts_with(|first: char| first == '-' || first.is_ascii_digit()).then_some(((group, image), ticks))
    }

    /// The index of the role, whether the boxes are the default, and their number.
    fn box_header(&self) -> Option<(usize, bool, usize)> {
        let (kind, count) = self.code.strip_prefix("clsn")?.split_once(':')?;
        let role = ['1', '2'].iter().position(|&digit| kind.starts_with(digit))?;
        Some((role, kind[1..].starts_with("default"), integer(count).try_into().ok()?))
    }

    fn corners(&self) -> Option<[i32; 4]> {
        let (_, numbers) = self.code.strip_prefix("clsn")?.split_once('=')?;
        numbers.split(',').take(4).map(integer).collect::<Vec<_>>().try_into().ok()
    }
}

/// The digits that it starts with, or else 0.
fn integer(text: &str) -> i32 {
    let text = text.trim();
    let (sign, rest) = text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest));
    let digits = rest.bytes().take_while(u8::is_ascii_digit);
    digits.fold(0, |number: i32, digit| number.saturating_mul(10).saturating_add(sign * i32::from(digit - b'0')))
}
