//! Drawing and tuning a character's boxes.

use egui::{Key, Modifiers};

use super::Window;
use crate::app::editor::Request;
use crate::app::editor::tab::preview::subject_box;
use crate::character::{Character, Facing};
use crate::geometry::{PixelRect, Shape, Vec2};

#[test]
fn a_bare_png_becomes_a_saved_attack_that_hits_the_dummy_once() {
    let mut window = Window::boxer();
    assert_eq!((window.edges("body"), window.edges("attack")), ([-4.0, -24.0, 4.0, 0.0], [5.0, -18.0, 14.0, -14.0]));
    assert!(
        window.has("0 hits") && window.has("is 1 px from dummy/body") && window.has("row 1 | 6 | 6 | 6 | 18 | 14 |")
    );
    window.drag([36.0, 26.0], [34.0, 26.0]);
    assert!(window.has("1 hit") && window.has("attack → dummy/body: hit on tick 6"));
    window.click("Hit map");
    assert!(window.has("from 0 px to 19 px ahead"));

    window.save_as("boxer");
    let saved = Character::load(window.path("boxer.ron")).unwrap();
    assert_eq!(
        (saved.sheet.as_deref(), saved.pivot, &saved.clips),
        (Some("boxer.png"), Vec2::new(16.0, 32.0), &window.edited().character.clips)
    );
    std::fs::create_dir(window.path("cast")).unwrap();
    window.save_as("cast/boxer");
    assert!(window.file("cast/boxer.ron").contains(r#"sheet: "../boxer.png""#));
}

#[test]
fn a_drag_edits_one_frame_or_the_selected_range() {
    let mut window = Window::boxer();
    let places = |window: &Window| {
        window.edited().clip().frames.iter().map(|frame| frame.boxes[0].placed.at.x).collect::<Vec<_>>()
    };
    window.drag([16.0, 26.0], [13.0, 26.0]);
    assert_eq!(places(&window), [0.0, -3.0, 0.0]);
    window.node("Frame 2").click_modifiers(Modifiers::SHIFT);
    window.settle();
    window.key(Key::ArrowLeft);
    assert_eq!(places(&window), [0.0, -4.0, -1.0]);
    window.key(Key::Delete);
    assert_eq!(window.placing(0), [0]);
}

#[test]
fn a_box_is_dragged_while_the_attack_loops_at_the_dummy() {
    let mut window = Window::boxer();
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(14));
    window.drag([30.0, 16.0], [34.0, 16.0]);
    assert!(window.tab().playback.is_running() && window.placing(1) == [1]);
    assert_eq!(window.def("attack").shape, Shape::Rect(13.0, 4.0));
    window.click("Hit log");
    window.run_until(|window| window.has("6 boxer/attack dummy/body enter hit"));
}

#[test]
fn the_pivot_and_trimming_move_nothing_on_the_picture() {
    let mut window = Window::boxer();
    let seen =
        |window: &Window| (window.tab().scene.get(subject_box(1)).unwrap().bounds, window.shown("dummy/body").bounds);
    let (fist, dummy) = seen(&window);
    window.key(Key::Escape);
    window.drag([16.0, 32.0], [5.0, 29.0]);
    assert_eq!((window.edited().character.pivot, seen(&window).0), (Vec2::new(5.0, 29.0), fist));
    assert_eq!(seen(&window).1.min, dummy.min - Vec2::new(0.0, 3.0), "the dummy stands on the pivot's ground");
    window.click("Trim");
    let cell = window.edited().frame().cell.unwrap();
    assert_eq!((cell.rect, cell.offset), (PixelRect::new(44, 8, 18, 24), (12, 8)));
    assert_eq!(window.tab().scene.sprites[0].1.corners, [Vec2::new(12.0, 8.0), Vec2::new(30.0, 32.0)]);
    window.click("Onion skin");
    window.click("Dummy");
    window.click("Itself");
    window.click("Dummy faces right");
    assert_eq!(window.editor().items().level().actors[1].def.facing, Facing::Right);
}

#[test]
fn a_box_taken_while_the_clip_loops_is_edited_in_the_frame_that_showed_it() {
    let mut window = Window::boxer();
    window.click("Frame 0");
    window.key(Key::Escape);
    window.key(Key::P);
    window.run_until(|window| window.tick() == Some(7));
    window.drag([26.0, 16.0], [26.0, 10.0]);
    assert_eq!(window.edited().clip().frames[1].boxes[1].placed.at.y, -22.0);
}

#[test]
fn a_pasted_box_brings_the_data_of_its_frame() {
    use crate::collision::{Data, Value};
    let mut window = Window::on(
        r#"Character(version: 1, layers: ["hurt"], boxes: [(name: "fist", dst: ["hurt"], data: {"damage": 1, "push": 2})], clips: [
            (name: "jab", frames: [(ticks: 1, boxes: [(name: "fist", at: (9, -9), shape: Circle(3), data: {"damage": 5, "stun": 3})])]),
            (name: "hook", frames: [(ticks: 1)]),
        ])"#,
    );
    let original = window.edited().character.clone();
    let of_frame = Data::from([("damage".into(), Value::Int(5)), ("stun".into(), Value::Int(3))]);
    window.click("Box fist");
    let copied = window.tab().excerpt(window.editor().document()).to_ron().unwrap();
    window.click("Clip hook");
    // The first paste places the box itself, and the second a copy of it.
    for index in 0..2 {
        window.request(Request::Paste(copied.clone()));
        assert_eq!(window.edited().frame().placing(index).unwrap().data, of_frame);
        assert_eq!(window.edited().character.boxes[index].def.data, original.boxes[0].def.data);
    }
}
