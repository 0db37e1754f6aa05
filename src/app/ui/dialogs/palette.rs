//! Finding any command, sample or recent file by its name.

use egui::{Align2, Key, Modifiers, Rect, Ui, vec2};

use super::answer;
use crate::app::editor::Request;
use crate::app::editor::command::MENUS;
use crate::app::editor::samples::SAMPLES;
use crate::app::ui::keys;
use crate::app::ui::theme::{self, ROW_HEIGHT};
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};

const ROWS_SHOWN: usize = 14;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

struct Entry {
    group: &'static str,
    label: String,
    keys: String,
    /// `None` while the command is disabled.
    request: Option<Request>,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let down = presses(Key::ArrowDown);
        let up = presses(Key::ArrowUp);
        let entered = presses(Key::Enter) > 0;
        let field = widgets::search_field(ui, "Type a command", &mut self.query, f32::INFINITY);
        field.request_focus();
        let mut entries = self.matching(ui, view);
        self.chosen = if field.changed() {
            0
        } else {
            (self.chosen + down).saturating_sub(up).min(entries.len().saturating_sub(1))
        };
        if entries.is_empty() {
            return widgets::hint(ui, "No command matches.");
        }

        let mut picked = entered.then_some(self.chosen);
        let reveal = (down + up > 0 || field.changed()).then_some(self.chosen);
        ui.allocate_ui(vec2(ui.available_width(), entries.len().min(ROWS_SHOWN) as f32 * ROW_HEIGHT), |ui| {
            Rows { salt: "commands", count: entries.len(), reveal }.show(ui, |ui, index, rect| {
                if entries[index].show(ui, rect, index, index == self.chosen) {
                    picked = Some(index);
                }
            });
        });
        if let Some(request) = picked.and_then(|index| entries[index].request.take()) {
            answer(view, Some(request));
        }
    }

    /// The entries that have every word of the query. Enabled ones come first, then those that begin with the query.
    fn matching(&self, ui: &Ui, view: &View) -> Vec<Entry> {
        let query = self.query.trim().to_lowercase();
        let mut entries = all_entries(ui, view);
        entries.retain(|entry| {
            let text = format!("{} {}", entry.group, entry.label).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        });
        entries.sort_by_key(|entry| (entry.request.is_none(), !entry.label.to_lowercase().starts_with(&query)));
        entries
    }
}

impl Entry {
    /// Tells whether the row was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect, index: usize, is_chosen: bool) -> bool {
        let response = widgets::row(ui, rect, index, &format!("{}: {}", self.group, self.label), is_chosen);
        let right = rect.right_center() - vec2(10.0, 0.0);
        let keys = ui.painter().text(right, Align2::RIGHT_CENTER, &self.keys, theme::body(), theme::weak());
        let color = if self.request.is_some() { theme::text() } else { theme::disabled() };
        widgets::cell(ui, rect, [rect.left() + 6.0, rect.left() + 78.0], self.group, theme::weak());
        widgets::cell(ui, rect, [rect.left() + 82.0, keys.left()], &self.label, color);
        response.clicked()
    }
}

fn all_entries(ui: &Ui, view: &View) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (group, groups) in MENUS {
        for command in groups.concat() {
            let request = view.editor.can(command).then_some(Request::Command(command));
            entries.push(Entry { group, label: command.label().into(), keys: keys::text(ui.ctx(), command), request });
        }
    }
    for (index, sample) in SAMPLES.iter().enumerate() {
        let request = Some(Request::OpenSample(index));
        entries.push(Entry { group: "Sample", label: sample.title.into(), keys: String::new(), request });
    }
    for path in &view.editor.preferences.recent_files {
        let request = Some(Request::Open(path.clone()));
        entries.push(Entry { group: "Recent", label: path.display().to_string(), keys: String::new(), request });
    }
    entries
}
