//! Noticing that files change. Looking works on every file system and however a program saves, which being told does not.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(400);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

#[derive(Default)]
pub struct Watch {
    /// Each file as it was when last asked about. The watching thread shares it.
    stamps: Arc<Mutex<BTreeMap<PathBuf, Stamp>>>,
}

impl Watch {
    /// Watches just these from now on, and gives those that are new to it or have changed.
    pub fn changed<'a>(&self, wanted: impl IntoIterator<Item = &'a Path>) -> Vec<&'a Path> {
        let (wanted, Ok(mut stamps)) = (BTreeSet::from_iter(wanted), self.stamps.lock()) else { return Vec::new() };
        stamps.retain(|path, _| wanted.contains(path.as_path()));
        let has_changed = |&path: &&Path| {
            let now = stamp(path);
            stamps.insert(path.into(), now) != Some(now)
        };
        wanted.into_iter().filter(has_changed).collect()
    }

    /// Calls `wake` when one changes, for as long as this exists.
    pub fn tell(&self, wake: impl Fn() + Send + 'static) {
        let stamps = Arc::downgrade(&self.stamps);
        std::thread::spawn(move || {
            while let Some(stamps) = stamps.upgrade() {
                if stamps.lock().is_ok_and(|stamps| stamps.iter().any(|(path, &known)| stamp(path) != known)) {
                    wake();
                }
                std::thread::sleep(LOOK_EVERY);
            }
        });
    }
}
