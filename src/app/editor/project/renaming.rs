//! Renames across files, and their own undo history.
//!
//! A rename changes files on disk. Each open document among them takes its new file as an undo step, and all those steps
//! share the rename's serial. Undoing it puts the old files back, and takes that step back in each document.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Project;
use super::loader::Loader;
use super::rename::{Transaction, Uses, find_uses, new_path};
use super::symbol::Symbol;
use crate::app::editor::document::{Document, DocumentId, Loaded, Serial};
use crate::app::host::Task;
use crate::app::progress::Progress;
use crate::format::FileError;

pub const RENAME_LABEL: &str = "Rename everywhere";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Do,
    Undo,
    Redo,
}

#[derive(Clone)]
struct Rename {
    serial: Serial,
    /// Before and after.
    symbols: [Symbol; 2],
    transaction: Transaction,
}

struct Written {
    rename: Rename,
    loaded: Vec<Loaded>,
    loader: Loader,
}

#[derive(Default)]
pub(super) struct Renames {
    done: Vec<Rename>,
    undone: Vec<Rename>,
    writing: Option<Task<Result<Written, FileError>>>,
    under_way: Option<Direction>,
}

impl Project {
    /// Searches the project's files and the open ones, as they are with their unsaved edits.
    pub fn find_uses(&self, symbol: Symbol) -> Task<Uses> {
        let files = self.searched_files();
        let mut loader = self.loader_of_edits();
        Task::start(&*self.host, move |progress| find_uses(&symbol, files, &mut loader, progress))
    }

    fn searched_files(&self) -> BTreeSet<PathBuf> {
        let listed = self.catalog.iter().flat_map(|catalog| catalog.files()).map(|(path, _)| path);
        listed.chain(self.documents.values().filter_map(Document::path)).map(PathBuf::from).collect()
    }

    /// The documents must have been saved. It searches again, since files may have come or changed.
    pub fn start_rename(&mut self, symbol: Symbol, new: String) {
        let files = self.searched_files();
        let root = self.catalog.as_ref().map(|catalog| catalog.root().to_owned());
        self.start_writing(Direction::Do, move |loader| {
            let renamed = match &symbol {
                Symbol::File(old) if root.is_some_and(|root| !old.starts_with(root)) => {
                    return Err(FileError::new("it lies outside the project, where others may use it").in_file(old));
                }
                Symbol::File(old) => Symbol::File(new_path(old, &new, &*loader.host)?),
                _ => symbol.renamed(&new),
            };
            let users = users_of(&symbol, files, loader)?;
            let symbols = [symbol, renamed];
            Ok(Rename {
                serial: Serial::next(),
                transaction: Transaction::of_rename(&symbols, &users, loader)?,
                symbols,
            })
        });
    }

    /// Undo in this document is about a rename, since it has had no edit since.
    pub fn undoes_rename(&self, id: DocumentId) -> bool {
        let own = self[id].next_undo().map(|(_, serial)| serial);
        self.renames.done.last().is_some_and(|rename| Some(rename.serial) >= own)
    }

    pub fn redoes_rename(&self, id: DocumentId) -> bool {
        self.renames.undone.last().is_some_and(|rename| {
            let is_next = self[id].next_redo().is_none_or(|(_, serial)| serial >= rename.serial);
            is_next && self[id].next_undo().is_none_or(|(_, serial)| serial < rename.serial)
        })
    }

    /// Undoes or redoes the last rename. It refuses while one of its files has edits that would be lost.
    pub fn turn_rename(&mut self, direction: Direction) -> Result<(), FileError> {
        let stack = if direction == Direction::Undo { &self.renames.done } else { &self.renames.undone };
        let Some(Rename { serial, symbols: [before, after], transaction }) = stack.last() else { return Ok(()) };
        let reversed =
            Rename { serial: *serial, symbols: [after.clone(), before.clone()], transaction: transaction.reversed() };
        let mut others = self.searched_files();
        for [now, _] in &reversed.transaction.0 {
            others.remove(&now.path);
            if self.document_at(&now.path).is_some_and(|id| self[id].has_unsaved_edits()) {
                let cause = "it has been edited since. Undo any edits that are left, and save it.";
                return Err(FileError::new(cause).in_file(&now.path));
            }
        }
        self.start_writing(direction, move |loader| {
            // A layer's name may always have been used elsewhere too.
            let symbol = &reversed.symbols[0];
            let users = if let Symbol::Layer(_) = symbol { Vec::new() } else { users_of(symbol, others, loader)? };
            match users.iter().find(|user| reversed.transaction.0.iter().all(|[now, _]| now.path != **user)) {
                Some(user) => Err(FileError::new(format!("it has begun to use {:?}", symbol.name())).in_file(user)),
                None => Ok(reversed),
            }
        });
        Ok(())
    }

