//! The table of moves, which can be sorted and edited.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Popup, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::questions;
use crate::app::analysis::fight::{Bout, Column, Convention, Move, Phase, When};
use crate::app::editor::Request;
use crate::app::editor::animation::Cursor;
use crate::app::editor::command::Command;
use crate::app::editor::tab::answers::Questions;
use crate::app::editor::tab::preview::CharacterPreview;
use crate::app::ui::fields::{self, Number};
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{self, Rows};
use crate::character::{DAMAGE, HITSTOP, HITSTUN, PUSHBACK};
use crate::support::text::printable;

/// The least, in points. The name and the lists of moves share what is left over.
const NAME_WIDTH: f32 = 64.0;

#[derive(Default)]
pub struct MoveTable {
    /// With whether the greatest comes first.
    sorted_by: Option<(Column, bool)>,
    /// The moves that an edit goes to, beside the one on show.
    also_selected: BTreeSet<String>,
    /// The clip that was on show when the table was last drawn.
    followed: Option<usize>,
    /// The moves from top to bottom. It is kept during a drag, so that the row stays under the pointer.
    order: Vec<usize>,
}

/// The page's controls, laid out from the right.
pub fn tools(ui: &mut Ui, view: &mut View) {
    let Some(preview) = view.preview() else { return };
    let asked = view.tab.answers.questions;
    let tip = "Counts the first active tick as start-up too, as Street Fighter does.";
    if let Some(counts_first_active) =
        fields::flag(ui, "Count the first active tick", "Start-up + 1", tip, asked.convention.counts_first_active)
    {
        view.send(Request::Ask(Questions { convention: Convention { counts_first_active }, ..asked }));
    }
    ui.add_space(8.0);
    if preview.dummy.opponent(&preview.edited.character).reactions.is_some()
        || preview.edited.character.reactions.is_some()
    {
        questions::distance(ui, view, preview);
    } else {
        view.button(ui, Command::TurnOnReactions, "Turn on reactions");
    }
    questions::progress(ui, view);
}

impl MoveTable {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, preview: &CharacterPreview) {
        let answers = &view.tab.answers;
        if answers.moves.is_empty() {
            return widgets::hint(ui, "A clip with an attack box is listed here. Press 2, and drag over the sprite.");
        }
        if let Some(Err(cause)) = &answers.played.latest {
            questions::refusal(ui, cause);
        }
        let reacts = preview.sparring_partners().iter().any(|character| character.reactions.is_some());
        let mut columns: Vec<_> =
            Column::ALL.into_iter().filter(|column| reacts || !column.needs_reactions()).collect();
        let has_any =
            |column: Column| answers.moves.iter().any(|one| !column.text(one, Convention::default()).is_empty());
        columns.retain(|&column| column != Column::Invulnerable || has_any(column));
        let room = ui.available_width() - 12.0;
        // The list of clips has the total too.
        if widths(&columns, 0.0).iter().sum::<f32>() > room {
            columns.retain(|&column| column != Column::Total);
        }
        if !ui.input(|input| input.pointer.any_down()) || self.order.len() != answers.moves.len() {
            self.sort(&answers.moves);
        }
        let edited = &preview.edited;
        let has_moved = self.followed.replace(edited.cursor.clip) != Some(edited.cursor.clip);
        if has_moved && !self.also_selected.contains(&edited.clip().name) {
            self.also_selected.clear();
        }
        let reveal = self.order.iter().position(|&index| has_moved && answers.moves[index].clip == edited.clip().name);

