//! Timing, adding and reordering frames.

use egui::{Key, vec2};

use super::Window;
use crate::character::End;

#[test]
fn the_timeline_drags_lengths_bars_and_frames_each_in_one_undo_step() {
    let mut window = Window::boxer();
    let first = window.edited().character.clone();
    let tick = window.node("Frame 0").rect().width() / 6.0;
    window.drag_widget("End of frame 0", window.node("End of frame 0").rect().center() - vec2(2.0 * tick, 0.0));
    assert_eq!((window.edited().clip().frames[0].ticks, window.edited().cursor.frame), (4, 1));
    window.drag_widget("End of attack", window.node("Frame 2").rect().right_center());
    assert_eq!(window.placing(1), [1, 2]);
    window.drag_widget("Start of attack", window.node("Frame 2").rect().left_center());
    assert_eq!(window.placing(1), [2]);
    window.drag_widget("Frame 2", window.node("Frame 0").rect().left_center());
    assert_eq!((window.placing(1), window.edited().clip().frames[0].cell.unwrap().rect.x), (vec![0], 64));
    (0..4).for_each(|_| window.ctrl(Key::Z));
    assert_eq!(window.edited().character, first);
}

#[test]
fn frames_and_clips_are_added_copied_and_deleted() {
    let mut window = Window::boxer();
    window.click("Copy to next frame");
    assert_eq!((window.placing(1), window.edited().cursor.frame), (vec![1, 2], 2));
    window.click("Duplicate the frames");
    window.click("Frame 0");
    window.click("Insert a frame");
    assert_eq!(
        (window.placing(0).len(), window.placing(1), window.edited().frame().cell.unwrap().rect.x),
        (5, vec![2, 3, 4], 32)
    );
    window.click("Delete the frames");

    window.click("Add a clip");
    window.type_text("idle");
    window.key(Key::Enter);
    window.click("Clip row 1");
    window.key(Key::Escape);
    window.click("End of the clip");
    window.click("Play");
    window.click("Duplicate the clip");
    assert_eq!((window.edited().character.clips.len(), &window.edited().clip().end), (3, &End::Play("idle".into())));
    window.click("Clip idle");
    window.click("Delete the clip");
    assert!(window.edited().character.clips.iter().all(|clip| clip.end == End::Hold && clip.frames.len() == 4));
}

#[test]
fn frames_are_reordered_from_the_keyboard() {
    let mut window = Window::boxer();
    let cells = |window: &Window| {
        window.edited().clip().frames.iter().map(|frame| frame.cell.unwrap().rect.x).collect::<Vec<_>>()
    };
    (0..2).for_each(|_| window.ctrl(Key::Period));
    assert_eq!(cells(&window), [0, 64, 32]);
    (0..3).for_each(|_| window.ctrl(Key::Comma));
    assert_eq!(cells(&window), [32, 0, 64]);
}
