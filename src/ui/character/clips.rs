//! The list of a character's clips.

use egui::{Align2, Rect, Ui, UiBuilder, vec2};

use crate::editing::Request;
use crate::editing::command::Command;
use crate::editing::rig::{Cursor, Draft};
use crate::text::count;
use crate::ui::fields::{Text, Typed};
use crate::ui::icons::Icon;
use crate::ui::view::View;
use crate::ui::widgets::{self, Rows};
use crate::ui::{menus, theme};

#[derive(Default)]
pub struct Clips {
    /// The current clip is being renamed, with whether its field is yet to take the focus.
    renaming: Option<bool>,
    revealed: usize,
}

impl Clips {
    pub fn rename(&mut self) {
        self.renaming = Some(true);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, draft: &Draft) {
        widgets::header(ui, "Clips", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            view.icon_button(ui, Command::DeleteClip, Icon::Cross);
            view.icon_button(ui, Command::DuplicateClip, Icon::Copy);
            view.icon_button(ui, Command::AddClip, Icon::Plus);
        });
        let (clips, current) = (&draft.character.clips, draft.cursor.clip);
        let reveal =
            (std::mem::replace(&mut self.revealed, current) != current || self.renaming.is_some()).then_some(current);
        Rows { salt: "clips", count: clips.len(), reveal }.show(ui, |ui, index, rect| {
            let clip = &clips[index];
            if let Some(is_new) = self.renaming.filter(|_| index == current) {
                return self.name_field(ui, view, &clip.name, rect, is_new);
            }
            let response = widgets::row(ui, rect, index, &format!("Clip {}", clip.name), index == current);
            if (response.clicked() || response.secondary_clicked()) && index != current {
                view.send(Request::GoTo(Cursor { clip: index, ..Cursor::default() }));
            }
            if response.double_clicked() {
                view.send(Request::Command(Command::RenameClip));
            }
            response.context_menu(|ui| {
                menus::menu(ui, view, &[&[Command::RenameClip, Command::DuplicateClip, Command::DeleteClip]])
            });
            let length = count(clip.ticks() as usize, "tick");
            let length = ui.painter().text(
                rect.right_center() - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                length,
                theme::small(),
                theme::weak(),
            );
            widgets::cell(ui, rect, [rect.left() + 8.0, length.left()], &clip.name, theme::text());
        });
    }

    fn name_field(&mut self, ui: &mut Ui, view: &mut View, name: &str, rect: Rect, is_new: bool) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).id_salt("rename"));
        let typed = Text::new("New name", rect.width()).takes_focus(is_new).typed(ui, name.into());
        self.renaming = matches!(typed, Typed::Still).then_some(false);
        if let Typed::Entered(name) = typed {
            view.edit_draft("Rename clip", move |draft| draft.rename_clip(name.trim().into()));
        }
    }
}
