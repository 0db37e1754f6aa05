//! Asks how a sprite sheet is cut into cells.

use egui::{Stroke, Ui, vec2};

use super::{answer, buttons};
use crate::editing::{Departure, Request};
use crate::geometry::PixelRect;
use crate::text::count;
use crate::ui::fields::Number;
use crate::ui::theme;
use crate::ui::view::View;

/// `size` is that of a cell, which is guessed at first.
pub fn show(ui: &mut Ui, view: &mut View, path: &str, size: &mut Option<(u32, u32)>) {
    ui.heading("How large is one cell of this sheet?");
    let Some(pixels) = view.desk.sheets.get(path).and_then(|sheet| sheet.pixels.as_ref()) else {
        return ui.request_repaint();
    };
    let ((width, height), cell) = (pixels.0.dimensions(), size.get_or_insert_with(|| pixels.likely_cell_size()));
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), (ui.ctx().content_rect().height() * 0.45).min(380.0)));
    ui.painter().rect_filled(room, 3.0, theme::field());
    let shown = view.textures.paint_fitted(ui.painter(), path, PixelRect::new(0, 0, width, height), room.shrink(6.0));
    let (step, line) = (
        vec2(cell.0 as f32, cell.1 as f32) * shown.width() / width as f32,
        Stroke::new(1.0, theme::selected().gamma_multiply(0.7)),
    );
    let (columns, rows) = (width / cell.0, height / cell.1);
    if step.min_elem() >= 3.0 {
        ui.painter()
            .extend((0..=columns).map(|n| egui::Shape::vline(shown.left() + step.x * n as f32, shown.y_range(), line)));
        ui.painter()
            .extend((0..=rows).map(|n| egui::Shape::hline(shown.x_range(), shown.top() + step.y * n as f32, line)));
    }

    // A cell of a few pixels would make a frame of every speck of the sheet.
    const MOST_CELLS: u64 = 10_000;
    let fits = u64::from(columns) * u64::from(rows) <= MOST_CELLS;
    let was_typing = ui.ctx().text_edit_focused();
    ui.horizontal(|ui| {
        for (name, prefix, side, most) in
            [("Cell width", "Width ", &mut cell.0, width), ("Cell height", "Height ", &mut cell.1, height)]
        {
            *side = Number::new(name, 100.0)
                .prefix(prefix)
                .at_least(1.0)
                .whole(ui, *side)
                .unwrap_or(*side)
                .clamp(1, most.max(1));
        }
        let (columns, rows) = (count(columns as usize, "column"), count(rows as usize, "row"));
        ui.weak(if fits {
            format!("{columns} and {rows}. Each row becomes a clip.")
        } else {
            "That is over 10,000 cells.".into()
        });
    });

    let uses_it = || Request::UseSheet(path.into(), *cell);
    let offers: &[&str] = if view.editor.document.rig().is_some() {
        &["Use for this character", "Cancel", "New character"]
    } else {
        &["New character", "Cancel"]
    };
    // Enter in a field enters its number, and no more.
    match buttons(ui, offers)
        .filter(|_| !(was_typing && ui.input(|input| input.key_pressed(egui::Key::Enter))))
        .map(|index| offers[index])
    {
        Some("Cancel") => answer(view, None),
        Some(offer) if fits => {
            view.requests.extend((offer == "New character").then_some(Request::Depart(Departure::NewCharacter)));
            answer(view, Some(uses_it()));
        }
        _ => {}
    }
}
