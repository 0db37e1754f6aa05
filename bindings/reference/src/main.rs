//! What each binding's *player* must do too, through that binding alone.
//!
//! ```text
//! scene FILE         prints what comes of each line of a scene, which `scene.rs` defines
//! bench              prints the median µs of a tick of 3,000 boxes, moved and read by array
//! live PORT TICKS    plays two knights until the editor has swapped their character, or has watched for so many ticks
//! ```
//!
//! Players are run in a folder that has the sample characters in `characters`.

mod crowd;
mod scene;

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitscope::{Actor, ActorDef, Character, CollisionManager, Facing, LiveLink};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["scene", file] => scene::play(&std::fs::read_to_string(file)?),
        ["bench"] => bench()?,
        ["live", port, ticks] => live(port.parse()?, ticks.parse()?)?,
        _ => return Err("give scene FILE, bench, or live PORT TICKS".into()),
    }
    Ok(())
}

fn bench() -> Outcome {
    let mut manager = CollisionManager::new();
    let crowd = crowd::Crowd::new(&mut manager, 3_000)?;
    let frames: Vec<_> = (0..crowd::PERIOD).map(|tick| crowd.positions(tick)).collect();
    let mut rounds = Vec::new();
    for _ in 0..41 {
        let start = Instant::now();
        for positions in &frames {
            manager.set_positions(&crowd.boxes, positions)?;
            black_box(manager.process_collide().hits().filter(|hit| hit.from() == crowd.boxes[0]).count());
        }
        rounds.push(start.elapsed().as_secs_f64() * 1e6 / frames.len() as f64);
    }
    rounds.sort_by(f64::total_cmp);
    println!("{:.1}", rounds[20]);
    Ok(())
}

fn live(port: u16, mut ticks: u32) -> Outcome {
    let knight = Arc::new(Character::load("characters/knight.ron")?);
    let mut manager = CollisionManager::new();
    let hero = Actor::spawn(&mut manager, &knight, &ActorDef::named("hero"))?;
    let rival = Actor::spawn(&mut manager, &knight, &ActorDef::named("rival").at(24.0, 0.0).facing(Facing::Left))?;
    let mut actors = [hero, rival];
    let link = LiveLink::connect(&mut manager, port)?;
    let mut swapped = 0;
    while ticks > 0 && swapped == 0 {
        std::thread::sleep(Duration::from_millis(5));
        swapped = link.swap_characters(&mut manager, &mut actors);
        if link.is_connected() && link.may_tick() {
            ticks -= 1;
            for actor in &mut actors {
                actor.advance(&mut manager, (0.0, 0.0))?;
            }
            if actors[0].is_free() {
                actors[0].play(&mut manager, "poke")?;
            }
            manager.process_collide();
        }
    }
    println!("swapped {swapped}");
    Ok(())
}
