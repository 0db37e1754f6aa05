//! `hitscope export`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::app::report::export;
use crate::format::{Content, Source};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level's or the character's file
    file: PathBuf,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    match Source::load(&arguments.file)?.content() {
        Content::Level(level) => export::level(out, level)?,
        Content::Character(character) => export::character(out, character)?,
    }
    Ok(())
}
