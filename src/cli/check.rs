//! `hitscope check`

use std::io::Write;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Failure, complain};
use crate::format::FileError;
use crate::level::Level;
use crate::lint;
use crate::report::{json, plain};
use crate::text::count;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Level files, or folders to search for .ron files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object per problem and line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (mut levels, mut problems, mut refused) = (0, 0, 0);
    for found in arguments.paths.iter().flat_map(|path| level_files(path)) {
        let (path, level) = match found.and_then(|path| Level::load(&path).map(|level| (path, level))) {
            Ok(loaded) => loaded,
            Err(error) => {
                out.flush()?;
                complain(&error.to_string());
                refused += 1;
                continue;
            }
        };
        levels += 1;
        for problem in lint::check(&level) {
            problems += 1;
            if arguments.json {
                json::problem(out, &path, &level, &problem)
            } else {
                plain::problem(out, &path, &problem)
            }?;
        }
    }
    if !arguments.json && levels > 0 {
        writeln!(out, "{} in {}", count(problems, "problem"), count(levels, "level"))?;
    }
    if refused > 0 {
        Err(Failure::BadInput(format!("{} could not be checked", count(refused, "path"))))
    } else {
        Ok(())
    }
}

/// The path itself, or the `.ron` files under it in order of name, leaving out hidden ones.
fn level_files(path: &Path) -> Vec<Result<PathBuf, FileError>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let visible =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_level =
        |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) && !path.is_dir();
    let found: Vec<_> = visible
        .map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| FileError::new(error.to_string())))
        .filter(|entry| entry.as_ref().map_or(true, is_level))
        .collect();
    if found.is_empty() { vec![Err(FileError::new("the folder holds no .ron file").in_file(path))] } else { found }
}
