//! The list of a level's boxes and actors.

use egui::{Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};

use super::fields::{Text, Typed};
use super::icons::Icon;
use super::view::View;
use super::widgets::{self, Rows};
use super::{menus, theme};
use crate::declared::layer_names;
use crate::editing::command::Command;
use crate::editing::document::Selection;
use crate::editing::scene::Presence;
use crate::editing::{FilePurpose, Request};
use crate::level::{ItemKey, LevelBox};
use crate::text::{grouped, printable, shortened};

#[derive(Default)]
pub struct Outliner {
    search: String,
    /// The indices of the boxes that match the search.
    found: Vec<usize>,
    found_for: Option<(String, u64)>,
    /// With whether its field is yet to take the focus.
    renaming: Option<(ItemKey, bool)>,
    /// Where a Shift click selects from.
    anchor: Option<ItemKey>,
    revealed: Option<ItemKey>,
}

impl Outliner {
    pub fn rename(&mut self, key: ItemKey) {
        (self.renaming, self.revealed) = (Some((key, true)), None);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let (document, total) = (&view.editor.document, view.editor.scene.boxes.len());
        let title = if document.level().actors.is_empty() { "Boxes" } else { "Boxes and actors" };
        widgets::header(ui, title, |ui| {
            add_actor(ui, view);
            ui.weak(if self.search.is_empty() {
                grouped(total)
            } else {
                format!("{} of {}", grouped(self.found.len()), grouped(total))
            });
        });
        widgets::search_field(ui, "Search by name or layer", &mut self.search, f32::INFINITY);
        let is_new = self.found_for.is_none();
        self.find(view);
        if self.found.is_empty() {
            let next = if total == 0 {
                "No boxes yet. Press R and drag on the canvas to draw one."
            } else {
                "No box matches."
            };
            return widgets::hint(ui, next);
        }

        let position = |key| self.found.binary_search_by_key(&key, |&index| document.item(index).key).ok();
        let first_selected = view.editor.document.selection().first().copied();
        let reveal =
            first_selected.filter(|_| self.revealed != first_selected).and_then(position).or(is_new.then_some(0));
        self.revealed = first_selected;
        let mut renamed_in_sight = false;
        Rows { salt: "boxes", count: self.found.len(), reveal }.show(ui, |ui, row, rect| {
            let index = self.found[row];
            renamed_in_sight |= self.renaming.is_some_and(|(key, _)| key == document.item(index).key);
            self.row(ui, view, index, rect);
        });
        self.renaming.take_if(|&mut (_, is_new)| !renamed_in_sight && !is_new);
    }

    fn find(&mut self, view: &View) {
        if self.renaming.is_some_and(|(_, is_new)| is_new)
            && !self.found.iter().any(|&index| self.is_renaming(view, index))
        {
            self.search.clear();
        }
        let wanted = Some((self.search.trim().to_lowercase(), view.editor.document.revision()));
        let lists_all = self.found.len() == view.editor.scene.boxes.len() && self.search.is_empty();
        if self.found_for != wanted
            && !lists_all
            && let Some((search, _)) = &wanted
        {
            let document = &view.editor.document;
            let has = |name: &str| name.to_lowercase().contains(search);
            let matches = |item: &LevelBox| {
                search.is_empty() || has(&item.def.name) || layer_names(document.layers(), item.def.src).any(has)
            };
            self.found =
                document.items().enumerate().filter(|(_, item)| matches(item)).map(|(index, _)| index).collect();
        }
        self.found_for = wanted;
    }

    fn is_renaming(&self, view: &View, index: usize) -> bool {
        view.editor.scene.boxes.get(index).map(|item| item.key) == self.renaming.map(|(key, _)| key)
    }

