//! Which rows of the log are shown.

use std::collections::VecDeque;

use super::log::{Log, Row};
use super::stage::Stage;
use crate::app::editor::items::Selection;
use crate::collision::{Layers, Phase};

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// Each word must be part of the name of the attacker, the receiver or a layer.
    pub text: String,
    pub enter: bool,
    pub stay: bool,
    pub exit: bool,
    pub blocked: bool,
    pub selected_only: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self { text: String::new(), enter: true, stay: true, exit: true, blocked: true, selected_only: false }
    }
}

/// A filter made ready for many rows: each name is searched once, and not once a row.
#[derive(Clone, Debug, Default)]
pub struct CompiledFilter {
    filter: Filter,
    /// Empty unless the filter asks for it.
    selection: Selection,
    /// Each word, with the layers that have it in their name.
    words: Vec<(String, Layers)>,
    /// For each box by ordinal: a bit for each word in its name, and whether it is selected.
    boxes: Vec<(u32, bool)>,
}

impl CompiledFilter {
    pub fn new(filter: &Filter, selection: &Selection, stage: &Stage) -> Self {
        let word = |word: &str| {
            let names = stage.manager().layer_names(Layers::ALL).enumerate();
            let layers =
                names.filter(|(_, name)| name.to_lowercase().contains(word)).map(|(index, _)| Layers::only(index));
            (word.to_owned(), layers.collect())
        };
        let words = filter.text.to_lowercase().split_whitespace().take(u32::BITS as usize).map(word).collect();
        let selection = if filter.selected_only { selection.clone() } else { Selection::new() };
        Self { filter: filter.clone(), selection, words, boxes: Vec::new() }
    }

    fn is_for(&self, filter: &Filter, selection: &Selection) -> bool {
        self.filter == *filter && (!filter.selected_only || self.selection == *selection)
    }

    pub fn admits(&mut self, row: &Row, stage: &Stage) -> bool {
        let phase_is_on = match row.phase {
            Some(Phase::Enter) => self.filter.enter,
            Some(Phase::Stay) => self.filter.stay,
            Some(Phase::Exit) => self.filter.exit,
            None => true,
        };
        if !phase_is_on || (row.blocked.is_some() && !self.filter.blocked) {
            return false;
        }
        if self.words.is_empty() && !self.filter.selected_only {
            return true;
        }
        if self.boxes.len() <= row.from.max(row.to).ordinal() {
            self.learn_boxes(stage);
        }
        let from = self.boxes[row.from.ordinal()];
        let to = self.boxes[row.to.ordinal()];
        let has_word = |(bit, (_, layers)): (usize, &(String, Layers))| {
            (from.0 | to.0) >> bit & 1 == 1 || layers.intersects(row.layers)
        };
        (!self.filter.selected_only || from.1 || to.1) && self.words.iter().enumerate().all(has_word)
    }

    fn learn_boxes(&mut self, stage: &Stage) {
        for id in stage.ids().skip(self.boxes.len()) {
            let name = stage.name(id).to_lowercase();
            let words = self.words.iter().rev().fold(0, |bits, (word, _)| bits << 1 | u32::from(name.contains(word)));
            self.boxes
                .push((words, [stage.key(id), stage.key(id).whole()].iter().any(|key| self.selection.contains(key))));
        }
    }
}

/// The numbers of the rows that pass, kept up as the log grows.
#[derive(Debug, Default)]
pub struct FilteredRows {
    pub numbers: VecDeque<usize>,
    compiled: CompiledFilter,
    log_identity: Option<u64>,
    next: usize,
}

impl FilteredRows {
    pub fn update(&mut self, log: &Log, stage: &Stage, filter: &Filter, selection: &Selection) {
        if self.log_identity != Some(log.identity()) || !self.compiled.is_for(filter, selection) {
            *self = Self {
                compiled: CompiledFilter::new(filter, selection, stage),
                log_identity: Some(log.identity()),
                ..Self::default()
            };
        }
        let present = log.numbers();
        self.numbers.drain(..self.numbers.partition_point(|&number| number < present.start));
        let unseen = self.next.max(present.start)..present.end;
        self.numbers
            .extend(unseen.filter(|&number| log.row(number).is_some_and(|row| self.compiled.admits(row, stage))));
        self.next = present.end;
    }
}
