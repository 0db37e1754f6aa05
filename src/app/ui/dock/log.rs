//! The hit log as a table.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Color32, PopupCloseBehavior, Rect, Ui};

use crate::app::editor::Request;
use crate::app::editor::items::ItemKey;
use crate::app::editor::tab::analysis::PairKind;
use crate::app::editor::tab::focus::Focus;
use crate::app::editor::tab::playback::{Filter, MAX_ROWS, Row, Run};
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows, Table};
use crate::app::ui::{theme, why};
use crate::collision::{BoxKind, Phase, Tick};
use crate::support::text::{count, grouped};

const TABLE: Table<6> = Table([
    ("Tick", 0.14),
    ("Attacker", 0.19),
    ("Receiver", 0.19),
    ("Phase", 0.14),
    ("Result", 0.18),
    ("Layers", 0.16),
]);

/// The controls of the filter, laid out from the right.
pub fn filter(ui: &mut Ui, view: &mut View) {
    let mut filter = view.tab.filter.clone();
    let shows_all = filter == Filter { text: filter.text.clone(), ..Filter::default() };
    let menu = MenuButton::from_button(
        egui::Button::new(if shows_all { "All rows" } else { "Some rows" }).selected(!shows_all),
    );
    menu.config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside)).ui(ui, |ui| {
        ui.checkbox(&mut filter.enter, "Enter");
        ui.checkbox(&mut filter.stay, "Stay");
        ui.checkbox(&mut filter.exit, "Exit");
        ui.checkbox(&mut filter.blocked, "Blocked contacts");
        ui.separator();
        ui.checkbox(&mut filter.selected_only, "Only of the selected boxes");
    });
    ui.add_space(4.0);
    widgets::search_field(
        ui,
        "Filter by box or layer",
        &mut filter.text,
        (ui.available_width() - 12.0).clamp(30.0, 190.0),
    );
    if filter != view.tab.filter {
        view.send(Request::SetFilter(filter));
    }
}

#[derive(Default)]
pub struct LogView {
    /// The tick and the number of rows that the list last scrolled for.
    followed: (Option<Tick>, usize),
}

impl LogView {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let numbers = &view.tab.log_rows.numbers;
        let Some(run) = view.tab.playback.run().filter(|_| !numbers.is_empty()) else {
            return widgets::hint(ui, why_empty(view));
        };
        let dropped = run.log().numbers().start;
        if dropped > 0 {
            let text =
                format!("The log keeps {} rows, and has dropped {}.", grouped(MAX_ROWS), count(dropped, "older one"));
            ui.colored_label(theme::miss(), text);
        }
        TABLE.heading(ui);

        let now = (run.tick(), numbers.len());
        let after_now = run.log().first_after(run.tick());
        let latest = numbers.partition_point(|&number| number < after_now).saturating_sub(1);
        let reveal = (std::mem::replace(&mut self.followed, now) != now).then_some(latest);
        Rows { salt: "log", count: numbers.len(), reveal }.show(ui, |ui, index, rect| {
            if let Some(row) = run.log().row(numbers[index])
                && show_row(ui, view, run, (numbers[index], row), rect)
            {
                // The row that was clicked stays where it is.
                self.followed.0 = Some(row.first);
            }
        });
    }
}

fn why_empty(view: &View) -> &'static str {
    match view.tab.playback.run() {
        None if view.document.is_live() => "The game’s contacts will be listed here.",
        None => "Press Run or Step, and every contact is listed here.",
        Some(run) if run.log().numbers().is_empty() => {
            "No contact so far. Select a box, and the Why panel shows its nearest misses."
        }
        Some(_) => "No row matches the filter.",
    }
}

/// A hit is given or taken when just one of its two boxes is selected, itself or through its actor.
fn hit_result(view: &View, from: ItemKey, to: ItemKey) -> (Icon, Color32, String) {
    let selection = view.tab.selection();
    let is_selected = |key: ItemKey| selection.contains(&key) || selection.contains(&key.whole());
    let (kind, text) = match (is_selected(from), is_selected(to)) {
        (true, false) => (PairKind::HitGiven, "hit given"),
        (false, true) => (PairKind::HitTaken, "hit taken"),
        _ => return (Icon::Check, theme::contact(), "hit".into()),
    };
    let (icon, color) = why::mark_of(kind);
    (icon, color, text.into())
}

/// Tells whether the row was clicked.
fn show_row(ui: &mut Ui, view: &mut View, run: &Run, (number, row): (usize, &Row), rect: Rect) -> bool {
    let stage = run.head();
    let [from, to] = [row.from, row.to].map(|id| stage.key(id));
    let attacker = stage.name_of_copy(row.from, row.copies[0]);
    let receiver = stage.name_of_copy(row.to, row.copies[1]);
    let length = row.last.0 - row.first.0 + 1;
    let ticks = if length > 1 { format!("{}–{}", row.first, row.last) } else { row.first.to_string() };
    let (phase, receiver) = match row.phase {
        Some(phase) if length > 1 => (format!("{} ×{length}", phase.name()), &*receiver),
        Some(phase) => (phase.name().into(), &*receiver),
        None => ("edited".into(), ""),
    };
    let result = match (row.phase, row.blocked) {
        (_, Some(blocked)) => Some((Icon::Cross, theme::miss(), blocked.name().replace('_', " "))),
        (None | Some(Phase::Exit), _) => None,
        _ if row.is_guarded => {
            Some((why::mark_of(PairKind::HitTaken).0, theme::of_kind(BoxKind::Guard), "guarded".into()))
        }
        _ => Some(hit_result(view, from, to)),
    };
    let layers = stage.manager().layer_names(row.layers).collect::<Vec<_>>().join(", ");

    let words = [ticks.as_str(), &attacker, receiver, &phase, result.as_ref().map_or("", |(.., text)| text), &layers];
    let is_now = run.tick().is_some_and(|tick| (row.first..=row.last).contains(&tick));
    let name = words.iter().copied().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let is_chosen = is_now && view.tab.focus == Focus::Pair(from, to);
    let clicked = widgets::row(ui, rect, number, &name, is_chosen).clicked();
    if clicked {
        view.send(if from == to { Request::Select([from].into()) } else { Request::SelectPair(from, to) });
        view.send(Request::Seek(row.first));
    }
    if is_now {
        ui.painter().vline(rect.left() + 1.0, rect.y_range(), (2.0, theme::selected()));
    }
    let strength = if Some(row.first) > run.tick() { 0.5 } else { 1.0 };
    for (column, text) in words.into_iter().enumerate() {
        let [left, right] = TABLE.span(rect, column);
        match &result {
            Some((icon, color, _)) if column == 4 => {
                icon.paint(ui.painter(), egui::pos2(left + 6.0, rect.center().y), color.gamma_multiply(strength));
                widgets::cell(ui, rect, [left + 18.0, right], text, color.gamma_multiply(strength));
            }
            _ => widgets::cell(ui, rect, [left, right], text, theme::text().gamma_multiply(strength)),
        }
    }
    if from != to && view.preview().is_none() && ui.rect_contains_pointer(rect) {
        let place = egui::UiBuilder::new()
            .id_salt(number)
            .max_rect(rect)
            .layout(egui::Layout::right_to_left(egui::Align::Center));
        let button =
            ui.new_child(place).add(egui::Button::new("Keep as expectation").small().stroke((1.0, theme::selected())));
        if button.on_hover_text("Expect of this pair the hits that it has in this run.").clicked() {
            view.send(Request::KeepPair(from, to));
        }
    }
    clicked
}
