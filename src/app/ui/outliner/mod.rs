//! The list of a level's boxes and actors. A large level is listed in groups, one for each layer.

mod dragging;
mod heading;
mod item;
mod list;
mod switches;

use egui::{Modifiers, Rect, Ui, UiBuilder, vec2};
use list::{List, Row};

use super::fields::{Text, Typed};
use super::icons::Icon;
use super::view::View;
use super::widgets::{self, Rows};
use super::{menus, theme};
use crate::app::editor::command::Command;
use crate::app::editor::items::{Item, ItemKey, Selection};
use crate::app::editor::tab::listing::GroupId;
use crate::app::editor::{FilePurpose, Request};
use crate::support::text::{grouped, printable};

#[derive(Default)]
pub struct Outliner {
    search: String,
    list: List,
    renaming: Option<Renaming>,
    /// Where a Shift click selects from.
    anchor: Option<ItemKey>,
    /// The item that was last scrolled to, with the group that it was in.
    revealed: Option<(ItemKey, GroupId)>,
    /// A row to scroll to on the next frame.
    wanted_row: Option<usize>,
    /// The first row in sight on the last frame.
    top_row: usize,
}

#[derive(Clone, Copy)]
struct Renaming {
    key: ItemKey,
    /// The name field has yet to take the focus.
    is_new: bool,
}

impl Outliner {
    pub fn rename(&mut self, key: ItemKey) {
        self.renaming = Some(Renaming { key, is_new: true });
        self.revealed = None;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let total = view.tab.scene.listed().len();
        let title = if view.items.level().actors.is_empty() { "Boxes" } else { "Boxes and actors" };
        widgets::header(ui, title, |ui| {
            if !view.document.is_live() {
                add_actor(ui, view);
            }
            ui.weak(if self.search.is_empty() {
                grouped(total)
            } else {
                format!("{} of {}", grouped(self.list.found()), grouped(total))
            });
        });
        if widgets::search_field(ui, "Search by name or layer", &mut self.search, f32::INFINITY).changed() {
            self.wanted_row = Some(0);
        }
        self.refresh(view);
        if total == 0 && view.document.is_live() {
            widgets::hint(ui, "The game’s boxes will be listed here.");
        } else if total == 0 {
            widgets::hint(ui, "No boxes yet. Press R and drag on the canvas to draw one.");
        } else if self.list.rows().is_empty() {
            widgets::hint(ui, "No box matches.");
        } else {
            self.rows(ui, view);
        }
    }

    /// Brings the list up to date. A search that would hide the item to rename is cleared.
    fn refresh(&mut self, view: &View) {
        self.list.refresh(view, &self.search);
        if let Some(Renaming { key, is_new: true }) = self.renaming
            && self.list.find(view, key).is_none()
        {
            self.search.clear();
            self.list.refresh(view, &self.search);
        }
    }

    fn rows(&mut self, ui: &mut Ui, view: &mut View) {
        let reveal = self.row_of_new_selection(view).or(self.wanted_row.take());
        let area = ui.available_rect_before_wrap();
        let mut top = None;
        let mut toggled = None;
        let mut renamed_in_sight = false;
        Rows { salt: "boxes", count: self.list.rows().len(), reveal }.show(ui, |ui, row, rect| {
            top.get_or_insert((row, rect));
            match self.list.rows()[row] {
                Row::Heading(id) => {
                    if heading::show(ui, view, &self.list, id, rect) {
                        toggled = Some(id);
                    }
                }
                Row::Item(index) => {
                    renamed_in_sight |= self.renaming.is_some_and(|renaming| renaming.key == view.items.at(index).key);
                    self.item_row(ui, view, index, rect);
                }
            }
        });
        self.renaming.take_if(|renaming| !renamed_in_sight && !renaming.is_new);

        if let Some((row, rect)) = top {
            self.top_row = row;
            toggled = self.pinned_heading(ui, view, area, rect).or(toggled);
        }
        if let Some(id) = toggled {
            self.list.toggle(id);
            self.wanted_row = self.list.row_of(Row::Heading(id));
            ui.request_repaint();
        }
    }

    /// Unfolds the group of the first selected item, and gives the row to scroll to. This happens once for a selection,
    /// and again when the item moves to another group.
    fn row_of_new_selection(&mut self, view: &View) -> Option<usize> {
        let first = first_of(view, view.tab.selection());
        if std::mem::replace(&mut self.revealed, first) == first {
            return None;
        }
        let row = self.list.unfold_to(view, first?.0)?;
        // One row more is brought in, since the pinned heading covers the top row and the bottom one fades out.
        let last = self.list.rows().len() - 1;
        Some(if row <= self.top_row + 1 { row.saturating_sub(1) } else { (row + 1).min(last) })
    }

