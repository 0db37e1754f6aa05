//! The editor's side of the protocol, without a socket. The listener's thread and the window share it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tungstenite::http::Uri;

use super::assembler::{Assembler, HALF, Size};
use super::capture::Capture;
use super::checks;
use crate::live::protocol::{Abilities, ActorFrame, FromEditor, FromGame, Hello, MAGIC, VERSION, decode, encode};
use crate::support::text::shortened;

/// Of characters that are told apart, of outcomes that wait to be shown, and of messages that wait to be sent.
const MAX_LISTED: usize = 1_000;
/// Of a name that a game gives to a character.
const LONGEST_NAME: usize = 1_000;

/// The game that is connected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    /// The version of its Hitscope.
    pub library: String,
    pub abilities: Abilities,
    pub is_paused: bool,
}

/// Why a connection was refused or ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// A web page with this origin is not local.
    Origin(String),
    /// What the game did wrong, as a clause.
    Fault(String),
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Origin(origin) if origin == "null" => {
                write!(
                    f,
                    "A web page without an origin was refused. A file's page has none, and any site can hide its own."
                )
            }
            Self::Origin(origin) => {
                write!(f, "A web page from {} was refused, since it is not local.", shortened(origin, 100))
            }
            Self::Fault(cause) => write!(f, "The game was disconnected: {}.", shortened(cause, 300)),
        }
    }
}

pub struct Session {
    state: Mutex<State>,
    /// Called when anything changes but the capture of a game that is running.
    wake: Box<dyn Fn() + Send + Sync>,
}

struct State {
    allowed_origins: BTreeSet<String>,
    /// `None` until one has said hello.
    game: Option<Game>,
    games_ended: usize,
    problem: Option<Problem>,
    assembler: Assembler,
    /// Rises with every change of the capture.
    revision: u64,
    /// The names of those that the game's actors play.
    characters: BTreeSet<String>,
    /// The RON of the characters that have been saved, by name. A game that connects later gets them too.
    saved: BTreeMap<String, String>,
    /// Those of them that this game has yet to be sent.
    unsent: BTreeSet<String>,
    outcomes: Vec<(String, Result<u32, String>)>,
    outgoing: VecDeque<FromEditor>,
}

impl Session {
    pub fn new(allowed_origins: impl IntoIterator<Item = String>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self::of_size(HALF, allowed_origins.into_iter().collect(), Box::new(wake))
    }

    pub(super) fn of_size(half: Size, allowed_origins: BTreeSet<String>, wake: Box<dyn Fn() + Send + Sync>) -> Self {
        let state = State {
            allowed_origins,
            game: None,
            games_ended: 0,
            problem: None,
            assembler: Assembler::new(half),
            revision: 0,
            characters: BTreeSet::new(),
            saved: BTreeMap::new(),
            unsent: BTreeSet::new(),
            outcomes: Vec::new(),
            outgoing: VecDeque::new(),
        };
        Self { state: state.into(), wake }
    }

    pub fn game(&self) -> Option<Game> {
        self.lock().game.clone()
    }

    /// How many games have come and gone.
    pub fn games_ended(&self) -> usize {
        self.lock().games_ended
    }

    /// It stays until a game has sent its first snapshot.
    pub fn problem(&self) -> Option<Problem> {
        self.lock().problem.clone()
    }

