//! Files of format 1 that use every field, with what the first release made of them.
//!
//! Nothing in tests/format-1 is ever regenerated. If one of these fails, it is the program that must change.

use std::fs;

use hitscope::{Character, Level};
use serde_json::Value;

use crate::hitscope;

const LEVEL: &str = "tests/format-1/level.ron";

/// Later releases may add keys.
fn has_all_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| has_all_of(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| has_all_of(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn they_give_the_same_events_and_the_same_export() {
    for (arguments, frozen) in [(&["run", LEVEL, "--json"][..], "events.jsonl"), (&["export", LEVEL], "export.json")] {
        let values =
            |text: &str| serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect();
        let (now, then) = (hitscope(arguments).out, fs::read_to_string(format!("tests/format-1/{frozen}")).unwrap());
        assert!(!then.is_empty() && has_all_of(&values(&now), &values(&then)), "{frozen} differs from:\n{now}");
    }
}

#[test]
fn they_pass_their_expectations_and_lose_nothing_when_written_again() {
    let (level, fighter) = (Level::load(LEVEL).unwrap(), Character::load("tests/format-1/fighter.ron").unwrap());
    level.test().unwrap();
    assert_eq!(Character::from_ron(&fighter.to_ron().unwrap()).unwrap(), fighter);
    assert_eq!(Level::from_ron_with(&level.to_ron().unwrap(), |_| Some(fighter.clone().into())).unwrap(), level);
}
