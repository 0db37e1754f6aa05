//! Replacing a file all at once.

use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempPath;

use super::FileError;
use super::disk::{check_length, follow_links};

/// Writes beside the file and renames over it, so that a failure at any point leaves the old one whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|error| FileError::new(format!("cannot save it: {error}")).in_file(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file over the limit could not be read again.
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
    rename(draft.into_temp_path(), &target)
}

/// Windows refuses to replace a file that another program has open, as a game has while it reloads. So this waits.
fn rename(mut draft: TempPath, target: &Path) -> io::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let started = Instant::now();
    loop {
        match draft.persist(target) {
            Ok(()) => return Ok(()),
            Err(failure) if !is_in_use(&failure.error) || target.is_dir() => return Err(failure.error),
            Err(failure) if started.elapsed() < PATIENCE => draft = failure.path,
            Err(failure) => {
                let cause = format!("another program keeps it open, or it is protected ({})", failure.error);
                return Err(io::Error::new(failure.error.kind(), cause));
            }
        }
        thread::sleep(Duration::from_millis(1));
    }
}

fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}
