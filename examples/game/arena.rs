//! A small game on levels/arena.ron: `cargo run -p game-example --example arena`.
//!
//! This file is the window. The rules are in `play.rs`, and the files in `assets.rs`.

mod assets;
mod play;

use std::error::Error;
use std::path::PathBuf;

use assets::Assets;
use hitscope::{Actor, DebugPainter, Facing, LiveLink, Placed};
use macroquad::prelude::*;
use play::{Input, Play};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ZOOM: f32 = 2.0;
const KEYS: &str = "arrows: walk and jump    X: slash    C: combo    D: boxes    R: save the last ten seconds";

fn window() -> Conf {
    Conf { window_title: "Arena".into(), window_width: 960, window_height: 540, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let path = std::env::args_os().nth(1).map_or_else(|| "levels/arena.ron".into(), PathBuf::from);
    if let Err(error) = run(path).await {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

async fn run(path: PathBuf) -> Outcome {
    let mut assets = Assets::load(&path)?;
    let mut play = Play::new(&assets.level, None)?;
    let link = LiveLink::connect(&mut play.manager, LiveLink::PORT)?;
    let (mut shows_boxes, mut message, mut owed_seconds, mut input) = (false, String::new(), 0.0, Input::default());
    loop {
        // An editor that is watching sends the characters that it saves, and the game need not start again for those.
        if play.swap_characters(&link) > 0 {
            message = "Swapped.".into();
        }
        if assets.have_changed(!link.is_connected()) {
            // Nothing is replaced until all of it has loaded.
            match Assets::load(&path).and_then(|new| Ok((Play::new(&new.level, Some(play.hero_position()))?, new))) {
                Ok(new) => ((play, assets), message) = (new, "Reloaded.".into()),
                Err(error) => message = format!("Kept the old data. {error}"),
            }
            link.watch(&mut play.manager);
        }
        shows_boxes ^= is_key_pressed(KeyCode::D);
        if is_key_pressed(KeyCode::R) {
            message = save_recording(&play, &assets).unwrap_or_else(|error| error.to_string());
        }
        // A key press waits for the next tick, which a fast display may not have in this frame.
        input.walk = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        input.jumps |= is_key_pressed(KeyCode::Up);
        input.attack = input
            .attack
            .or(is_key_pressed(KeyCode::X).then_some("slash"))
            .or(is_key_pressed(KeyCode::C).then_some("combo"));
        let tick_seconds = 1.0 / assets.level.settings.tick_rate as f32;
        owed_seconds = (owed_seconds + get_frame_time()).min(0.25 + tick_seconds);
        while owed_seconds >= tick_seconds {
            owed_seconds -= tick_seconds;
            if link.may_tick() {
                play.tick(input).unwrap_or_else(|error| message = error.to_string());
                input = Input { walk: input.walk, ..Input::default() };
            }
        }
        draw(&play, &assets, shows_boxes, &message);
        next_frame().await;
    }
}

fn save_recording(play: &Play, assets: &Assets) -> Outcome<String> {
    let mut level = play.manager.recording().ok_or("Nothing has happened yet.")?;
    (level.settings.tick_rate, level.settings.field) = (assets.level.settings.tick_rate, assets.level.settings.field);
    let mut names = (1..).map(|number| PathBuf::from(format!("recording-{number}.ron")));
    let path = names.find(|path| !path.exists()).ok_or("There is no free name.")?;
    level.save(&path)?;
    Ok(format!("Saved. Open it with: hitscope {}", path.display()))
}

fn draw(play: &Play, assets: &Assets, shows_boxes: bool, message: &str) {
    clear_background(Color::from_hex(0x20242e));
    play.tiles().for_each(|tile| fill(&tile, Color::from_hex(0x4a5568)));
    play.actors().for_each(|actor| draw_sprite(actor, assets));
    play.bullets().for_each(|bullet| fill(&bullet, GOLD));
    if shows_boxes {
        play.manager.debug_render(&mut Wireframes);
    }
    draw_text(KEYS, 28.0, 26.0, 16.0, GRAY);
    draw_text(format!("hits landed: {}    taken: {}", play.hits_landed, play.hits_taken), 28.0, 50.0, 16.0, WHITE);
    draw_multiline_text(message, 28.0, 74.0, 16.0, None, GOLD);
}

fn fill(placed: &Placed, color: Color) {
    let corners: Vec<_> = placed.outline().into_iter().map(on_screen).collect();
    corners.windows(2).for_each(|side| draw_triangle(corners[0], side[0], side[1], color));
}

fn draw_sprite(actor: &Actor, assets: &Assets) {
    let (Some(cell), Some(sheet)) = (actor.cell(), assets.sheet(actor.character())) else { return };
    let (pivot, size, flip_x) =
        (actor.character().pivot, vec2(cell.rect.w as f32, cell.rect.h as f32), actor.facing() == Facing::Left);
    let corner = vec2(cell.offset.0 as f32 - pivot.x, cell.offset.1 as f32 - pivot.y);
    let corner = vec2(if flip_x { -corner.x - size.x } else { corner.x }, corner.y);
    let at = on_screen(actor.position()) + corner * actor.scale() * ZOOM;
    let source = Some(Rect::new(cell.rect.x as f32, cell.rect.y as f32, size.x, size.y));
    let params =
        DrawTextureParams { dest_size: Some(size * actor.scale() * ZOOM), source, flip_x, ..Default::default() };
    draw_texture_ex(sheet, at.x.round(), at.y.round(), WHITE, params);
}

fn on_screen(point: hitscope::Vec2) -> Vec2 {
    vec2(point.x, point.y) * ZOOM
}

struct Wireframes;

impl DebugPainter for Wireframes {
    fn line(&mut self, from: hitscope::Vec2, to: hitscope::Vec2, color: hitscope::Color) {
        let (from, to) = (on_screen(from), on_screen(to));
        draw_line(from.x, from.y, to.x, to.y, 1.0, Color::from_rgba(color.r, color.g, color.b, 255));
    }
}
