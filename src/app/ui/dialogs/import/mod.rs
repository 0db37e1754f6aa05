//! The import's dialog: choices on the left, what they make on the right, and what there is to say of it below.

mod art;
mod choices;
mod controls;
mod gallery;
mod map;
mod preview;

use egui::{Context, Label, RichText, ScrollArea, Ui, vec2};

use super::{WINDOW_MARGIN, answer, buttons_if, usual_top};
use crate::app::editor::importing::Importing;
use crate::app::editor::{ImportRequest, Request};
use crate::app::import::{Choices, NoteKind, OpenCharacter, Revision};
use crate::app::ui::canvas::BackdropLayer;
use crate::app::ui::view::View;
use crate::app::ui::{fields, theme, widgets};
use crate::format::Content;
use crate::support::text::{count, printable, printable_path};

/// The height of all that is around the panes: the frame, the heading, the folder and the buttons.
const SURROUNDINGS: f32 = 190.0;

/// The height of the panes together.
fn room(ctx: &Context) -> f32 {
    (ctx.content_rect().height() - SURROUNDINGS - 2.0 * WINDOW_MARGIN).clamp(200.0, 540.0)
}

/// In a low window the dialog moves up before it shrinks.
pub fn top(ctx: &Context) -> f32 {
    ((ctx.content_rect().height() - SURROUNDINGS - room(ctx)) / 2.0).clamp(0.0, usual_top(ctx))
}

pub fn show(ui: &mut Ui, view: &mut View, previewed: &mut usize, backdrops: &mut BackdropLayer) {
    let Some(importing) = &view.editor.importing else { return };
    if importing.is_written {
        answer(view, opening(importing, *previewed));
    }
    let mut name = printable_path(importing.source.file_name().unwrap_or_default().as_ref());
    if importing.source_count > 1 {
        name = format!("{} from {name}", count(importing.source_count, "file"));
    }
    ui.add(Label::new(RichText::new(format!("Import {name}")).heading()).truncate());
    ui.add_space(4.0);
    let was_typing = ui.ctx().text_edit_focused();
    let room = room(ui.ctx());

    ui.horizontal_top(|ui| {
        let height = room * 0.7;
        if let Some(offered) = importing.choices() {
            let mut options = importing.options.clone();
            pane(ui, vec2(ui.available_width() * 0.45, height), |ui| {
                ui.add_enabled_ui(importing.is_open_to_choices(), |ui| {
                    choices::show(ui, importing, *previewed, offered, &mut options)
                });
                let made = importing.preview.as_ref().and_then(|preview| preview.import.files.first()?.content());
                if let (Choices::Art(_) | Choices::None, Some(Content::Character(character))) = (offered, made) {
                    ui.add_space(4.0);
                    gallery::show(ui, view.textures, character, previewed);
                }
            });
            if options != importing.options {
                view.send(Request::Import(ImportRequest::Choose(options.into())));
            }
            ui.add_space(8.0);
        }
        pane(ui, vec2(ui.available_width(), height), |ui| {
            preview::show(ui, view, importing.preview.as_deref(), previewed, backdrops)
        });
    });
    ui.separator();
    pane(ui, vec2(ui.available_width(), room * 0.3), |ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt("report").auto_shrink(false).show(ui, |ui| report(ui, importing));
    });
    ui.separator();
    ui.add_enabled_ui(importing.is_open_to_choices(), |ui| folder(ui, view, importing));
    conclude(ui, view, importing, was_typing);
}

/// A pane keeps its size whatever it holds, so that nothing moves under the pointer as results come in.
fn pane(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| widgets::confined(ui, contents));
}

fn report(ui: &mut Ui, importing: &Importing) {
    const MAX_FILES: usize = 3;
    let mut line = |text: String, color| {
        ui.add(Label::new(RichText::new(text).color(color)).wrap().selectable(true));
    };
    if let Some(fault) = &importing.fault {
        line(fault.headline(), theme::miss());
    }
    let Some(preview) = &importing.preview else { return };
    let notes = preview.addition.as_ref().map_or(&preview.import.notes, |addition| &addition.notes);
    let (warnings, remarks): (Vec<_>, Vec<_>) = notes.sentences().partition(|&(kind, _)| kind == NoteKind::Unmatched);
    for (_, sentence) in warnings {
        line(sentence, theme::miss());
    }
    let (pictures, files): (Vec<_>, Vec<_>) = preview.import.files.iter().partition(|file| file.tiles().is_some());
    let levels = files.iter().filter(|file| matches!(file.content(), Some(Content::Level(_)))).count();
    if let Some((addition, open)) = preview.addition.as_ref().zip(importing.can_add_to()) {
        line(addition_summary(addition, open), theme::text());
    } else if levels > MAX_FILES {
        let levels = count(levels, "level");
        let boxes = count(preview.boxes_on_layer.values().sum(), "box");
        line(format!("Makes {levels}, with {boxes} in all."), theme::text());
    } else {
        for file in files {
            line(format!("Makes {}: {}.", file.name, file.summary()), theme::text());
        }
    }
    if !pictures.is_empty() {
        line(format!("Makes {} of the map's tiles and images.", count(pictures.len(), "backdrop")), theme::text());
    }
    for name in &preview.import.unused {
        line(format!("Removes {}: no level shows it any longer.", printable(name)), theme::text());
    }
    for (_, sentence) in remarks {
        line(sentence, theme::weak());
    }
}