    /// Keeps the heading of the top row's group in sight, over that row. Gives the group if the heading was clicked.
    fn pinned_heading(&self, ui: &mut Ui, view: &mut View, area: Rect, top_rect: Rect) -> Option<GroupId> {
        let rows = self.list.rows();
        let Row::Item(index) = rows[self.top_row] else { return None };
        if !self.list.is_grouped() {
            return None;
        }
        let is_pushed_out = matches!(rows.get(self.top_row + 1), Some(Row::Heading(_)));
        let rect = if is_pushed_out { top_rect } else { Rect::from_min_size(area.min, top_rect.size()) };
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt("pinned heading"));
        ui.shrink_clip_rect(area.expand(3.0));
        ui.painter().rect_filled(rect.with_min_y(rect.top() - 3.0), 0.0, theme::panel());
        ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::line()));
        let id = GroupId::of(view.items.at(index));
        heading::show(ui, view, &self.list, id, rect).then_some(id)
    }

    fn item_row(&mut self, ui: &mut Ui, view: &mut View, index: usize, rect: Rect) {
        let item = view.items.at(index);
        let is_selected = view.tab.selection().contains(&item.key);
        let response = widgets::row(ui, rect, item.key, &item.def.name, is_selected);
        dragging::follow(ui, view, &response, item.key);
        let modifiers = ui.input(|input| input.modifiers);
        if response.double_clicked() && modifiers.is_none() {
            if item.key.part().is_some() || view.document.is_live() {
                view.send(Request::Command(Command::EditCharacter));
            } else {
                self.rename(item.key);
            }
            // The name field opens on the next frame, or this click would take the focus from it again.
            return ui.request_repaint();
        }
        if response.clicked() || (response.secondary_clicked() && !is_selected) {
            let selection = self.selection_after_click(view, item.key, modifiers);
            self.revealed = first_of(view, &selection);
            view.send(Request::Select(selection));
        }
        response.context_menu(|ui| menus::for_selection(ui, view));

        let depth = u8::from(self.list.is_grouped()) + u8::from(item.key.part().is_some()) + self.list.depth_of(index);
        let rect = rect.with_min_x(rect.left() + 16.0 * f32::from(depth));
        item::paint_icon(ui, view, index, rect.left_center() + vec2(12.0, 0.0));
        match self.renaming.filter(|renaming| renaming.key == item.key) {
            Some(renaming) => self.name_field(ui, view, item, rect.with_min_x(rect.left() + 20.0), renaming.is_new),
            None => item::show(ui, view, &self.list, index, rect.with_min_x(rect.left() + 26.0)),
        }
    }

    fn name_field(&mut self, ui: &mut Ui, view: &mut View, item: Item, rect: Rect, is_new: bool) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt(item.key));
        let typed = Text::new("New name", rect.width()).takes_focus(is_new).typed(ui, item.def.name.as_str().into());
        self.renaming = matches!(typed, Typed::Still).then_some(Renaming { key: item.key, is_new: false });
        if let Typed::Entered(name) = typed {
            view.rename_item(item.key, &name);
        }
    }

    fn selection_after_click(&mut self, view: &View, key: ItemKey, modifiers: Modifiers) -> Selection {
        if modifiers.shift
            && let Some(range) = self.anchor.and_then(|anchor| self.list.between(view, anchor, key))
        {
            return range;
        }
        self.anchor = Some(key);
        if modifiers.command { view.tab.selection() ^ &[key].into() } else { [key].into() }
    }
}

fn first_of(view: &View, selection: &Selection) -> Option<(ItemKey, GroupId)> {
    let item = view.items.get(*selection.first()?)?;
    Some((item.key, GroupId::of(item)))
}

/// Offers the project's characters, and any other by its file.
fn add_actor(ui: &mut Ui, view: &mut View) {
    let button = Icon::Actor.button(ui, "Add an actor", None).on_hover_text("Add an actor");
    egui::Popup::menu(&button).show(|ui| {
        for path in view.editor.project.known_characters().into_iter().map(std::path::PathBuf::from) {
            if ui.button(printable(&path.file_name().unwrap_or_default().to_string_lossy())).clicked() {
                view.send(Request::FileChosen(FilePurpose::Actor, path));
            }
        }
        view.button(ui, Command::AddKnight, "The sample knight");
        view.button(ui, Command::AddActor, "From a file…");
    });
}
