//! The command line: one file per subcommand.

mod check;
mod run;
mod why;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::format::FileError;

const BAD_INPUT: u8 = 2;

/// A hitbox editor and collision debugger for 2D games.
///
/// With no subcommand it opens the editor.
#[derive(Parser)]
#[command(name = "hitscope", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The level or character to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Replay a level without a window, and print its events
    Run(run::Arguments),
    /// Tell why one box did or did not hit another
    Why(why::Arguments),
    /// Load levels and characters, and list what looks wrong in them
    Check(check::Arguments),
}

/// Why a command stopped.
enum Failure {
    BadInput(String),
    Output(io::Error),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the program. The editor is handed in, so that this module knows no window.
pub(crate) fn main(open_editor: impl FnOnce(Option<PathBuf>) -> Result<(), String>) -> ExitCode {
    let Arguments { file, command } = Arguments::parse();
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match command {
        None => open_editor(file).map_err(Failure::BadInput),
        Some(Command::Run(arguments)) => run::run(&arguments, out),
        Some(Command::Why(arguments)) => why::run(&arguments, out),
        Some(Command::Check(arguments)) => check::run(&arguments, out),
    };
    let flushed = out.flush();
    match outcome.and_then(|()| Ok(flushed?)) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => complain(&format!("cannot write the output: {error}")),
        Err(Failure::BadInput(message)) => complain(&message),
    }
    ExitCode::from(BAD_INPUT)
}

fn complain(message: &str) {
    // With standard error closed there is nobody to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "error: {message}");
}
