//! What the live link costs a game's own thread.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;
use std::time::{Duration, Instant};

use hitscope::LiveLink;
use peers::contender::Hitscope;
use peers::race::{Runner, median};
use peers::scene::{Scene, Workload};

use super::Table;

const TICKS: usize = 2_000;

pub fn measure(table: &mut Table) {
    for workload in [Workload::Swarm, Workload::Horde] {
        let scene = Scene::new(workload, 1_000);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        let editor = thread::spawn(move || {
            let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
            std::iter::from_fn(|| socket.read().ok()).count()
        });
        let [alone, mut waiting, mut watched] = [(); 3].map(|()| Hitscope::new(&scene));
        let _unconnected = LiveLink::with_endpoint(&mut waiting.manager);
        let link = LiveLink::connect(&mut watched.manager, port).unwrap();
        while !link.is_connected() {
            thread::yield_now();
        }

        let mut runners = [alone, waiting, watched].map(|contender| Runner::new(&scene, contender));
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..TICKS {
            for (runner, times) in runners.iter_mut().zip(&mut times) {
                times.push(runner.run(1));
                // A game does other work between its ticks, and the link's thread must keep up.
                let start = Instant::now();
                while start.elapsed() < Duration::from_micros(500) {}
            }
        }
        drop(link);
        assert!(editor.join().unwrap() > TICKS, "passes were dropped");
        let [alone, waiting, watched] = times.map(median);
        table.note(format!("{workload:?} of 1000: µs a tick"), alone);
        table.row(format!("{workload:?} of 1000: with a link and no editor"), waiting / alone, 1.5);
        table.row(format!("{workload:?} of 1000: watched live"), watched / alone, 1.5);
    }
}
