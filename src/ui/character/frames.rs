//! A clip's timeline: a thumbnail for each frame, as wide as the frame is long, over a track for each box.

use egui::{Align2, CursorIcon, Rangef, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::tracks::{self, Tracks};
use crate::character::{Clip, End};
use crate::collision::Tick;
use crate::editing::Request;
use crate::editing::command::Command;
use crate::editing::rig::{Cursor, Draft};
use crate::geometry::PixelRect;
use crate::ui::icons::Icon;
use crate::ui::view::View;
use crate::ui::{menus, theme, timeline};

const NAMES_WIDTH: f32 = 96.0;
const RULER_HEIGHT: f32 = 14.0;
const THUMBNAIL_HEIGHT: f32 = 66.0;
const NARROWEST_FRAME: f32 = 40.0;
const MOST_TRACKS_SHOWN: usize = 5;

/// Where each frame begins on the screen, and then where the last ends.
pub(super) struct Columns(pub Vec<f32>);

impl Columns {
    pub fn span(&self, frames: std::ops::RangeInclusive<usize>) -> Rangef {
        Rangef::new(self.0[*frames.start()], self.0[frames.end() + 1])
    }

    pub fn frame_at(&self, x: f32) -> usize {
        self.0.partition_point(|&start| start <= x).clamp(1, self.0.len() - 1) - 1
    }

    /// The index of the border between frames that is nearest.
    pub fn gap_at(&self, x: f32) -> usize {
        let frame = self.frame_at(x);
        frame + usize::from(x > self.span(frame..=frame).center())
    }

    /// The middle of a tick.
    fn x(&self, clip: &Clip, tick: Tick) -> Option<f32> {
        let frame = clip.frame_at(tick.0)?;
        let part = ((tick.0 - clip.start_of(frame)) as f32 + 0.5) / clip.frames[frame].ticks as f32;
        Some(egui::lerp(self.span(frame..=frame), part).round())
    }

    fn tick_at(&self, clip: &Clip, x: f32) -> Tick {
        let (frame, ticks) = (self.frame_at(x), clip.frames[self.frame_at(x)].ticks);
        let within = egui::remap(x, self.span(frame..=frame), 0.0..=ticks as f32) as u32;
        Tick(clip.start_of(frame).saturating_add(within.min(ticks - 1)))
    }
}

#[derive(Default)]
pub struct Frames {
    /// In points. It stays while the pointer is down, so that an edge keeps under it.
    tick_width: f32,
    /// The length of the frame whose edge is being dragged, as the drag began.
    dragged_ticks: u32,
    tracks: Tracks,
}

impl Frames {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, draft: &Draft) {
        let (clip, boxes) = (draft.clip(), draft.character.boxes.len());
        if self.tick_width == 0.0 || !ui.input(|input| input.pointer.any_down()) {
            self.tick_width = ((ui.available_width() - NAMES_WIDTH - 70.0) / clip.ticks() as f32).clamp(0.01, 22.0);
        }
        let widths =
            || clip.frames.iter().map(|frame| (frame.ticks as f32 * self.tick_width).round().max(NARROWEST_FRAME));
        let height = |tracks: usize| RULER_HEIGHT + THUMBNAIL_HEIGHT + 4.0 + tracks.max(2) as f32 * tracks::HEIGHT;
        let size = vec2((NAMES_WIDTH + widths().sum::<f32>() + 40.0).max(ui.available_width()), height(boxes));
        let starts: Vec<_> = [NAMES_WIDTH].into_iter().chain(widths()).collect();
        let shown_height = height(boxes.min(MOST_TRACKS_SHOWN));

        let area = ScrollArea::both().id_salt("frames").max_height(shown_height).min_scrolled_height(shown_height);
        area.scroll_source(egui::scroll_area::ScrollSource::SCROLL_BAR | egui::scroll_area::ScrollSource::MOUSE_WHEEL)
            .show(ui, |ui| {
                let (_, rect) = ui.allocate_space(size);
                let columns = &Columns(
                    starts
                        .iter()
                        .scan(rect.left(), |x, width| {
                            *x += width;
                            Some(*x)
                        })
                        .collect(),
                );
                let ruler = Rect::from_x_y_ranges(
                    columns.span(0..=clip.frames.len() - 1),
                    rect.top()..=rect.top() + RULER_HEIGHT,
                );
                let row = Rangef::new(ruler.bottom(), ruler.bottom() + THUMBNAIL_HEIGHT);
                // With no track there is a hint in their place.
                let bottom = if boxes == 0 { row.max } else { rect.bottom() };
                let selected = Rect::from_x_y_ranges(columns.span(draft.cursor.frames()), row.min..=bottom);
                ui.painter().rect_filled(selected, 3.0, theme::selected_fill().gamma_multiply(0.5));

                for index in (0..clip.frames.len())
                    .filter(|&index| columns.span(index..=index).intersects(ui.clip_rect().x_range()))
                    .collect::<Vec<_>>()
                {
                    thumbnail(ui, view, draft, columns, index, row);
                }
                for index in 0..clip.frames.len() {
                    self.edge(
                        ui,
                        view,
                        draft,
                        index,
                        Rect::from_x_y_ranges(Rangef::point(columns.0[index + 1]).expand(4.0), row),
                    );
                }
                buttons(ui, view, Rect::from_x_y_ranges(rect.left()..=rect.left() + NAMES_WIDTH, row));
                self.tracks.show(
                    ui,
                    view,
                    draft,
                    columns,
                    Rect::from_x_y_ranges(rect.x_range(), row.max + 4.0..=rect.bottom()),
                );
                playhead(ui, view, clip, columns, ruler, bottom);
            });
    }

    fn edge(&mut self, ui: &Ui, view: &mut View, draft: &Draft, index: usize, rect: Rect) {
        let response = ui
            .interact(rect, ui.scope_id().with(("edge", index)), Sense::DRAG)
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("End of frame {index}")));
        if response.drag_started() {
            self.dragged_ticks = draft.clip().frames[index].ticks;
        }
        if response.hovered() || response.dragged() {
            ui.painter().vline(rect.center().x, rect.y_range(), Stroke::new(2.0, theme::selected()));
        }
        if let Some(by) = response.total_drag_delta() {
            let ticks = (self.dragged_ticks as f32 + by.x / self.tick_width.max(4.0)).round().max(1.0) as u32;
            if ticks != draft.clip().frames[index].ticks {
                view.edit_draft("Frame length", move |draft| draft.clip_mut().frames[index].ticks = ticks);
            }
        }
    }
}

