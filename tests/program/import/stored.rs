//! Importing again over what the first release made, and a user then tuned.
//!
//! Nothing in tests/stored/imported is ever regenerated. If one of these fails, it is the program that must change.

use std::fs;

use hitscope::{Character, End, Value};

use super::{Folder, boxes_of, data, says};

fn stored(name: &str) -> Vec<u8> {
    fs::read(format!("tests/stored/imported/{name}")).unwrap()
}

fn imported_over_it(source: &str) -> (Character, String) {
    let folder = Folder::new().with("hero.aseprite", stored(source));
    for name in ["out/hero.ron", "out/hero.imported", "out/hero.sheet.png"] {
        folder.put(name, stored(name));
    }
    let report = folder.import("hero.aseprite", &["--force"]);
    says(&fs::read_to_string(folder.path("out/hero.ron")).unwrap(), &["// Tuned after the import."]);
    (folder.character("hero"), report)
}

#[test]
fn the_same_source_changes_nothing() {
    let (hero, report) = imported_over_it("hero.aseprite");
    assert_eq!(hero, Character::from_ron(str::from_utf8(&stored("out/hero.ron")).unwrap()).unwrap());
    assert!(!report.contains("Could not match"), "{report}");
}

/// The artist has put a frame in front of the swing, moved `body` and given it properties.
#[test]
fn a_changed_source_keeps_what_was_tuned_and_brings_the_rest() {
    let (hero, _) = imported_over_it("later.aseprite");
    let swing = &hero.clips[1];
    let boxes: Vec<_> = swing.frames.iter().map(|frame| boxes_of(&hero, frame)).collect();
    let moved = ("body", [5.0, 4.0, 4.0, 12.0]);
    let tuned = vec![("body", [2.0, 4.0, 8.0, 12.0]), ("zone", [10.0, 6.0, 4.0, 2.0])];
    assert_eq!(boxes, [vec![moved], vec![moved], tuned, vec![moved]]);
    assert_eq!(swing.end, End::Play("idle".into()));
    assert_eq!(hero.boxes[0].def.data, data([("armour", Value::Int(3)), ("weight", Value::Int(2))]));
    assert_eq!(hero.clips[0].ticks(), 20);
    // The choices of the first import: `zone` is an attack, and `shadow` is left out.
    assert_eq!((hero.boxes.len(), hero.boxes[1].def.dst.is_empty()), (2, false));
}
