//! A picture of what an import would make: one level, or the frames of one clip.

use egui::{Align2, Painter, Rect, Stroke, Ui, vec2};

use crate::character::{Character, Clip, Frame};
use crate::editing::importing::Preview;
use crate::format::Content;
use crate::geometry::{Bounds, Placed, Vec2};
use crate::level::Level;
use crate::text::{count, grouped};
use crate::ui::canvas::{Camera, Sketch};
use crate::ui::textures::Textures;
use crate::ui::view::View;
use crate::ui::{fields, theme};

/// Of a larger level, an even sample is drawn.
const MOST_BOXES: usize = 10_000;
const MOST_FRAMES: usize = 24;

pub fn show(ui: &mut Ui, view: &View, preview: Option<&Preview>, previewed: &mut usize) {
    let files = preview.map_or(&[][..], |preview| &preview.import.files);
    match files.first().and_then(|file| file.content()) {
        Some(Content::Character(character)) => {
            let clip = &character.clips[pick(
                ui,
                "Clip to preview",
                character.clip_names().collect(),
                previewed,
                |ui, index| {
                    let clip = &character.clips[index];
                    let shown = if clip.frames.len() > MOST_FRAMES {
                        format!(", of which the first {MOST_FRAMES} are shown")
                    } else {
                        String::new()
                    };
                    ui.weak(format!(
                        "{} in {}{shown}",
                        count(clip.ticks() as usize, "tick"),
                        count(clip.frames.len(), "frame")
                    ));
                },
            )];
            contact_sheet(&backdrop(ui), view.textures, character, clip);
        }
        Some(Content::Level(_)) => {
            let names = files.iter().map(|file| &*file.name).collect();
            let index = pick(ui, "Level to preview", names, previewed, |ui, index| _ = ui.weak(files[index].summary()));
            if let Some(Content::Level(level)) = files[index].content() {
                overview(&backdrop(ui), level);
            }
        }
        None => drop(backdrop(ui)),
    }
}

fn pick(
    ui: &mut Ui,
    name: &str,
    options: Vec<&str>,
    picked: &mut usize,
    describe: impl FnOnce(&mut Ui, usize),
) -> usize {
    *picked = (*picked).min(options.len() - 1);
    ui.horizontal(|ui| {
        if options.len() > 1 {
            *picked = fields::choice(ui, name, 200.0, &options, *picked).unwrap_or(*picked);
        } else {
            ui.label(crate::text::printable(options[0]));
        }
        describe(ui, *picked);
    });
    *picked
}

fn backdrop(ui: &mut Ui) -> Painter {
    let (_, room) = ui.allocate_space(ui.available_size());
    ui.painter().rect_filled(room, 3.0, theme::CANVAS);
    ui.painter_at(room)
}

fn overview(painter: &Painter, level: &Level) {
    let (room, stride) = (painter.clip_rect(), level.boxes.len().div_ceil(MOST_BOXES).max(1));
    let shown: Vec<_> = level.boxes.iter().step_by(stride).map(|item| (item.def.placed(), item.def.src)).collect();
    let Some(all) = shown.iter().map(|(placed, _)| placed.bounds()).reduce(Bounds::union) else {
        let text = "No boxes yet. Tick Solid for a layer of walls.";
        painter.text(room.center(), Align2::CENTER_CENTER, text, theme::body(), theme::WEAK);
        return;
    };
    let camera = Camera::filled_by(all, room.shrink(10.0));
    let mut sketch = Sketch::new(painter, &camera, shown.len());
    for (placed, layers) in &shown {
        let color =
            layers.indices().next().map_or(theme::TEXT, |layer| theme::layer_color(&level.settings.layers, layer));
        sketch.shape(placed, placed.bounds(), color.gamma_multiply(0.25), Stroke::new(1.0, color));
    }
    painter.extend(sketch.finish());
    if stride > 1 {
        let text = format!("One box in {} is drawn", grouped(stride));
        painter.text(room.right_bottom() - vec2(6.0, 0.0), Align2::RIGHT_BOTTOM, text, theme::small(), theme::TEXT);
    }
}

fn contact_sheet(painter: &Painter, textures: &Textures, character: &Character, clip: &Clip) {
    let (room, frames) = (painter.clip_rect().shrink(4.0), &clip.frames[..clip.frames.len().min(MOST_FRAMES)]);
    let extents = |frame: &'_ Frame| {
        let boxes = frame.boxes.iter().map(|item| item.placed.bounds());
        boxes.chain(frame.cell.map(|cell| cell.around(character.pivot))).reduce(Bounds::union)
    };
    let all = frames.iter().filter_map(extents).fold(Placed::point(Vec2::ZERO).bounds().grown(1.0), Bounds::union);
    let slot_for = |columns: usize| room.size() / vec2(columns as f32, frames.len().div_ceil(columns) as f32);
    let zoom_for =
        |&columns: &usize| ((slot_for(columns) - vec2(8.0, 22.0)) / vec2(all.size().x, all.size().y)).min_elem();
    let columns = (1..=frames.len()).max_by(|a, b| zoom_for(a).total_cmp(&zoom_for(b))).unwrap_or(1);
    for (index, frame) in frames.iter().enumerate() {
        let size = slot_for(columns);
        let slot =
            Rect::from_min_size(room.min + size * vec2((index % columns) as f32, (index / columns) as f32), size)
                .shrink(2.0);
        painter.rect_filled(slot, 3.0, theme::RAISED);
        let caption = format!("{index} · {}", count(frame.ticks as usize, "tick"));
        painter.text(
            slot.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            caption,
            theme::small(),
            theme::WEAK,
        );
        let camera = Camera::filled_by(all, slot.with_max_y(slot.bottom() - 14.0).shrink(2.0));
        if let Some(cell) = frame.cell {
            textures.paint(
                painter,
                Textures::PREVIEWED,
                cell.rect,
                camera.rect(cell.around(character.pivot)),
                egui::Color32::WHITE,
            );
        }
        let mut sketch = Sketch::new(painter, &camera, frame.boxes.len());
        for item in &frame.boxes {
            let color = if character.boxes[item.index].is_attack() { theme::ATTACK } else { theme::HURT };
            sketch.shape(&item.placed, item.placed.bounds(), color.gamma_multiply(0.15), Stroke::new(1.0, color));
        }
        painter.extend(sketch.finish());
    }
}