fn addition_summary(addition: &Revision, open: &OpenCharacter) -> String {
    let before = &open.character.clips;
    let after = &addition.character.clips;
    let filled = before.iter().zip(after).filter(|(before, after)| before != after).count();
    let added = format!("Adds {}", count(after.len() - before.len(), "clip"));
    if filled == 0 { format!("{added}.") } else { format!("{added}, and gives pictures to {}.", count(filled, "clip")) }
}

fn folder(ui: &mut Ui, view: &mut View, importing: &Importing) {
    ui.horizontal(|ui| {
        if let Some(open) = importing.can_add_to() {
            let add = format!("Add to {}", printable_path(open.path.file_name().unwrap_or_default().as_ref()));
            for (adds, label) in [(true, add), (false, "A character of its own".into())] {
                if ui.radio(importing.is_adding() == adds, label).clicked() {
                    view.send(Request::Import(ImportRequest::SetAdding(adds)));
                }
            }
        }
        if importing.is_adding() {
            return;
        }
        ui.label("Into");
        let typed = fields::Text::new("Folder to import into", ui.available_width() - 80.0)
            .show(ui, &*importing.out.to_string_lossy());
        if let Some(typed) = typed {
            view.send(Request::Import(ImportRequest::SetFolder(typed.into())));
        }
        if ui.button("Browse…").clicked() {
            view.send(Request::Import(ImportRequest::Browse));
        }
    });
}

/// Says what the main button would do, and offers it.
fn conclude(ui: &mut Ui, view: &mut View, importing: &Importing, was_typing: bool) {
    let in_the_way = importing.preview.as_ref().map_or(&[][..], |preview| &preview.in_the_way);
    let unsaved = view.editor.unsaved_in_the_way().map(|id| view.editor.project[id].title());
    let (verb, warning) = match (in_the_way, &unsaved) {
        _ if importing.is_adding() => ("Add", String::new()),
        (_, Some(title)) => ("Save it", format!("{title} would be replaced, and is open with unsaved changes.")),
        ([], _) => ("Import", String::new()),
        ([first, rest @ ..], _) => {
            let first = first.file_name().unwrap_or_default().to_string_lossy();
            let files = if rest.is_empty() {
                format!("{first} exists")
            } else {
                format!("{first} and {} exist", count(rest.len(), "other file"))
            };
            if matches!(importing.choices(), Some(Choices::Map(_))) && !importing.options.fresh {
                ("Import again", format!("{files} already. The map's changes are taken in, and what you tuned stays."))
            } else if !importing.options.fresh {
                ("Import again", format!("{files} already. Pictures and timing are updated, and what you tuned stays."))
            } else {
                ("Replace", format!("{files} already, and would be replaced."))
            }
        }
    };
    pane(ui, vec2(ui.available_width(), 18.0), |ui| {
        if let Some((doing, done)) = importing.progress() {
            ui.add(egui::ProgressBar::new(done).desired_height(16.0).text(format!("{doing}…")));
        } else {
            let color = if verb == "Replace" { theme::miss() } else { theme::selected() };
            ui.add(Label::new(RichText::new(printable(&warning)).color(color)).truncate());
        }
    });
    match buttons_if(ui, &[verb, "Cancel"], importing.is_ready()) {
        Some(0) if was_typing && ui.input(|input| input.key_pressed(egui::Key::Enter)) => {}
        Some(0) if unsaved.is_some() => view.send(Request::Import(ImportRequest::SaveFirst)),
        Some(0) => view.send(Request::Import(ImportRequest::Write)),
        Some(_) => answer(view, None),
        None => {}
    }
}

/// Opens the level that is previewed, or the character.
fn opening(importing: &Importing, previewed: usize) -> Option<Request> {
    let files = &importing.preview.as_ref()?.import.files;
    let level = files.get(previewed).filter(|file| matches!(file.content(), Some(Content::Level(_))));
    Some(Request::Open(importing.out.join(&level.or(files.first())?.name)))
}
