//! What the checks in the background have found: the Tests panel, and the project's part of Problems.

use std::path::Path;

use egui::{Color32, Rect, Ui, vec2};

use crate::app::editor::Request;
use crate::app::editor::place::Place;
use crate::app::editor::project::{AlikeLayers, Catalog, FileReport, Finding, Symbol};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};
use crate::format::FileKind;
use crate::support::text::{count, grouped, printable};

fn reports(catalog: &Catalog) -> impl Iterator<Item = (&Path, &FileReport)> {
    catalog.files().filter_map(|(path, report)| Some((path, report?)))
}

pub fn tests_title(catalog: &Catalog) -> String {
    match reports(catalog).filter(|(_, report)| !report.failures.is_empty()).count() {
        0 => "Tests".into(),
        failing => format!("Tests ({} failing)", grouped(failing)),
    }
}

pub fn tests_summary(ui: &mut Ui, catalog: &Catalog) {
    let levels = || reports(catalog).filter(|(_, report)| report.kind == FileKind::Level);
    let passing = levels().filter(|(_, report)| report.failures.is_empty()).count();
    ui.weak(match catalog.waiting() {
        0 => format!("{} of {} pass", grouped(passing), count(levels().count(), "level")),
        waiting => format!("Running, {} to go…", count(waiting, "file")),
    });
}

/// Every failure, and then the levels that pass.
pub fn tests(ui: &mut Ui, view: &mut View, catalog: &Catalog) {
    let failures =
        reports(catalog).flat_map(|(path, report)| report.failures.iter().map(move |each| (path, report, Some(each))));
    let passing = reports(catalog).filter(|(_, report)| report.kind == FileKind::Level && report.failures.is_empty());
    let rows: Vec<_> = failures.chain(passing.map(|(path, report)| (path, report, None))).collect();
    if rows.is_empty() && !catalog.is_working() {
        return widgets::hint(ui, "This folder has no levels yet. Save one into it, and it is run on every change.");
    }
    Rows { salt: "tests", count: rows.len(), reveal: None }.show(ui, |ui, index, rect| {
        let (path, report, failure) = rows[index];
        let name = catalog.name_of(path);
        let passed = match report.expectations {
            0 => "Runs, and expects nothing yet".into(),
            held => format!("{} met", count(held, "expectation")),
        };
        let is_clicked = match failure {
            Some(failure) => row(ui, rect, index, (Icon::Cross, theme::miss()), &name, &failure.message),
            None => row(ui, rect, index, (Icon::Check, theme::weak()), &name, &passed),
        };
        if is_clicked {
            view.send(Request::Show(path.into(), failure.map_or_else(Place::default, |failure| failure.place.clone())));
        }
    });
}

pub enum ProjectProblem<'a> {
    AlikeLayers(&'a AlikeLayers),
    InFile(&'a Path, &'a Finding),
}

/// Those of the active document are left to its own tab.
pub fn problems<'a>(view: &View<'a>) -> Vec<ProjectProblem<'a>> {
    let Some(catalog) = view.editor.project.catalog() else { return Vec::new() };
    let mut problems: Vec<_> = catalog.alike_layers().iter().map(ProjectProblem::AlikeLayers).collect();
    for (path, report) in reports(catalog).filter(|&(path, _)| Some(path) != view.document.path()) {
        problems.extend(report.problems.iter().map(|finding| ProjectProblem::InFile(path, finding)));
    }
    problems
}

impl ProjectProblem<'_> {
    pub fn show(&self, ui: &mut Ui, view: &mut View, rect: Rect, index: usize) {
        let mark = (Icon::Warning, theme::miss());
        match *self {
            Self::AlikeLayers(AlikeLayers { rare, usual, files }) => {
                let name = match &files[..] {
                    [only] => super::file_name(view, only),
                    _ => count(files.len(), "file"),
                };
                let message = format!(
                    "The layer {rare:?} differs only in spelling from {usual:?}, so the two never meet. Click to make them one."
                );
                if row(ui, rect, index, mark, &name, &message) {
                    view.send(Request::FindUses(Symbol::Layer(rare.clone()), Some(usual.clone())));
                }
            }
            Self::InFile(path, finding) => {
                if row(ui, rect, index, mark, &super::file_name(view, path), &finding.message) {
                    view.send(Request::Show(path.into(), finding.place.clone()));
                }
            }
        }
    }
}

/// Tells whether it was clicked.
fn row(ui: &mut Ui, rect: Rect, index: usize, (icon, color): (Icon, Color32), file: &str, message: &str) -> bool {
    let text = format!("{file}: {message}");
    let response = widgets::row(ui, rect, index, &text, false).on_hover_text(printable(&text));
    let divide = rect.left() + (rect.width() * 0.3).min(240.0);
    icon.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), color);
    widgets::cell(ui, rect, [rect.left() + 28.0, divide - 8.0], file, theme::text());
    let shade = if color == theme::weak() { color } else { theme::text() };
    widgets::cell(ui, rect, [divide, rect.right()], message, shade);
    response.clicked()
}
