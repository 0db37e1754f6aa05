//! The game's side of the protocol, without a socket.

use std::collections::VecDeque;
use std::sync::Arc;

use super::controls::Controls;
use super::encoder::Encoder;
use super::protocol::{Abilities, FromEditor, FromGame, Hello, MAGIC, VERSION, decode, encode};
use crate::collision::PassReader;

/// What a [`LiveLink`](super::LiveLink) sends and receives, for a game that has a WebSocket of its own, as in a browser.
///
/// Connect to `ws://127.0.0.1:PORT`, and tell it when that socket opens and closes. Send each of its messages as one binary
/// message, but only while the socket keeps up: what is not taken is dropped once it comes to 32 MiB.
#[derive(Debug)]
pub struct LiveEndpoint {
    reader: PassReader,
    controls: Arc<Controls>,
    encoder: Encoder,
    /// As the editor knows them.
    abilities: Abilities,
    ready: VecDeque<Vec<u8>>,
}

impl LiveEndpoint {
    pub(super) fn new(reader: PassReader, controls: Arc<Controls>) -> Self {
        Self { reader, controls, encoder: Encoder::default(), abilities: Abilities::default(), ready: VecDeque::new() }
    }

    /// Tells it that the socket has opened, or closed. A game that the editor has paused runs on.
    pub fn set_open(&mut self, is_open: bool) {
        self.reader.set_open(is_open);
        self.controls.set_paused(false);
        self.encoder = Encoder::default();
        self.abilities = Abilities::default();
        self.ready.clear();
        if is_open {
            let hello = Hello { magic: MAGIC, protocol: VERSION, library: env!("CARGO_PKG_VERSION").into() };
            self.ready.push_back(encode(&hello));
        }
    }

    /// The next message to send, if there is one.
    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        if self.ready.is_empty() && self.reader.queue.is_open() {
            self.prepare_messages();
        }
        self.ready.pop_front()
    }

    /// Takes in a message from the editor. It says whether it understood that, and if not the socket is to be closed.
    #[must_use]
    pub fn receive(&mut self, message: &[u8]) -> bool {
        match decode(message) {
            Ok(FromEditor::WantSnapshot) => self.reader.ask_for_snapshot(),
            Ok(FromEditor::Pause(is_paused)) => self.controls.set_paused(is_paused),
            Ok(FromEditor::Step) => self.controls.step(),
            Ok(FromEditor::Character(name, text)) => self.controls.offer(name, &text),
            Err(_) => return false,
        }
        true
    }

    fn prepare_messages(&mut self) {
        let abilities = self.controls.abilities();
        if std::mem::replace(&mut self.abilities, abilities) != abilities {
            self.ready.push_back(encode(&FromGame::Abilities(abilities)));
        }
        self.ready.extend(self.controls.take_outcome().map(|outcome| encode(&outcome)));
        if let Some(queued) = self.reader.take() {
            let (pass, snapshot) = self.encoder.encode(queued);
            self.ready.push_back(encode(&FromGame::Pass(pass)));
            self.ready.extend(snapshot.map(|snapshot| encode(&FromGame::Snapshot(snapshot))));
        }
    }
}
