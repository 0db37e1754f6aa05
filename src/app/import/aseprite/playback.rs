//! The order in which Aseprite plays a tag's frames.
//!
//! A tag makes passes over its frames, and a ping-pong turns round after each. On the way, a tag that lies inside it
//! makes all its own passes, in the direction that it has from the outer one.

use std::cmp::Reverse;

use super::sprite::Tag;
use crate::app::import::budget::{Budget, ImportResult};
use crate::app::import::notes::{ImportNotes, quoted};
use crate::character::End;

/// A tag that repeats beyond this many frames just loops.
const MAX_REPEATED_FRAMES: usize = 1_000;
/// The frames and tags that one clip's inner tags may add to its work. Their repeats multiply.
const MAX_INNER_STEPS: usize = 10_000;
/// How deep tags may lie in tags, which are played by recursion.
const MAX_DEPTH: usize = 16;

/// The tags that change how one around them plays: by their first frames, and an outer one before its inner ones.
pub struct InnerTags<'a>(Vec<&'a Tag>);

impl<'a> InnerTags<'a> {
    pub fn among(tags: &'a [Tag]) -> Self {
        let matters = |tag: &Tag| tag.reverse || tag.ping_pong || tag.repeat > 1;
        let mut inner: Vec<_> = tags.iter().filter(|tag| tag.from <= tag.to && matters(tag)).collect();
        inner.sort_by_key(|tag| (tag.from, Reverse(tag.to)));
        Self(inner)
    }

    /// The inner tags that start within `tag`. A tag of the very same frames is an alternative, and not a part.
    fn of(&self, tag: &Tag) -> &[&'a Tag] {
        let start = self.0.partition_point(|inner| (inner.from, Reverse(inner.to)) <= (tag.from, Reverse(tag.to)));
        let rest = &self.0[start..];
        &rest[..rest.partition_point(|inner| inner.from <= tag.to)]
    }
}

/// The numbers of the frames that the tag's clip shows, and what follows them.
pub fn play(
    tag: &Tag,
    inner: &InnerTags,
    budget: &mut Budget,
    notes: &mut ImportNotes,
) -> ImportResult<(Vec<usize>, End)> {
    let allowance = MAX_INNER_STEPS + 2 * tag.length();
    let mut player = TagPlayer { steps_left: allowance };
    let nested = player.passes(tag, inner.of(tag), false, 0);
    budget.spend((allowance - player.steps_left + tag.length()) as u64, 8)?;
    let passes = nested.unwrap_or_else(|| {
        let why = "they repeat or nest too far, so their frames play once";
        notes.approximated("the inner tags of tag", why, quoted(&tag.name));
        Passes::plain(tag)
    });

    let mut round = passes.joined(1 + usize::from(tag.turns()));
    let shown = passes.shown(tag.repeat);
    if tag.repeat > 0 && shown <= MAX_REPEATED_FRAMES.max(round.len()) {
        return Ok((passes.joined(tag.repeat), End::Hold));
    }
    if tag.repeat > 0 {
        notes.approximated("tag", "it repeats for more than 1,000 frames, so it loops", quoted(&tag.name));
    }
    if tag.turns() && round.first() == round.last() {
        round.pop();
    }
    Ok((round, End::Loop(0)))
}

/// The frames of a tag's first pass, and for a ping-pong those of its way back.
struct Passes {
    first: Vec<usize>,
    back: Option<Vec<usize>>,
}

impl Passes {
    fn plain(tag: &Tag) -> Self {
        let mut first: Vec<_> = (tag.from..=tag.to).collect();
        if tag.reverse {
            first.reverse();
        }
        let back = tag.turns().then(|| first.iter().rev().copied().collect());
        Self { first, back }
    }

    /// What a pass adds to those before it. A ping-pong shows the frame on which it turns only once.
    fn added_by(&self, pass: usize) -> &[usize] {
        let Some(back) = self.back.as_ref().filter(|_| pass > 0) else { return &self.first };
        let (before, frames) = if pass % 2 == 1 { (&self.first, back) } else { (back, &self.first) };
        &frames[usize::from(before.last() == frames.first())..]
    }

    /// How many frames so many passes show.
    fn shown(&self, count: usize) -> usize {
        let odd = (count / 2).saturating_mul(self.added_by(1).len());
        let even = (count.saturating_sub(1) / 2).saturating_mul(self.added_by(2).len());
        self.first.len().saturating_add(odd).saturating_add(even)
    }

    fn joined(&self, count: usize) -> Vec<usize> {
        (0..count).flat_map(|pass| self.added_by(pass)).copied().collect()
    }
}

/// Expands nested tags into frames. Each method returns `None` once the steps run out.
struct TagPlayer {
    steps_left: usize,
}

impl TagPlayer {
    fn take(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    /// `backwards` is the direction of the tag around this one.
    fn passes(&mut self, tag: &Tag, candidates: &[&Tag], backwards: bool, depth: usize) -> Option<Passes> {
        let backwards = backwards != tag.reverse;
        let first = self.pass(tag, candidates, backwards, depth)?;
        let back = if tag.turns() { Some(self.pass(tag, candidates, !backwards, depth)?) } else { None };
        Some(Passes { first, back })
    }

    fn pass(&mut self, tag: &Tag, candidates: &[&Tag], backwards: bool, depth: usize) -> Option<Vec<usize>> {
        if depth > MAX_DEPTH {
            return None;
        }
        let mut stretches = Vec::new();
        let mut next = tag.from;
        for (index, inner) in candidates.iter().enumerate().take_while(|(_, inner)| inner.from <= tag.to) {
            self.take(1)?;
            // Skip a tag that reaches out of this one, or that the previous inner tag has played already.
            if inner.to > tag.to || inner.to < next {
                continue;
            }
            let passes = self.passes(inner, &candidates[index + 1..], backwards, depth + 1)?;
            // An inner tag that would loop goes round once.
            let count = if inner.repeat == 0 { 1 + usize::from(inner.turns()) } else { inner.repeat };
            self.take(passes.shown(count))?;
            stretches.push(self.run(next..inner.from, backwards)?);
            stretches.push(passes.joined(count));
            next = inner.to + 1;
        }
        stretches.push(self.run(next..tag.to + 1, backwards)?);
        if backwards {
            stretches.reverse();
        }
        Some(stretches.concat())
    }

    fn run(&mut self, frames: std::ops::Range<usize>, backwards: bool) -> Option<Vec<usize>> {
        self.take(frames.len())?;
        Some(if backwards { frames.rev().collect() } else { frames.collect() })
    }
}
