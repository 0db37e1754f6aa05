//! The thread that waits for a game on the loopback address, and talks to one at a time.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::StatusCode;
use tungstenite::http::header::ORIGIN;

use super::session::Session;
use crate::live::socket::{PATIENCE, Peer, converse, finish_handshake, prepare};

const ACCEPT_POLL: Duration = Duration::from_millis(25);

/// Dropping it ends the connection, and frees the port.
pub struct Listener {
    pub port: u16,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    /// With the port 0, the system chooses one. The error is a sentence.
    pub fn start(port: u16, session: Arc<Session>) -> Result<Self, String> {
        Self::try_start(port, session).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => format!("port {port} is in use. Another Hitscope may be listening on it."),
            _ => format!("port {port} cannot be listened on: {error}."),
        })
    }

    fn try_start(port: u16, session: Arc<Session>) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        let port = socket.local_addr()?.port();
        let is_stopped = Arc::new(AtomicBool::new(false));
        let shared = is_stopped.clone();
        let thread = thread::Builder::new().name("listener".into()).spawn(move || {
            while !shared.load(Relaxed) {
                match socket.accept() {
                    Ok((stream, _)) => _ = serve(stream, &session, &shared),
                    Err(_) => thread::sleep(ACCEPT_POLL),
                }
            }
        })?;
        Ok(Self { port, is_stopped, thread: Some(thread) })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// `None` if the other end never became a WebSocket.
fn serve(stream: TcpStream, session: &Session, is_stopped: &AtomicBool) -> Option<()> {
    let config = prepare(&stream).ok()?;
    let check_origin = |request: &Request, response: Response| {
        let origin = request.headers().get(ORIGIN).map(|value| String::from_utf8_lossy(value.as_bytes()));
        if session.admits(origin.as_deref()) {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(Some("This page is not local. Allow it in Hitscope.".into()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    };
    let handshake = tungstenite::accept_hdr_with_config(stream, check_origin, Some(config));
    let socket = finish_handshake(handshake, || !is_stopped.load(Relaxed))?;
    let outcome = converse(socket, &mut Connection { session, is_stopped, began: Instant::now() });
    session.disconnect(outcome.err());
    Some(())
}

struct Connection<'a> {
    session: &'a Session,
    is_stopped: &'a AtomicBool,
    began: Instant,
}

impl Peer for Connection<'_> {
    fn receive(&mut self, message: &[u8]) -> Result<(), String> {
        self.session.receive(message)
    }

    fn take_message(&mut self) -> Option<Vec<u8>> {
        self.session.take_message()
    }

    /// A game may stand still in a debugger, but what never says hello must not keep games out.
    fn goes_on(&mut self, _: bool) -> Result<bool, String> {
        if self.began.elapsed() > PATIENCE && self.session.game().is_none() {
            return Err("it sent nothing".into());
        }
        Ok(!self.is_stopped.load(Relaxed))
    }
}