fn buttons(ui: &mut Ui, view: &mut View, room: Rect) {
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
    ui.weak("Frames");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        view.icon_button(ui, Command::InsertFrame, Icon::Plus);
        view.icon_button(ui, Command::DuplicateFrames, Icon::Copy);
        view.icon_button(ui, Command::DeleteFrames, Icon::Cross);
    });
}

fn thumbnail(ui: &mut Ui, view: &mut View, draft: &Draft, columns: &Columns, index: usize, row: Rangef) {
    let (frame, rect) = (&draft.clip().frames[index], Rect::from_x_y_ranges(columns.span(index..=index), row));
    let response = ui.interact(rect, ui.scope_id().with(("frame", index)), Sense::click_and_drag());
    let is_selected = draft.cursor.frames().contains(&index);
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_selected, format!("Frame {index}")));
    pick_or_move(ui, view, draft.cursor, columns, index, &response);
    response.context_menu(|ui| {
        menus::menu(
            ui,
            view,
            &[&[Command::InsertFrame, Command::DuplicateFrames, Command::DeleteFrames, Command::TrimCells]],
        )
    });

    let (card, painter) = (rect.shrink2(vec2(1.5, 1.0)), &ui.painter_at(rect));
    let outline = if index == draft.cursor.frame { Stroke::new(1.5, theme::selected()) } else { Stroke::NONE };
    painter.rect(
        card,
        3.0,
        if is_selected { theme::selected_fill() } else { theme::raised() },
        outline,
        egui::StrokeKind::Inside,
    );
    if let Some((sheet, cell)) = draft.character.sheet.as_ref().zip(frame.cell) {
        let (width, height) = draft.character.cell_size.unwrap_or((cell.rect.w, cell.rect.h));
        let scale = (THUMBNAIL_HEIGHT - 18.0) / height.max(1) as f32;
        let corner = pos2(card.center().x - width as f32 * scale / 2.0, card.top() + 2.0).round();
        let part = PixelRect { x: cell.offset.0, y: cell.offset.1, ..cell.rect }.bounds();
        let onto = Rect::from_min_max(
            corner + vec2(part.min.x, part.min.y) * scale,
            corner + vec2(part.max.x, part.max.y) * scale,
        );
        view.textures.paint(painter, sheet, cell.rect, onto, egui::Color32::WHITE);
    }
    painter.text(card.left_top() + vec2(4.0, 1.0), Align2::LEFT_TOP, index, theme::small(), theme::weak());
    let unit =
        if card.width() > 56.0 { crate::text::count(frame.ticks as usize, "tick") } else { frame.ticks.to_string() };
    painter.text(card.center_bottom() - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, unit, theme::small(), theme::text());
    if draft.clip().end == End::Loop(index) {
        Icon::Loop.paint(painter, card.right_top() + vec2(-11.0, 10.0), theme::weak());
    }
}

