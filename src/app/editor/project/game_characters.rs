//! The project's files for the characters that a live game names, read again whenever one is saved.
//!
//! A name is only ever compared with those in the project's own files. It is never used as a path.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loader::Loader;
use super::{Catalog, Project};
use crate::app::host::{Metadata, Task};
use crate::character::Character;
use crate::format::{Content, Source};
use crate::live::protocol::name_of;

/// Which of the project's files has a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    None,
    One(PathBuf),
    Several,
}

#[derive(Default)]
pub struct GameCharacters(BTreeMap<String, Entry>);

struct Entry {
    found: Match,
    /// The file as it was when it was last read.
    metadata: Option<Metadata>,
    reading: Option<Task<Option<Read>>>,
    latest: Option<Arc<Character>>,
    /// As it was last read, from this file or from one that had the name before.
    ron: Option<String>,
}

struct Read {
    /// With the absolute path of its sheet.
    character: Arc<Character>,
    /// With the path as it was typed.
    ron: String,
}

#[derive(Default)]
pub struct CharacterNews {
    pub has_changed: bool,
    /// The name and the RON of each that has been saved with a change.
    pub saved: Vec<(String, String)>,
}

impl GameCharacters {
    pub fn matches(&self) -> impl Iterator<Item = (&str, &Match)> {
        self.0.iter().map(|(name, entry)| (name.as_str(), &entry.found))
    }

    pub fn path_of(&self, name: &str) -> Option<&Path> {
        if let Match::One(path) = &self.0.get(name)?.found { Some(path) } else { None }
    }

    pub fn by_name(&self) -> BTreeMap<String, Arc<Character>> {
        let read = |(name, entry): (&String, &Entry)| Some((name.clone(), entry.latest.clone()?));
        self.0.iter().filter_map(read).collect()
    }

    pub fn is_reading(&self) -> bool {
        self.0.values().any(|entry| entry.reading.is_some())
    }

    /// Names are kept once they have been given, so that a save reaches a game that starts again.
    pub fn update(&mut self, project: &Project, names: BTreeSet<String>) -> CharacterNews {
        const MAX_NAMES: usize = 2_000;
        for name in names.into_iter().take(MAX_NAMES.saturating_sub(self.0.len())) {
            self.0.entry(name).or_insert(Entry {
                found: Match::None,
                metadata: None,
                reading: None,
                latest: None,
                ron: None,
            });
        }
        let mut news = CharacterNews::default();
        if self.0.is_empty() {
            return news;
        }
        let files = project.characters_by_name();
        for (name, entry) in &mut self.0 {
            let found = match files.get(name.as_str()).map(Vec::as_slice) {
                Some([path]) => Match::One(path.into()),
                Some(_) => Match::Several,
                // A file that does not load for a moment, as in mid-save, is still the one.
                None if entry.latest.is_some() && entry.is_in(project) => entry.found.clone(),
                None => Match::None,
            };
            if found != entry.found {
                news.has_changed = true;
                *entry = Entry { found, metadata: None, reading: None, latest: None, ron: entry.ron.take() };
            }
            if let Some(Ok(Some(read))) = Task::finish(&mut entry.reading) {
                news.has_changed = true;
                if entry.ron.replace(read.ron.clone()).is_some_and(|before| before != read.ron) {
                    news.saved.push((name.clone(), read.ron));
                }
                entry.latest = Some(read.character);
            }
            entry.read_if_changed(project);
        }
        news
    }
}

impl Entry {
    fn is_in(&self, project: &Project) -> bool {
        let Match::One(path) = &self.found else { return false };
        project.document_at(path).is_some() || project.catalog().is_some_and(|catalog| catalog.report(path).is_some())
    }

    fn read_if_changed(&mut self, project: &Project) {
        let Match::One(path) = &self.found else { return };
        let metadata = project.host.metadata(path);
        if self.reading.is_none() && std::mem::replace(&mut self.metadata, metadata) != metadata {
            let mut loader = Loader::new(project.host.clone());
            let path = path.clone();
            self.reading = Some(Task::start(&*project.host, move |_| Some(read(&mut loader, &path))));
        }
    }
}

/// `None` if it does not load, which the project tells of.
fn read(loader: &mut Loader, path: &Path) -> Option<Read> {
    let loaded = loader.load(path).ok()?;
    let (Content::Character(character), Content::Character(typed)) = (loaded.content, loaded.source.content()) else {
        return None;
    };
    Some(Read { character, ron: Source::blank_character().character_text(typed) })
}

impl Project {
    /// The files of the folder, and for any other name those that are open or on stage.
    fn characters_by_name(&self) -> BTreeMap<&str, Vec<&Path>> {
        let mut loose = BTreeMap::<_, Vec<_>>::new();
        for (path, file) in self.characters.iter().filter(|(_, file)| file.fault.is_none()) {
            loose.entry(name_of(&file.character)).or_default().push(Path::new(path));
        }
        let mut listed = BTreeMap::<_, Vec<_>>::new();
        for (path, report) in self.catalog.iter().flat_map(Catalog::files) {
            if let Some(name) = report.and_then(|report| report.character_name.as_deref()) {
                listed.entry(name).or_default().push(path);
            }
        }
        loose.append(&mut listed);
        loose.remove("");
        loose
    }
}