    /// The capture with its revision, unless that is the `known` one.
    pub fn capture_since(&self, known: Option<u64>) -> Option<(Capture, u64)> {
        let state = self.lock();
        (known != Some(state.revision)).then(|| (state.assembler.capture.clone(), state.revision))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The connection's side.
impl Session {
    /// Only a browser sends an origin.
    pub fn admits(&self, origin: Option<&str>) -> bool {
        let mut state = self.lock();
        let is_allowed = |origin: &str| state.allowed_origins.iter().any(|own| is_same_origin(own, origin));
        let Some(refused) = origin.filter(|origin| !is_local(origin) && !is_allowed(origin)) else { return true };
        state.problem = Some(Problem::Origin(refused.into()));
        drop(state);
        (self.wake)();
        false
    }

    /// The error is a clause.
    pub fn receive(&self, message: &[u8]) -> Result<(), String> {
        if self.game().is_none() {
            let game = greet(message)?;
            self.lock().begin_game(game);
            (self.wake)();
            return Ok(());
        }
        let decoded = decode(message)?;
        match &decoded {
            FromGame::Snapshot(snapshot) => checks::snapshot(snapshot)?,
            FromGame::Pass(pass) => checks::pass(pass)?,
            FromGame::Abilities(_) | FromGame::Swapped { .. } => {}
        }
        let is_news = self.lock().take_in(decoded, message.len());
        if is_news {
            (self.wake)();
        }
        Ok(())
    }

    pub fn take_message(&self) -> Option<Vec<u8>> {
        let mut state = self.lock();
        state.game.as_ref()?;
        let message = state.outgoing.pop_front().or_else(|| {
            let name = state.unsent.pop_first()?;
            let text = state.saved.get(&name)?.clone();
            Some(FromEditor::Character(name, text))
        });
        message.as_ref().map(encode)
    }

    /// `fault` is a clause.
    pub fn disconnect(&self, fault: Option<String>) {
        let mut state = self.lock();
        state.games_ended += usize::from(state.game.take().is_some() || fault.is_some());
        state.assembler.end_game();
        state.outgoing.clear();
        state.problem = fault.map(Problem::Fault).or(state.problem.take());
        drop(state);
        (self.wake)();
    }
}

/// The window's side.
#[cfg(feature = "editor")]
impl Session {
    /// Lets in the page that was last refused.
    pub fn allow_origin(&self) {
        let mut state = self.lock();
        if let Some(Problem::Origin(origin)) = state.problem.take_if(|problem| matches!(problem, Problem::Origin(_))) {
            state.allowed_origins.insert(origin);
        }
    }

    pub fn set_paused(&self, is_paused: bool) {
        self.lock().control(FromEditor::Pause(is_paused), is_paused);
    }

    pub fn step(&self) {
        self.lock().control(FromEditor::Step, true);
    }

    pub fn characters(&self) -> BTreeSet<String> {
        self.lock().characters.clone()
    }

    pub fn send_character(&self, name: &str, text: String) {
        let mut state = self.lock();
        state.saved.insert(name.into(), text);
        state.unsent.insert(name.into());
    }

    /// For each character that was sent: how many actors the game has given it to, or why it has refused it.
    pub fn take_outcomes(&self) -> Vec<(String, Result<u32, String>)> {
        std::mem::take(&mut self.lock().outcomes)
    }
}

impl State {
    fn begin_game(&mut self, game: Game) {
        self.game = Some(game);
        self.characters.clear();
        self.unsent = self.saved.keys().cloned().collect();
    }

    /// Says whether the window is to be woken.
    fn take_in(&mut self, message: FromGame, bytes: usize) -> bool {
        let Some(game) = &mut self.game else { return false };
        match message {
            FromGame::Abilities(abilities) => game.abilities = abilities,
            FromGame::Swapped { character, outcome } if self.outcomes.len() < MAX_LISTED => {
                let outcome = outcome.map_err(|cause| shortened(&cause, LONGEST_NAME));
                self.outcomes.push((shortened(&character, LONGEST_NAME), outcome));
            }
            FromGame::Swapped { .. } => {}
            FromGame::Snapshot(snapshot) => {
                self.note_characters(&snapshot.frames);
                self.assembler.add_snapshot(snapshot);
                self.problem.take_if(|problem| matches!(problem, Problem::Fault(_)));
                self.revision += 1;
            }
            FromGame::Pass(pass) => {
                let is_paused = game.is_paused;
                let has_new_character = self.note_characters(&pass.frames);
                if self.assembler.add_pass(pass, bytes) {
                    self.send(FromEditor::WantSnapshot);
                }
                self.revision += 1;
                return is_paused || has_new_character;
            }
        }
        true
    }

    /// Says whether any is new.
    fn note_characters(&mut self, frames: &[ActorFrame]) -> bool {
        let before = self.characters.len();
        for name in frames.iter().map(|frame| &frame.character).filter(|name| name.len() <= LONGEST_NAME) {
            if self.characters.len() < MAX_LISTED && !self.characters.contains(name) {
                self.characters.insert(name.clone());
            }
        }
        self.characters.len() > before
    }

    #[cfg(feature = "editor")]
    fn control(&mut self, message: FromEditor, is_paused: bool) {
        if let Some(game) = &mut self.game {
            game.is_paused = is_paused;
            self.send(message);
        }
    }

    fn send(&mut self, message: FromEditor) {
        if self.outgoing.len() < MAX_LISTED {
            self.outgoing.push_back(message);
        }
    }
}

fn greet(message: &[u8]) -> Result<Game, String> {
    // A later version may say more after this.
    let hello = postcard::take_from_bytes::<Hello>(message).ok().filter(|(hello, _)| hello.magic == MAGIC);
    let (Hello { protocol, library, .. }, _) = hello.ok_or("its first message is not that of Hitscope's live link")?;
    let library = shortened(&library, 20);
    if protocol > VERSION {
        return Err(format!(
            "its Hitscope {library} speaks version {protocol} of the live link, and this editor knows up to {VERSION}. Update the editor"
        ));
    }
    Ok(Game { library, ..Game::default() })
}

fn is_local(origin: &str) -> bool {
    let Some(uri) = origin.parse::<Uri>().ok().filter(|uri| uri.scheme().is_some()) else { return false };
    let host = uri.host().unwrap_or_default().to_ascii_lowercase();
    let address = host.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
    host == "localhost" || host.ends_with(".localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// An address that was copied from a browser ends in a slash.
fn is_same_origin(allowed: &str, origin: &str) -> bool {
    allowed.trim_end_matches('/').eq_ignore_ascii_case(origin)
}
