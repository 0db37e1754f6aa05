//! What the row of a box or an actor shows.

use egui::{Align2, Pos2, Rect, Ui, pos2};

use super::list::List;
use super::switches::{self, Share, Switches};
use crate::app::editor::items::Item;
use crate::app::editor::tab::scene::Presence;
use crate::app::ui::canvas::enabled_color;
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::app::ui::{theme, widgets};
use crate::layer::layer_names;
use crate::support::text::shortened;

/// The item's shape in the colour of its outline, or a warning if it has a broken reference.
pub fn paint_icon(ui: &Ui, view: &View, index: usize, center: Pos2) {
    let shown = &view.tab.scene.boxes[index];
    if view.editor.broken_references().iter().any(|reference| reference.items.contains(&shown.key)) {
        return Icon::Warning.paint(ui.painter(), center, theme::miss());
    }
    let color = match shown.presence {
        Presence::InContact => theme::contact(),
        Presence::Enabled => enabled_color(view.items.layers(), view.items.at(index)),
        Presence::Disabled | Presence::Destroyed | Presence::Unplaced => theme::disabled(),
    };
    let icon = if shown.key.is_actor() { Icon::Actor } else { Icon::of_shape(&shown.placed.shape) };
    icon.paint(ui.painter(), center, color);
}

/// The item's name, its state or layers, and its switches.
pub fn show(ui: &Ui, view: &mut View, list: &List, index: usize, rect: Rect) {
    let item = view.items.at(index);
    let remark = match view.tab.scene.boxes[index].presence {
        Presence::InContact => "contact".into(),
        Presence::Enabled => layers_remark(view, list, item),
        Presence::Disabled if item.role.template => "template".into(),
        Presence::Disabled => "off".into(),
        Presence::Destroyed => "gone".into(),
        Presence::Unplaced => "not placed".into(),
    };
    let is_part = item.key.part().is_some();
    let right = pos2(rect.right() - if is_part { 6.0 } else { switches::width(view) }, rect.center().y);
    let remark = ui.painter().text(right, Align2::RIGHT_CENTER, remark, theme::small(), theme::weak());

    // A search may leave out the actor's own row, so there its boxes keep their full names.
    let actor = (is_part && !list.is_searching()).then(|| view.name(item.key.whole()));
    let short_name = actor.and_then(|actor| item.def.name.strip_prefix(actor)?.strip_prefix('/'));
    let color = if item.role.hidden { theme::weak() } else { theme::text() };
    widgets::cell(ui, rect, [rect.left(), remark.left() - 4.0], short_name.unwrap_or(&item.def.name), color);

    if !is_part {
        let switches = Switches {
            id: ui.scope_id().with((item.key, "switches")),
            row: rect,
            subject: &item.def.name,
            hidden: Share::of(item.role.hidden.into(), 1),
            locked: Share::of(item.role.locked.into(), 1),
            is_selected: view.tab.selection().contains(&item.key),
        };
        switches.show(ui, view, std::iter::once(item.key));
    }
}

/// The item's `src` layers in short, less the one that its heading names.
fn layers_remark(view: &View, list: &List, item: Item) -> String {
    let layers: Vec<_> = layer_names(view.items.layers(), item.def.src).collect();
    let is_under_its_layer = list.is_grouped() && item.key.part().is_none();
    match &layers[..] {
        [] => String::new(),
        [_] if is_under_its_layer => String::new(),
        [_, rest @ ..] if is_under_its_layer => format!("+{}", rest.len()),
        [only] => shortened(only, 12),
        [first, rest @ ..] => format!("{} +{}", shortened(first, 9), rest.len()),
    }
}
