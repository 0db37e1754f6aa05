//! Paths, and how one file refers to another.

use std::path::{Component, Path, PathBuf};

/// Without `.` and `..`, so that two spellings of a path compare equal.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn resolved(reference: &str, folder: &Path) -> String {
    absolute(&folder.join(reference)).to_string_lossy().into_owned()
}

/// How a file in `folder` names `target`: as it was `typed`, if that still leads there.
pub fn reference(target: &str, folder: &Path, typed: Option<&str>) -> String {
    if let Some(typed) = typed.filter(|typed| resolved(typed, folder) == target) {
        return typed.into();
    }
    let shared = Path::new(target).components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(Path::new(target).components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
