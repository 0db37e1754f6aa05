//! What lies under the boxes: sprites, and in a character's tab the checkerboard, the onion skin and the pivot.

use egui::{Color32, Mesh, Painter, Rect, Stroke, vec2};

use super::Camera;
use super::sketch::Sketch;
use crate::character::Stance;
use crate::editing::Editor;
use crate::editing::rig::{Rig, SUBJECT};
use crate::editing::scene::{Presence, Sprite};
use crate::geometry::{PixelRect, Placed};
use crate::ui::textures::Textures;
use crate::ui::theme;

pub fn paint(painter: &Painter, camera: &Camera, editor: &Editor, textures: &Textures) {
    let paint = |sprite: &Sprite, tint| {
        let [from, to] = sprite.corners.map(|corner| camera.screen_from_world(corner));
        textures.paint(painter, &sprite.sheet, sprite.cell.rect, Rect::from_min_max(from, to), tint);
    };
    if let Some(rig) = editor.document.rig() {
        checkerboard(painter, camera, rig);
        if editor.preferences.shows_onion_skin && !editor.playback.is_running() {
            onion_skin(painter, camera, rig, paint);
        }
    }
    // The first actor is in front, as the subject is of its dummy.
    for (item, sprite) in editor.scene.sprites.iter().rev().map(|(index, sprite)| (&editor.scene.boxes[*index], sprite))
    {
        if item.is_drawn() {
            paint(sprite, Color32::WHITE.gamma_multiply(if item.presence == Presence::Disabled { 0.35 } else { 1.0 }));
        }
    }
}

fn checkerboard(painter: &Painter, camera: &Camera, rig: &Rig) {
    let (character, frame) = (&rig.draft.character, rig.draft.cursor.frame);
    let Some((width, height)) = character.cell_size.or(rig.draft.frame().cell.map(|cell| (cell.rect.w, cell.rect.h)))
    else {
        return;
    };
    let canvas =
        camera.rect(PixelRect::new(0, 0, width, height).bounds().moved(rig.origin_of(frame) - character.pivot));
    let side = (0..32).map(|doublings| camera.zoom * 2_f32.powi(doublings)).find(|&side| side >= 16.0).unwrap_or(16.0);
    let (seen, mut mesh) = (canvas.intersect(camera.viewport), Mesh::default());
    if !seen.is_positive() {
        return;
    }
    mesh.add_colored_rect(seen, theme::raised());
    let [first, last] = [seen.min, seen.max].map(|corner| ((corner - canvas.min) / side).floor());
    let squares = (first.y as i32..=last.y as i32)
        .flat_map(|row| (first.x as i32..=last.x as i32).map(move |column| (column, row)));
    for (column, row) in squares.filter(|(column, row)| (column ^ row) & 1 == 0) {
        let square = Rect::from_min_size(canvas.min + vec2(column as f32, row as f32) * side, vec2(side, side));
        mesh.add_colored_rect(square.intersect(seen), theme::wash(8));
    }
    painter.add(mesh);
}

/// The frame before in a warm tint, and the one after in a cool one.
fn onion_skin(painter: &Painter, camera: &Camera, rig: &Rig, paint: impl Fn(&Sprite, Color32)) {
    let (now, mut sketch) = (rig.draft.cursor.frame, Sketch::new(painter, camera, 0));
    for (index, tint) in
        [(now.wrapping_sub(1), Color32::from_rgb(255, 170, 140)), (now + 1, Color32::from_rgb(140, 200, 255))]
    {
        let Some((frame, origin)) = rig.draft.clip().frames.get(index).map(|frame| (frame, rig.origin_of(index)))
        else {
            continue;
        };
        Sprite::new(&rig.draft.character, frame.cell, origin, Stance::AUTHORED)
            .into_iter()
            .for_each(|sprite| paint(&sprite, tint.gamma_multiply(0.3)));
        for item in &frame.boxes {
            sketch.dashed(
                &Placed { at: origin + item.placed.at, ..item.placed.clone() },
                Stroke::new(1.0, tint.gamma_multiply(0.6)),
            );
        }
    }
    painter.extend(sketch.finish());
}

/// A cross for each actor's pivot. The subject's has a ring, because it can be dragged.
pub fn paint_pivots(painter: &Painter, camera: &Camera, editor: &Editor) {
    let actors = editor
        .document
        .level()
        .actors
        .iter()
        .filter_map(|actor| editor.scene.get(actor.key))
        .filter(|item| item.is_drawn());
    for (key, at) in actors
        .filter_map(|item| Some((item.key, camera.screen_from_world(item.pivot?))))
        .filter(|(_, at)| camera.viewport.contains(*at))
    {
        let color = if editor.document.selection().contains(&key) { theme::selected() } else { theme::text() };
        for stroke in [Stroke::new(3.0, theme::canvas()), Stroke::new(1.0, color)] {
            painter.hline(at.x - 7.0..=at.x + 7.0, at.y, stroke);
            painter.vline(at.x, at.y - 7.0..=at.y + 7.0, stroke);
        }
        if key == SUBJECT && editor.document.rig().is_some() {
            painter.circle_stroke(at, 5.0, (1.5, color));
        }
    }
}
