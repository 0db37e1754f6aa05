//! The files that paths on the command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::format::{FileError, Source, check_is_file};
use crate::support::text::has_extension;

pub(super) fn sources(paths: &[PathBuf]) -> impl Iterator<Item = Result<(PathBuf, Source), FileError>> {
    let load = |path: PathBuf| Source::load(&path).map(|source| (path, source));
    paths.iter().flat_map(|path| ron_files(path)).map(move |found| found.and_then(load))
}

/// The path itself, or the `.ron` files under it in order of name, leaving out hidden ones. Links are followed, and a
/// folder that several lead to is searched once.
fn ron_files(path: &Path) -> Vec<Result<PathBuf, FileError>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let mut searched = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        if entry.depth() > 0 && is_hidden(entry.path()) {
            return false;
        }
        !entry.file_type().is_dir() || entry.path().canonicalize().map_or(true, |real| searched.insert(real))
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let found: Vec<_> = walk.filter_map(ron_file).collect();
    if found.is_empty() { vec![Err(FileError::new("the folder holds no .ron file").in_file(path))] } else { found }
}

fn ron_file(entry: Result<DirEntry, walkdir::Error>) -> Option<Result<PathBuf, FileError>> {
    match entry {
        Ok(entry) if entry.file_type().is_dir() || !has_extension(entry.path(), "ron") => None,
        // Reading a pipe would wait for ever.
        Ok(entry) => Some(match check_is_file(entry.path()) {
            Ok(()) => Ok(entry.into_path()),
            Err(cause) => Err(FileError::new(format!("cannot read it: {cause}")).in_file(entry.path())),
        }),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
            Some(link) if is_hidden(link) || (link.extension().is_some() && !has_extension(link, "ron")) => None,
            Some(link) => Some(Err(FileError::new("it is a link that leads nowhere").in_file(link))),
            None => Some(Err(FileError::new(error.to_string()))),
        },
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
