//! Works out which frame of the sprite each frame of an export is.
//!
//! Tags and slice keys keep the sprite's frame numbers, while the export may leave frames out, list them again for each
//! tag or layer, or have been sorted by another tool. Only the frames' names tell, so each way to read them is tried
//! until one agrees with the tags. If none does, the frames count as they are listed.

use std::collections::{HashMap, HashSet};

use super::frame_names::{self, FrameName, LAST_FRAME};
use super::sprite::Tag;
use crate::app::import::budget::{Budget, ImportResult};

/// What an export says of its frames.
pub struct ExportListing<'a> {
    pub names: Vec<&'a str>,
    pub durations: Vec<u32>,
    pub tags: &'a [Tag],
    pub layers: Vec<String>,
    /// The last frame that a tag or a slice key refers to.
    pub last_used: Option<usize>,
}

/// One frame of the export.
#[derive(Clone, Copy)]
pub struct NumberedFrame {
    /// The frame's index in the export's list.
    pub index: usize,
    /// The frame's number in the sprite.
    pub number: usize,
    /// The tag that the frame is named after.
    pub tag: Option<usize>,
}

/// Why the numbers may be wrong, or the pictures incomplete.
#[derive(Clone, Copy, PartialEq)]
pub enum Ambiguity {
    SplitByLayers,
    Several,
    FirstNumber,
    Incomplete,
    OldTags,
    UnlistedTag,
}

impl Ambiguity {
    pub fn why(self) -> &'static str {
        match self {
            Self::SplitByLayers => {
                "it is split by layers, so each frame shows only the first that has a picture. Export it without \
                 splitting layers"
            }
            Self::Several => {
                "it seems to hold several sprites, tags or layers, each of which counts its frames from 0, so that \
                 tags and slices may be on the wrong frames. Export each sprite on its own, with its tags and the \
                 default frame names"
            }
            Self::FirstNumber => {
                "its frame names do not start at 0, and either count from there or lack empty frames, so that tags \
                 and slices may be on the wrong frames. Export all frames, with the default names"
            }
            Self::Incomplete => {
                "its tags or slices go past its last frame. If a frame range or empty frames at the start were left \
                 out, they are on the wrong frames. Export all frames"
            }
            Self::UnlistedTag => {
                "its frames count from the start of a tag that it does not list, so that slices may be on the wrong \
                 frames. Export it with its tags, under their own names"
            }
            Self::OldTags => {
                "it lacks empty frames, and its tags are taken to count them. Older versions of Aseprite did not, so \
                 check the clips or export all frames"
            }
        }
    }
}

pub struct Numbering {
    /// In the sprite's order.
    pub places: Vec<NumberedFrame>,
    pub ambiguities: Vec<Ambiguity>,
}

