//! Replacing a file all at once.

use std::fs;
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use super::FileError;
use super::disk::check_length;

/// Writes beside the file and renames over it, so that a failure at any point leaves the old one whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileError::new(format!("cannot save it: {error}")).in_file(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // It could not be read again.
    check_length(bytes.len())?;
    let target = follow_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = fs::metadata(&target).ok();
    // A rename would replace a read-only file without a word.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Created like any other file, where a temporary one would be private to the user.
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".hitscope-").suffix(".tmp").make_in(folder, create)?;
    if let Some(old) = old {
        // Only some users may give a file away, and the others must still be able to save.
        #[cfg(unix)]
        let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft.as_file(), None, Some(old.gid())));
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// The file that a symbolic link leads to, whether or not it exists yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
