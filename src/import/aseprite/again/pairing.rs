//! Finds which of a clip's old frames each new one is.

use std::collections::{BTreeMap, HashMap};

use super::looks::Look;

/// Beyond this many comparisons, frames are paired from the start.
const MOST_COMPARISONS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Glimpse<'a> {
    pub look: Option<&'a Look>,
    pub ticks: u32,
}

/// For each new frame, the index of an old one.
///
/// A picture that occurs once on each side is the same frame, wherever it has moved. The frames that follow such a
/// frame are paired in order, and where some were added or removed, so as to differ least.
pub fn pair(old: &[Glimpse], new: &[Glimpse]) -> Vec<Option<usize>> {
    let (in_old, in_new) = (sole_places(old), sole_places(new));
    let anchor = |glimpse: &Glimpse| {
        let picture = glimpse.look?.picture;
        in_new.get(&picture).copied().flatten().and(*in_old.get(&picture)?)
    };
    let mut gaps = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for (side, glimpses) in [old, new].into_iter().enumerate() {
        let mut last_anchor = None;
        for (index, glimpse) in glimpses.iter().enumerate() {
            match anchor(glimpse) {
                None => gaps.entry(last_anchor).or_default()[side].push(index),
                found => last_anchor = found,
            }
        }
    }
    let mut pairs: Vec<_> = new.iter().map(anchor).collect();
    let cost = |was: usize, is: usize| {
        let pictures = old[was].look.zip(new[is].look).map_or(0, |(was, is)| was.difference(is));
        pictures * 2 + u64::from(old[was].ticks.abs_diff(new[is].ticks) > 1)
    };
    for [were, are] in gaps.into_values() {
        if were.len() <= are.len() {
            align(&were, &are, cost).for_each(|(was, is)| pairs[is] = Some(was));
        } else {
            align(&are, &were, |is, was| cost(was, is)).for_each(|(is, was)| pairs[is] = Some(was));
        }
    }
    pairs
}

/// Where each picture is, if it is in just one place.
fn sole_places(glimpses: &[Glimpse]) -> HashMap<u64, Option<usize>> {
    let mut places = HashMap::new();
    for (index, look) in glimpses.iter().enumerate().filter_map(|(index, glimpse)| Some((index, glimpse.look?))) {
        places.entry(look.picture).and_modify(|place| *place = None).or_insert(Some(index));
    }
    places
}

/// Gives each of `few` one of `many`, in order, at the least cost and else as early as can be.
fn align(few: &[usize], many: &[usize], cost: impl Fn(usize, usize) -> u64) -> impl Iterator<Item = (usize, usize)> {
    let spare = Some(many.len() - few.len()).filter(|spare| spare * few.len() <= MOST_COMPARISONS).unwrap_or(0);
    // The least cost of the rest, if this one is paired after so many have been passed over.
    let mut totals = vec![vec![0; spare + 1]; few.len() + 1];
    for index in (0..few.len()).rev() {
        let mut best_after = u64::MAX;
        for passed in (0..=spare).rev() {
            best_after = best_after.min(totals[index + 1][passed]);
            totals[index][passed] = best_after + cost(few[index], many[index + passed]);
        }
    }
    (0..few.len()).scan(0, move |passed, index| {
        *passed = (*passed..=spare).min_by_key(|&passed| totals[index][passed])?;
        Some((few[index], many[index + *passed]))
    })
}
