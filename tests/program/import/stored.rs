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

/// A copy of a folder of tests/stored.
fn copy_of(name: &str) -> Folder {
    let root = std::path::Path::new("tests/stored").join(name);
    let folder = Folder::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.put(entry.path().strip_prefix(&root).unwrap().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn stored_art_keeps_its_choices_and_what_was_tuned() {
    let folder = copy_of("imported-art");
    let before = folder.character("imp");
    folder.import("imp", &["--force"]);
    assert_eq!(folder.character("imp"), before);
    assert_eq!(before.clips[1].frames.iter().map(|frame| frame.ticks).collect::<Vec<_>>(), [9, 5, 5]);
}

#[test]
fn a_stored_mugen_character_keeps_what_was_tuned_and_takes_the_rest() {
    let folder = copy_of("imported-mugen");
    folder.put(
        "man.cns",
        fs::read_to_string(folder.path("man.cns")).unwrap().replace("= 23", "= 40").replace("= 11", "= 12"),
    );
    folder.import("man.def", &["--force"]);
    let punch = &folder.character("man").clips[1].data;
    assert_eq!([&punch["damage"], &punch["hitstun"]], [&Value::Int(30), &Value::Int(12)]);
}

#[test]
fn a_stored_map_keeps_its_flags_and_new_names() {
    let folder = copy_of("imported-tiles");
    folder.put("cave.tmx", fs::read_to_string(folder.path("cave.tmx")).unwrap().replace(r#"x="4""#, r#"x="14""#));
    folder.import("cave.tmx", &["--force"]);
    let level = folder.level("cave");
    let gate = &level.boxes.iter().find(|item| item.def.name == "portcullis").unwrap().def;
    assert_eq!((level.boxes.len(), gate.at.x, gate.swept), (182, 16.0, true));
    assert!(level.settings.layers.iter().any(|layer| layer.name == "doors"));
}

#[test]
fn stored_tiles_are_drawn_as_fresh_ones_are() {
    let folder = copy_of("imported-tiles");
    let picture = || {
        crate::hitscope(["render".as_ref(), folder.path("out/cave.ron").as_os_str(), "--out".as_ref(), "-".as_ref()])
            .out
    };
    let stored = picture();
    fs::remove_file(folder.path("out/cave.ground.tiles")).unwrap();
    folder.import("cave.tmx", &["--force"]);
    assert!(stored.contains("data:image/png") && stored == picture());
}
