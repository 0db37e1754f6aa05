//! The row at the head of a group.

use egui::{Align2, Rect, Ui, pos2, vec2};

use super::list::List;
use super::switches::{self, Share, Switches};
use crate::app::editor::Request;
use crate::app::editor::tab::listing::GroupId;
use crate::app::ui::canvas::outline_color;
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::app::ui::{theme, widgets};
use crate::support::text::{count, grouped, printable};

/// Tells whether the heading was clicked, which folds or unfolds its group.
pub fn show(ui: &mut Ui, view: &mut View, list: &List, id: GroupId, rect: Rect) -> bool {
    let Some(group) = list.group(id) else { return false };
    let items = view.items;
    let layer = if let GroupId::Layer(index) = id { Some(index) } else { None };
    let title = match id {
        GroupId::Actors => "Actors",
        GroupId::Layer(index) => items.layers().get(index).map_or("", |layer| &layer.name),
        GroupId::NoLayer => "No layer",
    };
    let size = count(group.count, if id == GroupId::Actors { "actor" } else { "box" });
    let warning = if list.is_broken(id) { ", with a broken reference" } else { "" };
    let label = format!("{}, {size}{warning}", printable(title));
    let response = widgets::row(ui, rect, id, &label, false).on_hover_text(label);
    let keys = group.members.iter().map(|&index| items.at(index).key.whole());
    response.context_menu(|ui| {
        if ui.button(format!("Select {size}")).clicked() {
            view.send(Request::Select(keys.clone().collect()));
        }
    });

    let painter = ui.painter();
    let arrow = if list.is_unfolded(id) { Icon::Unfolded } else { Icon::Folded };
    arrow.paint(painter, rect.left_center() + vec2(8.0, 0.0), theme::weak());
    let mark = rect.left_center() + vec2(23.0, 0.0);
    if list.is_broken(id) {
        Icon::Warning.paint(painter, mark, theme::miss());
    } else if id == GroupId::Actors {
        Icon::Actor.paint(painter, mark, theme::text());
    } else {
        painter.rect_filled(Rect::from_center_size(mark, vec2(10.0, 10.0)), 2.0, outline_color(items.layers(), layer));
    }
    let right = pos2(rect.right() - switches::width(view), rect.center().y);
    let number = painter.text(right, Align2::RIGHT_CENTER, grouped(group.count), theme::small(), theme::weak());
    let hidden = Share::of(group.hidden, group.count);
    let color = if hidden == Share::All { theme::weak() } else { theme::text() };
    widgets::cell(ui, rect, [rect.left() + 34.0, number.left() - 4.0], title, color);

    let subject = match id {
        GroupId::Actors => size,
        GroupId::Layer(_) => format!("{size} on {}", printable(title)),
        GroupId::NoLayer => format!("{size} on no layer"),
    };
    let locked = Share::of(group.locked, group.count);
    Switches { id: response.id, row: rect, subject: &subject, hidden, locked, is_selected: false }.show(ui, view, keys);
    response.clicked()
}
