//! Inputs that show a value, or that several boxes differ in it, and give the new value when there is one.

use std::ops::RangeInclusive;

use egui::{Checkbox, ComboBox, DragValue, Id, Key, TextEdit, Ui, vec2};

use super::theme::ROW_HEIGHT;
use crate::geometry::MAX_COORDINATE;
use crate::text::printable;

const MIXED: &str = "mixed";

/// The value of the first box, and whether others have another.
#[derive(Clone, Copy)]
pub struct Shown<T> {
    pub value: T,
    pub mixed: bool,
}

impl<T> From<T> for Shown<T> {
    fn from(value: T) -> Self {
        Self { value, mixed: false }
    }
}

pub struct Number<'a> {
    name: &'a str,
    prefix: &'a str,
    suffix: &'a str,
    range: RangeInclusive<f64>,
    width: f32,
    /// How much a drag changes it by for each point.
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
        let (Shown { value, mixed }, range) = (shown.into(), self.range.start().max(0.0)..=u32::MAX.into());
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
            .custom_parser(parse_number);
        let field = field.prefix(egui::RichText::new(self.prefix).weak()).suffix(if mixed { "" } else { self.suffix });
        // A long number is cut off, and does not push the row wider.
        let (_, rect) = ui.allocate_space(vec2(self.width, ROW_HEIGHT));
        let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
        ui.shrink_clip_rect(rect.expand(1.0));
        ui.spacing_mut().button_padding.x = 2.0;
        let response = ui.add(field).accessible_name(self.name);
        // A drag stops at the end of the range. A number typed beyond it goes on, to be refused with the reason.
        let set =
            set.map(|set| if response.dragged() { set.clamp(*self.range.start(), *self.range.end()) } else { set });
        set.filter(|&set| mixed || parse_number(&format(value)) != Some(set))
    }
}

/// Takes a decimal comma, and the minus sign of print.
fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

pub struct Text<'a> {
    name: &'a str,
    hint: &'static str,
    width: f32,
    multiline: bool,
    takes_focus: bool,
}

/// What became of a text field that was being typed in.
pub enum Typed {
    Still,
    Dropped,
    Entered(String),
}

impl<'a> Text<'a> {
    pub fn new(name: &'a str, width: f32) -> Self {
        Self { name, hint: "", width, multiline: false, takes_focus: false }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    /// With all of its text selected.
    pub fn takes_focus(self, takes_focus: bool) -> Self {
        Self { takes_focus, ..self }
    }

    /// Gives the text when the field is left, unless by Escape.
    pub fn show<'v>(self, ui: &mut Ui, shown: impl Into<Shown<&'v str>>) -> Option<String> {
        if let Typed::Entered(text) = self.typed(ui, shown.into()) { Some(text) } else { None }
    }

    pub fn typed(self, ui: &mut Ui, Shown { value, mixed }: Shown<&str>) -> Typed {
        let (id, value): (Id, _) = (ui.scope_id().with(self.name), if mixed { "" } else { value });
        let draft = ui.data_mut(|data| data.remove_temp::<Draft>(id)).and_then(|draft| draft.0);
        let was_typing = draft.is_some();
        let mut text = draft.unwrap_or_else(|| value.into());
        if self.takes_focus {
            focus_and_select(ui, id, &text);
        }
        let field = if self.multiline {
            TextEdit::multiline(&mut text).desired_rows(2)
        } else {
            TextEdit::singleline(&mut text)
        };
        let field = field
            .id(id)
            .hint_text(if mixed { MIXED } else { self.hint })
            .desired_width(self.width)
            .margin(vec2(6.0, 3.0));
        ui.add(field).accessible_name(self.name);
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.insert_temp(id, Draft(Some(text))));
            return Typed::Still;
        }
        let entered = was_typing && text != value && !ui.input(|input| input.key_pressed(Key::Escape));
        if entered { Typed::Entered(text) } else { Typed::Dropped }
    }
}

/// So that typing replaces the field's text.
pub fn focus_and_select(ui: &Ui, id: Id, text: &str) {
    ui.memory_mut(|memory| memory.request_focus(id));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
    state.store(ui.ctx(), id);
}

/// Leaves the field that is being typed in, and enters nothing.
pub fn drop_typing(ctx: &egui::Context) {
    if let Some(id) = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused()) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
        ctx.data_mut(|data| {
            data.remove::<Draft>(id);
            // This is where egui keeps the text of a number field.
            data.remove::<String>(id);
        });
    }
}

#[derive(Clone, Default)]
struct Draft(Option<String>);

/// A checkbox with `text` beside it and a tooltip. Either may be empty.
pub fn flag(ui: &mut Ui, name: &str, text: &str, tip: &str, shown: impl Into<Shown<bool>>) -> Option<bool> {
    let Shown { value, mixed } = shown.into();
    let mut on = value && !mixed;
    let checkbox = if text.is_empty() { Checkbox::without_text(&mut on) } else { Checkbox::new(&mut on, text) };
    let response = ui.add(checkbox.indeterminate(mixed)).accessible_name(name);
    if tip.is_empty() { response } else { response.on_hover_text(tip) }.changed().then_some(on)
}

/// A drop-down list, which gives the index that is chosen.
pub fn choice(ui: &mut Ui, name: &str, width: f32, options: &[&str], shown: impl Into<Shown<usize>>) -> Option<usize> {
    let (Shown { value, mixed }, mut chosen) = (shown.into(), None);
    let text = options.get(value).filter(|_| !mixed).unwrap_or(&MIXED);
    let list =
        ComboBox::from_id_salt(name).width(width).height(400.0).truncate().selected_text(*text).show_ui(ui, |ui| {
            for (index, option) in options.iter().enumerate() {
                if ui.selectable_label(index == value && !mixed, *option).clicked() && (mixed || index != value) {
                    chosen = Some(index);
                }
            }
        });
    list.response.accessible_name(name);
    chosen
}

/// A drop-down list of users' names, which gives the one that is chosen. The current one need not be among them.
pub fn name_choice<'a>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    names: impl Iterator<Item = &'a str>,
    current: &'a str,
) -> Option<String> {
    let mut names: Vec<_> = names.collect();
    let index = names.iter().position(|&name| name == current).unwrap_or(names.len());
    let mut shown: Vec<_> = names.iter().map(|name| printable(name)).collect();
    if index == names.len() {
        names.push(current);
        shown.push(format!("{} (missing)", printable(current)).into());
    }
    choice(ui, name, width, &shown.iter().map(AsRef::as_ref).collect::<Vec<_>>(), index)
        .map(|index| names[index].into())
}
