//! Turning what happens in a run into expectations, and a long run into a small test.

use std::sync::Arc;

use super::Editor;
use super::command::Command;
use super::document::Edit;
use super::focus::Focus;
use super::rig::DummyKind;
use crate::collision::Tick;
use crate::job::Job;
use crate::level::{Expectation, Hits, ItemKey, Level};
use crate::replay::{Halt, Watcher, blessed, verdicts};
use crate::text::count;

/// What a replay in the background has made, for the revision of the document that it was asked of.
pub(super) struct Kept(u64, Result<Keepsake, Halt>);

enum Keepsake {
    Pairs(Vec<Expectation>),
    Run(Vec<Expectation>),
    Crop(Box<Level>),
}

impl Editor {
    pub(super) fn can_expect(&self, command: Command) -> bool {
        if let Some(rig) = self.document.rig() {
            return command == Command::TestClip && !matches!(rig.dummy.kind, DummyKind::Nobody);
        }
        match command {
            Command::TestClip => false,
            Command::ExpectNever | Command::ExpectHit | Command::KeepPair => self.pair_in_focus().is_some(),
            Command::Crop => !self.document.selection().is_empty() && self.document.level().settings.ticks > 0,
            _ => true,
        }
    }

    pub(super) fn expect(&mut self, command: Command) {
        match (command, self.pair_in_focus()) {
            (Command::ExpectNever, Some((from, to))) => self.set_expectation(self.expectation(from, to, Hits::Never)),
            (Command::ExpectHit, Some((from, to))) => {
                self.set_expectation(self.expectation(from, to, Hits::AtLeast(1)))
            }
            (Command::KeepPair, Some((from, to))) => self.keep_pair(from, to),
            (Command::KeepRun, _) => self.keep(|level, watcher| blessed(&level, true, watcher).map(Keepsake::Run)),
            (Command::Crop, _) => self.crop(),
            _ => {}
        }
    }

    /// The attacker and the receiver. Where one is an actor, their nearest boxes tell which is which.
    fn pair_in_focus(&self) -> Option<(ItemKey, ItemKey)> {
        match self.focus {
            Focus::Pair(from, to) => Some((from, to)),
            Focus::Among(a, Some(b)) if self.inquiry.latest.focus == self.focus => {
                Some(if self.inquiry.latest.approaches.first()?.from.whole() == a.whole() { (a, b) } else { (b, a) })
            }
            _ => None,
        }
    }

    /// Expects of the pair the hits that it has in the level's run.
    pub(super) fn keep_pair(&mut self, from: ItemKey, to: ItemKey) {
        let expect = vec![self.expectation(from, to, Hits::Never)];
        self.keep(|level, watcher| {
            blessed(&Level { expect, ..Arc::unwrap_or_clone(level) }, false, watcher).map(Keepsake::Pairs)
        });
    }

    pub(super) fn examine(&mut self) {
        let level = self.document.level().clone();
        if level.expects_something() {
            self.verdicts.restart(move |progress| {
                Some(verdicts(&level, &progress.watcher(level.settings.ticks)).unwrap_or_default())
            });
        } else {
            self.verdicts = Default::default();
        }
    }

    /// A replay in the background is about to edit the document.
    pub fn is_keeping(&self) -> bool {
        self.keeping.is_some()
    }

    pub(super) fn take_kept(&mut self) {
        let Kept(revision, keepsake) = match Job::finish(&mut self.keeping) {
            Some(Ok(kept)) => kept,
            Some(Err(error)) => return self.warn(format!("Nothing was kept: {error}")),
            None => return,
        };
        if revision != self.document.revision() || self.document.is_mid_step() {
            return self.warn("Nothing was kept: the level was edited while it was being replayed.".into());
        }
        match keepsake {
            Err(halt) => self.warn(format!("Nothing was kept: {halt}")),
            Ok(Keepsake::Pairs(expect)) => expect.into_iter().for_each(|item| self.set_expectation(item)),
            Ok(Keepsake::Run(expect)) => {
                self.inform(format!(
                    "The level now has {}, and expects no other hit.",
                    count(expect.len(), "expectation")
                ));
                self.edit("Keep the run", Edit::Expect(expect));
                self.edit("Keep the run", Edit::settings(|settings| settings.expect_no_others = true));
            }
            Ok(Keepsake::Crop(level)) => {
                self.inform(format!(
                    "Cropped to {} and {}.",
                    count(level.boxes.len(), "box"),
                    count(level.settings.ticks as usize, "tick")
                ));
                self.playback.pause();
                self.playback.pace.range = None;
                self.edit("Crop", Edit::Replace(*level));
                self.catch_up();
                self.playback.seek(self.document.level(), Tick(0));
            }
        }
        self.document.commit();
    }

    fn crop(&mut self) {
        let (chosen, last) = (self.document.selection().clone(), Tick(self.document.level().settings.ticks - 1));
        let range = self.playback.pace.range.clone().unwrap_or(Tick(0)..=last);
        let ticks = (*range.start()).min(last)..=(*range.end()).min(last);
        self.keep(move |level, watcher| {
            let cropped = level.cropped(|key| chosen.contains(&key) || chosen.contains(&key.whole()), ticks, watcher);
            cropped.map(|level| Keepsake::Crop(level.into()))
        });
    }

    fn keep(&mut self, work: impl FnOnce(Arc<Level>, Watcher) -> Result<Keepsake, Halt> + Send + 'static) {
        if !self.playback.drive().is_empty() {
            return self.warn("This run was steered. Keep the drive as a script first, or discard it.".into());
        }
        self.catch_up();
        let (level, revision) = (self.document.level().clone(), self.document.revision());
        self.keeping = Some(Job::start(move |progress| {
            let watcher = progress.watcher(level.settings.ticks);
            Some(Kept(revision, work(level, &watcher)))
        }));
    }

    fn expectation(&self, from: ItemKey, to: ItemKey, hits: Hits) -> Expectation {
        let name = |key| self.document.get(key).map_or("", |item| &item.def.name);
        Expectation::new(name(from), name(to), hits)
    }

    /// It takes the place of an earlier one about the same pair.
    fn set_expectation(&mut self, new: Expectation) {
        let mut expect = self.document.level().expect.clone();
        if new.from.is_empty() || new.to.is_empty() {
            return self.warn("Nothing was kept: one of the two is no longer in the level.".into());
        }
        self.inform(format!("{} → {} is now expected to have {}.", new.from, new.to, new.hits));
        match expect.iter_mut().find(|old| old.is_about(&new)) {
            Some(old) => old.hits = new.hits,
            None => expect.push(new),
        }
        self.edit("Keep as expectation", Edit::Expect(expect));
    }
}
