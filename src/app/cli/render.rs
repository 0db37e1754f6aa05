//! `hitscope render`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::progress::running;
use crate::app::report::picture::Picture;
use crate::character::Character;
use crate::collision::Tick;
use crate::format::{Content, FileError, Source, write_atomically};
use crate::support::limits::MAX_TICKS;
use crate::support::text::{count, find_name, has_extension, printable};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The level's or the character's file
    file: PathBuf,
    /// The tick to draw [default: 0 of a level, and every frame of a clip]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..i64::from(MAX_TICKS)))]
    tick: Option<u32>,
    /// The character's clip to draw [default: its first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    clip: Option<String>,
    /// Where to write the picture, or - for standard output
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let file = &arguments.file;
    let target = &arguments.out;
    let is_piped = target == Path::new("-");
    // This check also keeps a typo from overwriting a level or a sheet.
    if !is_piped && !has_extension(target, "svg") {
        return Err(FileError::new("the picture is SVG, so its name must end in .svg").in_file(target).into());
    }
    let source = Source::load(file)?;
    let folder = &source.base_folder(file);
    let picture = match source.content() {
        Content::Level(_) if arguments.clip.is_some() => Err("--clip is for a character, and this is a level".into()),
        Content::Level(level) => {
            let tick = arguments.tick.unwrap_or(0);
            Ok(running(file, tick, |keep_going| Picture::of_tick(level, Tick(tick), folder, keep_going))?)
        }
        Content::Character(character) => of_character(character, arguments, folder),
    };
    let picture = picture.map_err(|cause| FileError::new(cause).in_file(file))?;
    for warning in picture.warnings() {
        let _ = writeln!(io::stderr(), "warning: {}", printable(warning));
    }
    if is_piped {
        return Ok(write!(out, "{picture}")?);
    }
    Ok(write_atomically(target, picture.to_string().as_bytes())?)
}

fn of_character(character: &Character, arguments: &Arguments, folder: &Path) -> Result<Picture, String> {
    let index = match &arguments.clip {
        None => Ok(0),
        Some(name) => find_name(name, character.clip_names()).map_or_else(|| character.clip_index(name), Ok),
    };
    let clip = &character.clips[index.map_err(|error| error.to_string())?];
    let frames = match arguments.tick {
        None => 0..clip.frames.len(),
        Some(tick) => {
            let Some(frame) = clip.frame_at(tick) else {
                let length = count(clip.ticks() as usize, "tick");
                return Err(format!("the clip {:?} has {length}, so there is no tick {tick}", clip.name));
            };
            frame..frame + 1
        }
    };
    Ok(Picture::of_frames(character, clip, frames, folder))
}
