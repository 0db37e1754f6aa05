//! The command line: one file per subcommand.

mod files;

mod progress;

mod run;

mod why;

mod check;

mod test;

mod render;

mod export;

mod diff;
mod matchup;
mod moves;

mod art_flags;
mod map_flags;

mod import;

mod live;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::format::FileError;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// A hitbox editor and collision debugger for 2D games.
///
/// With no subcommand it opens the editor.
#[derive(Parser)]
#[command(name = "hitscope", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    opening: Opening,
    #[command(subcommand)]
    command: Option<Command>,
}

/// What the editor is to show first.
#[derive(clap::Args, Default)]
pub(crate) struct Opening {
    /// The level, character or project folder to open in the editor
    pub file: Option<PathBuf>,
    /// Select this attacker, and ask why it did or did not hit
    #[arg(long, value_name = "NAME", requires_all = ["file", "to"], allow_hyphen_values = true)]
    pub from: Option<String>,
    /// Select this receiver
    #[arg(long, value_name = "NAME", requires = "from", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// Go to this tick
    #[arg(long, value_name = "N", requires = "file")]
    pub tick: Option<u32>,
    #[arg(skip)]
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub listening: Option<Listening>,
}

/// How to listen for a game.
#[derive(Clone)]
pub(crate) struct Listening {
    pub port: u16,
    /// Those of web pages that are let in although they are not local.
    pub allowed_origins: Vec<String>,
}

impl Default for Listening {
    fn default() -> Self {
        Self { port: crate::live::LiveLink::PORT, allowed_origins: Vec::new() }
    }
}

#[derive(Subcommand)]
enum Command {
    /// Replay a level without a window, and print its events
    Run(run::Arguments),
    /// Tell why one box did or did not hit another
    Why(why::Arguments),
    /// Load levels and characters, and list what looks wrong in them
    Check(check::Arguments),
    /// Hold levels to their expectations
    Test(test::Arguments),
    /// Play a character's moves, and print their frame data, advantage, links and punishes
    Moves(moves::Arguments),
    /// Tell which of two clips hits first
    Matchup(matchup::Arguments),
    /// Tell what differs between two characters or two levels, and what follows from it
    Diff(diff::Arguments),
    /// Draw a tick of a level as SVG, or a clip of a character as SVG, PNG or GIF
    Render(render::Arguments),
    /// Print a level or a character as JSON, for other engines
    Export(export::Arguments),
    /// Turn a file from Aseprite, Tiled, LDtk or MUGEN into levels or a character
    Import(Box<import::Arguments>),
    /// Listen for a running game, and show it in the editor or save it as a recording
    Live(live::Arguments),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Why a command stopped.
enum Failure {
    /// A test has failed or two files differ, and the output has told of it.
    Told,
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
pub(crate) fn main(open_editor: impl FnOnce(Opening) -> Result<(), String>) -> ExitCode {
    let Arguments { opening, command } = Arguments::parse();
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match command {
        None => open_editor(opening).map_err(Failure::BadInput),
        Some(Command::Run(arguments)) => run::run(&arguments, out),
        Some(Command::Why(arguments)) => why::run(&arguments, out),
        Some(Command::Check(arguments)) => check::run(&arguments, out),
        Some(Command::Test(arguments)) => test::run(&arguments, out),
        Some(Command::Moves(arguments)) => moves::run(&arguments, out),
        Some(Command::Matchup(arguments)) => matchup::run(&arguments, out),
        Some(Command::Diff(arguments)) => diff::run(&arguments, out),
        Some(Command::Render(arguments)) => render::run(&arguments, out),
        Some(Command::Export(arguments)) => export::run(&arguments, out),
        Some(Command::Import(arguments)) => import::run(&arguments, out),
        Some(Command::Live(arguments)) => live::run(arguments, open_editor, out),
        Some(Command::Completions { shell }) => completions(shell, out),
    };
    let flushed = out.flush();
    match outcome.and_then(|()| Ok(flushed?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Told) => return ExitCode::from(FAILED),
        // The reader has seen enough, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => complain(&format!("cannot write the output: {error}")),
        Err(Failure::BadInput(message)) => complain(&message),
    }
    ExitCode::from(BAD_INPUT)
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Result<(), Failure> {
    // `generate` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "hitscope", &mut script);
    Ok(out.write_all(&script)?)
}

fn complain(message: &str) {
    // With standard error closed there is nobody to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "error: {message}");
}
