//! Finding a symbol's uses in many files, and renaming it in all of them or in none. It runs on any thread.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::catalog::is_listed;
use super::loader::Loader;
use super::symbol::{Symbol, Use, rename_in};
use crate::app::editor::document::Loaded;
use crate::app::host::Host;
use crate::app::paths::folder_of;
use crate::app::progress::Progress;
use crate::format::{Content, FileError, FileKind, mentions};
use crate::support::text::has_extension;

#[derive(Debug, Default)]
pub struct Uses {
    /// In order of path.
    pub files: Vec<(PathBuf, Vec<Use>)>,
    /// Files that do not load and have the name in their text. They may be using it, so they stand in the way of a rename.
    pub unreadable: Vec<FileError>,
    /// The layers of all files that were searched.
    pub layers: BTreeSet<String>,
    /// For a layer, the others that one file declares with it, and that file. It cannot take their names.
    pub layers_beside: BTreeMap<String, PathBuf>,
}

/// Searches the files, and the characters that they use.
pub fn find_uses(symbol: &Symbol, files: BTreeSet<PathBuf>, loader: &mut Loader, progress: &Progress) -> Option<Uses> {
    let mut uses = Uses::default();
    let mut seen = files.clone();
    let mut unsearched = Vec::from_iter(files);
    while let Some(file) = unsearched.pop() {
        progress.report((seen.len() - unsearched.len()) as u32, seen.len() as u32)?;
        let Ok(bytes) = loader.read(&file) else { continue };
        let may_use_it = FileKind::of(&bytes) != FileKind::Foreign && mentions(&bytes, &symbol.name());
        let mut content = match loader.decode_file(bytes, &file) {
            Ok(loaded) => loaded.content,
            Err(error) => {
                uses.unreadable.extend(may_use_it.then_some(error));
                continue;
            }
        };
        let layers = match &content {
            Content::Level(level) => {
                let characters = level.actors.iter().map(|actor| PathBuf::from(&actor.path));
                unsearched.extend(characters.filter(|path| seen.insert(path.clone())));
                &level.settings.layers
            }
            Content::Character(character) => &character.layers,
        };
        uses.layers.extend(layers.iter().map(|layer| layer.name.clone()));
        if matches!(symbol, Symbol::Layer(name) if layers.iter().any(|layer| layer.name == *name)) {
            uses.layers_beside.extend(layers.iter().map(|layer| (layer.name.clone(), file.clone())));
        }
        let same = if let Symbol::File(path) = symbol { path.to_string_lossy().into_owned() } else { symbol.name() };
        let found = rename_in(&mut content, &file, symbol, &same);
        if !found.is_empty() {
            uses.files.push((file, found));
        }
    }
    uses.files.sort_by(|a, b| a.0.cmp(&b.0));
    Some(uses)
}

/// A file's path and all that it holds.
#[derive(Clone, Debug)]
pub struct FileState {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Changes to several files, each as its state before and after.
#[derive(Clone, Debug)]
pub struct Transaction(pub Vec<[FileState; 2]>);

impl Transaction {
    /// What it comes to in these files when one symbol becomes the other. Nothing is written.
    pub fn of_rename(
        [symbol, renamed]: &[Symbol; 2],
        files: &[PathBuf],
        loader: &mut Loader,
    ) -> Result<Self, FileError> {
        let host = loader.host.clone();
        let moved =
            if let (Symbol::File(old), Symbol::File(new)) = (symbol, renamed) { Some((old, new)) } else { None };
        let new = moved.map_or_else(|| renamed.name(), |(_, path)| path.to_string_lossy().into_owned());
        let files: BTreeSet<_> = files.iter().chain(moved.map(|(old, _)| old)).collect();
        let mut changes = Vec::new();
        for file in files {
            let before = FileState { path: file.clone(), bytes: loader.read(file)? };
            let mut loaded = loader.decode_file(before.bytes.clone(), file)?;
            let mut content = loaded.content.clone();
            rename_in(&mut content, file, symbol, &new);
            let path = moved.filter(|(old, _)| *old == file).map_or(file, |(_, path)| path).clone();
            if folder_of(&path) != folder_of(file) {
                loaded.location.folder = folder_of(&path).into();
            }
            changes.push([before, FileState { path, bytes: loaded.snapshot(content).bytes(&*host) }]);
        }
        Ok(Self(changes))
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().map(|[before, after]| [after.clone(), before.clone()]).collect())
    }

