//! `hitscope live`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use super::files::warn;
use super::progress::running;
use super::{Failure, Listening, Opening};
use crate::app::live::{Listener, Session};
use crate::collision::Tick;
use crate::live::LiveLink;
use crate::support::text::{count, printable_path};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder that has the game's characters, to open in the editor
    project: Option<PathBuf>,
    /// Listen on this port of 127.0.0.1. With 0, the system chooses one
    #[arg(long, value_name = "N", default_value_t = LiveLink::PORT)]
    port: u16,
    /// Let in a web page that is not local, such as https://example.com
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Open no window: wait until a game has come and gone, and save its last minutes as a recording
    #[arg(long, value_name = "FILE", conflicts_with = "project")]
    save: Option<PathBuf>,
}

pub(super) fn run(
    arguments: Arguments,
    open_editor: impl FnOnce(Opening) -> Result<(), String>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let listening = Listening { port: arguments.port, allowed_origins: arguments.allow_origin };
    match arguments.save {
        Some(file) => record(listening, &file, out),
        None => open_editor(Opening { file: arguments.project, listening: Some(listening), ..Opening::default() })
            .map_err(Failure::BadInput),
    }
}

fn record(listening: Listening, file: &Path, out: &mut impl Write) -> Result<(), Failure> {
    // Nobody is to play for minutes, and only then hear that it cannot be saved.
    if file.is_dir() || file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(Failure::BadInput(format!("{} is no file in a folder that exists", printable_path(file))));
    }
    let (wake, woken) = mpsc::sync_channel(1);
    let session = Arc::new(Session::new(listening.allowed_origins, move || _ = wake.try_send(())));
    let listener = Listener::start(listening.port, session.clone()).map_err(Failure::BadInput)?;
    writeln!(out, "Listening on port {}.", listener.port)?;
    out.flush()?;
    let mut told = None;
    while woken.recv().is_ok() {
        let problem = session.problem();
        if let Some(problem) = problem.as_ref().filter(|_| problem != told) {
            warn(&problem.to_string());
        }
        told = problem;
        if session.games_ended() > 0 {
            break;
        }
    }
    drop(listener);

    let capture = session.capture_since(None).map(|(capture, _)| capture).unwrap_or_default();
    let Some(last) = capture.ticks().checked_sub(1) else {
        return Err(Failure::BadInput("the game left before it had sent a tick".into()));
    };
    let (level, divergence) =
        running(file, capture.ticks(), |goes_on| capture.recording(Tick(0)..=Tick(last), goes_on))?;
    level.save(file)?;
    let [ticks, boxes] = [count(capture.ticks() as usize, "tick"), count(level.boxes.len(), "box")];
    writeln!(out, "Saved {ticks} of {boxes} to {}.", printable_path(file))?;
    if let Some(divergence) = divergence {
        writeln!(out, "{divergence}")?;
        return Err(Failure::Told);
    }
    Ok(())
}
