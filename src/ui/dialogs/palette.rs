//! Finding any command, sample or recent file by its name.

use egui::{Align2, Key, Modifiers, Ui, vec2};

use super::answer;
use crate::editing::command::MENUS;
use crate::editing::samples::SAMPLES;
use crate::editing::{Departure, Request};
use crate::ui::keys;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::view::View;
use crate::ui::widgets::{self, Rows};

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
    /// `None` while it cannot be done.
    request: Option<Request>,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, entered) = (presses(Key::ArrowDown), presses(Key::ArrowUp), presses(Key::Enter) > 0);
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
                let Entry { group, label, keys, request } = &entries[index];
                if widgets::row(ui, rect, index, &format!("{group}: {label}"), index == self.chosen).clicked() {
                    picked = Some(index);
                }
                let keys = ui.painter().text(
                    rect.right_center() - vec2(10.0, 0.0),
                    Align2::RIGHT_CENTER,
                    keys,
                    theme::body(),
                    theme::weak(),
                );
                widgets::cell(ui, rect, [rect.left() + 6.0, rect.left() + 78.0], group, theme::weak());
                widgets::cell(
                    ui,
                    rect,
                    [rect.left() + 82.0, keys.left()],
                    label,
                    if request.is_some() { theme::text() } else { theme::disabled() },
                );
            });
        });
        if let Some(request) = picked.and_then(|index| entries[index].request.take()) {
            answer(view, Some(request));
        }
    }

    /// Those that have every word typed, the ones that can be done and that begin with it first.
    fn matching(&self, ui: &Ui, view: &View) -> Vec<Entry> {
        let commands =
            MENUS.iter().flat_map(|&(group, groups)| groups.concat().into_iter().map(move |command| (group, command)));
        let commands = commands.map(|(group, command)| Entry {
            group,
            label: command.label().into(),
            keys: keys::text(ui.ctx(), command),
            request: view.editor.can(command).then_some(Request::Command(command)),
        });
        let opening = |group, label: String, departure| Entry {
            group,
            label,
            keys: String::new(),
            request: Some(Request::Depart(departure)),
        };
        let samples = SAMPLES
            .iter()
            .enumerate()
            .map(|(index, sample)| opening("Sample", sample.title.into(), Departure::Sample(index)));
        let recent = view.editor.preferences.recent_files.iter();
        let recent = recent.map(|path| opening("Recent", path.display().to_string(), Departure::Open(path.clone())));

        let query = self.query.trim().to_lowercase();
        let mut entries: Vec<_> = commands.chain(samples).chain(recent).collect();
        entries.retain(|entry| {
            query
                .split_whitespace()
                .all(|word| format!("{} {}", entry.group, entry.label).to_lowercase().contains(word))
        });
        entries.sort_by_key(|entry| (entry.request.is_none(), !entry.label.to_lowercase().starts_with(&query)));
        entries
    }
}