    /// Writes every file or none, and gives each as it then loads, in order. It refuses a file that someone else has
    /// changed, and one that would no longer load.
    pub fn commit(&self, loader: &mut Loader) -> Result<Vec<Loaded>, FileError> {
        let host = loader.host.clone();
        for [before, after] in &self.0 {
            if loader.read(&before.path)? != before.bytes {
                return Err(FileError::new("it has been changed since").in_file(&before.path));
            }
            if host.metadata(&after.path).is_some() && host.absolute(&after.path) != host.absolute(&before.path) {
                return Err(FileError::new("there is already a file of this name").in_file(&after.path));
            }
        }
        let loaded = self.load(loader)?;
        for (done, [before, after]) in self.0.iter().enumerate() {
            if let Err(error) = replace(&*host, before, after) {
                return Err(self.roll_back(done, &*host, error));
            }
        }
        Ok(loaded)
    }

    /// Levels are read last, so that they find their characters as those will be.
    fn load(&self, loader: &mut Loader) -> Result<Vec<Loaded>, FileError> {
        for [_, after] in self.0.iter().filter(|[_, after]| FileKind::of(&after.bytes) == FileKind::Character) {
            if let Content::Character(character) = loader.decode_file(after.bytes.clone(), &after.path)?.content {
                loader.put_character(&after.path, character);
            }
        }
        let load = |[_, after]: &[FileState; 2]| {
            let mut loaded = loader.decode_file(after.bytes.clone(), &after.path)?;
            // Where only the letter case changes, the file system still knows the old spelling.
            loaded.location.path = Some(after.path.clone());
            Ok(loaded)
        };
        self.0.iter().map(load).collect()
    }

    /// Takes back the first `done` changes after a failure, and gives the error to show.
    fn roll_back(&self, done: usize, host: &dyn Host, error: FileError) -> FileError {
        let undone = self.0[..done].iter().map(|[before, after]| replace(host, after, before));
        match undone.filter_map(Result::err).collect::<Vec<_>>().first() {
            None => error,
            Some(stuck) => {
                FileError::new(format!("{} Not all could be put back: {}", error.headline(), stuck.headline()))
            }
        }
    }
}

/// Where a file goes for a name that was typed, which may lead to another folder.
pub fn new_path(old: &Path, typed: &str, host: &dyn Host) -> Result<PathBuf, FileError> {
    // Levels read a backslash in a path as a slash.
    let typed = typed.replace('\\', "/");
    let (folders, name) = typed.rsplit_once('/').unwrap_or(("", &typed));
    if name.is_empty() {
        return Err(FileError::new(format!("{typed:?} is a folder, and needs a file's name after it")));
    }
    let folders = folders.split('/').filter(|folder| !matches!(*folder, "." | ".."));
    if let Some(hidden) = folders.chain([name]).find(|part| !is_listed(part.as_ref())) {
        return Err(FileError::new(format!("the name {hidden:?} would hide the file from the project")));
    }
    let mut path = host.absolute(folder_of(&folder_of(old).join(&typed))).join(name);
    if !has_extension(&path, "ron") {
        path.add_extension("ron");
    }
    Ok(path)
}

/// If it fails, the file is as it was.
fn replace(host: &dyn Host, before: &FileState, after: &FileState) -> Result<(), FileError> {
    let is_moved = before.path != after.path;
    if is_moved {
        let moved = host.create_folder(folder_of(&after.path)).and_then(|()| host.rename(&before.path, &after.path));
        moved.map_err(|error| FileError::new(format!("cannot rename it: {error}")).in_file(&before.path))?;
    }
    let written = if before.bytes == after.bytes { Ok(()) } else { host.write(&after.path, &after.bytes) };
    if written.is_err() && is_moved {
        // The first error is the one to tell.
        let _ = host.rename(&after.path, &before.path);
    }
    written
}
