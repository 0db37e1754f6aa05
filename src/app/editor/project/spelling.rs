//! Layers that were probably meant to be one. Files join their layers by name, so a slip makes two in silence.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Two names, the less used first.
#[derive(Clone, Debug, PartialEq)]
pub struct AlikeLayers {
    pub rare: String,
    pub usual: String,
    /// Those that have the rare one.
    pub files: Vec<PathBuf>,
}

/// `files` come in order, each with its layers. A file that has both names shows that they are meant to differ.
pub fn alike_layers<'a>(files: impl Iterator<Item = (&'a Path, &'a [String])>) -> Vec<AlikeLayers> {
    // Each pair of names is compared, and a project with more than this is not one that shares its layers.
    const MAX_NAMES: usize = 500;
    let mut users = BTreeMap::<_, Vec<_>>::new();
    for (file, layers) in files {
        for name in layers {
            users.entry(name.as_str()).or_default().push(file);
        }
    }
    let mut names: Vec<_> = users.into_iter().map(|(name, files)| (name, letters_of(name), files)).collect();
    names.sort_by_key(|(_, _, files)| std::cmp::Reverse(files.len()));
    names.truncate(MAX_NAMES);
    let mut found = Vec::new();
    for (index, (rare, letters, files)) in names.iter().enumerate() {
        let is_apart = |others: &[&Path]| files.iter().all(|file| others.binary_search(file).is_err());
        let usual = names[..index].iter().find(|(_, usual, others)| are_alike(letters, usual) && is_apart(others));
        if let Some((usual, ..)) = usual {
            let files = files.iter().map(|&file| file.into()).collect();
            found.push(AlikeLayers { rare: (*rare).into(), usual: (*usual).into(), files });
        }
    }
    found
}

/// Without letter case, separators or the ending of a plural.
fn letters_of(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    match letters.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => letters.strip_suffix('s').unwrap_or(&letters).into(),
    }
}

/// The same, or but for two letters swapped or one left out within the word. One letter changed or added at an end
/// usually makes another word, as in `wall` and `ball`, or `team` and `team b`.
fn are_alike(a: &str, b: &str) -> bool {
    const SHORTEST_MISTYPED: usize = 4;
    if a == b {
        return !a.is_empty();
    }
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let has_digits = long.contains(|c: char| c.is_ascii_digit());
    if short.len() < SHORTEST_MISTYPED || long.len() - short.len() > 1 || has_digits || strsim::osa_distance(a, b) != 1
    {
        return false;
    }
    let is_swap = strsim::levenshtein(a, b) == 2;
    is_swap || (short.len() < long.len() && !long.starts_with(short) && !long.ends_with(short))
}

#[test]
fn slips_are_alike_and_other_words_are_not() {
    let alike = |[a, b]: [&str; 2]| are_alike(&letters_of(a), &letters_of(b));
    let slips =
        [["Hurt", "hurt"], ["hurt_box", "HurtBox"], ["enemies", "enemy"], ["hrut", "hurt"], ["playr", "player"]];
    assert!(slips.into_iter().all(alike));
    assert!(![["wall", "ball"], ["team", "team b"], ["p1 hurt", "p2 hurt"], ["+", "-"]].into_iter().any(alike));
}
