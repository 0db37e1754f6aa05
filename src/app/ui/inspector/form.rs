//! The layout of the inspector, and the boxes that it shows.

use egui::{Align, CollapsingHeader, Id, Label, Layout, RichText, Ui, UiBuilder, vec2};

use crate::app::editor::items::Item;
use crate::app::ui::fields::{Number, Shown};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme::ROW_HEIGHT;
use crate::character::Facing;
use crate::geometry::Vec2;
use crate::support::limits::MAX_CLIP_SPEED;

const LABEL_WIDTH: f32 = 72.0;

/// The room that a button to remove a row takes.
pub const REMOVE_WIDTH: f32 = 32.0;

/// One box or more.
#[derive(Clone, Copy)]
pub struct Boxes<'a> {
    first: Item<'a>,
    others: &'a [Item<'a>],
}

impl<'a> Boxes<'a> {
    pub fn new(boxes: &'a [Item<'a>]) -> Option<Self> {
        boxes.split_first().map(|(&first, others)| Self { first, others })
    }

    pub fn first(self) -> Item<'a> {
        self.first
    }

    pub fn count(self) -> usize {
        1 + self.others.len()
    }

    pub fn iter(self) -> impl Iterator<Item = Item<'a>> {
        [self.first].into_iter().chain(self.others.iter().copied())
    }

    pub fn show<T: PartialEq>(self, field: impl Fn(Item<'a>) -> T) -> Shown<T> {
        let value = field(self.first);
        Shown { mixed: self.others.iter().any(|&item| field(item) != value), value }
    }

    /// Gives the fields within ids of their own, so that text typed for these boxes never reaches others.
    pub fn scope<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
        ui.push_id((self.first.key, self.others.last().map(|item| item.key), self.count()), contents).inner
    }
}

pub fn section(ui: &mut Ui, title: &str, boxes: Option<Boxes>, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    foldable(ui, title, Fold::OpenAtFirst, boxes, contents);
}

/// A section that a first level does without. It is folded until the user opens it, or first selects a box that uses it.
pub fn optional_section(
    ui: &mut Ui,
    title: &str,
    boxes: Boxes,
    is_used: fn(Item) -> bool,
    contents: impl FnOnce(&mut Ui),
) {
    let was_used = ui.data_mut(|data| data.get_persisted(was_used_id(title))).unwrap_or(false);
    let mut fold = if was_used { Fold::OpenAtFirst } else { Fold::FoldedAtFirst };
    if !was_used && boxes.iter().any(is_used) {
        ui.data_mut(|data| data.insert_persisted(was_used_id(title), true));
        fold = Fold::OpenNow;
    }
    ui.separator();
    foldable(ui, title, fold, Some(boxes), contents);
}

pub fn was_used_id(title: &str) -> Id {
    Id::unique(("inspector section was used", title))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    OpenAtFirst,
    FoldedAtFirst,
    /// Opens the fields even if the user has folded them.
    OpenNow,
}

/// Fields under a title that folds them. The fold is remembered by title alone, whatever is selected in whichever tab.
pub fn foldable(ui: &mut Ui, title: &str, fold: Fold, boxes: Option<Boxes>, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong())
        .default_open(fold != Fold::FoldedAtFirst)
        .open((fold == Fold::OpenNow).then_some(true));
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(("inspector section", title))), |ui| {
        header.show_unindented(ui, |ui| match boxes {
            Some(boxes) => boxes.scope(ui, contents),
            None => contents(ui),
        });
    });
}

/// A label, and fields that are told how much width they have. The tooltip shows over all of it.
pub fn row(ui: &mut Ui, label: &str, tip: &str, fields: impl FnOnce(&mut Ui, f32)) {
    let response = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(RichText::new(label).weak()).truncate());
        });
        fields(ui, ui.available_width());
    });
    tooltip_over(&response.response, tip);
}

/// A tooltip for a group of fields, which take the hover themselves.
pub fn tooltip_over(group: &egui::Response, tip: &str) {
    let ctx = &group.ctx;
    if tip.is_empty()
        || !group.contains_pointer()
        || ctx.text_edit_focused()
        || egui::Popup::is_any_open(ctx)
        || ctx.input(|i| i.pointer.any_down())
    {
        return;
    }
    let rested = ctx.input(|input| input.pointer.time_since_last_movement().min(input.pointer.time_since_last_click()));
    let wait = ctx.global_style().interaction.tooltip_delay - rested;
    if wait > 0.0 {
        ctx.request_repaint_after_secs(wait);
    } else {
        group.show_tooltip_text(tip);
    }
}

/// The width of each of `count` fields that share a row.
pub fn share(ui: &Ui, width: f32, count: u8) -> f32 {
    ((width - ui.spacing().item_spacing.x * f32::from(count - 1)) / f32::from(count)).floor()
}

/// A button with a plus sign. `name` is its accessible name, which tells it from others with the same text.
pub fn add_button(ui: &mut Ui, text: &str, name: &str) -> egui::Response {
    let room = egui::AtomExt::atom_size("", vec2(14.0, 0.0));
    let response = ui.add(egui::Button::new((room, text)).frame_when_inactive(false)).accessible_name(name);
    Icon::Plus.paint(ui.painter(), response.rect.left_center() + vec2(13.0, 0.0), crate::app::ui::theme::weak());
    response
}

/// Two fields, which give what to do to a point when one of them is set.
pub fn point(ui: &mut Ui, name: &str, width: f32, [x, y]: [Shown<f32>; 2]) -> Option<impl Fn(Vec2) -> Vec2 + use<>> {
    let width = share(ui, width, 2);
    let x = Number::new(&format!("{name} x"), width).prefix("X ").float(ui, x);
    let y = Number::new(&format!("{name} y"), width).prefix("Y ").float(ui, y);
    let set = move |old: Vec2| Vec2::new(x.unwrap_or(old.x), y.unwrap_or(old.y));
    (x.is_some() || y.is_some()).then_some(set)
}

/// For the speed of an actor's clips.
pub fn speed_field(ui: &mut Ui, name: &str, width: f32, speed: Shown<f32>) -> Option<f32> {
    let field = Number::new(name, width).suffix("×").at_least(0.0).speed(0.01);
    field.float(ui, speed).map(|speed| speed.min(MAX_CLIP_SPEED))
}

pub fn facing(ui: &mut Ui, verb: &str, is_left: Shown<bool>) -> Option<Facing> {
    let mut chosen = None;
    for (facing, side) in [(Facing::Left, "left"), (Facing::Right, "right")] {
        let is_current = !is_left.mixed && is_left.value == (facing == Facing::Left);
        if ui.selectable_label(is_current, side).accessible_name(format!("{verb} {side}")).clicked() {
            chosen = Some(facing);
        }
    }
    chosen
}