    /// So that one which cannot be undone does not bar the way to older steps.
    pub fn forget_rename(&mut self) {
        self.renames.done.pop();
    }

    pub fn is_renaming(&self) -> bool {
        self.renames.writing.is_some()
    }

    fn start_writing(
        &mut self,
        direction: Direction,
        plan: impl FnOnce(&mut Loader) -> Result<Rename, FileError> + Send + 'static,
    ) {
        let mut loader = Loader::new(self.host.clone());
        let write = move || {
            let rename = plan(&mut loader)?;
            Ok(Written { loaded: rename.transaction.commit(&mut loader)?, rename, loader })
        };
        self.renames.under_way = Some(direction);
        self.renames.writing = Some(Task::start(&*self.host, |_| Some(write())));
    }

    /// Once the files are written, brings the documents into line, and tells how many files there were.
    pub fn finish_rename(&mut self) -> Option<(Direction, Result<usize, FileError>)> {
        let written = Task::finish(&mut self.renames.writing)?.unwrap_or_else(|error| Err(error.into()));
        let direction = self.renames.under_way.take()?;
        Some((direction, written.map(|written| self.take_written(written, direction))))
    }

    fn take_written(&mut self, Written { rename, loaded, loader }: Written, direction: Direction) -> usize {
        for ([before, after], loaded) in rename.transaction.0.iter().zip(loaded) {
            if let Some(id) = self.document_at(&before.path) {
                take_step(&mut self[id], loaded, direction, rename.serial);
            }
            self.characters.remove(&*before.path.to_string_lossy());
            self.rereadings.remove(&before.path);
            if let Some(catalog) = &mut self.catalog {
                catalog.invalidate(&[after.path.clone()].into());
            }
        }
        // Every level with a file was searched, and has been changed if it had to be.
        let is_written = |path: &str| rename.transaction.0.iter().any(|[_, after]| after.path == Path::new(path));
        for document in self.documents.values_mut().filter(|document| document.path().is_some()) {
            document.replace_characters(|path| {
                Some(loader.characters.get(path).filter(|_| is_written(path))?.character.clone())
            });
        }
        self.adopt_characters(loader);
        self.look_again();
        let count = rename.transaction.0.len();
        let Renames { done, undone, .. } = &mut self.renames;
        match direction {
            Direction::Do => undone.clear(),
            Direction::Undo => _ = done.pop(),
            Direction::Redo => _ = undone.pop(),
        }
        if direction == Direction::Undo { undone } else { done }.push(rename);
        count
    }
}

/// Fails if a file that may use the symbol does not load.
fn users_of(symbol: &Symbol, files: BTreeSet<PathBuf>, loader: &mut Loader) -> Result<Vec<PathBuf>, FileError> {
    let uses = find_uses(symbol, files, loader, &Progress::default()).unwrap_or_default();
    match uses.unreadable.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(uses.files.into_iter().map(|(file, _)| file).collect()),
    }
}

fn take_step(document: &mut Document, loaded: Loaded, direction: Direction, serial: Serial) {
    let is_this = |step: Option<(&str, Serial)>| step.is_some_and(|(_, own)| own == serial);
    match direction {
        Direction::Undo if is_this(document.next_undo()) => _ = document.undo(),
        Direction::Redo if is_this(document.next_redo()) => _ = document.redo(),
        _ => {
            // A rename never turns a level into a character, which is all that a reload refuses.
            let _ = document.reload(RENAME_LABEL, serial, loaded);
            // It was opened after the rename, so it has no step to take back, and this one must not be.
            if direction == Direction::Undo {
                document.forget_history();
            }
            return;
        }
    }
    document.mark_saved(loaded.location);
}
