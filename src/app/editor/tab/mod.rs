//! One view of a document: its selection, tools, playback and what is drawn.
//!
//! A tab holds its document's id and is handed the document whenever it needs it. Each frame goes one way: edits change
//! the document, the playback takes those changes, and the scene and the analyses are derived from the two.

pub mod effect;

pub mod preview;

pub mod playback;

pub mod scene;

pub mod tools;

pub mod focus;

pub mod analysis;

pub mod paths;

pub mod answers;

pub mod comparison;

pub mod why;

pub mod fixes;

pub mod listing;

mod last_layers;

mod selecting;

mod editing;

mod animating;

mod inserting;

mod pieces;

pub mod keying;

pub mod arranging;

mod linking;

mod moving;

mod gestures;

mod running;

mod expecting;

mod playing;

pub mod live;

use std::sync::Arc;

use analysis::{Background, Overview, PairAnalysis};
use answers::Answers;
use comparison::Comparison;
use effect::Effect;
use focus::Focus;
use keying::KeySelection;
use last_layers::LastLayers;
use paths::{Followed, Paths};
use pieces::Taken;
use playback::{Filter, FilteredRows, Playback, PlaybackOptions, RecordedSteering, SceneInvalidation};
use preview::{CharacterPreview, DummySettings, SUBJECT};
use scene::Scene;
use tools::{Grip, Tools};

use super::animation::Cursor;
use super::document::{Document, DocumentId, Edited, PendingChanges};
use super::items::{ItemKey, Items, KeyedLevel, Selection};
use super::place::Viewpoint;
use crate::app::host::{Host, Task};
use crate::collision::{BoxKind, Tick};
use crate::geometry::Vec2;
use crate::replay::Verdict;

/// The state of the input at the end of a frame.
#[derive(Clone, Copy, Default)]
pub struct FrameInput {
    /// Since the last frame.
    pub seconds: f64,
    /// The arrow keys that are down, as -1, 0 or 1 on each axis.
    pub arrows: Vec2,
    /// Space or the up arrow has been pressed.
    pub jumps: bool,
    /// The key from 1 to 9 that has been pressed.
    pub digit: Option<usize>,
    /// A button or an arrow key is down, so the open undo step goes on.
    pub is_holding: bool,
}

pub struct Tab {
    pub document: DocumentId,
    host: Arc<dyn Host>,
    /// For a character.
    pub preview: Option<CharacterPreview>,
    selection: Selection,
    /// The selected boxes of actors, each with its name in its character.
    selected_parts: Vec<(ItemKey, String)>,
    pub focus: Focus,
    pub tools: Tools,
    /// The handles of the selection as a whole, or of its motion.
    grips: Vec<Grip>,
    /// The selection as it was when the gesture under way began.
    gesture_start: Option<Vec<Taken>>,
    selected_keys: KeySelection,
    /// A drag makes a key on the tick shown, and leaves the start alone.
    pub is_keying: bool,
    pub shows_tracks: bool,
    /// The user is playing the walker, so the camera follows it.
    is_playing: bool,
    /// Of a character's next new box.
    pub drawn_kind: BoxKind,
    last_layers: LastLayers,
    /// Rises with every change that may alter the [`listing::groups`].
    pub listing_revision: u64,
    /// The dummy has been given its size and place.
    pub has_fitted_dummy: bool,
    /// The dummy as it was fitted or last remembered.
    pub known_dummy: Option<DummySettings>,
    /// Around the backdrops on show.
    pub backdrop_bounds: Option<crate::geometry::Bounds>,
    /// A backdrop has been added, and is to be framed once it has been read.
    pub awaits_backdrop: bool,
    /// For a live game.
    pub live: Option<live::LiveView>,
    pub playback: Playback,
    pub scene: Scene,
    /// `None` until the canvas has been shown.
    pub viewpoint: Option<Viewpoint>,
    pub filter: Filter,
    pub log_rows: FilteredRows,
    pub overview: Background<Overview>,
    pub pair_analysis: Background<PairAnalysis>,
    pub paths: Background<Paths>,
    pub answers: Answers,
    pub comparison: Comparison,
    /// What the paths were started for.
    followed: Followed,
    /// Those of the listed expectations, in order, and then those of any hits that were not expected.
    pub verdicts: Background<Vec<Verdict>>,
    keeping: Option<Task<expecting::Kept>>,
    pub effects: Vec<Effect>,
    /// The selection is to be framed once the playback has got where it is going.
    reveals: bool,
    /// The selection, while it is pinned in the scene.
    pinned: Option<Selection>,
    /// The preview has changed, so its level must be run afresh.
    needs_restart: bool,
    /// For a reason that the playback knows nothing of.
    scene_is_stale: bool,
    /// The drive and the focus that the analyses were started for; `None` once the document has changed.
    analysed: Option<(RecordedSteering, Focus)>,
    /// The tick that a search for a hit set out from, until it ends.
    sought_hit_from: Option<Option<Tick>>,
}

