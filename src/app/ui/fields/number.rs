//! The number field, which is dragged or typed in.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui, vec2};

use super::arithmetic::evaluate;
use super::{MIXED, Shown};
use crate::app::ui::theme::ROW_HEIGHT;
use crate::geometry::MAX_COORDINATE;

/// Marks a number field whose text is to be discarded. egui keeps that text private, and enters it on losing focus.
#[derive(Clone, Default)]
pub(super) struct TypingDropped;

pub struct Number<'a> {
    name: &'a str,
    prefix: &'a str,
    suffix: &'a str,
    range: RangeInclusive<f64>,
    width: f32,
    /// The change in value for each point that the pointer is dragged.
    speed: f64,
}

impl<'a> Number<'a> {
    pub fn new(name: &'a str, width: f32) -> Self {
        Self {
            name,
            prefix: "",
            suffix: "",
            range: (-MAX_COORDINATE).into()..=MAX_COORDINATE.into(),
            width,
            speed: 1.0,
        }
    }

    pub fn prefix(self, prefix: &'a str) -> Self {
        Self { prefix, ..self }
    }

    pub fn suffix(self, suffix: &'a str) -> Self {
        Self { suffix, ..self }
    }

    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { range: least..=*self.range.end(), ..self }
    }

    pub fn float(self, ui: &mut Ui, shown: impl Into<Shown<f32>>) -> Option<f32> {
        let Shown { value, mixed } = shown.into();
        let rounded = |value: f64| {
            let scale = if value.abs() < 1.0 { 1e4 } else { 1e2 };
            ((value * scale).round() / scale + 0.0).to_string()
        };
        self.show(ui, value.into(), mixed, rounded).map(|value| value as f32)
    }

    pub fn whole(self, ui: &mut Ui, shown: impl Into<Shown<u32>>) -> Option<u32> {
        let Shown { value, mixed } = shown.into();
        let range = self.range.start().max(0.0)..=u32::MAX.into();
        Self { range, ..self }
            .show(ui, value.into(), mixed, |value| value.round().to_string())
            .filter(|&value| value >= 0.0)
            .map(|value| value.round() as u32)
    }

    pub fn signed(self, ui: &mut Ui, Shown { value, mixed }: Shown<i32>) -> Option<i32> {
        let field = Self { range: i32::MIN.into()..=i32::MAX.into(), ..self };
        field.show(ui, value.into(), mixed, |value| value.round().to_string()).map(|value| value.round() as i32)
    }

    fn show(self, ui: &mut Ui, value: f64, mixed: bool, format: fn(f64) -> String) -> Option<f64> {
        let mut set = None;
        let field = DragValue::from_get_set(|new| {
            set = new.or(set);
            set.unwrap_or(value)
        });
        // Dragging a mixed value would pile all the boxes onto the first.
        let field = field
            .speed(if mixed { 0.0 } else { self.speed })
            .max_decimals(2)
            .update_while_editing(false)
            .clip_text(true);
        let field = field
            .custom_formatter(move |value, _| if mixed { MIXED.into() } else { format(value) })
            .custom_parser(evaluate);
        let field = field.prefix(egui::RichText::new(self.prefix).weak()).suffix(if mixed { "" } else { self.suffix });
        // A long number is cut off, and does not push the row wider.
        let (_, rect) = ui.allocate_space(vec2(self.width, ROW_HEIGHT));
        let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
        ui.shrink_clip_rect(rect.expand(1.0));
        ui.spacing_mut().button_padding.x = 2.0;
        let response = ui.add(field).accessible_name(self.name);
        if ui.data_mut(|data| data.remove_temp::<TypingDropped>(response.id)).is_some() {
            return None;
        }
        // A drag stops at the end of the range. A number typed beyond it goes on, to be refused with the reason.
        let mut new = set?;
        if response.dragged() {
            new = new.clamp(*self.range.start(), *self.range.end());
        }
        // Entering the rounded text that was shown is no edit.
        (mixed || evaluate(&format(value)) != Some(new)).then_some(new)
    }
}
