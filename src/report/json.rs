//! One JSON object to a line. Keys may be added here, and never removed or renamed.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::name;
use crate::collision::{Axes, Blocked, CollisionManager, Event, Explanation, Reason, Tick};
use crate::lint::Problem;

pub(super) fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub(crate) fn event(out: &mut impl Write, manager: &CollisionManager, tick: Tick, event: Event) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        tick: u32,
        from: &'a str,
        to: &'a str,
        phase: &'a str,
        hit: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        fraction: Option<f32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        blocked: Option<&'a str>,
    }

    let (from, to, blocked) =
        (name(manager, event.from()), name(manager, event.to()), event.blocked().map(Blocked::name));
    let (phase, hit, fraction) = (event.phase().name(), event.is_hit(), event.fraction());
    line(out, &Json { tick: tick.0, from, to, phase, hit, fraction, blocked })
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ReasonJson<'a> {
    Destroyed {
        r#box: &'a str,
    },
    Disabled {
        r#box: &'a str,
    },
    Inactive {
        r#box: &'a str,
    },
    SameOwner,
    Layers {
        reverse: bool,
    },
    Apart {
        gap: f32,
        #[serde(skip_serializing_if = "Option::is_none")]
        overlap: Option<&'a str>,
    },
    Touching {
        gap: f32,
    },
    PassedThrough {
        fraction: f32,
    },
    Outranked {
        by_from: &'a str,
        by_to: &'a str,
    },
    AlreadyHit {
        hit_on: Option<u32>,
    },
    Cooldown {
        hit_on: Option<u32>,
        ticks_left: u32,
    },
    Spent {
        max_targets: u32,
    },
    Overloaded {
        r#box: &'a str,
    },
}

impl<'a> ReasonJson<'a> {
    fn new(manager: &'a CollisionManager, reason: Reason) -> Self {
        let axes = |axes| match axes {
            Axes::XOnly => "x",
            Axes::YOnly => "y",
            Axes::Neither => "neither",
        };
        match reason {
            Reason::Destroyed(id) => Self::Destroyed { r#box: name(manager, id) },
            Reason::Disabled(id) => Self::Disabled { r#box: name(manager, id) },
            Reason::Inactive(id) => Self::Inactive { r#box: name(manager, id) },
            Reason::SameOwner => Self::SameOwner,
            Reason::Layers { reverse } => Self::Layers { reverse },
            Reason::Apart { gap, overlap } => Self::Apart { gap, overlap: overlap.map(axes) },
            Reason::Touching => Self::Touching { gap: 0.0 },
            Reason::PassedThrough { fraction } => Self::PassedThrough { fraction },
            Reason::Outranked { from, to } => {
                Self::Outranked { by_from: name(manager, from), by_to: name(manager, to) }
            }
            Reason::AlreadyHit { tick } => Self::AlreadyHit { hit_on: tick.map(|tick| tick.0) },
            Reason::Cooldown { tick, ticks_left } => Self::Cooldown { hit_on: tick.map(|tick| tick.0), ticks_left },
            Reason::Spent { max_targets } => Self::Spent { max_targets },
            Reason::Overloaded { crowd } => Self::Overloaded { r#box: name(manager, crowd) },
        }
    }
}

pub(crate) fn explanation(out: &mut impl Write, manager: &CollisionManager, why: &Explanation) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        tick: u32,
        from: &'a str,
        to: &'a str,
        hit: bool,
        reasons: Vec<Worded<'a>>,
    }

    #[derive(Serialize)]
    struct Worded<'a> {
        #[serde(flatten)]
        reason: ReasonJson<'a>,
        message: String,
    }

    let worded = |&reason| Worded { reason: ReasonJson::new(manager, reason), message: why.sentence(reason) };
    let (from, to, reasons) =
        (name(manager, why.from()), name(manager, why.to()), why.reasons().iter().map(worded).collect());
    line(out, &Json { tick: why.tick().0, from, to, hit: why.is_hit(), reasons })
}

pub(crate) fn problem(out: &mut impl Write, path: &Path, names: &[&str], problem: &Problem) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        file: &'a str,
        kind: &'a str,
        boxes: Vec<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tick: Option<u32>,
        message: &'a str,
    }

    let boxes = problem.boxes.iter().map(|&index| names[index]).collect();
    let (kind, tick) = (problem.kind.name(), problem.tick.map(|tick| tick.0));
    line(out, &Json { file: &path.to_string_lossy(), kind, boxes, tick, message: &problem.message })
}
