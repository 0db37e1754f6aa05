//! Renames across files, and their own undo history.
//!
//! A rename changes files on disk. Each open document among them takes its new file as an undo step, and all those steps
//! share the rename's serial. Undoing it puts the old files back, and takes that step back in each document.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Project;
use super::loader::Loader;
use super::rename::{Transaction, Uses, find_uses};
use super::symbol::Symbol;
use crate::app::editor::document::{Document, DocumentId, Loaded, Serial};
use crate::app::host::Task;
use crate::format::FileError;

pub const RENAME_LABEL: &str = "Rename everywhere";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Do,
    Undo,
    Redo,
}

struct Rename {
    serial: Serial,
    transaction: Arc<Transaction>,
}

struct Written {
    transaction: Arc<Transaction>,
    loaded: Vec<Loaded>,
    loader: Loader,
}

#[derive(Default)]
pub(super) struct Renames {
    done: Vec<Rename>,
    undone: Vec<Rename>,
    writing: Option<Task<Result<Written, FileError>>>,
    under_way: Option<(Direction, Serial)>,
}

impl Project {
    /// Searches the project's files and the open ones, as they are with their unsaved edits.
    pub fn find_uses(&self, symbol: Symbol) -> Task<Uses> {
        let listed = self.catalog.iter().flat_map(|catalog| catalog.files()).map(|(path, _)| path);
        let files: BTreeSet<_> =
            listed.chain(self.documents.values().filter_map(Document::path)).map(PathBuf::from).collect();
        let mut loader = self.loader_of_edits();
        Task::start(&*self.host, move |progress| find_uses(&symbol, files, &mut loader, progress))
    }

    /// The documents of the files must have been saved.
    pub fn start_rename(&mut self, symbol: Symbol, new: String, files: Vec<PathBuf>) {
        self.start_writing(Direction::Do, Serial::next(), move |loader| {
            Transaction::of_rename(&symbol, &new, &files, loader).map(Arc::new)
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
        let Some(Rename { serial, transaction }) = stack.last() else { return Ok(()) };
        let reversed = transaction.reversed();
        for [now, _] in &reversed.0 {
            if self.document_at(&now.path).is_some_and(|id| self[id].has_unsaved_edits()) {
                return Err(FileError::new("it has been edited since. Undo or discard that first.").in_file(&now.path));
            }
        }
        self.start_writing(direction, *serial, move |_| Ok(reversed.into()));
        Ok(())
    }

    pub fn is_renaming(&self) -> bool {
        self.renames.writing.is_some()
    }

    fn start_writing(
        &mut self,
        direction: Direction,
        serial: Serial,
        plan: impl FnOnce(&mut Loader) -> Result<Arc<Transaction>, FileError> + Send + 'static,
    ) {
        let mut loader = Loader::new(self.host.clone());
        let write = move || {
            let transaction = plan(&mut loader)?;
            Ok(Written { loaded: transaction.commit(&mut loader)?, transaction, loader })
        };
        self.renames.under_way = Some((direction, serial));
        self.renames.writing = Some(Task::start(&*self.host, |_| Some(write())));
    }

    /// Once the files are written, brings the documents into line, and tells how many files there were. A rename that
    /// cannot be undone or redone is forgotten, so that it does not bar the way to older steps.
    pub fn finish_rename(&mut self) -> Option<(Direction, Result<usize, FileError>)> {
        let written = Task::finish(&mut self.renames.writing)?.unwrap_or_else(|error| Err(error.into()));
        let (direction, serial) = self.renames.under_way.take()?;
        match direction {
            Direction::Do => {}
            Direction::Undo => _ = self.renames.done.pop(),
            Direction::Redo => _ = self.renames.undone.pop(),
        }
        Some((direction, written.map(|written| self.take_written(written, direction, serial))))
    }

    fn take_written(
        &mut self,
        Written { transaction, loaded, loader }: Written,
        direction: Direction,
        serial: Serial,
    ) -> usize {
        for ([before, after], loaded) in transaction.0.iter().zip(loaded) {
            if let Some(id) = self.document_at(&before.path) {
                take_step(&mut self[id], loaded, direction, serial);
            }
            self.characters.remove(&*before.path.to_string_lossy());
            self.rereadings.remove(&before.path);
            if let Some(catalog) = &mut self.catalog {
                catalog.invalidate(&[after.path.clone()].into());
            }
        }
        self.adopt_characters(loader);
        self.look_again();
        let count = transaction.0.len();
        let Renames { done, undone, .. } = &mut self.renames;
        if direction == Direction::Do {
            undone.clear();
        }
        if direction == Direction::Undo { undone } else { done }.push(Rename { serial, transaction });
        count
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
