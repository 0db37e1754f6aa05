//! The project's levels and characters, in their folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{Rect, Ui, vec2};

use crate::app::editor::Request;
use crate::app::editor::project::{Catalog, MAX_ENTRIES, Symbol};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};
use crate::format::FileKind;
use crate::support::text::{grouped, printable};

const INDENT: f32 = 14.0;

#[derive(Default)]
pub struct FileTree {
    pub is_shown: bool,
    search: String,
    folded: BTreeSet<PathBuf>,
    rows: Vec<Row>,
    /// The root and the revision of the catalog that the rows were made for.
    made_for: Option<(PathBuf, u64)>,
}

struct Row {
    path: PathBuf,
    label: String,
    depth: usize,
    is_folder: bool,
}

impl FileTree {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, catalog: &Catalog) {
        let search = widgets::search_field(ui, "Search the files", &mut self.search, f32::INFINITY);
        let current = Some((catalog.root().to_owned(), catalog.revision()));
        if search.changed() || self.made_for != current {
            self.rows = if self.search.trim().is_empty() { self.tree(catalog) } else { self.matches(catalog) };
            self.made_for = current;
        }
        if catalog.is_cut_short() {
            widgets::hint(
                ui,
                &format!("The search ended after {} files. Open a smaller folder.", grouped(MAX_ENTRIES)),
            );
        }
        let Some(first) = self.rows.first() else {
            let hint = match self.search.trim() {
                _ if catalog.is_working() => "Looking…",
                "" => "This folder has no levels or characters yet. Save one into it.",
                _ => "No file matches.",
            };
            return widgets::hint(ui, hint);
        };
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !first.is_folder {
            view.send(Request::Open(first.path.clone()));
        }
        let mut toggled = None;
        Rows { salt: "files", count: self.rows.len(), reveal: search.changed().then_some(0) }.show(
            ui,
            |ui, index, rect| {
                let row = &self.rows[index];
                if !row.is_folder {
                    file_row(ui, view, catalog, row, rect);
                } else if folder_row(ui, row, rect, self.folded.contains(&row.path)) {
                    toggled = Some(row.path.clone());
                }
            },
        );
        if let Some(folder) = toggled {
            self.folded = &self.folded ^ &[folder].into();
            self.made_for = None;
            ui.request_repaint();
        }
    }

    /// A folder's own folders come before its files.
    fn tree(&self, catalog: &Catalog) -> Vec<Row> {
        let mut files: Vec<_> = catalog.files().map(|(path, _)| (parts_of(path, catalog.root()), path)).collect();
        files.sort_by_cached_key(|(parts, _)| {
            let order = |(index, part): (usize, &String)| (index + 1 == parts.len(), part.to_lowercase(), part.clone());
            parts.iter().enumerate().map(order).collect::<Vec<_>>()
        });
        let mut rows = Vec::new();
        let mut listed = BTreeSet::new();
        for (parts, file) in files {
            let mut path = catalog.root().to_owned();
            for (depth, label) in parts.iter().enumerate() {
                path.push(label);
                let is_folder = depth + 1 < parts.len();
                if !is_folder {
                    rows.push(Row { path: file.into(), label: label.clone(), depth, is_folder });
                } else if listed.insert(path.clone()) {
                    rows.push(Row { path: path.clone(), label: label.clone(), depth, is_folder });
                }
                if self.folded.contains(&path) {
                    break;
                }
            }
        }
        rows
    }

    /// The files whose path within the project has every word of the search.
    fn matches(&self, catalog: &Catalog) -> Vec<Row> {
        let search = self.search.to_lowercase();
        let rows = catalog.files().map(|(path, _)| Row {
            path: path.into(),
            label: catalog.name_of(path),
            depth: 0,
            is_folder: false,
        });
        rows.filter(|row| search.split_whitespace().all(|word| row.label.to_lowercase().contains(word))).collect()
    }
}

/// Its folders within the project, and then its name. A file that a link leads to elsewhere stands at the top.
fn parts_of(file: &Path, root: &Path) -> Vec<String> {
    let within = file.strip_prefix(root).ok().or(file.file_name().map(Path::new)).unwrap_or(file);
    within.iter().map(|part| part.to_string_lossy().into_owned()).collect()
}

/// Tells whether it was clicked.
fn folder_row(ui: &mut Ui, row: &Row, rect: Rect, is_folded: bool) -> bool {
    let response = widgets::row(ui, rect, &row.path, &format!("Folder {}", row.label), false);
    paint(ui, row, rect, Icon::Folder, if is_folded { theme::weak() } else { theme::text() });
    response.clicked()
}

fn file_row(ui: &mut Ui, view: &mut View, catalog: &Catalog, row: &Row, rect: Rect) {
    let report = catalog.report(&row.path);
    let mut response = widgets::row(ui, rect, &row.path, &row.label, view.document.path() == Some(&row.path));
    let is_character = report.is_some_and(|report| report.kind == FileKind::Character);
    paint(ui, row, rect, if is_character { Icon::Actor } else { Icon::Rectangle }, theme::text());
    if let Some(failure) = report.and_then(|report| report.failures.first()) {
        Icon::Cross.paint(ui.painter(), rect.right_center() - vec2(16.0, 0.0), theme::miss());
        response = response.on_hover_text(printable(&failure.message));
    }
    if response.clicked() {
        view.send(Request::Open(row.path.clone()));
    }
    response.context_menu(|ui| {
        if ui.button("Find uses or rename…").clicked() {
            view.send(Request::FindUses(Symbol::File(row.path.clone()), None));
        }
    });
}

fn paint(ui: &Ui, row: &Row, rect: Rect, icon: Icon, color: egui::Color32) {
    let left = rect.left() + INDENT * row.depth as f32;
    icon.paint(ui.painter(), egui::pos2(left + 12.0, rect.center().y), theme::weak());
    widgets::cell(ui, rect, [left + 26.0, rect.right() - 26.0], &row.label, color);
}
