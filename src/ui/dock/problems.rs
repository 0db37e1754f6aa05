//! What looks wrong in the level.

use egui::{Label, RichText, Ui, vec2};

use crate::editing::Request;
use crate::lint::Kind;
use crate::text::printable;
use crate::ui::icons::Icon;
use crate::ui::theme;
use crate::ui::view::View;
use crate::ui::widgets::{self, Rows};

pub fn count(view: &View) -> usize {
    view.editor.overview.latest.problems.len() + view.desk.sheet_faults().len()
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let overview = &view.editor.overview;
    let problems = &overview.latest.problems;
    for fault in &view.desk.sheet_faults() {
        ui.add(Label::new(RichText::new(printable(fault)).color(theme::miss())).truncate());
    }
    if overview.has_failed {
        return widgets::hint(ui, "The level could not be replayed.");
    }
    if count(view) == 0 {
        let checking = overview.progress().map(|progress| format!("Replaying the level… {:.0}%", progress * 100.0));
        let none =
            "No problems: every box can hit or be hit, every layer is used, and nothing tunnels or freezes for good.";
        return widgets::hint(ui, checking.as_deref().unwrap_or(none));
    }
    Rows { salt: "problems", count: problems.len(), reveal: None }.show(ui, |ui, index, rect| {
        let (problem, keys) = &problems[index];
        if widgets::row(ui, rect, index, &problem.message, false).on_hover_text(&problem.message).clicked() {
            view.send(match (problem.kind, &keys[..]) {
                (Kind::Tunnelling | Kind::EndlessFreeze, &[from, to]) => Request::SelectPair(from, to),
                _ => Request::Select(keys.iter().copied().collect()),
            });
            problem.tick.into_iter().for_each(|tick| view.send(Request::Seek(tick)));
            view.send(Request::Reveal);
        }
        Icon::Warning.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), theme::miss());
        widgets::cell(ui, rect, [rect.left() + 28.0, rect.right()], &problem.message, theme::text());
    });
}
