//! Keeping expectations and the starting state in step with the boxes that they name.

use std::collections::HashMap;

use super::Change;
use super::change::Delta;
use crate::geometry::check_point;
use crate::level::{Expectation, Level, Start};

/// What must follow a change that has just been made to the level. What names a deleted box goes with it.
pub fn following(change: &Change, level: &Level) -> Change {
    if level.expect.is_empty() && level.start == Start::default() {
        return Change::default();
    }
    let (mut start, mut heirs, mut loses_a_name) = (level.start.clone(), HashMap::new(), false);
    let mut follow = |before: Option<String>, after: Option<String>| {
        if let Some(before) = before.filter(|before| Some(before) != after.as_ref()) {
            loses_a_name = true;
            heirs.extend(after.map(|after| (before, after)));
        }
    };
    for (before, after) in change.boxes.0.values().filter_map(|delta| Some((&delta.before.as_ref()?.def, &delta.after)))
    {
        let after = after.as_ref().map(|item| &item.def);
        follow(before.owner.clone(), after.and_then(|def| def.owner.clone()));
        follow(Some(before.name.clone()), after.map(|def| def.name.clone()));
        if let Some((from, after)) = start.moves.get_mut(&before.name).zip(after) {
            *from = Some(*from + (after.at - before.at)).filter(|&at| check_point(at).is_ok()).unwrap_or(after.at);
        }
    }
    for (before, after) in change.actors.0.values().filter_map(|delta| Some((delta.before.as_ref()?, &delta.after))) {
        let after = after.as_ref().map(|item| &item.def);
        follow(before.def.owner.clone(), after.and_then(|def| def.owner.clone()));
        follow(Some(before.def.name.clone()), after.map(|def| def.name.clone()));
        for part in before.character.box_names() {
            follow(Some(before.def.name_of(part)), after.map(|def| def.name_of(part)));
        }
    }
    let mut expect = None;
    if loses_a_name {
        let names = level.names();
        // An owner lives on while it has any box.
        let heir = |name: &str| if names.has(name) { Some(name.to_owned()) } else { heirs.get(name).cloned() };
        let renamed =
            |item: &Expectation| Some(Expectation { from: heir(&item.from)?, to: heir(&item.to)?, ..item.clone() });
        expect = Delta::following(None, level.expect.clone(), level.expect.iter().filter_map(renamed).collect());
        start = start.renamed(|name| names.box_index(name).map(|_| name.into()).or_else(|| heirs.get(name).cloned()));
    }
    Change { expect, start: Delta::following(None, level.start.clone(), start), ..Change::default() }
}
