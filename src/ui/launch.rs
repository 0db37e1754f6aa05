//! Opening the window, or saying in plain words why it cannot be.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use super::app::{App, PREFERENCES_KEY};
use crate::editing::{Departure, Desk};
use crate::format::Source;

const LIBRARIES: &str = "On Debian or Ubuntu, install what the window needs with:\n  \
    sudo apt install libx11-6 libxcursor1 libx11-xcb1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri";

const WITHOUT_WINDOW: &str = "`hitscope run LEVEL` replays a level without a window.";

pub(crate) fn open(file: Option<PathBuf>) -> Result<(), String> {
    if let Some(path) = &file
        && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
        && let Err(error) = Source::load(path)
    {
        return Err(error.to_string());
    }
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(format!(
            "there is no display to open the editor on: neither DISPLAY nor WAYLAND_DISPLAY is set.\n\
             Start it from a desktop, or over `ssh -X`. {WITHOUT_WINDOW}"
        ));
    }
    // The window library panics when it cannot load the keyboard library.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(is_about_a_library) {
            usual_hook(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| run(file.map_or(Departure::Sample(0), Departure::Open)))) {
        Ok(outcome) => outcome.map_err(|error| explain(&error)),
        Err(panic) => match panic.downcast_ref::<String>().filter(|message| is_about_a_library(message)) {
            Some(message) => Err(missing_library(message)),
            None => panic::resume_unwind(panic),
        },
    }
}

fn run(first: Departure) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_app_id("hitscope").with_drag_and_drop(true);
    let viewport = viewport.with_inner_size([1440.0, 900.0]).with_min_inner_size([1080.0, 600.0]);
    let options = eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        creation.egui_ctx.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        let preferences = creation.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        let data = eframe::storage_dir("hitscope").unwrap_or_else(std::env::temp_dir);
        let samples = data.join(concat!("samples-", env!("CARGO_PKG_VERSION")));
        App::new(&creation.egui_ctx, Desk::opening(first, preferences.unwrap_or_default(), samples))
            .with_system_dialogs()
    };
    eframe::run_native("Hitscope", options, Box::new(|creation| Ok(Box::new(create(creation)))))
}

fn is_about_a_library(message: &str) -> bool {
    ["could not be loaded", "Could not load", "Failed to load", "cannot open shared object"]
        .iter()
        .any(|words| message.contains(words))
}

fn missing_library(message: &str) -> String {
    let name = message.split([' ', ':', '(', ')']).find(|word| word.starts_with("lib") && word.contains(".so"));
    format!(
        "the editor needs a system library that is missing: {}.\n{LIBRARIES}",
        name.unwrap_or(cause(message)).trim_end_matches('.')
    )
}

/// The window library's messages begin with a place in its source.
fn cause(message: &str) -> &str {
    message.rsplit(": ").next().unwrap_or(message)
}

fn explain(error: &eframe::Error) -> String {
    let message = error.to_string();
    match error {
        _ if is_about_a_library(&message) => missing_library(&message),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            let cause = cause(&message);
            format!(
                "the editor cannot reach the display ({cause}).\n\
                 Check that DISPLAY or WAYLAND_DISPLAY names one that is running. {WITHOUT_WINDOW}"
            )
        }
        _ => format!(
            "the editor cannot start OpenGL, which it draws with ({message}).\nCheck the graphics driver. {LIBRARIES}"
        ),
    }
}
