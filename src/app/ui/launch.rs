//! Opening the window, or saying in plain words why it cannot be.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::app::{App, OPEN_FILES_KEY, PREFERENCES_KEY};
use super::platform;
use crate::app::cli::Opening;
use crate::app::editor::place::Place;
use crate::app::editor::project::Loader;
use crate::app::editor::{Editor, Request};
use crate::app::host::{Host, SystemHost};
use crate::format::{Content, FileError};
use crate::support::text::{count, has_extension};

const LIBRARIES: &str = "On Debian or Ubuntu, install what the window needs with:\n  \
    sudo apt install libx11-6 libxcursor1 libx11-xcb1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri";

const WITHOUT_WINDOW: &str = "`hitscope run LEVEL` replays a level without a window.";

pub(crate) fn open(opening: Opening) -> Result<(), String> {
    let has_left_console = platform::leave_own_console();
    let outcome = open_window(opening);
    if let Err(message) = &outcome
        && has_left_console
    {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Hitscope")
            .set_description(message)
            .show();
    }
    outcome
}

fn open_window(opening: Opening) -> Result<(), String> {
    let request = first_request(&opening).map_err(|error| error.to_string())?;
    let requests = request.into_iter().chain(opening.listening.map(Request::Listen)).collect();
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
    match panic::catch_unwind(AssertUnwindSafe(|| run(requests))) {
        Ok(outcome) => outcome.map_err(|error| explain(&error)),
        Err(panic) => match panic.downcast_ref::<String>().filter(|message| is_about_a_library(message)) {
            Some(message) => Err(missing_library(message)),
            None => panic::resume_unwind(panic),
        },
    }
}

/// A file or a name that is not there is told of on the terminal, before there is a window.
fn first_request(Opening { file, from, to, tick, .. }: &Opening) -> Result<Option<Request>, FileError> {
    let Some(path) = file else { return Ok(None) };
    let refuse = |cause: String| FileError::new(cause).in_file(path);
    let host = Arc::new(SystemHost::new(|| {}));
    let is_document = !host.is_folder(path) && !has_extension(path, "png") && !crate::app::import::is_source(path);
    let loaded = is_document.then(|| Loader::new(host).load(path)).transpose()?;
    if from.is_none() && tick.is_none() {
        return Ok(Some(Request::Open(path.clone())));
    }
    let Some(Content::Level(level)) = loaded.map(|loaded| loaded.content) else {
        return Err(refuse("--from, --to and --tick are for a level, and this is not one".into()));
    };
    let known = level.names();
    let names = from.iter().chain(to).map(|name| known.spelling(name).map(Into::into).map_err(refuse));
    let names = names.collect::<Result<_, _>>()?;
    if let Some(tick) = tick.filter(|&tick| tick >= level.settings.ticks) {
        let ticks = count(level.settings.ticks as usize, "tick");
        return Err(refuse(format!("the level has {ticks}, so there is no tick {tick}")));
    }
    Ok(Some(Request::Show(path.clone(), Place { names, tick: *tick, ..Place::default() })))
}

/// Without a request, it opens what was open last time.
fn run(requests: Vec<Request>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_app_id("hitscope").with_drag_and_drop(true);
    let viewport = viewport.with_inner_size(platform::SMALL_WINDOW).with_min_inner_size(platform::SMALLEST_WINDOW);
    let viewport =
        viewport.with_icon(eframe::icon_data::from_png_bytes(include_bytes!("icon.png")).unwrap_or_default());
    let event_loop_builder = platform::event_loop_hook();
    let options =
        eframe::NativeOptions { viewport, event_loop_builder, system_font_fallback: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        creation.egui_ctx.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        let preferences = creation.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY));
        if preferences.is_none() {
            platform::fit_to_screen(creation);
        }
        let data = eframe::storage_dir("hitscope").unwrap_or_else(std::env::temp_dir);
        let samples = data.join(concat!("samples-", env!("CARGO_PKG_VERSION")));
        let waker = creation.egui_ctx.clone();
        let host = Arc::new(SystemHost::new(move || waker.request_repaint()));
        let mut editor = Editor::new(host, preferences.unwrap_or_default(), samples);
        editor.keep_backups_in(data.join("recovery"));
        let last = creation.storage.and_then(|storage| eframe::get_value(storage, OPEN_FILES_KEY));
        if requests.is_empty() {
            editor.reopen(last.unwrap_or_default());
        }
        for request in requests {
            editor.handle(request);
        }
        App::new(&creation.egui_ctx, editor).with_system_dialogs()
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
