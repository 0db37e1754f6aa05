//! Names for new things.

use std::collections::{HashMap, HashSet};

/// Gives out names that are not taken: "wall", then "wall 2", "wall 3" and so on.
pub struct FreshNames {
    taken: HashSet<String>,
    /// Where each stem's count has got to, so that a thousand copies do not each count from the start.
    last_numbers: HashMap<String, u64>,
}

impl FreshNames {
    pub fn among<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(Into::into).collect(), last_numbers: HashMap::new() }
    }

    pub fn like(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.last_numbers.entry(stem.into()).or_insert(1);
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }
}