    fn row(&mut self, ui: &mut Ui, view: &mut View, index: usize, rect: Rect) {
        let item = view.editor.document.item(index);
        let (key, name) = (item.key, &item.def.name);
        let is_selected = view.editor.document.selection().contains(&key);
        let response = widgets::row(ui, rect, key, name, is_selected);
        let modifiers = ui.input(|input| input.modifiers);
        if response.double_clicked() && modifiers.is_none() {
            // Its field opens on the next frame, or this click would take the focus from it again.
            ui.request_repaint();
            return if key.part().is_some() {
                view.send(Request::Command(Command::EditCharacter))
            } else {
                self.rename(key)
            };
        } else if response.clicked() || (response.secondary_clicked() && !is_selected) {
            let selection = self.clicked(view, key, modifiers);
            self.revealed = selection.first().copied();
            view.send(Request::Select(selection));
        }

        response.context_menu(|ui| menus::for_selection(ui, view));

        let (color, state) = match view.editor.scene.boxes[index].presence {
            Presence::InContact => (theme::contact(), "contact"),
            Presence::Enabled => (theme::enabled(), ""),
            Presence::Disabled => (theme::disabled(), "off"),
            Presence::Destroyed => (theme::disabled(), "gone"),
            Presence::Unplaced => (theme::disabled(), "not placed"),
        };
        let rect = rect.with_min_x(rect.left() + if key.part().is_some() { 16.0 } else { 0.0 });
        let icon =
            if key.is_actor() { Icon::Actor } else { Icon::of_shape(&view.editor.scene.boxes[index].placed.shape) };
        icon.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0), color);
        let (left, right) = (rect.left() + 26.0, rect.right() - 52.0);
        if let Some((_, is_new)) = self.renaming.filter(|&(renamed, _)| renamed == key) {
            return self.name_field(
                ui,
                view,
                item,
                Rect::from_x_y_ranges(left - 6.0..=rect.right(), rect.y_range()),
                is_new,
            );
        }
        let actor = key.part().filter(|_| self.search.is_empty()).map(|_| view.name(key.whole()));
        let under_actor = actor.and_then(|actor| name.strip_prefix(actor)?.strip_prefix('/'));
        let layers: Vec<_> = layer_names(view.editor.document.layers(), item.def.src).collect();
        let remark = match (state, &layers[..]) {
            ("", []) => String::new(),
            ("", [only]) => shortened(only, 12),
            ("", [first, rest @ ..]) => format!("{} +{}", shortened(first, 9), rest.len()),
            (state, _) => state.into(),
        };
        let state = ui.painter().text(
            pos2(right, rect.center().y),
            egui::Align2::RIGHT_CENTER,
            remark,
            theme::small(),
            theme::weak(),
        );
        widgets::cell(
            ui,
            rect,
            [left, state.left() - 4.0],
            under_actor.unwrap_or(name),
            if item.role.hidden { theme::weak() } else { theme::text() },
        );

        if key.part().is_some() {
            return;
        }
        let is_hovered = ui.rect_contains_pointer(rect);
        let switch = |from_right: f32, on: bool, icons: [Icon; 2], verbs: [&str; 2]| {
            let rect = Rect::from_center_size(rect.right_center() - vec2(from_right, 0.0), vec2(20.0, rect.height()));
            let (response, verb) =
                (ui.interact(rect, ui.scope_id().with((key, verbs[0])), Sense::CLICK), verbs[usize::from(on)]);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {name}")));
            let color = if on || response.hovered() {
                theme::text()
            } else if is_hovered || is_selected {
                theme::weak()
            } else {
                theme::disabled().gamma_multiply(0.7)
            };
            icons[usize::from(on)].paint(ui.painter(), rect.center(), color);
            response.on_hover_text(verb).clicked()
        };
        if switch(38.0, item.role.hidden, [Icon::Eye, Icon::EyeShut], ["Hide", "Show"]) {
            view.edit_box("Hide or show", key, |item| item.role.hidden ^= true);
        }
        if switch(18.0, item.role.locked, [Icon::Unlocked, Icon::Locked], ["Lock", "Unlock"]) {
            view.edit_box("Lock or unlock", key, |item| item.role.locked ^= true);
        }
    }

    fn name_field(&mut self, ui: &mut Ui, view: &mut View, item: &LevelBox, rect: Rect, is_new: bool) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt(item.key));
        let typed = Text::new("New name", rect.width()).takes_focus(is_new).typed(ui, item.def.name.as_str().into());
        self.renaming = matches!(typed, Typed::Still).then_some((item.key, false));
        if let Typed::Entered(name) = typed {
            view.edit_box("Rename", item.key, move |item| item.def.name = name.trim().into());
        }
    }

    fn clicked(&mut self, view: &View, key: ItemKey, modifiers: egui::Modifiers) -> Selection {
        let (document, anchor) = (&view.editor.document, self.anchor.unwrap_or(key));
        if modifiers.shift {
            let listed = self.found.iter().map(|&index| document.item(index).key);
            return listed.filter(|other| (anchor.min(key)..=anchor.max(key)).contains(other)).collect();
        }
        self.anchor = Some(key);
        if modifiers.command { document.selection() ^ &[key].into() } else { [key].into() }
    }
}

/// Offers the characters that are at hand, and any other by its file.
fn add_actor(ui: &mut Ui, view: &mut View) {
    let button = Icon::Actor.button(ui, "Add an actor", None).on_hover_text("Add an actor");
    egui::Popup::menu(&button).show(|ui| {
        for path in view.desk.known_characters().into_iter().map(std::path::PathBuf::from) {
            if ui.button(printable(&path.file_name().unwrap_or_default().to_string_lossy())).clicked() {
                view.send(Request::FileChosen(FilePurpose::Actor, path));
            }
        }
        view.button(ui, Command::AddActor, "From a file…");
    });
}
