//! The cell of the sprite sheet that the selected frames show.

use egui::{Popup, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::form::{point, row};
use super::frame::{edit_frames, shown};
use crate::app::editor::animation::EditedCharacter;
use crate::app::editor::command::Command;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::character::Cell;
use crate::geometry::{PixelRect, Vec2};

/// Two numbers of a cell that share a row.
struct CellRow {
    label: &'static str,
    tip: &'static str,
    read: fn(Cell) -> Vec2,
    write: fn(&mut Cell, Vec2),
}

const CELL_ROWS: [CellRow; 3] = [
    CellRow {
        label: "In sheet",
        tip: "The top-left corner of its picture in the sheet.",
        read: |cell| cell.rect.bounds().min,
        write: |cell, at| cell.rect = PixelRect { x: at.x as i32, y: at.y as i32, ..cell.rect },
    },
    CellRow {
        label: "Extent",
        tip: "The width and height of its picture.",
        read: |cell| cell.rect.bounds().size(),
        write: |cell, size| cell.rect = PixelRect { w: size.x as u32, h: size.y as u32, ..cell.rect },
    },
    CellRow {
        label: "Offset",
        tip: "Where a trimmed picture lies on the sprite's canvas.",
        read: |cell| Vec2::new(cell.offset.0 as f32, cell.offset.1 as f32),
        write: |cell, at| cell.offset = (at.x as i32, at.y as i32),
    },
];

pub fn show(ui: &mut Ui, view: &mut View, edited: &EditedCharacter, sheet: &str) {
    row(ui, "Cell", "", |ui, _| {
        let button = ui.button("Pick a cell…");
        let popup = Popup::menu(&button).show(|ui| cell_picker(ui, view, edited, sheet));
        if let Some(rect) = popup.and_then(|popup| popup.inner) {
            edit_frames(view, "Picture", move |frame| frame.cell = Some(Cell { rect, offset: (0, 0) }));
        }
        view.button(ui, Command::TrimCells, "Trim");
    });
    if edited.frame().cell.is_none() {
        return;
    }
    for CellRow { label, tip, read, write } in CELL_ROWS {
        row(ui, label, tip, |ui, width| {
            let x = shown(edited, |frame| frame.cell.map_or(0.0, |cell| read(cell).x));
            let y = shown(edited, |frame| frame.cell.map_or(0.0, |cell| read(cell).y));
            let Some(set) = point(ui, label, width, [x, y]) else { return };
            edit_frames(view, "Picture", move |frame| {
                if let Some(cell) = &mut frame.cell {
                    write(cell, set(read(*cell)));
                }
            });
        });
    }
}

/// Shows the whole sheet, and gives the cell that is clicked.
fn cell_picker(ui: &mut Ui, view: &View, edited: &EditedCharacter, sheet: &str) -> Option<PixelRect> {
    let Some(pixels) = view.editor.pixels() else {
        ui.label("The sheet cannot be read.");
        return None;
    };
    let (width, height) = pixels.0.dimensions();
    let size = vec2(width as f32, height as f32);
    let (area, response) = ui.allocate_exact_size(size * (480.0 / size.max_elem()).min(4.0), Sense::click());
    let response = response.accessible_name("Cells of the sheet");
    let painted = view.textures.paint_fitted(ui.painter(), sheet, PixelRect::new(0, 0, width, height), area);

    let pointer = response.hover_pos().filter(|&at| painted.contains(at))?;
    let scale = painted.width() / size.x;
    let pixel = (pointer - painted.min) / scale;
    let (w, h) = edited.character.cell_size.unwrap_or((width, height));
    let cell = PixelRect::new((pixel.x as u32 / w * w) as i32, (pixel.y as u32 / h * h) as i32, w, h);
    let corner = painted.min + vec2(cell.x as f32, cell.y as f32) * scale;
    let outline = Rect::from_min_size(corner, vec2(w as f32, h as f32) * scale);
    ui.painter().rect_stroke(outline, 0.0, Stroke::new(1.5, theme::selected()), StrokeKind::Inside);
    response.clicked().then_some(cell)
}