impl Tab {
    pub fn new(document: &mut Document, host: Arc<dyn Host>) -> Self {
        document.take_pending();
        let preview = document.as_character().cloned().map(CharacterPreview::of);
        let options = if preview.is_some() { PlaybackOptions::FOR_A_CLIP } else { PlaybackOptions::FOR_A_LEVEL };
        let mut tab = Self {
            document: document.id(),
            playback: Playback::new(&**items_of(&preview, document).level(), options, host.clone()),
            host,
            preview,
            selection: Selection::new(),
            selected_parts: Vec::new(),
            focus: Focus::Nothing,
            tools: Tools::default(),
            grips: Vec::new(),
            gesture_start: None,
            selected_keys: KeySelection::new(),
            is_keying: false,
            shows_tracks: false,
            is_playing: false,
            drawn_kind: BoxKind::Hurt,
            last_layers: LastLayers::default(),
            listing_revision: 0,
            has_fitted_dummy: false,
            known_dummy: None,
            backdrop_bounds: None,
            awaits_backdrop: false,
            live: None,
            scene: Scene::default(),
            viewpoint: None,
            filter: Filter::default(),
            log_rows: FilteredRows::default(),
            overview: Background::default(),
            pair_analysis: Background::default(),
            paths: Background::default(),
            answers: Answers::default(),
            comparison: Comparison::default(),
            followed: Followed::default(),
            verdicts: Background::default(),
            keeping: None,
            effects: Vec::new(),
            reveals: false,
            pinned: None,
            needs_restart: false,
            scene_is_stale: false,
            analysed: None,
            sought_hit_from: None,
        };
        tab.show_cursor();
        tab.catch_up(document);
        tab.frame_all(document, None);
        tab
    }

    /// What it lists and draws: a level's own items, or those of a character's preview.
    pub fn items<'a>(&'a self, document: &'a Document) -> &'a Items {
        items_of(&self.preview, document)
    }

    /// The level that it runs. An edit that is made while this is held has to copy the level.
    pub fn level(&self, document: &Document) -> Arc<KeyedLevel> {
        self.items(document).level().clone()
    }

    /// Another tab comes to the front.
    pub fn leave(&mut self, document: &mut Document) {
        self.cancel_gesture(document);
        self.commit(document);
        if !self.playback.is_following() {
            self.playback.pause();
        }
    }

    /// Ends a frame: lets time pass, and brings everything that the views read up to date.
    pub fn update(&mut self, document: &mut Document, input: FrameInput) {
        self.catch_up(document);
        if !input.is_holding && !self.tools.is_editing() {
            self.commit(document);
        }
        self.let_time_pass(document, input);
        self.follow_playhead();
        self.catch_up(document);
        if self.playback.is_settled() && std::mem::take(&mut self.reveals) && !self.selection.is_empty() {
            self.frame_selection(0.5);
        }
        self.frame_new_game(document);
        self.filter_log();
        self.analyse(document);
    }

    /// Something is being worked out in the background.
    pub fn is_working(&self) -> bool {
        let analysing = self.overview.progress().or(self.pair_analysis.progress()).or(self.verdicts.progress());
        let answering = self.answers.progress().or(self.comparison.changes.progress());
        self.playback.progress().or(analysing).or(answering).or(self.paths.progress()).is_some() || self.is_keeping()
    }

