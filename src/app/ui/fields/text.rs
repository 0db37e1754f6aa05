//! The text field, which hands over its text when it loses the focus.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, TextEdit, Ui, vec2};

use super::number::TypingDropped;
use super::{MIXED, Shown};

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

    /// Gives the field the focus, with all of its text selected.
    pub fn takes_focus(self, takes_focus: bool) -> Self {
        Self { takes_focus, ..self }
    }

    /// Gives the text when the field is left, unless by Escape.
    pub fn show<'v>(self, ui: &mut Ui, shown: impl Into<Shown<&'v str>>) -> Option<String> {
        if let Typed::Entered(text) = self.typed(ui, shown.into()) { Some(text) } else { None }
    }

    pub fn typed(self, ui: &mut Ui, Shown { value, mixed }: Shown<&str>) -> Typed {
        let id = ui.scope_id().with(self.name);
        let value = if mixed { "" } else { value };
        let edited = ui.data_mut(|data| data.remove_temp::<TextBeingTyped>(id)).and_then(|edited| edited.0);
        let was_typing = edited.is_some();
        let mut text = edited.unwrap_or_else(|| value.into());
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
            ui.data_mut(|data| data.insert_temp(id, TextBeingTyped(Some(text))));
            return Typed::Still;
        }
        let entered = was_typing && text != value && !ui.input(|input| input.key_pressed(Key::Escape));
        if entered { Typed::Entered(text) } else { Typed::Dropped }
    }
}

/// Focuses a field and selects its text, so that typing replaces it.
pub fn focus_and_select(ui: &Ui, id: Id, text: &str) {
    ui.memory_mut(|memory| memory.request_focus(id));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), id);
}

/// Leaves the field that is being typed in, and enters nothing.
pub fn drop_typing(ctx: &egui::Context) {
    if let Some(id) = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused()) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
        ctx.data_mut(|data| {
            data.remove::<TextBeingTyped>(id);
            data.insert_temp(id, TypingDropped);
        });
    }
}

#[derive(Clone, Default)]
struct TextBeingTyped(Option<String>);
