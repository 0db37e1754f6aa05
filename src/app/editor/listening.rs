//! Listening for a live game: its tab, its characters, and keeping what it did.

use std::path::PathBuf;
use std::sync::Arc;

use super::Editor;
use super::document::DocumentId;
use super::items::ItemKey;
use super::place::Place;
use super::project::GameCharacters;
use super::request::Dialog;
use super::tab::Tab;
use crate::app::cli::Listening;
use crate::app::host::Lock;
use crate::app::live::{Capture, Game, Session};
use crate::collision::Tick;
use crate::format::FileError;
use crate::level::{Expectation, Hits, Level};
use crate::support::text::{count, grouped};

/// Without a loop range, a recording has so many ticks on either side of the one shown.
const AROUND_RECORDING: u32 = 300;
/// The same for the test of a pair, which is to hold one try and not the last few.
const AROUND_TEST: u32 = 30;

/// The editor listens for as long as this exists, which is while its tab is open.
pub struct Live {
    pub port: u16,
    pub session: Arc<Session>,
    /// As of this frame.
    pub game: Option<Game>,
    pub characters: GameCharacters,
    document: DocumentId,
    /// That of the capture that the document has.
    revision: Option<u64>,
    _listener: Lock,
}

impl Editor {
    pub(super) fn listen(&mut self, Listening { port, allowed_origins }: Listening) {
        if let Some(live) = &self.live {
            return self.activate(live.document);
        }
        let host = self.host.clone();
        let session = Arc::new(Session::new(allowed_origins, move || host.wake()));
        let (port, _listener) = match self.host.listen(port, session.clone()) {
            Ok(listening) => listening,
            Err(cause) => return self.dialog = Some(Dialog::Error("The editor cannot listen", FileError::new(cause))),
        };
        let mut document = self.blank(false);
        document.take_capture(Capture::default());
        let tab = Tab::new(&mut document, self.host.clone()).for_game();
        let characters = GameCharacters::default();
        self.live =
            Some(Live { port, session, game: None, characters, document: document.id(), revision: None, _listener });
        self.add_tab(document, tab, true);
    }

    pub(super) fn allow_origin(&mut self) {
        if let Some(live) = &self.live {
            live.session.allow_origin();
        }
    }

    /// The game that is connected, if the active tab is its.
    pub fn game(&self) -> Option<&Game> {
        self.live.as_ref()?.game.as_ref().filter(|_| self.document().is_live())
    }

    pub(super) fn pause_or_resume_game(&mut self) {
        if let Some((live, game)) = self.live.as_ref().zip(self.game()) {
            live.session.set_paused(!game.is_paused);
            self.tab_mut().playback.go_live();
        }
    }

    pub(super) fn step_game(&mut self) {
        if let Some(live) = &self.live {
            live.session.step();
            self.tab_mut().playback.go_live();
        }
    }

    pub(super) fn follow_game(&mut self) {
        self.live.take_if(|live| self.tabs.iter().all(|tab| tab.document != live.document));
        let Some(mut live) = self.live.take() else { return };
        live.game = live.session.game();
        self.follow_game_characters(&mut live);

        let index = self.index_of(live.document);
        let tab = &mut self.tabs[index];
        if let Some(view) = &mut tab.live {
            view.game_runs = live.game.as_ref().is_some_and(|game| !game.is_paused);
        }
        if index == self.active
            && tab.takes_capture()
            && let Some((capture, revision)) = live.session.capture_since(live.revision)
        {
            live.revision = Some(revision);
            tab.take_capture(&mut self.project[live.document], capture);
        }
        self.live = Some(live);
    }

    fn follow_game_characters(&mut self, live: &mut Live) {
        let news = live.characters.update(&self.project, live.session.characters());
        if news.has_changed {
            let index = self.index_of(live.document);
            self.tabs[index].set_game_characters(live.characters.by_name());
        }
        for (name, ron) in news.saved {
            live.session.send_character(&name, ron);
            if live.game.as_ref().is_some_and(|game| !game.abilities.swaps) {
                self.tab_mut().warn(format!("The game has not taken {name}, since it never asks to swap characters."));
            }
        }
        for (name, outcome) in live.session.take_outcomes() {
            match outcome {
                Ok(actors) => {
                    self.tab_mut()
                        .inform(format!("The game now has this {name}, in {}.", count(actors as usize, "actor")));
                }
                Err(cause) => self.tab_mut().warn(format!("The game has refused {name}: {cause}")),
            }
        }
    }

    /// The file of the character of the game's first selected box that has one, and the frame and the box on show.
    pub(super) fn selected_game_character(&self) -> Option<(PathBuf, Place)> {
        let live = self.live.as_ref()?;
        let attacker = self.tab().pair_in_focus().map(|(from, _)| from);
        attacker.into_iter().chain(self.tab().selection().iter().copied()).take(8).find_map(|key| {
            let frame = self.tab().game_frame(key)?;
            let character = self.tab().live.as_ref()?.characters.get(&frame.character)?;
            // The boxes of an actor are created one after another.
            let index = key.number().checked_sub(frame.first_box as usize)?;
            let names = character.box_names().nth(index).map(Into::into).into_iter().collect();
            let place = Place { names, frame: Some((frame.clip.clone(), frame.frame as usize)), ..Place::default() };
            Some((live.characters.path_of(&frame.character)?.into(), place))
        })
    }

    pub(super) fn keep_game_recording(&mut self) {
        self.keep_stretch(AROUND_RECORDING, Vec::new(), |_| {});
    }

    /// Without `hits`, the pair is expected to have those that it had.
    pub(super) fn keep_game_pair(&mut self, from: ItemKey, to: ItemKey, hits: Option<Hits>) {
        let names = [from, to].map(|key| self.items().get(key).map(|item| item.def.name.clone()).unwrap_or_default());
        self.keep_stretch(AROUND_TEST, names.to_vec(), move |level| {
            let [from, to] = names;
            let seen = level.expect.drain(..).find(|seen| seen.from == from && seen.to == to);
            let hits = hits.or(seen.map(|seen| seen.hits)).unwrap_or(Hits::Never);
            level.expect = vec![Expectation::new(from, to, hits)];
            level.settings.expect_no_others = false;
        });
    }

    /// Opens a stretch of the capture as a new level, with the boxes of these names selected.
    fn keep_stretch(&mut self, around: u32, names: Vec<String>, finish: impl FnOnce(&mut Level) + Send + 'static) {
        let capture = self.items().level().capture.clone();
        let Some((capture, ticks)) = capture.zip(self.tab().stretch(self.document(), around)) else { return };
        let now = self.tab().playback.tick().filter(|now| ticks.contains(now));
        let place = Place {
            names,
            tick: now.map(|Tick(now)| now - ticks.start().0),
            viewpoint: self.tab().viewpoint,
            ..Place::default()
        };
        let title = format!("ticks {} to {}", grouped(ticks.start().0 as usize), grouped(ticks.end().0 as usize));
        self.open_made(title, place, move || {
            let (mut level, _) =
                capture.recording(ticks, &|_| true).map_err(|error| FileError::new(error.to_string()))?;
            finish(&mut level);
            Ok(level)
        });
    }
}
