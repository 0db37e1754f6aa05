//! The game's thread, which finds the editor and talks to it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::endpoint::LiveEndpoint;
use super::socket::{Peer, converse, finish_handshake, prepare};

const RETRY: Duration = Duration::from_millis(500);
/// How long the last passes have to reach the editor when the game ends.
const FAREWELL: Duration = Duration::from_millis(200);
/// Windows takes seconds to refuse a connection, and a loopback one that succeeds takes no time.
const CONNECTING: Duration = Duration::from_millis(100);

/// Dropping it ends the thread, and waits for that: the game may be about to unload this library.
#[derive(Debug)]
pub(super) struct Client {
    /// Nothing is sent: the thread notices when the sender is dropped.
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Client {
    pub fn start(endpoint: LiveEndpoint, port: u16) -> io::Result<Self> {
        let (alive, is_alive) = mpsc::channel();
        let mut worker = Worker { endpoint, is_alive };
        let thread = thread::Builder::new().name("hitscope live link".into()).spawn(move || worker.run(port))?;
        Ok(Self { running: Some((alive, thread)) })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.running.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

struct Worker {
    endpoint: LiveEndpoint,
    is_alive: Receiver<()>,
}

impl Worker {
    fn run(&mut self, port: u16) {
        loop {
            self.visit((Ipv4Addr::LOCALHOST, port).into());
            if self.is_alive.recv_timeout(RETRY) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    /// An editor that is not there is the usual case, so nobody is told why it fails.
    fn visit(&mut self, address: SocketAddr) -> Option<()> {
        let stream = TcpStream::connect_timeout(&address, CONNECTING).ok()?;
        let config = prepare(&stream).ok()?;
        let handshake = tungstenite::client::client_with_config(format!("ws://{address}"), stream, Some(config));
        let (socket, _) = finish_handshake(handshake, || !self.is_dropped())?;
        self.endpoint.set_open(true);
        let outcome = converse(socket, &mut Conversation { worker: self, dropped_at: None });
        self.endpoint.set_open(false);
        outcome.ok()
    }

    fn is_dropped(&self) -> bool {
        self.is_alive.try_recv() != Err(TryRecvError::Empty)
    }
}

struct Conversation<'a> {
    worker: &'a mut Worker,
    dropped_at: Option<Instant>,
}

impl Peer for Conversation<'_> {
    fn receive(&mut self, message: &[u8]) -> Result<(), String> {
        if self.worker.endpoint.receive(message) { Ok(()) } else { Err("a message is malformed".into()) }
    }

    fn take_message(&mut self) -> Option<Vec<u8>> {
        self.worker.endpoint.take_message()
    }

    fn goes_on(&mut self, is_idle: bool) -> Result<bool, String> {
        if let Some(then) = self.dropped_at {
            return Ok(!is_idle && then.elapsed() < FAREWELL);
        }
        // A pass may have come since the queue was found empty, so there is always one more round.
        self.dropped_at = self.worker.is_dropped().then(Instant::now);
        Ok(true)
    }
}
