//! The live link over real sockets: a game against `hitscope live --save`, and against editors that misbehave.

use std::io::{BufRead, BufReader, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitscope::{BoxDef, Character, CollisionManager, Level, LiveEndpoint, LiveLink, Replay};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use crate::random::Dice;
use crate::recording::Game;

/// `hitscope live --save`, on a port of its own.
struct Recorder {
    process: Child,
    output: BufReader<ChildStdout>,
    port: u16,
    folder: tempfile::TempDir,
}

impl Recorder {
    fn start(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitscope"));
        command.args(["live", "--port", "0", "--save", "game.ron"]).args(flags).current_dir(&folder);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        let port = line.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap();
        Self { process, output, port, folder }
    }

    /// `None` if it is refused.
    fn connect(&self, origin: Option<&str>) -> Option<WebSocket<TcpStream>> {
        let mut request = ClientRequestBuilder::new(format!("ws://127.0.0.1:{}", self.port).parse().unwrap());
        if let Some(origin) = origin {
            request = request.with_header("Origin", origin);
        }
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        tungstenite::client(request, stream).ok().map(|(socket, _)| socket)
    }

    /// Its exit code, all that it has printed, and the level if it has saved one.
    fn finish(&mut self) -> (i32, String, Option<Level>) {
        let mut printed = String::new();
        self.output.read_to_string(&mut printed).unwrap();
        self.process.stderr.take().unwrap().read_to_string(&mut printed).unwrap();
        let code = self.process.wait().unwrap().code().unwrap();
        (code, printed, Level::load(self.folder.path().join("game.ron")).ok())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn send_all(endpoint: &mut LiveEndpoint, socket: &mut WebSocket<TcpStream>) {
    while let Some(message) = endpoint.take_message() {
        socket.send(Message::Binary(message.into())).unwrap();
    }
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120), "it has not come about");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn the_editor_replays_any_game_to_its_events_through_rollbacks() {
    let knight = Arc::new(Character::load("levels/characters/knight.ron").unwrap());
    for seed in 0..16 {
        let mut recorder = Recorder::start(&[]);
        let mut socket = recorder.connect(None).unwrap();
        let dice = &mut Dice::huddled(seed, 20);
        let mut game = if seed % 4 == 0 { Game::new(dice) } else { Game::new(dice).with_every_rule() };
        let (_link, mut endpoint) = LiveLink::with_endpoint(&mut game.manager);
        for _ in 0..seed {
            game.tick(dice, &knight);
        }
        endpoint.set_open(true);
        game.tick(dice, &knight);

        let mut seen = Vec::new();
        for _ in 0..80 {
            if dice.rng.u8(..8) == 0 {
                let mut undone = game.clone();
                for _ in 0..3 {
                    undone.tick(dice, &knight);
                }
            }
            let events = game.tick(dice, &knight);
            seen.push(
                events.iter().map(|event| (event.phase(), event.blocked(), event.fraction())).collect::<Vec<_>>(),
            );
            send_all(&mut endpoint, &mut socket);
        }
        socket.close(None).unwrap();

        let (code, printed, level) = recorder.finish();
        assert!(code == 0 && printed.starts_with("Saved 80 ticks"), "seed {seed}: {printed}");
        let mut replay = Replay::new(&level.unwrap()).unwrap();
        for (tick, events) in seen.into_iter().enumerate() {
            let replayed = replay.step().into_iter().map(|event| (event.phase(), event.blocked(), event.fraction()));
            assert_eq!(replayed.collect::<Vec<_>>(), events, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_page_that_is_not_local_is_refused_unless_it_is_allowed() {
    let mut recorder = Recorder::start(&["--allow-origin", "https://friend.example"]);
    assert!(recorder.connect(Some("https://stranger.example")).is_none());
    let mut socket = recorder.connect(Some("https://friend.example")).unwrap();
    socket.send("hello".into()).unwrap();
    let (code, printed, level) = recorder.finish();
    assert!(code == 2 && level.is_none() && printed.contains("a message is text"), "{printed}");
}

#[test]
fn a_message_that_is_too_large_ends_the_connection_and_what_came_before_is_kept() {
    let mut recorder = Recorder::start(&[]);
    let mut socket = recorder.connect(None).unwrap();
    let mut manager = CollisionManager::new();
    let (_link, mut endpoint) = LiveLink::with_endpoint(&mut manager);
    endpoint.set_open(true);
    for _ in 0..3 {
        manager.process_collide();
    }
    send_all(&mut endpoint, &mut socket);
    let _ = socket.send(Message::Binary(vec![0; 17 << 20].into()));
    let (_, printed, level) = recorder.finish();
    assert!(printed.contains("a message is larger than 16 MiB"), "{printed}");
    assert_eq!(level.unwrap().settings.ticks, 2);
}

#[test]
fn a_port_that_is_taken_or_a_file_that_cannot_be_saved_is_told_at_once() {
    let first = Recorder::start(&[]);
    for (flags, cause) in [([&*first.port.to_string(), "x.ron"], "is in use"), (["0", "nowhere/x.ron"], "nowhere")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitscope"));
        let output = command.args(["live", "--port", flags[0], "--save", flags[1]]).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn a_game_runs_on_whatever_the_editor_does_and_finds_the_next() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let accept = || tungstenite::accept(listener.accept().unwrap().0).unwrap();
    let mut manager = CollisionManager::new();
    let heavy = manager.create_box(BoxDef::circle(1.0).with_data("text", "x".repeat(1 << 20))).unwrap();
    let link = LiveLink::connect(&mut manager, listener.local_addr().unwrap().port()).unwrap();
    assert!(!link.is_connected() && link.may_tick());

    // The first pauses the game, reads none of these 200 MB, and is killed.
    let mut editor = accept();
    editor.send(Message::Binary(vec![1, 1].into())).unwrap();
    wait_until(|| !link.may_tick());
    for tag in 0..200 {
        manager.set_tag(heavy, tag).unwrap();
        manager.process_collide();
    }
    drop(editor);
    wait_until(|| !link.is_connected() && link.may_tick());

    // The second talks nonsense.
    let mut editor = accept();
    editor.send(Message::Binary(vec![99].into())).unwrap();
    assert!(std::iter::from_fn(|| editor.read().ok()).any(|message| message.is_close()));

    // The third is greeted, and gets a snapshot.
    let mut editor = accept();
    assert!(editor.read().unwrap().into_data().starts_with(b"hitscope\x01"));
    manager.process_collide();
    assert!(std::iter::from_fn(|| editor.read().ok()).any(|message| message.len() > 1 << 20));
    drop(link);
    assert!(std::iter::from_fn(|| editor.read().ok()).any(|message| message.is_close()));
}
