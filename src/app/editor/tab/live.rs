//! A tab that shows a running game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Tab;
use super::analysis::Background;
use crate::app::editor::document::Document;
use crate::app::editor::items::ItemKey;
use crate::app::live::Capture;
use crate::character::Character;
use crate::collision::Tick;
use crate::live::protocol::ActorFrame;

#[derive(Default)]
pub struct LiveView {
    /// A game is connected, and has not been paused.
    pub game_runs: bool,
    /// The project's characters, by the names that the game knows them by.
    pub characters: BTreeMap<String, Arc<Character>>,
    /// The camera has been put where the game's boxes are.
    is_framed: bool,
}

impl Tab {
    /// For a document that has been given a capture.
    pub fn for_game(mut self) -> Self {
        self.live = Some(LiveView::default());
        self.playback.go_live();
        self
    }

    /// A view that is paused keeps the ticks that it has, so that they hold still while they are looked at.
    pub fn takes_capture(&self) -> bool {
        self.playback.is_following() && self.playback.is_settled()
    }

    pub fn take_capture(&mut self, document: &mut Document, capture: Capture) {
        // An analysis would make the document copy its level, and is out of date anyway.
        self.overview = Background::default();
        self.pair_analysis = Background::default();
        self.analysed = None;
        let Some(change) = document.take_capture(capture) else { return };
        self.playback.take_capture(&*self.level(document), change.kept_ticks);
        if change.alters_lists {
            self.listing_revision += 1;
            self.scene_is_stale = true;
        }
        if change.kept_ticks.is_none() {
            let selection = std::mem::take(&mut self.selection);
            self.select(document, selection);
        }
    }

    pub fn set_game_characters(&mut self, characters: BTreeMap<String, Arc<Character>>) {
        if let Some(live) = &mut self.live {
            live.characters = characters;
            self.scene_is_stale = true;
        }
    }

    pub(super) fn frame_new_game(&mut self, document: &Document) {
        if let Some(live) = self.live.as_mut().filter(|live| !live.is_framed)
            && self.scene.boxes.iter().any(|item| item.is_drawn())
        {
            live.is_framed = true;
            self.frame_all(document, None);
        }
    }

    /// The frame that the actor of one of the game's boxes is on, on the tick shown.
    pub fn game_frame(&self, key: ItemKey) -> Option<&ActorFrame> {
        let stage = self.playback.shown();
        let first = stage.manager().actor_of(stage.id(key)?)?;
        stage.mirror.as_ref()?.frames().get(&first).map(|frame| &**frame)
    }

    /// The loop range, or else the tick shown with so many on either side. `None` before the first tick.
    pub fn stretch(&self, document: &Document, around: u32) -> Option<RangeInclusive<Tick>> {
        let last = Tick(self.items(document).level().settings.ticks).previous()?;
        let Tick(now) = self.playback.tick().unwrap_or_default();
        let range = self.playback.options.range.clone();
        let range = range.unwrap_or(Tick(now.saturating_sub(around))..=Tick(now.saturating_add(around)));
        Some(last.min(*range.start())..=last.min(*range.end()))
    }
}
