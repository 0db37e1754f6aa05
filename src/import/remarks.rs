//! What an import has to own up to: its guesses, and whatever did not come through as it was.

use std::collections::BTreeMap;

use crate::text::{count, grouped, printable};

/// In bytes, of a name that is shown.
const LONGEST_NAME: usize = 80;

/// What became of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Guessed,
    Kept,
    Unmatched,
    Approximated,
    Skipped,
}

/// A fate, what kind of thing met it, and why. In "the pictures of frame", the frames are what is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Topic(Fate, &'static str, &'static str);

#[derive(Clone, Debug, Default)]
struct Cases {
    count: usize,
    names: Vec<String>,
}

/// One remark for each topic, however often it came up.
#[derive(Clone, Debug, Default)]
pub struct Remarks(BTreeMap<Topic, Cases>);

impl Fate {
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
    fn most_names(self) -> usize {
        if matches!(self, Self::Guessed | Self::Unmatched) { usize::MAX } else { 6 }
    }
}

impl Remarks {
    pub(super) fn add(&mut self, fate: Fate, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.join(Topic(fate, noun, why), Cases { count: 1, names: vec![name.into()] });
    }

    pub(super) fn skipped(&mut self, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.add(Fate::Skipped, noun, why, name);
    }

    pub(super) fn approximated(&mut self, noun: &'static str, why: &'static str, name: impl Into<String>) {
        self.add(Fate::Approximated, noun, why, name);
    }

    pub(super) fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(&topic, cases)| self.join(topic, cases.clone()));
    }

    fn join(&mut self, topic: Topic, more: Cases) {
        let cases = self.0.entry(topic).or_default();
        cases.count += more.count;
        cases.names.extend(more.names.into_iter().take(topic.0.most_names() - cases.names.len()));
    }

    /// Such as `Skipped 2 text objects ("title", "hint"): text has no shape.`
    pub fn sentences(&self) -> impl Iterator<Item = (Fate, String)> {
        self.0.iter().map(|(&Topic(fate, noun, why), cases)| {
            let more = cases.count - cases.names.len();
            let more = if more > 0 { format!(" and {} more", grouped(more)) } else { String::new() };
            let (part, noun) = noun.rfind(" of ").map_or(("", noun), |at| noun.split_at(at + " of ".len()));
            let names: Vec<_> = cases.names.chunk_by(String::eq).map(|same| &*same[0]).collect();
            let (things, names) = (count(cases.count, noun), names.join(", "));
            (fate, printable(&format!("{} {part}{things} ({names}{more}): {why}.", fate.verb())).into_owned())
        })
    }
}

/// A path from the source. A long one loses its start, since its end names the file.
pub(super) fn quoted_path(path: &str) -> String {
    let start = path.ceil_char_boundary(path.len().saturating_sub(LONGEST_NAME));
    format!("{}{:?}", if start > 0 { "…" } else { "" }, &path[start..])
}

/// A name from the source, as a remark or an error shows it.
pub(super) fn quoted(name: &str) -> String {
    let shown = &name[..name.floor_char_boundary(LONGEST_NAME)];
    format!("{shown:?}{}", if shown.len() < name.len() { "…" } else { "" })
}
