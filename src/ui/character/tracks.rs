//! A track for each box, with a bar over the frames that place it.

use std::ops::RangeInclusive;

use egui::{CursorIcon, Rangef, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::color_of;
use super::frames::Columns;
use crate::editing::Request;
use crate::editing::rig::{Cursor, Draft, subject_box};
use crate::ui::view::View;
use crate::ui::{theme, widgets};

pub(super) const HEIGHT: f32 = 20.0;

/// An end of a bar being dragged, with all as it was when the drag began.
struct Drag {
    draft: Draft,
    index: usize,
    bar: RangeInclusive<usize>,
    is_start: bool,
    /// What was last asked for.
    wanted: RangeInclusive<usize>,
}

#[derive(Default)]
pub(super) struct Tracks {
    drag: Option<Drag>,
}

impl Tracks {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, draft: &Draft, columns: &Columns, area: Rect) {
        if draft.character.boxes.is_empty() {
            let hint = "Press R and drag over the sprite to draw a box. It gets a track here.";
            widgets::cell(
                ui,
                Rect::from_min_size(area.min, vec2(area.width(), HEIGHT)),
                [columns.0[0] + 4.0, area.right()],
                hint,
                theme::weak(),
            );
        }
        for index in 0..draft.character.boxes.len() {
            let row = Rect::from_min_size(area.min + vec2(0.0, index as f32 * HEIGHT), vec2(area.width(), HEIGHT));
            self.track(ui, view, draft, columns, index, row);
        }
        self.follow_drag(ui, view, columns);
    }

    fn track(&mut self, ui: &mut Ui, view: &mut View, draft: &Draft, columns: &Columns, index: usize, row: Rect) {
        let (item, key) = (&draft.character.boxes[index], subject_box(index));
        let is_selected = view.editor.document.selection().contains(&key);
        let label = Rect::from_x_y_ranges(row.left()..=columns.0[0] - 4.0, row.y_range());
        let named = widgets::row(ui, label, ("track", index), &format!("Box {}", item.def.name), is_selected);
        widgets::cell(ui, label, [label.left() + 6.0, label.right()], &item.def.name, color_of(item));

        let lane = Rect::from_x_y_ranges(columns.span(0..=draft.clip().frames.len() - 1), row.y_range());
        let response = ui.interact(lane, ui.scope_id().with(("lane", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Track of {}", item.def.name)));
        if let Some(frame) =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| columns.frame_at(at.x))
        {
            view.send(Request::GoTo(Cursor { frame, anchor: None, ..draft.cursor }));
            if response.double_clicked() {
                view.edit_box("Place or remove box", key, |item| item.def.enabled ^= true);
            }
        }
        if named.clicked() || response.clicked() {
            let others = view
                .editor
                .document
                .selection()
                .iter()
                .copied()
                .filter(|_| ui.input(|input| input.modifiers.shift || input.modifiers.command));
            view.send(Request::Select(others.chain([key]).collect()));
        }
        response.on_hover_text_at_pointer(
            "Drag the ends of a bar. Double-click to place the box in a frame, or to take it out.",
        );
        ui.painter().hline(lane.x_range(), lane.center().y, Stroke::new(1.0, theme::line()));

        let is_placed: Vec<_> =
            draft.clip().frames.iter().map(|frame| frame.placing(index).is_some()).enumerate().collect();
        for run in is_placed.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
            let bar = run[0].0..=run[run.len() - 1].0;
            let rect = Rect::from_x_y_ranges(columns.span(bar.clone()), row.y_range()).shrink2(vec2(1.5, 3.0));
            ui.painter().rect(
                rect,
                3.0,
                theme::panel().lerp_to_gamma(color_of(item), if is_selected { 0.7 } else { 0.45 }),
                (1.0, color_of(item)),
                egui::StrokeKind::Inside,
            );
            if item.is_attack() {
                let stripes = ui.painter_at(rect);
                let seen = rect.intersect(ui.clip_rect());
                let feet =
                    (0..).map(|n| seen.left() - rect.height() + 8.0 * n as f32).take_while(|&x| x < seen.right());
                stripes.extend(feet.map(|x| {
                    egui::Shape::line_segment(
                        [(x, rect.bottom()).into(), (x + rect.height(), rect.top()).into()],
                        (1.0, color_of(item)),
                    )
                }));
            }
            for (x, is_start) in [(rect.left(), true), (rect.right(), false)] {
                let grip = Rect::from_x_y_ranges(Rangef::point(x).expand(5.0), row.y_range());
                let response = ui
                    .interact(grip, ui.scope_id().with((index, bar.start(), is_start)), Sense::DRAG)
                    .on_hover_cursor(CursorIcon::ResizeHorizontal);
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        Role::Splitter,
                        true,
                        format!("{} of {}", if is_start { "Start" } else { "End" }, item.def.name),
                    )
                });
                if response.drag_started() {
                    self.drag =
                        Some(Drag { draft: draft.clone(), index, bar: bar.clone(), is_start, wanted: bar.clone() });
                }
            }
        }
    }

    /// By the pointer and not by the grip, which the drag itself may merge into another bar.
    fn follow_drag(&mut self, ui: &Ui, view: &mut View, columns: &Columns) {
        let (at, goes_on) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
        let is_whole = |drag: &Drag| drag.draft.clip().frames.len() + 1 == columns.0.len();
        self.drag.take_if(|drag| !is_whole(drag) || (drag.wanted != drag.bar && !view.editor.document.is_mid_step()));
        if let Some((drag, at)) = self.drag.as_mut().zip(at) {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
            let (gap, (start, end)) = (columns.gap_at(at.x), drag.bar.clone().into_inner());
            let wanted = if drag.is_start { gap.min(end)..=end } else { start..=gap.saturating_sub(1).max(start) };
            if std::mem::replace(&mut drag.wanted, wanted.clone()) != wanted {
                let (before, index, bar) = (drag.draft.clone(), drag.index, drag.bar.clone());
                view.edit_draft("Retime box", move |draft| {
                    *draft = before;
                    draft.retime(index, bar, wanted);
                });
            }
        }
        self.drag.take_if(|_| !goes_on);
    }
}
