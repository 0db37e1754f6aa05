//! What an import tells the user: its guesses, and whatever did not come through as it was.

use std::collections::BTreeMap;

use crate::support::text::{count, grouped, printable};

/// The most bytes of a name that are shown.
const MAX_NAME_BYTES: usize = 80;

/// What became of something in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    Guessed,
    Kept,
    Unmatched,
    Approximated,
    Skipped,
}

/// What the cases of one note have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Topic {
    kind: NoteKind,
    /// What the note is about. In "the pictures of frame", the frames are what is counted.
    noun: &'static str,
    why: &'static str,
}

#[derive(Clone, Debug, Default)]
struct Cases {
    count: usize,
    names: Vec<String>,
}

/// One note for each topic, however often it came up.
#[derive(Clone, Debug, Default)]
pub struct ImportNotes(BTreeMap<Topic, Cases>);

impl NoteKind {
    fn verb(self) -> &'static str {
        match self {
            Self::Guessed => "Guessed",
            Self::Kept => "Kept",
            Self::Unmatched => "Could not match",
            Self::Approximated => "Approximated",
            Self::Skipped => "Skipped",
        }
    }

    /// The user has to check each guess and each failed match. Of the rest, examples will do.
    fn max_names(self) -> usize {
        if matches!(self, Self::Guessed | Self::Unmatched) { usize::MAX } else { 6 }
    }
}

impl ImportNotes {
    pub(super) fn add(&mut self, kind: NoteKind, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.join(Topic { kind, noun, why }, Cases { count: 1, names: vec![name.into()] });
    }

    pub(super) fn skipped(&mut self, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.add(NoteKind::Skipped, noun, why, name);
    }

    pub(super) fn approximated(&mut self, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.add(NoteKind::Approximated, noun, why, name);
    }

    pub(super) fn extend(&mut self, other: &Self) {
        for (&topic, cases) in &other.0 {
            self.join(topic, cases.clone());
        }
    }

    fn join(&mut self, topic: Topic, more: Cases) {
        let cases = self.0.entry(topic).or_default();
        cases.count += more.count;
        cases.names.extend(more.names.into_iter().take(topic.kind.max_names() - cases.names.len()));
    }

    /// Such as `Skipped 2 text objects ("title", "hint"): text has no shape.`
    pub fn sentences(&self) -> impl Iterator<Item = (NoteKind, String)> {
        self.0.iter().map(|(&Topic { kind, noun, why }, cases)| {
            let more = cases.count - cases.names.len();
            let more = if more > 0 { format!(" and {} more", grouped(more)) } else { String::new() };
            let (part, noun) = noun.rfind(" of ").map_or(("", noun), |at| noun.split_at(at + " of ".len()));
            let names: Vec<_> = cases.names.chunk_by(String::eq).map(|same| &*same[0]).collect();
            let counted = count(cases.count, noun);
            let names = names.join(", ");
            (kind, printable(&format!("{} {part}{counted} ({names}{more}): {why}.", kind.verb())).into_owned())
        })
    }
}

/// A path from the source. A long one loses its start, since its end names the file.
pub(super) fn quoted_path(path: &str) -> String {
    let start = path.ceil_char_boundary(path.len().saturating_sub(MAX_NAME_BYTES));
    format!("{}{:?}", if start > 0 { "…" } else { "" }, &path[start..])
}

/// A name from the source, as a note or an error shows it.
pub(super) fn quoted(name: &str) -> String {
    let shown = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    format!("{shown:?}{}", if shown.len() < name.len() { "…" } else { "" })
}
