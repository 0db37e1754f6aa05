//! What a character has for a fight: a move's numbers, its reactions, its boxes' kinds and its frames' windows.

use std::collections::BTreeSet;

use egui::{Popup, Ui};

use super::form::{Boxes, REMOVE_WIDTH, add_button, row, share};
use super::frame::edit_frames;
use crate::app::analysis::fight::{Column, Convention, Move};
use crate::app::editor::animation::{EditedCharacter, Lane};
use crate::app::editor::command::Command;
use crate::app::ui::fields::{self, Number, Shown, Text};
use crate::app::ui::icons::Icon;
use crate::app::ui::view::View;
use crate::character::{BLOCKSTUN, Character, DAMAGE, HITSTOP, HITSTUN, PUSHBACK, Reactions};
use crate::collision::BoxKind;
use crate::support::text::printable;

const KINDS: [BoxKind; 5] = [BoxKind::Hurt, BoxKind::Attack, BoxKind::Guard, BoxKind::Push, BoxKind::Other];
pub const KIND_TIP: &str = "Frame data counts only attacks. A guard box takes a hit before the others do. Push boxes keep \
    two fighters apart, and a contact with one of them or with an other box stuns nobody.";

pub fn numbers(ui: &mut Ui, view: &mut View, edited: &EditedCharacter, shown: &Move) {
    for keys in [&[DAMAGE][..], &[HITSTUN, BLOCKSTUN], &[HITSTOP, PUSHBACK]] {
        ui.horizontal(|ui| {
            let width = share(ui, ui.available_width(), 2);
            for &key in keys {
                number(ui, view, edited, shown, key, width);
            }
        });
    }
    if edited.character.reactions.is_none() {
        view.button(ui, Command::TurnOnReactions, "Turn on reactions")
            .on_hover_text("Without them, a hit stuns nobody.");
    }
}

fn number(ui: &mut Ui, view: &mut View, edited: &EditedCharacter, shown: &Move, key: &'static str, width: f32) {
    let value = Column::Data(key).number(shown, Convention::default()).unwrap_or(0.0);
    let name = format!("Move's {key}");
    let prefix = format!("{key} ");
    let field = Number::new(&name, width).prefix(&prefix).speed(0.2);
    let typed = ui.scope(|ui| match key {
        DAMAGE | PUSHBACK => field
            .float(ui, value as f32)
            .map(|typed| f64::from(if ui.ctx().dragged_id().is_some() { typed.round() } else { typed })),
        _ => field.whole(ui, value as u32).map(f64::from),
    });
    super::form::tooltip_over(&typed.response, Column::Data(key).meaning());
    if let Some(number) = typed.inner {
        let clip = edited.cursor.clip;
        view.edit_character("Edit moves", move |edited| edited.set_move_value(clip, key, number));
    }
}

pub fn reactions(ui: &mut Ui, view: &mut View, character: &Character) {
    let Some(Reactions { rest, hit, guard }) = &character.reactions else {
        view.button(ui, Command::TurnOnReactions, "Turn on reactions");
        return;
    };
    let set = |view: &mut View, field: fn(&mut Reactions) -> &mut String, clip: Option<String>| {
        if let Some(clip) = clip {
            view.edit_character("Reactions", move |edited| {
                _ = edited.character_mut().reactions.as_mut().map(|all| *field(all) = clip)
            });
        }
    };
    row(ui, "Rests in", "The clip that it plays when a stun is over.", |ui, width| {
        set(
            view,
            |all| &mut all.rest,
            fields::clip_choice(ui, "Resting clip", width - REMOVE_WIDTH, &character.clips, rest),
        );
        if Icon::Cross.clicked(ui, "Turn off reactions") {
            view.edit_character("Turn off reactions", |edited| edited.character_mut().reactions = None);
        }
    });
    row(ui, "Is hit in", "The clip that it plays during hitstun.", |ui, width| {
        set(view, |all| &mut all.hit, fields::clip_choice(ui, "Hit clip", width, &character.clips, hit));
    });
    row(
        ui,
        "Guards in",
        "The clip that it plays during blockstun. One without a guard box is given one.",
        |ui, width| {
            if let Some(guard) =
                fields::optional_clip(ui, "Guard clip", width, character.clips.iter(), guard.as_deref())
            {
                view.edit_character("Reactions", move |edited| edited.set_guard(guard));
            }
        },
    );
}

pub fn kind_choice(ui: &mut Ui, name: &str, width: f32, Shown { value, mixed }: Shown<BoxKind>) -> Option<BoxKind> {
    let value = KINDS.iter().position(|&kind| kind == value).unwrap_or_default();
    fields::choice(ui, name, width, &KINDS.map(BoxKind::name), Shown { value, mixed }).map(|index| KINDS[index])
}

/// A kind that the layers imply is not written.
pub fn kind(ui: &mut Ui, view: &mut View, boxes: Boxes, width: f32) {
    if let Some(kind) = kind_choice(ui, "Kind of box", width, boxes.show(|item| item.def.effective_kind())) {
        view.edit_selected("Kind", move |item| {
            item.def.kind = None;
            item.def.kind = Some(kind).filter(|&kind| kind != item.def.effective_kind());
        });
    }
}

pub fn add_window(ui: &mut Ui, view: &mut View, character: &Character) {
    let tip = "Marks the selected frames for your game, which finds true under this name in the frame's data.";
    let button = add_button(ui, "Add window", "Add window").on_hover_text(tip);
    Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let known = character.clips.iter().flat_map(|clip| clip.windows()).map(String::as_str);
        let names: BTreeSet<_> = known.chain(["cancel", "armour"]).collect();
        let clicked: Vec<_> = names.into_iter().take(20).filter(|name| ui.button(printable(name)).clicked()).collect();
        let typed = Text::new("Name of the window", 150.0).hint("Another name").show(ui, "");
        if let Some(name) = clicked.first().copied().or(typed.as_deref()).map(str::trim).filter(|name| !name.is_empty())
        {
            let lane = Lane::Window(name.into());
            edit_frames(view, "Window", move |frame| lane.set(frame, true, None));
            ui.close();
        }
    });
}
