//! The editor without its window. Views read the [`Desk`] and its active [`Editor`], and change them only by a [`Request`].
//!
//! A frame goes one way: requests, the document, playback, and then what is derived from those for the views.

pub mod analysis;
mod animate;
pub mod command;
mod desk;
pub mod document;
mod expecting;
pub mod focus;
mod gestures;
pub mod importing;
mod inserting;
pub mod paths;
mod perform;
pub mod playback;
mod preferences;
pub mod recovery;
mod request;
pub mod rig;
pub mod samples;
pub mod scene;
pub mod sheets;
pub mod tools;
mod watch;
pub mod why;

use std::sync::atomic::{AtomicU64, Ordering};

use analysis::{Background, Inquiry, Overview, Subject};
pub use desk::{Departure, Desk, Dialog, FilePurpose, ImportRequest, Salvage};
use document::{Change, Document, Edit, Selection, Successors};
use focus::Focus;
pub use perform::SPEEDS;
use playback::{DEFAULT_STEERING_SPEED, Drive, Filter, Filtered, News, Pace, Playback, Sieve, steered_box};
pub use preferences::{Appearance, Preferences};
pub use request::{Effect, Moment, Request};
use rig::Dummy;
use scene::Scene;
use sheets::Pixels;
use tools::Tools;

use crate::collision::{Explanation, Tick};
use crate::geometry::Vec2;
use crate::replay::{Closeness, Verdict};
use crate::text::count;

/// Up to this many boxes, the analyses follow a drag as it goes.
const LIVE_ANALYSIS_BOXES: usize = 200;

/// One tab.
pub struct Editor {
    /// Differs from that of any other tab there has been.
    pub id: u64,
    pub document: Document,
    pub playback: Playback,
    pub scene: Scene,
    pub tools: Tools,
    pub preferences: Preferences,
    pub filter: Filter,
    pub log_rows: Filtered,
    pub focus: Focus,
    pub overview: Background<Overview>,
    pub inquiry: Background<Inquiry>,
    /// Those of the listed expectations, in order, and then those of any hits that were not expected.
    pub verdicts: Background<Vec<Verdict>>,
    keeping: Option<crate::job::Job<expecting::Kept>>,
    /// The selection is to be framed once the playback has got where it is going.
    reveals: bool,
    draws_attacks: bool,
    middle_of_canvas: Vec2,
    effects: Vec<Effect>,
    /// The selection, while it is pinned in the scene.
    pinned: Option<Selection>,
    /// For a reason that the playback knows nothing of.
    scene_is_stale: bool,
    /// The drive and the focus that the analyses were started for; `None` once the document has changed.
    analysed: Option<(Drive, Focus)>,
    /// The tick that a search for a hit set out from, until it ends.
    sought_hit_from: Option<Option<Tick>>,
}

