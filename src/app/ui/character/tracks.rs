//! A track for each box, with a bar over the frames that place it. The boxes that the clip uses come first.

use std::ops::RangeInclusive;

use egui::{CursorIcon, Rangef, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::columns::Columns;
use super::{color_of, matches_search};
use crate::app::editor::Request;
use crate::app::editor::animation::{Cursor, EditedCharacter};
use crate::app::editor::tab::preview::subject_box;
use crate::app::ui::view::View;
use crate::app::ui::{theme, widgets};
use crate::character::{CharacterBox, Clip};
use crate::support::text::printable;

pub(super) const HEIGHT: f32 = 16.0;

/// An end of a bar being dragged, with the character as it was when the drag began.
struct Drag {
    edited: EditedCharacter,
    index: usize,
    bar: RangeInclusive<usize>,
    is_start: bool,
    /// The frames that the bar was last given.
    wanted: RangeInclusive<usize>,
}

/// A box's row in the timeline.
#[derive(Clone, Copy)]
pub(super) struct Track {
    /// The box's index in the character.
    index: usize,
    /// Some frame of the clip places the box.
    is_used: bool,
}

#[derive(Default)]
pub(super) struct Tracks {
    drag: Option<Drag>,
    search: String,
}

impl Tracks {
    pub fn search_field(&mut self, ui: &mut Ui, width: f32) {
        widgets::search_field(ui, "Find a track", &mut self.search, width).on_hover_text("Search by name or note");
    }

    /// The tracks that match the search, in the order in which they are shown.
    pub fn listed(&self, edited: &EditedCharacter) -> Vec<Track> {
        let mut tracks = Vec::new();
        for (index, item) in edited.character.boxes.iter().enumerate() {
            if matches_search(&self.search, &item.def.name, &item.note) {
                let is_used = edited.clip().frames.iter().any(|frame| frame.placing(index).is_some());
                tracks.push(Track { index, is_used });
            }
        }
        tracks.sort_by_key(|track| !track.is_used);
        tracks
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, edited: &EditedCharacter, columns: &Columns, area: Rect) {
        let tracks = self.listed(edited);
        let mut row = Rect::from_min_size(area.min, vec2(area.width(), HEIGHT));
        if tracks.is_empty() {
            let hint = if edited.character.boxes.is_empty() {
                "Press R and drag over the sprite to draw a box. It gets a track here."
            } else {
                "No track matches."
            };
            widgets::cell(ui, row, [columns.0[0] + 4.0, area.right()], hint, theme::weak());
        }
        for track in tracks {
            name_and_lane(ui, view, edited, columns, track, row);
            self.bars(ui, view, edited, columns, track.index, row);
            row = row.translate(vec2(0.0, HEIGHT));
        }
        self.follow_drag(ui, view, columns);
    }

    fn bars(&mut self, ui: &Ui, view: &View, edited: &EditedCharacter, columns: &Columns, index: usize, row: Rect) {
        let item = &edited.character.boxes[index];
        let is_selected = view.tab.selection().contains(&subject_box(index));
        for bar in placed_runs(edited.clip(), index) {
            let rect = Rect::from_x_y_ranges(columns.span(bar.clone()), row.y_range()).shrink2(vec2(1.5, 3.0));
            paint_bar(ui, rect, item, is_selected);
            for (x, is_start) in [(rect.left(), true), (rect.right(), false)] {
                let grip = Rect::from_x_y_ranges(Rangef::point(x).expand(5.0), row.y_range());
                let id = ui.scope_id().with((index, bar.start(), is_start));
                let response = ui.interact(grip, id, Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
                let end = if is_start { "Start" } else { "End" };
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("{end} of {}", item.def.name)));
                if response.drag_started() {
                    self.drag =
                        Some(Drag { edited: edited.clone(), index, bar: bar.clone(), is_start, wanted: bar.clone() });
                }
            }
        }
    }

    /// Follows the pointer and not the grip, since the drag itself may merge the grip's bar into another.
    fn follow_drag(&mut self, ui: &Ui, view: &mut View, columns: &Columns) {
        let has_lost_frames = |drag: &Drag| drag.edited.clip().frames.len() + 1 != columns.0.len();
        let was_cancelled = |drag: &Drag| drag.wanted != drag.bar && !view.document.is_mid_step();
        self.drag.take_if(|drag| has_lost_frames(drag) || was_cancelled(drag));
        if let Some(drag) = &mut self.drag
            && let Some(at) = ui.input(|input| input.pointer.latest_pos())
        {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
            let gap = columns.gap_at(at.x);
            let (start, end) = drag.bar.clone().into_inner();
            let wanted = if drag.is_start { gap.min(end)..=end } else { start..=gap.saturating_sub(1).max(start) };
            if std::mem::replace(&mut drag.wanted, wanted.clone()) != wanted {
                let before = drag.edited.clone();
                let index = drag.index;
                view.edit_character("Retime box", move |edited| {
                    *edited = before;
                    edited.retime(index, start..=end, wanted);
                });
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.drag = None;
        }
    }
}

fn name_and_lane(ui: &mut Ui, view: &mut View, edited: &EditedCharacter, columns: &Columns, track: Track, row: Rect) {
    let item = &edited.character.boxes[track.index];
    let key = subject_box(track.index);
    let is_selected = view.tab.selection().contains(&key);
    let label = Rect::from_x_y_ranges(row.left()..=columns.0[0] - 4.0, row.y_range());
    let name = widgets::row(ui, label, ("track", track.index), &format!("Box {}", item.def.name), is_selected);
    let color = if track.is_used { color_of(item) } else { theme::weak() };
    widgets::cell(ui, label, [label.left() + 6.0, label.right()], &item.def.name, color);

    let rect = Rect::from_x_y_ranges(columns.span(0..=edited.clip().frames.len() - 1), row.y_range());
    let lane = ui.interact(rect, ui.scope_id().with(("lane", track.index)), Sense::CLICK);
    lane.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Track of {}", item.def.name)));
    if lane.clicked()
        && let Some(at) = lane.interact_pointer_pos()
    {
        view.send(Request::GoTo(Cursor { frame: columns.frame_at(at.x), anchor: None, ..edited.cursor }));
        if lane.double_clicked() {
            view.edit_box("Place or remove box", key, |item| item.def.enabled ^= true);
        }
    }
    if name.clicked() || lane.clicked() {
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let kept = view.tab.selection().iter().copied().filter(|_| adds);
        view.send(Request::Select(kept.chain([key]).collect()));
    }
    if !item.note.is_empty() {
        name.on_hover_text(printable(&item.note));
    }
    lane.on_hover_text_at_pointer(
        "Drag the ends of a bar. Double-click to place the box in a frame, or to take it out.",
    );
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.0, theme::line()));
}

/// The unbroken runs of frames that place a box.
fn placed_runs(clip: &Clip, index: usize) -> Vec<RangeInclusive<usize>> {
    let placed: Vec<_> = (0..clip.frames.len()).filter(|&at| clip.frames[at].placing(index).is_some()).collect();
    placed.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
}

/// An attack box's bar is hatched, as the box is on the canvas.
fn paint_bar(ui: &Ui, rect: Rect, item: &CharacterBox, is_selected: bool) {
    let color = color_of(item);
    let fill = theme::panel().lerp_to_gamma(color, if is_selected { 0.7 } else { 0.45 });
    ui.painter().rect(rect, 3.0, fill, (1.0, color), StrokeKind::Inside);
    if item.is_attack() {
        let painter = ui.painter_at(rect);
        let seen = rect.intersect(ui.clip_rect());
        let starts = (0..).map(|n| seen.left() - rect.height() + 8.0 * n as f32);
        for x in starts.take_while(|&x| x < seen.right()) {
            painter.line_segment([pos2(x, rect.bottom()), pos2(x + rect.height(), rect.top())], (1.0, color));
        }
    }
}
