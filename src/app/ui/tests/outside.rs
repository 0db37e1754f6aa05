//! Files that change on disk, and work that outlives its window.

use std::fs;

use egui::Key;

use super::{TWO_BOXES, Window};
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::character::Character;
use crate::level::Level;

fn theirs() -> String {
    TWO_BOXES.replace(
        "        (name: \"a\"",
        "        (name: \"c\", at: (9, 9), shape: Circle(3)), // theirs\n        (name: \"a\"",
    )
}

impl Window {
    fn write(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.settle();
    }

    fn move_a(&mut self) {
        self.drag([100.0, 100.0], [130.0, 100.0]);
    }

    /// Another window on the same data folder.
    fn beside(&self, first: Request) -> Self {
        Self::opening(first, self.folder.clone())
    }

    /// The window ends without being asked, and the program is started again.
    fn crashed(self, first: Request) -> Self {
        let folder = self.folder.clone();
        drop(self);
        Self::opening(first, folder)
    }
}

#[test]
fn a_changed_file_is_reloaded_as_one_step_and_keeps_its_new_comments() {
    let mut window = Window::two_boxes();
    window.select(&["b"]);
    window.write("level.ron", &theirs());
    assert_eq!((window.names(), window.selected()), (vec!["c", "a", "b"], vec!["b"]));
    assert!(!window.has("unsaved"));
    window.move_a();
    window.ctrl(Key::S);
    assert_eq!(window.file("level.ron"), theirs().replace("(100, 100)", "(130, 100)"));
    (0..2).for_each(|_| window.ctrl(Key::Z));
    window.ctrl(Key::S);
    assert_eq!(window.file("level.ron"), TWO_BOXES);
}

#[test]
fn with_edits_on_both_sides_the_user_chooses() {
    let mut window = Window::two_boxes();
    window.move_a();
    window.write("level.ron", &theirs());
    window.click("Decide later");
    window.ctrl(Key::S);
    assert_eq!(window.file("level.ron"), theirs());
    window.click("Load the file");
    assert_eq!((window.names().len(), window.def("a").at.x), (3, 100.0));
    window.ctrl(Key::Z);
    assert_eq!((window.names().len(), window.def("a").at.x), (2, 130.0));
    window.write("level.ron", TWO_BOXES);
    window.click("Overwrite the file");
    assert_eq!(window.file("level.ron"), TWO_BOXES.replace("(100, 100)", "(130, 100)"));
}

#[test]
fn a_file_that_is_spoilt_or_gone_leaves_the_document_and_is_not_overwritten_unasked() {
    let mut window = Window::two_boxes();
    window.write("level.ron", "<<<<<<< HEAD\n");
    window.ctrl(Key::S);
    window.click("Load the file");
    assert!(window.has("merge conflict marker") && window.names() == ["a", "b"]);
    window.click("Close");
    fs::remove_file(window.path("level.ron")).unwrap();
    window.settle();
    assert!(window.has("unsaved"));
    window.write("level.ron", TWO_BOXES);
    assert!(!window.has("unsaved") && window.editor().dialog.is_none());
}

const WALKER: &str =
    r#"Character(version: 1, clips: [(name: "idle", frames: [(ticks: 1)]), (name: "walk", frames: [(ticks: 2)])])"#;

fn with_a_walker() -> Window {
    let mut window = Window::two_boxes();
    window.write("walker.ron", WALKER);
    let actors =
        r#"    actors: [(name: "w", character: "walker.ron", at: (0, 0), script: [(1, Play("walk")), (2, Rearm)])],"#;
    window.write("level.ron", &TWO_BOXES.replace("    ],\n", &format!("    ],\n{actors}\n")));
    window
}

/// In the walker's own tab, its clip "walk" has become "run".
fn with_an_unsaved_rename() -> Window {
    let mut window = with_a_walker();
    window.request(Request::Open(window.path("walker.ron")));
    window.request(Request::EditCharacter(
        "Rename",
        Box::new(|edited| edited.character_mut().clips[1].name = "run".into()),
    ));
    window
}

