//! The eye and the padlock at the right end of a row.

use egui::{Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::editor::Request;
use crate::app::editor::document::Edit;
use crate::app::editor::items::ItemKey;
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::app::ui::view::View;

/// What the two take of a row's width. A live game's boxes have none.
pub fn width(view: &View) -> f32 {
    if view.document.is_live() { 6.0 } else { 52.0 }
}

/// How many of a row's items are hidden, or locked.
#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    None,
    Some,
    All,
}

impl Share {
    pub fn of(part: usize, whole: usize) -> Self {
        match part {
            0 => Self::None,
            _ if part < whole => Self::Some,
            _ => Self::All,
        }
    }
}

pub struct Switches<'a> {
    pub id: Id,
    pub row: Rect,
    /// What they act on, as in "Hide sword".
    pub subject: &'a str,
    pub hidden: Share,
    pub locked: Share,
    pub is_selected: bool,
}

impl Switches<'_> {
    /// A click sets the flag on all of `keys`, or clears it if all have it.
    pub fn show(&self, ui: &Ui, view: &mut View, keys: impl Iterator<Item = ItemKey> + Clone) {
        if view.document.is_live() {
            return;
        }
        let hides = self.hidden != Share::All;
        let (icon, verb) = if hides { (Icon::Eye, "Hide") } else { (Icon::EyeShut, "Show") };
        if self.switch(ui, 38, self.hidden, icon, verb) {
            view.send(Request::Edit("Hide or show", Edit::boxes(keys.clone(), move |item| item.role.hidden = hides)));
        }
        let locks = self.locked != Share::All;
        let (icon, verb) = if locks { (Icon::Unlocked, "Lock") } else { (Icon::Locked, "Unlock") };
        if self.switch(ui, 18, self.locked, icon, verb) {
            view.send(Request::Edit("Lock or unlock", Edit::boxes(keys, move |item| item.role.locked = locks)));
        }
    }

    /// Tells whether the switch was clicked.
    fn switch(&self, ui: &Ui, from_right: u8, share: Share, icon: Icon, verb: &str) -> bool {
        let center = self.row.right_center() - vec2(from_right.into(), 0.0);
        let rect = Rect::from_center_size(center, vec2(20.0, self.row.height()));
        let response = ui.interact(rect, self.id.with(from_right), Sense::CLICK);
        let label = || format!("{verb} {}", self.subject);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
        let color = if share != Share::None || response.hovered() {
            theme::text()
        } else if self.is_selected || ui.rect_contains_pointer(self.row) {
            theme::weak()
        } else {
            theme::disabled().gamma_multiply(0.7)
        };
        icon.paint(ui.painter(), center, color);
        if share == Share::Some {
            ui.painter().circle_filled(center + vec2(7.0, -6.0), 2.0, color);
        }
        response.on_hover_ui(|ui| _ = ui.label(label())).clicked()
    }
}
