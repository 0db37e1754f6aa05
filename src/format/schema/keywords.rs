//! Every word of the format that is not a field, as it is spelt.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::action::ActionFile;
use super::character::EndFile;
use super::common::{FacingFile, RepeatFile, ShapeFile};
use super::expect::HitsFile;
use super::fight::KindFile;
use super::motion::EasingFile;
use super::start::GroupFile;

pub static KEYWORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lists = [
        &["Level", "Character", "Some", "None", "true", "false"],
        variants::<ActionFile>(),
        variants::<EasingFile>(),
        variants::<EndFile>(),
        variants::<FacingFile>(),
        variants::<GroupFile>(),
        variants::<HitsFile>(),
        variants::<KindFile>(),
        variants::<RepeatFile>(),
        variants::<ShapeFile>(),
    ];
    lists.concat()
});

/// The variants of an enum, which serde lists when it is given one that does not exist.
fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    match ron::from_str::<T>("_").map_err(|error| error.code) {
        Err(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
        _ => &[],
    }
}

#[test]
fn every_enum_of_the_schema_gives_its_keywords() {
    let mut variants = 0;
    for file in std::fs::read_dir("src/format/schema").unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for declaration in text.split("\npub enum ").skip(1).chain(text.split("\nenum ").skip(1)) {
            let lines = declaration.lines().skip(1).take_while(|line| *line != "}");
            for line in lines.map(str::trim).filter(|line| line.starts_with(char::is_uppercase)) {
                let variant = line.split(['(', ',', ' ']).next().unwrap();
                assert!(KEYWORDS.contains(&variant), "add the enum of {variant} to KEYWORDS");
                variants += 1;
            }
        }
    }
    assert!(variants > 10 && KEYWORDS.contains(&"MaxTargets"));
}

#[test]
fn every_keyword_is_in_a_frozen_file() {
    let frozen = ["level", "fighter", "every-field/level", "every-field/duelist"];
    let text = frozen.map(|name| std::fs::read_to_string(format!("tests/format-1/{name}.ron")).unwrap()).concat();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
    // What is left out stands for these.
    let defaults = ["Some", "Right", "Hold"];
    let missing: Vec<_> = KEYWORDS.iter().filter(|word| !words.contains(word) && !defaults.contains(word)).collect();
    assert!(missing.is_empty(), "freeze a new file in tests/format-1 that uses {missing:?}");
}
