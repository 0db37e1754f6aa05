//! Paths, and how one file refers to another.

use std::path::{Component, Path, PathBuf};

/// Without `.` and `..`, so that two spellings of a path compare equal.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => {
                // Unix leaves a linked folder by the way that its target has, and not by the way that it came.
                if cfg!(unix) && plain.is_symlink() {
                    plain = plain.canonicalize().unwrap_or(plain);
                }
                plain.pop();
            }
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
    let direct = relative(target, folder);
    match folder.canonicalize() {
        Ok(real) if resolved(&direct, folder) != target => relative(target, &real),
        _ => direct,
    }
}

fn relative(target: &str, folder: &Path) -> String {
    let shared = Path::new(target).components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.into();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(Path::new(target).components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[test]
#[cfg(unix)]
fn a_reference_from_a_linked_folder_leads_to_its_file() {
    let root = tempfile::tempdir().unwrap();
    let [real, link, file] =
        ["far/deep/levels", "levels", "hero.ron"].map(|name| root.path().canonicalize().unwrap().join(name));
    std::fs::create_dir_all(&real).and_then(|()| std::os::unix::fs::symlink(&real, &link)).unwrap();
    let typed = reference(file.to_str().unwrap(), &link, Some("../hero.ron"));
    assert_eq!((&*typed, Path::new(&resolved(&typed, &link))), ("../../../hero.ron", &*file));
}
