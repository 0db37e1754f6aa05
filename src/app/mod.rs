//! The program: the command line, and with the feature `editor` its window. Each module uses only those above it.

mod methods;

mod paths;

mod progress;

#[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "pictures use only a few of the dark tones"))]
mod palette;

mod backdrop;

mod analysis;

mod report;

mod import;

mod live;

mod cli;

#[cfg(feature = "editor")]
mod host;

#[cfg(feature = "editor")]
mod editor;

#[cfg(feature = "editor")]
mod ui;

#[cfg(feature = "benchmark")]
pub mod benchmark;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

/// Runs `hitscope` with the arguments of this process.
pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "editor")]
    let open_editor = ui::open;
    #[cfg(not(feature = "editor"))]
    let open_editor = |_| Err("this build has no editor. Build it with the default features, or see --help.".into());
    cli::main(open_editor)
}
