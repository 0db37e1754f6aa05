//! A folder of levels and characters, open as a project.

use super::*;

/// On a copy of the samples, in the folder `game`.
fn project() -> Window {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("game");
    for entry in walkdir::WalkDir::new("levels").into_iter().map(Result::unwrap) {
        let copy = root.join(entry.path().strip_prefix("levels").unwrap());
        if entry.path().is_dir() {
            std::fs::create_dir_all(copy).unwrap();
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
    Window::opening(Request::Open(root), folder.into())
}

impl Window {
    fn click_row_with(&mut self, text: &str) {
        self.harness.query_all_by_label_contains(text).last().expect(text).click();
        self.settle();
    }

    fn rewrite(&mut self, name: &str, old: &str, new: &str) {
        assert!(self.file(name).contains(old));
        std::fs::write(self.path(name), self.file(name).replacen(old, new, 1)).unwrap();
        self.settle();
    }
}

#[test]
fn the_tree_is_searched_and_opens_files_in_tabs() {
    let mut window = project();
    assert!(window.has("Folder characters") && window.has("Tab arena.ron"));
    window.fill("Search the files", "char kni");
    assert!(window.has("Tab knight.ron") && window.has("Tab arena.ron") && !window.has("swarm.ron"));
}

#[test]
fn a_clip_renamed_in_its_field_is_renamed_in_closed_levels_too() {
    let mut window = project();
    window.click("knight.ron");
    window.click("Clips");
    window.click("Clip slash");
    window.fill("Clip name", "cut");
    assert!(window.has("duel.ron: "));
    window.click("Rename everywhere");
    assert!(window.file("game/duel.ron").contains("Play(\"cut\")") && !window.has("failing"));
    window.ctrl(Key::Z);
    assert_eq!(window.file("game/duel.ron"), std::fs::read_to_string("levels/duel.ron").unwrap());
}

#[test]
fn a_broken_reference_is_found_from_the_tests_and_repaired_with_a_button() {
    let mut window = project();
    window.click("Tests");
    window.rewrite("game/duel.ron", "Play(\"slash\")", "Play(\"slsah\")");
    assert!(window.has("Tests (1 failing)"));
    window.click_row_with("duel.ron: ");
    window.click("Use “slash”");
    assert!(window.editor().broken_references().is_empty() && !window.has("failing"));
}

#[test]
fn a_failing_test_leads_to_its_pair_and_tick() {
    let mut window = project();
    window.click("Tests");
    let level = TWO_BOXES.replace("    ],\n)", "    ],\n    expect: [(from: \"a\", to: \"b\", hits: At([7]))],\n)");
    std::fs::write(window.path("game/new.ron"), level).unwrap();
    window.settle();
    window.click_row_with("new.ron: a → b");
    assert_eq!((window.selected(), window.tick()), (vec!["a", "b"], Some(7)));
}

#[test]
fn layers_that_differ_in_spelling_are_made_one_from_problems() {
    let mut window = project();
    std::fs::write(window.path("game/new.ron"), TWO_BOXES.replace("body", "Hurts")).unwrap();
    window.settle();
    window.click_row_with("Problems");
    window.click_row_with("differs only in spelling");
    window.click("Rename everywhere");
    assert_eq!(window.file("game/new.ron"), TWO_BOXES.replace("body", "hurt"));
}

#[test]
fn a_new_level_is_saved_in_the_project() {
    let mut window = project();
    window.ctrl(Key::N);
    window.ctrl(Key::S);
    window.key(Key::Enter);
    assert!(window.path("game/untitled.ron").exists());
}
