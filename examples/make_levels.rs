//! Writes the sample levels that are too long to type: `cargo run --example make_levels`.

use std::error::Error;

use hitscope::{Action, BoxDef, CollisionManager, Expectation, Hits, Level, LevelBox, Tick, Vec2};

fn main() -> Result<(), Box<dyn Error>> {
    swarm()?.save("levels/swarm.ron")?;
    sliding()?.save("levels/sliding.ron")?;
    Ok(())
}

/// A thousand boxes that bounce off the edges of the field.
fn swarm() -> Result<Level, Box<dyn Error>> {
    const FIELD: Vec2 = Vec2::new(1600.0, 900.0);
    let mut level = Level::default();
    level.settings.name = "Swarm".into();
    level.settings.note =
        "A thousand movers that all hit each other. Press Run and open Plots for the hits of each tick \
        and the time that a pass takes. Zoom in for names and arrows, or select one and filter the log to it."
            .into();
    (level.settings.ticks, level.settings.field) = (600, Some(FIELD));
    let body = level.layer("body")?;

    let mut rng = fastrand::Rng::with_seed(1);
    for number in 1..=1000 {
        let mut between = |low: f32, high: f32| rng.i32(low as i32..=high as i32) as f32;
        let mut at = Vec2::new(between(10.0, FIELD.x - 10.0), between(10.0, FIELD.y - 10.0));
        let mut velocity = Vec2::new(between(1.0, 6.0) - 3.5, between(1.0, 6.0) - 3.5) * 0.5;
        let def = BoxDef::rect(2.0 * between(4.0, 9.0), 2.0 * between(4.0, 9.0)).at(at.x, at.y);
        let mut mover = LevelBox::new(def.named(format!("m{number}")).src(body).dst(body));
        for tick in 0..level.settings.ticks {
            let bounce =
                |at: f32, speed: f32, size| if (9.0..size - 9.0).contains(&(at + speed)) { speed } else { -speed };
            let next = Vec2::new(bounce(at.x, velocity.x, FIELD.x), bounce(at.y, velocity.y, FIELD.y));
            if tick == 0 || next != velocity {
                mover.role.script.push((Tick(tick), Action::Velocity(next)));
            }
            (at, velocity) = (at + next, next);
        }
        level.boxes.push(mover);
    }
    level.expect.push(Expectation::new("m1", "m138", Hits::AtLeast(1)));
    Ok(level)
}

/// A body that walks right under gravity, moved by `move_and_slide`, with its path kept as its script.
fn sliding() -> Result<Level, Box<dyn Error>> {
    let mut level = Level::default();
    level.settings.name = "Sliding over tiles".into();
    level.settings.note = "The body's script is the path that move_and_slide gave it, walking right under gravity. It lands, \
        crosses every seam at full speed, climbs the ramp and stops at the wall. Select it and the ramp: they touch, and never overlap."
        .into();
    level.settings.ticks = 180;
    let solid = level.layer("solid")?;

    let floor = (0..8_u8).map(|column| (column, 5)).chain((10..14).map(|column| (column, 4))).chain([(13, 3), (13, 2)]);
    let tile = |(column, row): (u8, u8)| {
        let def = BoxDef::rect(24.0, 24.0).at(24.0 * f32::from(column) + 12.0, 24.0 * f32::from(row) + 12.0);
        def.named(format!("tile {column},{row}"))
    };
    let ramp = BoxDef::new(hitscope::Shape::polygon([(-24.0, 0.0), (24.0, -24.0), (24.0, 24.0), (-24.0, 24.0)]));
    for def in floor.map(tile).chain([ramp.named("ramp").at(216.0, 120.0)]) {
        let mut scenery = LevelBox::new(def.src(solid));
        scenery.role.locked = scenery.def.name.starts_with("tile");
        level.boxes.push(scenery);
    }

    let mut body = LevelBox::new(BoxDef::rect(16.0, 28.0).named("body").at(10.0, 40.0).dst(solid));
    let mut manager = CollisionManager::new();
    level.spawn(&mut manager)?;
    let (id, mut falling, mut last) = (manager.create_box(body.def.clone())?, 0.0, body.def.at);
    for tick in 1..level.settings.ticks {
        falling += 0.25;
        let slide = manager.move_and_slide(id, (2.0, falling), solid)?;
        if slide.hits.iter().any(|hit| hit.normal.y < -0.7) {
            falling = 0.0;
        }
        if std::mem::replace(&mut last, slide.position) != slide.position {
            body.role.script.push((Tick(tick), Action::MoveTo(slide.position)));
        }
    }
    level.boxes.push(body);
    level.expect.extend(["ramp", "tile 13,4"].map(|reached| Expectation::new("body", reached, Hits::AtLeast(1))));
    Ok(level)
}
