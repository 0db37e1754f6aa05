//! What the window needs of its screen and its operating system.

use egui::{Vec2, ViewportCommand, vec2};

/// Fits a screen of 1366 by 768, with a title bar and a task bar.
pub const SMALL_WINDOW: Vec2 = vec2(1280.0, 660.0);
/// Fits the same screen at a scale of 125%.
pub const SMALLEST_WINDOW: Vec2 = vec2(1040.0, 520.0);
const ROOMY_WINDOW: Vec2 = vec2(1440.0, 900.0);
/// What is left free around a first window, for its title bar and the desktop's bars.
const SCREEN_MARGIN: Vec2 = vec2(40.0, 100.0);

/// Gives the first window a size that suits its screen, in the middle of that.
pub fn fit_to_screen(creation: &eframe::CreationContext) {
    let Some(monitor) = creation.winit_window().and_then(|window| window.current_monitor()) else { return };
    let scale = monitor.scale_factor() as f32;
    let screen = vec2(monitor.size().width as f32, monitor.size().height as f32) / scale;
    let corner = egui::pos2(monitor.position().x as f32, monitor.position().y as f32) / scale;
    let size = first_size(screen);
    let spare = (screen - size - vec2(0.0, SCREEN_MARGIN.y)).max(Vec2::ZERO);
    creation.egui_ctx.send_viewport_cmd(ViewportCommand::InnerSize(size));
    creation.egui_ctx.send_viewport_cmd(ViewportCommand::OuterPosition(corner + spare / 2.0));
}

fn first_size(screen: Vec2) -> Vec2 {
    (screen - SCREEN_MARGIN).clamp(SMALLEST_WINDOW, ROOMY_WINDOW)
}

/// Windows opens a console for a program that is started by a double click. Tells whether it has closed such a one.
/// A console that a shell shares stays, so that errors can be read there.
#[cfg(windows)]
pub fn leave_own_console() -> bool {
    use win32console::console::WinConsole;
    let processes = WinConsole::get_process_list().unwrap_or_default();
    processes.iter().filter(|&&id| id != 0).count() == 1 && WinConsole::free_console().is_ok()
}

#[cfg(not(windows))]
pub fn leave_own_console() -> bool {
    false
}

/// The Mac's default menu takes Cmd+Q and ends the program unasked. Without that menu, the keys reach the editor.
#[cfg(target_os = "macos")]
pub fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| _ = builder.with_default_menu(false)))
}

#[cfg(not(target_os = "macos"))]
pub fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    None
}

#[test]
fn the_first_window_leaves_room_for_the_bars_of_a_small_screen() {
    assert_eq!(first_size(vec2(1366.0, 768.0)), vec2(1326.0, 668.0));
    assert_eq!(first_size(vec2(2560.0, 1440.0)), ROOMY_WINDOW);
}
