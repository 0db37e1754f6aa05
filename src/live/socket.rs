//! Carrying messages over a WebSocket, for either end. The socket does not block, so its thread can end at any time.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::handshake::HandshakeRole;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, HandshakeError, Message, WebSocket};

const MAX_MESSAGE_BYTES: usize = 16 << 20;
/// How long a thread sleeps when it has nothing to do. Waking it instead would cost the game a system call on each pass.
pub const POLL: Duration = Duration::from_millis(2);
/// How long the other end may take to answer at the start.
pub const PATIENCE: Duration = Duration::from_secs(3);
/// So many messages are written before the socket is read again.
const BATCH: usize = 64;
/// WebSocket has no more room to say why it is closed.
const MAX_REASON_BYTES: usize = 123;

/// One end of the protocol.
pub trait Peer {
    /// The error is a clause, and ends the connection.
    fn receive(&mut self, message: &[u8]) -> Result<(), String>;

    fn take_message(&mut self) -> Option<Vec<u8>>;

    /// `is_idle` says that all has been sent. The error is a clause.
    fn goes_on(&mut self, is_idle: bool) -> Result<bool, String>;
}

pub fn prepare(stream: &TcpStream) -> io::Result<WebSocketConfig> {
    stream.set_nonblocking(true)?;
    stream.set_nodelay(true)?;
    Ok(WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES)).max_frame_size(Some(MAX_MESSAGE_BYTES)))
}

/// `None` if it fails, takes too long or is called off.
pub fn finish_handshake<R: HandshakeRole>(
    mut handshake: Result<R::FinalResult, HandshakeError<R>>,
    goes_on: impl Fn() -> bool,
) -> Option<R::FinalResult> {
    let began = Instant::now();
    loop {
        handshake = match handshake {
            Ok(done) => return Some(done),
            Err(HandshakeError::Interrupted(rest)) if goes_on() && began.elapsed() < PATIENCE => {
                std::thread::sleep(POLL);
                rest.handshake()
            }
            Err(_) => return None,
        }
    }
}

/// Until either end leaves. The error says what the other end did wrong, and has been sent to it.
pub fn converse(mut socket: WebSocket<TcpStream>, peer: &mut impl Peer) -> Result<(), String> {
    let outcome = exchange(&mut socket, peer);
    let refusal = |cause: &String| CloseFrame {
        code: CloseCode::Policy,
        reason: cause[..cause.floor_char_boundary(MAX_REASON_BYTES)].into(),
    };
    let _ = socket.close(outcome.as_ref().err().map(refusal));
    outcome
}

fn exchange(socket: &mut WebSocket<TcpStream>, peer: &mut impl Peer) -> Result<(), String> {
    loop {
        // A write that fails is left to the read to find, so that what the other end has sent is still taken in.
        let written = write_some(socket, peer).ok();
        let has_read = match socket.read() {
            Ok(Message::Binary(message)) => peer.receive(&message).map(|()| true)?,
            Ok(Message::Text(_)) => return Err("a message is text, and the protocol is binary".into()),
            Ok(Message::Close(_)) => return Ok(()),
            Ok(_) => true,
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => false,
            Err(Error::Capacity(_)) => return Err(format!("a message is larger than {} MiB", MAX_MESSAGE_BYTES >> 20)),
            Err(Error::Protocol(error)) if error != tungstenite::error::ProtocolError::ResetWithoutClosingHandshake => {
                return Err(format!("a message is malformed ({error})"));
            }
            Err(_) => return Ok(()),
        };
        if !peer.goes_on(written == Some(0))? {
            return Ok(());
        }
        if !has_read && written.unwrap_or(0) < BATCH {
            std::thread::sleep(POLL);
        }
    }
}

/// Says how many messages it has written. It takes none while earlier ones wait, so nothing piles up here.
fn write_some(socket: &mut WebSocket<TcpStream>, peer: &mut impl Peer) -> Result<usize, Box<Error>> {
    socket.flush()?;
    let mut written = 0;
    while written < BATCH
        && let Some(message) = peer.take_message()
    {
        socket.write(Message::Binary(message.into()))?;
        written += 1;
    }
    socket.flush()?;
    Ok(written)
}
