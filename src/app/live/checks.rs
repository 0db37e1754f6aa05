//! Whether the numbers that a game has sent are ones that a manager could have had.

use crate::collision::{BoxDef, Error, Layers};
use crate::geometry::{GeometryError, Placed, Shape, Vec2, check_number, check_point};
use crate::live::protocol::{ActorFrame, BoxState, Pass, Serial, Snapshot};
use crate::live::wire::{Point, Wire};

/// The errors are clauses.
type Checked = Result<(), String>;

pub fn snapshot(snapshot: &Snapshot) -> Checked {
    layers(&snapshot.layers)?;
    boxes(snapshot.boxes.iter().map(|(state, _)| state))?;
    for (state, pivot) in &snapshot.boxes {
        point(state.serial, *pivot)?;
    }
    frames(&snapshot.frames)
}

pub fn pass(pass: &Pass) -> Checked {
    layers(pass.layers.as_deref().unwrap_or_default())?;
    boxes(pass.boxes.iter())?;
    for &(serial, [from, to]) in &pass.moves {
        point(serial, from)?;
        point(serial, to)?;
    }
    frames(&pass.frames)
}

fn layers(names: &[String]) -> Checked {
    crate::support::limits::check("layers", names.len(), Layers::MAX_COUNT)
}

fn boxes<'a>(states: impl Iterator<Item = &'a BoxState> + Clone) -> Checked {
    if !states.clone().is_sorted_by(|a, b| a.serial < b.serial) {
        return Err("its boxes are out of order".into());
    }
    for state in states {
        a_box(state).map_err(|error| of_box(state.serial, error))?;
    }
    Ok(())
}

fn a_box(state: &BoxState) -> Result<(), Error> {
    // A tiny scale may leave an actor's polygon flat, which the manager takes.
    match Placed::new(Shape::from_wire(&state.shape), state.offset).angle(state.angle).check() {
        Ok(()) | Err(GeometryError::Flat | GeometryError::NotConvex) => {}
        Err(error) => return Err(error.into()),
    }
    let mut rules = BoxDef::rect(0.0, 0.0);
    for rule in &state.rules {
        rule.set_in(&mut rules);
    }
    rules.check()?;
    if let Some(transform) = state.transform {
        check_transform(transform)?;
    }
    if let Some((shift, degrees)) = state.pose_change {
        // An offset may go from one end of the range to the other, and a turn is the shorter way round.
        check_point(Vec2::from(shift) * 0.5)?;
        if !(-180.0..=180.0).contains(&degrees) {
            return Err(GeometryError::OutOfRange { what: "its turn", value: degrees.into() }.into());
        }
    }
    Ok(())
}

fn frames(frames: &[ActorFrame]) -> Checked {
    for frame in frames {
        check_transform(frame.transform).map_err(|error| of_box(frame.first_box, error))?;
    }
    Ok(())
}

fn check_transform([scale, angle]: [f32; 2]) -> Result<(), GeometryError> {
    check_number("scale", scale).and(check_number("angle", angle))
}

fn point(serial: Serial, at: Point) -> Checked {
    check_point(at.into()).map_err(|error| of_box(serial, error))
}

fn of_box(serial: Serial, error: impl std::fmt::Display) -> String {
    format!("its box #{serial} is not valid: {error}")
}
