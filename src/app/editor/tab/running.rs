//! Running the document, and analysing whole runs of it.

use super::analysis::{Background, Overview, PairAnalysis, SteeredLevel};
use super::focus::Focus;
use super::paths::{Followed, Paths};
use super::playback::{CompiledFilter, FilteredRows, RecordedSteering};
use super::{FrameInput, Tab};
use crate::app::editor::document::Document;
use crate::collision::{Explanation, Tick};
use crate::replay::{Approach, verdicts};

/// Up to this many boxes, the analyses follow a drag as it goes.
const LIVE_ANALYSIS_BOXES: usize = 200;

impl Tab {
    pub fn seek(&mut self, document: &Document, tick: Tick) {
        self.playback.seek(&*self.level(document), tick);
    }

    /// Among the new hits that pass the log's filter.
    pub fn seek_hit(&mut self, document: &Document, forwards: bool) {
        self.sought_hit_from = Some(self.playback.tick());
        self.playback.seek_hit(&*self.level(document), self.compiled_filter(), forwards);
    }

    /// Why the focused pair did or did not hit on the tick shown.
    pub fn explanation(&self) -> Option<Explanation> {
        let Focus::Pair(from, to) = self.focus else { return None };
        let stage = self.playback.shown();
        stage.explain(stage.id(from)?, stage.id(to)?)
    }

    /// The focused pair's first hit, else its first contact, else its closest approach.
    pub fn closest_approach(&self) -> Option<Approach> {
        let analysis = &self.pair_analysis.latest;
        let is_current = analysis.focus == self.focus && matches!(self.focus, Focus::Pair(..));
        analysis.approaches.first().filter(|_| is_current).map(|pair| pair.approach)
    }

    pub(super) fn let_time_pass(&mut self, document: &Document, input: FrameInput) {
        self.take_input(document, input);
        let is_level = self.preview.is_none();
        if is_level && !document.is_live() {
            self.playback.hold(self.tools.held());
        }
        let mut stop =
            (self.playback.options.pause_on_hit && self.playback.is_running()).then(|| self.compiled_filter());
        // A clip is short, so its replay never waits for a gesture's end.
        let may_wait = document.is_mid_step() && is_level;
        if let Err(error) = self.playback.update(&*self.level(document), input.seconds, may_wait, stop.as_mut()) {
            self.warn(format!("The run was reset: {error}"));
        }
        self.follow_walker(document);
        if self.playback.progress().is_none() && self.sought_hit_from.take() == Some(self.playback.tick()) {
            self.inform("There is no further hit that matches the log's filter.");
        }
    }

    pub(super) fn filter_log(&mut self) {
        match self.playback.run() {
            Some(run) => self.log_rows.update(run.log(), run.head(), &self.filter, &self.selection),
            None => self.log_rows = FilteredRows::default(),
        }
    }

    fn follow_selection(&mut self, document: &Document, steered: &SteeredLevel, has_changed: bool) {
        let followed = match self.preview {
            None if !document.is_live() => Followed::of(self.items(document), &self.selection),
            _ => Followed::default(),
        };
        // A run shows no paths, so they need not keep up with it.
        let now = (!self.playback.is_running()).then(|| self.playback.tick().unwrap_or_default());
        let followed = followed.past(now, &self.followed);
        if !followed.has_items_of(&self.followed) {
            self.paths = Background::default();
        }
        if !followed.is_empty() && (has_changed || followed != self.followed) {
            let steered = steered.clone();
            let followed = followed.clone();
            self.paths.restart(&*self.host, move |progress| Paths::of(steered, &followed, progress));
        }
        self.followed = followed;
    }

    pub(super) fn analyse(&mut self, document: &Document) {
        if let Err(error) =
            self.overview.poll().and(self.pair_analysis.poll()).and(self.verdicts.poll()).and(self.paths.poll())
        {
            self.warn(format!("The level could not be checked: {error}"));
        }
        let answered = self
            .preview
            .as_ref()
            .map_or(Ok(()), |preview| self.answers.update(preview, document.is_mid_step(), &*self.host));
        if let Err(error) = answered.and(self.comparison.changes.poll()) {
            self.warn(format!("That could not be worked out: {error}"));
        }
        if self.is_receiving() {
            return;
        }
        let level = self.level(document);
        // During a drag, one analysis is let finish before the next begins.
        let follows_drag = level.boxes.len() <= LIVE_ANALYSIS_BOXES && !self.is_working();
        if (document.is_mid_step() || self.tools.is_busy()) && !follows_drag {
            return;
        }
        let before = self.analysed.take();
        let steered = SteeredLevel { level: level.clone(), steering: self.playback.steering() };
        let drive = match &before {
            // A drive is looked at once it is over.
            Some((drive, _)) if self.playback.is_running() => drive.clone(),
            _ => RecordedSteering::of(&steered.steering),
        };
        let focus = self.focus;
        let unchanged = before.as_ref().filter(|(analysed, _)| *analysed == drive);
        if unchanged.is_none() {
            let steered = steered.clone();
            let character = document.as_character().cloned();
            self.overview.restart(&*self.host, move |progress| Overview::of(steered, character, progress));
        }
        self.follow_selection(document, &steered, unchanged.is_none());
        if unchanged.is_none_or(|&(_, analysed)| analysed != focus) {
            self.pair_analysis.restart(&*self.host, move |progress| PairAnalysis::of(steered, focus, progress));
        }
        if !level.expects_something() {
            self.verdicts = Background::default();
        } else if before.is_none() {
            self.verdicts.restart(&*self.host, move |progress| {
                Some(verdicts(&level, &progress.of_run(level.settings.ticks)).unwrap_or_default())
            });
        }
        self.analysed = Some((drive, focus));
    }

    fn compiled_filter(&self) -> CompiledFilter {
        CompiledFilter::new(&self.filter, &self.selection, self.playback.shown())
    }
}
