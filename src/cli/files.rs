//! The files that paths on the command line stand for.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::format::{FileError, Source};
use crate::text::has_ending;

pub(super) fn sources(paths: &[PathBuf]) -> impl Iterator<Item = Result<(PathBuf, Source), FileError>> {
    let load = |path: PathBuf| Source::load(&path).map(|source| (path, source));
    paths.iter().flat_map(|path| ron_files(path)).map(move |found| found.and_then(load))
}

/// The path itself, or the `.ron` files under it in order of name, leaving out hidden ones.
fn ron_files(path: &Path) -> Vec<Result<PathBuf, FileError>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let visible =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_ron = |path: &PathBuf| has_ending(path, "ron") && !path.is_dir();
    let found: Vec<_> = visible
        .map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| FileError::new(error.to_string())))
        .filter(|entry| entry.as_ref().map_or(true, is_ron))
        .collect();
    if found.is_empty() { vec![Err(FileError::new("the folder holds no .ron file").in_file(path))] } else { found }
}