#[test]
fn a_level_whose_character_has_lost_a_clip_is_mended_on_request() {
    let mut window = with_a_walker();
    window.write("walker.ron", &WALKER.replace(r#", (name: "walk", frames: [(ticks: 2)])"#, ""));
    assert!(window.has("uses the clip \"walk\""));
    window.click("Remove its uses");
    window.ctrl(Key::S);
    assert!(window.file("level.ron").contains("script: [(2, Rearm)]"));
    crate::Level::load(window.path("level.ron")).unwrap();
}

#[test]
fn each_window_s_unsaved_work_is_offered_after_a_crash_and_not_before() {
    let mut first = Window::two_boxes();
    first.move_a();
    let mut second = first.beside(Request::Command(Command::New));
    assert_eq!(second.editor().dialog, None);
    second.key(Key::R);
    second.drag([10.0, 10.0], [60.0, 40.0]);
    let drawn = Level::clone(second.editor().items().level());

    let mut second = second.crashed(Request::Command(Command::New));
    second.click("Recover");
    assert_eq!((&***second.editor().items().level(), second.editor().document().path()), (&drawn, None));

    let mut first = first.crashed(Request::OpenSample(0));
    first.click("Not now");
    let mut first = first.crashed(Request::OpenSample(0));
    first.click("Recover");
    assert_eq!(first.file("level.ron"), TWO_BOXES);
    first.ctrl(Key::S);
    assert_eq!(first.file("level.ron"), TWO_BOXES.replace("(100, 100)", "(130, 100)"));
    assert_eq!(first.crashed(Request::Command(Command::New)).editor().dialog, None);

    let mut second = second.crashed(Request::Command(Command::New));
    second.click("Discard");
    assert_eq!(second.crashed(Request::Command(Command::New)).editor().dialog, None);
}

#[test]
fn a_level_is_recovered_with_the_unsaved_character_that_it_needs() {
    let mut window = with_an_unsaved_rename().crashed(Request::Command(Command::New));
    window.click("Recover");
    window.ctrl(Key::S);
    assert!(window.file("level.ron").contains("Play(\"run\")"));
    assert_eq!(Character::load(window.path("walker.ron")).unwrap().clips[1].name, "run");
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_changed_meanwhile() {
    let mut window = Window::two_boxes();
    window.move_a();
    fs::write(window.path("level.ron"), theirs()).unwrap();
    let mut window = window.crashed(Request::Command(Command::New));
    window.click("Recover");
    assert!(window.has("has changed on disk") && window.def("a").at.x == 130.0);
}

#[test]
fn quitting_leaves_no_backup() {
    let mut window = Window::two_boxes();
    window.move_a();
    window.ctrl(Key::Q);
    window.click("Don't save");
    assert_eq!(fs::read_dir(window.path("recovery")).unwrap().count(), 0);
}

#[test]
fn a_reload_still_counts_a_rename_in_an_open_character_as_unsaved() {
    let mut window = with_an_unsaved_rename();
    window.write("level.ron", &window.file("level.ron").replace("ticks: 100", "ticks: 9"));
    let level = &window.editor().project[window.editor().tabs()[0].document];
    assert!(
        window.editor().dialog.is_none()
            && level.as_level().unwrap().level().settings.ticks == 9
            && level.has_unsaved_edits()
    );
}

#[test]
fn a_level_is_saved_with_an_open_character_whose_file_is_gone() {
    let mut window = with_a_walker();
    window.request(Request::Open(window.path("walker.ron")));
    fs::remove_file(window.path("walker.ron")).unwrap();
    window.activate(0);
    window.ctrl(Key::S);
    assert_eq!(window.file("walker.ron"), WALKER);
}

#[test]
fn a_backup_that_failed_is_tried_again() {
    let mut window = Window::two_boxes();
    window.write("recovery", "a file in the way of the folder");
    window.move_a();
    assert!(window.editor().backup_due_in().is_some());
    fs::remove_file(window.path("recovery")).unwrap();
    while let Some(wait) = window.editor().backup_due_in() {
        std::thread::sleep(wait);
        window.settle();
    }
    assert!(window.crashed(Request::Command(Command::New)).has("Recover unsaved work?"));
}

#[test]
fn a_drive_stays_with_its_box_through_a_reload_or_goes_with_it() {
    let without_a: String = TWO_BOXES.split_inclusive('\n').filter(|line| !line.contains("\"a\"")).collect();
    for (text, steered) in [(theirs(), &["a"][..]), (without_a, &[])] {
        let mut window = Window::two_boxes();
        window.select(&["a"]);
        window.key(Key::P);
        window.harness.key_down(Key::ArrowRight);
        window.harness.run_steps(5);
        window.harness.key_up(Key::ArrowRight);
        window.key(Key::P);
        window.write("level.ron", &text);
        for item in window.editor().items().iter() {
            let has_moved = window.shown(&item.def.name).placed.at != item.def.at;
            assert_eq!(has_moved, steered.contains(&&*item.def.name));
        }
        window.request(Request::Command(Command::KeepDrive));
        let scripted = window.editor().items().iter().filter(|item| !item.role.script.is_empty());
        assert_eq!(scripted.map(|item| &item.def.name).collect::<Vec<_>>(), steered);
    }
}

#[test]
fn a_name_that_is_being_typed_goes_to_no_other_box_after_a_reload() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    window.key(Key::F2);
    window.type_text("z");
    window.write("level.ron", &theirs());
    window.key(Key::Enter);
    assert_eq!(window.names(), ["c", "a", "b"]);
}

#[test]
fn a_reloaded_character_stays_on_its_clip() {
    let mut window = Window::on(WALKER);
    window.click("Clip walk");
    window.write("level.ron", &WALKER.replace("clips: [", r#"clips: [(name: "new", frames: [(ticks: 1)]), "#));
    assert_eq!(window.edited().clip().name, "walk");
}

#[test]
fn quitting_asks_when_the_file_has_been_spoilt() {
    for is_noticed in [true, false] {
        let mut window = Window::two_boxes();
        fs::write(window.path("level.ron"), "").unwrap();
        if is_noticed {
            window.settle();
        }
        window.request(Request::Command(Command::Quit));
        window.click("Save");
        window.click("Overwrite the file");
        assert!(window.editor().has_quit() && window.file("level.ron") == TWO_BOXES);
    }
}

#[test]
fn a_save_or_a_quit_waits_for_the_run_that_is_being_kept() {
    let mut window = Window::on(&TWO_BOXES.replace("(250, 200)", "(100, 100)"));
    window.harness.state_mut().editor.handle(Request::Command(Command::KeepRun));
    window.harness.state_mut().editor.handle(Request::Command(Command::Quit));
    assert!(!window.editor().has_quit());
    window.harness.state_mut().editor.handle(Request::CloseDialog);
    window.request(Request::Command(Command::Save));
    assert_eq!(crate::Level::load(window.path("level.ron")).unwrap().expect.len(), 1);
}

#[test]
fn a_long_gesture_is_backed_up_before_it_ends() {
    let mut window = Window::two_boxes();
    window.press([100.0, 100.0]);
    window.move_to([130.0, 100.0]);
    std::thread::sleep(window.editor().backup_due_in().unwrap());
    window.settle();
    let mut window = window.crashed(Request::Command(Command::New));
    window.click("Recover");
    assert_eq!(window.def("a").at.x, 130.0);
}

#[test]
fn key_repeats_within_one_frame_are_one_edit() {
    let mut window = Window::two_boxes();
    window.select(&["a"]);
    let before = window.editor().document().revision();
    let modifiers = egui::Modifiers::NONE;
    let press = egui::Event::Key { key: Key::ArrowRight, physical_key: None, pressed: true, repeat: true, modifiers };
    window.harness.input_mut().events.extend(vec![press; 7]);
    window.harness.step();
    assert_eq!((window.def("a").at.x, window.editor().document().revision()), (107.0, before + 1));
}

#[test]
#[cfg(unix)]
fn a_file_is_one_document_under_any_of_its_names() {
    let mut window = with_a_walker();
    fs::create_dir(window.path("links")).unwrap();
    for name in ["level.ron", "walker.ron"] {
        std::os::unix::fs::symlink(window.path(name), window.path("links").join(format!("to {name}"))).unwrap();
    }
    for name in ["links/to level.ron", "walker.ron", "links/to walker.ron"] {
        window.request(Request::Open(window.path(name)));
    }
    assert!(window.editor().dialog.is_none() && window.editor().tabs().len() == 2);
}

/// The files were left by the first release, for documents in the folder `/game`.
#[test]
fn work_that_the_first_release_backed_up_is_recovered() {
    let folder = std::rc::Rc::new(tempfile::tempdir().unwrap());
    let here = crate::app::paths::absolute(folder.path()).to_string_lossy().replace('\\', "/");
    for entry in walkdir::WalkDir::new("tests/stored/recovery").into_iter().map(Result::unwrap) {
        let copy = folder.path().join(entry.path().strip_prefix("tests/stored/recovery").unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::write(copy, fs::read_to_string(entry.path()).unwrap().replace("\"/game", &format!("\"{here}")))
                .unwrap();
        }
    }
    let mut window = Window::opening(Request::Command(Command::New), folder);
    window.click("Recover");
    for index in 0..2 {
        window.activate(index);
        window.ctrl(Key::S);
        assert_eq!(window.editor().dialog, None);
    }
    assert!(
        window.file("level.ron").contains("at: (100, 101), shape: Rect(40, 40), dst: [\"body\"]), // the attacker")
    );
    assert_eq!(Character::load(window.path("walker.ron")).unwrap().clips[0].frames.len(), 2);
}
