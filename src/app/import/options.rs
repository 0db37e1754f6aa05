//! The user's choices.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::budget::{ImportResult, refuse};
use super::notes::quoted;
use super::roles::BoxRole;
use crate::support::text::{find_name, suggestion};

/// What to take from a source, and how. Each kind of source heeds only its own part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub map: MapOptions,
    pub sprite: SpriteOptions,
    /// A sprite's character is made anew, whatever was tuned in the one that it replaces.
    pub fresh: bool,
}

/// The lists name layers, or groups of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapOptions {
    /// The layers to take, or `None` for all.
    pub only: Option<Vec<String>>,
    pub solid: Vec<String>,
    pub merge: Vec<String>,
    pub probe: bool,
}

/// These are stored with the character, for the next import. The names of the fields must stay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpriteOptions {
    /// A slice is placed only on the frames where it has a key. Otherwise a key holds until the next.
    pub keyed_only: bool,
    /// The layers, or groups of them, whose paint is boxes and not picture.
    pub box_layers: Vec<String>,
    /// What a slice or a layer is, or `None` to leave it out. The last word on a name counts.
    pub roles: Vec<(String, Option<BoxRole>)>,
}

/// The one of the `known` names that the user means.
pub(super) fn resolve<'a>(noun: &str, typed: &str, known: &BTreeSet<&'a str>) -> ImportResult<&'a str> {
    if let Some(found) = known.get(typed).or_else(|| known.iter().nth(find_name(typed, known.iter().copied())?)) {
        return Ok(found);
    }
    let names: Vec<_> = known.iter().take(20).map(|name| quoted(name)).collect();
    let help = match suggestion(typed, known.iter().copied()) {
        _ if known.is_empty() => " It has none.".into(),
        nearest if !nearest.is_empty() => nearest,
        _ => format!(" It has {}{}.", names.join(", "), if known.len() > names.len() { " and more" } else { "" }),
    };
    refuse(format!("there is no {noun} {}.{help}", quoted(typed)))
}
