//! Splitting clips and moving frames between them, also before importing again.

use egui::{Key, Modifiers, vec2};

use super::{Window, png};
use crate::app::editor::Request;
use crate::app::editor::command::Command;

impl Window {
    fn split_at(&mut self, frame: &str, name: &str) {
        self.click(frame);
        self.keys(Modifiers::SHIFT, Key::K);
        self.type_text(name);
        self.key(Key::Enter);
    }
}

#[test]
fn a_clip_is_split_and_its_frames_are_dragged_onto_another() {
    let mut window = Window::boxer();
    let whole = window.edited().character.clone();
    window.split_at("Frame 1", "jab");
    assert_eq!(window.clip_cells(), [("row 1", vec![(0, 0)]), ("jab", vec![(32, 0), (64, 0)])]);

    let row = window.node("Clip row 1").rect().center();
    window.drag_widget("Frame 1", row + vec2(0.0, 200.0));
    assert_eq!(window.clip_cells()[1].1, [(32, 0), (64, 0)], "a drop on nothing moves nothing");
    window.drag_widget("Frame 0", row);
    assert_eq!(window.clip_cells(), [("row 1", vec![(0, 0), (32, 0)]), ("jab", vec![(64, 0)])]);
    assert_eq!(window.placing(1), [1]);
    // The move, the name and the split.
    for _ in 0..3 {
        window.ctrl(Key::Z);
    }
    assert_eq!(window.edited().character, whole);
}

#[test]
fn a_range_of_frames_is_moved_by_the_menu() {
    let mut window = Window::boxer();
    window.node("Frame 2").click_modifiers(Modifiers::SHIFT);
    window.settle();
    window.request(Request::Command(Command::MoveFramesToClip));
    window.click("Move to A new clip");
    window.type_text("jab");
    window.key(Key::Enter);
    assert_eq!(window.clip_cells(), [("row 1", vec![(0, 0)]), ("jab", vec![(32, 0), (64, 0)])]);

    window.request(Request::Command(Command::SelectAllFrames));
    window.request(Request::Command(Command::MoveFramesToClip));
    window.type_text("row");
    window.key(Key::Enter);
    assert_eq!(window.clip_cells(), [("row 1", vec![(0, 0), (32, 0), (64, 0)])]);
}

#[test]
fn importing_again_keeps_a_split_and_a_move() {
    let mut window = Window::two_boxes();
    let pixel = |x: u32, y: u32| if y <= x / 8 { [40 * (x / 8) as u8, 0, 0, 255] } else { [0; 4] };
    std::fs::write(window.path("art.png"), png(48, 8, pixel)).unwrap();
    let frame = |index| format!(r#"{{"frame": {{"x": {}, "y": 0, "w": 8, "h": 8}}, "duration": 100}}"#, 8 * index);
    let frames = (0..6).map(frame).collect::<Vec<_>>().join(",");
    let tags = r#"[{"name": "all", "from": 0, "to": 3}, {"name": "end", "from": 4, "to": 5}]"#;
    let export = format!(r#"{{"frames": [{frames}], "meta": {{"image": "art.png", "frameTags": {tags}}}}}"#);
    window.drop_file("bat.json", &export);
    window.choose("Import");
    window.split_at("Frame 2", "tail");
    window.drag_widget("Frame 1", window.node("Clip end").rect().center());
    let arranged = window.edited().character.clips.clone();
    assert_eq!(arranged.iter().map(|clip| clip.frames.len()).collect::<Vec<_>>(), [2, 1, 3]);

    window.drop_file("bat.json", &export);
    window.choose("Save it");
    window.choose("Import again");
    assert_eq!(window.edited().character.clips, arranged);
}
