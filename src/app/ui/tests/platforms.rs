//! What Windows and the Mac do differently.

use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers};

use super::Window;

#[test]
fn shift_and_delete_deletes_frames_though_windows_sends_it_as_cut() {
    let mut window = Window::boxer();
    window.hold(Modifiers::SHIFT);
    window.harness.event(Event::Cut);
    window.hold(Modifiers::NONE);
    window.settle();
    assert_eq!((window.edited().clip().frames.len(), window.edited().character.boxes.len()), (2, 2));
}

#[test]
fn a_mac_is_told_of_cmd_and_asked_before_it_quits() {
    let mut window = Window::two_boxes();
    assert!(window.has("Ctrl in the list"));
    window.harness.ctx.set_os(OperatingSystem::Mac);
    window.drag([100.0, 100.0], [130.0, 100.0]);
    window.key(Key::Escape);
    assert!(window.has("Cmd in the list") && !window.has("Ctrl"));
    window.keys(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    assert!(window.has("Save the changes"));
}
