//! The selected frames of a character, and their clip.

use egui::{Popup, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::data;
use super::form::{point, row, share};
use crate::character::{Cell, End, Frame};
use crate::editing::command::Command;
use crate::editing::rig::Draft;
use crate::geometry::{PixelRect, Vec2};
use crate::ui::fields::{self, Number, Shown, Text};
use crate::ui::theme;
use crate::ui::view::View;

fn shown<T: PartialEq>(draft: &Draft, field: impl Fn(&Frame) -> T) -> Shown<T> {
    let value = field(draft.frame());
    Shown { mixed: draft.selected_frames().iter().any(|frame| field(frame) != value), value }
}

pub fn edit_frames(view: &mut View, label: &'static str, change: impl Fn(&mut Frame) + 'static) {
    view.edit_draft(label, move |draft| draft.selected_frames_mut().iter_mut().for_each(change));
}

pub fn show(ui: &mut Ui, view: &mut View, draft: &Draft) {
    row(ui, "Length", "How many ticks it lasts. You can also drag its right edge in the timeline.", |ui, width| {
        if let Some(ticks) = Number::new("Frame length", width)
            .suffix(" ticks")
            .at_least(1.0)
            .whole(ui, shown(draft, |frame| frame.ticks))
        {
            edit_frames(view, "Frame length", move |frame| frame.ticks = ticks);
        }
    });
    row(ui, "Velocity", "Pixels a tick that the frame moves its actor by, facing right: a lunge.", |ui, width| {
        if let Some(set) = point(
            ui,
            "Velocity",
            width,
            [shown(draft, |frame| frame.velocity.x), shown(draft, |frame| frame.velocity.y)],
        ) {
            edit_frames(view, "Frame velocity", move |frame| frame.velocity = set(frame.velocity));
        }
    });
    row(
        ui,
        "Re-arm",
        "On entering the frame the actor's attacks forget whom they have hit, so one clip can hit twice.",
        |ui, _| {
            if let Some(on) = fields::flag(ui, "Re-arm", "as the frame begins", "", shown(draft, |frame| frame.rearm)) {
                edit_frames(view, "Re-arm", move |frame| frame.rearm = on);
            }
        },
    );
    if let Some(sheet) = &draft.character.sheet {
        picture(ui, view, draft, sheet);
    }
    let maps: Vec<_> = draft.selected_frames().iter().map(|frame| &frame.data).collect();
    data::table(ui, "Add frame value", &maps)
        .into_iter()
        .for_each(|change| edit_frames(view, "Data", move |frame| change(&mut frame.data)));
}

fn picture(ui: &mut Ui, view: &mut View, draft: &Draft, sheet: &str) {
    row(ui, "Picture", "", |ui, _| {
        let button = ui.button("Pick a cell…");
        if let Some(rect) =
            Popup::menu(&button).show(|ui| cell_picker(ui, view, draft, sheet)).and_then(|popup| popup.inner)
        {
            edit_frames(view, "Picture", move |frame| frame.cell = Some(Cell { rect, offset: (0, 0) }));
        }
        view.button(ui, Command::TrimCells, "Trim");
    });
    if draft.frame().cell.is_none() {
        return;
    }
    type Part = (&'static str, &'static str, fn(Cell) -> Vec2, fn(&mut Cell, Vec2));
    const PARTS: [Part; 3] = [
        (
            "In sheet",
            "The top-left corner of its picture in the sheet.",
            |cell| cell.rect.bounds().min,
            |cell, at| (cell.rect.x, cell.rect.y) = (at.x as i32, at.y as i32),
        ),
        (
            "Extent",
            "The width and height of its picture.",
            |cell| cell.rect.bounds().size(),
            |cell, size| (cell.rect.w, cell.rect.h) = (size.x as u32, size.y as u32),
        ),
        (
            "Offset",
            "Where a trimmed picture lies on the sprite's canvas.",
            |cell| Vec2::new(cell.offset.0 as f32, cell.offset.1 as f32),
            |cell, at| cell.offset = (at.x as i32, at.y as i32),
        ),
    ];
    for (label, tip, read, write) in PARTS {
        row(ui, label, tip, |ui, width| {
            let axes = [
                shown(draft, |frame| frame.cell.map_or(0.0, |cell| read(cell).x)),
                shown(draft, |frame| frame.cell.map_or(0.0, |cell| read(cell).y)),
            ];
            if let Some(set) = point(ui, label, width, axes) {
                edit_frames(view, "Picture", move |frame| {
                    frame.cell.iter_mut().for_each(|cell| write(cell, set(read(*cell))))
                });
            }
        });
    }
}

/// The whole sheet, which gives the cell that is clicked.
fn cell_picker(ui: &mut Ui, view: &View, draft: &Draft, sheet: &str) -> Option<PixelRect> {
    let Some(pixels) = view.desk.pixels() else {
        ui.label("The sheet cannot be read.");
        return None;
    };
    let (width, height) = pixels.0.dimensions();
    let size = vec2(width as f32, height as f32);
    let (room, response) = ui.allocate_exact_size(size * (480.0 / size.max_elem()).min(4.0), Sense::click());
    let whole = view.textures.paint_fitted(ui.painter(), sheet, PixelRect::new(0, 0, width, height), room);
    let (scale, (w, h)) = (whole.width() / size.x, draft.character.cell_size.unwrap_or((width, height)));
    let at = (response.clone().accessible_name("Cells of the sheet").hover_pos().filter(|&at| whole.contains(at))?
        - whole.min)
        / scale;
    let cell = PixelRect::new((at.x as u32 / w * w) as i32, (at.y as u32 / h * h) as i32, w, h);
    let outline =
        Rect::from_min_size(whole.min + vec2(cell.x as f32, cell.y as f32) * scale, vec2(w as f32, h as f32) * scale);
    ui.painter().rect_stroke(outline, 0.0, Stroke::new(1.5, theme::selected()), StrokeKind::Inside);
    response.clicked().then_some(cell)
}

pub fn clip(ui: &mut Ui, view: &mut View, draft: &Draft) {
    let clip = draft.clip();
    row(ui, "Name", "Levels and the game play it by this name. Open levels follow when it changes.", |ui, width| {
        if let Some(name) = Text::new("Clip name", width).show(ui, clip.name.as_str()) {
            view.edit_draft("Rename clip", move |draft| draft.rename_clip(name.trim().into()));
        }
    });
    row(ui, "At its end", "What follows the last frame. Starting a clip re-arms; looping does not.", |ui, width| {
        let other = draft.character.clip_names().find(|&name| name != clip.name).unwrap_or(&clip.name);
        let kinds = [End::Hold, End::Loop(0), End::Play(other.into())];
        let kind = kinds
            .iter()
            .position(|kind| std::mem::discriminant(kind) == std::mem::discriminant(&clip.end))
            .unwrap_or_default();
        let width = if kind == 0 { width } else { share(ui, width, 2) };
        let end = fields::choice(ui, "End of the clip", width, &["Hold", "Loop", "Play"], kind)
            .map(|kind| kinds[kind].clone());
        let refined = match &clip.end {
            End::Loop(frame) => {
                let typed =
                    Number::new("Loop from frame", width).prefix("from ").at_least(0.0).whole(ui, *frame as u32);
                typed.map(|frame| End::Loop((frame as usize).min(clip.frames.len() - 1)))
            }
            End::Play(next) => {
                fields::name_choice(ui, "Next clip", width, draft.character.clip_names(), next).map(End::Play)
            }
            End::Hold => None,
        };
        end.or(refined)
            .into_iter()
            .for_each(|end| view.edit_draft("End of clip", move |draft| draft.clip_mut().end = end));
    });
    if let Some(note) = Text::new("Clip note", ui.available_width()).hint("A note").show(ui, clip.note.as_str()) {
        view.edit_draft("Note", move |draft| draft.clip_mut().note = note);
    }
}