fn pick_or_move(ui: &Ui, view: &mut View, cursor: Cursor, columns: &Columns, index: usize, response: &Response) {
    let takes_another = (response.drag_started() || response.secondary_clicked()) && !cursor.frames().contains(&index);
    if response.clicked() || takes_another {
        let anchor = ui.input(|input| input.modifiers.shift).then(|| cursor.anchor.unwrap_or(cursor.frame));
        view.send(Request::GoTo(Cursor { frame: index, anchor: anchor.filter(|&anchor| anchor != index), ..cursor }));
    }
    let Some(gap) = ui.input(|input| input.pointer.latest_pos()).map(|at| columns.gap_at(at.x)) else { return };
    if response.dragged() {
        ui.set_cursor_icon(CursorIcon::Grabbing);
        let above =
            ui.layer_painter(egui::LayerId::new(egui::Order::Foreground, response.id)).with_clip_rect(ui.clip_rect());
        above.vline(columns.0[gap], response.rect.y_range(), Stroke::new(3.0, theme::text()));
    }
    if response.drag_stopped() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        view.edit_draft("Move frames", move |draft| draft.move_frames(gap));
    }
}

/// The strip above the frames: it is scrubbed along, and marks the hits on the dummy.
fn playhead(ui: &Ui, view: &mut View, clip: &Clip, columns: &Columns, ruler: Rect, bottom: f32) {
    let response = ui.interact(ruler, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let (now, painter) = (view.editor.playback.tick(), ui.painter());
    if let Some(tick) =
        response.interact_pointer_pos().map(|at| columns.tick_at(clip, at.x)).filter(|&tick| Some(tick) != now)
    {
        view.send(Request::Seek(tick));
    }
    painter.rect_filled(ruler.shrink2(vec2(1.5, 1.0)), 2.0, theme::field());
    if let Some(x) = now.and_then(|tick| columns.x(clip, tick)) {
        painter.vline(x, ruler.y_range(), Stroke::new(2.0, theme::selected()));
        painter.vline(x, ruler.bottom() + THUMBNAIL_HEIGHT..=bottom, Stroke::new(2.0, theme::selected()));
    }
    for x in view.editor.overview.latest.hit_ticks.iter().filter_map(|&tick| columns.x(clip, tick)) {
        timeline::diamond(painter, pos2(x, ruler.center().y), theme::contact());
    }
}
