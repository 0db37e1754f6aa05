//! What looks wrong in the document, and then in the rest of its project.

use egui::{Label, RichText, Ui, vec2};

use crate::app::analysis::lint::Kind;
use crate::app::editor::Request;
use crate::app::ui::icons::Icon;
use crate::app::ui::project::checks;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};
use crate::support::text::printable;

pub fn count(view: &View) -> usize {
    view.tab.overview.latest.problems.len() + view.editor.sheet_faults().len() + checks::problems(view).len()
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let overview = &view.tab.overview;
    let problems = &overview.latest.problems;
    for fault in &view.editor.sheet_faults() {
        ui.add(Label::new(RichText::new(printable(fault)).color(theme::miss())).truncate());
    }
    if overview.has_failed {
        return widgets::hint(ui, "The level could not be replayed.");
    }
    if count(view) == 0 {
        let checking = overview.progress().map(|progress| format!("Replaying… {:.0}%", progress * 100.0));
        let none = match view.document.is_live() {
            true if view.tab.is_receiving() => "Pause to look for boxes that tunnel. The game runs on.",
            true => "No problems: nothing tunnels.",
            false => {
                "No problems: every box can hit or be hit, every layer is used, and nothing tunnels or freezes for good."
            }
        };
        return widgets::hint(ui, checking.as_deref().unwrap_or(none));
    }
    let of_project = checks::problems(view);
    Rows { salt: "problems", count: problems.len() + of_project.len(), reveal: None }.show(ui, |ui, index, rect| {
        let Some((problem, keys)) = problems.get(index) else {
            return of_project[index - problems.len()].show(ui, view, rect, index);
        };
        if widgets::row(ui, rect, index, &problem.message, false).on_hover_text(&problem.message).clicked() {
            view.send(match (problem.kind, &keys[..]) {
                (Kind::Tunnelling | Kind::EndlessFreeze, &[from, to]) => Request::SelectPair(from, to),
                _ => Request::Select(keys.iter().copied().collect()),
            });
            view.requests.extend(problem.tick.map(Request::Seek));
            view.send(Request::Reveal);
        }
        Icon::Warning.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), theme::miss());
        widgets::cell(ui, rect, [rect.left() + 28.0, rect.right()], &problem.message, theme::text());
    });
}
