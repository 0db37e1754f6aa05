//! Undo and redo. A step lasts until it is committed, so that a gesture is one step however long it takes.

use super::{Change, Selection};

#[derive(Debug)]
pub(super) struct Step {
    pub label: &'static str,
    pub change: Change,
    pub selection_before: Selection,
    pub selection_after: Selection,
    serial: u64,
}

#[derive(Debug, Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    open: Option<Step>,
    steps_opened: u64,
    /// The serial of the last step that the file holds; 0 for none, and `u64::MAX` if no step leads to what it holds.
    saved: u64,
}

impl History {
    /// Adds to the open step, or opens one.
    pub fn record(&mut self, label: &'static str, change: &Change, selection: &Selection) {
        if self.open.as_ref().is_some_and(|open| open.label != label) {
            self.commit(selection);
        }
        let step = self.open.get_or_insert_with(|| {
            self.steps_opened += 1;
            let (change, selection_after) = Default::default();
            Step { label, change, selection_before: selection.clone(), selection_after, serial: self.steps_opened }
        });
        step.change.absorb(change);
    }

    /// A whole step, as it is. None may be open.
    pub fn push(&mut self, label: &'static str, change: Change, [selection_before, selection_after]: [Selection; 2]) {
        self.steps_opened += 1;
        self.done.push(Step { label, change, selection_before, selection_after, serial: self.steps_opened });
        self.undone.clear();
    }

    pub fn commit(&mut self, selection: &Selection) {
        if let Some(step) = self.open.take().filter(|step| !step.change.is_empty()) {
            self.done.push(Step { selection_after: selection.clone(), ..step });
            self.undone.clear();
        }
    }

    pub fn cancel(&mut self) -> Option<Step> {
        self.open.take()
    }

    pub fn undo(&mut self) -> Option<&Step> {
        self.undone.push(self.done.pop()?);
        self.undone.last()
    }

    pub fn redo(&mut self) -> Option<&Step> {
        self.done.push(self.undone.pop()?);
        self.done.last()
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.latest().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.undone.last().map(|step| step.label)
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.position();
    }

    pub fn mark_unsaved(&mut self) {
        self.saved = u64::MAX;
    }

    pub fn is_saved(&self) -> bool {
        self.saved == self.position()
    }

    fn position(&self) -> u64 {
        self.latest().map_or(0, |step| step.serial)
    }

    fn latest(&self) -> Option<&Step> {
        self.open.as_ref().filter(|step| !step.change.is_empty()).or(self.done.last())
    }
}
