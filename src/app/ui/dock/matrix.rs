//! Who hits whom: for each layer, how many of its boxes hit each layer.

use egui::{Button, Grid, ScrollArea, Ui, vec2};

use crate::app::editor::Request;
use crate::app::editor::items::Items;
use crate::app::ui::view::View;
use crate::app::ui::widgets;
use crate::collision::{BoxDef, Layers};
use crate::support::text::{count, grouped, printable};

#[derive(Default)]
pub struct Matrix {
    /// One for each layer, and a last one for the boxes that are on none.
    rows: Vec<Counts>,
    counted_for: Option<u64>,
}

#[derive(Clone)]
struct Counts {
    boxes: usize,
    hitting: [usize; Layers::MAX_COUNT],
}

impl Matrix {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let layers = view.items.layers();
        if layers.is_empty() {
            return widgets::hint(ui, "There are no layers yet. Add one in the inspector.");
        }
        if self.counted_for.replace(view.document.revision()) != Some(view.document.revision()) {
            self.count(view.items);
        }
        let name = |index: usize| layers.get(index).map_or("no layer".into(), |layer| printable(&layer.name));
        let title = |index: usize| format!("{} ({})", name(index), grouped(self.rows[index].boxes));
        let hits_nothing = |&row: &usize| self.rows[row].hitting.iter().all(|&boxes| boxes == 0);
        let mut rows: Vec<_> =
            (0..self.rows.len()).filter(|&row| row < layers.len() || self.rows[row].boxes > 0).collect();
        rows.sort_by_key(hits_nothing);
        let mut clicked = None;
        ScrollArea::both().id_salt("matrix").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            Grid::new("matrix").spacing(vec2(6.0, 2.0)).show(ui, |ui| {
                ui.weak("Each row hits the columns");
                for column in 0..layers.len() {
                    ui.label(title(column));
                }
                ui.end_row();
                for row in rows {
                    let heading = Button::new(title(row)).frame_when_inactive(false);
                    if ui.add(heading).on_hover_text("Select the boxes on it").clicked() {
                        clicked = Some((row, None));
                    }
                    for (column, &boxes) in self.rows[row].hitting[..layers.len()].iter().enumerate() {
                        let says = || format!("{} on {} hitting {}", count(boxes, "box"), name(row), name(column));
                        let cell = Button::new(if boxes > 0 { grouped(boxes) } else { "·".into() })
                            .frame_when_inactive(boxes > 0);
                        let cell = ui.add_enabled(boxes > 0, cell.min_size(vec2(56.0, 0.0)));
                        if cell.accessible_name(says()).on_hover_text(says()).clicked() {
                            clicked = Some((row, Some(column)));
                        }
                    }
                    ui.end_row();
                }
            });
        });
        if let Some((row, column)) = clicked {
            let is_counted = |def: &BoxDef| {
                rows_of(def, layers.len()).any(|own| own == row) && column.is_none_or(|layer| def.dst.has(layer))
            };
            let boxes = view.items.iter().filter(|item| !item.key.is_actor() && is_counted(item.def));
            view.send(Request::Select(boxes.map(|item| item.key).collect()));
        }
    }

    fn count(&mut self, items: &Items) {
        let layers = items.layers().len();
        self.rows = vec![Counts { boxes: 0, hitting: [0; Layers::MAX_COUNT] }; layers + 1];
        for def in items.iter().filter(|item| !item.key.is_actor()).map(|item| item.def) {
            for row in rows_of(def, layers) {
                self.rows[row].boxes += 1;
                for layer in def.dst.indices() {
                    self.rows[row].hitting[layer] += 1;
                }
            }
        }
    }
}

fn rows_of(def: &BoxDef, layers: usize) -> impl Iterator<Item = usize> {
    def.src.indices().chain(def.src.is_empty().then_some(layers))
}
