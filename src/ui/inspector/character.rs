//! The character as a whole, and its dummy.

use std::path::Path;

use egui::{Label, RichText, Ui};

use super::form::{facing, point, row};
use crate::character::{Character, Facing};
use crate::editing::command::Command;
use crate::editing::rig::{DUMMY, Dummy, DummyKind, Rig, SUBJECT};
use crate::editing::{FilePurpose, Request};
use crate::text::printable;
use crate::ui::fields::{self, Number, Text};
use crate::ui::theme;
use crate::ui::view::View;

pub fn show(ui: &mut Ui, view: &mut View, character: &Character) {
    row(ui, "Name", "A title for the character.", |ui, width| {
        if let Some(name) = Text::new("Character name", width).show(ui, character.name.as_str()) {
            view.edit_draft("Rename character", move |draft| draft.character_mut().name = name);
        }
    });
    row(
        ui,
        "Sheet",
        "A PNG file. You can also drop one on the window. It is read again whenever it is saved.",
        |ui, _| {
            view.button(ui, Command::ChooseSheet, &character.sheet.as_deref().map_or("Choose…".into(), file_name));
        },
    );
    row(
        ui,
        "Pivot",
        "Where an actor stands on the sprite. Drag the ringed cross: the boxes stay on the picture.",
        |ui, width| {
            if let Some(set) = point(ui, "Pivot", width, [character.pivot.x.into(), character.pivot.y.into()]) {
                view.edit_box("Pivot", SUBJECT, move |item| item.def.at = set(item.def.at));
            }
        },
    );
    row(ui, "Tick rate", "The ticks a second that the frames are timed for.", |ui, width| {
        if let Some(rate) =
            Number::new("Tick rate", width).suffix(" a second").at_least(1.0).whole(ui, character.tick_rate)
        {
            view.edit_draft("Tick rate", move |draft| draft.character_mut().tick_rate = rate);
        }
    });
    if let Some(note) =
        Text::new("Character note", ui.available_width()).multiline().hint("A note").show(ui, character.note.as_str())
    {
        view.edit_draft("Note", move |draft| draft.character_mut().note = note);
    }
}

pub fn sheet_warning(ui: &mut Ui, view: &View, character: &Character) {
    let Some((path, sheet)) = character.sheet.as_ref().and_then(|path| Some((path, view.desk.sheets.get(path)?)))
    else {
        return;
    };
    let too_large = || {
        (sheet.pixels.is_some() && !view.textures.has(path))
            .then(|| "The sheet is too large for this graphics card.".into())
    };
    if let Some(fault) = view.desk.sheets.fault_of(character).or_else(too_large) {
        ui.add(
            Label::new(RichText::new(format!("{} The boxes work without it.", printable(&fault))).color(theme::miss()))
                .wrap(),
        );
    }
}

pub fn dummy(ui: &mut Ui, view: &mut View, Rig { dummy, .. }: &Rig) {
    row(ui, "Who", "It takes the attack as it would in your game. It is not saved with the character.", |ui, width| {
        let others: Vec<_> = view
            .desk
            .known_characters()
            .into_iter()
            .filter(|path| view.editor.document.path() != Some(Path::new(path)))
            .collect();
        let kinds = [("Nobody", DummyKind::Nobody), ("A post", DummyKind::Post), ("Itself", DummyKind::Itself)];
        let names: Vec<_> = kinds
            .iter()
            .map(|(name, _)| (*name).into())
            .chain(others.iter().map(|path| file_name(path)))
            .chain(["From a file…".into()])
            .collect();
        let current = match &dummy.kind {
            DummyKind::Nobody => 0,
            DummyKind::Post => 1,
            DummyKind::Itself => 2,
            DummyKind::Other(path, _) => {
                kinds.len() + others.iter().position(|other| other == path).unwrap_or(others.len())
            }
        };
        let Some(index) =
            fields::choice(ui, "Dummy", width, &names.iter().map(String::as_str).collect::<Vec<_>>(), current)
        else {
            return;
        };
        view.send(match (kinds.get(index), others.get(index.wrapping_sub(kinds.len()))) {
            (Some((_, kind)), _) => Request::SetDummy(Dummy { kind: kind.clone(), ..dummy.clone() }),
            (_, Some(path)) => Request::FileChosen(FilePurpose::Dummy, path.into()),
            _ => Request::Command(Command::ChooseDummy),
        });
    });
    if let Some(actor) = view.editor.document.actor(DUMMY).filter(|actor| actor.character.clips.len() > 1) {
        row(ui, "Plays", "The clip that it is in while it is attacked.", |ui, width| {
            let current = actor.def.clip.as_deref().unwrap_or(&actor.character.clips[0].name);
            if let Some(clip) = fields::name_choice(ui, "Dummy's clip", width, actor.character.clip_names(), current) {
                view.send(Request::SetDummy(Dummy { clip, ..dummy.clone() }));
            }
        });
    }
    row(ui, "Distance", "From the character's pivot to the dummy's. You can also drag it.", |ui, width| {
        if let Some(set) = point(ui, "Dummy", width, [dummy.offset.x.into(), dummy.offset.y.into()]) {
            view.send(Request::SetDummy(Dummy { offset: set(dummy.offset), ..dummy.clone() }));
        }
    });
    row(ui, "Facing", "", |ui, _| {
        if let Some(facing) = facing(ui, "Dummy faces", (dummy.facing == Facing::Left).into()) {
            view.send(Request::SetDummy(Dummy { facing, ..dummy.clone() }));
        }
    });
}

fn file_name(path: &str) -> String {
    printable(&Path::new(path).file_name().unwrap_or_default().to_string_lossy()).into_owned()
}
