//! Files that use what format 1 has gained since its first release, with what the program made of them, and its flags.
//!
//! Nothing in tests/format-1 is ever regenerated. If one of these fails, it is the program that must change.

use std::fs;
use std::process::Command;

use hitscope::{Character, Level};
use serde_json::Value;

use crate::hitscope;

const FOLDER: &str = "tests/format-1/every-field";

fn output_of(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitscope"));
    String::from_utf8(command.args(arguments.split(' ')).current_dir(FOLDER).output().unwrap().stdout).unwrap()
}

fn frozen(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

/// Later releases may add keys, and reword what is for people. A path is spelt as its system does.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            now.get(key).is_some_and(|now| ["message", "file"].contains(&key.as_str()) || keeps(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_command_gives_the_same_json() {
    let values =
        |text: &str| serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect();
    for (name, arguments) in [
        ("events.jsonl", "run level.ron --json"),
        ("export.json", "export level.ron"),
        ("check.jsonl", "check . --json"),
        ("why-swung-through.json", "why level.ron rotor gnat --tick 1 --json"),
        ("why-obstructed.json", "why level.ron spear rat --tick 0 --json"),
        ("why-clashed.json", "why level.ron knife axe --tick 0 --json"),
        ("why-invulnerable.json", "why level.ron thorn blinker --tick 0 --json"),
        ("why-filtered.json", "why level.ron replayed ghost --tick 0 --json"),
        ("moves.jsonl", "moves duelist.ron --distance 20 --json"),
        ("matchup.json", "matchup duelist.ron cut duelist.ron cut --distance 20 --delay 2 --json"),
        ("diff.jsonl", "diff duelist.ron ../fighter.ron --distance 20 --json"),
    ] {
        let (now, then) = (output_of(arguments), frozen(name));
        assert!(!then.is_empty() && keeps(&values(&now), &values(&then)), "{name} differs from:\n{now}");
    }
}

#[test]
fn the_csv_of_moves_gains_columns_only_at_its_end() {
    let (now, then) = (output_of("moves duelist.ron --distance 20 --csv"), frozen("moves.csv"));
    assert_eq!(now.lines().count(), then.lines().count());
    assert!(now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)), "{now}");
}

#[test]
fn they_pass_their_expectations_and_lose_nothing_when_written_again() {
    let level = Level::load(format!("{FOLDER}/level.ron")).unwrap();
    let duelist = Character::load(format!("{FOLDER}/duelist.ron")).unwrap();
    level.test().unwrap();
    assert_eq!(Character::from_ron(&duelist.to_ron().unwrap()).unwrap(), duelist);
    assert_eq!(Level::from_ron_with(&level.to_ron().unwrap(), |_| Some(duelist.clone().into())).unwrap(), level);
}

#[test]
fn every_flag_is_still_there() {
    for (command, words) in [
        ("moves", "--against --distance --count-first-active --json --csv --html --since"),
        ("matchup", "--distance --delay --json"),
        ("diff", "--distance --json"),
        ("import", "--cell --fps --group auto: file: row: name: folder: --solid-if --layers-by --forget"),
        ("live", "--port --allow-origin --save"),
    ] {
        let help = hitscope([command, "--help"]).out;
        for word in words.split(' ') {
            assert!(help.split_whitespace().any(|found| found == word), "{command} has lost {word}");
        }
    }
}
