//! Where a name is used, and the offer to rename it in all those places.

use std::path::PathBuf;

use egui::{Label, RichText, Ui, vec2};

use super::{answer, buttons, buttons_if};
use crate::app::editor::Request;
use crate::app::editor::project::{Symbol, Uses};
use crate::app::ui::project::file_name;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows, Table};
use crate::app::ui::{fields, theme};
use crate::format::FileError;
use crate::support::text::{count, printable, shortened};

const TABLE: Table<2> = Table([("File", 0.38), ("Use", 0.62)]);
const MAX_UNREADABLE_SHOWN: usize = 3;

pub fn show(ui: &mut Ui, view: &mut View, typed: &mut Option<String>) {
    let Some(search) = &view.editor.search else { return };
    let symbol = &search.symbol;
    ui.heading(format!("Uses of the {} “{}”", symbol.noun(), shortened(&printable(&symbol.name()), 40)));
    let Some(uses) = &search.uses else {
        ui.add(egui::ProgressBar::new(search.progress().unwrap_or_default()).text("Searching…"));
        return;
    };
    list(ui, view, uses);

    let is_new = typed.is_none();
    let takes_focus = is_new && !ui.is_sizing_pass();
    let mut name = typed.take().unwrap_or_else(|| search.new_name.clone());
    ui.horizontal(|ui| {
        ui.label("Rename to");
        let field = widgets::search_field(ui, "New name", &mut name, f32::INFINITY);
        if takes_focus {
            fields::focus_and_select(ui, field.id, &name);
        }
    });
    let new = name.trim().to_owned();
    *typed = (!is_new || takes_focus).then_some(name);
    notes(ui, view, symbol, uses, &new);

    let can_rename =
        !new.is_empty() && new != symbol.name() && uses.unreadable.is_empty() && !uses.layers_beside.contains_key(&new);
    let offers: &[&str] = match search.typed_in {
        Some(_) => &["Rename everywhere", "Cancel", "Only in this file"],
        None => &["Rename everywhere", "Close"],
    };
    match buttons_if(ui, offers, can_rename) {
        Some(0) => view.send(Request::RenameEverywhere(new)),
        Some(1) => answer(view, None),
        Some(_) => view.send(Request::RenameHere(new)),
        None => {}
    }
}

pub fn not_undone(ui: &mut Ui, view: &mut View, error: &FileError) {
    ui.heading("The rename cannot be undone");
    ui.add(Label::new(error.headline()).wrap());
    widgets::hint(ui, "No file was changed. If you forget the rename, Undo goes on in each open file by itself.");
    match buttons(ui, &["Close", "Forget the rename"]) {
        Some(0) => answer(view, None),
        Some(_) => answer(view, Some(Request::ForgetRename)),
        None => {}
    }
}

fn list(ui: &mut Ui, view: &mut View, uses: &Uses) {
    let rows: Vec<_> = uses.files.iter().flat_map(|(file, uses)| uses.iter().map(move |each| (file, each))).collect();
    if rows.is_empty() {
        return widgets::hint(ui, "No file uses it.");
    }
    ui.weak(format!("{} in {}. Click one to go there.", count(rows.len(), "use"), count(uses.files.len(), "file")));
    let height = (ui.ctx().content_rect().height() * 0.42).min((rows.len() + 1) as f32 * theme::ROW_HEIGHT);
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        TABLE.heading(ui);
        Rows { salt: "uses", count: rows.len(), reveal: None }.show(ui, |ui, index, rect| {
            let (file, each) = rows[index];
            let name = file_name(view, file);
            if widgets::row(ui, rect, index, &format!("{name}: {}", each.description), false).clicked() {
                answer(view, Some(Request::Show(PathBuf::clone(file), each.place.clone())));
            }
            if index == 0 || rows[index - 1].0 != file {
                widgets::cell(ui, rect, TABLE.span(rect, 0), &name, theme::text());
            }
            widgets::cell(ui, rect, TABLE.span(rect, 1), &each.description, theme::text());
        });
    });
    ui.add_space(6.0);
}

/// What stands in the way of the rename, and what else it would do.
fn notes(ui: &mut Ui, view: &View, symbol: &Symbol, uses: &Uses, new: &str) {
    let mut warn = |text: String| ui.add(Label::new(RichText::new(printable(&text)).color(theme::miss())).wrap());
    for error in uses.unreadable.iter().take(MAX_UNREADABLE_SHOWN) {
        warn(format!("Mend this file first, since it may use the name: {}", error.headline()));
    }
    if matches!(symbol, Symbol::Layer(old) if old != new) && uses.layers.contains(new) {
        warn(match uses.layers_beside.get(new) {
            Some(file) => {
                format!("{} has a layer “{new}” too. Remove one of the two there first.", file_name(view, file))
            }
            None => format!("There is a layer “{new}” already. The two will become one."),
        });
    }
    let unsaved = view.editor.project.unsaved_files();
    let saving = match unsaved[..] {
        [] => String::new(),
        _ => format!(" It saves {} first.", view.editor.titles(&unsaved)),
    };
    widgets::hint(
        ui,
        &printable(&format!("Renaming changes all of these files or none, and Undo takes it back.{saving}")),
    );
}
