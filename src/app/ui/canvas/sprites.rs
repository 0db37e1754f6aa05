//! What lies under the boxes: sprites, and in a character's tab the checkerboard, the onion skin and the pivot.

use egui::emath::Rot2;
use egui::{Color32, Mesh, Painter, Rect, Stroke, vec2};

use super::Camera;
use super::sketch::Sketch;
use crate::app::editor::tab::preview::{CharacterPreview, DUMMY, SUBJECT};
use crate::app::editor::tab::scene::{Presence, Sprite};
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::character::Stance;
use crate::geometry::{PixelRect, Placed, Vec2};

pub fn paint(painter: &Painter, camera: &Camera, view: &View) {
    let textures = view.textures;
    let paint = |sprite: &Sprite, tint| {
        let [from, to] = sprite.corners.map(|corner| camera.screen_from_world(corner));
        let onto = Rect::from_min_max(from, to);
        if let Some(mut mesh) = textures.mesh(&sprite.sheet, sprite.cell.rect, onto, tint) {
            if sprite.angle != 0.0 {
                mesh.rotate(Rot2::from_angle((sprite.angle % 360.0).to_radians()), onto.center());
            }
            painter.add(mesh);
        }
    };
    if let Some(preview) = view.preview() {
        checkerboard(painter, camera, preview);
        if view.editor.preferences.shows_onion_skin && !view.tab.playback.is_running() {
            onion_skin(painter, camera, preview, paint);
        }
    }
    // The first actor is in front, as the subject is of its dummy.
    for (index, sprite) in view.tab.scene.sprites.iter().rev() {
        let item = &view.tab.scene.boxes[*index];
        // A live actor's sprite goes with its first box, which a frame may leave out.
        if !item.hidden && item.presence != Presence::Destroyed {
            // A character may meet itself, so its dummy is in shadow.
            let tint = if view.preview().is_some() && item.key == DUMMY {
                Color32::from_rgb(130, 150, 190)
            } else {
                Color32::WHITE
            };
            paint(sprite, tint.gamma_multiply(if item.presence == Presence::Disabled { 0.35 } else { 1.0 }));
        }
    }
}

fn checkerboard(painter: &Painter, camera: &Camera, preview: &CharacterPreview) {
    let character = &preview.edited.character;
    let frame = preview.edited.cursor.frame;
    let whole = character.cell_size.map(|(width, height)| PixelRect::new(0, 0, width, height).bounds());
    let of_cell = preview.edited.frame().cell.map(|cell| cell.around(Vec2::ZERO));
    let Some(canvas) = whole.or(of_cell) else { return };
    let canvas = camera.rect(canvas.moved(preview.origin_of(frame) - character.pivot));
    let side = (0..32).map(|doublings| camera.zoom * 2_f32.powi(doublings)).find(|&side| side >= 16.0).unwrap_or(16.0);
    let seen = canvas.intersect(camera.viewport);
    let mut mesh = Mesh::default();
    if !seen.is_positive() {
        return;
    }
    // Translucent, since the rulers and the ground lie under it when the view is close on the figure.
    mesh.add_colored_rect(seen, theme::wash(24));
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
fn onion_skin(painter: &Painter, camera: &Camera, preview: &CharacterPreview, paint: impl Fn(&Sprite, Color32)) {
    let now = preview.edited.cursor.frame;
    let mut sketch = Sketch::new(painter, camera, 0);
    for (index, tint) in
        [(now.wrapping_sub(1), Color32::from_rgb(255, 170, 140)), (now + 1, Color32::from_rgb(140, 200, 255))]
    {
        let Some(frame) = preview.edited.clip().frames.get(index) else { continue };
        let origin = preview.origin_of(index);
        if let Some(sprite) = Sprite::new(&preview.edited.character, frame.cell, origin, Stance::AUTHORED) {
            paint(&sprite, tint.gamma_multiply(0.3));
        }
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
pub fn paint_pivots(painter: &Painter, camera: &Camera, view: &View) {
    for (key, _) in view.items.level().keyed_actors().iter() {
        let actor = view.tab.scene.get(key).filter(|item| item.is_drawn());
        let Some(pivot) = actor.and_then(|item| item.pivot) else { continue };
        let at = camera.screen_from_world(pivot);
        if !camera.viewport.contains(at) {
            continue;
        }
        let color = if view.tab.selection().contains(&key) { theme::selected() } else { theme::text() };
        for stroke in [Stroke::new(3.0, theme::canvas()), Stroke::new(1.0, color)] {
            painter.hline(at.x - 7.0..=at.x + 7.0, at.y, stroke);
            painter.vline(at.x, at.y - 7.0..=at.y + 7.0, stroke);
        }
        if key == SUBJECT && view.preview().is_some() {
            painter.circle_stroke(at, 5.0, (1.5, color));
        }
    }
}