impl ExportListing<'_> {
    pub fn numbering(&self, budget: &Budget) -> ImportResult<Numbering> {
        // Every tag and layer is sought in every name, which takes time and no memory.
        let sought = self.tags.iter().map(|tag| &tag.name).chain(&self.layers);
        let letters: usize = self.names.iter().map(|name| name.len() + 1).sum();
        let mut time = budget.renewed();
        for name in sought {
            time.spend(1, letters as u64)?;
            time.spend(self.names.len() as u64, name.len() as u64)?;
        }
        let tagged = frame_names::parse(&self.names, &self.durations, self.tags, &self.layers);
        let plain = frame_names::parse(&self.names, &self.durations, &[], &self.layers);
        // A tag that all names have, and not after a `#`, may just be the sprite's title too.
        let may_be_title = !differ(tagged.iter().map(|name| name.tag)) && !self.names[0].contains('#');
        let mut numbering = match self.by_number(&plain) {
            Some(numbering) if may_be_title && numbering.ambiguities.is_empty() => numbering,
            by_number => self.by_tag(&tagged).or(by_number).unwrap_or_else(|| self.as_listed(&plain)),
        };
        let names_unlisted_tag = tagged.iter().any(|name| name.tag.is_none() && name.title.contains(" #"));
        if names_unlisted_tag && numbering.ambiguities.is_empty() && self.last_used > Some(0) {
            numbering.ambiguities.push(Ambiguity::UnlistedTag);
        }
        numbering.places.sort_by_key(|place| place.number);
        Ok(numbering)
    }

    /// For names with a tag in them. They count from the tag's start or from the sprite's, and from 0 or from 1.
    fn by_tag(&self, names: &[FrameName]) -> Option<Numbering> {
        if names.iter().all(|name| name.tag.is_none()) {
            return None;
        }
        let has_numbers = names.iter().any(|name| name.number.is_some());
        let numbers = if has_numbers {
            let reading = |(from_tag, first): (bool, usize)| {
                let number = |name: &FrameName| {
                    let start = name.tag.filter(|_| from_tag).map_or(0, |tag| self.tags[tag].from);
                    name.number.map_or(Some(0), |number| number.checked_sub(first))?.checked_add(start)
                };
                names.iter().map(number).collect::<Option<Vec<_>>>().filter(|numbers| self.fits(names, numbers))
            };
            [(true, 0), (false, 0), (true, 1), (false, 1)].into_iter().find_map(reading)?
        } else {
            self.counted(names)?
        };
        let mut numbering = distinct(names, &numbers)?;
        if differ(names.iter().map(|name| &name.title)) {
            numbering.ambiguities.push(Ambiguity::Several);
        }
        Some(numbering)
    }

    /// For names with tags and no numbers: the whole sprite in its order, or else each tag with all its frames.
    fn counted(&self, names: &[FrameName]) -> Option<Vec<usize>> {
        let in_sprite = ordinals(names.iter().map(|name| &name.layer));
        if self.fits(names, &in_sprite) && in_sprite.iter().max().copied() >= self.last_used {
            return Some(in_sprite);
        }
        let in_tag = ordinals(names.iter().map(|name| (&name.layer, name.tag)));
        let mut numbers = Vec::new();
        let mut finished = HashSet::new();
        for (name, ordinal) in names.iter().zip(in_tag) {
            let tag = &self.tags[name.tag?];
            let number = tag.from.checked_add(ordinal)?;
            if number == tag.to {
                finished.insert(name.tag);
            }
            numbers.push(number);
        }
        (self.fits(names, &numbers) && names.iter().all(|name| finished.contains(&name.tag))).then_some(numbers)
    }

    /// Whether each frame lies in the tag that it is named after.
    fn fits(&self, names: &[FrameName], numbers: &[usize]) -> bool {
        let is_within = |tag: &Tag, number| (tag.from..=tag.to.min(LAST_FRAME)).contains(number);
        names.iter().zip(numbers).all(|(name, number)| name.tag.is_none_or(|tag| is_within(&self.tags[tag], number)))
    }

    /// For names that count through the whole sprite.
    fn by_number(&self, names: &[FrameName]) -> Option<Numbering> {
        let written = names.iter().map(|name| name.number).collect::<Option<Vec<_>>>()?;
        let lowest = *written.iter().min()?;
        let highest = *written.iter().max()?;
        // A sprite of one frame gets no number, so this one is part of its title.
        if names.len() == 1 && self.last_used < Some(lowest) {
            return None;
        }
        let is_default_format = self.names.iter().zip(&written).all(|(name, number)| {
            [".aseprite", ".ase"].iter().any(|extension| name.ends_with(&format!(" {number}{extension}")))
        });
        // Where the tags end shows where the names start, if any tag runs to the end of the sprite.
        let by_tags = self.last_used.and_then(|last| highest.checked_sub(last));
        let by_tags = by_tags.filter(|&first| first <= lowest.min(1) || first == lowest && !is_default_format);
        let first = by_tags.unwrap_or(if is_default_format { 0 } else { lowest });
        let numbers: Vec<_> = written.iter().map(|number| number - first).collect();

        let mut numbering = distinct(names, &numbers)?;
        let count = numbering.places.len();
        let last = highest - first;
        let is_sure = by_tags.is_some() && (first == 0 || !is_default_format);
        if lowest > 0 && !is_sure && self.last_used.is_some_and(|used| used > 0) {
            numbering.ambiguities.push(Ambiguity::FirstNumber);
        }
        if self.last_used > Some(last) {
            numbering.ambiguities.push(Ambiguity::Incomplete);
        }
        if count <= last && self.tags.iter().map(|tag| tag.to).max() == Some(count - 1) {
            numbering.ambiguities.push(Ambiguity::OldTags);
        }
        Some(numbering)
    }

    fn as_listed(&self, names: &[FrameName]) -> Numbering {
        let mut order: Vec<_> = (0..names.len()).collect();
        if names.iter().all(|name| name.number.is_some()) {
            // A tool that sorts keys as text has put 10 before 2.
            for run in order.chunk_by_mut(|&a, &b| names[a].title == names[b].title) {
                if run.is_sorted_by(|&a, &b| self.names[a] < self.names[b]) {
                    run.sort_by_key(|&index| (&names[index].layer, names[index].number));
                }
            }
        }
        let places =
            order.into_iter().enumerate().map(|(number, index)| NumberedFrame { index, number, tag: None }).collect();
        let last = names.len() - 1;
        let last_tagged = self.tags.iter().map(|tag| tag.to).max();
        let restarts = names.iter().skip(1).any(|name| name.number.is_some() && name.number == names[0].number);
        let has_parts = restarts || differ(names.iter().map(|name| (&name.title, &name.layer)));
        // Tags that end with the list are taken to count it. Slices alone give no such sign.
        let is_misaligned = last_tagged.map_or(restarts || self.last_used > Some(0), |tagged| tagged < last);
        let mut ambiguities = Vec::new();
        if has_parts && is_misaligned {
            ambiguities.push(Ambiguity::Several);
        } else if self.last_used > Some(last) {
            ambiguities.push(Ambiguity::Incomplete);
        }
        Numbering { places, ambiguities }
    }
}

/// Lists each frame once, however many layers it has. Returns `None` if one layer has a frame twice.
fn distinct(names: &[FrameName], numbers: &[usize]) -> Option<Numbering> {
    let mut cels = HashSet::new();
    let mut frames = HashSet::new();
    let mut places = Vec::new();
    for (index, (name, &number)) in names.iter().zip(numbers).enumerate() {
        if !cels.insert((&name.layer, name.tag, number)) {
            return None;
        }
        if frames.insert((name.tag, number)) {
            places.push(NumberedFrame { index, number, tag: name.tag });
        }
    }
    let mut ambiguities = Vec::new();
    if differ(names.iter().map(|name| &name.layer)) {
        // Two sprites that are each split by layers must not pass for one.
        if differ(names.iter().map(|name| &name.title)) {
            return None;
        }
        ambiguities.push(Ambiguity::SplitByLayers);
    }
    Some(Numbering { places, ambiguities })
}

/// For each item, how many equal ones come before it.
fn ordinals<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut counts = HashMap::new();
    let mut ordinals = Vec::new();
    for item in items {
        let count = counts.entry(item).or_insert(0);
        ordinals.push(*count);
        *count += 1;
    }
    ordinals
}

pub fn differ<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_some_and(|first| items.any(|item| item != first))
}
