//! The game's thread, which finds the editor and talks to it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::endpoint::LiveEndpoint;
use super::socket::{PATIENCE, Peer, converse, finish_handshake, prepare};

const RETRY: Duration = Duration::from_millis(500);
/// How long the last passes have to reach the editor when the game ends.
const FAREWELL: Duration = Duration::from_millis(200);

/// Dropping it ends the thread.
#[derive(Debug)]
pub(super) struct Client {
    /// Nothing is sent: the thread notices when it is dropped.
    _alive: Sender<()>,
}

impl Client {
    pub fn start(endpoint: LiveEndpoint, port: u16) -> io::Result<Self> {
        let (alive, is_alive) = mpsc::channel();
        let mut worker = Worker { endpoint, is_alive };
        thread::Builder::new().name("hitscope live link".into()).spawn(move || worker.run(port))?;
        Ok(Self { _alive: alive })
    }

    /// Ends the thread, and gives it a moment to close the connection.
    pub fn end(self, is_connected: impl Fn() -> bool) {
        drop(self);
        let began = Instant::now();
        while is_connected() && began.elapsed() < FAREWELL {
            thread::sleep(Duration::from_millis(1));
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
        let stream = TcpStream::connect_timeout(&address, PATIENCE).ok()?;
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