impl Editor {
    fn new(document: Document, preferences: Preferences) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        // A clip is over in a blink, so it loops at half speed.
        let pace = if document.rig().is_some() {
            Pace { looping: true, speed: 0.5, ..Pace::default() }
        } else {
            Pace::default()
        };
        let mut editor = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            playback: Playback::new(document.level(), pace),
            document,
            scene: Scene::default(),
            tools: Tools::default(),
            preferences,
            filter: Filter::default(),
            log_rows: Filtered::default(),
            focus: Focus::Nothing,
            overview: Background::default(),
            inquiry: Background::default(),
            verdicts: Background::default(),
            keeping: None,
            reveals: false,
            draws_attacks: false,
            middle_of_canvas: Vec2::ZERO,
            effects: Vec::new(),
            pinned: None,
            scene_is_stale: false,
            analysed: None,
            sought_hit_from: None,
        };
        editor.show_cursor();
        editor.catch_up();
        editor.frame_all();
        editor
    }

    /// Sizes and places the dummy to suit the character, and frames the two. `pixels` are those of its sheet.
    fn fit_dummy(&mut self, pixels: Option<&Pixels>) {
        if let Some(rig) = self.document.rig() {
            let fitted = Dummy::facing(&rig.draft.character, pixels);
            self.handle(Request::SetDummy(Dummy { offset: fitted.offset, post: fitted.post, ..rig.dummy.clone() }));
            self.catch_up();
            self.frame_all();
        }
    }

    /// Another tab comes to the front.
    fn leave(&mut self) {
        self.cancel_gesture();
        self.document.commit();
        self.playback.pause();
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Edit(label, edit) => self.edit(label, edit),
            Request::Select(keys) => self.document.select(keys),
            Request::SelectPair(from, to) => {
                self.document.select([from, to].into());
                self.focus = Focus::Pair(from, to);
            }
            Request::KeepPair(from, to) => self.keep_pair(from, to),
            Request::Pointer(pointer, button) => self.point(pointer, button),
            Request::FinishShape => {
                self.tools.finish_shape(self.middle_of_canvas).into_iter().for_each(|outcome| self.follow(outcome))
            }
            Request::Nudge(by) if !self.tools.is_busy() => {
                let free: Vec<_> =
                    self.document.selected().filter(|item| !item.role.locked).map(|item| item.key).collect();
                self.edit("Nudge", Edit::boxes(free, move |item| item.def.at += by));
            }
            Request::Paste(text) => self.paste(&text),
            Request::Seek(tick) => self.playback.seek(self.document.level(), tick),
            Request::Reveal => self.reveals = true,
            Request::SetPace(pace) => self.playback.pace = pace,
            Request::SetFilter(filter) => self.filter = filter,
            Request::SetGridSize(size) => self.preferences.snapping.grid_size = size,
            Request::GoTo(cursor) => self.go_to(cursor),
            Request::SetDummy(dummy) => {
                self.document.set_dummy(dummy).unwrap_or_else(|cause| self.warn(format!("Not changed: {cause}")))
            }
            _ => {}
        }
    }

    /// Ends a frame: lets time pass, and brings everything that the views read up to date.
    fn update(&mut self, moment: Moment) {
        self.middle_of_canvas = moment.middle_of_canvas;
        self.catch_up();
        if !moment.is_holding && !self.tools.is_editing() {
            self.document.commit();
        }
        let steered = steered_box(&self.document).filter(|_| moment.arrows != Vec2::ZERO);
        self.playback
            .steer(steered.map(|item| (item.key, moment.arrows * item.role.steer.unwrap_or(DEFAULT_STEERING_SPEED))));
        if self.document.rig().is_none() {
            self.playback.hold(self.tools.held());
        }
        let mut stop = (self.playback.pace.pause_on_hit && self.playback.is_running()).then(|| self.sieve());
        // A clip is short, so its replay never waits for a gesture's end.
        let may_wait = self.document.is_mid_step() && self.document.rig().is_none();
        if let Err(error) = self.playback.update(self.document.level(), moment.seconds, may_wait, stop.as_mut()) {
            self.warn(format!("The run was reset: {error}"));
        }
        if self.playback.progress().is_none() && self.sought_hit_from.take() == Some(self.playback.tick()) {
            self.inform("There is no further hit that matches the log's filter.");
        }
        self.follow_playhead();
        self.catch_up();
        if self.playback.is_settled() && std::mem::take(&mut self.reveals) && !self.document.selection().is_empty() {
            self.frame_selection(0.5);
        }
        match self.playback.run() {
            Some(run) => self.log_rows.update(run.log(), run.head(), &self.filter, self.document.selection()),
            None => self.log_rows = Filtered::default(),
        }
        self.analyse();
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Something is being worked out in the background.
    pub fn is_working(&self) -> bool {
        let analysing = self.overview.progress().or(self.inquiry.progress()).or(self.verdicts.progress());
        self.playback.progress().or(analysing).is_some() || self.is_keeping()
    }

    pub fn tool_context(&self) -> tools::Context<'_> {
        tools::Context { scene: &self.scene, selection: self.document.selection(), snapping: self.preferences.snapping }
    }

    /// Why the focused pair did or did not hit on the tick shown.
    pub fn explanation(&self) -> Option<Explanation> {
        let (Focus::Pair(from, to), stage) = (self.focus, self.playback.shown()) else { return None };
        stage.manager().explain(stage.id(from)?, stage.id(to)?).ok()
    }

    /// The focused pair's first hit, else its first contact, else its closest approach.
    pub fn closest_approach(&self) -> Option<Closeness> {
        let inquiry = Some(&self.inquiry.latest).filter(|inquiry| inquiry.focus == self.focus)?;
        inquiry.approaches.first().filter(|_| matches!(self.focus, Focus::Pair(..))).map(|approach| approach.closeness)
    }

    fn edit(&mut self, label: &'static str, edit: Edit) {
        let (had, is_meant) = (self.document.level().expect.len(), matches!(edit, Edit::Expect(_) | Edit::Replace(_)));
        if let Err(cause) = self.document.edit(label, edit) {
            self.warn(format!("Not changed: {cause}"));
        }
        if let lost @ 1.. = had.saturating_sub(self.document.level().expect.len())
            && !is_meant
        {
            self.inform(format!("That also removed {} about it.", count(lost, "expectation")));
        }
    }

    /// Carries the document's changes on to the playback and the scene, and the selection on to the focus.
    fn catch_up(&mut self) {
        if self.take_happenings() {
            self.show_cursor();
        }
        let pinned =
            (self.document.rig().is_some() && self.playback.is_running()).then(|| self.document.selection().clone());
        let (news, stage) = (self.playback.take_news(), self.playback.shown());
        let is_stale = std::mem::take(&mut self.scene_is_stale) || pinned != self.pinned;
        match news {
            News::None if !is_stale => {}
            News::Boxes(keys) if !is_stale => self.scene.amend(&keys, &self.document, stage),
            _ => self.scene.rebuild(&self.document, stage, pinned.is_some()),
        }
        self.pinned = pinned;
        self.focus = self.focus.following(&self.document, self.playback.is_running());
    }

    /// Tells whether there were any.
    fn take_happenings(&mut self) -> bool {
        let happenings = self.document.take_happenings();
        let any = happenings.restaged || !happenings.changes.is_empty();
        if any {
            self.analysed = None;
        }
        if happenings.changes.iter().any(|change| change.renames() || change.settings.is_some()) {
            self.log_rows = Filtered::default();
        }
        for successors in happenings.changes.iter().filter_map(Change::successors) {
            self.follow_reload(&successors);
        }
        self.playback.take_edits(self.document.level(), happenings);
        any
    }

    fn follow_reload(&mut self, successors: &Successors) {
        self.playback.follow_reload(self.document.level(), successors);
        if let Focus::Pair(from, to) = self.focus
            && let (Some(from), Some(to)) = (successors.of(from), successors.of(to))
        {
            self.focus = Focus::Pair(from, to);
        }
    }

    fn analyse(&mut self) {
        if let Err(error) = self.overview.poll().and(self.inquiry.poll()).and(self.verdicts.poll()) {
            self.warn(format!("The level could not be checked: {error}"));
        }
        let level = self.document.level();
        // During a drag, one analysis is let finish before the next begins.
        let follows_drag = level.boxes.len() <= LIVE_ANALYSIS_BOXES && !self.is_working();
        if (self.document.is_mid_step() || self.tools.is_busy()) && !follows_drag {
            return;
        }
        let before = self.analysed.take();
        let steering = self.playback.steering();
        // A drive is looked at once it is over.
        let drive = before
            .as_ref()
            .filter(|_| self.playback.is_running())
            .map_or_else(|| Drive::of(&steering), |(drive, _)| drive.clone());
        let (subject, focus) =
            (Subject { level: level.clone(), steering, is_rig: self.document.rig().is_some() }, self.focus);
        let unchanged = before.as_ref().filter(|(analysed, _)| *analysed == drive);
        if unchanged.is_none() {
            let subject = subject.clone();
            self.overview.restart(move |progress| Overview::of(subject, progress));
        }
        if unchanged.is_none_or(|&(_, analysed)| analysed != focus) {
            self.inquiry.restart(move |progress| Inquiry::of(subject, focus, progress));
        }
        if before.is_none() {
            self.examine();
        }
        self.analysed = Some((drive, focus));
    }

    fn sieve(&self) -> Sieve {
        Sieve::new(&self.filter, self.document.selection(), self.playback.shown())
    }

    fn inform(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Notice { text: text.into(), is_warning: false });
    }

    fn warn(&mut self, text: String) {
        self.effects.push(Effect::Notice { text, is_warning: true });
    }
}