    /// Carries the document's changes on to the playback and the scene, and the selection on to the focus.
    pub fn catch_up(&mut self, document: &mut Document) {
        if self.take_changes(document) {
            self.show_cursor();
        }
        let items = items_of(&self.preview, document);
        let is_running = self.playback.is_running();
        let pinned = (self.preview.is_some() && is_running).then(|| self.selection.clone());
        let is_stale = std::mem::take(&mut self.scene_is_stale) || pinned != self.pinned;
        match self.playback.take_invalidation() {
            SceneInvalidation::None if !is_stale => {}
            SceneInvalidation::Boxes(keys) if !is_stale => self.scene.amend(&keys, items, self.playback.shown()),
            _ => {
                self.scene.rebuild(items, self.playback.shown(), self.preview.as_ref(), pinned.as_ref());
                if let Some(live) = &self.live {
                    self.scene.add_game_sprites(self.playback.shown(), &live.characters);
                }
            }
        }
        if !is_running && !self.shows_the_clip() {
            self.scene.lock_boxes_of(SUBJECT);
        }
        self.pinned = pinned;
        self.focus = match self.preview {
            Some(_) => self.focus.in_character(items, &self.selection, is_running),
            None => self.focus.in_level(items, &self.selection),
        };
        self.refresh_grips(document);
    }

    /// Tells whether there were any.
    fn take_changes(&mut self, document: &mut Document) -> bool {
        let mut pending = document.take_pending();
        pending.needs_restart |= std::mem::take(&mut self.needs_restart);
        if !pending.needs_restart && pending.changes.is_empty() {
            return false;
        }
        self.analysed = None;
        self.listing_revision += u64::from(listing::is_altered_by(&pending));
        self.follow_outside_changes(document, &pending);
        if pending.changes.iter().any(|change| change.renames() || change.settings.is_some()) {
            self.log_rows = FilteredRows::default();
        }
        self.playback.take_edits(&*self.level(document), pending.changes, pending.needs_restart);
        true
    }

    /// Keeps the user's place through what was not done in this tab: a reload, a rename, or an edit of a character.
    fn follow_outside_changes(&mut self, document: &Document, pending: &PendingChanges) {
        if let Some((preview, character)) = self.preview.as_ref().zip(document.as_character())
            && !Arc::ptr_eq(&preview.edited.character, character)
        {
            let cursor = preview.edited.cursor;
            let clip = character.clip_index(&preview.edited.clip().name).unwrap_or(cursor.clip);
            self.preview = Some(preview.with_character(character.clone(), Cursor { clip, ..cursor }));
        }
        for successors in pending.reloads.iter().filter(|_| document.as_level().is_some()) {
            self.follow_reload(successors);
            self.playback.follow_reload(&*self.level(document), successors);
        }
        if !pending.reloads.is_empty() {
            self.effects.push(Effect::DropTyping);
        }
        if pending.has_reordered_character {
            self.find_selected_parts(document);
            let selection = std::mem::take(&mut self.selection);
            self.select(document, selection);
        }
    }

    /// Its game is running, and it shows that as it happens.
    pub fn is_receiving(&self) -> bool {
        self.playback.is_following() && self.live.as_ref().is_some_and(|live| live.game_runs)
    }

    fn middle_of_canvas(&self) -> Vec2 {
        self.viewpoint.map(|viewpoint| viewpoint.center.into()).unwrap_or_default()
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: String) {
        self.effects.push(Effect::Notice { text, is_warning: true });
    }
}

/// [`Tab::items`], which leaves the rest of the tab free to be changed.
fn items_of<'a>(preview: &'a Option<CharacterPreview>, document: &'a Document) -> &'a Items {
    match (document.content(), preview) {
        (Edited::Level(level), _) => level.items(),
        (Edited::Character(_), preview) => &preview.as_ref().expect("a character's tab has a preview").items,
    }
}
