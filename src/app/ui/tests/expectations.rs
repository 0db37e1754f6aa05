//! Keeping, watching and cropping expectations.

use egui::Key;

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::collision::Tick;
use crate::level::{Hits, Level};

/// `a` hits `b` on ticks 3 to 7, and has hit it before the start.
const LEVEL: &str = r#"Level(version: 1, ticks: 10, layers: ["spare", "body"], boxes: [
    (name: "a", at: (20, 20), shape: Rect(40, 40), script: [(0, Velocity(20, 0)), (1, Dst(["body"]))]),
    (name: "b", at: (120, 20), shape: Rect(40, 40), src: ["body"]),
    (name: "c", at: (20, 220), shape: Rect(40, 40), src: ["spare"]),
], start: (moves: {"c": (0, 220)}, attacks: [(attack: Box("a"), has_hit: [(Box("b"), 2)])]))"#;

impl Window {
    fn wait(&mut self) {
        self.settle();
        self.run_until(|window| !window.editor().is_working());
        self.settle();
    }

    fn level(&self) -> &Level {
        self.editor().items().level()
    }

    fn expected(&self) -> Vec<String> {
        self.level().expect.iter().map(|item| format!("{}: {}", item.title(), item.hits)).collect()
    }
}

#[test]
fn a_kept_log_row_passes_and_fails_as_the_level_is_edited() {
    let mut window = Window::on(LEVEL);
    window.request(Request::Seek(Tick(9)));
    window.click("3 a b enter hit body");
    window.wait();
    window.click("Keep as expectation");
    window.wait();
    assert_eq!(window.expected(), ["a -> b: hits on ticks 3-7"]);
    window.click("Expectations (1 passing)");

    window.select(&["b"]);
    window.key(Key::ArrowRight);
    window.wait();
    assert!(window.has("Expectations (1 failing)") && window.has("fails: 1 px short on tick 3"));
    window.click("Accept");
    window.wait();
    window.ctrl(Key::S);
    assert_eq!(window.expected(), ["a -> b: hits on ticks 4-7"]);
    window.click("Remove expectation a -> b");
    assert!(window.expected().is_empty());
}

#[test]
fn a_pair_and_a_whole_run_are_kept_in_one_step_each() {
    let mut window = Window::on(LEVEL);
    window.select(&["a", "c"]);
    window.request(Request::Command(Command::ExpectNever));
    window.request(Request::Command(Command::KeepRun));
    assert_eq!(window.expected(), ["a -> c: no hit", "a -> b: hits on ticks 3-7"]);
    window.level().test().unwrap();
    window.ctrl(Key::Z);
    assert!(window.expected().len() == 1 && !window.level().settings.expect_no_others);
}

#[test]
fn references_follow_renames_deletions_and_layers() {
    let mut window = Window::on(LEVEL);
    window.request(Request::Command(Command::KeepRun));
    window.select(&["b"]);
    window.fill("Name", "wall");
    window.request(Request::Edit("Remove layer", crate::app::editor::document::Edit::RemoveLayer(0)));
    assert_eq!(window.expected(), ["a -> wall: hits on ticks 3-7"]);
    window.level().test().unwrap();

    let before = window.level().clone();
    window.select(&["wall", "c"]);
    window.request(Request::Command(Command::Delete));
    assert!(window.expected().is_empty() && window.level().validate().is_ok());
    window.request(Request::Command(Command::Undo));
    assert_eq!(*window.level(), before);
}

#[test]
fn cropping_leaves_a_small_test_and_can_be_undone() {
    let mut window = Window::on(LEVEL);
    let before = window.level().clone();
    window.select(&["a", "b"]);
    window.request(Request::Seek(Tick(5)));
    window.request(Request::Command(Command::LoopFromHere));
    window.request(Request::Command(Command::Crop));
    let level = window.level();
    assert_eq!((window.names(), level.settings.ticks, level.settings.layers.len()), (vec!["a", "b"], 5, 1));
    assert_eq!(level.expect[0].hits, Hits::During(vec![Tick(0)..=Tick(2)]));
    assert_eq!(level.start.contacts, [("a".into(), "b".into())]);
    level.test().unwrap();
    window.request(Request::Command(Command::Undo));
    assert_eq!(*window.level(), before);
}

#[test]
fn a_handle_resizes_the_shape_that_the_script_has_given() {
    let mut window = Window::on(&LEVEL.replace(r#"src: ["spare"]"#, "script: [(2, Shape(Rect(80, 40)))]"));
    window.request(Request::Seek(Tick(3)));
    window.select(&["c"]);
    window.drag([60.0, 220.0], [70.0, 220.0]);
    window.wait();
    assert_eq!([window.shown("c").placed.shape.size().x, window.def("c").shape.size().x], [90.0, 40.0]);
}

#[test]
fn cropping_keeps_a_count_whose_hits_are_all_in_the_range() {
    let mut window = Window::on(LEVEL);
    window.select(&["a", "b"]);
    window.request(Request::Command(Command::ExpectHit));
    window.request(Request::Seek(Tick(2)));
    window.request(Request::Command(Command::LoopFromHere));
    window.request(Request::Command(Command::Crop));
    assert_eq!((window.level().settings.ticks, &window.level().expect[0].hits), (8, &Hits::AtLeast(1)));
}