        let widths = widths(&columns, room);
        ScrollArea::horizontal().id_salt("columns of moves").auto_shrink(false).show(ui, |ui| {
            ui.set_width(widths.iter().sum::<f32>() + 10.0);
            self.heading(ui, &columns, &widths);
            Rows { salt: "frame data", count: self.order.len(), reveal }.show(ui, |ui, place, rect| {
                self.row(ui, view, preview, place, &columns, cells(rect, &widths));
            });
        });
    }

    fn sort(&mut self, moves: &[Move]) {
        self.order = (0..moves.len()).collect();
        if let Some((column, falls)) = self.sorted_by {
            let key = |index: usize| {
                column
                    .number(&moves[index], Convention::default())
                    .map_or(f64::INFINITY, |number| if falls { -number } else { number })
            };
            self.order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
        }
    }

    fn heading(&mut self, ui: &mut Ui, columns: &[Column], widths: &[f32]) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 18.0));
        for (cell, column) in
            cells(rect, widths).into_iter().zip([None].into_iter().chain(columns.iter().copied().map(Some)))
        {
            let title = column.map_or("move", Column::title);
            let response = ui.interact(cell, ui.scope_id().with(("sort", title)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {title}")));
            let order = self.sorted_by.filter(|&(sorted, _)| Some(sorted) == column).map(|(_, falls)| falls);
            let color = if order.is_some() || response.hovered() { theme::text() } else { theme::weak() };
            let shown = if column == Some(Column::Invulnerable) { "invuln." } else { title };
            ui.painter().text(cell.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, shown, theme::small(), color);
            if let Some(falls) = order {
                ui.painter().hline(
                    cell.x_range().shrink(2.0),
                    if falls { cell.bottom() } else { cell.top() + 1.0 },
                    (2.0, theme::selected()),
                );
            }
            if response.on_hover_text(column.map_or("In the order of the clips.", Column::meaning)).clicked() {
                self.sorted_by = column.map(|column| (column, order == Some(false)));
            }
        }
        ui.painter().hline(rect.x_range(), rect.bottom(), ui.visuals().widgets.noninteractive.bg_stroke);
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        preview: &CharacterPreview,
        place: usize,
        columns: &[Column],
        cells: Vec<Rect>,
    ) {
        let answers = &view.tab.answers;
        let convention = answers.questions.convention;
        let one = &answers.moves[self.order[place]];
        let text =
            |column: Column| Some(column.text(one, convention)).filter(|text| !text.is_empty()).unwrap_or("–".into());
        let rect = cells[0].union(cells[columns.len()]);
        let is_selected = self.is_selected(one, preview);
        let words: Vec<_> = [one.title.clone()].into_iter().chain(columns.iter().map(|&column| text(column))).collect();
        if widgets::row(ui, rect, &one.clip, &words.join(" | "), is_selected).clicked() {
            self.select(ui, view, preview, place);
        }
        widgets::cell(ui, rect, [cells[0].left() + 4.0, cells[0].right()], &one.title, theme::text());
        for (&column, &cell) in columns.iter().zip(&cells[1..]) {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(cell).id_salt((&one.clip, column.title())));
            if is_selected && is_editable(column, one) {
                self.field(ui, view, preview, one, column);
                continue;
            }
            if column.is_played() {
                answer(ui, view, preview, one, column, cell);
            }
            widgets::cell(ui, rect, [cell.left() + 4.0, cell.right()], &text(column), color(column, one));
        }
    }

    fn is_selected(&self, one: &Move, preview: &CharacterPreview) -> bool {
        one.clip == preview.edited.clip().name || self.also_selected.contains(&one.clip)
    }

    /// Ctrl adds a row, and Shift those from the one on show.
    fn select(&mut self, ui: &Ui, view: &mut View, preview: &CharacterPreview, place: usize) {
        let name = |place: usize| &view.tab.answers.moves[self.order[place]].clip;
        let shown = (0..self.order.len()).find(|&other| *name(other) == preview.edited.clip().name);
        let modifiers = ui.input(|input| input.modifiers);
        match shown {
            Some(shown) if modifiers.shift => {
                self.also_selected = (shown.min(place)..=shown.max(place)).map(|row| name(row).clone()).collect()
            }
            Some(_) if modifiers.command => self.also_selected = &self.also_selected ^ &[name(place).clone()].into(),
            _ => {
                self.also_selected.clear();
                let clip = preview.edited.character.clip_index(name(place)).unwrap_or_default();
                view.send(Request::GoTo(Cursor { clip, ..Cursor::default() }));
            }
        }
    }

    /// A typed number goes to every selected move, and a drag changes them all by as much.
    fn field(&self, ui: &mut Ui, view: &mut View, preview: &CharacterPreview, one: &Move, column: Column) {
        let answers = &view.tab.answers;
        let number = |of: &Move| column.number(of, answers.questions.convention).unwrap_or(0.0);
        let name = format!("{} of {}", column.title(), one.clip);
        let field = Number::new(&name, ui.available_width() - 3.0).speed(0.2);
        let typed = match column {
            Column::Data(DAMAGE | PUSHBACK) => field.float(ui, number(one) as f32).map(f64::from),
            _ => field.whole(ui, number(one) as u32).map(f64::from),
        };
        let Some(typed) = typed else { return };
        let is_dragged = ui.ctx().dragged_id().is_some();
        let character = &preview.edited.character;
        let selected = answers.moves.iter().filter(|other| self.is_selected(other, preview));
        let change = |of: &Move| {
            let new = if is_dragged { number(of) + (typed - number(one)).round() } else { typed };
            Some((
                character.clip_index(&of.clip).ok()?,
                number(of),
                if column == Column::Data(PUSHBACK) { new } else { new.max(0.0) },
            ))
        };
        let changes: Vec<_> = selected.filter_map(change).collect();
        view.edit_character("Edit moves", move |edited| {
            for (clip, old, new) in changes {
                match (column, phase_of(column)) {
                    (Column::Data(key), _) => edited.set_move_value(clip, key, new),
                    (_, Some(phase)) => edited.stretch_phase(clip, phase, (new - old) as i64),
                    _ => {}
                }
            }
        });
    }
}

