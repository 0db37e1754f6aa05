//! The pieces that the panels share.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};

use super::theme::{self, ROW_HEIGHT};
use crate::support::text::printable;

/// Fills a panel with contents that cannot make it grow, so that the canvas never shifts by itself.
pub fn confined(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
}

/// Scrolls to the widget in `ui` that the keyboard has just gone to.
pub fn follow_focus(ui: &Ui) {
    let Some(id) = ui.memory(|memory| memory.focused()) else { return };
    let Some(focused) = ui.ctx().read_response(id) else { return };
    let is_inside = focused.layer_id == ui.layer_id() && ui.min_rect().contains(focused.rect.center());
    if is_inside && focused.gained_focus() {
        ui.scroll_to_rect(focused.rect.expand(8.0), None);
    }
}

/// A panel's title, with room for more at the right.
pub fn header(ui: &mut Ui, title: &str, more: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(15.0).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), more);
    });
}

/// What an empty panel says to do next.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

pub fn search_field(ui: &mut Ui, name: &'static str, text: &mut String, width: f32) -> Response {
    ui.add(egui::TextEdit::singleline(text).hint_text(name).desired_width(width).margin(vec2(6.0, 3.0)))
        .accessible_name(name)
}

/// One line of users' text, cut short to fit between two x of a row.
pub fn cell(ui: &Ui, row: Rect, [left, right]: [f32; 2], text: &str, color: Color32) {
    let mut job = LayoutJob::simple_singleline(printable(text).into_owned(), theme::body(), color);
    job.wrap = TextWrapping::truncate_at_width((right - left).max(0.0));
    let galley = ui.painter().layout_job(job);
    let rect = Align2::LEFT_CENTER.anchor_size(pos2(left, row.center().y), galley.size());
    ui.painter().galley(rect.min, galley, color);
}

/// Makes a row clickable and paints its background.
pub fn row(ui: &mut Ui, rect: Rect, salt: impl egui::AsIdSalt, name: &str, selected: bool) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, selected, name));
    // Only the rows in sight exist, so the keyboard needs the next one brought in.
    if response.gained_focus() {
        ui.scroll_to_rect(rect.expand2(vec2(0.0, ROW_HEIGHT)), None);
    }
    if selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 3.0, if selected { theme::selected_fill() } else { theme::raised() });
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 3.0, (1.0, theme::selected()), egui::StrokeKind::Inside);
    }
    response
}

/// A list that draws only the rows in sight.
pub struct Rows {
    pub salt: &'static str,
    pub count: usize,
    /// A row to scroll to, if it is out of sight.
    pub reveal: Option<usize>,
}

/// A list's scroll state on the last frame.
#[derive(Clone, Copy)]
struct Scrolled {
    /// The row at the top, with its fraction.
    first: f64,
    /// The scroll range, in points.
    length: f32,
    /// A row that could not be scrolled to yet.
    still_wanted: Option<usize>,
}

impl Rows {
    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, usize, Rect)) {
        // `f32` cannot tell the rows of a longer list apart, so past this a row takes less of the scroll range.
        const LONGEST_SCROLL: f32 = 4e6;
        let id = ui.scope_id().with((self.salt, "first row"));
        let height = ui.available_height();
        let in_sight = f64::from(height / ROW_HEIGHT);
        let scrollable = (self.count as f64 - in_sight).max(0.0);
        let per_row = (f64::from(LONGEST_SCROLL) / scrollable).min(ROW_HEIGHT.into());

        let mut area =
            ScrollArea::vertical().id_salt(self.salt).auto_shrink(false).animated(false).min_scrolled_height(0.0);
        // A list starts at its top: the offset that egui saved in the last run was for other rows.
        let last =
            ui.data(|data| data.get_temp(id)).unwrap_or(Scrolled { first: 0.0, length: 0.0, still_wanted: Some(0) });
        let length = (scrollable * per_row).floor() as f32;
        let wanted = self.reveal.or(last.still_wanted);
        let revealing = wanted.map(|row| last.first.max(row as f64 + 1.0 - in_sight).min(row as f64).min(scrollable));
        // An offset past the last frame's length would spring back, so a list that has grown takes two frames.
        let still_wanted = wanted.filter(|_| length > last.length);
        if let Some(first) = revealing {
            ui.request_repaint();
            area = area.vertical_scroll_offset(((first * per_row) as f32).min(last.length).min(length));
        }
        area.show_viewport(ui, |ui, viewport| {
            ui.set_height(height + length);
            let first = revealing.unwrap_or((f64::from(viewport.min.y) / per_row).clamp(0.0, scrollable));
            ui.data_mut(|data| data.insert_temp(id, Scrolled { first, length, still_wanted }));
            let origin = ui.max_rect().min + vec2(0.0, viewport.min.y);
            for index in first as usize..((first + in_sight).ceil() as usize).min(self.count) {
                let top = ((index as f64 - first) as f32 * ROW_HEIGHT).round();
                row(ui, index, Rect::from_min_size(origin + vec2(0.0, top), vec2(ui.max_rect().width(), ROW_HEIGHT)));
            }
        });
    }
}

/// The columns of a table, each with its title and its share of the width.
pub struct Table<const N: usize>(pub [(&'static str, f32); N]);

impl<const N: usize> Table<N> {
    pub fn heading(&self, ui: &mut Ui) -> Response {
        ui.spacing_mut().item_spacing.y = 1.0;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        for (column, (title, _)) in self.0.iter().enumerate() {
            cell(ui, rect, self.span(rect, column), title, theme::weak());
        }
        ui.painter().hline(rect.x_range(), rect.bottom(), ui.visuals().widgets.noninteractive.bg_stroke);
        response
    }

    pub fn span(&self, row: Rect, column: usize) -> [f32; 2] {
        let left = row.left() + 6.0 + row.width() * self.0[..column].iter().map(|(_, share)| share).sum::<f32>();
        [left, left + row.width() * self.0[column].1 - 8.0]
    }
}
