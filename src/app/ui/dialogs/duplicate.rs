//! Asks how many duplicates to make in a row, a grid or a ring, and shows them.

use egui::{Color32, Stroke, Ui, vec2};

use super::{answer, buttons_if};
use crate::app::editor::Request;
use crate::app::editor::motion::Pattern;
use crate::app::ui::canvas::{Camera, Sketch};
use crate::app::ui::fields::{self, Number};
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::geometry::{Bounds, Placed, Transform};
use crate::support::text::grouped;

const FIELD_WIDTH: f32 = 96.0;
/// How many outlines the preview draws.
const MAX_PREVIEWED: usize = 2_000;

pub fn show(ui: &mut Ui, view: &mut View, pattern: &mut Pattern) {
    let count = |ui: &mut Ui, name: &str, suffix: &str, value: &mut u32| {
        let field = Number::new(name, FIELD_WIDTH).suffix(suffix).at_least(1.0).speed(0.1);
        *value = field.whole(ui, *value).unwrap_or(*value).max(1);
    };
    let length = |ui: &mut Ui, name: &str, prefix: &str, value: &mut f32| {
        *value = Number::new(name, FIELD_WIDTH)
            .prefix(prefix)
            .float(ui, *value)
            .filter(|typed| typed.is_finite())
            .unwrap_or(*value);
    };
    let was_typing = ui.ctx().text_edit_focused();
    ui.heading("Duplicate the selection");
    ui.horizontal(|ui| {
        for (title, usual) in [("In a row or grid", Pattern::GRID), ("In a ring", Pattern::RING)] {
            let is_chosen = std::mem::discriminant(pattern) == std::mem::discriminant(&usual);
            if ui.radio(is_chosen, title).clicked() && !is_chosen {
                *pattern = usual;
            }
        }
    });
    ui.horizontal(|ui| match pattern {
        Pattern::Grid { columns, rows, gap } => {
            count(ui, "Columns", " across", columns);
            length(ui, "Gap across", "gap ", &mut gap.x);
            count(ui, "Rows", " down", rows);
            length(ui, "Gap down", "gap ", &mut gap.y);
        }
        Pattern::Ring { count: around, radius, turns } => {
            count(ui, "Count", " in all", around);
            length(ui, "Radius", "radius ", radius);
            *turns = fields::flag(ui, "Turn each", "Turn each", "", *turns).unwrap_or(*turns);
        }
    });
    // The Enter that ends a number does not also end the dialog.
    if was_typing {
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    }
    preview(ui, view, *pattern);
    let fits = pattern.duplicates().saturating_mul(view.selected().count() as u64) <= Pattern::MAX_ITEMS;
    if !fits {
        ui.colored_label(
            theme::miss(),
            format!("One step adds at most {} items.", grouped(Pattern::MAX_ITEMS as usize)),
        );
    }
    match buttons_if(ui, &["Duplicate", "Cancel"], fits) {
        Some(0) => answer(view, Some(Request::DuplicateIn(*pattern))),
        Some(_) => answer(view, None),
        None => {}
    }
}

fn preview(ui: &mut Ui, view: &View, pattern: Pattern) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 220.0));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, theme::canvas());
    let Some(bounds) = view.tab.selection_bounds(view.document) else { return };
    let originals: Vec<_> =
        view.selected().take(MAX_PREVIEWED).filter_map(|item| view.tab.scene.get(item.key)).collect();
    let copies = |by: Transform| {
        originals.iter().map(move |item| Placed {
            at: by.point(item.placed.at),
            angle: item.placed.angle + by.angle,
            ..item.placed.clone()
        })
    };
    let all: Vec<_> = [Transform::IDENTITY]
        .into_iter()
        .chain(pattern.transforms(bounds))
        .flat_map(copies)
        .take(MAX_PREVIEWED)
        .collect();
    let camera = Camera::filled_by(all.iter().map(Placed::bounds).fold(bounds, Bounds::union), rect.shrink(12.0));
    let mut sketch = Sketch::new(&painter, &camera, all.len());
    for (index, placed) in all.iter().enumerate() {
        let color = if index < originals.len() { theme::selected() } else { theme::enabled() };
        sketch.shape(placed, placed.bounds(), Color32::TRANSPARENT, Stroke::new(1.0, color));
    }
    painter.extend(sketch.finish());
}