fn phase_of(column: Column) -> Option<Phase> {
    match column {
        Column::Startup => Some(Phase::Startup),
        Column::Active => Some(Phase::Active),
        Column::Recovery => Some(Phase::Recovery),
        _ => None,
    }
}

/// Active ticks with gaps between them are no one number.
fn is_editable(column: Column, one: &Move) -> bool {
    matches!(column, Column::Data(_) | Column::Startup | Column::Recovery)
        || (column == Column::Active && one.frames.stretches.len() == 1)
}

fn color(column: Column, one: &Move) -> Color32 {
    match (column, column.number(one, Convention::default())) {
        (Column::OnHit | Column::OnBlock | Column::Links, Some(number)) if number > 0.0 => theme::contact(),
        (Column::OnHit | Column::OnBlock, Some(number)) if number < 0.0 => theme::miss(),
        (Column::PunishedBy, Some(number)) if number > 0.0 => theme::miss(),
        _ => theme::text(),
    }
}

/// A click plays what the cell says. One that lists moves first asks which, and offers those that it does not list too.
fn answer(ui: &mut Ui, view: &mut View, preview: &CharacterPreview, one: &Move, column: Column, cell: Rect) {
    let response = ui.interact(cell, ui.scope_id(), Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Play {} {}", one.clip, column.title())));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(cell.shrink(1.0), 3.0, (1.0, theme::selected()), egui::StrokeKind::Inside);
    }
    let [own, other] = preview.sparring_partners();
    let guards = matches!(column, Column::OnBlock | Column::PunishedBy);
    let holds = other.guard_clip().filter(|_| guards).map(String::from);
    let bout = Bout { holds, ..Bout::new(&one.clip, view.tab.answers.distance(preview)) };
    let mut play = |bout| view.send(Request::PlayBout(bout, preview.dummy.as_fighter()));
    let Some(listed) = column.names(one) else {
        if response.on_hover_text("Click to play it.").clicked() {
            play(bout);
        }
        return;
    };
    let mut clips: Vec<_> = if guards { &other } else { &own }.moves().collect();
    Popup::menu(&response).show(|ui| {
        clips.sort_by_key(|clip| !listed.contains(&clip.name));
        ui.weak(if guards { "Guard it, and answer with" } else { "Follow it with" });
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for clip in clips {
                let verdict = match (listed.contains(&clip.name), guards) {
                    (false, _) => "",
                    (true, true) => "punishes",
                    (true, false) => "links",
                };
                let button = egui::Button::new(printable(&clip.title())).shortcut_text(verdict);
                if ui.add(button).accessible_name(format!("With {}", clip.name)).clicked() {
                    let follow_up = Some(clip.name.clone());
                    play(if guards {
                        bout.clone().answered(&clip.name, one.played.guarded_until.map_or(When::Free, When::FreeFrom))
                    } else {
                        Bout { follow_up, ..bout.clone() }
                    });
                }
            }
        });
    });
}

/// Of the name and then of each column.
fn widths(columns: &[Column], room: f32) -> Vec<f32> {
    let least = |column: &Column| match column {
        Column::Total | Column::Reach | Column::Dealt | Column::OnHit => 38.0,
        Column::Active | Column::Invulnerable | Column::Data(HITSTUN | HITSTOP) => 46.0,
        Column::Startup | Column::Recovery | Column::OnBlock | Column::Data(DAMAGE) => 52.0,
        Column::Data(_) => 58.0,
        Column::Links => 64.0,
        Column::PunishedBy => 72.0,
    };
    let mut widths: Vec<_> = [NAME_WIDTH].into_iter().chain(columns.iter().map(least)).collect();
    let spare = (room - widths.iter().sum::<f32>()).max(0.0);
    let share = |column: &Column| match column {
        Column::Links | Column::PunishedBy => 10.0,
        Column::Active => 3.0,
        _ => 0.5,
    };
    let shares = [3.0].into_iter().chain(columns.iter().map(share));
    let whole: f32 = shares.clone().sum();
    for (width, share) in widths.iter_mut().zip(shares) {
        *width = (*width + spare * share / whole).floor();
    }
    widths
}

fn cells(row: Rect, widths: &[f32]) -> Vec<Rect> {
    let mut left = row.left();
    let cell = |width: &f32| {
        left += width;
        Rect::from_x_y_ranges(left - width..=left, row.y_range())
    };
    widths.iter().map(cell).collect()
}
